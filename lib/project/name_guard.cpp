#include "project/name_guard.hpp"

#include "core/unicode.hpp"
#include "format/baked_outputs.hpp"
#include "project/subfolders.hpp"
#include "verify/verify.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cellbake {
namespace {

class NameGuard {
public:
    NameGuard(Jobs& jobs, const Setup& setup, Workers& workers)
        : jobs_(jobs), setup_(setup), workers_(workers) {
        for (const MapOutput& place : jobs.outputs)
            for (const std::string& name : possibleNames(place.map.input))
                if (name != folded(place.map.name))
                    couldHaveHad_[name].insert(&place);
        for (const MapJob& map : jobs.maps)
            asked_.insert(map.bake.input);
    }

    std::map<Path, NameClash> run() && {
        for (const Path& orphan : jobs_.orphans)
            if (orphan != setup_.settings.output)
                refuseToLeaveBehind(orphan);
        for (const MapOutput& place : jobs_.outputs)
            if (!place.map.isNamedByTable)
                for (const MapOutput* rival : couldHaveHad_[folded(place.map.name)])
                    if (!std::filesystem::exists(rival->output) && otherFormOf(*rival).empty())
                        refuseToTakeOver(place, *rival);
        return std::move(clashes_);
    }

private:
    /// The pack of the same name as its folder, or the other way round. Empty if there is none.
    static Path otherFormOf(const MapOutput& place) {
        const Path other = isNamedAsPack(place.output) ? Path(place.output).replace_extension()
                                                       : Path(place.output) += packExtension;
        return std::filesystem::exists(other) ? other : Path();
    }

    void refuseToLeaveBehind(const Path& orphan) {
        for (const MapOutput* owner : couldHaveHad_[bakedName(orphan)])
            if (!owner->map.isNamedByTable)
                clashes_[owner->map.input] = {
                    orphan,
                    fmt::format("its name depends on the maps that share it, and is now \"{}\", but a game "
                                "may still load it as {}. Keep that name with a [[map]] and its `name` in "
                                "cellbake.toml, or else for {}: {}",
                                owner->map.name, displayName(orphan), displayName(orphan),
                                removalAdvice(orphan))};
    }

    /// `rival` has no output of its own yet, so that of `holder` may have been its.
    void refuseToTakeOver(const MapOutput& holder, const MapOutput& rival) {
        const Path &input = holder.map.input, &rivalInput = rival.map.input;
        if (!asked_.contains(input) && !asked_.contains(rivalInput))
            return;
        const Path last = std::filesystem::exists(holder.output) ? holder.output : otherFormOf(holder);
        const std::string names = fmt::format("\"{}\" now means {}, and {} is \"{}\"", holder.map.name,
                                              displayName(input), displayName(rivalInput), rival.map.name);
        if (!last.empty() && isBakedOutput(last) && (!isTrueTo(last, input) || isTrueTo(last, rivalInput))) {
            clashes_[input] = clashes_[rivalInput] = {
                last,
                fmt::format("two maps share a name, so {}; but a game may have loaded the second as {}. "
                            "Give each a [[map]] with its `name` in cellbake.toml, or else for {}: {}",
                            names, displayName(last), displayName(last), removalAdvice(last))};
            return;
        }
        if (!rival.map.isNamedByTable)
            jobs_.notes.push_back(fmt::format(
                "two maps share a name, so {}; give each a [[map]] with its `name` in cellbake.toml", names));
        // Once both have an output, no later run has this doubt.
        if (asked_.insert(rivalInput).second)
            jobs_.add(rival.map, setup_.settingsFor(rival.map.tables), setup_);
    }

    bool isTrueTo(const Path& output, const Path& map) const {
        try {
            InputFiles files(std::make_shared<FileFinder>());
            return verify(output, map, files, workers_).findings.empty();
        } catch (const Error&) {
            return false;
        }
    }

    Jobs& jobs_;
    const Setup& setup_;
    Workers& workers_;
    std::map<std::string, std::set<const MapOutput*>>
        couldHaveHad_; ///< By a folded name that is not theirs now.
    std::set<Path> asked_;
    std::map<Path, NameClash> clashes_;
};

} // namespace

std::map<Path, NameClash> guardNames(Jobs& jobs, const Setup& setup, Workers& workers) {
    const auto hasPlainName = [](const MapOutput& place) {
        return place.map.name == utf8(place.map.input.stem());
    };
    if (!jobs.isBatch ||
        (jobs.orphans.empty() && std::all_of(jobs.outputs.begin(), jobs.outputs.end(), hasPlainName)))
        return {};
    return NameGuard(jobs, setup, workers).run();
}

} // namespace cellbake
