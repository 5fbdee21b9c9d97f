// cellbake-loader-bench OUT [--live]: what the loader and the physics cost a game, as a Markdown table.
#include "core/os.hpp"
#include "level.hpp"
#include "loader/draw_list.hpp"
#include "loader/paths.hpp"
#include "loader/slide.hpp"
#include "view.hpp"

#include <fmt/format.h>

#include <chrono>
#include <random>
#include <thread>

namespace {

using namespace cellbake;
using namespace cellbake::loader;
using namespace cellbake::play;

/// In milliseconds.
using Times = std::vector<double>;

template <class Work>
double timed(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// At 5x5 places spread over the map.
Times timeOpening(const Path& folder, const Box& bounds) {
    Times times;
    for (int place = 0; place < 25; ++place) {
        const auto [row, column] = std::div(place, 5);
        const Vec2 focus =
            bounds.min + Vec2{bounds.size().x * (column + 0.5), bounds.size().y * (row + 0.5)} * 0.2;
        std::optional<Streamer> streamer;
        times.push_back(timed([&] { streamer.emplace(BakedMap(folder)).load(focus); }));
    }
    return times;
}

/// At a run, with only a millisecond between frames for the reading thread.
Times timeWalk(const BakedMap& map, const Box& bounds) {
    constexpr Vec2 halfView{640, 360};
    constexpr double pixelsPerFrame = 6;
    const int frames = int(std::clamp(length(bounds.size()) / pixelsPerFrame, 100.0, 10'000.0));
    Streamer streamer(map);
    streamer.load(Box{bounds.min - halfView, bounds.min + halfView});
    Times times;
    for (int frame = 0; frame <= frames; ++frame) {
        const Vec2 focus = bounds.min + bounds.size() * (double(frame) / frames);
        const Box view{focus - halfView, focus + halfView};
        times.push_back(timed([&] {
            streamer.update(view);
            drawList(streamer.world(), view, frame * 1000 / stepsPerSecond);
        }));
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return times;
}

constexpr Vec2 smallScreen{800, 600};

double scaleForAll(const Box& bounds) {
    return std::min({smallScreen.x / bounds.size().x, smallScreen.y / bounds.size().y, 1.0});
}

Rect viewOn(Vec2 focus, double scale) {
    return Box{focus - smallScreen * (0.5 / scale), focus + smallScreen * (0.5 / scale)}.pixels();
}

Times timeWholePicture(const Path& folder, const Box& bounds) {
    const double scale = scaleForAll(bounds);
    Times times(7);
    for (double& time : times)
        time = timed([&] {
            const Streamer streamer{BakedMap(folder)};
            Viewport(streamer).draw(Box::of(viewOn(bounds.centre(), scale)), scale, 0, Wait::yes);
        });
    return times;
}

/// As the player draws them, with every pixel painted by the processor, while the camera drifts by a screen
/// pixel in each.
Times timeFrames(const BakedMap& map, const Box& bounds, double scale) {
    Streamer streamer(map);
    Viewport viewport(streamer);
    Times times;
    for (int frame = 0; frame <= 200; ++frame) {
        const Rect view = viewOn(bounds.centre() + Vec2{(frame - 100) / scale, 0}, scale);
        times.push_back(timed([&] {
            if (reductionFor(scale) == 1)
                frame == 0 ? streamer.load(Box::of(view)) : streamer.update(Box::of(view));
            const int time = frame * 1000 / stepsPerSecond;
            drawView(map.layout(), viewport.draw(Box::of(view), scale, time), view, time, {});
        }));
    }
    return {times.begin() + 1, times.end()};
}

/// The object cell with the most edges.
Box busiestCell(const BakedMap& map) {
    CellReader reader(map);
    std::pair<std::size_t, Cell> busiest{0, map.layout().objectGrid.first};
    for (const CellKey key : map.filledCells(objectPlane, map.layout().objectGrid)) {
        const CellPtr cell = reader.read(key);
        std::size_t edges = 0;
        for (const Piece& piece : cell->pieces)
            edges += piece.edgeCount();
        busiest = std::max(busiest, {edges, key.cell});
    }
    return Box::of(map.gridOf(objectPlane).rectOf(busiest.second));
}

/// The balls bounce about the busiest cell, and are turned back when they leave it.
Times timePhysics(const BakedMap& map) {
    constexpr double speed = 120;
    const Box cell = busiestCell(map);
    Streamer streamer(map);
    Physics physics(cell.centre());
    physics.apply(streamer.load(cell.centre()));
    std::vector<b2Body*> balls;
    for (int i = 0; i < 100; ++i) {
        const auto [row, column] = std::div(i, 10);
        const Vec2 place = cell.min + Vec2{cell.size().x * (column + 0.5), cell.size().y * (row + 0.5)} * 0.1;
        balls.push_back(&physics.addBall(place, characterRadius, 1));
        balls.back()->SetLinearVelocity(toMetres(Vec2{std::cos(i), std::sin(i)} * speed));
    }
    Times times;
    for (int step = 0; step < 30 * stepsPerSecond; ++step) {
        for (b2Body* ball : balls) {
            const Vec2 at = physics.positionOf(*ball);
            const Vec2 way = cell.contains(at) ? toPixels(ball->GetLinearVelocity()) : cell.centre() - at;
            ball->SetLinearVelocity(toMetres(length(way) > 0 ? way * (speed / length(way)) : Vec2{speed, 0}));
        }
        times.push_back(timed([&] { physics.step(); }));
    }
    return times;
}

/// Each sample is a thousand points spread over a view in the middle, so its ms are the µs of one query.
Times timeZones(const BakedMap& map, const Box& bounds) {
    constexpr int columns = 40, rows = 25;
    const Box view{bounds.centre() - Vec2{640, 360}, bounds.centre() + Vec2{640, 360}};
    Streamer streamer(map);
    streamer.load(view);
    Times times;
    for (int sample = 0; sample < 200; ++sample)
        times.push_back(timed([&] {
            for (int i = 0; i < columns * rows; ++i) {
                const auto [row, column] = std::div(i, columns);
                const double shift = sample / 200.0;
                zonesAt(streamer.world(), view.min + Vec2{view.size().x * (column + shift) / columns,
                                                          view.size().y * (row + shift) / rows});
            }
        }));
    return times;
}

/// The same on every run.
std::vector<Place> randomPlaces(const Rect& places, std::size_t count) {
    std::mt19937 dice(1);
    std::vector<Place> chosen(count);
    for (Place& place : chosen) {
        place.column = places.left + int(dice() % unsigned(places.width()));
        place.row = places.top + int(dice() % unsigned(places.height()));
    }
    return chosen;
}

/// Each sample opens the map anew, so it reads the walls and works out the part of the walk grid that it
/// needs.
Times timeFirstPath(const BakedMap& map) {
    const std::vector<Place> ends = randomPlaces(map.grid().places, 400);
    Times times;
    for (std::size_t i = 0; i < ends.size() && times.size() < 25; i += 2) {
        const World world(map);
        bool isFound = false;
        if (const double time = timed([&] { isFound = !findPath(world, ends[i], ends[i + 1]).empty(); });
            isFound)
            times.push_back(time);
    }
    return times;
}

/// Between open places, once the walk grid is worked out.
Times timePaths(const World& world, Diagonals diagonals, bool isReachable) {
    const std::vector<Place> ends = randomPlaces(world.map().grid().places, 20'000);
    std::vector<std::size_t> pairs;
    for (std::size_t i = 0; i < ends.size() && pairs.size() < 200; i += 2)
        if (!isBlocked(world, ends[i]) && !isBlocked(world, ends[i + 1]) &&
            findPath(world, ends[i], ends[i + 1], {diagonals}).empty() != isReachable)
            pairs.push_back(i);
    Times times;
    times.reserve(pairs.size());
    for (const std::size_t i : pairs)
        times.push_back(timed([&] { findPath(world, ends[i], ends[i + 1], {diagonals}); }));
    return times;
}

/// Each sample is a thousand places anywhere on the map, so its ms are the µs of one call.
template <class Ask>
Times timeAtPlaces(const TileGrid& grid, Ask ask) {
    const std::vector<Place> places = randomPlaces(grid.places, 200'000);
    std::for_each(places.begin(), places.end(), ask);
    Times times;
    for (auto first = places.begin(); first != places.end(); first += 1000)
        times.push_back(timed([&] { std::for_each(first, first + 1000, ask); }));
    return times;
}

/// Boxes and circles run about the busiest cell, press against what they meet, and turn every half second.
Times timeSliding(const BakedMap& map) {
    const Box cell = busiestCell(map);
    Streamer streamer(map);
    streamer.load(cell.centre());
    std::vector<Vec2> bodies;
    for (int i = 0; i < 1000; ++i) {
        const auto [row, column] = std::div(i, 40);
        bodies.push_back(cell.min + Vec2{cell.size().x * column / 40, cell.size().y * row / 25});
    }
    Times times;
    std::vector<Vec2> moves(bodies.size());
    for (int frame = 0; frame < 10 * stepsPerSecond; ++frame) {
        for (std::size_t i = 0; i < bodies.size() && frame % 30 == 0; ++i) {
            const Vec2 home = cell.centre() - bodies[i];
            moves[i] =
                (cell.contains(bodies[i]) ? unitVector(double(i) * (frame + 7)) : home * (1 / length(home))) *
                4;
        }
        times.push_back(timed([&] {
            for (std::size_t i = 0; i < bodies.size(); ++i) {
                Vec2& at = bodies[i];
                at = at + (i % 2 == 0 ? slide(streamer.world(), Box{at, at}.grown(8), moves[i])
                                      : slide(streamer.world(), Circle{at, 8}, moves[i]))
                              .moved;
            }
        }));
    }
    return times;
}

/// Each sample sets 10,000 places, spread over a 1280×720 view, to tiles that lie elsewhere on the layer.
/// With tiles of up to 8 px, no place is set twice.
Times timeSetting(const BakedMap& map, const std::string& layer, const Rect& places) {
    const TileGrid& grid = map.grid();
    const Vec2 middle = grid.centreOf({places.left + places.width() / 2, places.top + places.height() / 2});
    const Box view{middle - Vec2{640, 360}, middle + Vec2{640, 360}};
    Streamer streamer(map);
    streamer.load(view);
    std::vector<Place> inView;
    forEachPlace(grid.placesUnder(view).clipped(places), [&](Place place) { inView.push_back(place); });
    std::vector<std::optional<TileId>> tiles;
    for (const Place place : randomPlaces(places, 997)) {
        const LiveTile* tile = streamer.tileAt(layer, place);
        tiles.push_back(tile ? std::optional<TileId>(*tile) : std::nullopt);
    }
    Times times;
    for (std::size_t sample = 0; sample < 200; ++sample) {
        isBlocked(streamer.world(), inView.front());
        times.push_back(timed([&] {
            for (std::size_t i = 0; i < 10'000; ++i)
                streamer.setTile(
                    layer, inView[inView.size() > 10'000 ? i * inView.size() / 10'000 : i % inView.size()],
                    tiles[(sample + i) % tiles.size()]);
            streamer.update(view);
        }));
    }
    return times;
}

void printRow(std::string_view what, Times times) {
    if (times.empty())
        return;
    std::sort(times.begin(), times.end());
    fmt::print("| {} | {} | {:.3f} | {:.3f} | {:.3f} |\n", what, times.size(), times[times.size() / 2],
               times[times.size() * 99 / 100], times.back());
}

void run(const Path& folder) {
    const BakedMap map(folder);
    const Box bounds = Box::of(map.layout().mapBounds);
    printRow("From opening the folder until 3×3 cells are ready", timeOpening(folder, bounds));
    printRow("`update` and `drawList` in a frame of a corner-to-corner walk, 1280×720 view",
             timeWalk(map, bounds));
    printRow("From opening until the picture of the whole map is ready, at 800×600",
             timeWholePicture(folder, bounds));
    printRow("A frame of that view, painted by the processor", timeFrames(map, bounds, scaleForAll(bounds)));
    printRow("The same at zoom 1", timeFrames(map, bounds, 1));
    printRow("A physics step with 100 moving bodies in the cell with the most edges", timePhysics(map));
    printRow("1,000 calls of `zonesAt` for points in a 1280×720 view", timeZones(map, bounds));
    printRow("A frame of 1,000 bodies that `slide` in the cell with the most edges", timeSliding(map));
    const World world(map);
    const TileGrid& grid = map.grid();
    printRow("The first `findPath` after opening", timeFirstPath(map));
    printRow("`findPath` between random places that connect", timePaths(world, Diagonals::no, true));
    printRow("The same with diagonals", timePaths(world, Diagonals::yes, true));
    printRow("`findPath` between open places that do not connect", timePaths(world, Diagonals::no, false));
    printRow("1,000 calls of `isBlocked`", timeAtPlaces(grid, [&](Place place) { isBlocked(world, place); }));
    printRow("1,000 calls of `isInsideWall`",
             timeAtPlaces(grid, [&](Place place) { isInsideWall(world, grid.centreOf(place)); }));
}

/// For the first live layer. It works out little of the walk grid, so the peak of memory is that of the
/// tiles.
void runLive(const Path& folder) {
    const BakedMap map(folder);
    if (map.layout().liveLayers.empty())
        throw Error("the map has no live layer");
    const LiveLayerEntry& live = map.layout().liveLayers.front();
    const std::string name = pathOfLayer(map.layout().layers, live.layer);
    printRow("From opening until 3×3 cells are ready", timeOpening(folder, Box::of(map.layout().mapBounds)));
    printRow("10,000 calls of `setTile` in view, and the `update` after them",
             timeSetting(map, name, live.places.value_or(map.grid().places)));
    const Streamer streamer(map);
    printRow("1,000 calls of `tileAt`",
             timeAtPlaces(map.grid(), [&](Place place) { streamer.tileAt(name, place); }));
}

} // namespace

int main(int argc, char** argv) {
    try {
        const std::vector<std::string> arguments = os::startProgram(argc, argv);
        const bool isLive = arguments.size() == 2 && arguments[1] == "--live";
        if ((arguments.size() != 1 && !isLive) || arguments[0].starts_with("-"))
            throw Error("usage: cellbake-loader-bench OUT [--live]");
        fmt::print(
            "| Loader | Samples | Median ms | 99th percentile ms | Worst ms |\n|---|--:|--:|--:|--:|\n");
        (isLive ? runLive : run)(pathFromUtf8(arguments[0]));
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "cellbake-loader-bench: %s\n", error.what());
        return 2;
    }
}
