#include "core/option.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cellbake {
namespace {

bool flagOf(const std::string& text) {
    const std::string word = folded(text);
    if (word == "true" || word == "1" || word == "yes" || word == "on")
        return true;
    if (word == "false" || word == "0" || word == "no" || word == "off")
        return false;
    throw Error("must be true or false");
}

template <class Number>
Number within(std::optional<Number> number, double least, double most) {
    if (!number || double(*number) < least || double(*number) > most)
        throw Error(fmt::format("must be a {}number from {} to {}",
                                std::is_integral_v<Number> ? "whole " : "", least, most));
    return *number;
}

Size sizeOf(const std::string& text) {
    const auto size = parseSize(text);
    if (!size)
        throw Error(fmt::format("\"{}\" must be WxH, such as 352x288", text));
    if (std::min(size->width, size->height) < 1 || std::max(size->width, size->height) > limits::cellSide)
        throw Error(fmt::format("must be from 1 to the limit of {} px a side", limits::cellSide));
    return *size;
}

} // namespace

Field::Field(bool& flag)
    : Field(Type::flag, false, [&flag](const Texts& texts) { flag = flagOf(texts.front()); }) {
    get = [&flag] { return Texts{fmt::format("{}", flag)}; };
}

Field::Field(int& number, int lowest, int highest)
    : Field(Type::integer, false, [&number, lowest, highest](const Texts& texts) {
          number = int(within(parseInteger(texts.front()), lowest, highest));
      }) {
    get = [&number] { return Texts{fmt::format("{}", number)}; };
    least = lowest;
    most = highest;
}

Field::Field(double& number, double lowest, double highest)
    : Field(Type::real, false, [&number, lowest, highest](const Texts& texts) {
          number = within(parseReal(texts.front()), lowest, highest);
      }) {
    get = [&number] { return Texts{fmt::format("{}", number)}; };
    least = lowest;
    most = highest;
}

Field::Field(std::optional<double>& number, double lowest, double highest)
    : Field(Type::real, false, [&number, lowest, highest](const Texts& texts) {
          number = within(parseReal(texts.front()), lowest, highest);
      }) {
    get = [&number] { return number ? std::optional(Texts{fmt::format("{}", *number)}) : std::nullopt; };
    least = lowest;
    most = highest;
}

Field::Field(Size& size)
    : Field(Type::size, false, [&size](const Texts& texts) { size = sizeOf(texts.front()); }) {
    get = [&size] { return Texts{fmt::format("{}x{}", size.width, size.height)}; };
}

Field::Field(std::string& text)
    : Field(Type::text, false, [&text](const Texts& texts) { text = texts.front(); }) {
    get = [&text] { return Texts{text}; };
}

Field::Field(Path& path) : Field(parsed(path, pathFromUtf8)) {
    type = Type::path;
}

Field::Field(std::vector<Path>& paths) : Field(parsedList(paths, pathFromUtf8)) {
    type = Type::path;
}

Field::Field(Texts& list) : Field(Type::text, true, [&list](const Texts& texts) { list = texts; }) {
    get = [&list] { return list; };
}

Field::Field(std::optional<Texts>& list)
    : Field(Type::text, true, [&list](const Texts& texts) { list = texts; }) {
    get = [&list] { return list; };
}

Field Field::paths(Texts& list) {
    Field field(list);
    field.type = Type::path;
    return field;
}

std::size_t Field::indexIn(std::span<const std::string_view> names, const std::string& name) {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end())
        throw Error(fmt::format("\"{}\" must be {} or {}", name,
                                joinedWith(names.first(names.size() - 1), ", "), names.back()));
    return std::size_t(found - names.begin());
}

void Option::set(Texts values) const {
    try {
        if (field.isList)
            std::erase(values, "");
        else if (values.size() > 1)
            throw Error("takes one value");
        else
            values.resize(1);
        field.set(values);
    } catch (const Error& error) {
        throw Error(fmt::format("--{} {}", name, error.message));
    }
}

Texts Option::plainDefault() const {
    Texts values = field.get().value_or(Texts());
    std::erase(values, "");
    return field.type == Field::Type::flag || !defaultText.empty() ? Texts() : values;
}

const Option* optionNamed(const Options& options, std::string_view name) {
    const auto found = std::find_if(options.begin(), options.end(), [&](const Option& option) {
        return option.name == name || (option.letter != 0 && name == std::string_view(&option.letter, 1));
    });
    return found == options.end() ? nullptr : &*found;
}

std::optional<Size> parseSize(std::string_view text) {
    const std::size_t times = text.find_first_of("xX");
    if (times == std::string_view::npos)
        return std::nullopt;
    const auto width = parseInteger(text.substr(0, times)), height = parseInteger(text.substr(times + 1));
    if (!width || !height)
        return std::nullopt;
    const auto side = [](std::int64_t n) { return int(std::clamp<std::int64_t>(n, 0, limits::coordinate)); };
    return Size{side(*width), side(*height)};
}

} // namespace cellbake
