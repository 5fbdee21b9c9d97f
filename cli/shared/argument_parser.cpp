#include "shared/argument_parser.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <algorithm>

namespace cellbake::cli {
namespace {

CLI::Option* addTo(CLI::App& app, const Argument& argument) {
    if (argument.isFlag)
        return app.add_flag(argument.name, argument.help);
    CLI::callback_t store;
    if (argument.store)
        store = [&argument](const Texts& values) {
            argument.store(values);
            return true;
        };
    CLI::Option* added = app.add_option(argument.name, store, argument.help)->type_name(argument.placeholder);
    if (argument.isList)
        added->expected(1, -1)->allow_extra_args(!argument.name.starts_with('-'));
    if (!argument.excludes.empty())
        added->excludes(app.get_option(argument.excludes));
    return added->required(argument.isRequired);
}

} // namespace

std::optional<ParsedArguments> parseArguments(const Usage& usage, Texts words) {
    CLI::App app(usage.summary, usage.program);
    app.footer(usage.footer);
    app.get_formatter()->column_width(usage.helpColumn);
    if (!usage.allowsWindowsStyle)
        app.allow_windows_style_options(false);
    if (!usage.version.empty())
        app.set_version_flag("--version", usage.version);
    std::vector<const CLI::Option*> added;
    added.reserve(usage.arguments.size());
    for (const Argument& argument : usage.arguments)
        added.push_back(addTo(app, argument)->group(argument.group));

    ParsedArguments parsed;
    try {
        std::reverse(words.begin(), words.end()); // CLI11 takes them from the back.
        app.parse(words);
    } catch (const CLI::CallForHelp&) {
        fmt::print("{}", app.help());
        return std::nullopt;
    } catch (const CLI::CallForVersion&) {
        fmt::print("{}\n", usage.version);
        return std::nullopt;
    } catch (const CLI::RequiredError& error) {
        parsed.missing = error.what();
    } catch (const CLI::Error& error) {
        throw BadUsage(error.what());
    }
    for (const CLI::Option* option : added)
        parsed.values.push_back(option->results());
    return parsed;
}

} // namespace cellbake::cli
