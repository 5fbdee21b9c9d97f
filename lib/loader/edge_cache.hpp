#pragma once

#include "core/segment.hpp"
#include "loader/loaded_cell.hpp"

#include <unordered_map>

namespace cellbake::loader {

/// The awake edges in each small square that a body has slid through. A cell may have thousands.
struct EdgeCache {
    struct Edge {
        Segment segment;
        Vec2 front; ///< Of length 1.
        const Piece* piece;
        const Entity* entity;
    };

    static constexpr Grid grid{{64, 64}};
    std::unordered_map<Cell, std::vector<Edge>> squares;

    /// When the cell wakes or sleeps.
    void forget(const LoadedCell& cell) {
        Box walls = cell.pieceBounds;
        for (const EntityPtr& entity : cell.entities)
            walls.add(entity->colliderBounds);
        if (!walls.empty())
            std::erase_if(squares, [&](const auto& square) {
                return Box::of(grid.rectOf(square.first)).touches(walls);
            });
    }
};

} // namespace cellbake::loader
