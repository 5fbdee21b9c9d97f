#include "lint/level.hpp"

#include "geometry/coverage.hpp"
#include "geometry/offset.hpp"
#include "lint/rooms.hpp"
#include "scene/build_scene.hpp"
#include "scene/projection.hpp"

namespace cellbake::lint {
namespace {

Contour contourOf(std::span<const Vec2> points, bool closed) {
    Contour contour{{}, closed};
    for (const Vec2 point : points)
        contour.points.push_back(Fixed::nearest(point));
    return contour;
}

Box boundsOf(const Contour& contour) {
    Box box;
    for (const Fixed point : contour.points)
        box.add(point.pixels());
    return box;
}

std::vector<Vec2> cornersOf(const Box& box) {
    return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
}

Figure figureOf(const Entity& entity) {
    if (entity.box.min == entity.box.max)
        return {{entity.box.min}};
    return {entity.points.empty() ? cornersOf(entity.box) : entity.points, entity.shape != "polyline"};
}

bool matches(const std::vector<std::string>& globs, const Entity& entity) {
    return isNamed(globs, entity.name) || (!entity.className.empty() && isNamed(globs, entity.className));
}

/// Text, a backdrop, or a picture that the game has nothing to tell apart by.
bool isOnlySeen(const Source& source) {
    const tiled::Object& object = *source.object;
    return object.shape == tiled::Shape::text || source.hasParallax ||
           (object.shape == tiled::Shape::tile && object.name.empty() && object.className.empty() &&
            object.properties.empty());
}

void addContour(Wall& wall, Contour contour) {
    (contour.closed ? wall.solids : wall.lines).push_back(std::move(contour));
}

/// The corners of the ground that the map's grid covers: a diamond, if it is isometric.
std::vector<Vec2> groundOf(const tiled::Map& map) {
    const Projection projection(map);
    const Box tiles = Box::of(tileExtent(map));
    std::vector<Vec2> corners = cornersOf(projection.bounds(tileExtent(map)));
    if (map.orientation == tiled::Orientation::isometric || map.orientation == tiled::Orientation::oblique) {
        corners = cornersOf(tiles);
        std::transform(corners.begin(), corners.end(), corners.begin(),
                       projection.objectsToScreen() * Affine::scale(projection.spacingForObjects()));
    }
    std::transform(corners.begin(), corners.end(), corners.begin(), Affine::shift(map.position.vec()));
    return corners;
}

double defaultBody(const tiled::Map& map) {
    return std::clamp(std::min(map.tileSize.width, map.tileSize.height) / 4.0, smallestBody, largestBody);
}

/// The colliders of one layer that merge with each other.
struct TileRun {
    std::string layer;
    int switchIndex = noSwitch;
    std::vector<PlacedContour> solids{}, lines{};
};

std::vector<TileRun> tileRunsOf(const Scene& scene) {
    std::vector<TileRun> all;
    for (const auto& [identity, placed, runs] : scene.tileColliders) {
        for (std::size_t i = 0; i < runs.size(); ++i) {
            TileRun& run = all.emplace_back(TileRun{runs[i].second, identity.switchIndex});
            const std::size_t end = i + 1 < runs.size() ? runs[i + 1].first : placed.size();
            for (std::size_t k = runs[i].first; k < end; ++k)
                (placed[k].contour->closed ? run.solids : run.lines).push_back(placed[k]);
        }
    }
    std::erase_if(all, [](const TileRun& run) { return run.solids.empty() && run.lines.empty(); });
    return all;
}

std::int64_t sizeOf(const Scene& scene) {
    std::int64_t size = std::ssize(scene.entities);
    for (const SceneEntity& added : scene.entities)
        for (const Piece& collider : added.entity.colliders)
            size += std::ssize(collider.points);
    for (const Outlines& outlines : scene.objectOutlines)
        for (const Contour& contour : outlines.contours)
            size += std::ssize(contour.points);
    // Most edges of tiles cancel when they are merged.
    for (const TileColliders& colliders : scene.tileColliders)
        size += std::ssize(colliders.placed);
    return size;
}

} // namespace

Box Wall::bounds() const {
    Box box;
    for (const auto* contours : {&solids, &lines})
        for (const Contour& contour : *contours)
            box.add(boundsOf(contour));
    return box;
}

std::vector<Vec2> WallEdge::openEnds() const {
    std::vector<Vec2> ends;
    if (!contour->closed && index == 0)
        ends.push_back(segment.from);
    if (!contour->closed && index + 1 == contour->edgeCount())
        ends.push_back(segment.to);
    return ends;
}

Level::Level(const std::vector<tiled::Map>& maps, const Scene& built, const Options& options, Workers& cores)
    : scene(built), workers(cores), effort(maps.front().origin.file->name(), sizeOf(scene)), sources(maps),
      body(options.body.value_or(defaultBody(maps.front()))) {
    addThings(options);
    addObjectWalls();
    addTileWalls();
    addGrounds(maps);
    hollowOutRooms(*this);
    index();
}

void Level::addThings(const Options& options) {
    for (const SceneEntity& added : scene.entities) {
        const Entity& entity = added.entity;
        const Source& source = *sources.object(entity.id);
        const bool isStart = matches(options.starts, entity);
        const Thing& thing =
            things.emplace_back(Thing{entity, source, figureOf(entity), isStart,
                                      !isStart && (matches(options.scenery, entity) || isOnlySeen(source))});
        if (entity.colliders.empty() || isStart) // The start's own collider is the body.
            continue;
        Wall& wall = walls.emplace_back(Wall{&thing.source, Wall::Origin::tileObject});
        wall.switchIndex = entity.switchIndex;
        for (const Piece& collider : entity.colliders)
            addContour(wall, contourOf(collider.points, collider.closed));
    }
}

void Level::addObjectWalls() {
    for (const Outlines& outlines : scene.objectOutlines) {
        Wall& wall = walls.emplace_back(Wall{sources.object(outlines.id), Wall::Origin::drawn});
        wall.switchIndex = outlines.switchIndex;
        for (const Contour& contour : outlines.contours)
            addContour(wall, contour);
    }
}

void Level::addTileWalls() {
    // Unlike a bake, this keeps the layers apart, so that each wall has one to blame.
    const std::vector<TileRun> runs = tileRunsOf(scene);
    const std::size_t first = walls.size();
    walls.resize(first + runs.size());
    workers.forEach(runs.size(), [&](std::size_t i) {
        const TileRun& run = runs[i];
        walls[first + i] = {sources.layersNamed(run.layer).at(0), Wall::Origin::tiles,
                            mergedContours(run.solids, effort.forCrossings()),
                            mergedContours(run.lines, effort.forCrossings()), run.switchIndex};
    });
}

void Level::addGrounds(const std::vector<tiled::Map>& maps) {
    // An infinite map has no edge of its own. It reaches as far as its tiles and its walls.
    std::map<const tiled::Map*, Box> wallBounds, thingBounds;
    for (const Wall& wall : walls)
        if (wall.origin == Wall::Origin::drawn)
            wallBounds[wall.source->map].add(wall.bounds());
    for (const Thing& thing : things)
        thingBounds[thing.source.map].add(thing.entity.box);
    for (const tiled::Map& map : maps) {
        Figure& ground = grounds[&map] = {groundOf(map), true};
        if (!map.infinite)
            continue;
        Box box = Box::around(ground.points);
        box.add(wallBounds[&map]);
        if (const bool hasNoTiles = tileExtent(map).width() == 1; hasNoTiles)
            box.add(thingBounds[&map]);
        ground.points = cornersOf(box);
    }
}

void Level::index() {
    std::vector<Segment> segments;
    std::vector<Edge> solidEdges;
    for (const Wall& wall : walls) {
        for (const auto* contours : {&wall.solids, &wall.lines}) {
            for (const Contour& contour : *contours) {
                const bool isSolid = contours == &wall.solids;
                appendSegments(segments, contour);
                const Vec2 size = boundsOf(contour).size();
                for (std::size_t i = 0; i < contour.edgeCount(); ++i)
                    edges.push_back(
                        {segments[edges.size()], &wall, &contour, i, isSolid, std::max(size.x, size.y)});
                if (isSolid)
                    appendEdges(solidEdges, contour);
            }
        }
    }
    tree_ = SegmentTree(segments);
    solids_.emplace(std::move(solidEdges), effort.forSteps(), workers);
}

const Source& Level::sourceAt(const Wall& wall, Vec2 point) const {
    if (wall.origin != Wall::Origin::tiles)
        return *wall.source;
    // The scene knows a tile's layer only by its name, which the maps of a world often share.
    const auto fit = [&](const Source* layer) {
        return std::tuple(grounds.at(layer->map).encloses(point), layer->accepted.count(),
                          layer->layer->kind == tiled::LayerKind::tiles);
    };
    const std::vector<const Source*> named = sources.layersNamed(wall.source->layer->name);
    return **std::max_element(named.begin(), named.end(),
                              [&](const Source* a, const Source* b) { return fit(a) < fit(b); });
}

bool Level::isClear(const Segment& line) const {
    bool isClear = true;
    forEachEdgeNear(line, squeeze, [&](const WallEdge& edge) {
        isClear &= edge.wall->mayBeOpen() || lengthOf(shortestBetween(line, edge.segment)) > 0;
    });
    return isClear;
}

bool Level::isInSolid(Vec2 point, double depth) const {
    return solids_->locate(point) && !solids_->hasBorderWithin(depth, point);
}

std::vector<const Wall*> Level::solidsAround(Vec2 point) const {
    std::map<const Wall*, int> windings;
    forEachEdgeNear({point, {2.0 * limits::coordinate, point.y}}, touching, [&](const WallEdge& edge) {
        if (edge.isOfSolid)
            windings[edge.wall] += windingOf(edge.segment, point);
    });
    std::vector<const Wall*> around;
    for (const auto& [wall, winding] : windings)
        if (winding > 0)
            around.push_back(wall);
    return around;
}

std::vector<Edge> Level::groundEdges(double rim) const {
    std::vector<Edge> all;
    for (const auto& [map, figure] : grounds)
        for (const Contour& contour : untangled(figure.points, true))
            appendGrown(all, contour, contour.closed, rim);
    // Where the maps of a world overlap, the ground still counts once.
    return areaBorders(all, FillRule::positive, effort.forCrossings());
}

} // namespace cellbake::lint
