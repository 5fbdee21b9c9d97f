// Finds the segments that come near another, without looking at them all.
#pragma once

#include "core/segment.hpp"

#include <optional>
#include <vector>

namespace cellbake {

class SegmentTree {
public:
    explicit SegmentTree(const std::vector<Segment>& segments);

    /// Calls `visit` with the index of each segment within `reach` of `segment`, and of some others near by.
    template <class Visit>
    void forEachNear(const Segment& segment, double reach, const Visit& visit) const {
        if (!nodes_.empty())
            search({segment, segment.bounds().grown(reach), reach}, 0, visit);
    }

private:
    struct Item {
        Segment segment;
        std::size_t index;
    };

    struct Query {
        Segment segment;
        Box box;
        double reach;
    };

    /// Runs along the longest of some segments. It tells long slanted ones apart, whose boxes all overlap.
    struct Band {
        Vec2 along;
        double start = Box::infinity, end = -Box::infinity;

        bool isNear(const Query& query) const {
            const double from = cross(along, query.segment.from), to = cross(along, query.segment.to);
            return std::max(from, to) >= start - query.reach && std::min(from, to) <= end + query.reach;
        }
    };

    /// Bounds the items from `first` to before `last`.
    struct Node {
        Box box;
        std::optional<Band> band{};
        std::size_t first = 0, last = 0;
        std::size_t secondChild = 0; ///< 0 in a leaf. The first child is the next node.

        bool isNear(const Query& query) const {
            if (!box.touches(query.box) || (band && !band->isNear(query)))
                return false;
            // The query's line must also pass through the box.
            const Vec2 span = query.segment.to - query.segment.from,
                       half = box.grown(query.reach).size() * 0.5;
            return std::abs(cross(span, box.centre() - query.segment.from)) <=
                   std::abs(span.x) * half.y + std::abs(span.y) * half.x;
        }
    };

    void addNode(std::size_t first, std::size_t last);

    template <class Visit>
    void search(const Query& query, std::size_t index, const Visit& visit) const {
        const Node& node = nodes_[index];
        if (node.secondChild != 0) {
            for (const std::size_t child : {index + 1, node.secondChild})
                if (nodes_[child].isNear(query))
                    search(query, child, visit);
            return;
        }
        for (std::size_t i = node.first; i < node.last; ++i)
            if (items_[i].segment.bounds().touches(query.box))
                visit(items_[i].index);
    }

    std::vector<Item> items_;
    std::vector<Node> nodes_;
};

} // namespace cellbake
