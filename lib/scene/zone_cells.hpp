#pragma once

#include "core/lookup.hpp"
#include "scene/scene.hpp"

#include <unordered_map>

namespace cellbake {

/// The scene's zones, clipped to the cells of the object grid.
class ZoneCells {
public:
    explicit ZoneCells(const Scene& scene);

    /// Those that may hold a zone.
    std::vector<Cell> cells() const { return keysOf(cells_); }
    /// Neighbours of one meaning are merged. Safe to call from any thread.
    std::vector<Zone> zonesOf(Cell cell) const;

private:
    struct Part {
        std::size_t zone;
        PlacedContour area;
    };

    const Scene& scene_;
    std::deque<Contour> clipped_;
    std::unordered_map<Cell, std::vector<Part>> cells_;
};

} // namespace cellbake
