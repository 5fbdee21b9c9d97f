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

Path pathFromUtf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::string utf8(const Path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

Path absolutePath(const Path& path) {
    const Path normal = fs::absolute(path.empty() ? "." : path).lexically_normal();
    return normal.has_filename() ? normal : normal.parent_path();
}

std::string displayName(const Path& path) {
    return isWithin(path, ".") ? relativeName(path, ".") : utf8(path);
}

std::string relativeName(const Path& path, const Path& base) {
    const Path relative = absolutePath(path).lexically_relative(absolutePath(base));
    return utf8(relative.empty() ? path : relative);
}

bool isWithin(const Path& path, const Path& folder) {
    const Path relative = absolutePath(path).lexically_relative(absolutePath(folder));
    return !relative.empty() && *relative.begin() != "..";
}

bool isHidden(const Path& path) {
    return utf8(path.filename()).starts_with('.');
}

std::string readFile(const Path& path) {
    std::error_code fault;
    const auto size = fs::file_size(path, fault);
    if (fault)
        throw Error(displayName(path), "cannot read: " + fault.message());
    if (size > limits::fileBytes)
        throw Error(displayName(path),
                    fmt::format("larger than the limit of {} MiB", limits::fileBytes >> 20));
    const os::File file = os::openFile(path, "rb");
    std::string bytes(size, '\0');
    if (file)
        bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
    if (!file || std::ferror(file.get()))
        throw Error(displayName(path), "cannot read: " + lastCause());
    return bytes;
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
