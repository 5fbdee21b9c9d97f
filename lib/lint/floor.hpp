#pragma once

#include "lint/level.hpp"

namespace cellbake::lint {

/// Where the centre of a round body can be: on the map, and clear of all walls but those of separate layers.
class Floor {
public:
    /// The outlines of `plugs` block too.
    explicit Floor(const Level& level, const std::vector<const Thing*>& plugs = {});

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

} // namespace cellbake::lint
