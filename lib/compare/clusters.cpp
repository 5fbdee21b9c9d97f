#include "compare/clusters.hpp"

#include <numeric>

namespace cellbake::compare {
namespace {

using Members = std::vector<std::size_t>;

std::vector<Members> dividedAlong(int Rect::*start, int Rect::*end, Members members,
                                  const std::vector<Rect>& rects, int gap) {
    std::sort(members.begin(), members.end(),
              [&](std::size_t a, std::size_t b) { return rects[a].*start < rects[b].*start; });
    std::vector<Members> parts;
    int reached = std::numeric_limits<int>::min();
    for (const std::size_t member : members) {
        if (std::int64_t(rects[member].*start) - reached >= gap || parts.empty())
            parts.emplace_back();
        parts.back().push_back(member);
        reached = std::max(reached, rects[member].*end);
    }
    return parts;
}

} // namespace

std::vector<Cluster> clustersOf(const std::vector<Rect>& rects, int gap) {
    std::vector<Cluster> clusters;
    std::vector<Members> open(rects.empty() ? 0 : 1, Members(rects.size()));
    for (Members& all : open)
        std::iota(all.begin(), all.end(), 0);
    while (!open.empty()) {
        std::vector<Members> parts =
            dividedAlong(&Rect::top, &Rect::bottom, std::move(open.back()), rects, gap);
        open.pop_back();
        if (parts.size() == 1)
            parts = dividedAlong(&Rect::left, &Rect::right, std::move(parts.front()), rects, gap);
        if (parts.size() > 1) {
            open.insert(open.end(), std::move_iterator(parts.rbegin()), std::move_iterator(parts.rend()));
            continue;
        }
        Cluster& cluster = clusters.emplace_back(Cluster{{}, std::move(parts.front())});
        std::sort(cluster.members.begin(), cluster.members.end());
        for (const std::size_t member : cluster.members)
            cluster.rect = cluster.rect.united(rects[member]);
    }
    return clusters;
}

} // namespace cellbake::compare
