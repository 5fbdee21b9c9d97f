#include "scene/listing_limit.hpp"

#include "core/limits.hpp"
#include "geometry/areas.hpp"

#include <fmt/format.h>

#include <utility>

namespace cellbake {
namespace {

/// An upper bound on the number of cells that a contour passes through.
std::int64_t cellsAlong(const Contour& contour, const CutRule& rule) {
    const auto cellAt = [&](Fixed point) {
        return rule.range.nearest(
            rule.grid.cellAt({int(point.x / unitsPerPixel), int(point.y / unitsPerPixel)}));
    };
    std::int64_t count = 0;
    for (std::size_t i = 0; i < contour.edgeCount(); ++i) {
        const Cell from = cellAt(contour.points[i]), to = cellAt(contour.edgeEnd(i));
        count += std::abs(std::int64_t(to.column) - from.column) + std::abs(std::int64_t(to.row) - from.row);
    }
    return count;
}

std::int64_t countValues(const Properties& properties) {
    std::int64_t count = std::ssize(properties);
    for (const Property& property : properties)
        count += countValues(property.members);
    return count;
}

} // namespace

void checkListings(const Scene& scene) {
    // Each cell that lists a thing also repeats its properties, so these count too.
    std::int64_t count = 0;
    const auto add = [&](std::int64_t cells, const Properties& properties) {
        if ((count += cells * (1 + countValues(properties))) > limits::listings)
            throw Error(fmt::format(
                "the object cells would list more than the limit of {} entities, zones, sorted tiles "
                "and their properties; use a larger --object-cell, or bake the map in parts",
                limits::listings));
    };
    const CutRule rule{{scene.layout.objectCell}, scene.layout.objectGrid, 0};
    for (const SceneEntity& entity : scene.entities)
        add(entity.cells.count(), entity.entity.properties);
    for (const SceneTile& tile : scene.sortedTiles)
        add(cellsOf(scene, tile).count(), {});
    for (const Outlines& outlines : scene.objectOutlines)
        for (const Contour& contour : outlines.contours)
            add(outlines.properties.empty() ? 0 : 1 + cellsAlong(contour, rule), outlines.properties);
    for (const auto& [label, placed] : scene.zones) {
        // Tiles mostly merge, so those that follow each other in a cell count once.
        std::int64_t cells = 0;
        std::optional<CellRange> last;
        for (const auto& [contour, shift] : placed)
            if (const CellRange range = cellsUnder(*contour, shift, rule);
                range != std::exchange(last, range))
                cells += range.count();
        add(std::min(cells, limits::listings + 1), label.properties);
    }
}

} // namespace cellbake
