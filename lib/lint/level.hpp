// A scene as the checks see it: the ground, the walls and the entities, each with its source.
#pragma once

#include "geometry/region.hpp"
#include "lint/effort.hpp"
#include "lint/source.hpp"
#include "scene/scene.hpp"

namespace cellbake::lint {

/// Things nearer than this touch. Tiled saves six digits, so it may move each of two by half of this.
inline constexpr double touching = 0.1;
/// In px. A thing that is sunk no deeper than this into a wall stands on it.
inline constexpr double sunk = 0.5;
/// In px. Lets a body through a gap of exactly its width.
inline constexpr double squeeze = 0.005;

/// An entity.
struct Thing {
    const Entity& entity;
    const Source& source;
    Figure figure;
    bool isStart = false;
    bool isScenery = false; ///< No body has to get to it.

    Vec2 centre() const { return entity.box.centre(); }
    /// Its name, or without one its class.
    const std::string& name() const { return entity.name.empty() ? entity.className : entity.name; }
    bool isPoint() const { return entity.box.min == entity.box.max; }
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
    double outlineSize; ///< The longer side of the box round `contour`.

    /// Those ends of `contour` that are on this edge.
    std::vector<Vec2> openEnds() const;
    bool isOfLongOutline() const { return outlineSize >= 4 * wall->source->tileSide(); }
};

class Level {
public:
    Level(const std::vector<tiled::Map>& maps, const Scene& built, const Options& options, Workers& cores);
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
        effort.spend(steps);
    }

    bool hasStart() const { return std::any_of(things.begin(), things.end(), std::mem_fn(&Thing::isStart)); }

    /// What to blame for `wall` at that point.
    const Source& sourceAt(const Wall& wall, Vec2 point) const;

    /// Whether `line` meets no wall, other than those of separate layers.
    bool isClear(const Segment& line) const;
    /// Whether `point` lies in a solid, deeper than `depth`. Separate layers count.
    bool isInSolid(Vec2 point, double depth) const;
    /// The walls whose solids hold `point`. Slower than `isInSolid`.
    std::vector<const Wall*> solidsAround(Vec2 point) const;

    /// The edges of a Region of the maps, with a rim of so many px.
    std::vector<Edge> groundEdges(double rim) const;

    const Scene& scene;
    Workers& workers;
    mutable Effort effort;
    Sources sources;
    double body; ///< Its radius in px.
    std::map<const tiled::Map*, Figure> grounds;
    std::vector<Thing> things;
    std::vector<Wall> walls;
    std::vector<WallEdge> edges;

private:
    void addThings(const Options& options);
    void addObjectWalls();
    void addTileWalls();
    void addGrounds(const std::vector<tiled::Map>& maps);
    void index();

    SegmentTree tree_{{}};
    std::optional<Region> solids_;
};

} // namespace cellbake::lint
