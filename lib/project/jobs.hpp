// From the settings to the maps, each with its options and its output. Every command
// that works on a project's maps starts here, so that they all agree.
#pragma once

#include "bake/bake.hpp"
#include "project/settings.hpp"

namespace cellbake {

/// For the decoded tilesets that the maps of a batch share.
inline constexpr std::size_t sharedImageBytes = 256 << 20;

struct MapJob {
    BakeJob bake;
    Settings settings;
    std::string name; ///< Of its place in the output, or `noSubfolder`.
};

struct MapOutput {
    PlannedMap map;
    Path output;
};

struct Jobs {
    void add(const PlannedMap& map, const Settings& settings, const Setup& setup);

    std::vector<MapJob> maps;
    std::vector<MapOutput> outputs; ///< Of `maps`, and then of the project's other maps.
    bool isForFlame = false;
    /// Whether the maps have a place each inside the output.
    bool isBatch = false;
    /// False when the command line picks only some of the maps of a cellbake.toml.
    bool isWhole = false;
    /// What was once baked into the output, and no map accounts for any more.
    std::vector<Path> orphans;
    std::vector<std::string> notes;
};

/// Throws an Error; `log` then still says how far the search came.
Jobs planJobs(const Setup& setup, Workers& workers, SearchLog& log);

} // namespace cellbake
