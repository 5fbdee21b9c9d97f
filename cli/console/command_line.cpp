#include "console/command_line.hpp"

#include "console/console.hpp"
#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "shared/argument_parser.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cellbake::cli {
namespace {

Rect parseRect(const std::string& text) {
    std::vector<int> numbers;
    const Texts parts = splitAt(text, ',');
    for (const std::string& part : parts)
        if (const auto value = parseInteger(part);
            value && *value >= -limits::coordinate && *value <= limits::coordinate)
            numbers.push_back(int(*value));
    if (numbers.size() != 4 || parts.size() != 4)
        throw Error(fmt::format("\"{}\" must be X,Y,W,H", text));
    const Rect rect = Rect::at({numbers[0], numbers[1]}, {numbers[2], numbers[3]});
    if (rect.empty() || std::max(rect.right, rect.bottom) > limits::coordinate)
        throw Error("must have a width and a height above 0, and end within the limit");
    return rect;
}

double parseScale(const std::string& text) {
    const double scale = parseReal(text).value_or(0);
    if (scale <= 0)
        throw Error("must be a number above 0");
    return scale;
}

Argument argumentOf(const Option& option) {
    const std::string name = option.isPositional ? std::string(option.name)
                             : option.letter     ? fmt::format("-{},--{}", option.letter, option.name)
                                                 : fmt::format("--{}", option.name);
    const std::string byDefault = option.defaultText.empty() ? joinedWith(option.plainDefault(), ", ")
                                                             : std::string(option.defaultText);
    const std::string help =
        byDefault.empty() ? std::string(option.help) : fmt::format("{} ({})", option.help, byDefault);
    return {.name = name,
            .placeholder = std::string(option.placeholder),
            .help = help,
            .group = option.obeyedBy == commands::lint ? "Lint" : "Options",
            .isFlag = option.field.type == Field::Type::flag,
            .isList = option.field.isList,
            .isRequired = option.isRequired};
}

} // namespace

std::set<std::string, std::less<>> parseCommandLine(const Command& command, Words words,
                                                    const Options& options) {
    Usage usage{.program = fmt::format("cellbake {}", command.name),
                .summary = std::string(command.summary),
                .footer = fmt::format("Examples:\n{}", command.examples),
                .helpColumn = 32,
                .allowsWindowsStyle = false};
    for (const Option& option : options)
        usage.arguments.push_back(argumentOf(option));

    std::set<std::string, std::less<>> given;
    try {
        const std::optional<ParsedArguments> parsed = parseArguments(usage, std::move(words));
        if (!parsed)
            throw HelpShown();
        const auto valuesOf = [&](std::string_view name) -> const Texts& {
            return parsed->values.at(std::size_t(optionNamed(options, name) - options.data()));
        };
        const auto isGiven = [&](std::string_view name) { return !valuesOf(name).empty(); };
        for (const Option& option : options) {
            if (!isGiven(option.name))
                continue;
            if (!option.needs.empty() && !isGiven(option.needs))
                throw Error(fmt::format("--{} does nothing without --{}", option.name, option.needs));
            if (!option.excludes.empty() && isGiven(option.excludes))
                throw Error(fmt::format("--{} cannot go with --{}", option.name, option.excludes));
            const Texts& values = valuesOf(option.name);
            option.set(option.field.type == Field::Type::flag ? Texts{values.back()} : values);
            given.emplace(option.name);
        }
        if (!parsed->missing.empty()) // A wrong value is named first.
            throw Error(parsed->missing);
    } catch (const std::runtime_error& error) { // BadUsage, or an Error.
        throw Error(fmt::format("{}; see `{} --help`", error.what(), usage.program));
    }
    return given;
}

Request parseRequest(const Command& command, const Words& words, unsigned obeyer, const Options& own) {
    Request request{.needsOutput = (obeyer & commands::bakes) != 0};
    Options options = optionsOf(request.settings);
    std::erase_if(options, [&](const Option& option) { return (option.obeyedBy & obeyer) == 0; });
    options.push_back(
        Option{"input", "PATH", request.inputs,
               "Maps, worlds, folders, globs or a .tiled-project; a tileset means the maps that use it"}
            .positional());
    options.push_back({"local-text", "", Console::printsLocalText,
                       "Print in the system's code page, as Tiled expects on Windows, and not in UTF-8"});
    request.given = parseCommandLine(command, words, options + configOptions(request) + own);
    return request;
}

Options configOptions(Request& request) {
    return {Option{"config", "FILE", request.config, "Take the project from this file"}.byDefault(
                "the nearest cellbake.toml"),
            Option{"no-config", "", request.ignoresConfig, "Take nothing from a cellbake.toml"}.notWith(
                "config")};
}

Options viewOptions(View& view, std::string_view picture) {
    return {
        Option{"rect", "X,Y,W,H", Field::parsed(view.rect, parseRect), "The part of the world to draw, in px"}
            .byDefault("all of it")
            .onlyWith(picture),
        Option{"scale", "S", Field::parsed(view.scale, parseScale), "Zoom; below 1 for a minimap"}.onlyWith(
            picture)};
}

Options operator+(Options options, const Options& more) {
    options.insert(options.end(), more.begin(), more.end());
    return options;
}

} // namespace cellbake::cli
