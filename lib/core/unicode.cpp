#include "core/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <optional>

namespace cellbake {
namespace {

/// Most text is, and then needs no Unicode tables.
bool isPrintableAscii(std::string_view text) {
    return std::all_of(text.begin(), text.end(), [](char c) { return c >= ' ' && c <= '~'; });
}

const utf8proc_uint8_t* utf8Bytes(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// Removes the first character of `text`. Gives -1 for a byte that is not UTF-8.
int takeCharacter(std::string_view& text) {
    utf8proc_int32_t character = -1;
    const auto size = utf8proc_iterate(utf8Bytes(text), std::ssize(text), &character);
    text.remove_prefix(std::size_t(std::max<utf8proc_ssize_t>(size, 1)));
    return size > 0 ? character : -1;
}

} // namespace

std::string folded(std::string_view text) {
    if (isPrintableAscii(text)) {
        std::string lower(text);
        for (char& c : lower)
            c = c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
        return lower;
    }
    utf8proc_uint8_t* result = nullptr;
    const auto size = utf8proc_map(utf8Bytes(text), std::ssize(text), &result,
                                   utf8proc_option_t(UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE));
    const std::unique_ptr<void, decltype(&std::free)> owner(result, &std::free);
    return size < 0 ? std::string(text) : std::string(reinterpret_cast<char*>(result), std::size_t(size));
}

bool matchesGlob(std::string_view pattern, std::string_view text) {
    const std::string foldedPattern = folded(pattern), foldedText = folded(text);
    pattern = foldedPattern;
    text = foldedText;
    std::optional<std::string_view> afterStar;
    std::string_view retry;
    while (!text.empty()) {
        if (pattern.starts_with('*')) {
            pattern.remove_prefix(1);
            afterStar = pattern;
            retry = text;
            continue;
        }
        const int wanted = pattern.empty() ? 0 : takeCharacter(pattern);
        if (const int found = takeCharacter(text); wanted == '?' || wanted == found)
            continue;
        if (!afterStar)
            return false;
        takeCharacter(retry);
        pattern = *afterStar;
        text = retry;
    }
    return pattern.find_first_not_of('*') == std::string_view::npos;
}

bool isXmlText(std::string_view text) {
    if (isPrintableAscii(text))
        return true;
    while (!text.empty()) {
        const int c = takeCharacter(text);
        if ((c < ' ' && c != '\t' && c != '\n' && c != '\r') || c == 0xFFFE || c == 0xFFFF)
            return false;
    }
    return true;
}

bool isXmlName(std::string_view text) {
    if (text.empty() || text == "xmlns")
        return false;
    for (bool first = true; !text.empty(); first = false) {
        const int c = takeCharacter(text);
        const auto category = utf8proc_category(c);
        const bool isLetter = (c < 0x80 || (c >= 0xC0 && c < 0x2000) || (c >= 0x3041 && c <= 0xD7A3)) &&
                              category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
        const bool mayFollow = (c >= '0' && c <= '9') || c == '-' || c == '.';
        if (!isLetter && c != '_' && (first || !mayFollow))
            return false;
    }
    return true;
}

} // namespace cellbake
