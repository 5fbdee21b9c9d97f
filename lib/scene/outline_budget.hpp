// Bounds the work that a scene's outlines will take, so that too much is refused before anything is written.
#pragma once

#include "scene/scene.hpp"

#include <atomic>

namespace cellbake {

/// Counts over the whole scene, from any thread. Past a limit it throws a TileFault, to which the caller adds
/// the file and line.
class OutlineBudget {
public:
    /// Outlines are not cut beyond `area`, since the outermost cells own all that lies there.
    OutlineBudget(Size objectCell, const Box& area) : cell_(objectCell.vec()), area_(area) {}

    /// A parallel loop that spends from the budget. Which index fails does not depend on timing.
    void forEach(Workers& workers, std::size_t count, const std::function<void(std::size_t)>& work);

    void addPoints(std::size_t count);
    /// As `untangled`, counting the crossings as they are found.
    std::vector<Contour> untangle(std::span<const Vec2> points, bool closed);
    /// Counts the pieces that cutting will add.
    void addCuts(const Contour& contour, Fixed shift = {});
    /// Counts a tile collider that is about to be appended to `before`.
    void addCollider(const std::vector<PlacedContour>& before, const PlacedContour& collider);
    /// Counts the copies of an entity that the cells under it will hold.
    void addCopies(const Entity& entity);

private:
    /// How many cell borders must lie between two points on each axis, wherever the grid starts. That may be
    /// one too few on each, which does no harm, since the number of points has a limit too.
    Vec2 bordersBetween(Vec2 from, Vec2 to) const;
    void addPieces(double count);

    Vec2 cell_;
    Box area_;
    std::atomic<std::int64_t> points_ = 0, crossings_ = 0, pieces_ = 0, colliders_ = 0, colliderPoints_ = 0;
};

/// Counts the crossings that merging finds, which cannot be known earlier. Past the limit it throws an Error.
CrossingCounter mergingLimit(const std::vector<TileColliders>& colliders);

/// Throws when the object cells would list more things than the limit. A thing counts once for each cell that
/// lists it.
void checkListings(const Scene& scene);

} // namespace cellbake
