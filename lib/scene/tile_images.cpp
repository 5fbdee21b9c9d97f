#include "scene/tile_images.hpp"

#include "core/file_tree.hpp"
#include "core/text.hpp"
#include "core/unicode.hpp"
#include "tiled/document.hpp"
#include "tiled/references.hpp"

#include <fmt/format.h>

namespace cellbake {

const tiled::Tileset& tilesetOf(const tiled::TileRef& tile) {
    if (!tile.tileset)
        throw TileFault(fmt::format(
            "unknown tile id {}: no tileset of the map holds it; erase the tile or add its tileset",
            tile.gid & tiled::idMask));
    if (tile.tileset->missing)
        throw Error(*tile.tileset->missing);
    return *tile.tileset;
}

std::optional<Path> guessImageRoot(const tiled::ImageRef& reference) {
    if (reference.source.empty() || findFile(tiled::referredPath(reference.folder, reference.source)))
        return std::nullopt;
    for (Path folder = reference.folder; folder.has_relative_path(); folder = folder.parent_path())
        for (const Path& root : {folder.parent_path(), folder / "images"}) // Flame's default prefix.
            if (findFile(tiled::referredPath(root, reference.source)))
                return root;
    return std::nullopt;
}

std::vector<Path> TileImages::placesFor(const tiled::ImageRef& reference) const {
    std::vector<Path> places{tiled::referredPath(reference.folder, reference.source)};
    for (const Path& root : roots_)
        places.push_back(tiled::referredPath(root, reference.source));
    return places;
}

void TileImages::failMissing(const tiled::ImageRef& reference) const {
    if (tiled::isAbsolute(reference.source)) // No --image-root can mend it.
        reference.origin.fail(
            fmt::format("the image \"{}\" is missing; copy it into the project, and choose the copy in Tiled",
                        reference.source));
    std::vector<std::string> places;
    for (const Path& place : placesFor(reference))
        places.push_back(displayName(place));
    const auto root = guessImageRoot(reference);
    const std::string advice =
        root ? fmt::format("--image-root \"{}\" would find it", displayName(*root))
             : "if its path starts at the game's asset folder, name that with --image-root";
    reference.origin.fail(fmt::format("the image \"{}\" is missing: there is no {}; {}", reference.source,
                                      joinedWith(places, " and no "), advice));
}

std::shared_ptr<const SourceImage> TileImages::open(const tiled::ImageRef& reference) {
    if (reference.source.empty())
        return std::make_shared<SourceImage>(reference.origin.file->name(), reference.inlineBytes, false);
    for (const Path& place : placesFor(reference)) {
        const auto path = files_.find(place);
        if (!path)
            continue;
        auto& image = byPath_[*path];
        if (!image)
            image = tiled::mayBeMap(*path) ? std::make_shared<SourceImage>(paintMap_(*path, reference.origin))
                                           : images_.open(*path, files_.tree());
        return image;
    }
    failMissing(reference);
}

TileImage TileImages::whole(const tiled::ImageRef& reference) {
    TileImage& result = byReference_[&reference];
    if (result.image)
        return result;
    try {
        result.image = open(reference);
    } catch (const Error&) {
        if (images_.missing() == MissingImages::areErrors)
            throw;
        constexpr int unstated = 2048, longest = 16384;
        const auto side = [&](const char* name) {
            const int stated = reference.origin.node.attribute(name).as_int();
            return stated > 0 ? std::min(stated, longest) : unstated;
        };
        result.image = std::make_shared<SourceImage>(Size{side("width"), side("height")});
    }
    result.source = Rect::at({}, result.image->size());
    result.fileKey = hashBytes(folded(utf8(tiled::referredPath({}, reference.source).stem())));
    if (const auto& key = reference.transparentColour)
        result.transparentColour = rgba(key->red, key->green, key->blue);
    return result;
}

std::optional<TileImage> TileImages::find(const tiled::Tileset& tileset, int id) {
    if (const tiled::Tile* tile = tileset.findTile(id); tile && tile->image && !tileset.sheet) {
        TileImage result = whole(*tile->image);
        if (!tile->subRectangle.empty())
            result.source = tile->subRectangle;
        return result;
    }
    if (!tileset.sheet)
        return std::nullopt;
    TileImage result = whole(*tileset.sheet);
    // The margin counts once, and partial tiles are dropped.
    const Size pitch{tileset.tileSize.width + tileset.spacing, tileset.tileSize.height + tileset.spacing};
    const int columns = (result.source.width() - tileset.margin + tileset.spacing) / pitch.width;
    const int rows = (result.source.height() - tileset.margin + tileset.spacing) / pitch.height;
    if (id < 0 || columns <= 0 || id / columns >= rows)
        return std::nullopt;
    result.source =
        Rect::at({tileset.margin + id % columns * pitch.width, tileset.margin + id / columns * pitch.height},
                 tileset.tileSize);
    return result;
}

bool TileImages::exists(const tiled::ImageRef& reference) const {
    if (reference.source.empty() || byReference_.contains(&reference))
        return true;
    const std::vector<Path> places = placesFor(reference);
    return std::any_of(places.begin(), places.end(),
                       [&](const Path& place) { return files_.finder().find(place); });
}

void TileImages::noteIfMissing(const std::optional<tiled::ImageRef>& reference) {
    if (reference && !exists(*reference))
        notes_.add(fmt::format("{}: the image \"{}\" is missing, but nothing drawn needs it",
                               reference->origin.file->name(), reference->source));
}

void TileImages::noteUnneededGaps(const tiled::Map& map) {
    tiled::forEachLayer(map.layers, [&](const tiled::Layer& layer) { noteIfMissing(layer.image); });
    for (const auto& [firstGid, tileset] : map.tilesets) {
        if (!noted_.insert(tileset.get()).second)
            continue;
        if (tileset->missing)
            notes_.add(fmt::format("{}: the tileset \"{}\" is missing, but nothing placed needs it",
                                   tileset->missing->file, tileset->name));
        noteIfMissing(tileset->sheet);
        const bool isSheetOpen = tileset->sheet && byReference_.contains(&*tileset->sheet);
        const auto isMissing = [&, &owner = *tileset](const tiled::AnimationFrame& frame) {
            return owner.sheet ? isSheetOpen && !find(owner, frame.tileId) : !owner.findTile(frame.tileId);
        };
        for (const auto& [id, tile] : tileset->tiles) {
            noteIfMissing(tile.image);
            if (std::any_of(tile.frames.begin(), tile.frames.end(), isMissing))
                notes_.add(fmt::format(
                    "tileset \"{}\": an animation has a missing frame, but nothing drawn needs it",
                    tileset->name));
        }
    }
}

} // namespace cellbake
