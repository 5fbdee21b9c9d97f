#include "loader/queries.hpp"

#include "core/segment.hpp"

#include <utility>

namespace cellbake::loader {
namespace {

/// Calls `visit` for the walls of each cell and entity whose bounds touch `area`. `visit` may shrink `area`
/// to skip more of them.
template <class Visit>
void forEachWallNear(const World& world, const Box& area, Visit visit) {
    for (const auto& [key, cell] : world.cells())
        if (cell->pieceBounds.touches(area))
            for (const Piece& piece : cell->pieces)
                visit(Wall{&piece});
    for (const auto& [id, awake] : world.entities())
        if (awake.entity->colliderBounds.touches(area))
            for (const Piece& piece : awake.entity->colliders)
                visit(Wall{&piece, awake.entity.get()});
}

bool edgeTouches(Vec2 a, Vec2 b, const Box& box) {
    const auto side = [&](double x, double y) { return cross(b - a, Vec2{x, y} - a); };
    const auto [least, most] = std::minmax({side(box.min.x, box.min.y), side(box.max.x, box.min.y),
                                            side(box.min.x, box.max.y), side(box.max.x, box.max.y)});
    return Segment{a, b}.bounds().touches(box) && least <= 0 && most >= 0;
}

/// Where an edge crosses the endless line through `origin`. Each end's side is judged from that point alone,
/// so two edges agree about the point they share, and no ray slips between them.
std::optional<Vec2> crossing(Vec2 a, Vec2 b, Vec2 origin, Vec2 direction) {
    const double sideA = cross(direction, a - origin), sideB = cross(direction, b - origin);
    if (sideA == sideB || std::min(sideA, sideB) > 0 || std::max(sideA, sideB) < 0)
        return std::nullopt;
    return a + (b - a) * (sideA / (sideA - sideB));
}

Vec2 normalAgainst(Vec2 edge, Vec2 direction) {
    const Vec2 normal = Vec2{edge.y, -edge.x} * (1 / length(edge));
    return dot(normal, direction) > 0 ? normal * -1 : normal;
}

/// Calls `visit` with each awake object cell that owns a part of `area`, separate layers included.
template <class Visit>
void forEachObjectCell(const World& world, const Box& area, Visit visit) {
    const CellRange live = world.map().cellsOver(objectPlane, area),
                    baked = world.map().layout().objectGrid.nearest(live);
    for (auto entry = world.cells().lower_bound({objectPlane, std::min(baked.first, live.first)});
         entry != world.cells().end() && entry->first.plane == objectPlane &&
         entry->first.cell <= std::max(baked.last, live.last);
         ++entry)
        if ((entry->first.source == CellSource::live ? live : baked).contains(entry->first.cell))
            visit(*entry->second);
}

} // namespace

std::vector<const Zone*> zonesAt(const World& world, Vec2 point) {
    std::vector<const Zone*> zones;
    const Box area{point, point};
    forEachObjectCell(world, area, [&](const LoadedCell& cell) {
        const Zone* current = nullptr;
        int turns = 0;
        const auto finishZone = [&] {
            if (std::exchange(turns, 0) != 0)
                zones.push_back(current);
        };
        cell.zoneIndex.forEachNear(area, [&](const ZoneIndex::Ring& near) {
            if (&cell.zones[near.zone] != current)
                finishZone();
            current = &cell.zones[near.zone];
            turns += windingOf(current->rings[near.ring], point);
        });
        finishZone();
    });
    return zones;
}

std::vector<const Zone*> zonesAt(const World& world, const Box& box) {
    // A zone that has no edge in the box holds all of it or none.
    std::vector<const Zone*> zones = zonesAt(world, box.min);
    forEachObjectCell(world, box.grown(0.001), [&](const LoadedCell& cell) {
        cell.zoneIndex.forEachNear(box, [&](const ZoneIndex::Ring& near) {
            const Zone& zone = cell.zones[near.zone];
            const std::vector<Vec2>& ring = zone.rings[near.ring];
            for (std::size_t i = 0; i < ring.size(); ++i)
                if (edgeTouches(ring[i], ring[(i + 1) % ring.size()], box))
                    return zones.push_back(&zone);
        });
    });
    const auto key = [](const Zone* zone) {
        return std::tie(zone->id, zone->switchIndex, zone->name, zone->layer, zone->className,
                        zone->properties, zone->tile);
    };
    std::stable_sort(zones.begin(), zones.end(),
                     [&](const Zone* a, const Zone* b) { return a != b && key(a) < key(b); });
    const auto isSame = [&](const Zone* a, const Zone* b) { return a == b || key(a) == key(b); };
    zones.erase(std::unique(zones.begin(), zones.end(), isSame), zones.end());
    return zones;
}

std::vector<Wall> wallsTouching(const World& world, const Box& box) {
    std::vector<Wall> walls;
    forEachWallNear(world, box, [&](Wall wall) {
        for (std::size_t edge = 0; edge < wall.piece->edgeCount(); ++edge)
            if (edgeTouches(wall.piece->points[edge], wall.piece->edgeEnd(edge), box))
                return walls.push_back(wall);
    });
    return walls;
}

std::optional<RayHit> castRay(const World& world, Vec2 from, Vec2 to) {
    const Vec2 direction = to - from;
    const double reach = length(direction);
    std::optional<RayHit> first;
    Box ahead = Segment{from, to}.bounds();
    forEachWallNear(world, ahead, [&](Wall wall) {
        for (std::size_t edge = 0; edge < wall.piece->edgeCount(); ++edge) {
            const Vec2 a = wall.piece->points[edge], b = wall.piece->edgeEnd(edge);
            const std::optional<Vec2> point = crossing(a, b, from, direction);
            if (!point)
                continue;
            const double distance = dot(*point - from, direction) / reach;
            if (distance >= 0 && (first ? distance < first->distance : distance <= reach)) {
                first = RayHit{wall, *point, normalAgainst(b - a, direction), distance};
                ahead = Segment{from, *point}.bounds();
            }
        }
    });
    return first;
}

} // namespace cellbake::loader
