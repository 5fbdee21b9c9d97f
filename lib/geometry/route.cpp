#include "geometry/route.hpp"

#include <map>
#include <numeric>
#include <queue>
#include <utility>

namespace cellbake {
namespace {

/// An opening, as seen on the way through it.
struct Gate {
    Vec2 left, right;
};

std::size_t beyond(const Opening& opening, std::size_t trapezoid) {
    return opening.west == trapezoid ? opening.east : opening.west;
}

/// The shortest line through all `gates`, of which the first and last are single points. It keeps the
/// funnel of directions that pass them all, and bends round a corner whenever that funnel closes.
std::vector<Vec2> pulledTaut(const std::vector<Gate>& gates) {
    std::vector<Vec2> path{gates.front().left};
    std::size_t left = 0, right = 0; // The gates whose corners bound the funnel.
    const auto turn = [&](Vec2 from, Vec2 to) { return cross(from - path.back(), to - path.back()); };
    for (std::size_t i = 1; i < gates.size(); ++i) {
        const Vec2 leftCorner = gates[left].left, rightCorner = gates[right].right;
        // A gate that the path stands in hides nothing.
        const auto bounds = [&](const Gate& gate) {
            return distance({gate.left, gate.right}, path.back()) > 1e-6;
        };
        const bool hasLeft = bounds(gates[left]), hasRight = bounds(gates[right]);
        if (hasLeft && turn(leftCorner, gates[i].right) < 0) {
            path.push_back(leftCorner);
            i = right = left;
        } else if (hasRight && turn(rightCorner, gates[i].left) > 0) {
            path.push_back(rightCorner);
            i = left = right;
        } else {
            left = !hasLeft || turn(leftCorner, gates[i].left) >= 0 ? i : left;
            right = !hasRight || turn(rightCorner, gates[i].right) <= 0 ? i : right;
        }
    }
    path.push_back(gates.back().left);
    return path;
}

} // namespace

Router::Router(const Region& region)
    : region_(region), openings_(2 * region.openings().size()), firstOpening_(region.trapezoids().size() + 1),
      arrivals_(region.trapezoids().size()) {
    for (const Opening& opening : region.openings())
        for (const std::size_t trapezoid : {opening.west, opening.east})
            ++firstOpening_[trapezoid];
    std::partial_sum(firstOpening_.begin(), firstOpening_.end(), firstOpening_.begin());
    for (const Opening& opening : region.openings())
        for (const std::size_t trapezoid : {opening.west, opening.east})
            openings_[--firstOpening_[trapezoid]] = &opening;
}

// Dijkstra's search, which passes each opening at the point nearest to where it passed the last. A* would be
// quicker, but enters tall trapezoids at their far ends first, and so gives long detours.
std::vector<Vec2> Router::route(const Spot& start, const std::vector<Stretch>& goals) {
    for (const std::size_t trapezoid : std::exchange(visited_, {start.trapezoid}))
        arrivals_[trapezoid] = {};
    arrivals_[start.trapezoid] = {0, start.point};
    std::multimap<std::size_t, Segment> goalsIn;
    for (const auto& [segment, trapezoid] : goals)
        goalsIn.emplace(trapezoid, segment);

    using Due = std::pair<double, std::size_t>;
    std::priority_queue<Due, std::vector<Due>, std::greater<>> due;
    Arrival goal;
    std::size_t last = 0;
    for (due.emplace(0, start.trapezoid); !due.empty() && due.top().first < goal.walked;) {
        const std::size_t here = due.top().second;
        due.pop();
        Arrival& arrival = arrivals_[here];
        if (std::exchange(arrival.isFinal, true))
            continue;
        const auto improves = [&](Arrival& known, Vec2 point, const Opening* through) {
            const double walked = arrival.walked + length(point - arrival.point);
            if (known.isFinal || walked >= known.walked)
                return false;
            known = {walked, point, through};
            return true;
        };
        for (auto [each, end] = goalsIn.equal_range(here); each != end; ++each)
            if (improves(goal, nearestOn(each->second, arrival.point), nullptr))
                last = here;
        for (std::size_t i = firstOpening_[here]; i < firstOpening_[here + 1]; ++i) {
            const Opening& opening = *openings_[i];
            const auto [top, bottom] = region_.lineOf(opening);
            const Vec2 nearest{top.x, std::clamp(arrival.point.y, top.y, bottom.y)};
            if (const std::size_t next = beyond(opening, here);
                improves(arrivals_[next], nearest, &opening)) {
                due.emplace(arrivals_[next].walked, next);
                visited_.push_back(next);
            }
        }
    }
    return goal.walked == Box::infinity ? std::vector<Vec2>() : pathTo({goal.point, last});
}

std::vector<Vec2> Router::pathTo(const Spot& goal) const {
    std::vector<Gate> gates{{goal.point, goal.point}};
    std::size_t here = goal.trapezoid;
    while (const Opening* opening = arrivals_[here].through) {
        const auto [top, bottom] = region_.lineOf(*opening);
        gates.push_back(here == opening->east ? Gate{top, bottom} : Gate{bottom, top});
        here = beyond(*opening, here);
    }
    gates.push_back({arrivals_[here].point, arrivals_[here].point});
    std::reverse(gates.begin(), gates.end());
    return pulledTaut(gates);
}

} // namespace cellbake
