// A scene as the checks see it: the ground, the walls and the entities, each with its source.
#pragma once

#include "geometry/fill.hpp"
#include "geometry/region.hpp"
#include "lint/lint.hpp"
#include "lint/source.hpp"

namespace cellbake {
struct Scene;
}

namespace cellbake::lint {

/// Things nearer than this touch. Tiled saves six digits, so it may move each of two by half of this.
inline constexpr double touching = 0.1;
/// In px. A thing that is sunk no deeper than this into a wall stands on it.
inline constexpr double sunk = 0.5;
/// In px. Lets a body through a gap of exactly its width.
inline constexpr double squeeze = 0.005;
/// In tiles. A closed place with no more room than this is a nook, where no game is played.
inline constexpr int nookTiles = 8;

/// An entity, or an object that is a zone.
struct Thing {
    const Source& source;
    Figure figure;
    int switchIndex = noSwitch;
    bool isStart = false;

    Box box() const { return Box::around(figure.points); }
    Vec2 centre() const { return box().centre(); }
};

/// The outlines of one object, or the merged colliders of a layer's tiles.
struct Wall {
    enum class Origin { drawn, tiles, tileObject };

    const Source* source = nullptr;
    Origin origin = Origin::drawn;
    std::vector<Contour> solids{}; ///< With their holes.
    std::vector<Contour> lines{};  ///< With the closed outlines of rooms.
    int switchIndex = noSwitch;

    bool mayBeOpen() const { return switchIndex != noSwitch; }
    Box bounds() const;
};

/// One edge of a wall.
struct WallEdge {
    Segment segment;
    const Wall* wall;
    const Contour* contour;
    std::size_t index; ///< Among the edges of `contour`.
    bool isOfSolid;
};

class Level {
public:
    /// Throws an Error for bad input. Needs no image.
    Level(const Job& job, InputFiles& files, SourceImages& images, Workers& cores);
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() = default;

    template <class Visit>
    void forEachEdgeNear(const Segment& segment, double reach, const Visit& visit) const {
        std::int64_t steps = 0;
        tree_.forEachNear(segment, reach, [&](std::size_t i) {
            ++steps;
            visit(edges[i]);
        });
        spend(steps);
    }

    /// Stops a map whose walls lie in such heaps that the time would grow faster than the map.
    void spend(std::int64_t steps) const;
    StepCounter stepCounter() const { return std::bind_front(&Level::spend, this); }

    /// Null for a wall, a layer or a map.
    const Thing* thingOf(const Source& source) const;
    /// Nothing for a layer or a map.
    std::optional<Box> placeOf(const Source& source) const;
    /// What to blame for `wall` at that point.
    const Source& sourceAt(const Wall& wall, Vec2 point) const;

    /// Whether `line` meets no wall, other than those of separate layers.
    bool isClear(const Segment& line) const;
    /// The parts of the endless line through `line` that lie in solids, those of separate layers too. They
    /// are in order, and each end is a share of the way from `line.from` to `line.to`.
    std::vector<std::pair<double, double>> solidSpans(const Segment& line) const;
    /// Whether all of `segment` lies in solids.
    bool isInSolids(const Segment& segment) const;
    /// The solid that always covers all of `figure`, if any. `thing` is whose figure it is.
    const Source* solidOver(const Figure& figure, const Thing* thing = nullptr) const;
    bool isOnMap(const Figure& figure, double reach = sunk) const;

    /// The edges of a Region of the maps, with a rim of so many px.
    std::vector<Edge> groundEdges(double rim) const;

    const Options& options;
    Workers& workers;
    std::vector<tiled::Map> maps;
    Sources sources;
    double body; ///< Its radius in px.
    std::map<const tiled::Map*, Figure> grounds;
    std::deque<Thing> things;
    std::vector<Wall> walls;
    std::vector<WallEdge> edges;

private:
    void addThing(int id, Figure figure, int switchIndex);
    void addObjects(const Scene& scene);
    void addTileWalls(const Scene& scene);
    void addGrounds();
    void hollowOutRooms();
    void index();
    CrossingCounter crossingCounter() const;

    std::int64_t allowedSteps_ = 0;
    mutable std::atomic<std::int64_t> steps_ = 0;
    std::unordered_map<const Source*, const Thing*> thingOf_;
    std::unordered_map<const Source*, Box> places_;
    SegmentTree tree_{{}};
    std::optional<Region> ground_;
    Box wallBounds_;
};

} // namespace cellbake::lint
