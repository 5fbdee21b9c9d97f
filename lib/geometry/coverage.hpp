// Tells where one set of lines fails to run along another.
#pragma once

#include "geometry/contour.hpp"

namespace cellbake {

struct Segment {
    Vec2 from, to;
};

/// In px.
void appendSegments(std::vector<Segment>& segments, const Contour& contour);

class Coverage {
public:
    /// Searches are quick when neighbours in the list are neighbours in space, as along an outline.
    explicit Coverage(std::vector<Segment> segments);

    enum class Direction { same, any };

    /// The parts of `segment`, in order, that have none of our segments within about `reach`.
    std::vector<Segment> uncovered(const Segment& segment, double reach, Direction direction) const;

    bool hasEndNear(Vec2 point, double reach) const;

private:
    template <class Visit>
    void forEachNear(const Box& box, std::size_t node, const Visit& visit) const;

    std::vector<Segment> segments_;
    /// A binary tree in an array: node n holds the bounds of nodes 2n and 2n+1, and the leaves come last.
    std::vector<Box> boxes_;
};

} // namespace cellbake
