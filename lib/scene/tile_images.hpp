// Finds the images that maps refer to, and cuts sheets into tiles. As in Tiled, the size of the real image
// counts, and not the one that the tileset states.
#pragma once

#include "core/file_tree.hpp"
#include "core/notes.hpp"
#include "scene/source_images.hpp"
#include "tiled/model.hpp"

#include <functional>

namespace cellbake {

/// A fault in how a tile is used. Whoever placed the tile knows the line, and turns it into an Error.
struct TileFault : std::runtime_error {
    using runtime_error::runtime_error;
};

struct TileImage {
    std::shared_ptr<const SourceImage> image;
    Rect source;
    std::optional<Pixel> transparentColour;
    Hash fileKey = 0; ///< A hash of the file's name, without its folder and extension.
};

class TileImages {
public:
    /// Draws a map that stands where an image should.
    using MapPainter = std::function<Image(const Path& map, const tiled::Origin& reference)>;

    TileImages(SourceImages& images, InputFiles& files, Notes& notes, std::vector<Path> roots,
               MapPainter paintMap)
        : images_(images), files_(files), notes_(notes), roots_(std::move(roots)),
          paintMap_(std::move(paintMap)) {}

    /// Throws an Error when the file is missing.
    TileImage whole(const tiled::ImageRef& reference);

    bool exists(const tiled::ImageRef& reference) const;

    /// Nothing when the tileset has no such tile.
    std::optional<TileImage> find(const tiled::Tileset& tileset, int id);

    /// Notes the files and frames of `map` that are missing, but that nothing needed.
    void noteUnneededGaps(const tiled::Map& map);

private:
    std::vector<Path> placesFor(const tiled::ImageRef& reference) const;
    std::shared_ptr<const SourceImage> open(const tiled::ImageRef& reference);
    [[noreturn]] void failMissing(const tiled::ImageRef& reference) const;
    void noteIfMissing(const std::optional<tiled::ImageRef>& reference);

    SourceImages& images_;
    InputFiles& files_;
    Notes& notes_;
    std::vector<Path> roots_;
    MapPainter paintMap_;
    std::set<const tiled::Tileset*> noted_;
    std::map<const tiled::ImageRef*, TileImage> byReference_;
    std::map<Path, std::shared_ptr<const SourceImage>> byPath_;
};

/// For an image that is not at its stated path: a nearby folder from which that path does lead to it.
std::optional<Path> guessImageRoot(const tiled::ImageRef& reference);

/// The tile's tileset. Throws when there is none, or its file is missing.
const tiled::Tileset& tilesetOf(const tiled::TileRef& tile);

} // namespace cellbake
