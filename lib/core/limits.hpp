// Input past these limits is refused before it costs time or memory. docs/commands.md lists them.
#pragma once

#include "core/space.hpp"

#include <fmt/format.h>

#include <atomic>
#include <string>
#include <string_view>

namespace cellbake::limits {

inline constexpr std::uintmax_t fileBytes = 1U << 30;
/// How deeply groups, properties, elements and maps used as images may nest.
inline constexpr int nesting = 100;
inline constexpr std::int64_t layerTiles = std::int64_t(8192) * 8192;
inline constexpr std::int64_t mapTiles = 4 * layerTiles;
/// The tiles of a map or world that are not empty.
inline constexpr std::int64_t placedTiles = std::int64_t(4096) * 4096;
/// In the tilesets of one live layer, so that each has a number of 16 bits.
inline constexpr int liveTiles = 65535;
/// How far, in px, a live tile may draw or block from the centre of its place.
inline constexpr int liveTileReach = 4096;
/// In a map or world.
inline constexpr std::int64_t objects = 1'000'000;
inline constexpr int imageSide = 65536;
inline constexpr std::int64_t imagePixels = std::int64_t(16384) * 16384;
/// The pixels of all the images that a map or world draws from.
inline constexpr std::int64_t decodedPixels = 4 * imagePixels;
/// The pixels of all the cutouts of a map or world, which are in memory together.
inline constexpr std::int64_t cutoutPixels = 2 * imagePixels;
/// The pixels of resized or turned cutouts: of each, and of all together. These limits are lower, since a
/// tiny file can ask for any size.
inline constexpr std::int64_t resizedSpritePixels = imagePixels / 4, resizedPixels = imagePixels;
/// The pixels of all the sprites in the planes, overlapping or not, and of those that must be painted.
inline constexpr std::int64_t drawnPixels = 1024 * imagePixels, paintedPixels = 64 * imagePixels;
/// The blocks that the sprites of a pack's planes cover.
inline constexpr std::int64_t listedBlocks = 1 << 27;
/// Animation frames, counted for each tile object and for each different tile of a layer.
inline constexpr std::int64_t frames = 4'000'000;
/// Leaves room to subtract any two positions, and to add an image's size, in 32 bits.
inline constexpr int coordinate = 1'000'000'000;
inline constexpr int cellSide = 16384;
inline constexpr int bleed = 64;
/// In one output folder.
inline constexpr std::int64_t cells = 1'000'000;
/// Entities, zones, sorted tiles and their property values, each counted in every object cell that lists it.
inline constexpr std::int64_t listings = 10'000'000;
/// The property values of one object, after class defaults are filled in.
inline constexpr int propertyValues = 100'000;
/// The property values of a whole map or world.
inline constexpr int mapValues = 2'000'000;
/// In those two limits, each stretch of this many bytes of text counts as one more value.
inline constexpr int valueBytes = 128;
/// The points of all objects, and of each collision shape once for each way in which its tile is placed.
inline constexpr std::int64_t shapePoints = 4'000'000;
inline constexpr std::int64_t crossings = 200'000;
/// How often the borders of object cells may cut outlines and entities.
inline constexpr std::int64_t cuts = 1'000'000;
inline constexpr std::int64_t tileColliders = std::int64_t(4096) * 4096;
inline constexpr std::int64_t tileColliderPoints = 8'000'000;
inline constexpr std::int64_t tileCrossings = 2'000'000;
/// Comparisons of two edges while one map or world is linted: for any, and more for each point of its walls.
inline constexpr std::int64_t lintSteps = 2'000'000'000, lintStepsPerPoint = 30'000;
/// The texture size that every phone supports.
inline constexpr int atlasSide = 2048;

inline bool allowsImage(Size size) {
    return std::max(size.width, size.height) <= imageSide && std::int64_t(size.area()) <= imagePixels;
}

} // namespace cellbake::limits

namespace cellbake {

/// A running total that must stay within one of the limits. Any thread may add to it.
class Budget {
public:
    /// `subject` says what is counted, and `advice` what to do when there is too much of it.
    Budget(std::int64_t limit, std::string_view subject, std::string_view advice)
        : limit_(limit), subject_(subject), advice_(advice) {}

    /// False once the total is past the limit.
    [[nodiscard]] bool spend(std::size_t amount) {
        return amount == 0 || (spent_ += std::int64_t(amount)) <= limit_;
    }

    std::string refusal() const {
        return fmt::format("the map has more than the limit of {} {}; {}", limit_, subject_, advice_);
    }

private:
    std::int64_t limit_;
    std::string_view subject_, advice_;
    std::atomic<std::int64_t> spent_ = 0;
};

} // namespace cellbake
