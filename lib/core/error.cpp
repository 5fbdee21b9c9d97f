#include "core/error.hpp"

namespace cellbake {
namespace {

std::string blamedPlace(const std::string& fileName, int lineNumber) {
    if (fileName.empty())
        return {};
    return (lineNumber > 0 ? fileName + ':' + std::to_string(lineNumber) : fileName) + ": ";
}

} // namespace

Error::Error(const std::string& text) : Error({}, 0, text) {}

Error::Error(const std::string& fileName, const std::string& text) : Error(fileName, 0, text) {}

Error::Error(const std::string& fileName, int lineNumber, const std::string& text)
    : std::runtime_error(blamedPlace(fileName, lineNumber) + text), file(fileName), line(lineNumber),
      message(text) {}

} // namespace cellbake
