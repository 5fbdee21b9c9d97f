#include "lint/tile_census.hpp"

#include "core/text.hpp"
#include "lint/patches.hpp"
#include "scene/build_scene.hpp"
#include "scene/projection.hpp"
#include "tiled/references.hpp"

#include <fmt/format.h>

#include <utility>

namespace cellbake::lint {
namespace {

/// What a map does in more squares than this, it does on purpose.
constexpr std::int64_t mostSquares = 8;

/// What is seen in one square of a map's grid. Tiles are gids without their flips.
struct Square {
    std::uint32_t under = 0; ///< The top tile under the player, but for those of collision layers.
    std::uint32_t below = 0; ///< The tile that `under` lies on.
    std::uint32_t wall = 0;  ///< The top tile of a collision layer that is art.
    std::uint32_t over = 0;
    std::uint16_t layer = 0; ///< Of `under`.
    bool isUnclear = false;  ///< Some other art reaches into it, or the options say why it is as it is.
    std::optional<TileUse> use{};

    bool isBare() const { return under == 0 && wall == 0 && over == 0 && !isUnclear; }
};

/// Tells the use of many points, which lie on few upright lines. Without a tour, all that is not solid is
/// walked on.
class UseFinder {
public:
    UseFinder(const Level& level, const Tour* tour) : level_(level), tour_(tour) {}

    std::optional<TileUse> useAt(Vec2 point) {
        if (!last_ || lastX_ != point.x) {
            const auto known = columns_.find(lastX_ = point.x);
            last_ = &(known != columns_.end() ? known : columns_.emplace(point.x, columnAt(point.x)).first)
                         ->second;
        }
        const bool isSolid = holds(last_->solid, point.y),
                   isWalked = tour_ ? holds(last_->walked, point.y) : !isSolid;
        if (isSolid == isWalked)
            return std::nullopt;
        return isSolid ? TileUse::blocking : TileUse::walkedOn;
    }

private:
    using Spans = std::vector<std::pair<double, double>>;
    struct Column {
        Spans solid, walked{};
    };

    static bool holds(const Spans& spans, double y) {
        const auto span = std::partition_point(spans.begin(), spans.end(),
                                               [&](const auto& one) { return one.second <= y; });
        return span != spans.end() && span->first < y;
    }

    Column columnAt(double x) const {
        Column column{level_.solidSpans({{x, 0}, {x, 1}})};
        if (tour_)
            for (const auto& [cut, trapezoid] : tour_->floor().region().column(x))
                if (tour_->entryOf(trapezoid))
                    column.walked.emplace_back(cut.from.y, cut.to.y);
        return column;
    }

    const Level& level_;
    const Tour* tour_;
    std::map<double, Column> columns_;
    double lastX_ = 0;
    const Column* last_ = nullptr;
};

class MapCounter {
public:
    MapCounter(const Level& level, const Source& map, const Tour* tour, TileCensus& census)
        : level_(level), source_(map), map_(*map.map), tour_(tour), census_(census), projection_(map_),
          toCentre_(Box::around(projection_.footprint()).centre() + map_.position.vec()) {}

    void count(const BakeOptions& options) {
        for (const LeafLayer& leaf : leafLayers(map_, options))
            if (leaf.state.isDrawn() && leaf.state.parallax == Vec2{1, 1})
                paint(leaf, options);
        findUses();
        markObjects();
        std::map<std::pair<std::uint32_t, TileUse>, std::vector<Point>> firstPlaces;
        std::unordered_map<std::uint32_t, UseCounts> counts;
        std::tuple<std::uint32_t, std::uint32_t, TileUse> lastSetting;
        std::set<decltype(lastSetting)> settings;
        std::multimap<Point, Point> bare;
        std::int64_t walked = 0, bareCount = 0;
        forEachSquare([&](Point at, const Square& square) {
            if (!square.use)
                return;
            const auto add = [&](std::uint32_t gid, TileUse use) {
                if (gid != 0 && ++counts[gid][std::size_t(use)] <= mostSquares && gid == square.under)
                    firstPlaces[{gid, use}].push_back(at);
            };
            // Where other art may be what blocks, the square says nothing of the tile under it.
            if (square.under != 0 &&
                (square.use != TileUse::blocking || (square.wall == 0 && square.over == 0))) {
                add(square.under, *square.use);
                if (const auto setting = std::tuple(square.under, square.below, *square.use);
                    setting != lastSetting)
                    settings.insert(lastSetting = setting);
            }
            if (square.wall != 0)
                settings.emplace(square.wall, 0, *square.use);
            add(square.wall, *square.use);
            if (square.use == TileUse::blocking)
                return;
            add(square.over, TileUse::walkedUnder);
            ++walked;
            if (square.isBare() && ++bareCount <= mostSquares)
                bare.emplace(at, at);
        });
        if (!hasImage_ && bareCount <= mostSquares && bareCount * (odds + 1) <= walked)
            findHoles(std::move(bare), walked - bareCount, walked);
        if (level_.edges.empty()) // Then nothing was meant to block.
            return;
        for (const auto& [gid, uses] : counts) {
            UseCounts& total = census_.counts[keyOf(gid)];
            std::transform(uses.begin(), uses.end(), total.begin(), total.begin(), std::plus());
        }
        for (const auto& [gid, below, use] : settings)
            census_.settings.emplace(keyOf(gid), keyOf(below), use);
        for (const auto& [key, places] : firstPlaces)
            for (const Point at : places)
                if (const auto [gid, use] = key;
                    counts[gid][std::size_t(use)] <= mostSquares && isSuspect(at, use))
                    census_.suspects.push_back({{keyOf(gid), keyOf(find(at)->below), use},
                                                nameOf(gid),
                                                layers_[find(at)->layer],
                                                at,
                                                centreOf(at),
                                                find(at)->over != 0,
                                                isBorderStep(at)});
    }

private:
    static constexpr int side = 32;
    using Block = std::array<Square, std::size_t(side) * side>;

    static Point cornerOf(Point at) { return {at.x & -side, at.y & -side}; }
    static std::size_t indexOf(Point at) {
        return std::size_t(at.x & (side - 1)) * side + (at.y & (side - 1));
    }
    Vec2 centreOf(Point at) const { return projection_.anchor(at) + toCentre_; }

    Square& squareAt(Point at) {
        if (!lastBlock_ || lastCorner_ != cornerOf(at))
            lastBlock_ = &blocks_[lastCorner_ = cornerOf(at)];
        return (*lastBlock_)[indexOf(at)];
    }

    const Square* find(Point at) const {
        const auto block = blocks_.find(cornerOf(at));
        return block == blocks_.end() ? nullptr : &block->second[indexOf(at)];
    }

    /// Column by column, within each block.
    template <class Visit>
    void forEachSquare(const Visit& visit) {
        for (auto& [corner, block] : blocks_)
            for (int i = 0; i < side * side; ++i)
                visit(corner + Point{i / side, i % side}, block[i]);
    }

    TileKey keyOf(std::uint32_t gid) const {
        const tiled::TileRef tile = map_.tilesets.resolve(gid);
        if (gid == 0 || !tile.tileset)
            return noTile;
        const auto& sheet = tile.tileset->sheet;
        const std::string image = sheet ? utf8(tiled::referredPath({}, sheet->source).filename()) : "";
        return Hasher().add(tile.tileset->name, image, tile.id).value();
    }

    std::string nameOf(std::uint32_t gid) const {
        const tiled::TileRef tile = map_.tilesets.resolve(gid);
        return fmt::format("tile {} of \"{}\"", tile.id, tile.tileset ? tile.tileset->name : "");
    }

    /// A collision layer that is drawn in one tile only marks the walls.
    static bool isMarker(const tiled::Layer& layer) {
        std::uint32_t only = 0;
        for (const tiled::TileChunk& chunk : layer.chunks)
            for (const auto [index, gid] : chunk.tiles)
                if (const auto last = std::exchange(only, gid & tiled::idMask); last != 0 && last != only)
                    return false;
        return true;
    }

    void paint(const LeafLayer& leaf, const BakeOptions& options) {
        const LayerState& state = leaf.state;
        hasImage_ |= leaf.layer.image.has_value();
        if (leaf.layer.kind != tiled::LayerKind::tiles || (state.isCollisionLayer && isMarker(leaf.layer)) ||
            layers_.size() > std::numeric_limits<std::uint16_t>::max())
            return;
        for (const Source* source : level_.sources.layersNamed(leaf.layer.name))
            if (source->layer == &leaf.layer)
                census_.layers.push_back(source->blame());
        const auto layer = std::uint16_t(layers_.size());
        layers_.push_back(census_.layers.size() - 1);
        const bool isPlain =
            state.switchIndex == noSwitch && !state.startsOn && state.offset == map_.position.vec();
        struct Look {
            bool isOver;
            bool isFreed; ///< It has shapes, which the project has turned off on this layer.
            Point spread; ///< The further columns and rows that a large tile covers.
        };
        const auto lookOf = [&](std::uint32_t gid) {
            const tiled::TileRef placed = map_.tilesets.resolve(gid);
            const tiled::Tile* tile = placed.tileset ? placed.tileset->findTile(placed.id) : nullptr;
            const bool isOnGrid = !placed.tileset || map_.orientation != GridShape::orthogonal;
            const Size size = isOnGrid ? map_.tileSize : placed.tileset->tileSize;
            return Look{state.high || (tile && isMarkedHigh(options, tile->className, tile->properties)),
                        tile && !tile->colliders.empty() &&
                            freesTiles(options.notSolids, leaf.layer.name, placed.tileset->name),
                        {std::min((size.width - 1) / map_.tileSize.width, side / 2),
                         std::min((size.height - 1) / map_.tileSize.height, side / 2)}};
        };
        std::unordered_map<std::uint32_t, Look> looks;
        for (const tiled::TileChunk& chunk : leaf.layer.chunks) {
            for (const auto [index, flipped] : chunk.tiles) {
                const std::uint32_t gid = flipped & tiled::idMask;
                const auto known = looks.find(gid);
                const Look& look =
                    (known != looks.end() ? known : looks.emplace(gid, lookOf(gid)).first)->second;
                const Point at = chunk.positionOf(index);
                for (int x = 0; x <= look.spread.x; ++x)
                    for (int y = x == 0 ? 1 : 0; y <= look.spread.y; ++y)
                        squareAt(at + Point{x, -y}).isUnclear = true;
                Square& square = squareAt(at);
                square.isUnclear |= !isPlain || look.isFreed;
                if (state.isCollisionLayer) {
                    square.wall = gid;
                } else if (look.isOver) {
                    square.over = gid;
                } else {
                    square.below = std::exchange(square.under, gid);
                    square.layer = layer;
                }
            }
        }
    }

    void findUses() {
        UseFinder finder(level_, tour_);
        const Rect extent = tileExtent(map_);
        forEachSquare([&](Point at, Square& square) {
            if (extent.contains(Rect::at(at, {1, 1})))
                square.use = finder.useAt(centreOf(at));
        });
    }

    /// Whether a body that stood in the middle of the square would touch no wall, and have more room than a
    /// nook.
    bool isInOpen(Point at) const {
        bool isClear = true;
        level_.forEachEdgeNear({centreOf(at), centreOf(at)}, level_.body, [&](const WallEdge& edge) {
            isClear &= distance(edge.segment, centreOf(at)) >= level_.body - squeeze;
        });
        std::vector<Point> room{at};
        for (std::size_t i = 0; i < room.size() && room.size() <= nookTiles; ++i)
            for (const Point step : neighbours)
                if (isWalked(room[i] + step) &&
                    std::find(room.begin(), room.end(), room[i] + step) == room.end())
                    room.push_back(room[i] + step);
        return isClear && room.size() > nookTiles;
    }

    bool isWalked(Point at) const {
        const Square* square = find(at);
        return square && square->use == TileUse::walkedOn;
    }

    void markObjects() {
        constexpr double regionTiles = 6; // A larger shape is a region, and says nothing of one square.
        for (const Thing& thing : level_.things) {
            const Box box = thing.box();
            if (thing.source.object->shape == tiled::Shape::tile ||
                length(box.size()) <= regionTiles * source_.tileSide())
                objects_.push_back({box.min, box.max});
        }
        objectTree_ = SegmentTree(objects_);
    }

    /// A door, a sign or a crate explains a square that is not as its tile.
    bool hasObject(Point at) const {
        const Vec2 centre = centreOf(at);
        const double reach = source_.tileSide() / 2.0 - touching;
        bool found = false;
        objectTree_.forEachNear({centre, centre}, 4 * source_.tileSide(), [&](std::size_t i) {
            found |= objects_[i].bounds().grown(reach).contains(centre);
        });
        return found;
    }

    bool isSuspect(Point at, TileUse use) const {
        const Square& square = *find(at);
        if (square.isUnclear || square.wall != 0 || hasObject(at))
            return false;
        if (use != TileUse::blocking)
            return tour_ || isInOpen(at);
        const auto isBetween = [&](Point step) { return isWalked(at + step) && isWalked(at - step); };
        // Designers fence the player in on bare ground, so only what stands in the open is an unseen wall.
        Figure ground{projection_.footprint(), true};
        for (Vec2& corner : ground.points)
            corner = corner + projection_.anchor(at) + map_.position.vec();
        const Source* solid =
            (isBetween({1, 0}) || isBetween({0, 1})) && !hasImage_ ? level_.solidOver(ground) : nullptr;
        // The game may draw a solid that has properties, such as a table.
        return solid && (!solid->object || solid->object->properties.empty());
    }

    bool isBorderStep(Point at) const {
        const auto isTaken = [&](Point other) { return !isWalked(other) || hasObject(other); };
        const auto walled = [&](Point step) { return int(isTaken(at + step)) + int(isTaken(at - step)); };
        return std::max(walled({1, 0}), walled({0, 1})) == 1;
    }

    void findHoles(std::multimap<Point, Point> bare, std::int64_t painted, std::int64_t walked) {
        const std::multimap<Point, Point> all = bare;
        const auto isPlainHole = [&](Point at) {
            return !hasObject(at) && (tour_ || isInOpen(at)) &&
                   std::all_of(neighbours.begin(), neighbours.end(), [&](Point step) {
                       const Square* other = find(at + step);
                       return other && (!other->isBare() || all.contains(at + step));
                   });
        };
        while (!bare.empty() && !layers_.empty()) {
            const std::vector<Point> hole = takePatch(bare);
            if (std::all_of(hole.begin(), hole.end(), isPlainHole))
                census_.holes.push_back(
                    {Kind::oddTile, census_.layers[layers_.front()], centreOf(hole.front()),
                     fmt::format("has a hole {}: the map has a tile in {} of the {} squares "
                                 "where the body can stand",
                                 placeText(hole.front(), hole.size()), painted, walked),
                     "hole"});
        }
    }

    const Level& level_;
    const Source& source_;
    const tiled::Map& map_;
    const Tour* tour_;
    TileCensus& census_;
    Projection projection_;
    Vec2 toCentre_;                 ///< From a tile's anchor.
    std::map<Point, Block> blocks_; ///< By corner. An infinite map may be mostly empty.
    Point lastCorner_;
    Block* lastBlock_ = nullptr;
    std::vector<std::size_t> layers_; ///< Their places in the census.
    std::vector<Segment> objects_;    ///< The diagonals of their boxes.
    SegmentTree objectTree_{{}};
    bool hasImage_ = false; ///< An image layer may show anything, anywhere.
};

} // namespace

TileCensus countTiles(const Level& level, const BakeOptions& options, const Tour* tour) {
    TileCensus census;
    for (const Source& source : level.sources.all())
        if (!source.layer)
            MapCounter(level, source, tour, census).count(options);
    return census;
}

} // namespace cellbake::lint
