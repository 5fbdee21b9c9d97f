#include "lint/level.hpp"

#include "core/limits.hpp"
#include "geometry/coverage.hpp"
#include "geometry/offset.hpp"
#include "scene/build_scene.hpp"
#include "scene/projection.hpp"
#include "tiled/maps.hpp"

#include <fmt/format.h>

namespace cellbake::lint {
namespace {

Contour contourOf(std::span<const Vec2> points, bool closed) {
    Contour contour{{}, closed};
    for (const Vec2 point : points)
        contour.points.push_back(Fixed::nearest(point));
    return contour;
}

std::vector<Vec2> cornersOf(const Box& box) {
    const std::array corners = box.corners();
    return {corners.begin(), corners.end()};
}

Figure figureOf(const Entity& entity) {
    if (entity.box.min == entity.box.max)
        return {{entity.box.min}};
    return {entity.points.empty() ? cornersOf(entity.box) : entity.points, entity.shape != "polyline"};
}

Figure figureOf(const Contour& contour) {
    Figure figure{{}, contour.closed};
    for (const Fixed point : contour.points)
        figure.points.push_back(point.pixels());
    return figure;
}

bool isDeclaredRoom(const Source& source, const Options& options) {
    for (const Source* each = &source; each; each = each->parent)
        if (hasTrueProperty({std::string(roomProperty)}, each->properties()))
            return true;
    return source.matches(options.rooms);
}

/// Only an object with no name or class of its own goes by its layer, which may hold the enemies' starts too.
bool isStart(const Source& source, const Options& options) {
    const tiled::Object& object = *source.object;
    if (object.name.empty() && object.className.empty())
        return source.matches(options.starts);
    return isNamed(options.starts, object.name) || isNamed(options.starts, object.className);
}

std::vector<tiled::Map> mapsOf(const Job& job, InputFiles& files, Workers& workers) {
    Notes forBuild;
    return tiled::readMaps(job.input, files, workers, forBuild);
}

void addContour(Wall& wall, Contour contour) {
    (contour.closed ? wall.solids : wall.lines).push_back(std::move(contour));
}

/// The corners of the ground that the map's grid covers: a diamond, if it is isometric.
std::vector<Vec2> groundOf(const tiled::Map& map) {
    const Projection projection(map);
    const Box tiles = Box::of(tileExtent(map));
    std::vector<Vec2> corners = cornersOf(projection.bounds(tileExtent(map)));
    if (map.orientation == GridShape::isometric || map.orientation == GridShape::oblique) {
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
            box.add(contour.bounds());
    return box;
}

Level::Level(const Job& job, InputFiles& files, SourceImages& images, Workers& cores)
    : options(job.options), workers(cores), maps(mapsOf(job, files, cores)), sources(maps),
      body(options.body.value_or(defaultBody(maps.front()))) {
    {
        BakeOptions unpainted = job.bakeOptions;
        unpainted.skipLayers = {"*"};
        Notes forBuild;
        const Scene scene = buildScene(job.input, maps, unpainted, files, images, workers, forBuild);
        allowedSteps_ = limits::lintSteps + sizeOf(scene) * limits::lintStepsPerPoint;
        addObjects(scene);
        addTileWalls(scene);
    }
    addGrounds();
    hollowOutRooms();
    index();
}

void Level::spend(std::int64_t steps) const {
    if ((steps_ += steps) > allowedSteps_)
        throw Error(maps.front().origin.file->name(),
                    fmt::format("the walls and entities crowd too closely to lint within the limit of "
                                "{} steps; overlap fewer shapes, or try a smaller --body",
                                allowedSteps_));
}

CrossingCounter Level::crossingCounter() const {
    return [this](std::int64_t crossings) { spend(crossings * stepsPerCrossing); };
}

void Level::addThing(int id, Figure figure, int switchIndex) {
    const Source& source = *sources.object(id);
    if (thingOf_.contains(&source))
        return;
    const Thing& thing =
        things.emplace_back(Thing{source, std::move(figure), switchIndex, isStart(source, options)});
    thingOf_[&source] = &thing;
    places_[&source] = thing.box();
}

void Level::addObjects(const Scene& scene) {
    for (const SceneEntity& added : scene.entities) {
        const Entity& entity = added.entity;
        addThing(entity.id, figureOf(entity), entity.switchIndex);
        if (entity.colliders.empty() || things.back().isStart) // The start's own collider is the body.
            continue;
        Wall& wall = walls.emplace_back(Wall{&things.back().source, Wall::Origin::tileObject});
        wall.switchIndex = entity.switchIndex;
        for (const Piece& collider : entity.colliders)
            addContour(wall, contourOf(collider.points, collider.closed));
    }
    for (const ZoneAreas& zone : scene.zones)
        if (zone.label.id != 0 && !zone.placed.empty())
            addThing(zone.label.id, figureOf(*zone.placed.front().contour), zone.label.switchIndex);
    for (const Outlines& outlines : scene.objectOutlines) {
        Wall& wall = walls.emplace_back(Wall{sources.object(outlines.id), Wall::Origin::drawn});
        wall.switchIndex = outlines.switchIndex;
        for (const Contour& contour : outlines.contours)
            addContour(wall, contour);
        if (!outlines.contours.empty())
            places_[wall.source] = wall.bounds();
    }
}

void Level::addTileWalls(const Scene& scene) {
    // Unlike a bake, this keeps the layers apart, so that each wall has one to blame.
    const std::vector<TileRun> runs = tileRunsOf(scene);
    const std::size_t first = walls.size();
    walls.resize(first + runs.size());
    workers.forEach(runs.size(), [&](std::size_t i) {
        const TileRun& run = runs[i];
        walls[first + i] = {sources.layersNamed(run.layer).at(0), Wall::Origin::tiles,
                            mergedContours(run.solids, crossingCounter()),
                            mergedContours(run.lines, crossingCounter()), run.switchIndex};
    });
}

void Level::addGrounds() {
    // An infinite map has no edge of its own. It reaches as far as its tiles and its walls.
    std::map<const tiled::Map*, Box> wallBounds, thingBounds;
    for (const Wall& wall : walls)
        if (wall.origin == Wall::Origin::drawn)
            wallBounds[wall.source->map].add(wall.bounds());
    for (const Thing& thing : things)
        thingBounds[thing.source.map].add(thing.box());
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

void Level::hollowOutRooms() {
    std::vector<Segment> starts;
    for (const Thing& thing : things)
        if (thing.isStart)
            starts.push_back({thing.centre(), thing.centre()});
    const SegmentTree tree(starts);
    for (Wall& wall : walls) {
        if (wall.origin != Wall::Origin::drawn || wall.solids.empty())
            continue;
        // A start in a shape that is too small to walk in is buried.
        const Box box = wall.bounds();
        bool isRoom = isDeclaredRoom(*wall.source, options);
        if (std::min(box.size().x, box.size().y) > 2 * wall.source->tileSide())
            tree.forEachNear({box.centre(), box.centre()}, length(box.size()) / 2, [&](std::size_t i) {
                int winding = 0;
                for (const Contour& contour : wall.solids) {
                    spend(std::ssize(contour.points));
                    winding += windingOf(figureOf(contour).points, starts[i].from);
                }
                isRoom |= winding > 0;
            });
        if (isRoom) {
            wall.lines.insert(wall.lines.end(), wall.solids.begin(), wall.solids.end());
            wall.solids.clear();
        }
    }
}

void Level::index() {
    std::vector<Segment> segments;

    for (const Wall& wall : walls) {
        for (const auto* contours : {&wall.solids, &wall.lines}) {
            for (const Contour& contour : *contours) {
                const bool isSolid = contours == &wall.solids;
                appendSegments(segments, contour);
                for (std::size_t i = 0; i < contour.edgeCount(); ++i)
                    edges.push_back({segments[edges.size()], &wall, &contour, i, isSolid});
                wallBounds_.add(contour.bounds());
            }
        }
    }
    tree_ = SegmentTree(segments);

    ground_.emplace(groundEdges(touching), stepCounter(), workers);
}

const Thing* Level::thingOf(const Source& source) const {
    const auto found = thingOf_.find(&source);
    return found == thingOf_.end() ? nullptr : found->second;
}

std::optional<Box> Level::placeOf(const Source& source) const {
    const auto found = places_.find(&source);
    return found == places_.end() ? std::nullopt : std::optional(found->second);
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

std::vector<std::pair<double, double>> Level::solidSpans(const Segment& line) const {
    const Vec2 span = line.to == line.from ? Vec2{squeeze, 0} : line.to - line.from;
    std::vector<std::pair<double, int>> crossings;
    if (wallBounds_.empty())
        return {};
    const Vec2 far =
        span * ((length(wallBounds_.centre() - line.from) + length(wallBounds_.size())) / length(span));
    forEachEdgeNear({line.from - far, line.from + far}, touching, [&](const WallEdge& edge) {
        const auto [from, to] = edge.segment;
        const double before = cross(span, from - line.from), after = cross(span, to - line.from);
        if (edge.isOfSolid && (before > 0) != (after > 0)) {
            const Vec2 crossing = from + (to - from) * (before / (before - after));
            crossings.emplace_back(dot(crossing - line.from, span) / dot(span, span), before > 0 ? 1 : -1);
        }
    });
    std::sort(crossings.begin(), crossings.end());
    std::vector<std::pair<double, double>> spans;
    int winding = 0;
    for (const auto& [share, turn] : crossings) {
        // Solids that stand side by side leave no gap.
        if (winding <= 0 && (spans.empty() || (share - spans.back().second) * length(span) > squeeze))
            spans.emplace_back(share, share);
        winding += turn;
        spans.back().second = share;
    }
    return spans;
}

bool Level::isInSolids(const Segment& segment) const {
    const auto spans = solidSpans(segment);
    return std::any_of(spans.begin(), spans.end(),
                       [](const auto& span) { return span.first <= 0 && span.second >= 1; });
}

const Source* Level::solidOver(const Figure& figure, const Thing* thing) const {
    const Vec2 centre = Box::around(figure.points).centre();
    const Vec2 point = figure.encloses(centre) ? centre : middleOf(figure.sides().front());

    std::map<const Wall*, int> windings;
    forEachEdgeNear({point, {2.0 * limits::coordinate, point.y}}, touching, [&](const WallEdge& edge) {
        if (edge.isOfSolid)
            windings[edge.wall] += windingOf(edge.segment, point);
    });
    const Source* solid = nullptr;
    for (const auto& [wall, winding] : windings)
        if (winding > 0 && (!thing || wall->source != &thing->source) &&
            (!wall->mayBeOpen() || (thing && wall->switchIndex == thing->switchIndex)) &&
            (!solid || solid->accepts(Kind::buried)))
            solid = &sourceAt(*wall, point);
    if (!solid)
        return nullptr;

    // A point on a solid's border stands on it. An area that fills a solid exactly is in it.
    Figure core = figure;
    for (Vec2& corner : core.points)
        corner =
            corner + (centre - corner) * std::min(1.0, 2 * sunk / std::max(sunk, length(centre - corner)));
    if (figure.points.size() == 1)
        core = {cornersOf(Box{centre, centre}.grown(sunk)), true};
    const std::vector<Segment> sides = core.sides();
    return std::all_of(sides.begin(), sides.end(), std::bind_front(&Level::isInSolids, this)) ? solid
                                                                                              : nullptr;
}

bool Level::isOnMap(const Figure& figure, double reach) const {
    bool isOn = ground_->locate(figure.points.front()).has_value();
    if (!isOn)
        ground_->forEachSpotNear(figure, reach, [&](const Spot&, Vec2) { isOn = true; });
    return isOn;
}

std::vector<Edge> Level::groundEdges(double rim) const {
    std::vector<Edge> all;
    for (const auto& [map, figure] : grounds)
        for (const Contour& contour : untangled(figure.points, true))
            appendGrown(all, contour, contour.closed, rim);
    // Where the maps of a world overlap, the ground still counts once.
    return areaBorders(all, FillRule::positive, crossingCounter());
}

} // namespace cellbake::lint
