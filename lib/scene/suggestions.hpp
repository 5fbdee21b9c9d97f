// Guesses, from the names in a map, the options that its game probably needs.
#pragma once

#include "format/options.hpp"
#include "tiled/model.hpp"

#include <set>

namespace cellbake {

struct Suggestion {
    std::string option; ///< Without the dashes.
    std::string value;

    auto operator<=>(const Suggestion&) const = default;
};

/// --high-class, --high-layer and --high-property.
std::set<Suggestion> suggestHighRules(const tiled::Map& map);

/// --collision-layer, --collision-property, and --skip-layer for markers that would be drawn.
std::set<Suggestion> suggestCollisionRules(const tiled::Map& map);

} // namespace cellbake
