// cellbake-loader-bench OUT: what the loader and the physics cost a game, as a Markdown table.
#include "core/os.hpp"
#include "level.hpp"
#include "loader/draw_list.hpp"
#include "loader/queries.hpp"

#include <fmt/format.h>

#include <chrono>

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

void printRow(std::string_view what, Times times) {
    std::sort(times.begin(), times.end());
    fmt::print("| {} | {} | {:.3f} | {:.3f} | {:.3f} |\n", what, times.size(), times[times.size() / 2],
               times[times.size() * 99 / 100], times.back());
}

void run(const Path& folder) {
    const BakedMap map(folder);
    const Box bounds = Box::of(map.layout().mapBounds);
    fmt::print("| Loader | Samples | Median ms | 99th percentile ms | Worst ms |\n|---|--:|--:|--:|--:|\n");
    printRow("From opening the folder until 3×3 cells are ready", timeOpening(folder, bounds));
    printRow("`update` and `drawList` in a frame of a corner-to-corner walk, 1280×720 view",
             timeWalk(map, bounds));
    printRow("A physics step with 100 moving bodies in the cell with the most edges", timePhysics(map));
    printRow("1,000 calls of `zonesAt` for points in a 1280×720 view", timeZones(map, bounds));
}

} // namespace

int main(int argc, char** argv) {
    try {
        const std::vector<std::string> arguments = os::startProgram(argc, argv);
        if (arguments.size() != 1 || arguments[0].starts_with("-"))
            throw Error("usage: cellbake-loader-bench OUT");
        run(pathFromUtf8(arguments[0]));
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "cellbake-loader-bench: %s\n", error.what());
        return 2;
    }
}
