#include "project/settings.hpp"

#include "core/error.hpp"
#include "format/baked_outputs.hpp"
#include "project/path_pattern.hpp"

#include <fmt/format.h>

namespace cellbake {
namespace {

/// The folder of the first input, or the working directory.
Path configSearchStartOf(const std::vector<Path>& inputs) {
    const Path first = PathPattern(inputs.empty() ? "." : inputs.front()).base();
    std::error_code ignored;
    return std::filesystem::is_directory(first, ignored) ? first : first.parent_path();
}

} // namespace

Options optionsOf(Settings& to) {
    using commands::bakes, commands::build, commands::slice;
    Options rows = optionsOf(to.options);
    rows.insert(rows.begin(), Option{"output", "DIR", to.output,
                                     "The folder or pack to write; a batch puts one for each map in it"}
                                  .abbreviated('o')
                                  .forWholeProject()
                                  .onlyFor(bakes));
    for (Option& row : lint::optionsOf(to.lint))
        rows.push_back(std::move(row).onlyFor(commands::lint));
    rows.insert(
        rows.end(),
        {Option{"pack", "", to.pack, "Write each map as one small file, NAME.cellpack"}.onlyFor(build),
         Option{"tmx", "", to.tmx, "Also write each cell as a Tiled map, and cells.world"}.onlyFor(build |
                                                                                                   slice),
         jobsOption(to.jobs),
         Option{"watch", "", to.watch, "Bake again whenever a source is saved"}.forWholeProject().onlyFor(
             bakes),
         jsonOption(to.json),
         Option{"depfile", "FILE", to.depfile, "Write the files that were read, for Make and Ninja"}
             .forWholeProject()
             .onlyFor(bakes),
         Option{"stamp", "FILE", to.stamp, "Touch this file on success, and make it the depfile's target"}
             .forWholeProject()
             .onlyFor(bakes)});
    return rows;
}

Option jobsOption(int& jobs) {
    return Option{"jobs", "N", {jobs, 1, 1024}, "Threads to use"}
        .byDefault("all cores")
        .abbreviated('j')
        .forWholeProject();
}

Option jsonOption(bool& json) {
    return Option{"json", "", json, "Print the result for scripts, and nothing else"}.forWholeProject();
}

Setup::Setup(Request asked) : request(std::move(asked)) {
    std::optional<Path> file;
    if (!request.config.empty())
        file = absolutePath(request.config);
    else if (!request.ignoresConfig)
        file = findConfig(configSearchStart = configSearchStartOf(request.inputs));
    take(file ? std::optional(readConfig(*file)) : std::nullopt);
}

Setup::Setup(Request asked, Config config) : request(std::move(asked)) {
    take(std::move(config));
}

void Setup::take(std::optional<Config> config) {
    request.settings.options.check();
    const bool isWithinProject =
        config && (request.inputs.empty() || (request.settings.output.empty() && request.needsOutput));
    plan = {request.inputs, std::move(config), isWithinProject};
    settings = merged({});
    // Reports a mistake in a table even when none of its maps is baked now.
    for (std::size_t table = 0; plan.config && table < plan.config->tables.size(); ++table)
        if (!plan.config->tables[table].entries.empty())
            settingsFor({table});
    if (request.inputs.empty() && !plan.config)
        throw Error("no input: name a map, or run `cellbake init` to write a cellbake.toml");
    if (settings.output.empty() && request.needsOutput)
        throw Error("no output folder: name one with -o, or set `output` in cellbake.toml");
}

Settings Setup::merged(const std::vector<std::size_t>& tables) const {
    Settings result = request.settings;
    const Options rows = optionsOf(result);
    auto isSet = request.given;
    const auto fillFrom = [&](const ConfigEntries& entries) {
        for (const auto& [name, values, line] : entries) {
            if (!isSet.insert(name).second)
                continue;
            try {
                optionNamed(rows, name)->set(values);
                result.options.check();
            } catch (const Error& error) {
                throw Error(displayName(plan.config->file), line, error.message);
            }
        }
    };
    if (plan.config) {
        for (std::size_t left = tables.size(); left > 0; --left)
            fillFrom(plan.config->tables.at(tables[left - 1]).entries);
        fillFrom(plan.config->entries);
    }
    if (!isSet.contains("object-cell"))
        result.options.objectCell = result.options.cell;
    result.pack |= isNamedAsPack(result.output);
    return result;
}

Settings Setup::settingsFor(const std::vector<std::size_t>& tables) const {
    Settings result = merged(tables);
    if (result.pack && (request.stage || result.tmx)) {
        // A project of packs can still split a map, or run one stage, into another folder.
        const Settings& asked = request.settings;
        if (asked.pack || asked.output.empty() || isNamedAsPack(asked.output))
            throw Error(
                fmt::format("{} writes a folder, and no pack; leave out --pack, and name a folder with -o",
                            request.stage ? stageNames.at(std::size_t(*request.stage)) : "--tmx"));
        result.pack = false;
    }
    return result;
}

} // namespace cellbake
