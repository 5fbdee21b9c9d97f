#include "lint/route.hpp"

#include <map>
#include <queue>
#include <unordered_map>
#include <utility>

namespace cellbake::lint {
namespace {

/// How the search got into a trapezoid.
struct Arrival {
    double walked = Box::infinity;
    Vec2 point;
    std::size_t previous = 0;
    const Opening* through = nullptr;
    bool isFinal = false;
};

/// The shortest line through all `openings`, of which the first and last are single points. It keeps the
/// funnel of directions that pass them all, and bends round a corner whenever that funnel closes.
std::vector<Vec2> pulledTaut(const std::vector<Opening>& openings) {
    std::vector<Vec2> path{openings.front().left};
    std::size_t left = 0, right = 0; // The openings whose corners bound the funnel.
    const auto turn = [&](Vec2 from, Vec2 to) { return cross(from - path.back(), to - path.back()); };
    for (std::size_t i = 1; i < openings.size(); ++i) {
        const Vec2 leftCorner = openings[left].left, rightCorner = openings[right].right;
        // An opening that the path stands in hides nothing.
        const auto bounds = [&](const Opening& opening) {
            return distance({opening.left, opening.right}, path.back()) > 1e-6;
        };
        const bool hasLeft = bounds(openings[left]), hasRight = bounds(openings[right]);
        if (hasLeft && turn(leftCorner, openings[i].right) < 0) {
            path.push_back(leftCorner);
            i = right = left;
        } else if (hasRight && turn(rightCorner, openings[i].left) > 0) {
            path.push_back(rightCorner);
            i = left = right;
        } else {
            left = !hasLeft || turn(leftCorner, openings[i].left) >= 0 ? i : left;
            right = !hasRight || turn(rightCorner, openings[i].right) <= 0 ? i : right;
        }
    }
    path.push_back(openings.back().left);
    return path;
}

} // namespace

std::vector<Vec2> route(const Region& region, const Spot& start, const std::vector<Stretch>& goals) {
    std::multimap<std::size_t, Segment> goalsIn;
    for (const auto& [segment, trapezoid] : goals)
        goalsIn.emplace(trapezoid, segment);

    // Dijkstra's search, which passes each opening at the point nearest to where it passed the last.
    using Due = std::pair<double, std::size_t>;
    std::priority_queue<Due, std::vector<Due>, std::greater<>> due;
    std::unordered_map<std::size_t, Arrival> arrivals{{start.trapezoid, {0, start.point}}};
    Arrival goal;
    for (due.emplace(0, start.trapezoid); !due.empty() && due.top().first < goal.walked;) {
        const std::size_t here = due.top().second;
        due.pop();
        Arrival& arrival = arrivals[here];
        if (std::exchange(arrival.isFinal, true))
            continue;
        const auto improves = [&](Arrival& known, const Segment& target, const Opening* through) {
            const Vec2 point = nearestOn(target, arrival.point);
            const double walked = arrival.walked + length(point - arrival.point);
            if (known.isFinal || walked >= known.walked)
                return false;
            known = {walked, point, here, through};
            return true;
        };
        for (auto [each, end] = goalsIn.equal_range(here); each != end; ++each)
            improves(goal, each->second, nullptr);
        for (const Opening& opening : region.trapezoids()[here].openings)
            if (Arrival& next = arrivals[opening.neighbour];
                improves(next, {opening.left, opening.right}, &opening))
                due.emplace(next.walked, opening.neighbour);
    }
    if (goal.walked == Box::infinity)
        return {};

    std::vector<Opening> openings{{goal.point, goal.point}};
    for (const Arrival* step = &arrivals[goal.previous]; step->through; step = &arrivals[step->previous])
        openings.push_back(*step->through);
    openings.push_back({start.point, start.point});
    std::reverse(openings.begin(), openings.end());
    return pulledTaut(openings);
}

} // namespace cellbake::lint
