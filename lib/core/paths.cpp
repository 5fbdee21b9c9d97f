#include "core/paths.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"

#include <fmt/format.h>

#include <fstream>

namespace cellbake {

namespace fs = std::filesystem;

Path pathFromUtf8(std::string_view text) {
    // Some Windows programs put this before a long path. std::filesystem would take it for a server's name.
    if (constexpr std::string_view verbatim = R"(\\?\)";
        Path::preferred_separator == '\\' && text.starts_with(verbatim)) {
        text.remove_prefix(verbatim.size());
        if (text.starts_with("UNC\\"))
            return pathFromUtf8('\\' + std::string(text.substr(3)));
    }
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

std::string readFile(const Path& path) {
    std::error_code fault;
    const auto size = fs::file_size(path, fault);
    if (fault)
        throw Error(displayName(path), "cannot read: " + fault.message());
    if (size > limits::fileBytes)
        throw Error(displayName(path),
                    fmt::format("larger than the limit of {} MiB", limits::fileBytes >> 20));
    std::ifstream file;
    file.rdbuf()->pubsetbuf(nullptr, 0); // The file is read whole, so a buffer would only add a copy.
    file.open(path, std::ios::binary);
    std::string bytes(size, '\0');
    file.read(bytes.data(), std::streamsize(size));
    if (!file.is_open() || file.bad())
        throw Error(displayName(path), "cannot read: " + std::generic_category().message(errno));
    bytes.resize(std::size_t(file.gcount()));
    return bytes;
}

} // namespace cellbake
