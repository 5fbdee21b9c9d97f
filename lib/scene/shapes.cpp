#include "scene/shapes.hpp"

#include "geometry/curves.hpp"
#include "scene/object_ids.hpp"
#include "scene/projection.hpp"

namespace cellbake {
namespace {

using tiled::Shape;

/// A shape drawn by hand often misses the tile's edge by a hair, and would then not merge with the next.
Vec2 snappedToEdges(Vec2 point, Size image) {
    constexpr double reach = 0.25;
    const auto snapped = [](double value, double size) {
        return std::abs(value) < reach ? 0 : std::abs(value - size) < reach ? size : value;
    };
    return {snapped(point.x, image.width), snapped(point.y, image.height)};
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

std::vector<Vec2> shapePoints(const tiled::Object& object, const Affine& transform) {
    std::vector<Vec2> points = ownPoints(object, curveTolerance / stretchOf(transform));
    std::transform(points.begin(), points.end(), points.begin(), transform);
    return points;
}

std::vector<Contour> contoursOf(const tiled::Object& object, const std::vector<Vec2>& points) {
    checkPosition(Box::around(points));
    return untangled(points, object.shape != Shape::polyline);
}

std::vector<Outlines> collisionShapes(const TilePlacement& placement, Size imageSize) {
    const tiled::Tileset& tileset = *placement.tile.tileset;
    const tiled::Tile* tile = tileset.findTile(placement.tile.id);
    if (!tile)
        return {};
    Affine projection;
    if (const auto grid = tileset.isometricGrid)
        projection =
            isometricProjection(*grid, Point{grid->width / 2, imageSize.height - grid->height}.vec());
    const Affine toWorld = placement.imageToWorld(imageSize);
    std::vector<Outlines> shapes;
    for (const tiled::Object& shape : tile->colliders) {
        if (!isOutlineShape(shape))
            continue;
        const Affine toImage = shapeToScreen(shape, projection);
        const bool isCurved = shape.shape == Shape::ellipse || shape.shape == Shape::capsule;
        std::vector<Vec2> points = ownPoints(shape, curveTolerance / stretchOf(toWorld * toImage));
        for (Vec2& point : points)
            point = toWorld(isCurved ? toImage(point) : snappedToEdges(toImage(point), imageSize));
        // A mirrored line keeps its solid side, and so still joins its neighbours head to tail.
        if (toWorld.determinant() < 0)
            std::reverse(points.begin(), points.end());
        shapes.push_back(
            {0, shape.className, ObjectIds().withReferences(shape.properties), contoursOf(shape, points)});
    }
    return shapes;
}

} // namespace cellbake
