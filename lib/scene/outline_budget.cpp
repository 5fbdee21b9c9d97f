#include "scene/outline_budget.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "geometry/areas.hpp"
#include "scene/tile_images.hpp"

#include <fmt/format.h>

#include <memory>
#include <utility>

namespace cellbake {
namespace {

void spend(std::atomic<std::int64_t>& spent, std::int64_t amount, std::int64_t limit, const char* what,
           const char* advice) {
    if (amount > 0 && (spent += amount) > limit)
        throw TileFault(fmt::format("it takes the map past the limit of {} {}; {}", limit, what, advice));
}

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

void OutlineBudget::forEach(Workers& workers, std::size_t count,
                            const std::function<void(std::size_t)>& work) {
    const std::int64_t points = points_, crossings = crossings_, pieces = pieces_;
    try {
        workers.forEachQuick(count, work);
    } catch (const Error&) {
        // Which thread passed the limit depends on timing. Doing the work again in order gives the same error
        // every time.
        points_ = points;
        crossings_ = crossings;
        pieces_ = pieces;
        for (std::size_t i = 0; i < count; ++i)
            work(i);
        throw;
    }
}

void OutlineBudget::addPoints(std::size_t count) {
    spend(points_, std::int64_t(count), limits::shapePoints, "points in shapes",
          "use fewer shapes, or smaller ellipses");
}

std::vector<Contour> OutlineBudget::untangle(std::span<const Vec2> points, bool closed) {
    return untangled(points, closed, [&](std::int64_t count) {
        spend(crossings_, count, limits::crossings, "places where a shape crosses itself",
              "simplify the shape");
    });
}

void OutlineBudget::addCuts(const Contour& contour, Fixed shift) {
    double cuts = 0;
    for (std::size_t i = 0; i < contour.edgeCount(); ++i) {
        const Vec2 borders =
            bordersBetween((contour.points[i] + shift).pixels(), (contour.edgeEnd(i) + shift).pixels());
        cuts += borders.x + borders.y;
    }
    addPieces(cuts);
}

void OutlineBudget::addCollider(const std::vector<PlacedContour>& before, const PlacedContour& collider) {
    constexpr const char* advice = "split the map, or give its tiles simpler collision shapes";
    spend(colliders_, 1, limits::tileColliders, "tile colliders", advice);
    if (!before.empty() && continuesRow(before.back(), collider))
        return;
    spend(colliderPoints_, std::ssize(collider.contour->points), limits::tileColliderPoints,
          "points in tile colliders", advice);
    addCuts(*collider.contour, collider.shift);
}

void OutlineBudget::addCopies(const Entity& entity) {
    std::size_t points = entity.points.size();
    for (const Piece& collider : entity.colliders)
        points += collider.points.size();
    constexpr std::size_t pointsPerPiece = 16; // These take about as many bytes as a piece does.
    const Vec2 borders = bordersBetween(entity.box.min, entity.box.max);
    const std::size_t piecesPerCopy = 1 + points / pointsPerPiece;
    addPieces(((borders.x + 1) * (borders.y + 1) - 1) * double(piecesPerCopy));
}

Vec2 OutlineBudget::bordersBetween(Vec2 from, Vec2 to) const {
    const auto along = [&](double Vec2::*axis) {
        const auto inside = [&](Vec2 point) {
            return std::clamp(point.*axis, area_.min.*axis, area_.max.*axis);
        };
        const double distance = std::abs(inside(to) - inside(from));
        return distance > cell_.*axis ? std::ceil(distance / cell_.*axis) - 1 : 0;
    };
    return {along(&Vec2::x), along(&Vec2::y)};
}

void OutlineBudget::addPieces(double count) {
    spend(pieces_, std::int64_t(std::min(count, limits::cuts + 1.0)), limits::cuts,
          "cuts at the borders of object cells", "make it smaller, or use a larger --object-cell");
}

CrossingCounter mergingLimit(const std::vector<TileColliders>& colliders) {
    // Shapes that overlap their neighbours cross a few times each, however large the map is.
    constexpr int crossingsPerCollider = 16;
    std::int64_t limit = limits::crossings;
    for (const TileColliders& group : colliders)
        limit += crossingsPerCollider * std::ssize(group.placed);
    limit = std::min(limit, limits::tileCrossings);
    return [limit, found = std::make_shared<std::atomic<std::int64_t>>(0)](std::int64_t count) {
        if ((*found += count) > limit)
            throw Error(
                fmt::format("the collision shapes of the tiles cross each other in more than the limit of "
                            "{} places; make them simpler, or keep each inside its tile",
                            limit));
    };
}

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
