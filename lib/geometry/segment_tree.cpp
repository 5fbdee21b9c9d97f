#include "geometry/segment_tree.hpp"

namespace cellbake {

SegmentTree::SegmentTree(const std::vector<Segment>& segments) {
    items_.reserve(segments.size());
    // Every segment is turned to point right, so that segments which lie close together have close ends.
    for (const auto& [from, to] : segments)
        items_.push_back({from.x <= to.x ? Segment{from, to} : Segment{to, from}, items_.size()});
    if (!items_.empty())
        addNode(0, items_.size());
}

void SegmentTree::addNode(std::size_t first, std::size_t last) {
    constexpr std::size_t leafItems = 12;
    const std::span items = std::span(items_).subspan(first, last - first);
    Box starts, ends;
    Vec2 longest;
    for (const auto& [segment, index] : items) {
        starts.add(segment.from);
        ends.add(segment.to);
        if (const Vec2 span = segment.to - segment.from; dot(span, span) > dot(longest, longest))
            longest = span;
    }
    Node node{.box = starts, .first = first, .last = last};
    node.box.add(ends);
    if (longest != Vec2{})
        node.along = longest * (1 / length(longest));
    for (const auto& [segment, index] : items) {
        const double from = cross(node.along, segment.from), to = cross(node.along, segment.to);
        node.bandStart = std::min(node.bandStart, std::min(from, to));
        node.bandEnd = std::max(node.bandEnd, std::max(from, to));
    }
    const std::size_t place = nodes_.size();
    nodes_.push_back(node);
    if (items.size() <= leafItems)
        return;

    // Halved by whichever of the four coordinates varies most.
    const auto widest = [](const Box& box) { return std::max(box.size().x, box.size().y); };
    const bool byStart = widest(starts) >= widest(ends);
    const Vec2 spread = (byStart ? starts : ends).size();
    const auto end = byStart ? &Segment::from : &Segment::to;
    const auto axis = spread.x >= spread.y ? &Vec2::x : &Vec2::y;
    std::nth_element(
        items.begin(), items.begin() + std::ssize(items) / 2, items.end(),
        [&](const Item& a, const Item& b) { return a.segment.*end.*axis < b.segment.*end.*axis; });
    addNode(first, first + items.size() / 2);
    nodes_[place].secondChild = nodes_.size();
    addNode(first + items.size() / 2, last);
}

bool SegmentTree::Node::isNear(const Query& query) const {
    const double from = cross(along, query.segment.from), to = cross(along, query.segment.to);
    if (std::max(from, to) < bandStart - query.reach || std::min(from, to) > bandEnd + query.reach)
        return false;
    // The query's line must also pass through the box.
    const Vec2 span = query.segment.to - query.segment.from, half = box.grown(query.reach).size() * 0.5;
    return std::abs(cross(span, box.centre() - query.segment.from)) <=
           std::abs(span.x) * half.y + std::abs(span.y) * half.x;
}

} // namespace cellbake
