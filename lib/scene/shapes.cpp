#include "scene/shapes.hpp"

#include "geometry/curves.hpp"
#include "scene/object_ids.hpp"
#include "scene/projection.hpp"

namespace cellbake {
namespace {

using tiled::Shape;

/// A shape drawn by hand misses its tile's edges by fractions of a pixel, and would not merge with the next.
/// This moves such corners onto the edges at 0 and `side` of one axis.
void snapToEdges(std::vector<Vec2>& points, double Vec2::*axis, double side, bool isArea) {
    constexpr double noise = 1e-6, reach = 1 - noise;
    const Box box = Box::around(points);
    const double low = box.min.*axis, high = box.max.*axis;
    // An equal gap at both edges is a margin that the author meant. It is kept if the two gaps add up to a
    // pixel or more.
    const bool hasMargin = std::abs(low - (side - high)) < noise && 2 * low > reach;
    // A thin area along an edge must not collapse onto it, so only its near side moves.
    const double thickness = high - low;
    const bool isThin = isArea && (high < reach || low > side - reach);
    for (Vec2& point : points) {
        double& value = point.*axis;
        const double edge = value < side / 2 ? 0 : side;
        if (!hasMargin && std::abs(value - edge) < (isThin ? std::min(reach, thickness / 2) : reach))
            value = edge;
    }
}

/// The most by which `transform` lengthens anything.
double stretchOf(const Affine& transform) {
    const double sum = dot(transform.xAxis, transform.xAxis) + dot(transform.yAxis, transform.yAxis);
    const double area = 2 * transform.determinant();
    return std::max(1e-9, std::sqrt((sum + std::sqrt(std::max(0.0, sum * sum - area * area))) / 2));
}

std::vector<Vec2> ownPoints(const tiled::Object& object, double tolerance) {
    if (object.shape == Shape::ellipse)
        return ellipsePoints(object.size, tolerance);
    if (object.shape == Shape::capsule)
        return capsulePoints(object.size, tolerance);
    return object.shape == Shape::rectangle ? rectanglePoints(object.size) : object.points;
}

std::vector<Contour> contoursOf(const tiled::Object& object, const std::vector<Vec2>& points,
                                OutlineBudget& budget) {
    checkPosition(Box::around(points));
    return budget.untangle(points, object.shape != Shape::polyline);
}

} // namespace

Affine shapeToScreen(const tiled::Object& object, const Affine& projection) {
    return Affine::shift(projection(object.position)) * Affine::turn(object.rotation) *
           Affine{projection.xAxis, projection.yAxis, {}};
}

bool isOutlineShape(const tiled::Object& object) {
    if (object.shape == Shape::polygon || object.shape == Shape::polyline)
        return std::adjacent_find(object.points.begin(), object.points.end(), std::not_equal_to()) !=
               object.points.end();
    return (object.shape == Shape::rectangle || object.shape == Shape::ellipse ||
            object.shape == Shape::capsule) &&
           object.size != Vec2{};
}

std::vector<Vec2> shapePoints(const tiled::Object& object, const Affine& transform, OutlineBudget& budget) {
    std::vector<Vec2> points = ownPoints(object, curveTolerance / stretchOf(transform));
    budget.addPoints(points.size());
    std::transform(points.begin(), points.end(), points.begin(), transform);
    return points;
}

std::vector<Contour> outlinesOf(const tiled::Object& object, const Affine& projection,
                                OutlineBudget& budget) {
    std::vector<Contour> contours =
        contoursOf(object, shapePoints(object, shapeToScreen(object, projection), budget), budget);
    for (const Contour& contour : contours)
        budget.addCuts(contour);
    return contours;
}

std::vector<TileShape> collisionShapes(const TilePlacement& placement, Size imageSize,
                                       OutlineBudget& budget) {
    const tiled::Tileset& tileset = *placement.tile.tileset;
    const tiled::Tile* tile = tileset.findTile(placement.tile.id);
    if (!tile)
        return {};
    Affine projection;
    if (const auto grid = tileset.isometricGrid)
        projection =
            isometricProjection(*grid, Point{grid->width / 2, imageSize.height - grid->height}.vec());
    const Affine toWorld = placement.imageToWorld(imageSize);
    std::vector<TileShape> shapes;
    for (const tiled::Object& shape : tile->colliders) {
        if (!isTileShape(shape))
            continue;
        TileShape& placed = shapes.emplace_back(
            TileShape{{0, shape.className, ObjectIds().withReferences(shape.properties), {}},
                      shape.name,
                      shape.shape == Shape::point});
        const Affine toImage = shapeToScreen(shape, projection);
        if (placed.isPoint) {
            std::vector<Vec2> square = rectanglePoints({1, 1});
            std::transform(square.begin(), square.end(), square.begin(),
                           Affine::shift(toWorld(toImage.origin) - Vec2{0.5, 0.5}));
            budget.addPoints(square.size());
            placed.contours = contoursOf(shape, square, budget);
            continue;
        }
        const bool isCurved = shape.shape == Shape::ellipse || shape.shape == Shape::capsule;
        std::vector<Vec2> points = ownPoints(shape, curveTolerance / stretchOf(toWorld * toImage));
        budget.addPoints(points.size());
        std::transform(points.begin(), points.end(), points.begin(), toImage);
        if (!isCurved) {
            const bool isArea = shape.shape != Shape::polyline;
            snapToEdges(points, &Vec2::x, imageSize.width, isArea);
            snapToEdges(points, &Vec2::y, imageSize.height, isArea);
        }
        std::transform(points.begin(), points.end(), points.begin(), toWorld);
        // A mirrored line keeps its solid side, and so still joins its neighbours head to tail.
        if (toWorld.determinant() < 0)
            std::reverse(points.begin(), points.end());
        placed.contours = contoursOf(shape, points, budget);
    }
    return shapes;
}

} // namespace cellbake
