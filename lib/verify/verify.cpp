#include "verify/verify.hpp"

#include "bake/painting_limit.hpp"
#include "scene/build_scene.hpp"
#include "tiled/maps.hpp"
#include "verify/checks.hpp"

#include <set>
#include <utility>

namespace cellbake {
namespace {

using MapAreas = std::vector<std::pair<Path, Rect>>;

/// In a world, the topmost map at the finding's point.
Path mapOf(const Finding& finding, const MapAreas& maps, const Path& source) {
    const auto map = std::find_if(maps.rbegin(), maps.rend(), [&](const auto& one) {
        return finding.point && one.second.overlaps(Box{*finding.point, *finding.point}.pixels());
    });
    return map == maps.rend() ? source : map->first;
}

/// Names the changed map in each finding that says a file is out of date. Damaged files are passed over: they
/// differ from the map too, but not because it has changed.
void blameMaps(std::vector<Finding>& findings, const MapAreas& maps, const Path& source) {
    const auto isOutdated = [](const Finding& finding) {
        return finding.kind == "stale" || finding.kind == "lost" || finding.kind == "invented";
    };
    std::set<std::string> damaged;
    for (const Finding& finding : findings)
        if (!isOutdated(finding))
            damaged.insert(finding.file);
    for (Finding& finding : findings)
        if (isOutdated(finding) && !damaged.contains(finding.file))
            finding.map = displayName(mapOf(finding, maps, source));
}

} // namespace

Verdict verify(const Path& path, const std::optional<Path>& source, InputFiles& files, Workers& workers) {
    Findings findings;
    std::optional<Folder> folder = readFolder(path, workers, findings);
    if (folder)
        workers.run({[&] { checkPieces(*folder, findings); }, [&] { checkImages(*folder, findings); },
                     [&] { checkObjects(*folder, findings); }, [&] { checkTiles(*folder, findings); }});
    MapAreas areas;
    if (folder && source) {
        SourceImages images;
        Notes unheard;
        BakeOptions options = folder->manifest.record.options;
        std::vector<tiled::Map> maps = tiled::readMaps(*source, files, workers, unheard);
        Scene scene = buildScene(*source, maps, options, files, images, workers, unheard);
        checkDrawing(scene, folder->manifest.isPack);
        const std::vector<Sprite> tiledOrder = leaveOutWhatIsNew(scene, *folder);
        for (const tiled::Map& map : std::exchange(maps, {}))
            areas.emplace_back(map.path, screenRect(map));
        workers.run({[&] { compareObjects(*folder, scene, workers, findings); },
                     [&] { comparePixels(*folder, scene, tiledOrder, workers, findings); }});
    }
    Verdict verdict{std::move(findings).sorted(), std::move(folder)};
    if (source)
        blameMaps(verdict.findings, areas, *source);
    return verdict;
}

} // namespace cellbake
