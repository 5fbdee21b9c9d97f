#pragma once

#include "geometry/route.hpp"
#include "lint/floor.hpp"
#include "lint/teleports.hpp"

namespace cellbake::lint {

/// The parts of a floor that a body gets to, on foot and by teleports.
class Tour {
public:
    /// How the body first gets into a part.
    struct Entry {
        Spot landing;
        const Thing* start = nullptr;
        std::optional<Spot> departure{}; ///< Where it stepped into the teleport, if it came by one.
    };

    Tour(const Floor& floor, const std::vector<Teleport>& teleports);

    void startAt(const Spot& landing, const Thing* start);
    /// Null for a trapezoid that the body does not get to.
    const Entry* entryOf(std::size_t trapezoid) const;
    /// The walks from the start of `entry` to the nearest of `goals` in its part.
    std::vector<std::vector<Vec2>> legsTo(const Entry* entry, const std::vector<Stretch>& goals,
                                          Router& router) const;

private:
    const Region& region_;
    std::multimap<std::size_t, Entry> jumps_; ///< By the part that they leave.
    std::map<std::size_t, Entry> entries_;    ///< By part.
};

} // namespace cellbake::lint
