#include "loader/sheets.hpp"

namespace cellbake::loader {
namespace {

bool areDrawnAlike(const Sheet& a, const Sheet& b) {
    return a.band == b.band && a.blend == b.blend && a.fade == b.fade && a.high == b.high;
}

} // namespace

template <class Drawn>
Sheet Sheets::sheetLike(const Drawn& drawn, bool high) {
    auto band = std::ranges::find_if(bands_, [&](const Band& one) {
        return one.parallax == drawn.parallax &&
               (one.parallax == Vec2{1, 1} || one.parallaxOrigin == drawn.parallaxOrigin);
    });
    if (band == bands_.end())
        band = bands_.insert(band, {drawn.parallax, drawn.parallaxOrigin});
    return {.band = int(band - bands_.begin()), .blend = drawn.blend, .fade = drawn.fade, .high = high};
}

Sheets::Sheets(const Layout& layout) : planes_(layout.planes.size()), tiers_(layout.tiers.size()) {
    struct Entry {
        std::pair<TierSide, int> position;
        Slot* slot;
        bool repeats = false;
    };
    std::vector<Entry> entries{{{TierSide::actors, 0}, &actors_}};
    for (std::size_t i = 0; i < tiers_.size(); ++i) {
        const Tier& tier = layout.tiers[i];
        tiers_[i].sheet = sheetLike(tier, tier.side == TierSide::high);
        bands_[tiers_[i].sheet.band].hasSprites = true;
        if (tier.side != TierSide::actors)
            entries.push_back({{tier.side, tier.planesUnder}, &tiers_[i]});
    }
    for (int i = 0; i < std::ssize(planes_); ++i) {
        const Plane& plane = layout.planes[i];
        planes_[i].sheet = sheetLike(plane, plane.high);
        bands_[planes_[i].sheet.band].planes.push_back(i);
        entries.push_back(
            {{plane.high ? TierSide::high : TierSide::down, i}, &planes_[i], plane.repeating.has_value()});
    }
    std::ranges::stable_sort(entries, {}, &Entry::position);
    for (int i = 1; i < std::ssize(entries); ++i) {
        const Entry &last = entries[i - 1], &next = entries[i];
        const bool joins = areDrawnAlike(last.slot->sheet, next.slot->sheet) &&
                           next.slot->sheet.blend == BlendMode::normal && !last.repeats && !next.repeats;
        next.slot->order = i;
        next.slot->sheet.run = last.slot->sheet.run + (joins ? 0 : 1);
    }
    for (std::size_t i = 0; i < tiers_.size(); ++i)
        if (layout.tiers[i].side == TierSide::actors)
            tiers_[i] = slotIn(actors_, tiers_[i].sheet);
}

Sheets::Slot Sheets::slotIn(const Slot& host, Sheet like) {
    like.run = host.sheet.run;
    like.high = host.sheet.high;
    like.isGuest = true;
    return {host.order, areDrawnAlike(host.sheet, like) ? host.sheet : like};
}

Sheets::Slot Sheets::ofCover(int plane, int tier) const {
    return slotIn(ofSprite(tier), ofPlane(plane).sheet);
}

} // namespace cellbake::loader
