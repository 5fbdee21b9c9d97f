#include "verify/checks.hpp"

#include "core/text.hpp"
#include "scene/zone_cells.hpp"

#include <fmt/format.h>

namespace cellbake {
namespace {

double areaOf(const Zone& zone) {
    double twice = 0;
    for (const std::vector<Vec2>& ring : zone.rings)
        for (std::size_t i = 2; i < ring.size(); ++i)
            twice += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
    return twice / 2;
}

Finding about(const char* kind, const std::string& file, const Zone& zone, std::string_view fault) {
    const Vec2 point = zone.rings.front().front();
    return {kind, file, fmt::format("a zone of layer \"{}\" at {} {}", zone.layer, pointText(point), fault),
            point, zone.id};
}

Finding aboutTile(const char* kind, const std::string& file, Point place, std::string_view fault) {
    return {kind, file, fmt::format("the sorted tile at {} {}", pointText(place.vec()), fault), place.vec()};
}

Rect rectOf(const SortedTile& tile) {
    Rect rect;
    for (const Animation& part : tile.sprite.parts)
        for (const Point place : part.places)
            rect = rect.united(Rect::at(place, part.size));
    return rect;
}

struct TileCopies {
    const FolderFile* file;
    const SortedTile* first;
    std::set<Cell> cells{};
};

/// By `sortY` and `order`.
using TilesByKey = std::map<std::pair<double, int>, TileCopies>;

TilesByKey tilesOf(const Folder& folder, const std::function<void(Finding)>& report) {
    TilesByKey tiles;
    for (const FolderFile& file : folder.files)
        for (const SortedTile& tile : file.objects.tiles) {
            TileCopies& copies =
                tiles.try_emplace({tile.sprite.sortY, tile.sprite.order}, TileCopies{&file, &tile})
                    .first->second;
            if (!copies.cells.insert(file.parsed.cell).second || tile != *copies.first)
                report(aboutTile("sprite", file.name, rectOf(tile).corner(),
                                 "is listed twice, or differs from its copy"));
        }
    return tiles;
}

void checkSwitches(const Layout& layout, const FolderFile& file, Findings& findings) {
    const auto areKnown = [&](const auto& things) {
        return std::all_of(things.begin(), things.end(),
                           [&](const auto& thing) { return layout.hasSwitch(thing.switchIndex); });
    };
    const auto& [entities, pieces, zones, tiles] = file.objects;
    if (!areKnown(entities) || !areKnown(pieces) || !areKnown(zones) || !areKnown(tiles))
        findings.add({"switch", file.name, "it names a separate layer that the manifest does not have"});
}

/// Clipping moves each crossing by less than a thousandth of a pixel, and so hardly changes an area.
void compareAreas(const Folder& folder, const Scene& scene, Findings& findings) {
    std::unordered_map<Hash, double> baked;
    for (const FolderFile& file : folder.files)
        for (const Zone& zone : file.objects.zones)
            baked[ownerKey(zone) + hashBytes(zone.name)] += areaOf(zone);
    for (const auto& [label, placed] : scene.zones) {
        double area = 0, perimeter = 0;
        for (const auto& [contour, shift] : placed) {
            area += contour->area() / (unitsPerPixel * unitsPerPixel);
            for (std::size_t i = 0; i < contour->edgeCount(); ++i)
                perimeter += length((contour->edgeEnd(i) - contour->points[i]).pixels());
        }
        if (const double found = baked[ownerKey(label) + hashBytes(label.name)];
            std::abs(found - area) > 0.01 * perimeter + 1e-9 * area)
            findings.add(
                {"stale", manifestName,
                 fmt::format(
                     "out of date: a zone of layer \"{}\" covers {:.0f} square px, and {:.0f} in the map",
                     label.layer, found, area),
                 std::nullopt, label.id});
    }
}

void compareZones(const Folder& folder, const Scene& scene, Workers& workers, Findings& findings) {
    const ZoneCells zones(scene);
    std::vector<Cell> cells = zones.cells();
    for (const FolderFile& file : folder.files)
        if (!file.objects.zones.empty())
            cells.push_back(file.parsed.cell);
    std::sort(cells.begin(), cells.end());
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    std::atomic<bool> areEqual = true;
    workers.forEach(cells.size(), [&](std::size_t i) {
        const std::string name = objectsName(cells[i]);
        const std::vector<Zone> none, wanted = zones.zonesOf(cells[i]);
        const FolderFile* file = folder.find(name);
        const std::vector<Zone>& found = file ? file->objects.zones : none;
        const auto [ours, theirs] = std::mismatch(found.begin(), found.end(), wanted.begin(), wanted.end());
        if (ours == found.end() && theirs == wanted.end())
            return;
        areEqual = false;
        findings.add(about("stale", name, theirs == wanted.end() ? *ours : *theirs, "is out of date"));
    });
    // The zones above were clipped by the baker's own code. This check does without it.
    if (areEqual)
        compareAreas(folder, scene, findings);
}

} // namespace

void checkMeaning(const Folder& folder, Findings& findings) {
    const Layout& layout = folder.manifest.layout;
    const Grid grid{layout.objectCell};
    for (const FolderFile& file : folder.files) {
        checkSwitches(layout, file, findings);
        const Box owned = boxOwnedBy(file.parsed.cell, layout, 0);
        for (const Zone& zone : file.objects.zones) {
            const auto isInside = [&](const std::vector<Vec2>& ring) {
                const Box bounds = Box::around(ring);
                return owned.contains(bounds.min) && owned.contains(bounds.max);
            };
            if (!std::all_of(zone.rings.begin(), zone.rings.end(), isInside))
                findings.add(about("outside", file.name, zone, "reaches outside its cell"));
            if (areaOf(zone) < -0.01 * (grid.cell.width + grid.cell.height))
                findings.add(about("zone", file.name, zone, "runs the wrong way round"));
        }
    }
    for (const auto& [key, copies] :
         tilesOf(folder, [&](Finding finding) { findings.add(std::move(finding)); })) {
        const Rect rect = rectOf(*copies.first);
        const CellRange cells = layout.objectGrid.nearest(grid.cellsUnder(rect));
        if (rect.empty() || cells.count() != std::ssize(copies.cells) ||
            !std::all_of(copies.cells.begin(), copies.cells.end(),
                         [&](Cell cell) { return cells.contains(cell); }))
            findings.add(aboutTile("sprite", copies.file->name, rect.corner(),
                                   "is not in exactly the cells that it overlaps"));
    }
}

void compareMeaning(const Folder& folder, const Scene& scene, Workers& workers, Findings& findings) {
    compareZones(folder, scene, workers, findings);
    TilesByKey baked = tilesOf(folder, [](const Finding&) {});
    for (const SceneTile& tile : scene.sortedTiles) {
        const auto found = baked.extract({tile.sortY, tile.order});
        if (found.empty() || found.mapped().first->switchIndex != tile.switchIndex ||
            found.mapped().first->layer != scene.layout.layers[tile.layer].name)
            findings.add(aboutTile("stale", objectsName(cellsOf(scene, tile).first), tile.sprite.at,
                                   "is out of date"));
    }
    for (const auto& [key, copies] : baked)
        findings.add(
            aboutTile("stale", copies.file->name, rectOf(*copies.first).corner(), "is no longer in the map"));
}

} // namespace cellbake
