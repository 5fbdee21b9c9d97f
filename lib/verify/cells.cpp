// What must hold of the images, animations, objects and live layers of any bake.
#include "verify/checks.hpp"

#include "compare/contents.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <functional>

namespace cellbake {
namespace {

void checkFrames(const Folder& folder, const FolderFile& file, const Animation& animation, int object,
                 Findings& findings) {
    const auto point =
        animation.places.empty() ? std::nullopt : std::optional(animation.places.front().vec());
    const FolderFile* atlas = folder.atlasOf(animation);
    if (!atlas) {
        findings.add({"frame", file.name, fmt::format("the folder has no usable atlas {}", animation.source),
                      point, object});
        return;
    }
    const int bleed = folder.manifest.record.options.bleed;
    for (const Frame& frame : animation.frames)
        if (!Rect::at({}, *atlas->imageSize).contains(animation.atlasRect(frame, bleed).grown(bleed)))
            findings.add({"frame", file.name,
                          fmt::format("the frame at column {}, row {} lies outside its atlas {}",
                                      frame.column, frame.row, atlas->name),
                          point, object});
}

void checkSize(const Folder& folder, const FolderFile& file, const Plane* plane, Findings& findings) {
    const BakeOptions& options = folder.manifest.record.options;
    const Size size = *file.imageSize;
    if (!plane) {
        if (std::max(size.width, size.height) > limits::atlasSide)
            findings.add(
                {"size", file.name, fmt::format("the atlas is larger than {} px a side", limits::atlasSide)});
        return;
    }
    const Size wanted =
        Rect::at({}, plane->repeating ? plane->repeating->size : options.cell).grown(options.bleed).size();
    if (size != wanted)
        findings.add({"size", file.name,
                      fmt::format("the image has the wrong size: {}x{}, not {}x{}", size.width, size.height,
                                  wanted.width, wanted.height)});
}

struct Copy {
    const FolderFile* file;
    const Entity* entity;
};

Finding aboutEntity(std::string file, int id, const std::string& name, const Box& box,
                    std::string_view fault) {
    return {"entity", std::move(file),
            fmt::format("entity {} (\"{}\") at {} {}", id, name, pointText(box.min), fault), box.centre(),
            id};
}

Entity withoutMark(Entity entity) {
    entity.duplicate = false;
    return entity;
}

bool hasParallax(const Entity& entity, const Layout& layout) {
    const int tier = entity.sprite ? entity.sprite->tier : entity.text ? entity.text->tier : noTier;
    return std::size_t(tier) < layout.tiers.size() && layout.tiers[tier].hasParallax();
}

void checkCopies(const Folder& folder, const EntityEntry& entry, const std::vector<Copy>& copies,
                 Findings& findings) {
    const auto report = [&](Cell cell, std::string_view fault) {
        findings.add(aboutEntity(objectsName(cell), entry.id, entry.name, entry.box, fault));
    };
    std::set<Cell> listed;
    for (const auto& [file, entity] : copies) {
        const Cell cell = file->parsed.cell;
        if (!listed.insert(cell).second)
            report(cell, "is listed twice");
        else if (entity->duplicate != (cell != entry.cell))
            report(cell, "has a wrong dup mark");
        else if (entity->name != entry.name || entity->className != entry.className ||
                 entity->box != entry.box ||
                 hasParallax(*entity, folder.manifest.layout) != entry.hasParallax)
            report(cell, "differs from the manifest's index");
        else if (entity != copies.front().entity &&
                 withoutMark(*entity) != withoutMark(*copies.front().entity))
            report(cell, "differs from its copy in " + copies.front().file->name);
    }
    const FullManifest& manifest = folder.manifest;
    const CellRange cells = manifest.layout.objectGrid.nearest(
        Grid{manifest.record.options.objectCell}.cellsUnder(entry.box.pixels()));
    // A damaged index may give a box of millions of cells, which is reported once.
    if (cells.count() > std::ssize(folder.files) + 1000) {
        report(cells.first, "is missing from most of the cells that it overlaps");
        return;
    }
    cells.forEach([&](Cell cell) {
        if (!listed.contains(cell))
            report(cell, "is missing from a cell that it overlaps");
    });
}

void checkEntities(const Folder& folder, Findings& findings) {
    if (!folder.manifest.record.stages.contains(Stage::objxml))
        return;
    std::map<int, std::vector<Copy>> copies;
    for (const FolderFile& file : folder.files)
        for (const Entity& entity : file.objects.entities)
            copies[entity.id].push_back({&file, &entity});
    for (const EntityEntry& entry : folder.manifest.layout.entities) {
        checkCopies(folder, entry, copies[entry.id], findings);
        copies.erase(entry.id);
    }
    for (const auto& [id, list] : copies)
        findings.add(aboutEntity(list.front().file->name, id, list.front().entity->name,
                                 list.front().entity->box, "is not in the manifest's index"));
}

void checkZone(const Zone& zone, const FolderFile& file, const Layout& layout, Findings& findings) {
    const auto report = [&](const char* kind, std::string_view fault) {
        const Vec2 point = zone.rings.front().front();
        findings.add({kind, file.name,
                      fmt::format("a zone of layer \"{}\" at {} {}", zone.layer, pointText(point), fault),
                      point, zone.id});
    };
    const Box owned = boxOwnedBy(file.parsed.cell, layout, 0);
    const auto isInside = [&](const std::vector<Vec2>& ring) {
        const Box bounds = Box::around(ring);
        return owned.contains(bounds.min) && owned.contains(bounds.max);
    };
    if (!std::all_of(zone.rings.begin(), zone.rings.end(), isInside))
        report("outside", "reaches outside its cell");
    if (areaOf(zone) < -0.01 * (layout.objectCell.width + layout.objectCell.height))
        report("zone", "runs the wrong way round");
}

void checkSortedTiles(const Folder& folder, Findings& findings) {
    const auto report = [&](const FolderFile& file, const SortedTile& tile, std::string_view fault) {
        const Vec2 place = compare::boundsOf(tile.sprite).corner().vec();
        findings.add(
            {"sprite", file.name, fmt::format("the sorted tile at {} {}", pointText(place), fault), place});
    };
    struct Copies {
        const FolderFile* file;
        const SortedTile* first;
        std::set<Cell> cells{};
    };
    std::map<std::pair<double, int>, Copies> tiles;
    for (const FolderFile& file : folder.files)
        for (const SortedTile& tile : file.objects.tiles) {
            Copies& copies =
                tiles.try_emplace({tile.sprite.sortY, tile.sprite.order}, Copies{&file, &tile}).first->second;
            if (!copies.cells.insert(file.parsed.cell).second || tile != *copies.first)
                report(file, tile, "is listed twice, or differs from its copy");
        }
    const Layout& layout = folder.manifest.layout;
    for (const auto& [key, copies] : tiles) {
        const Rect rect = compare::boundsOf(copies.first->sprite);
        const CellRange cells = layout.objectGrid.nearest(Grid{layout.objectCell}.cellsUnder(rect));
        if (rect.empty() || cells.count() != std::ssize(copies.cells) ||
            !std::all_of(copies.cells.begin(), copies.cells.end(),
                         [&](Cell cell) { return cells.contains(cell); }))
            report(*copies.file, *copies.first, "is not in exactly the cells that it overlaps");
    }
}

/// Reports the first tile of a file whose tileset the manifest does not list.
class TilesetCheck {
public:
    TilesetCheck(const Layout& layout, Findings& findings) : findings_(findings) {
        for (const TilesetEntry& tileset : layout.tilesets)
            names_.insert(tileset.name);
    }

    template <class Thing, class TileOf>
    void operator()(const std::string& file, const std::vector<Thing>& things, TileOf tileOf) const {
        for (const Thing& thing : things)
            if (const std::optional<TileId>& tile = std::invoke(tileOf, thing);
                tile && !names_.contains(tile->tileset))
                return findings_.add(
                    {"tile", file, fmt::format("the manifest has no tileset \"{}\"", tile->tileset)});
    }

private:
    Findings& findings_;
    std::set<std::string> names_;
};

void checkChunk(const LiveChunk& chunk, Cell cell, int liveLayer, const Folder& folder, Findings& findings) {
    const Layout& layout = folder.manifest.layout;
    const std::string name = liveChunkName(cell, liveLayer);
    const auto stock = folder.live.stocks.find(layout.liveLayers[liveLayer].stock);
    if (stock != folder.live.stocks.end() && std::ranges::max(chunk.numbers) > stock->second.tiles.size())
        findings.add({"tile", name, "it names a tile that its layer cannot have"});
    if (!std::ranges::all_of(chunk.keys,
                             [&](const auto& entry) { return layout.hasTier(entry.second.tier); }))
        findings.add({"tier", name, "it names a tier that the manifest does not have"});
}

} // namespace

void checkImages(const Folder& folder, Findings& findings) {
    const std::vector<Plane>& planes = folder.manifest.layout.planes;
    for (const FolderFile& file : folder.files) {
        const auto plane = std::find_if(planes.begin(), planes.end(), [&](const Plane& one) {
            return one.name == file.parsed.plane &&
                   one.repeating.has_value() == (file.parsed.kind == FileKind::repeating);
        });
        if (!file.parsed.plane.empty() && plane == planes.end())
            findings.add({"stray", file.name, "the manifest has no such plane"});
        else if (file.imageSize)
            checkSize(folder, file, plane == planes.end() ? nullptr : &*plane, findings);
        for (const Animation& animation : file.animations) {
            checkFrames(folder, file, animation, 0, findings);
            for (const Point place : animation.places)
                if (!Grid{folder.manifest.record.options.cell}
                         .rectOf(file.parsed.cell)
                         .contains(Rect::at(place, animation.size)))
                    findings.add(
                        {"outside", file.name,
                         fmt::format("the sprite at {} reaches outside its cell", pointText(place.vec())),
                         place.vec()});
        }
        for (const SortedTile& tile : file.objects.tiles)
            for (const Animation& part : tile.sprite.parts)
                checkFrames(folder, file, part, 0, findings);
        for (const Entity& entity : file.objects.entities)
            if (entity.sprite)
                for (const Animation& part : entity.sprite->parts)
                    checkFrames(folder, file, part, entity.id, findings);
    }
    for (const Plane& plane : planes)
        if (plane.repeating && folder.manifest.record.stages.contains(Stage::compose) &&
            !folder.find(plane.repeating->file))
            findings.add({"missing", plane.repeating->file,
                          "the manifest has a plane with this image, but does not list it"});
}

void checkObjects(const Folder& folder, Findings& findings) {
    checkEntities(folder, findings);
    checkSortedTiles(folder, findings);
    const auto hasWalls = [](const FolderFile& file) { return !file.objects.pieces.empty(); };
    if (folder.manifest.layout.grid && !folder.find(allWallsName) &&
        std::ranges::any_of(folder.files, hasWalls))
        findings.add(
            {"missing", allWallsName, "the cells have walls, but the manifest does not list this file"});
    for (const FolderFile& file : folder.files) {
        if (!compare::hasKnownSwitches(file.objects, folder.manifest.layout))
            findings.add({"switch", file.name, "it names a separate layer that the manifest does not have"});
        const auto isKnown = [&](const Animation& one) {
            return !one.cover || folder.manifest.layout.hasTier(one.cover->tier);
        };
        if (!compare::hasKnownTiers(file.objects, folder.manifest.layout) ||
            !std::ranges::all_of(file.animations, isKnown))
            findings.add({"tier", file.name, "it names a tier that the manifest does not have"});
        for (const Zone& zone : file.objects.zones)
            checkZone(zone, file, folder.manifest.layout, findings);
    }
}

void checkTiles(const Folder& folder, Findings& findings) {
    const Layout& layout = folder.manifest.layout;
    const TilesetCheck checkTilesets(layout, findings);
    for (const FolderFile& file : folder.files) {
        checkTilesets(file.name, file.objects.entities, &Entity::tile);
        checkTilesets(file.name, file.objects.zones, &Zone::tile);
        checkTilesets(file.name, file.objects.tiles, &SortedTile::tile);
        if (file.parsed.kind != FileKind::stock)
            continue;
        const std::vector<LiveTile>& tiles = folder.live.stocks.at(file.parsed.number).tiles;
        checkTilesets(file.name, tiles, [](const TileId& tile) { return std::optional(tile); });
        for (const LiveTile& tile : tiles)
            for (const Animation& part : tile.parts)
                checkFrames(folder, file, part, 0, findings);
    }
    for (int index = 0; index < std::ssize(layout.liveLayers); ++index) {
        const std::string stock = stockName(layout.liveLayers[index].stock);
        if (folder.manifest.record.stages.contains(Stage::objxml) && !folder.find(stock))
            findings.add(
                {"missing", stock, "the manifest has a live layer with these tiles, but does not list them"});
        for (const auto& [cell, chunk] : folder.live.chunks[index])
            checkChunk(chunk, cell, index, folder, findings);
    }
}

double areaOf(const Zone& zone) {
    double twice = 0;
    for (const std::vector<Vec2>& ring : zone.rings)
        for (std::size_t i = 2; i < ring.size(); ++i)
            twice += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
    return twice / 2;
}

} // namespace cellbake
