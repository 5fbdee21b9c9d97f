#include "overlays.hpp"

#include "image/blend.hpp"
#include "label.hpp"
#include "loader/queries.hpp"

#include <numbers>

namespace cellbake::play {
namespace {

constexpr Pixel gridColour = rgba(255, 255, 255, 190), objectGridColour = rgba(255, 170, 60, 190),
                outlineColour = rgba(255, 40, 200), colliderColour = rgba(255, 140, 0),
                cutColour = rgba(255, 255, 0), entityColour = rgba(80, 240, 255), darkness = rgba(52, 56, 92);

/// In the window's pixels. Finer grids would hide the map.
constexpr double leastRuledCell = 4, leastNamedCell = 64;

constexpr int evenRays = 180;
/// In radians: how far to each side of a corner the rays pass that find its shadow's edge.
constexpr double pastCorner = 1e-5;

void ruleGrid(Screen& screen, const Camera& camera, Grid grid, Pixel colour) {
    if (std::min(grid.cell.width, grid.cell.height) * camera.zoom < leastRuledCell)
        return;
    const CellRange cells = grid.cellsUnder(camera.view);
    const Vec2 window = screen.size().vec();
    for (int column = cells.first.column; column <= cells.last.column; ++column) {
        const double x = camera.toScreen({double(column) * grid.cell.width, 0}).x;
        screen.line({x, 0}, {x, window.y}, colour);
    }
    for (int row = cells.first.row; row <= cells.last.row; ++row) {
        const double y = camera.toScreen({0, double(row) * grid.cell.height}).y;
        screen.line({0, y}, {window.x, y}, colour);
    }
}

void drawPath(Screen& screen, const Camera& camera, std::span<const Vec2> points, bool closed, Pixel colour) {
    for (std::size_t i = closed ? 0 : 1; i < points.size(); ++i) {
        const Vec2 from = camera.toScreen(points[(i + points.size() - 1) % points.size()]),
                   to = camera.toScreen(points[i]);
        for (const Vec2 thickness : {Vec2{}, Vec2{-1, 0}, Vec2{0, -1}})
            screen.line(from + thickness, to + thickness, colour);
    }
}

void drawDot(Screen& screen, const Camera& camera, Vec2 point, Pixel colour) {
    if (const Vec2 at = camera.toScreen(point); camera.area().contains(point))
        screen.fill(Rect::at({int(at.x), int(at.y)}, {}).grown(3), colour);
}

/// Rays all round, and one just past each side of every corner in reach.
std::vector<double> rayAngles(const loader::World& world, Vec2 source, double reach) {
    std::vector<double> angles;
    angles.reserve(evenRays);
    for (int ray = 0; ray < evenRays; ++ray)
        angles.push_back((2.0 * ray / evenRays - 1) * std::numbers::pi);
    for (const loader::Wall wall : wallsTouching(world, Box{source, source}.grown(reach)))
        for (const Vec2 point : wall.piece->points)
            if (const Vec2 way = point - source; length(way) < reach)
                for (const double side : {-pastCorner, pastCorner})
                    angles.push_back(std::atan2(way.y, way.x) + side);
    std::sort(angles.begin(), angles.end());
    return angles;
}

} // namespace

void drawGrid(Screen& screen, const Camera& camera, const loader::BakedMap& map) {
    const Grid grid{map.layout().cell};
    if (map.layout().objectCell != grid.cell)
        ruleGrid(screen, camera, map.gridOf(loader::objectPlane), objectGridColour);
    ruleGrid(screen, camera, grid, gridColour);
    if (std::min(grid.cell.width, grid.cell.height) * camera.zoom >= leastNamedCell)
        grid.cellsUnder(camera.view).forEach([&](Cell cell) {
            drawLabel(screen, camera.toScreen(grid.rectOf(cell).corner().vec()) + Vec2{4, 4}, cellName(cell));
        });
}

void drawOutlines(Screen& screen, const Camera& camera, const loader::World& world) {
    const std::vector<loader::Wall> walls = wallsTouching(world, camera.area());
    for (const auto& [piece, entity] : walls)
        drawPath(screen, camera, piece->points, piece->closed, entity ? colliderColour : outlineColour);
    for (const auto& [piece, entity] : walls)
        if (!piece->closed)
            for (const Vec2 end : {piece->points.front(), piece->points.back()})
                drawDot(screen, camera, end, cutColour);
}

void drawEntities(Screen& screen, const Camera& camera, const loader::World& world) {
    for (const auto& [id, awake] : world.entities()) {
        const Entity& entity = *awake.entity;
        const auto [min, max] = entity.box;
        const std::vector<Vec2> corners{min, {max.x, min.y}, max, {min.x, max.y}};
        if (min == max)
            drawDot(screen, camera, min, entityColour);
        else
            drawPath(screen, camera, entity.points.empty() ? corners : entity.points,
                     entity.shape != "polyline", entityColour);
        drawLabel(screen, camera.toScreen(min) - Vec2{0, labelHeight + 3}, entity.name, entityColour);
    }
}

void drawLight(Screen& screen, const Camera& camera, const loader::World& world, Vec2 source) {
    const double reach = length(camera.area().size()) / 2;
    std::vector<LitPoint> rim;
    for (const double angle : rayAngles(world, source, reach)) {
        const Vec2 direction{std::cos(angle), std::sin(angle)};
        const std::optional<loader::RayHit> hit = castRay(world, source, source + direction * reach);
        const double distance = hit ? hit->distance : reach;
        const Pixel glow = rgba(255, 255, 255, unsigned(255 * std::max(0.0, 1 - distance / reach)));
        rim.push_back({camera.toScreen(source + direction * distance), over(glow, darkness)});
    }
    screen.light({camera.toScreen(source), white}, rim, darkness);
}

} // namespace cellbake::play
