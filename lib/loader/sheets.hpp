// A reduced view flattens the planes and tiers of a map into as few pictures as can stand for them.
#pragma once

#include "format/manifest.hpp"

namespace cellbake::loader {

/// One such picture. Sheets are drawn in rising order.
struct Sheet {
    int run = 0; ///< Counts the runs of planes and tiers that are drawn alike.
    /// For what lies among a run but is drawn in another way, such as a cover over sprites with parallax.
    bool isGuest = false;
    int band = 0; ///< Its parallax, as an index into `Sheets::bands`.
    BlendMode blend = BlendMode::normal;
    double fade = 1;
    bool high = false;

    auto operator<=>(const Sheet&) const = default;
};

class Sheets {
public:
    /// All that shares one parallax, and so shows the same area in any view.
    struct Band {
        Vec2 parallax{1, 1}, parallaxOrigin;
        std::vector<int> planes{};
        bool hasSprites = false;
    };
    /// Where something is drawn.
    struct Slot {
        int order = 0; ///< Among all planes and tiers. All that is among the actors has the same.
        Sheet sheet;
    };

    explicit Sheets(const Layout& layout);

    const std::vector<Band>& bands() const { return bands_; }
    const Slot& ofPlane(int plane) const { return planes_[plane]; }
    const Slot& ofSprite(int tier) const { return tier == noTier ? actors_ : tiers_[tier]; }
    /// A cover lies among the sprites of a tier, and is drawn as its plane is.
    Slot ofCover(int plane, int tier) const;

private:
    template <class Drawn>
    Sheet sheetLike(const Drawn& drawn, bool high);
    /// The slot of something that lies in `host`, and is drawn like `like`.
    static Slot slotIn(const Slot& host, Sheet like);

    std::vector<Band> bands_{{{1, 1}, {}, {}, true}};
    std::vector<Slot> planes_, tiers_;
    Slot actors_;
};

} // namespace cellbake::loader
