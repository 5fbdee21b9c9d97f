#include "lint_options.hpp"

#include "core/text.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <functional>

namespace cellbake::cli {
namespace {

using Words = std::vector<std::string>;

lint::Link linkOf(const std::string& text) {
    const Words parts = CLI::detail::split(text, ':');
    if (parts.size() > 2 || parts.front().empty())
        throw CLI::ValidationError("--link",
                                   fmt::format("\"{}\" must be MAP_PROPERTY[:TARGET_PROPERTY]", text));
    return {parts.front(), parts.size() > 1 ? parts.back() : ""};
}

lint::Kind kindOf(const std::string& text) {
    const auto* const found = std::find(lint::kindNames.begin(), lint::kindNames.end(), text);
    if (found == lint::kindNames.end())
        throw CLI::ValidationError(
            "--lint-off", fmt::format("\"{}\" must be one of: {}", text, fmt::join(lint::kindNames, ", ")));
    return lint::Kind(found - lint::kindNames.begin());
}

} // namespace

void addLintOptions(CLI::App& app, lint::Options& options, bool areListed) {
    const std::string group = areListed ? "Lint" : "";
    const auto list = [&](const char* name, const char* type, const char* help,
                          const std::function<void(const Words&)>& set) {
        const auto setWithoutEmpty = [set](Words values) {
            std::erase(values, "");
            set(values);
        };
        app.add_option_function<Words>(name, setWithoutEmpty, help)
            ->type_name(type)
            ->allow_extra_args(false)
            ->group(group);
    };
    list("--start", "NAME", "Walk from the entities of this name or class",
         [&options](const Words& values) { options.starts = values; });
    app.add_option_function<std::string>(
           "--body",
           [&options](const std::string& text) {
               options.body = parseReal(text);
               if (options.body < lint::smallestBody || options.body > lint::largestBody)
                   throw CLI::ValidationError("--body", fmt::format("must be a radius from {} to {} px",
                                                                    lint::smallestBody, lint::largestBody));
           },
           "The radius of the round body that walks (a quarter of a tile)")
        ->type_name("PX")
        ->group(group);
    list("--link", "MAP[:TARGET]", "The properties by which a door names its map, and its entity there",
         [&options](const Words& values) {
             options.links.resize(values.size());
             std::transform(values.begin(), values.end(), options.links.begin(), linkOf);
         });
    list("--teleport", "GLOB",
         "Properties that move the body within its map (object properties, target*, dest ...)",
         [&options](const Words& values) { options.teleports = values; });
    list("--scenery", "GLOB", "Entities that no body has to get to (*particle*, *music* ...)",
         [&options](const Words& values) { options.scenery = values; });
    list("--lint-off", "KIND", "Do not look for this kind of finding", [&options](const Words& values) {
        std::transform(values.begin(), values.end(), std::inserter(options.off, options.off.end()), kindOf);
    });
}

} // namespace cellbake::cli
