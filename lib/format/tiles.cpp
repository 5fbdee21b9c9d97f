#include "format/tiles.hpp"

#include "core/error.hpp"
#include "core/leb128.hpp"
#include "core/limits.hpp"

namespace cellbake {

Box LiveTile::spriteBounds() const {
    Box bounds;
    for (const Animation& part : parts) {
        const Vec2 at = corner + part.places.front().vec();
        bounds.add(Box{at, at + part.size.vec()}.grown(0.5));
    }
    return bounds;
}

Box LiveTile::shapeBounds() const {
    Box bounds;
    for (const TileShapes* shapes : {&ofImage, &ofGround}) {
        for (const Piece& collider : shapes->colliders)
            bounds.add(collider.bounds());
        for (const Zone& zone : shapes->zones)
            bounds.add(zone.bounds());
    }
    return bounds;
}

LiveChunk readLiveChunk(std::string_view bytes, const std::string& name) {
    const auto takeUpTo = [&](std::uint64_t most) {
        const std::optional<std::uint64_t> number = takeLeb128(bytes, most);
        if (!number)
            throw Error(name, "the tiles of a live layer are damaged; run `cellbake build` again");
        return *number;
    };
    LiveChunk chunk;
    for (auto next = chunk.numbers.begin(); next != chunk.numbers.end();) {
        const std::uint64_t count = takeUpTo(std::uint64_t(chunk.numbers.end() - next));
        next = std::fill_n(next, count, TileNumber(takeUpTo(limits::liveTiles)));
    }
    while (!bytes.empty()) {
        DrawKey& key = chunk.keys[int(takeUpTo(chunk.numbers.size() - 1))];
        key.tier = int(takeUpTo(limits::coordinate)) - 1;
        key.sortY = double(fromZigzag(takeUpTo(std::uint64_t(limits::coordinate) * 4000))) / 1000;
        key.order = int(takeUpTo(limits::coordinate));
    }
    return chunk;
}

} // namespace cellbake
