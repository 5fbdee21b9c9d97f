// Each animation has an atlas of its own, named after where its frames come from. So adding one to a map
// moves no frame of another, and changes no file that does not show it.
#pragma once

#include "compose/bitmaps.hpp"
#include "compose/lifting.hpp"

#include <set>

namespace cellbake {

/// A rectangle of a look, in all its frames.
struct LookPart {
    std::uint32_t look = 0;
    Rect area;

    auto operator<=>(const LookPart&) const = default;
};

/// An `an` element can name only one atlas, so this halves a part until all its frames fit in one.
std::vector<LookPart> partsThatFit(const Scene& scene, const LookPart& part);

struct Atlas {
    std::string name;
    LookPart part;                      ///< One of the parts that share this atlas.
    std::vector<std::uint32_t> cutouts; ///< Row by row.
    int columns = 1;
    Hash fingerprint = 0;
    std::vector<std::uint32_t> looks{}; ///< Those that its cutouts are frames of.
};

struct Atlases {
    std::vector<Atlas> all;
    std::map<LookPart, Animation> animations; ///< Without places.
};

/// Decides the atlases' names and contents, without decoding an image. `setup` is `Slices::setup`.
Atlases layOutAtlases(const Scene& scene, const std::set<LookPart>& parts, FileKind kind, Hash setup);

/// The same for the tiles of live layers. There are thousands, so an atlas holds many of one size.
Atlases layOutStocks(const Scene& scene, Hash setup);

Image paintAtlas(const Atlas& atlas, const Bitmaps& bitmaps, int bleed);

// What the .anim files hold.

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
