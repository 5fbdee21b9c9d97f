#include "project/plan.hpp"

#include "core/file_tree.hpp"
#include "project/file_kinds.hpp"
#include "project/path_pattern.hpp"
#include "project/subfolders.hpp"
#include "tiled/document.hpp"
#include "tiled/maps.hpp"
#include "tiled/project.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cellbake {
namespace {

/// One spelling for a file, whichever links lead to it.
Path identityOf(const Path& file, FileFinder& finder) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(finder.find(file).value_or(file), ignored);
}

/// What the map or world reads, even if it then fails.
std::set<Path> filesReadBy(const Path& map, const std::shared_ptr<FileFinder>& finder, Workers& workers) {
    InputFiles files(finder);
    Notes unheard;
    try {
        tiled::readMaps(map, files, workers, unheard);
    } catch (const Error&) {
    }
    return std::move(files.used);
}

/// Where to look for the maps that use a tileset, when no cellbake.toml says.
Path surroundings(const Path& sharedFile) {
    const Path folder = sharedFile.parent_path();
    return tiled::findProject(folder).value_or(isWithin(folder, ".") ? absolutePath(".") : folder);
}

std::vector<Path> inputsOfTables(const Config& config) {
    std::vector<Path> inputs;
    for (const MapTable& table : config.tables)
        inputs.insert(inputs.end(), table.inputs.begin(), table.inputs.end());
    return inputs;
}

/// Gives each map its tables, and the name that the last of them with one asks for.
std::vector<PlannedMap> applyTables(const std::vector<Path>& maps, const Config& config) {
    std::vector<std::size_t> tableOfPattern;
    for (std::size_t i = 0; i < config.tables.size(); ++i)
        tableOfPattern.insert(tableOfPattern.end(), config.tables[i].inputs.size(), i);
    const PathPatterns patterns(inputsOfTables(config));
    std::vector<PlannedMap> planned;
    for (const Path& input : maps) {
        PlannedMap& map = planned.emplace_back(PlannedMap{input, {}, {}});
        for (const std::size_t pattern : patterns.covering(input)) {
            map.tables.push_back(tableOfPattern[pattern]);
            map.name = config.tables[map.tables.back()].name.value_or(map.name);
        }
    }
    return planned;
}

void nameTheOthers(std::vector<PlannedMap>& maps) {
    std::vector<Path> unnamed;
    for (const PlannedMap& map : maps)
        if (map.name.empty())
            unnamed.push_back(map.input);
    const std::vector<std::string> names = subfolderNames(unnamed);
    auto next = names.begin();
    for (PlannedMap& map : maps)
        if (map.name.empty())
            map.name = *next++;
        else
            map.isNamedByTable = true;
}

void refuseSharedNames(const std::vector<PlannedMap>& maps, const Config& config) {
    std::map<std::string, const PlannedMap*> owners;
    for (const PlannedMap& map : maps) {
        const auto [owner, isNew] = owners.emplace(folded(map.name), &map);
        if (isNew)
            continue;
        int line = 0;
        for (const PlannedMap* one : {owner->second, &map})
            for (const std::size_t table : one->tables)
                line = config.tables[table].name == one->name ? config.tables[table].line : line;
        throw Error(
            displayName(config.file), line,
            fmt::format("{} and {} would both be named \"{}\"; give each a [[map]] with its own `name`",
                        displayName(owner->second->input), displayName(map.input), map.name));
    }
}

/// A pattern that matches nothing is probably mistyped.
std::vector<std::string> idlePatterns(const std::vector<PlannedMap>& maps, const Config& config,
                                      const SearchLog& log) {
    std::vector<Path> inputs = inputsOfTables(config);
    inputs.insert(inputs.begin(), config.inputs.begin(), config.inputs.end());
    const PathPatterns patterns(inputs);
    std::set<std::size_t> used;
    for (const PlannedMap& map : maps)
        for (const std::size_t pattern : patterns.covering(map.input))
            used.insert(pattern);
    std::vector<std::string> notes;
    const auto note = [&](const char* key, const Path& pattern, const char* fault) {
        notes.push_back(fmt::format("{}: {} \"{}\" {}", displayName(config.file), key,
                                    relativeName(pattern, config.file.parent_path()), fault));
    };
    for (std::size_t i = 0; i < inputs.size(); ++i)
        if (!used.contains(i) && tiled::kindByExtension(inputs[i]) != tiled::DocumentKind::project)
            note("input", inputs[i],
                 log.excluded.contains(inputs[i]) ? "is not baked, since `exclude` has it too"
                                                  : "matches no map that is baked");
    for (const Path& pattern : config.excludes)
        if (!log.usedExcludes.contains(pattern))
            note("exclude", pattern, "matches no map");
    return notes;
}

/// Keeps the maps that are, or read, one of the `wanted` files. Gives those files that no map accounts for.
std::vector<Path> narrow(Plan& plan, std::vector<Path> wanted, bool wantsSharedFiles, Workers& workers,
                         SearchLog& log) {
    const auto finder = std::make_shared<FileFinder>();
    std::map<Path, bool> isServed;
    for (const Path& file : wanted)
        isServed[identityOf(file, *finder)] = false;
    std::erase_if(plan.maps, [&](const PlannedMap& map) {
        std::set<Path> files{map.input};
        if (wantsSharedFiles || tiled::kindByExtension(map.input) == tiled::DocumentKind::world) {
            files.merge(filesReadBy(map.input, finder, workers));
            log.looked.insert(map.input);
        }
        bool isWanted = false;
        for (const Path& file : files)
            if (const auto found = isServed.find(identityOf(file, *finder)); found != isServed.end())
                isWanted = found->second = true;
        if (!isWanted)
            plan.unasked.push_back(map);
        return !isWanted;
    });
    std::erase_if(wanted, [&](const Path& file) { return isServed[identityOf(file, *finder)]; });
    return wanted;
}

class Planner {
public:
    Planner(const PlanRequest& request, SearchLog& log)
        : request_(request), config_(request.config.value_or(Config{})), log_(log) {
        for (const Path& input : request.inputs)
            (isSharedFile(input) && !isSearched(input) ? shared_ : named_).push_back(absolutePath(input));
        for (const Path& file : shared_)
            if (!findFile(file))
                throw Error(displayName(file), "there is no such file");
    }

    Plan withinProject(Workers& workers) {
        std::vector<Path> scope = inputsOfTables(config_);
        scope.insert(scope.begin(), config_.inputs.begin(), config_.inputs.end());
        Plan plan{namedMaps(scope, config_.excludes)};
        plan.knowsWholeOutput = true;
        if (request_.inputs.empty()) {
            requireMaps(plan.maps, scope.front());
            plan.notes = idlePatterns(plan.maps, config_, log_);
        } else {
            chooseWithinProject(plan, workers);
        }
        return plan;
    }

    Plan onItsOwn(Workers& workers) {
        const std::vector<Path> excludes = excludesSparingNamed();
        std::vector<Path> scope = named_;
        std::transform(shared_.begin(), shared_.end(), std::back_inserter(scope), surroundings);
        Plan plan{namedMaps(scope, excludes)};
        if (!shared_.empty()) {
            choose(plan, excludes, workers);
            return plan;
        }
        requireMaps(plan.maps, named_.front());
        plan.knowsWholeOutput = std::any_of(named_.begin(), named_.end(), isSearched);
        if (named_.size() == 1 && !plan.knowsWholeOutput)
            plan.maps.front().name = noSubfolder;
        return plan;
    }

private:
    /// Names are given among all the maps that could be in the output, so that a map's name does not depend
    /// on which others are baked with it.
    std::vector<PlannedMap> namedMaps(const std::vector<Path>& scope, const std::vector<Path>& excludes) {
        std::vector<PlannedMap> maps = applyTables(discoverMaps(scope, excludes, log_), config_);
        nameTheOthers(maps);
        refuseSharedNames(maps, config_);
        return maps;
    }

    /// With an output of its own, what the command line names is baked even if the project excludes it.
    std::vector<Path> excludesSparingNamed() const {
        const PathPatterns patterns(config_.excludes);
        std::vector<Path> excludes = config_.excludes;
        for (const Path& input : named_)
            for (const std::size_t index : patterns.covering(input))
                excludes[index].clear();
        std::erase(excludes, Path());
        return excludes;
    }

    template <class Maps>
    void requireMaps(const Maps& maps, const Path& input) const {
        if (maps.empty())
            throw Error(displayName(input), log_.excluded.empty()
                                                ? "holds no Tiled map"
                                                : "holds no Tiled map that is not excluded");
    }

    /// Narrows `plan` to what the inputs ask for. Gives the maps that were asked for but are not among them.
    std::vector<Path> choose(Plan& plan, const std::vector<Path>& excludes, Workers& workers) {
        log_.leftOut.clear(); // Report only on what the inputs ask for, not on the whole project.
        log_.excluded.clear();
        std::vector<Path> wanted = discoverMaps(named_, excludes, log_);
        if (!named_.empty())
            requireMaps(wanted, named_.front());
        wanted.insert(wanted.end(), shared_.begin(), shared_.end());
        std::vector<Path> unserved = narrow(plan, wanted, !shared_.empty(), workers, log_);
        std::erase_if(unserved, isSharedFile);
        return unserved;
    }

    void chooseWithinProject(Plan& plan, Workers& workers) {
        const PathPatterns excludes(config_.excludes);
        for (const Path& input : named_)
            if (!excludes.covering(input).empty())
                throw Error(displayName(input),
                            "cellbake.toml excludes it; take it out of `exclude` there, or "
                            "name an output with -o");
        const std::set<Path> namedOutright(named_.begin(), named_.end());
        for (const Path& map : choose(plan, config_.excludes, workers)) {
            const std::string reason =
                "is not among the maps of cellbake.toml; add it to `input` there, or name an output with -o";
            if (namedOutright.contains(map) || plan.maps.empty())
                throw Error(displayName(map), findFile(map) ? reason : "there is no such file");
            log_.leftOut.emplace(map, "it " + reason);
        }
    }

    const PlanRequest& request_;
    Config config_;
    SearchLog& log_;
    std::vector<Path> named_, shared_; ///< The inputs: tilesets and templates are shared, all others named.
};

} // namespace

Plan makePlan(const PlanRequest& request, Workers& workers, SearchLog& log) {
    Planner planner(request, log);
    return request.isWithinProject ? planner.withinProject(workers) : planner.onItsOwn(workers);
}

} // namespace cellbake
