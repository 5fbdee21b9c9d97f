// What the .anim files hold.
#pragma once

#include "bake/atlases.hpp"
#include "compose/lifting.hpp"

namespace cellbake {

struct CellAnimations {
    /// One `an` element.
    struct Group {
        LookPart part;
        std::vector<Point> places;
        std::optional<DrawKey> cover;
    };

    std::string fileName;
    std::vector<Group> groups; ///< In draw order. Empty when nothing shows, and then there is no file.

    std::vector<Animation> inAtlases(const Atlases& atlases) const;
};

CellAnimations groupAnimations(const Slices& slices, const Slice& slice, const Lifter& lifter);

} // namespace cellbake
