// Where a body can stand, and where it gets to.
#pragma once

#include "geometry/route.hpp"
#include "lint/level.hpp"

namespace cellbake::lint {

/// Where the centre of a round body can be: on the map, and clear of all walls but those of separate layers.
class Floor {
public:
    /// The `plugs` block too.
    explicit Floor(const Level& level, const std::vector<Figure>& plugs = {});

    const Region& region() const { return region_; }
    /// The stretches of the region's border that are the edge of the map.
    std::vector<Stretch> exits() const;

    /// Where a body touches `figure`: one spot of each part, those nearest its middle first.
    std::vector<Spot> spotsTouching(const Figure& figure) const;
    /// Where a body that is put down in the middle of `figure` comes to stand.
    std::optional<Spot> landing(const Figure& figure) const;

private:
    bool isInSight(Vec2 from, Vec2 to) const;

    const Level& level_;
    std::vector<Edge> ground_;
    Region region_;
};

/// Where a body is put down, and whom to blame if it escapes from there.
struct Origin {
    Figure figure;
    const Source* source = nullptr;
};

/// All teleports that lead to one landing. Its target may be the name of many things.
struct Jump {
    std::vector<const Thing*> entrances;
    std::vector<Origin> ends;
};

/// The parts of a floor that a body gets to, on foot and by teleports.
class Tour {
public:
    /// How the body first gets into a part.
    struct Entry {
        Spot landing;
        const Source* start = nullptr;
        std::optional<Spot> departure{}; ///< Where it stepped into the teleport, if it came by one.
    };

    Tour(const Floor& floor, const std::vector<Jump>& jumps);

    const Floor& floor() const { return floor_; }
    bool isStarted() const { return !entries_.empty(); }
    void startAt(const Spot& landing, const Source* start);
    /// Null for a trapezoid that the body does not get to.
    const Entry* entryOf(std::size_t trapezoid) const;
    bool touches(const Figure& figure) const;
    /// The walks from the start of `entry` to the nearest of `goals` in its part.
    std::vector<std::vector<Vec2>> legsTo(const Entry* entry, const std::vector<Stretch>& goals,
                                          Router& router) const;

private:
    const Floor& floor_;
    std::multimap<std::size_t, std::pair<Spot, const Jump*>> departures_; ///< By part.
    std::set<const Jump*> taken_;
    std::unordered_map<std::size_t, Entry> entries_; ///< By part.
};

} // namespace cellbake::lint
