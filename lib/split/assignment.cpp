#include "split/assignment.hpp"

#include "scene/build_scene.hpp"
#include "scene/paint.hpp"
#include "scene/projection.hpp"

#include <unordered_map>

namespace cellbake {
namespace {

struct Drawn {
    const tiled::Layer* layer;
    Point tile;
    const tiled::Object* object;
    Sprite sprite;
    Cell part{};
};

/// Tells which part, or small map, a tile belongs to. Parts are rectangles of tiles as large as a cell, and
/// on an orthogonal map they lie on the cells.
class HomeGrid {
public:
    HomeGrid(const tiled::Map& map, Size cell)
        : extent_(tileExtent(map)), cell_(cell.vec()), spacing_(Projection(map).spacing()),
          objectSpacing_(Projection(map).spacingForObjects()) {}

    Cell of(Point tile) const {
        return {int(std::floor(tile.x * spacing_.x / cell_.x)),
                int(std::floor(tile.y * spacing_.y / cell_.y))};
    }

    /// The nearest tile of the map.
    Point tileOf(const tiled::Object& object) const {
        const double y = object.position.y - (object.shape == tiled::Shape::tile ? 0.001 : 0);
        return {std::clamp(int(std::floor(object.position.x / objectSpacing_.x)), extent_.left,
                           extent_.right - 1),
                std::clamp(int(std::floor(y / objectSpacing_.y)), extent_.top, extent_.bottom - 1)};
    }

    Point firstTile() const { return extent_.corner(); }

private:
    Rect extent_;
    Vec2 cell_, spacing_, objectSpacing_;
};

/// The numbers from `first` up to `end` that are the first or the last of a run with the same `partOf`.
template <class PartOf>
std::vector<int> endsOfRuns(int first, int end, PartOf partOf) {
    std::vector<int> ends;
    for (int i = first; i < end; ++i)
        if (i == first || i == end - 1 || partOf(i - 1) != partOf(i + 1))
            ends.push_back(i);
    return ends;
}

/// Moves each sprite that is drawn over one of a later part into that part, so that it stays on top.
void moveWhatIsCovered(std::vector<Drawn>& drawn, const Scene& scene, Workers& workers) {
    Silhouettes silhouettes(scene.art, workers);
    const Grid buckets{{64, 64}};
    std::unordered_map<Cell, std::vector<const Drawn*>> earlier;
    // A repeating image covers every part. So it goes into the latest part so far, and all that follows it
    // goes into that part or a later one.
    Cell earliest = drawn.front().part, latest = earliest;
    bool isAfterRepeat = false;
    for (Drawn& one : drawn) {
        if (one.layer->repeatsX || one.layer->repeatsY) {
            earliest = one.part = latest;
            isAfterRepeat = true;
            continue;
        }
        if (isAfterRepeat)
            one.part = std::max(one.part, earliest, RowByRow());
        buckets.cellsUnder(scene.art.rectOf(one.sprite)).forEach([&](Cell bucket) {
            for (const Drawn* under : earlier[bucket])
                if (RowByRow()(one.part, under->part) && silhouettes.overlap(one.sprite, under->sprite))
                    one.part = under->part;
            earlier[bucket].push_back(&one);
        });
        latest = std::max(latest, one.part, RowByRow());
    }
}

} // namespace

Parts assignToParts(const std::vector<tiled::Map>& maps, const BakeOptions& options, InputFiles& files,
                    SourceImages& images, Workers& workers) {
    const tiled::Map& map = maps.front();
    const HomeGrid homes(map, options.cell);
    std::vector<Drawn> drawn;
    Notes alreadyNoted;
    const Scene scene = buildScene(
        map.path, maps, asInTiled(options), files, images, workers, alreadyNoted,
        [&](const tiled::Layer& layer, Point tile, const tiled::Object* object, const Sprite& sprite) {
            const Point home = object ? homes.tileOf(*object) : layer.image ? homes.firstTile() : tile;
            drawn.push_back({&layer, home, object, sprite, homes.of(home)});
        });
    if (!drawn.empty())
        moveWhatIsCovered(drawn, scene, workers);
    std::map<std::tuple<const tiled::Layer*, Point, const tiled::Object*>, Cell> moved;
    for (const Drawn& one : drawn)
        if (one.part != homes.of(one.tile))
            moved[{one.layer, one.tile, one.object}] = one.part;

    Parts parts;
    const auto claim = [&](Cell cell, Point tile) -> Part& {
        Part& part = parts[cell];
        part.tiles = part.tiles.united(Rect::at(tile, {1, 1}));
        checkCellCount(std::ssize(parts));
        return part;
    };
    const auto contentFor = [&](const tiled::Layer& layer, Point tile,
                                const tiled::Object* object) -> Part::Content& {
        const auto found = moved.find({&layer, tile, object});
        return claim(found == moved.end() ? homes.of(tile) : found->second, tile).layers[&layer];
    };
    const auto claimAll = [&](const Rect& tiles) {
        // The corners of a part are enough to give its bounds.
        const auto columns = endsOfRuns(tiles.left, tiles.right, [&](int x) {
            return homes.of({x, 0}).column;
        });
        for (const int y : endsOfRuns(tiles.top, tiles.bottom, [&](int row) {
                 return homes.of({0, row}).row;
             }))
            for (const int x : columns)
                claim(homes.of({x, y}), {x, y});
    };
    claimAll(map.infinite ? Rect::at(homes.firstTile(), {1, 1}) : Rect::at({}, map.size));
    tiled::forEachLayer(map.layers, [&](const tiled::Layer& layer) {
        for (const tiled::TileChunk& chunk : layer.chunks) {
            if (map.infinite)
                claimAll(chunk.area);
            for (const auto [index, gid] : chunk.tiles)
                contentFor(layer, chunk.positionOf(index), nullptr)
                    .gids.emplace_back(chunk.positionOf(index), gid);
        }
        for (const tiled::Object& object : layer.objects)
            contentFor(layer, homes.tileOf(object), &object).objects.push_back(&object);
        if (layer.image)
            contentFor(layer, homes.firstTile(), nullptr);
    });
    return parts;
}

} // namespace cellbake
