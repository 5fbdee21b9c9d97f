// A sprite's `order` only counts those of equal `sortY`, so one new sprite renumbers others. What a game can
// see of it is which covers which; so each row of equal `sortY` is compared by what it draws.
#include "diff/parts.hpp"

#include "diff/clusters.hpp"
#include "diff/pairs.hpp"

#include <set>

namespace cellbake::diff {
namespace {

struct Sprite {
    Clips clips;
    /// Of a tile: its layer, and the path of its switch. Absent for an entity.
    std::optional<std::pair<std::string, std::string>> source;
    Switches switches;
};

/// By `sortY`, and then by `order`.
using Row = std::map<int, Sprite>;
using Rows = std::map<double, Row>;

Rows rowsOf(Side& side, const std::set<int>& leftOut) {
    Rows rows;
    for (const auto& [id, entity] : side.entities)
        if (const auto& sprite = entity->sprite; sprite && !entity->hidden && !leftOut.contains(id))
            rows[sprite->sortY][sprite->order] = {
                side.clips.place(entity->spriteParts), {}, side.layers.switchesOf(entity->switchIndex)};
    for (const loader::CellPtr& cell : side.objectCells)
        for (const loader::LoadedTile& tile : cell->tiles)
            rows[tile.sprite.sortY][tile.sprite.order] = {
                side.clips.place(tile.spriteParts),
                std::pair(tile.layer, side.layers.pathOf(tile.switchIndex)),
                side.layers.switchesOf(tile.switchIndex)};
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
            std::map<std::pair<std::string, std::string>, Drawings> bySource;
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

std::vector<PixelArea> compareSprites(Side& before, Side& after, const std::vector<Change>& changed,
                                      Workers& workers) {
    std::set<int> leftOut;
    for (const Change& entity : changed)
        leftOut.insert(entity.id);
    const Rows oldRows = rowsOf(before, leftOut), newRows = rowsOf(after, leftOut);
    std::vector<std::pair<const Row*, const Row*>> rows;
    forEachPair(oldRows, newRows,
                [&](double, const Row* old, const Row* now) { rows.emplace_back(old, now); });
    SpriteComparison comparison;
    workers.forEach(rows.size(),
                    [&](std::size_t i) { comparison.compareRow(rows[i].first, rows[i].second); });
    return comparison.areas();
}

} // namespace cellbake::diff
