#include "start.hpp"

#include "core/name_words.hpp"
#include "core/text.hpp"
#include "core/unicode.hpp"
#include "level.hpp"
#include "loader/queries.hpp"
#include "render/paint.hpp"

#include <fmt/format.h>

namespace cellbake::play {
namespace {

using namespace loader;

/// The ground is searched in squares that the character fits in.
constexpr int squareSide = int(2 * characterRadius) + 2;
constexpr int squaresAcross = 81;
constexpr std::size_t namesListed = 10;

/// The middle of the map, or the nearest place to it that has a picture.
Point drawnMiddle(const BakedMap& map) {
    const Vec2 middle = Box::of(map.layout().mapBounds).centre();
    Vec2 nearest = middle;
    double least = Box::infinity;
    for (int plane = 0; plane < map.planeCount(); ++plane) {
        if (map.layout().planes[plane].repeating || map.layout().planes[plane].parallax != Vec2{1, 1})
            continue;
        for (const CellKey key :
             map.filledCells(plane, map.cellsUnder(plane, Box::of(map.layout().bounds)))) {
            const Vec2 point = Box::of(map.gridOf(plane).rectOf(key.cell)).nearest(middle);
            if (length(point - middle) < least) {
                least = length(point - middle);
                nearest = point;
            }
        }
    }
    return {int(nearest.x), int(nearest.y)};
}

/// The centres of the squares that no outline touches; of those, the ones with ground drawn, if there are
/// any.
std::set<Point> freeSquares(const BakedMap& map, Point middle) {
    const Rect area = Rect::at(middle, {}).grown(squaresAcross * squareSide / 2);
    Streamer streamer(map, {.reach = 0});
    streamer.load(Box::of(area));
    Image ground(area.size(), transparent);
    paint(ground, area.corner(), drawList(streamer.world(), Box::of(area), 0).down);

    std::set<Point> clear, drawn;
    for (int y = squareSide / 2; y < area.height(); y += squareSide)
        for (int x = squareSide / 2; x < area.width(); x += squareSide) {
            const Point centre = area.corner() + Point{x, y};
            const Rect square = Rect::at(centre, {}).grown(squareSide / 2);
            if (!square.overlaps(map.layout().mapBounds) ||
                !wallsTouching(streamer.world(), Box::of(square)).empty())
                continue;
            clear.insert(centre);
            if (ground.at(x, y) != transparent)
                drawn.insert(centre);
        }
    return drawn.empty() ? clear : drawn;
}

/// Takes one set of squares that join side to side out of `squares`.
std::vector<Point> takeRegion(std::set<Point>& squares) {
    std::vector<Point> region{squares.extract(squares.begin()).value()};
    for (std::size_t i = 0; i < region.size(); ++i)
        for (const Point step : {Point{squareSide, 0}, {-squareSide, 0}, {0, squareSide}, {0, -squareSide}})
            if (const Point next = region[i] + step; squares.erase(next) != 0)
                region.push_back(next);
    return region;
}

} // namespace

Vec2 placeOf(const BakedMap& map, const std::string& entityName) {
    if (const EntityEntry* entity = map.findEntity(entityName))
        return entity->box.centre();
    for (const EntityEntry& entity : map.layout().entities)
        if (folded(entity.name) == folded(entityName))
            return entity.box.centre();
    std::set<std::string> names;
    for (const EntityEntry& entity : map.layout().entities)
        names.insert(entity.name);
    throw Error(fmt::format("no entity is named \"{}\"; the map has {}", entityName,
                            names.empty() ? "none"
                                          : shortList(std::vector(names.begin(), names.end()), namesListed)));
}

Vec2 defaultStart(const BakedMap& map) {
    const auto rank = [](const EntityEntry& entity) {
        return std::pair{startRank(entity.name), folded(entity.name) == "spawn"};
    };
    const auto& entities = map.layout().entities;
    const auto spawn = std::max_element(entities.begin(), entities.end(),
                                        [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
    if (spawn != entities.end() && rank(*spawn).first > 0)
        return spawn->box.centre();
    const Point middle = drawnMiddle(map);
    std::vector<Point> widest;
    for (std::set<Point> squares = freeSquares(map, middle); !squares.empty();)
        if (std::vector<Point> region = takeRegion(squares); region.size() > widest.size())
            widest = std::move(region);
    const auto nearest = std::min_element(widest.begin(), widest.end(), [&](Point a, Point b) {
        return length((a - middle).vec()) < length((b - middle).vec());
    });
    return (widest.empty() ? middle : *nearest).vec();
}

} // namespace cellbake::play
