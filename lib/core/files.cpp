#include "core/files.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/os.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>

namespace cellbake {
namespace fs = std::filesystem;
namespace {

std::string lastCause() {
    return std::generic_category().message(errno);
}

} // namespace

bool isHidden(const Path& path) {
    return utf8(path.filename()).starts_with('.');
}

std::optional<std::string> readFileIfPossible(const Path& path) {
    try {
        return readFile(path);
    } catch (const Error&) {
        return std::nullopt;
    }
}

void writeFile(const Path& path, std::string_view bytes) {
    os::File file = os::openFile(path, "wb");
    if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
        std::fclose(file.release()) != 0) {
        const std::string cause = lastCause();
        throw Error(displayName(path), "cannot write: " + cause);
    }
}

void replaceFile(const Path& path, std::string_view bytes) {
    const Path temporary = Path(path) += ".tmp";
    std::error_code fault;
    fs::remove(temporary, fault);
    try {
        writeFile(temporary, bytes);
        fs::rename(temporary, path, fault);
        if (fault)
            throw Error(displayName(path), "cannot write: " + fault.message());
    } catch (const Error&) {
        fs::remove(temporary, fault);
        throw;
    }
}

void createFolders(const Path& folder) {
    std::error_code fault;
    fs::create_directories(absolutePath(folder), fault);
    if (fault)
        throw Error(displayName(folder), "cannot create the folder: " + fault.message());
}

} // namespace cellbake
