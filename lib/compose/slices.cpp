#include "compose/slices.hpp"

#include "core/version.hpp"
#include "image/deflate.hpp"

#include <cstring>
#include <unordered_map>

namespace cellbake {

Slices::Slices(const Scene& source, Workers& workers)
    : scene(source), setup(Hasher()
                               .add(buildIdentity(), deflateVersion(), scene.options.cell,
                                    scene.options.bleed, scene.options.compression)
                               .value()) {
    for (std::size_t plane = 0; plane < scene.planes.size(); ++plane)
        if (!scene.layout.planes[plane].repeating)
            addPlane(plane);
    std::sort(all.begin(), all.end(), [](const Slice& a, const Slice& b) {
        return std::tie(a.plane, a.cell.row, a.cell.column) < std::tie(b.plane, b.cell.row, b.cell.column);
    });

    std::vector<Hash> movingHashes(all.size());
    workers.forEach(all.size(), [&](std::size_t index) {
        Slice& slice = all[index];
        findMoving(slice);
        std::vector<Hash> words{setup + Hash(scene.layout.planes[slice.plane].blend)};
        words.reserve(1 + 2 * slice.sprites.size());
        const Point corner = rectOf(slice).corner();
        for (std::size_t i = 0; i < slice.sprites.size(); ++i) {
            const Sprite& sprite = spriteAt(slice, i);
            words.push_back(scene.art.looks[sprite.look].fingerprint + (coverKeyAt(slice, i) ? 1 : 0));
            words.push_back(std::bit_cast<Hash>(sprite.at - corner));
        }
        slice.fingerprint = hashBytes(words.data(), words.size() * sizeof(Hash));
        Hasher moving;
        for (const std::uint32_t position : slice.moving) {
            moving.add(words[1 + 2 * position], words[2 + 2 * position]);
            if (const DrawKey* key = coverKeyAt(slice, position))
                moving.add(key->tier, key->sortY, key->order);
        }
        movingHashes[index] = moving.value();
    });

    Hasher animations;
    animations.add(setup, scene.options.srcPrefix);
    for (std::size_t i = 0; i < all.size(); ++i)
        if (!all[i].moving.empty())
            animations.add(all[i].cell, scene.layout.planes[all[i].plane].name, movingHashes[i]);
    animationFingerprint = animations.value();
}

void Slices::addPlane(std::size_t plane) {
    const Grid grid{scene.options.cell};
    std::unordered_map<Cell, std::size_t> indexOf;
    std::uint32_t number = 0;
    // Neighbours in draw order mostly share a cell, and then need no division and no look-up.
    Rect lastCell;
    std::size_t last = 0;
    for (const Sprite& sprite : scene.planes[plane]) {
        const Rect rect = scene.art.rectOf(sprite).grown(scene.options.bleed);
        if (lastCell.contains(rect)) {
            all[last].sprites.push_back(number++);
            continue;
        }
        const CellRange cells = grid.cellsUnder(rect);
        checkCellCount(cells.count());
        cells.forEach([&](Cell cell) {
            const auto [entry, isNew] = indexOf.try_emplace(cell, all.size());
            if (isNew)
                all.push_back({cell, plane, {}, 0, {}});
            all[last = entry->second].sprites.push_back(number);
        });
        checkCellCount(std::ssize(all));
        lastCell = grid.rectOf(cells.last);
        ++number;
    }
}

/// Tracks what moving sprites cover in small squares. `Lifter` later decides by their pixels.
void Slices::findMoving(Slice& slice) const {
    constexpr int side = 4;
    const Rect area = imageRectOf(slice);
    // The squares start at the cell's corner, not its bleed's, so that they line up with the usual tile
    // sizes.
    const int margin = (scene.options.bleed + side - 1) / side * side;
    const Rect frame = rectOf(slice).grown(margin);
    const Grid squares{{side, side}};
    Raster<std::uint8_t> covered;
    for (std::size_t i = 0; i < slice.sprites.size(); ++i) {
        const Sprite& sprite = spriteAt(slice, i);
        bool moves = mustLift(slice, i);
        if (!moves && slice.moving.empty())
            continue;
        if (slice.moving.empty())
            covered = {{(frame.width() + side - 1) / side, (frame.height() + side - 1) / side}, 0};
        const auto [first, last] =
            squares.cellsUnder(scene.art.rectOf(sprite).clipped(area).moved(-frame.corner()));
        const auto width = std::size_t(last.column - first.column) + 1;
        for (int y = first.row; y <= last.row && !moves; ++y)
            moves = std::memchr(covered.row(y) + first.column, 1, width) != nullptr;
        if (!moves)
            continue;
        slice.moving.push_back(std::uint32_t(i));
        for (int y = first.row; y <= last.row; ++y)
            std::memset(covered.row(y) + first.column, 1, width);
    }
}

} // namespace cellbake
