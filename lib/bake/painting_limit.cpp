#include "bake/painting_limit.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"

#include <unordered_set>

namespace cellbake {
namespace {

std::int64_t drawnPixelsOf(const Scene& scene) {
    std::int64_t pixels = 0;
    for (const Sprites& plane : scene.planes)
        for (const Sprite& sprite : plane)
            pixels += std::int64_t(scene.art.looks[sprite.look].size.area());
    return pixels;
}

void checkTotal(std::int64_t total, std::int64_t limit, std::string_view subject, std::string_view advice) {
    if (Budget budget(limit, subject, advice); !budget.spend(std::size_t(total)))
        throw Error(budget.refusal());
}

} // namespace

bool isVast(const Scene& scene) {
    return drawnPixelsOf(scene) > limits::paintedPixels;
}

void checkDrawing(const Scene& scene, bool isPack) {
    const std::int64_t pixels = drawnPixelsOf(scene);
    if (!isPack)
        return checkTotal(pixels, limits::paintedPixels, "px to draw", "bake it with --pack, or in parts");
    if (pixels <= limits::paintedPixels)
        return;
    const std::size_t area = std::min(blockGridsFor(scene).front().size.area(), scene.options.cell.area());
    checkTotal(pixels / std::int64_t(area), limits::listedBlocks, "blocks to list", "bake it in parts");
}

void checkPainting(const Stacks& stacks) {
    std::size_t sprites = 0;
    for (const Stacks::Stack& stack : stacks.distinct)
        sprites += stack.sprites.size();
    checkTotal(std::int64_t(sprites * stacks.blockSize().area()), limits::paintedPixels,
               "px to draw in blocks that differ", "bake it in parts");
}

void checkAnimated(const Slices& slices) {
    std::unordered_set<Hash> seen;
    std::size_t pixels = 0;
    for (const Slice& slice : slices.all)
        if (!slice.moving.empty() && seen.insert(slice.fingerprint).second)
            for (const std::uint32_t position : slice.moving)
                pixels += slices.scene.art.rectOf(slices.spriteAt(slice, position))
                              .clipped(slices.rectOf(slice))
                              .size()
                              .area();
    checkTotal(std::int64_t(pixels), limits::paintedPixels, "px to draw in animated cells that differ",
               "bake it in parts");
}

} // namespace cellbake
