#include "shared/terminal.hpp"

#include "core/error.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdio>

namespace cellbake::cli {
namespace {

bool isControl(utf8proc_int32_t character) {
    const bool breaksOrReversesLine =
        (character >= 0x2028 && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
    return breaksOrReversesLine || utf8proc_category(character) == UTF8PROC_CATEGORY_CC;
}

} // namespace

std::string printable(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        utf8proc_int32_t character = 0;
        const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                           std::ssize(text), &character);
        const std::string_view bytes = text.substr(0, std::size_t(std::max<utf8proc_ssize_t>(size, 1)));
        text.remove_prefix(bytes.size());
        if (bytes == "[" && safe.ends_with("##"))
            safe += ' '; // GitHub's runner obeys ##[...] anywhere in a line.
        if (size > 0 && !isControl(character))
            safe += bytes;
        else
            for (const char byte : bytes)
                safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
    }
    return safe;
}

void requireOutputWritten() {
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
        throw Error("cannot write to the standard output");
}

} // namespace cellbake::cli
