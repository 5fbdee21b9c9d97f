#include "bake/wall_tree.hpp"

#include "bake/land_finder.hpp"
#include "core/leb128.hpp"
#include "format/wall_file.hpp"

namespace cellbake {
namespace {

/// An area is halved until it has no more corners than this, or is no more px across than that.
constexpr std::size_t leafCorners = 128;
constexpr double leafSide = 32;
/// Where shapes lie on each other, halving stores many of them twice, so leaves may have this many corners.
constexpr std::size_t crowdedLeafCorners = 1024;
constexpr std::size_t ringsWorthAThread = 1000;

struct RingCorner {
    Fixed point;
    bool startsWall; ///< False when the edge to the next corner only closes the ring.
};

struct WallRing {
    std::span<const RingCorner> corners;
    int solids = 0, switchIndex = noSwitch;
    Box bounds{}; ///< In px.
    bool hasWalls = false;

    Fixed after(std::size_t corner) const {
        return corners[corner + 1 == corners.size() ? 0 : corner + 1].point;
    }
};
using WallRings = std::vector<WallRing>;

/// Holds the corners of many rings, which would be slow to allocate one by one.
class RingMaker {
public:
    void add(Fixed point, bool startsWall) { next_.push_back({point, startsWall}); }

    /// The ring of the corners that were added since the last. It is valid as long as this maker.
    WallRing finish(int solids, int switchIndex) {
        if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < next_.size())
            blocks_.emplace_back().reserve(
                std::max(next_.size(), std::size_t(256) << std::min(blocks_.size(), std::size_t(8))));
        std::vector<RingCorner>& block = blocks_.back();
        WallRing ring{
            {block.insert(block.end(), next_.begin(), next_.end()), next_.size()}, solids, switchIndex};
        for (const auto& [point, startsWall] : next_) {
            ring.bounds.add(point.pixels());
            ring.hasWalls = ring.hasWalls || startsWall;
        }
        next_.clear();
        return ring;
    }

private:
    std::vector<RingCorner> next_;
    std::vector<std::vector<RingCorner>> blocks_;
};

WallRings ringsOf(const Scene& scene, const std::vector<Outlines>& tileOutlines, RingMaker& maker) {
    WallRings rings;
    const auto add = [&](const Contour& contour, bool isSolid, int switchIndex) {
        if (contour.edgeCount() == 0)
            return;
        for (std::size_t i = 0; i < contour.points.size(); ++i)
            maker.add(contour.points[i], i < contour.edgeCount());
        rings.push_back(maker.finish(isSolid ? 1 : 0, switchIndex));
    };
    const LandFinder land(scene);
    for (const Outlines& outlines : scene.objectOutlines) {
        const bool isLand = land.isLand(outlines.contours);
        for (const Contour& contour : outlines.contours)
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
WallRing clipped(const WallRing& ring, const Border& border, int side, RingMaker& maker) {
    for (std::size_t i = 0; i < ring.corners.size(); ++i) {
        const auto [from, startsWall] = ring.corners[i];
        const Fixed to = ring.after(i);
        const std::int64_t start = border.sideOf(from) * side, end = border.sideOf(to) * side;
        if (start >= 0)
            maker.add(from, startsWall && (start > 0 || end >= 0));
        if (border.cuts(from, to)) {
            const Vec2 way = (to - from).units() * (double(start) / double(start - end));
            maker.add(from + Fixed{nearestInteger(way.x), nearestInteger(way.y)}, startsWall && start < 0);
        }
    }
    return maker.finish(ring.solids, ring.switchIndex);
}

/// A ring without walls runs round the whole area, or holds nothing. Deep in many solids there would be one
/// for each, so those of a layer become one.
void foldWallessRings(WallRings& rings, RingMaker& maker) {
    std::map<int, std::pair<int, Box>> covers;
    std::erase_if(rings, [&](const WallRing& ring) {
        if (ring.hasWalls)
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
            for (const Vec2 corner : cover.second.corners())
                maker.add(Fixed::nearest(corner), false);
            rings.push_back(maker.finish(cover.first, switchIndex));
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
        if (border.along(area.size()) > leafSide && cuts * (corners > crowdedLeafCorners ? 4 : 16) <= corners)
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
    RingMaker maker;
    foldWallessRings(rings, maker);
    const std::optional<Border> border = borderFor(rings);
    if (!border)
        return leafBytes(rings);
    WallRings before, after;
    before.reserve(rings.size() * 3 / 4);
    after.reserve(rings.size() * 3 / 4);
    for (const WallRing& ring : rings) {
        if (border->cuts(ring)) {
            before.push_back(clipped(ring, *border, -1, maker));
            after.push_back(clipped(ring, *border, 1, maker));
        } else {
            (border->along(ring.bounds.max) <= double(border->pixels) ? before : after).push_back(ring);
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
    RingMaker maker;
    WallRings rings = ringsOf(scene, tileOutlines, maker);
    return rings.empty() ? std::string() : nodeBytes(std::move(rings), workers);
}

} // namespace cellbake
