#include "pack/stacks.hpp"

#include "compose/compose.hpp"

#include <numeric>
#include <utility>

namespace cellbake {
namespace {

/// Smaller blocks cost more in lists than they save, and larger ones seldom repeat.
constexpr int leastSide = 16, usualSide = 48, greatestSide = 256;
/// So that memory does not follow the map.
constexpr std::size_t picturesInWave = 512;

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

bool hides(const Bitmap& bitmap, Point at, const Rect& block, BlendMode mode) {
    return bitmap.isOpaque && mode == BlendMode::normal && Rect::at(at, bitmap.size).contains(block);
}

/// The still sprites of one picture, sorted by the places of the grid at which they show.
class Places {
public:
    Places() = default;
    Places(const Slice& slice, const BlockGrid& grid, const Slices& slices, const Lifter& lifter,
           const Bitmaps& bitmaps)
        : mode(slices.scene.layout.planes[slice.plane].blend) {
        const Rect area = slices.imageRectOf(slice);
        const CellRange range = grid.blocksUnder(area);
        const int columns = range.last.column - range.first.column + 1;
        starts_.resize(std::size_t(range.count()) + 1);

        // From the top down, so that what an opaque sprite hides is never listed.
        std::vector<char> isHidden(count());
        std::vector<std::pair<std::uint32_t, Sprite>> shown;
        shown.reserve(slice.sprites.size());
        forEachStillFromTop(slice, lifter.lift(slice), [&](std::uint32_t position) {
            const Sprite& sprite = slices.spriteAt(slice, position);
            const Bitmap& bitmap = bitmaps.stillOf(sprite.look);
            const Rect part = bitmap.visible.moved(sprite.at).clipped(area);
            if (part.empty())
                return;
            grid.blocksUnder(part).forEach([&](Cell block) {
                const auto place = std::uint32_t((block.row - range.first.row) * columns + block.column -
                                                 range.first.column);
                if (isHidden[place])
                    return;
                const Rect rect = grid.rectOf(block);
                isHidden[place] = char(hides(bitmap, sprite.at, rect, mode));
                shown.emplace_back(place, Sprite{sprite.at - rect.corner(), sprite.look});
                ++starts_[place];
            });
        });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        sprites_.resize(shown.size());
        for (const auto& [place, sprite] : shown)
            sprites_[--starts_[place]] = sprite;
    }

    BlendMode mode = BlendMode::normal;

    std::size_t count() const { return starts_.size() - 1; }

    /// At the place that has the most.
    std::size_t coats() const {
        std::uint32_t most = 0;
        for (std::size_t place = 0; place < count(); ++place)
            most = std::max(most, starts_[place + 1] - starts_[place]);
        return coatsFor(most);
    }

    /// Calls `visit` with the number and the sprites of each coat at a place. Each sprite is a coat of its
    /// own, but the first coat takes those that are too many.
    template <class Visit>
    void forEachCoat(std::size_t place, const Visit& visit) const {
        auto rest = std::span(sprites_).subspan(starts_[place], starts_[place + 1] - starts_[place]);
        const std::size_t coats = coatsFor(rest.size());
        for (std::size_t coat = 0; coat < coats; ++coat) {
            const std::size_t size = rest.size() - (coats - coat - 1);
            visit(coat, rest.first(size));
            rest = rest.subspan(size);
        }
    }

private:
    /// Coats are laid on each other in the normal blend mode only.
    std::size_t coatsFor(std::size_t sprites) const {
        return std::min(sprites, mode == BlendMode::normal ? mostCoats : 1);
    }

    std::vector<std::uint32_t> starts_; ///< Where the sprites of each place begin, and then their end.
    std::vector<Sprite> sprites_;       ///< From the bottom, placed from the corner of their place.
};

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

Stacks::Stacks(const BlockGrid& grid, const std::vector<std::vector<const Slice*>>& alike,
               const Slices& slices, const Lifter& lifter, const Bitmaps& bitmaps, Workers& workers)
    : grid_(grid), bitmaps_(bitmaps) {
    for (const std::vector<const Slice*>& group : alike) {
        if (!hasPicture(slices, *group.front(), lifter.lift(*group.front()), bitmaps))
            continue;
        std::map<Point, std::size_t> byPhase;
        for (const Slice* slice : group) {
            const Rect area = slices.imageRectOf(*slice);
            const Point phase = area.corner() - grid.rectOf(grid.blocksUnder(area).first).corner();
            const auto [entry, isNew] = byPhase.try_emplace(phase, pictures.size());
            (isNew ? pictures.emplace_back() : pictures[entry->second]).slices.push_back(slice);
        }
    }
    const auto sortWave = [&](std::size_t first) {
        std::vector<Places> wave(first < pictures.size() ? std::min(picturesInWave, pictures.size() - first)
                                                         : 0);
        workers.forEach(wave.size(), [&](std::size_t i) {
            wave[i] = Places(*pictures[first + i].slices.front(), grid, slices, lifter, bitmaps);
        });
        return wave;
    };
    HashNumbers numbers;
    std::vector<std::uint32_t> lastUser;
    const auto number = [&](std::uint32_t index, const Places& places) {
        Picture& picture = pictures[index];
        picture.stacks.resize(places.coats() * places.count(), empty);
        for (std::size_t place = 0; place < places.count(); ++place)
            places.forEachCoat(place, [&](std::size_t coat, std::span<const Sprite> sprites) {
                const auto [stack, isNew] =
                    numbers.numberOf(hashBytes(sprites.data(), sprites.size_bytes()) + Hash(places.mode));
                if (isNew) {
                    distinct.push_back({{sprites.begin(), sprites.end()}, places.mode});
                    lastUser.push_back(empty);
                }
                if (std::exchange(lastUser[stack], index) != index)
                    distinct[stack].users += std::uint32_t(picture.slices.size());
                picture.stacks[coat * places.count() + place] = stack;
                filledPlaces += coat == 0 ? 1 : 0;
            });
    };
    // Only one core can number the stacks, so meanwhile the others sort the next wave.
    std::vector<Places> wave = sortWave(0), next;
    for (std::uint32_t first = 0; !wave.empty(); first += picturesInWave, wave = std::exchange(next, {}))
        workers.run({[&] {
                         for (std::uint32_t i = 0; i < wave.size(); ++i)
                             number(first + i, wave[i]);
                     },
                     [&] { next = sortWave(first + picturesInWave); }});
}

Painting Stacks::paint(const Stack& stack) const {
    // The whole block is painted, also where it reaches out of the cell, so that other cells can share it.
    const Rect block = Rect::at({}, grid_.size);
    std::vector<Stroke> strokes;
    strokes.reserve(stack.sprites.size());
    for (const Sprite& sprite : stack.sprites) {
        const Bitmap& bitmap = bitmaps_.stillOf(sprite.look);
        strokes.push_back({&bitmap, sprite.at, bitmap.visible.moved(sprite.at).clipped(block)});
    }
    return paintStrokes(grid_.size, strokes, stack.mode,
                        hides(*strokes.front().bitmap, strokes.front().at, block, stack.mode));
}

} // namespace cellbake
