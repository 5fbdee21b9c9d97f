#include "core/text.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cstdlib>

namespace cellbake {

namespace {

constexpr std::size_t longestNumber = 24;

char* putNumber(char* out, double value) {
    const std::int64_t thousandths = nearestInteger(value * 1000);
    const auto magnitude = std::uint64_t(std::llabs(thousandths));
    *out = '-';
    out = std::to_chars(out + (thousandths < 0 ? 1 : 0), out + longestNumber, magnitude / 1000).ptr;
    // Written in full and then cut short, since a branch on each digit is slow.
    const auto rest = unsigned(magnitude % 1000);
    out[0] = '.';
    out[1] = char('0' + rest / 100);
    out[2] = char('0' + rest / 10 % 10);
    out[3] = char('0' + rest % 10);
    return out + 2 * int(rest != 0) + int(rest % 100 != 0) + int(rest % 10 != 0);
}

} // namespace

void appendNumber(std::string& out, double value) {
    std::array<char, longestNumber> text;
    out.append(text.data(), std::size_t(putNumber(text.data(), value) - text.data()));
}

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && isSpace(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isSpace(text.back()))
        text.remove_suffix(1);
    return text;
}

std::string withUnixLineEnds(std::string_view text) {
    std::string result;
    for (std::size_t end = 0; (end = text.find("\r\n")) != std::string_view::npos;
         text.remove_prefix(end + 1))
        result += text.substr(0, end);
    return result += text;
}

std::optional<double> parseReal(std::string_view text) {
    text = trimmed(text);
#ifdef __EMSCRIPTEN__ // Its library has no from_chars for doubles, and no locale that could change strtod.
    const std::string copy(text);
    char* end = nullptr;
    const double value = std::strtod(copy.c_str(), &end);
    const bool isWhole = !copy.empty() && end == copy.c_str() + copy.size();
#else
    double value = 0;
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, value);
    const bool isWhole = result.ec == std::errc() && result.ptr == end;
#endif
    if (!isWhole || !std::isfinite(value))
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
    std::string text;
    appendPoints(text, {&point, 1});
    return text;
}

void appendPoints(std::string& out, std::span<const Vec2> points) {
    for (const Vec2& point : points) {
        std::array<char, 2 * longestNumber + 2> text;
        text[0] = ' ';
        char* end = putNumber(text.data() + (&point == points.data() ? 0 : 1), point.x);
        *end++ = ',';
        out.append(text.data(), std::size_t(putNumber(end, point.y) - text.data()));
    }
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

std::string shortList(std::span<const std::string> items, std::size_t most) {
    std::string list = joinedWith(items.first(std::min(items.size(), most)), ", ");
    return items.size() > most ? fmt::format("{} and {} more", list, items.size() - most) : list;
}

std::string bytesText(std::uintmax_t bytes) {
    if (bytes < 1000)
        return counted(bytes, "byte");
    return bytes < 1'000'000 ? fmt::format("{:.1f} kB", double(bytes) / 1e3)
                             : fmt::format("{:.2f} MB", double(bytes) / 1e6);
}

int lineAt(std::string_view text, std::size_t offset) {
    text = text.substr(0, offset);
    // A search skips a long row of tiles many times faster than std::count reads it.
    int line = 1;
    for (auto end = text.find('\n'); end != std::string_view::npos; end = text.find('\n', end + 1))
        ++line;
    return line;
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

std::vector<std::string> splitAt(std::string_view text, char separator) {
    std::vector<std::string> parts(1);
    for (const char c : text)
        if (c == separator)
            parts.emplace_back();
        else
            parts.back() += c;
    return parts;
}

} // namespace cellbake
