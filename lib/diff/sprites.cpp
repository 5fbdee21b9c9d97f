// One new sprite changes the `order` of others, and in a tier their `sortY` too. What a game can see of those
// is which sprite covers which; so each tier, and each row of one foot among the actors, is compared by what
// it draws.
#include "diff/side.hpp"

#include "compare/clusters.hpp"

#include <set>

namespace cellbake::diff {
namespace {

/// Of a sorted tile: its layer, and the path of its switch.
using Source = std::pair<std::string, std::string>;

struct Sprite {
    Clips clips;
    std::optional<Source> source;
    Switches switches;
};

/// By `sortY` and `order`. Covers may share those, and then keep the order of their file.
using Row = std::multimap<std::pair<double, int>, Sprite>;
/// By the name of a tier, or else by the foot.
using Rows = std::map<std::pair<std::string, double>, Row>;

void addSprite(Rows& rows, const Side& side, const DrawKey& key, Sprite sprite) {
    const LayerNames& layers = side.contents.layers;
    Row& row = layers.sideOf(key.tier) == TierSide::actors ? rows[{"", key.sortY}]
                                                           : rows[{layers.tierName(key.tier), 0}];
    row.emplace(std::pair(key.sortY, key.order), std::move(sprite));
}

void addCovers(Rows& rows, Side& side) {
    for (int index = 0; index < side.map.planeCount(); ++index) {
        const Plane& plane = side.layout.planes[index];
        for (const loader::CellKey& key : filledCells(side.map, index)) {
            const std::string name = animationsName(key.cell, plane.name);
            if (!side.map.lists(name))
                continue;
            std::string text = side.map.read(name);
            if (text.find(" z=") == std::string::npos) // Few cells have a cover, so this saves parsing most.
                continue;
            for (const Animation& animation : readAnimations(std::move(text), side.map.describe(name)))
                if (animation.cover)
                    addSprite(
                        rows, side, *animation.cover,
                        {side.clipsOf({animation}), {}, side.contents.layers.switchesOf(plane.switchIndex)});
        }
    }
}

Rows rowsOf(Side& side, const std::set<int>& leftOut) {
    Rows rows;
    const LayerNames& layers = side.contents.layers;
    bool hasSprites = !side.contents.tiles.empty();
    for (const auto& [id, found] : side.contents.entities)
        if (const Entity& entity = *found.thing; entity.sprite && !entity.hidden) {
            hasSprites = true;
            if (!leftOut.contains(id))
                addSprite(rows, side, entity.sprite->key(),
                          {side.clipsOf(entity.sprite->parts), {}, layers.switchesOf(entity.switchIndex)});
        }
    for (const auto& [key, found] : side.contents.tiles) {
        const SortedTile& tile = *found.thing;
        addSprite(rows, side, tile.sprite.key(),
                  {side.clipsOf(tile.sprite.parts), std::pair(tile.layer, layers.pathOf(tile.switchIndex)),
                   layers.switchesOf(tile.switchIndex)});
    }
    if (hasSprites)
        addCovers(rows, side);
    return rows;
}

/// What both sides draw in one place.
struct Drawings {
    Clips before, after;
    Switches switches;

    void add(const Sprite& sprite, bool isOld) {
        Clips& clips = isOld ? before : after;
        clips.insert(clips.end(), sprite.clips.begin(), sprite.clips.end());
        for (const std::string& name : sprite.switches)
            if (std::find(switches.begin(), switches.end(), name) == switches.end())
                switches.push_back(name);
    }
};

class SpriteComparison {
public:
    void compareRow(const Row* old, const Row* now) {
        std::vector<const Sprite*> sprites;
        std::vector<Rect> rects;
        for (const Row* row : {old, now})
            if (row)
                for (const auto& [order, sprite] : *row)
                    rects.push_back(boundsOf(sprites.emplace_back(&sprite)->clips));
        const std::size_t oldCount = old ? old->size() : 0;
        for (const Cluster& cluster : clustersOf(rects, 0)) {
            Drawings all;
            std::map<Source, Drawings> bySource;
            for (const std::size_t i : cluster.members) {
                all.add(*sprites[i], i < oldCount);
                if (const auto& source = sprites[i]->source)
                    bySource[*source].add(*sprites[i], i < oldCount);
            }
            // A game can hide what covers a layer, so each layer must be equal by itself too.
            bool isChanged = false;
            for (const auto& [source, drawings] : bySource)
                isChanged = compare(cluster.rect, drawings) || isChanged;
            if (!isChanged)
                compare(cluster.rect, all);
        }
    }

    std::vector<PixelArea> areas() const {
        std::vector<PixelArea> areas;
        for (const auto& [switches, changed] : changed_)
            for (PixelArea& area : changed.areas("sprites", switches))
                areas.push_back(std::move(area));
        return areas;
    }

private:
    bool compare(const Rect& area, const Drawings& drawings) {
        if (drawings.before == drawings.after)
            return false;
        Reels old, now;
        appendReels(old, drawings.before);
        appendReels(now, drawings.after);
        return changedOf(drawings.switches).compare(area, old, now, BlendMode::normal);
    }

    ChangedPixels& changedOf(const Switches& switches) {
        const std::lock_guard lock(mutex_);
        return changed_[switches];
    }

    std::mutex mutex_;
    std::map<Switches, ChangedPixels> changed_;
};

} // namespace

bool lookAlike(const Clips& was, const Clips& is, bool hasMoved) {
    if (was == is)
        return true;
    const Rect oldBounds = boundsOf(was), newBounds = boundsOf(is);
    const Point shift = hasMoved ? newBounds.corner() - oldBounds.corner() : Point{};
    Reels oldReels, newReels;
    appendReels(oldReels, was, shift);
    appendReels(newReels, is);
    const auto differs = [&](const Rect& area) {
        return !area.empty() && firstMismatch(area, oldReels, newReels, BlendMode::normal);
    };
    return !differs(newBounds) &&
           (newBounds.contains(oldBounds.moved(shift)) || !differs(oldBounds.moved(shift)));
}

std::vector<PixelArea> compareSprites(Side& before, Side& after, const std::vector<Change>& changed,
                                      Workers& workers) {
    std::set<int> leftOut;
    for (const Change& entity : changed)
        leftOut.insert(entity.id);
    const Rows oldRows = rowsOf(before, leftOut), newRows = rowsOf(after, leftOut);
    const auto rows = pairsOf(oldRows, newRows);
    SpriteComparison comparison;
    workers.forEach(rows.size(),
                    [&](std::size_t i) { comparison.compareRow(rows[i].before, rows[i].after); });
    return comparison.areas();
}

} // namespace cellbake::diff
