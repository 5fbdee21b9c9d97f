// Tells where one set of lines fails to run along another.
#pragma once

#include "geometry/contour.hpp"
#include "geometry/segment_tree.hpp"

namespace cellbake {

/// In px.
void appendSegments(std::vector<Segment>& segments, const Contour& contour);

/// Which way a segment must run to cover another.
enum class Heading { any, same, opposite };

class Coverage {
public:
    explicit Coverage(std::vector<Segment> segments);

    /// The parts of `segment`, in order, that have none of our segments within about `reach`.
    std::vector<Segment> uncovered(const Segment& segment, double reach,
                                   Heading heading = Heading::any) const;

    /// How many of our segments `uncovered` has to look at.
    std::int64_t neighbourCount(const Segment& segment, double reach) const;

private:
    std::vector<Segment> segments_;
    SegmentTree tree_;
};

} // namespace cellbake
