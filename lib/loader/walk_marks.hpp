// The geometry of the walk grid: which places a wall blocks, and which steps it closes.
#pragma once

#include "format/wall_file.hpp"

namespace cellbake::loader::walk {

/// In px. A wall this near counts as touching, since its points were rounded to thousandths.
inline constexpr double hair = 0.002;
/// No neighbour is more columns or rows away than this.
inline constexpr int stride = 2;

/// Whether both ends of `other` lie clear of the endless line through `line`, on one side.
inline bool liesToOneSide(const Segment& line, const Segment& other) {
    const Vec2 span = line.to - line.from;
    const double from = cross(span, other.from - line.from), to = cross(span, other.to - line.from);
    return from * to > 0 && std::min(from * from, to * to) > hair * hair * dot(span, span);
}

/// Adds up the edges round a point, to tell whether it is in a solid.
struct SolidTest {
    Vec2 point;
    int turns = 0;
    bool isOnEdge = false;

    void add(const RingEdge& edge) {
        turns += edge.solids * windingOf(edge.segment, point);
        isOnEdge = isOnEdge ||
                   (edge.solids > 0 && edge.isWall && edge.segment.bounds().grown(hair).contains(point) &&
                    distance(edge.segment, point) <= hair);
    }
    bool isInside() const { return isOnEdge || turns > 0; }
};

/// What the walls do to a rectangle of places. It has a rim, so that each of those has all its neighbours.
class Marks {
public:
    /// The lower bits are the directions that are closed.
    enum Bit : std::uint16_t { blocked = 256, shifted = 512, unreached = 1024 };

    Marks(const TileGrid& grid, const Rect& places)
        : grid_(grid), ways_(grid.directionCount()), places_(places), rimmed_(places.grown(stride)),
          marks_(rimmed_.size().area()) {
        for (const Place place : {Place{0, 0}, Place{1, 1}})
            for (int way = 0; way < ways_; ++way) {
                const Place other = grid.neighbour(place, way), off = other - place;
                offsets_[grid.isShifted(place)][way] = off.row * rimmed_.width() + off.column;
                steps_[way] = grid.centreOf(other) - grid.centreOf(place);
                longestStep_ = std::max(longestStep_, length(steps_[way]));
            }
        if (grid.isStaggered())
            forEachPlace(places, [&](Place place) { at(place) = grid.isShifted(place) ? shifted : 0; });
    }

    std::size_t size() const { return marks_.size(); }
    int indexOf(Place place) const {
        return (place.row - rimmed_.top) * rimmed_.width() + (place.column - rimmed_.left);
    }
    std::uint16_t& operator[](int index) { return marks_[index]; }
    std::uint16_t& at(Place place) { return marks_[indexOf(place)]; }

    void closeStepsAcross(const Segment& wall) {
        const Box bounds = wall.bounds().grown(hair);
        // A step stays on the ground of its two places, so one of them lies under the wall.
        forEachPlace(grid_.placesUnder(bounds).clipped(places_), [&](Place place) {
            const Vec2 centre = grid_.centreOf(place);
            if (distance(wall, centre) > longestStep_ + hair)
                return;
            for (int way = 0; way < ways_; ++way)
                if (const Segment step{centre, centre + steps_[way]};
                    step.bounds().touches(bounds) && !liesToOneSide(wall, step) && !liesToOneSide(step, wall))
                    close(indexOf(place), way);
        });
    }

    void closeStepsIntoBlocked() {
        forEachPlace(places_, [&](Place place) {
            for (int way = 0; way < ways_ && at(place) & blocked; ++way)
                close(indexOf(place), way);
        });
    }

    /// Calls `start` with one place of each connected patch in `area`, and then `visit` with the index of
    /// each place of that patch. Blocked places are in none.
    template <class Start, class Visit>
    void forEachPatch(const Rect& area, Start start, Visit visit) {
        forEachPlace(area, [&](Place place) { at(place) |= at(place) & blocked ? 0 : unreached; });
        std::vector<int> patch(area.size().area());
        const int sideToSide = grid_.isDiagonal(1) ? 2 : 1;
        forEachPlace(area, [&](Place first) {
            if (!(at(first) & unreached))
                return;
            start(first);
            at(first) -= unreached;
            patch[0] = indexOf(first);
            for (std::size_t next = 0, count = 1; next < count; ++next) {
                const int index = patch[next], closed = marks_[index];
                for (int way = 0; way < ways_; way += sideToSide)
                    if (const int other = neighbour(index, way);
                        marks_[other] & unreached && !(closed >> way & 1)) {
                        marks_[other] -= unreached;
                        patch[count++] = other;
                    }
                visit(index);
            }
        });
    }

    std::uint8_t stepsFrom(Place place) { return std::uint8_t(~at(place) & ((1U << ways_) - 1)); }

    /// A diagonal step needs both ways round its corner open: one side and then the other.
    std::uint8_t exitsFrom(Place place) {
        const int index = indexOf(place);
        unsigned closed = 0;
        for (int side = 0; side < 8 && ways_ == 8; side += 2) {
            // Whatever closes this side, or a turn to the left or right after it, closes that diagonal.
            const unsigned beyond = marks_[index] >> side & 1 ? 255 : marks_[neighbour(index, side)];
            closed |= (beyond >> (side + 2) % 8 & 1) << (side + 1) | (beyond >> (side + 6) % 8 & 1)
                                                                         << (side + 7) % 8;
        }
        return std::uint8_t(stepsFrom(place) & ~closed);
    }

private:
    int neighbour(int index, int way) const { return index + offsets_[(marks_[index] & shifted) != 0][way]; }

    void close(int index, int way) {
        marks_[index] |= 1 << way;
        marks_[neighbour(index, way)] |= 1 << (way < ways_ / 2 ? way + ways_ / 2 : way - ways_ / 2);
    }

    const TileGrid& grid_;
    int ways_;
    Rect places_, rimmed_;
    std::vector<std::uint16_t> marks_;
    /// To each neighbour in `marks_`: from an unshifted place, and from a shifted one.
    std::array<std::array<int, 8>, 2> offsets_{};
    std::array<Vec2, 8> steps_{};
    double longestStep_ = 0;
};

} // namespace cellbake::loader::walk
