#include "loader/file_source.hpp"

namespace cellbake::loader {

std::string FolderSource::read(const std::string& name) const {
    return readFile(folder_ / name);
}

std::string FolderSource::describe(const std::string& name) const {
    return displayName(folder_ / name);
}

} // namespace cellbake::loader
