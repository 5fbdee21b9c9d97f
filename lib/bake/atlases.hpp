// Packs the frames that animations use into atlases, one series of pages for each frame size.
#pragma once

#include "bake/stamps.hpp"

namespace cellbake {

/// A rectangle of a look, in all its frames.
struct LookPart {
    std::uint32_t look = 0;
    Rect area;

    auto operator<=>(const LookPart&) const = default;
};

/// An `an` has one atlas, so a part is halved until all its frames fit on one page.
std::vector<LookPart> partsThatFit(const Scene& scene, const LookPart& part);

struct AtlasPage {
    struct Source {
        std::uint32_t look, picture;
        Rect area;
    };

    std::string name;
    Size frame;
    int columns = 1;
    std::vector<Source> frames;
    Hash fingerprint = 0;

    std::string encode(const Stamps& stamps, const BakeOptions& options) const;
};

/// The layout needs no pixels, and does not depend on where or how often a part is placed.
class Atlases {
public:
    Atlases(const Scene& scene, const std::set<LookPart>& parts, FileKind kind, Hash seed);

    std::vector<AtlasPage> pages;

    /// Without places.
    const Animation& animationOf(const LookPart& part) const { return animations_.at(part); }

private:
    void pack(const Scene& scene, const std::vector<LookPart>& parts, FileKind kind);

    std::map<LookPart, Animation> animations_;
};

} // namespace cellbake
