// The tiles that block by the rules of a game's code. These outrank all that the maps say of their tiles.
#pragma once

#include "guess/suggestions.hpp"

namespace cellbake {

/// Something that may block.
struct Doubt {
    /// What is on the layers of this name; what --not-solid would match by it; or those tiles of the layers
    /// that the code picks.
    enum Kind { tiles, shapes, tileObjects, things, pickedTiles };

    Kind kind;
    std::string name;
    std::string evidence;
    bool blocks; ///< The guess, or the user's answer.
};

/// For some doubts, whether it blocks.
using Answers = std::map<std::string, bool>;

struct CodeWalls {
    LayerSet decided; ///< The tile layers of which the code tells whether they block.
    LayerSet walls;   ///< Those in which some tiles do.
    LayerSet whole;   ///< Those in which all do.
    std::vector<Suggestion> suggestions;
    std::vector<Doubt> doubts;
    std::vector<std::string> cautions; ///< Why the options may differ from the code.
};

/// Empty when the rules pick no tile of these maps. Unless `areSure`, each layer that they pick is a doubt.
CodeWalls wallsByRules(const ProjectFacts& maps, const TileRules& rules, bool areSure,
                       const Answers& answers);

} // namespace cellbake
