#include "lint/lint.hpp"

#include "lint/near_misses.hpp"
#include "lint/picture.hpp"
#include "lint/places.hpp"
#include "lint/references.hpp"
#include "lint/walk.hpp"
#include "scene/build_scene.hpp"
#include "tiled/maps.hpp"

namespace cellbake::lint {

Report lint(const Job& job, InputFiles& files, SourceImages& images, Workers& workers, Notes& notes) {
    Notes forBuild;
    const std::vector<tiled::Map> maps = tiled::readMaps(job.input, files, workers, forBuild);
    const Scene scene = buildScene(job.input, maps, job.bakeOptions, files, images, workers, forBuild);
    const Level level(maps, scene, job.options, workers);

    Report report;
    report.hasStart = level.hasStart();
    Findings findings(job.options.off);
    if (findings.wants(Kind::nearMiss))
        findNearMisses(level, findings);
    if (findings.wants(Kind::dangling))
        findDangling(level, job, files.finder(), findings);
    const std::set<const Thing*> misplaced = findMisplaced(level, findings);
    std::vector<Trapezoid> reached;
    if (!job.options.starts.empty()) {
        const Teleports teleports(level, job);
        report.hasWayIn = report.hasStart || !teleports.arrivals.empty();
        if (report.hasWayIn &&
            (findings.wants(Kind::unreachable) || findings.wants(Kind::escape) || job.picture))
            reached = walk(level, job, teleports, misplaced, findings);
    }
    report.findings = std::move(findings).sorted(notes);
    if (job.picture)
        report.picture = drawPicture(bakedInMemory(job, files, images, workers), level, reached,
                                     report.findings, *job.picture);
    return report;
}

} // namespace cellbake::lint
