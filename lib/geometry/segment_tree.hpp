// Finds the segments that come near another, without looking at them all.
#pragma once

#include "core/space.hpp"

#include <vector>

namespace cellbake {

struct Segment {
    Vec2 from, to;

    Box bounds() const {
        Box box{from, from};
        box.add(to);
        return box;
    }
};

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

    /// Bounds the items from `first` to before `last` by a box, and by a band along the longest of them.
    /// The band tells long slanted segments apart, whose boxes all overlap.
    struct Node {
        Box box;
        Vec2 along{1, 0};
        double bandStart = Box::infinity, bandEnd = -Box::infinity;
        std::size_t first = 0, last = 0;
        std::size_t secondChild = 0; ///< 0 in a leaf. The first child is the next node.

        bool isNear(const Query& query) const;
    };

    void addNode(std::size_t first, std::size_t last);

    template <class Visit>
    void search(const Query& query, std::size_t index, const Visit& visit) const {
        const Node& node = nodes_[index];
        if (!node.box.touches(query.box) || !node.isNear(query))
            return;
        if (node.secondChild != 0) {
            search(query, index + 1, visit);
            search(query, node.secondChild, visit);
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
