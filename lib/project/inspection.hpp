// What a project's settings make of each layer. It needs no art.
#pragma once

#include "guess/map_facts.hpp"
#include "project/jobs.hpp"

namespace cellbake {

enum class Role { under, sorted, over, live, wall, zone, entities };
/// In the order of the enum.
inline constexpr std::array<std::string_view, 7> roleNames{"under", "sorted", "over",    "live",
                                                           "wall",  "zone",   "entities"};

/// All the layers of one name and kind.
struct LayerSummary {
    std::string name;
    tiled::LayerKind kind = tiled::LayerKind::tiles;
    std::size_t maps = 0;
    Counts holds;                        ///< By a noun, such as "unnamed shape".
    std::map<Role, std::size_t> becomes; ///< In how many maps.
    /// The options that match it, such as `high-layer "Roof*"`, and the defaults that apply.
    std::set<std::string> decidedBy;
};

struct Inspection {
    std::vector<LayerSummary> layers; ///< From the bottom up, by where they mostly stand.
    std::size_t maps = 0;             ///< Without those that have an error.
    std::vector<Path> mapsWithoutWalls, mapsWithoutPicture;
    std::vector<Error> errors;
};

Inspection inspect(const Jobs& jobs, Workers& workers);

} // namespace cellbake
