#include "core/unicode.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <optional>

namespace cellbake {
namespace {

/// Most text is plain ASCII, and then needs no Unicode tables.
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

// The letters that a name may hold, as pairs of first and last. Expat, which Python and many engines use,
// follows the fourth edition of XML 1.0, and that allows only the letters of Unicode 2.0.
constexpr std::u16string_view nameLetters =
    u"AZ__az\u00C0\u00D6\u00D8\u00F6\u00F8\u0131\u0134\u013E\u0141\u0148"
    u"\u014A\u017E\u0180\u01C3\u01CD\u01F0\u01F4\u01F5\u01FA\u0217\u0250\u02A8\u02BB\u02C1\u0386\u0386"
    u"\u0388\u038A\u038C\u038C\u038E\u03A1\u03A3\u03CE\u03D0\u03D6\u03DA\u03DA\u03DC\u03DC\u03DE\u03DE"
    u"\u03E0\u03E0\u03E2\u03F3\u0401\u040C\u040E\u044F\u0451\u045C\u045E\u0481\u0490\u04C4\u04C7\u04C8"
    u"\u04CB\u04CC\u04D0\u04EB\u04EE\u04F5\u04F8\u04F9\u0531\u0556\u0559\u0559\u0561\u0586\u05D0\u05EA"
    u"\u05F0\u05F2\u0621\u063A\u0641\u064A\u0671\u06B7\u06BA\u06BE\u06C0\u06CE\u06D0\u06D3\u06D5\u06D5"
    u"\u06E5\u06E6\u0905\u0939\u093D\u093D\u0958\u0961\u0985\u098C\u098F\u0990\u0993\u09A8\u09AA\u09B0"
    u"\u09B2\u09B2\u09B6\u09B9\u09DC\u09DD\u09DF\u09E1\u09F0\u09F1\u0A05\u0A0A\u0A0F\u0A10\u0A13\u0A28"
    u"\u0A2A\u0A30\u0A32\u0A33\u0A35\u0A36\u0A38\u0A39\u0A59\u0A5C\u0A5E\u0A5E\u0A72\u0A74\u0A85\u0A8B"
    u"\u0A8D\u0A8D\u0A8F\u0A91\u0A93\u0AA8\u0AAA\u0AB0\u0AB2\u0AB3\u0AB5\u0AB9\u0ABD\u0ABD\u0AE0\u0AE0"
    u"\u0B05\u0B0C\u0B0F\u0B10\u0B13\u0B28\u0B2A\u0B30\u0B32\u0B33\u0B36\u0B39\u0B3D\u0B3D\u0B5C\u0B5D"
    u"\u0B5F\u0B61\u0B85\u0B8A\u0B8E\u0B90\u0B92\u0B95\u0B99\u0B9A\u0B9C\u0B9C\u0B9E\u0B9F\u0BA3\u0BA4"
    u"\u0BA8\u0BAA\u0BAE\u0BB5\u0BB7\u0BB9\u0C05\u0C0C\u0C0E\u0C10\u0C12\u0C28\u0C2A\u0C33\u0C35\u0C39"
    u"\u0C60\u0C61\u0C85\u0C8C\u0C8E\u0C90\u0C92\u0CA8\u0CAA\u0CB3\u0CB5\u0CB9\u0CDE\u0CDE\u0CE0\u0CE1"
    u"\u0D05\u0D0C\u0D0E\u0D10\u0D12\u0D28\u0D2A\u0D39\u0D60\u0D61\u0E01\u0E2E\u0E30\u0E30\u0E32\u0E33"
    u"\u0E40\u0E45\u0E81\u0E82\u0E84\u0E84\u0E87\u0E88\u0E8A\u0E8A\u0E8D\u0E8D\u0E94\u0E97\u0E99\u0E9F"
    u"\u0EA1\u0EA3\u0EA5\u0EA5\u0EA7\u0EA7\u0EAA\u0EAB\u0EAD\u0EAE\u0EB0\u0EB0\u0EB2\u0EB3\u0EBD\u0EBD"
    u"\u0EC0\u0EC4\u0F40\u0F47\u0F49\u0F69\u10A0\u10C5\u10D0\u10F6\u1100\u1100\u1102\u1103\u1105\u1107"
    u"\u1109\u1109\u110B\u110C\u110E\u1112\u113C\u113C\u113E\u113E\u1140\u1140\u114C\u114C\u114E\u114E"
    u"\u1150\u1150\u1154\u1155\u1159\u1159\u115F\u1161\u1163\u1163\u1165\u1165\u1167\u1167\u1169\u1169"
    u"\u116D\u116E\u1172\u1173\u1175\u1175\u119E\u119E\u11A8\u11A8\u11AB\u11AB\u11AE\u11AF\u11B7\u11B8"
    u"\u11BA\u11BA\u11BC\u11C2\u11EB\u11EB\u11F0\u11F0\u11F9\u11F9\u1E00\u1E9B\u1EA0\u1EF9\u1F00\u1F15"
    u"\u1F18\u1F1D\u1F20\u1F45\u1F48\u1F4D\u1F50\u1F57\u1F59\u1F59\u1F5B\u1F5B\u1F5D\u1F5D\u1F5F\u1F7D"
    u"\u1F80\u1FB4\u1FB6\u1FBC\u1FBE\u1FBE\u1FC2\u1FC4\u1FC6\u1FCC\u1FD0\u1FD3\u1FD6\u1FDB\u1FE0\u1FEC"
    u"\u1FF2\u1FF4\u1FF6\u1FFC\u3041\u3094\u30A1\u30FA\u3105\u312C\u4E00\u9FA5\uAC00\uD7A3";
/// The further characters that a name may hold, but may not start with.
constexpr std::u16string_view nameFollowers =
    u"-.09\u02D0\u02D1\u0640\u0640\u0B83\u0B83\u0E46\u0E46\u0EC6\u0EC6\u0F88\u0F8B"
    u"\u309D\u309E\u30FC\u30FE";

bool isInRanges(int character, std::u16string_view pairs) {
    const auto next = std::lower_bound(pairs.begin(), pairs.end(), character);
    return next != pairs.end() && (*next == character || (next - pairs.begin()) % 2 == 1);
}

bool isControl(utf8proc_int32_t character) {
    const bool breaksOrReversesLine =
        (character >= 0x2028 && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
    return breaksOrReversesLine || utf8proc_category(character) == UTF8PROC_CATEGORY_CC;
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
        if (!isInRanges(c, nameLetters) && (first || !isInRanges(c, nameFollowers)))
            return false;
    }
    return true;
}

std::string printable(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        std::string_view bytes = text;
        const int character = takeCharacter(text);
        bytes.remove_suffix(text.size());
        if (bytes == "[" && safe.ends_with("##"))
            safe += ' '; // GitHub's runner obeys ##[...] anywhere in a line.
        if (character >= 0 && !isControl(character))
            safe += bytes;
        else
            for (const char byte : bytes)
                safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
    }
    return safe;
}

} // namespace cellbake
