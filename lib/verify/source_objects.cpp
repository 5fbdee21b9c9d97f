// Gives the comparer a bake and what its map would bake to, and puts the differences as findings.
#include "verify/checks.hpp"

#include "bake/object_cells.hpp"
#include "compare/contents.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace cellbake {
namespace {

using compare::Change;

std::map<Cell, CellObjects> freshCells(const ObjectCells& baker, const Scene& scene, Workers& workers) {
    const Atlases sprites = layOutSprites(scene, 0);
    const std::vector<Cell> filled = baker.cells();
    std::map<Cell, CellObjects> cells;
    for (const Cell cell : filled)
        cells.try_emplace(cell);
    workers.forEach(filled.size(),
                    [&](std::size_t i) { cells.at(filled[i]) = baker.contentOf(filled[i], sprites); });
    return cells;
}

compare::LiveFiles freshLiveFiles(const Scene& scene) {
    compare::LiveFiles files{{}, scene.liveChunks};
    const Atlases atlases = layOutStocks(scene, 0);
    for (int stock = 0; stock < std::ssize(scene.stocks); ++stock)
        files.stocks[stock] = stockOf(scene, stock, atlases);
    return files;
}

/// Such as: entity 3 ("chest") at 50,80 is out of date
std::string staleText(const compare::Section& section, const Change& change, const Box& box) {
    std::string text = section.noun;
    if (change.id != 0)
        text += fmt::format(" {}", change.id);
    if (!change.name.empty())
        text += change.id != 0 ? " (\"" + change.name + "\")" : " \"" + change.name + "\"";
    if (change.id == 0 && !change.layer.empty())
        text += fmt::format(" of layer \"{}\"", change.layer);
    if (!box.empty())
        text += " at " + pointText(box.min);
    return text + (change.kind == Change::Kind::added     ? " is in the map, but not in the folder"
                   : change.kind == Change::Kind::removed ? " is no longer in the map"
                                                          : " is out of date");
}

void reportWall(const Change& wall, Findings& findings) {
    const auto report = [&](const char* kind, Vec2 point, std::string_view fault) {
        findings.add({kind, wall.file,
                      fmt::format("{} at {} {}", subjectOf(wall.id), pointText(point), fault), point,
                      wall.id});
    };
    if (!wall.gained.empty())
        report("lost", wall.gained.front().from, "is in the map, but lost from the folder");
    if (!wall.lost.empty())
        report("invented", wall.lost.front().from,
               wall.lost.front().from == wall.lost.front().to
                   ? "is out of date: it turns or ends here in only one of the map and the folder"
                   : "is invented or out of date: the map has no such line");
}

/// Each change in a file is a finding. Those of the manifest make one together.
void reportChanges(const compare::Difference& difference, bool isLayoutEqual, Findings& findings) {
    std::vector<std::string> ofManifest;
    ofManifest.reserve(difference.map.size());
    for (const compare::Edit& edit : difference.map)
        ofManifest.push_back(fmt::format("the map's {} has changed", edit.field));
    for (const compare::Section& section : compare::sections)
        for (const Change& change : difference.*section.changes) {
            const Box& box = change.after.empty() ? change.before : change.after;
            if (section.changes == &compare::Difference::walls)
                reportWall(change, findings);
            else if (!change.file.empty())
                findings.add({"stale", change.file, staleText(section, change, box),
                              box.empty() ? std::nullopt : std::optional(box.centre()), change.id});
            else
                ofManifest.push_back(staleText(section, change, box));
        }
    if (ofManifest.empty() && !isLayoutEqual)
        ofManifest.emplace_back("the manifest lists things in another order, or under other numbers");
    if (const std::size_t count = ofManifest.size(); count > 0)
        findings.add({"stale", manifestName,
                      fmt::format("out of date: {}{}", ofManifest.front(),
                                  count > 1 ? fmt::format(" (and {} more)", count - 1) : "")});
}

/// A game gets the zones at a place in the order of their cell.
void compareZoneOrder(const compare::Contents& baked, const compare::Contents& fresh, Findings& findings) {
    const auto isLabelEqual = [](const ZoneLabel& one, const ZoneLabel& other) { return one == other; };
    for (const auto& [cell, old, now] : compare::pairsOf(baked.cells, fresh.cells))
        if (old && now &&
            !std::equal((*old)->zones.begin(), (*old)->zones.end(), (*now)->zones.begin(),
                        (*now)->zones.end(), isLabelEqual))
            findings.add({"stale", objectsName(*cell), "out of date: the order of its zones has changed"});
}

/// Clipping moves each crossing by less than a thousandth of a pixel, and so hardly changes an area.
void compareZoneAreas(const Folder& folder, const Scene& scene, Findings& findings) {
    std::unordered_map<Hash, double> baked;
    for (const FolderFile& file : folder.files)
        for (const Zone& zone : file.objects.zones)
            baked[zoneKey(zone)] += areaOf(zone);
    for (const auto& [label, placed] : scene.zones) {
        double area = 0, perimeter = 0;
        for (const auto& [contour, shift] : placed) {
            area += contour->area() / (unitsPerPixel * unitsPerPixel);
            for (std::size_t i = 0; i < contour->edgeCount(); ++i)
                perimeter += length((contour->edgeEnd(i) - contour->points[i]).pixels());
        }
        if (const double found = baked[zoneKey(label)];
            std::abs(found - area) > 0.01 * perimeter + 1e-9 * area)
            findings.add(
                {"stale", manifestName,
                 fmt::format(
                     "out of date: a zone of layer \"{}\" covers {:.0f} square px, and {:.0f} in the map",
                     label.layer, found, area),
                 std::nullopt, label.id});
    }
}

} // namespace

void compareObjects(const Folder& folder, const Scene& scene, Workers& workers, Findings& findings) {
    const ObjectCells baker(scene, workers);
    const std::map<Cell, CellObjects> cells = freshCells(baker, scene, workers);
    const compare::LiveFiles live = freshLiveFiles(scene);
    const compare::Contents baked = folder.contents(), fresh(scene.layout, compare::pointersTo(cells), live);
    const compare::Difference difference = compareContents(baked, fresh, compare::Match::asStored, workers);
    reportChanges(difference, baked.layout == fresh.layout, findings);
    // Most changes of other things would change this file too, and say more.
    if (baked.layout.grid && difference.empty() && folder.wallsHash != hashBytes(baker.wallFile(workers)))
        findings.add(
            {"stale", allWallsName, "out of date: the walls of the walk grid differ from the map's"});
    if (difference.zones.empty() && difference.layers.empty()) {
        compareZoneOrder(baked, fresh, findings);
        compareZoneAreas(folder, scene, findings);
    }
}

} // namespace cellbake
