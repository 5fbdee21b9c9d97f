#include "scene/scene.hpp"

#include "core/limits.hpp"

#include <fmt/format.h>

namespace cellbake {

void checkCellCount(std::int64_t count) {
    if (count > limits::cells)
        throw Error(
            fmt::format("the map needs more than the limit of {} cells; use larger cells", limits::cells));
}

Hasher& addProperties(Hasher& hasher, const Properties& properties) {
    hasher.add(std::uint64_t(properties.size()));
    for (const Property& property : properties)
        addProperties(hasher.add(property.name, property.type, property.customType, property.value),
                      property.members);
    return hasher;
}

std::vector<Outlines> mergeTileColliders(const Scene& scene, Workers& workers) {
    std::vector<Outlines> merged(scene.tileColliders.size());
    workers.forEach(merged.size(), [&](std::size_t i) {
        merged[i] = scene.tileColliders[i].identity;
        merged[i].contours = mergedContours(scene.tileColliders[i].placed);
    });
    return merged;
}

Piece toPiece(const Outlines& owner, const ContourPiece& piece) {
    Piece result{owner.id, owner.className, owner.properties, piece.contour.closed, {}, {}, {}};
    result.points.reserve(piece.contour.points.size());
    for (const Fixed point : piece.contour.points)
        result.points.push_back(point.pixels());
    if (piece.before)
        result.before = piece.before->pixels();
    if (piece.after)
        result.after = piece.after->pixels();
    return result;
}

} // namespace cellbake
