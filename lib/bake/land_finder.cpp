#include "bake/land_finder.hpp"

#include "core/segment.hpp"

namespace cellbake {
namespace {

/// Of its map's area. A drawn shape this large is land to walk on, and no solid, if an entity stands in it.
constexpr double landShare = 0.25;

} // namespace

LandFinder::LandFinder(const Scene& scene) : grid_(scene.layout.grid.value_or(TileGrid())) {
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

bool LandFinder::isLand(const Contour& contour) const {
    const double area =
        contour.area() / unitsPerPixel / unitsPerPixel * (grid_.orientation == GridShape::isometric ? 2 : 1);
    const auto tooLarge = std::ranges::partition_point(
        maps_, [&](const Rect& map) { return landShare * double(map.size().area()) <= area; });
    if (tooLarge == maps_.begin())
        return false;
    const Box bounds = contour.bounds();
    return std::any_of(maps_.begin(), tooLarge,
                       [&](const Rect& map) { return Box::of(map).contains(bounds.centre()); }) &&
           holdsEntity(contour, bounds);
}

/// One that stands on a solid floor may have sunk in a little, so it must lie half a tile deep.
bool LandFinder::holdsEntity(const Contour& contour, const Box& bounds) const {
    const double depth = std::min(grid_.tile.width, grid_.tile.height) / 2.0;
    std::vector<int> turns(entities_.size());
    std::vector<bool> isAtEdge(entities_.size());
    for (std::size_t i = 0; i < contour.edgeCount(); ++i) {
        const Segment edge{contour.points[i].pixels(), contour.edgeEnd(i).pixels()};
        const Box near = edge.bounds().grown(depth);
        const auto first = std::partition_point(entities_.begin(), entities_.end(),
                                                [&](const Box& box) { return box.centre().y < near.min.y; });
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

bool LandFinder::isLand(const std::vector<Contour>& shape) const {
    // A shape with a hole has its land in the hole.
    return std::ranges::any_of(shape, [&](const Contour& one) { return one.closed && isLand(one); }) &&
           std::ranges::none_of(shape, [](const Contour& one) { return one.closed && one.area() < 0; });
}

} // namespace cellbake
