#include "bake/wall_tree.hpp"

#include "core/leb128.hpp"
#include "format/wall_file.hpp"

namespace cellbake {
namespace {

/// An area is halved until it has no more corners than this, or is no more px across than that.
constexpr std::size_t leafCorners = 128;
constexpr double leafSide = 32;
constexpr std::size_t ringsWorthAThread = 1000;
/// Of its map's area. A drawn shape this large is land to walk on, and no solid, if an entity stands in it.
constexpr double landShare = 0.25;

struct RingCorner {
    Fixed point;
    bool startsWall; ///< False when the edge to the next corner only closes the ring.
};

struct WallRing {
    std::vector<RingCorner> corners;
    int solids = 0, switchIndex = noSwitch;
    Box bounds{}; ///< In px.

    Fixed after(std::size_t corner) const {
        return corners[corner + 1 == corners.size() ? 0 : corner + 1].point;
    }
    void add(Fixed point, bool startsWall) {
        corners.push_back({point, startsWall});
        bounds.add(point.pixels());
    }
};
using WallRings = std::vector<WallRing>;

/// A designer draws a rock and the shore of an island with the same closed shape. This tells them apart.
class LandFinder {
public:
    explicit LandFinder(const Scene& scene) : grid_(scene.layout.grid.value_or(TileGrid())) {
        for (const MapEntry& map : scene.layout.maps)
            maps_.push_back(map.bounds);
        maps_.push_back(scene.layout.mapBounds);
        std::ranges::sort(maps_, {}, [](const Rect& map) { return map.size().area(); });
        for (const SceneEntity& added : scene.entities)
            if (const Entity& entity = added.entity; !entity.isWallOrZone && entity.shape != "text" &&
                                                     (entity.name != "tile" || !entity.properties.empty()))
                entities_.push_back(entity.box);
        std::sort(entities_.begin(), entities_.end(),
                  [](const Box& a, const Box& b) { return a.centre().y < b.centre().y; });
    }

    bool isLand(const Contour& contour) const {
        const double area = contour.area() / unitsPerPixel / unitsPerPixel *
                            (grid_.orientation == GridShape::isometric ? 2 : 1);
        const auto tooLarge = std::ranges::partition_point(
            maps_, [&](const Rect& map) { return landShare * double(map.size().area()) <= area; });
        if (tooLarge == maps_.begin())
            return false;
        Box bounds;
        for (const Fixed point : contour.points)
            bounds.add(point.pixels());
        return std::any_of(maps_.begin(), tooLarge,
                           [&](const Rect& map) { return Box::of(map).contains(bounds.centre()); }) &&
               holdsEntity(contour, bounds);
    }

private:
    /// One that stands on a solid floor may have sunk in a little, so it must lie half a tile deep.
    bool holdsEntity(const Contour& contour, const Box& bounds) const {
        const double depth = std::min(grid_.tile.width, grid_.tile.height) / 2.0;
        std::vector<int> turns(entities_.size());
        std::vector<bool> isAtEdge(entities_.size());
        for (std::size_t i = 0; i < contour.edgeCount(); ++i) {
            const Segment edge{contour.points[i].pixels(), contour.edgeEnd(i).pixels()};
            const Box near = edge.bounds().grown(depth);
            const auto first = std::partition_point(entities_.begin(), entities_.end(), [&](const Box& box) {
                return box.centre().y < near.min.y;
            });
            for (auto k = std::size_t(first - entities_.begin());
                 k < entities_.size() && entities_[k].centre().y <= near.max.y; ++k) {
                turns[k] += windingOf(edge, entities_[k].centre());
                isAtEdge[k] = isAtEdge[k] || distance(edge, entities_[k].centre()) < depth;
            }
        }
        for (std::size_t k = 0; k < entities_.size(); ++k)
            if (turns[k] != 0 && !isAtEdge[k] && bounds.grown(-depth / 2).contains(entities_[k].min) &&
                bounds.grown(-depth / 2).contains(entities_[k].max))
                return true;
        return false;
    }

    TileGrid grid_;
    std::vector<Rect> maps_; ///< By rising area: each map of a world, and the whole.
    /// By rising middle. Text and nameless pictures are left out, since they may well lie on a solid.
    std::vector<Box> entities_;
};

WallRings ringsOf(const Scene& scene, const std::vector<Outlines>& tileOutlines) {
    WallRings rings;
    const auto add = [&](const Contour& contour, bool isSolid, int switchIndex) {
        WallRing ring{{}, isSolid ? 1 : 0, switchIndex};
        ring.corners.reserve(contour.points.size());
        for (std::size_t i = 0; i < contour.points.size(); ++i)
            ring.add(contour.points[i], i < contour.edgeCount());
        if (contour.edgeCount() > 0)
            rings.push_back(std::move(ring));
    };
    const LandFinder land(scene);
    for (const Outlines& outlines : scene.objectOutlines) {
        const auto& contours = outlines.contours;
        // A shape with a hole has its land in the hole.
        const bool isLand = std::none_of(contours.begin(), contours.end(),
                                         [](const Contour& one) { return one.closed && one.area() < 0; }) &&
                            std::any_of(contours.begin(), contours.end(),
                                        [&](const Contour& one) { return one.closed && land.isLand(one); });
        for (const Contour& contour : contours)
            add(welded(contour, scene.options.minEdge), contour.closed && !isLand, outlines.switchIndex);
    }
    for (const Outlines& outlines : tileOutlines)
        for (const Contour& contour : outlines.contours)
            add(welded(contour, scene.options.minEdge), contour.closed && !contour.isHollow,
                outlines.switchIndex);
    for (const SceneEntity& added : scene.entities)
        for (const Piece& collider : added.entity.colliders) {
            Contour contour{{}, collider.closed};
            for (const Vec2 point : collider.points)
                contour.points.push_back(Fixed::nearest(point));
            add(contour, collider.closed, added.entity.switchIndex);
        }
    return rings;
}

/// The line at which an area is halved.
struct Border {
    bool isUpright;
    std::int64_t pixels;

    double along(Vec2 point) const { return isUpright ? point.x : point.y; }
    /// Negative before the border, and positive after it.
    std::int64_t sideOf(Fixed point) const {
        return (isUpright ? point.x : point.y) - pixels * unitsPerPixel;
    }
    bool cuts(Fixed from, Fixed to) const {
        return std::min(sideOf(from), sideOf(to)) < 0 && std::max(sideOf(from), sideOf(to)) > 0;
    }
    bool cuts(const WallRing& ring) const {
        return along(ring.bounds.min) < double(pixels) && along(ring.bounds.max) > double(pixels);
    }
};

/// What lies before the border if `side` is -1, or after it if 1.
WallRing clipped(const WallRing& ring, const Border& border, int side) {
    WallRing part{{}, ring.solids, ring.switchIndex};
    for (std::size_t i = 0; i < ring.corners.size(); ++i) {
        const auto [from, startsWall] = ring.corners[i];
        const Fixed to = ring.after(i);
        const std::int64_t start = border.sideOf(from) * side, end = border.sideOf(to) * side;
        if (start >= 0)
            part.add(from, startsWall && (start > 0 || end >= 0));
        if (border.cuts(from, to)) {
            const Vec2 way = (to - from).units() * (double(start) / double(start - end));
            part.add(from + Fixed{nearestInteger(way.x), nearestInteger(way.y)}, startsWall && start < 0);
        }
    }
    return part;
}

/// A ring without walls runs round the whole area, or holds nothing. Deep in many solids there would be one
/// for each, so those of a layer become one.
void foldWallessRings(WallRings& rings) {
    std::map<int, std::pair<int, Box>> covers;
    std::erase_if(rings, [&](const WallRing& ring) {
        if (std::any_of(ring.corners.begin(), ring.corners.end(), std::mem_fn(&RingCorner::startsWall)))
            return false;
        int turns = 0;
        for (std::size_t i = 0; i < ring.corners.size(); ++i)
            turns +=
                windingOf({ring.corners[i].point.pixels(), ring.after(i).pixels()}, ring.bounds.centre());
        if (turns * ring.solids != 0)
            covers[ring.switchIndex] = {covers[ring.switchIndex].first + turns * ring.solids, ring.bounds};
        return true;
    });
    for (const auto& [switchIndex, cover] : covers)
        if (cover.first > 0) {
            WallRing& ring = rings.emplace_back(WallRing{{}, cover.first, switchIndex});
            for (const Vec2 corner : cover.second.corners())
                ring.add(Fixed::nearest(corner), false);
        }
}

/// Nothing when the area is small enough, or when long walls lie so thick that cutting them gains nothing.
std::optional<Border> borderFor(const WallRings& rings) {
    std::size_t corners = 0;
    Box area;
    for (const WallRing& ring : rings) {
        corners += ring.corners.size();
        area.add(ring.bounds);
    }
    if (corners <= leafCorners)
        return std::nullopt;
    const bool isWide = area.size().x >= area.size().y;
    for (const bool isUpright : {isWide, !isWide}) {
        Border border{isUpright, 0};
        border.pixels = nearestInteger(border.along(area.centre()));
        std::size_t cuts = 0;
        for (const WallRing& ring : rings)
            for (std::size_t i = 0; i < ring.corners.size() && border.cuts(ring); ++i)
                cuts += border.cuts(ring.corners[i].point, ring.after(i)) ? 1 : 0;
        if (border.along(area.size()) > leafSide && cuts * 4 <= corners)
            return border;
    }
    return std::nullopt;
}

std::uint64_t stepNumber(std::int64_t units) {
    return units % unitsPerPixel == 0 ? toZigzag(units / unitsPerPixel) << 1 : toZigzag(units) << 1 | 1;
}

std::string leafBytes(const WallRings& rings) {
    std::string bytes(1, WallFile::leaf);
    Fixed pen;
    for (const WallRing& ring : rings) {
        appendLeb128(bytes, ring.switchIndex + 1);
        appendLeb128(bytes, ring.solids);
        appendLeb128(bytes, ring.corners.size());
        for (const auto& [point, startsWall] : ring.corners) {
            appendLeb128(bytes, stepNumber(point.x - pen.x) << 1 | (startsWall ? 0 : 1));
            appendLeb128(bytes, stepNumber(point.y - pen.y));
            pen = point;
        }
    }
    return bytes;
}

std::string nodeBytes(WallRings rings, Workers& workers) {
    foldWallessRings(rings);
    const std::optional<Border> border = borderFor(rings);
    if (!border)
        return leafBytes(rings);
    WallRings before, after;
    for (WallRing& ring : rings) {
        if (border->cuts(ring)) {
            before.push_back(clipped(ring, *border, -1));
            after.push_back(clipped(ring, *border, 1));
        } else {
            (border->along(ring.bounds.max) <= double(border->pixels) ? before : after)
                .push_back(std::move(ring));
        }
    }
    rings = WallRings();
    std::string first, second;
    const auto makeFirst = [&] { first = nodeBytes(std::move(before), workers); };
    const auto makeSecond = [&] { second = nodeBytes(std::move(after), workers); };
    if (std::min(before.size(), after.size()) >= ringsWorthAThread) {
        workers.run({makeFirst, makeSecond});
    } else {
        makeFirst();
        makeSecond();
    }
    std::string bytes(1, border->isUpright ? WallFile::halvedInX : WallFile::halvedInY);
    appendLeb128(bytes, toZigzag(border->pixels));
    appendLeb128(bytes, first.size());
    return bytes.append(first).append(second);
}

} // namespace

std::string writeWallFile(const Scene& scene, const std::vector<Outlines>& tileOutlines, Workers& workers) {
    WallRings rings = ringsOf(scene, tileOutlines);
    return rings.empty() ? std::string() : nodeBytes(std::move(rings), workers);
}

} // namespace cellbake
