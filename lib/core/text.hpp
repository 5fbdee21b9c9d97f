// Numbers as text, whatever the locale; and what helps to word the error for a file that does not parse.
#pragma once

#include "core/space.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cellbake {

inline bool isSpace(char c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

std::string_view trimmed(std::string_view text);

/// With LF for each CRLF.
std::string withUnixLineEnds(std::string_view text);

/// The whole text must be one finite number.
std::optional<double> parseReal(std::string_view text);
std::optional<std::int64_t> parseInteger(std::string_view text);

/// To three decimals, the precision of every position in the output.
inline double rounded(double value) {
    return std::round(value * 1000) / 1000 + 0.0;
}
inline Vec2 rounded(Vec2 point) {
    return {rounded(point.x), rounded(point.y)};
}

/// At most three decimals, with no trailing zeros.
std::string numberText(double value);
void appendNumber(std::string& out, double value);
/// "x,y"
std::string pointText(Vec2 point);
/// "x,y x,y"
void appendPoints(std::string& out, std::span<const Vec2> points);
std::optional<std::vector<Vec2>> parsePoints(std::string_view text);

/// "1 file", "2 files"
std::string counted(std::size_t count, std::string_view noun);
/// Quicker to compile than `fmt::join`.
template <class Items>
std::string joinedWith(const Items& items, std::string_view separator) {
    std::string text;
    std::string_view before;
    for (const auto& item : items) {
        text.append(before).append(item);
        before = separator;
    }
    return text;
}
/// "a, b and 3 more", where `most` is 2.
std::string shortList(std::span<const std::string> items, std::size_t most);
/// "12 bytes", "3.4 kB", "5.67 MB"
std::string bytesText(std::uintmax_t bytes);

/// The line, from 1, that holds the byte at `offset`.
int lineAt(std::string_view text, std::size_t offset);

/// Why a text that does not parse is broken, when the cause is a familiar one.
struct Damage {
    int line;
    std::string cause;
};
std::optional<Damage> findDamage(std::string_view text);

/// The parts of `text` between each `separator`, empty ones too.
std::vector<std::string> splitAt(std::string_view text, char separator);

} // namespace cellbake
