#include "pack/block_grids.hpp"

namespace cellbake {
namespace {

/// Smaller blocks cost more in lists than they save, and larger ones seldom repeat.
constexpr int leastSide = 16, usualSide = 48, greatestSide = 256;

int sideFor(int step) {
    while (step > usualSide && step % 2 == 0)
        step /= 2;
    while (step < leastSide)
        step *= 2;
    return step <= greatestSide ? step : 2 * leastSide;
}

/// The grid on whose corners most sprites stand. Layer and tile offsets may move it away from the origin.
BlockGrid gridOnSprites(const Scene& scene, Size size) {
    constexpr std::size_t samples = 500;
    std::size_t total = 0;
    for (const Sprites& plane : scene.planes)
        total += plane.size();
    std::map<Point, int> votes{{{}, 0}};
    for (const Sprites& plane : scene.planes)
        for (std::size_t i = 0; i < plane.size(); i += total / samples + 1) {
            const Rect rect = scene.art.rectOf(plane[i]);
            const Point corner{rect.left, rect.bottom};
            ++votes[corner - Grid{size}.rectOf(Grid{size}.cellAt(corner)).corner()];
        }
    return {size, std::max_element(votes.begin(), votes.end(), [](const auto& a, const auto& b) {
                      return a.second < b.second;
                  })->first};
}

} // namespace

std::vector<BlockGrid> blockGridsFor(const Scene& scene) {
    const Size size{sideFor(scene.tileStep.width), sideFor(scene.tileStep.height)};
    std::vector grids{gridOnSprites(scene, size)};
    if (scene.options.compression != Compression::best)
        return grids;
    if (size.width % 2 == 0 && size.height % 2 == 0)
        grids.push_back(gridOnSprites(scene, {size.width / 2, size.height / 2}));
    if (std::max(size.width, size.height) < 2 * leastSide)
        grids.push_back(gridOnSprites(scene, {2 * size.width, 2 * size.height}));
    return grids;
}

} // namespace cellbake
