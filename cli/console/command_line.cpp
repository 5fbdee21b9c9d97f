#include "console/command_line.hpp"

#include "console/console.hpp"
#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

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

CLI::Option* addTo(CLI::App& app, const Option& option) {
    const std::string name = option.isPositional ? std::string(option.name)
                             : option.letter     ? fmt::format("-{},--{}", option.letter, option.name)
                                                 : fmt::format("--{}", option.name);
    const std::string byDefault = option.defaultText.empty()
                                      ? fmt::format("{}", fmt::join(option.plainDefault(), ", "))
                                      : std::string(option.defaultText);
    const std::string help =
        byDefault.empty() ? std::string(option.help) : fmt::format("{} ({})", option.help, byDefault);
    if (option.field.type == Field::Type::flag)
        return app.add_flag(name, help);
    CLI::Option* added = app.add_option(name, help)->type_name(std::string(option.placeholder));
    if (option.field.isList)
        added->expected(1, -1)->allow_extra_args(option.isPositional);
    return added->required(option.isRequired);
}

} // namespace

std::set<std::string, std::less<>> parseCommandLine(const Command& command, Words words,
                                                    const Options& options) {
    CLI::App app(std::string(command.summary), fmt::format("cellbake {}", command.name));
    app.footer(fmt::format("Examples:\n{}", command.examples));
    app.allow_windows_style_options(false);
    app.get_formatter()->column_width(32);
    std::map<std::string_view, CLI::Option*> added;
    for (const Option& option : options)
        added[option.name] =
            addTo(app, option)->group(option.obeyedBy == commands::lint ? "Lint" : "Options");
    const auto isGiven = [&](std::string_view name) { return added.at(name)->count() > 0; };

    std::set<std::string, std::less<>> given;
    try {
        std::reverse(words.begin(), words.end()); // CLI11 takes them from the back.
        std::string missing;
        try {
            app.parse(words);
        } catch (const CLI::RequiredError& error) { // A wrong value is named first.
            missing = error.what();
        }
        for (const Option& option : options) {
            if (!isGiven(option.name))
                continue;
            if (!option.needs.empty() && !isGiven(option.needs))
                throw Error(fmt::format("--{} does nothing without --{}", option.name, option.needs));
            if (!option.excludes.empty() && isGiven(option.excludes))
                throw Error(fmt::format("--{} cannot go with --{}", option.name, option.excludes));
            const Texts& values = added.at(option.name)->results();
            option.set(option.field.type == Field::Type::flag ? Texts{values.back()} : values);
            given.emplace(option.name);
        }
        if (!missing.empty())
            throw Error(missing);
    } catch (const CLI::CallForHelp&) {
        fmt::print("{}", app.help());
        throw HelpShown();
    } catch (const std::runtime_error& error) { // CLI11's, or one of ours.
        throw Error(fmt::format("{}; see `{} --help`", error.what(), app.get_name()));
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
