#include "scene/draw_order.hpp"

#include "core/limits.hpp"

#include <fmt/format.h>

#include <numeric>

namespace cellbake {
namespace {

/// Tells which of two sprites of a side is drawn later. Among the actors it is the foot. All other ranks lie
/// below any foot.
using Rank = double;
constexpr Rank underActors = -4.0 * limits::coordinate;

Rank rankOver(int planes) {
    return 2 * underActors + planes;
}

/// The sprites that are drawn later than their plane, by where they are.
class LateSprites {
public:
    LateSprites(const Art& art, Silhouettes& silhouettes, int bucketSide)
        : art_(art), silhouettes_(silhouettes), grid_{{bucketSide, bucketSide}} {}

    bool hasAnyOver(Rank rank) const { return highest_ > rank; }

    void add(const Sprite& sprite, Rank rank) {
        highest_ = std::max(highest_, rank);
        bounds_ = bounds_.united(art_.rectOf(sprite));
        grid_.cellsUnder(art_.rectOf(sprite)).forEach([&](Cell cell) {
            Bucket& bucket = buckets_[cell];
            bucket.highest = std::max(bucket.highest, rank);
            bucket.sprites.emplace_back(sprite, rank);
        });
    }

    /// The least rank, from `rank` up, at which `sprite` still covers all that it overlaps.
    Rank raised(const Sprite& sprite, Rank rank) {
        const Rect rect = art_.rectOf(sprite).clipped(bounds_);
        if (rect.empty() || !hasAnyOver(rank))
            return rank;
        grid_.cellsUnder(rect).forEach([&](Cell cell) {
            const auto found = buckets_.find(cell);
            if (found == buckets_.end())
                return;
            const auto& [highest, sprites] = found->second;
            for (std::size_t tried = 0; tried < sprites.size() && rank < highest; ++tried) {
                const auto& [other, otherRank] = sprites[sprites.size() - 1 - tried];
                if (tried == mostTried)
                    rank = highest;
                else if (otherRank > rank && silhouettes_.overlap(other, sprite))
                    rank = otherRank;
            }
        });
        return rank;
    }

private:
    /// A sprite is taken to overlap a heap of more than this many, so that the work does not grow as a
    /// square.
    static constexpr std::size_t mostTried = 1000;

    struct Bucket {
        Rank highest = -Box::infinity;
        std::vector<std::pair<Sprite, Rank>> sprites;
    };

    const Art& art_;
    Silhouettes& silhouettes_;
    Grid grid_;
    std::unordered_map<Cell, Bucket> buckets_;
    Rank highest_ = -Box::infinity;
    Rect bounds_;
};

/// With buckets of this side, a sprite lies in a few of them on average.
int bucketSideFor(const Scene& scene) {
    double squares = 0, count = 1;
    const auto add = [&](const Sprite& sprite) {
        const Size size = scene.art.looks[sprite.look].size;
        const double side = std::max(size.width, size.height);
        squares += side * side;
        ++count;
    };
    for (const SceneEntity& entity : scene.entities)
        if (entity.sprite)
            add(*entity.sprite);
    for (const SceneTile& tile : scene.sortedTiles)
        add(tile.sprite);
    return std::max(32, int(std::sqrt(squares / count)));
}

class DrawOrder {
public:
    DrawOrder(Scene& scene, const PlaneOrder& planes, Workers& workers, Notes& notes)
        : scene_(scene), planes_(planes), notes_(notes), silhouettes_(scene.art, workers),
          bucketSide_(bucketSideFor(scene)),
          downPlanes_(int(std::ranges::count(scene.layout.planes, false, &Plane::high))) {
        scene.covers.resize(scene.planes.size());
    }

    void settle(const std::deque<MapSteps>& maps) {
        for (const MapSteps& map : maps)
            shareFeet(map.parts, scene_.art, silhouettes_);
        for (const TierSide side : {TierSide::down, TierSide::high})
            for (auto map = maps.begin(); map != maps.end(); ++map) {
                // A map's ground does not cover what its neighbour has hanging over the edge.
                if (std::none_of(maps.begin(), map,
                                 [&](const MapSteps& other) { return other.area.overlaps(map->area); })) {
                    late_.emplace(scene_.art, silhouettes_, bucketSide_);
                    sliding_ = -Box::infinity;
                }
                settleSide(*map, side);
            }
        sortTiers();
    }

private:
    bool shows(const DrawStep& step) const {
        const auto isShown = [&](std::size_t entity) { return !scene_.entities[entity].entity.hidden; };
        return step.isDrawn && (step.end > step.begin || std::ranges::any_of(step.entities, isShown));
    }

    void settleSide(const MapSteps& map, TierSide side) {
        std::vector<const DrawStep*> steps;
        const DrawStep *topmost = nullptr, *foreground = nullptr;
        for (const DrawStep& step : map.steps)
            if (step.tier.side == side && shows(*steps.emplace_back(&step))) {
                topmost = step.tier.blend == BlendMode::normal ? &step : topmost;
                foreground = step.tier.hasParallax() || step.repeats ? &step : foreground;
            }
        for (const DrawStep* step : steps) {
            // There is no telling where a foreground will cover a sprite, so none is moved past it.
            foreground_ = foreground;
            foreground = step == foreground ? nullptr : foreground;
            step_ = step;
            if (step->kind == DrawStep::Kind::plane)
                findCovers();
            else
                placeSprites(step == topmost);
        }
    }

    int planesUnder() const {
        return step_->plane ? planes_.indexOf(step_->plane) + 1
                            : (step_->tier.side == TierSide::high ? downPlanes_ : 0);
    }

    void findCovers() {
        const int plane = planes_.indexOf(step_->plane);
        const Rank own = rankOver(plane), least = std::max(own, sliding_);
        for (std::size_t i = step_->begin; i < step_->end && late_->hasAnyOver(own); ++i) {
            const Sprite& sprite = scene_.planes[plane][i];
            const Rank rank = late_->raised(sprite, least);
            if (rank == own)
                continue;
            if (rank > sliding_)
                late_->add(sprite, rank);
            scene_.covers[plane].push_back({std::uint32_t(i), rank > underActors
                                                                  ? DrawKey{noTier, rank, nextOrderAt(rank)}
                                                                  : DrawKey{tierOf(step_->tier.side)}});
        }
    }

    void placeSprites(bool isTopmost) {
        lowestFoot_ = -Box::infinity;
        for (std::size_t i = step_->begin; i < step_->end; ++i) {
            SceneTile& tile = scene_.sortedTiles[i];
            tile.key = place(tile.sprite, tile.key.sortY, true, true);
        }
        for (const std::size_t i : step_->entities) {
            Entity& entity = scene_.entities[i].entity;
            const bool isSorted = step_->sorting == Sorting::always ||
                                  (step_->sorting == Sorting::byRule && step_->tier.side == TierSide::down &&
                                   (isTopmost || !entity.colliders.empty()));
            const DrawKey key =
                place(*scene_.entities[i].sprite, entity.sprite->sortY, isSorted, !entity.hidden);
            entity.sprite = {key.sortY, key.order, {}, key.tier};
        }
        for (const std::size_t i : step_->texts)
            scene_.entities[i].entity.text->tier = tierOf(step_->tier.side);
        if (step_->tier.hasParallax() && shows(*step_))
            sliding_ = rankOver(planesUnder());
    }

    DrawKey place(const Sprite& sprite, double foot, bool isSorted, bool isShown) {
        const Tier& tier = step_->tier;
        if (isSorted && foreground_ && foreground_ != step_ && !tier.hasParallax() && isShown)
            notes_.add(fmt::format(
                "actors are drawn over all of layer \"{}\", since layer \"{}\" slides or repeats over it; "
                "with --high-layer \"{}\" they would be sorted with it",
                tier.layer, foreground_->tier.layer, foreground_->tier.layer));
        const bool staysInPlace = foreground_ || tier.hasParallax();
        const Rank rank = staysInPlace ? underActors : late_->raised(sprite, isSorted ? foot : underActors);
        const bool isAmongActors = rank > underActors;
        if (isShown)
            late_->add(sprite, isAmongActors ? rank : rankOver(planesUnder()));
        // In a tier of its own, a foot that never falls keeps the layer's order.
        const double sortY = isAmongActors ? rank : lowestFoot_ = std::max(lowestFoot_, foot);
        const int index = !isAmongActors                    ? tierOf(tier.side)
                          : tier.blend == BlendMode::normal ? noTier
                                                            : tierOf(TierSide::actors);
        return {index, sortY, nextOrderAt(sortY)};
    }

    int nextOrderAt(double sortY) { return spritesAtY_[sortY]++; }

    /// The tier of the current step, made when first asked for.
    int tierOf(TierSide side) {
        const auto [entry, isNew] = tierOfStep_.try_emplace({step_, side}, int(tiers_.size()));
        if (isNew) {
            Tier& tier = tiers_.emplace_back(step_->tier);
            tier.side = side;
            tier.planesUnder = side == TierSide::actors ? downPlanes_ : planesUnder();
        }
        return entry->second;
    }

    void sortTiers() {
        std::vector<int> order(tiers_.size()), sorted(tiers_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {},
                                 [&](int i) { return std::pair(tiers_[i].side, tiers_[i].planesUnder); });
        for (const int i : order) {
            sorted[i] = int(scene_.layout.tiers.size());
            scene_.layout.tiers.push_back(tiers_[i]);
        }
        const auto renumber = [&](int& tier) { tier = tier == noTier ? noTier : sorted[tier]; };
        for (SceneEntity& added : scene_.entities) {
            if (added.entity.sprite)
                renumber(added.entity.sprite->tier);
            if (added.entity.text)
                renumber(added.entity.text->tier);
        }
        for (SceneTile& tile : scene_.sortedTiles)
            renumber(tile.key.tier);
        for (std::vector<Cover>& covers : scene_.covers)
            for (Cover& cover : covers)
                renumber(cover.key.tier);
    }

    Scene& scene_;
    const PlaneOrder& planes_;
    Notes& notes_;
    Silhouettes silhouettes_;
    int bucketSide_, downPlanes_;
    std::vector<Tier> tiers_;
    std::map<std::pair<const DrawStep*, TierSide>, int> tierOfStep_;
    std::map<double, int> spritesAtY_;

    std::optional<LateSprites> late_;
    Rank sliding_ = 0; ///< That of the last objects with parallax, which may show under any part of a plane.
    const DrawStep* step_ = nullptr;
    /// A layer with parallax or repeats that is this step or a later one.
    const DrawStep* foreground_ = nullptr;
    double lowestFoot_ = 0;
};

} // namespace

void settleDrawOrder(Scene& scene, const std::deque<MapSteps>& maps, const PlaneOrder& planes,
                     Workers& workers, Notes& notes) {
    DrawOrder(scene, planes, workers, notes).settle(maps);
}

} // namespace cellbake
