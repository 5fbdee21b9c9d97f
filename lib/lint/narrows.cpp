#include "lint/narrows.hpp"

namespace cellbake::lint {
namespace {

/// In radii. Walls that stand further apart make no narrow place.
constexpr int widest = 128;

class NarrowsFinder {
public:
    NarrowsFinder(const Level& level, std::vector<Segment> steps)
        : level_(level), steps_(std::move(steps)), tree_(steps_) {}

    /// The shortest way between two walls starts at a corner of one of them.
    std::optional<Narrows> narrowerThan(double width) const {
        std::optional<Narrows> best;
        std::set<std::pair<double, double>> seen;
        const auto tryCorner = [&](const WallEdge& own, Vec2 corner) {
            if (!seen.emplace(corner.x, corner.y).second)
                return;
            level_.forEachEdgeNear({corner, corner}, width, [&](const WallEdge& other) {
                const Segment across{corner, nearestOn(other.segment, corner)};
                if (other.wall->mayBeOpen() || lengthOf(across) >= width || !isPassed(across) ||
                    isBlocked(across))
                    return;
                best = {across, own.wall, other.wall};
                width = lengthOf(across) - 1e-6;
            });
        };
        for (const Segment& step : steps_) {
            level_.forEachEdgeNear(step, width, [&](const WallEdge& edge) {
                if (!edge.wall->mayBeOpen())
                    for (const Vec2 corner : {edge.segment.from, edge.segment.to})
                        tryCorner(edge, corner);
            });
        }
        return best;
    }

private:
    bool isPassed(const Segment& across) const {
        bool passes = false;
        tree_.forEachNear(across, touching, [&](std::size_t i) {
            passes |= lengthOf(shortestBetween(across, steps_[i])) < 1e-6;
        });
        return passes;
    }

    bool isBlocked(const Segment& across) const {
        const Vec2 margin = (across.to - across.from) * 0.01;
        return !level_.isClear({across.from + margin, across.to - margin});
    }

    const Level& level_;
    std::vector<Segment> steps_;
    SegmentTree tree_;
};

} // namespace

std::optional<Narrows> narrowestOf(const Level& level, const std::vector<std::vector<Vec2>>& legs) {
    std::vector<Segment> steps;
    for (const std::vector<Vec2>& leg : legs)
        for (const Segment& step : Figure{leg}.sides())
            steps.push_back(step);
    // Of equal places, the one nearest the edge is most likely the leak.
    std::reverse(steps.begin(), steps.end());
    const NarrowsFinder finder(level, std::move(steps));
    // A wide search costs far more than a narrow one, and is seldom needed.
    for (int radii = 4; radii <= widest; radii *= 2)
        if (const auto narrows = finder.narrowerThan(radii * level.body))
            return narrows;
    return std::nullopt;
}

} // namespace cellbake::lint
