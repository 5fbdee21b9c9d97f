#include "core/text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <charconv>
#include <cstdlib>

namespace cellbake {
namespace {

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

} // namespace cellbake
