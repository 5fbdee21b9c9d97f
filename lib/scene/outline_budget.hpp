// Bounds the work that a scene's outlines will take, so that too much is refused before anything is written.
#pragma once

#include "scene/scene.hpp"

#include <atomic>

namespace cellbake {

/// Counts over the whole scene, from any thread. Past a limit it throws a TileFault, for the caller to place.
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
    /// For a tile collider that is about to follow `before`.
    void addCollider(const std::vector<PlacedContour>& before, const PlacedContour& collider);
    /// Counts the copies of an entity that the cells under it will hold.
    void addCopies(const Entity& entity);

private:
    /// The borders across and down that lie between two points wherever the grid starts. The two that this
    /// may miss are bounded by the limits on points.
    Vec2 bordersBetween(Vec2 from, Vec2 to) const;
    void addPieces(double count);

    Vec2 cell_;
    Box area_;
    std::atomic<std::int64_t> points_ = 0, crossings_ = 0, pieces_ = 0, colliders_ = 0, colliderPoints_ = 0;
};

/// Counts the crossings that merging finds, which cannot be known earlier. Past the limit it throws an Error.
CrossingCounter mergingLimit(const std::vector<TileColliders>& colliders);

} // namespace cellbake
