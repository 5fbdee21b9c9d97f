#include "core/text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <utf8proc.h>

#include <charconv>
#include <cstdlib>
#include <memory>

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

void appendNumber(std::string& out, double value) {
    const std::int64_t thousandths = nearestInteger(value * 1000);
    const long long magnitude = std::llabs(thousandths);
    if (thousandths < 0)
        out += '-';
    const fmt::format_int whole(magnitude / 1000);
    out.append(whole.data(), whole.size());
    if (magnitude % 1000 != 0)
        out += '.';
    for (long long rest = magnitude % 1000; rest != 0; rest = rest % 100 * 10)
        out += char('0' + rest / 100);
}

} // namespace

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && isSpace(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isSpace(text.back()))
        text.remove_suffix(1);
    return text;
}

std::optional<double> parseReal(std::string_view text) {
    text = trimmed(text);
    double value = 0;
    const char* end = text.data() + text.size();
    const auto result = fast_float::from_chars(text.data(), end, value);
    if (result.ec != std::errc() || result.ptr != end || !std::isfinite(value))
        return std::nullopt;
    return value;
}

std::optional<std::int64_t> parseInteger(std::string_view text) {
    text = trimmed(text);
    std::int64_t value = 0;
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, value);
    if (result.ec != std::errc() || result.ptr != end)
        return std::nullopt;
    return value;
}

std::string numberText(double value) {
    std::string text;
    appendNumber(text, value);
    return text;
}

std::string pointText(Vec2 point) {
    return pointsText({&point, 1});
}

std::string pointsText(std::span<const Vec2> points) {
    std::string text;
    text.reserve(points.size() * 15);
    for (Vec2 point : points) {
        if (!text.empty())
            text += ' ';
        appendNumber(text, point.x);
        text += ',';
        appendNumber(text, point.y);
    }
    return text;
}

std::optional<std::vector<Vec2>> parsePoints(std::string_view text) {
    std::vector<Vec2> points;
    points.reserve(std::size_t(std::count(text.begin(), text.end(), ',')));
    for (text = trimmed(text); !text.empty();) {
        const std::string_view pair =
            text.substr(0, std::find_if(text.begin(), text.end(), isSpace) - text.begin());
        const auto comma = pair.find(',');
        const auto x = parseReal(pair.substr(0, comma)), y = parseReal(pair.substr(comma + 1));
        if (comma == std::string_view::npos || !x || !y)
            return std::nullopt;
        points.push_back({*x, *y});
        text = trimmed(text.substr(pair.size()));
    }
    return points;
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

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

int lineAt(std::string_view text, std::size_t offset) {
    text = text.substr(0, offset);
    return 1 + int(std::count(text.begin(), text.end(), '\n'));
}

std::optional<Damage> findDamage(std::string_view text) {
    if (trimmed(text).empty())
        return Damage{1, "the file is empty; save it again"};
    if (text.starts_with("version https://git-lfs"))
        return Damage{1, "this is a Git LFS pointer; run `git lfs pull`"};
    const auto marker = text.starts_with("<<<<<<<") ? 0 : text.find("\n<<<<<<<");
    if (marker != std::string_view::npos)
        return Damage{lineAt(text, marker + 1), "merge-conflict markers; resolve the conflict"};
    return std::nullopt;
}

} // namespace cellbake
