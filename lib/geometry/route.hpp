#pragma once

#include "geometry/region.hpp"

namespace cellbake {

/// Finds paths within a region.
class Router {
public:
    explicit Router(const Region& region);

    /// A taut path from `start` to the nearest of `goals`. Empty when it can get to none.
    std::vector<Vec2> route(const Spot& start, const std::vector<Stretch>& goals);

private:
    /// How the search got into a trapezoid.
    struct Arrival {
        double walked = Box::infinity;
        Vec2 point;
        const Opening* through = nullptr;
        bool isFinal = false;
    };

    std::vector<Vec2> pathTo(const Spot& goal) const;

    const Region& region_;
    /// The openings of trapezoid i are from `firstOpening_[i]` to before `firstOpening_[i + 1]`.
    std::vector<const Opening*> openings_;
    std::vector<std::size_t> firstOpening_;
    std::vector<Arrival> arrivals_;    ///< By trapezoid.
    std::vector<std::size_t> visited_; ///< By the last search. Only these need be cleared for the next.
};

} // namespace cellbake
