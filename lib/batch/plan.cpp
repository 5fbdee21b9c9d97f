#include "batch/plan.hpp"

#include "batch/discovery.hpp"
#include "batch/subfolders.hpp"
#include "core/file_finder.hpp"
#include "tiled/document.hpp"
#include "tiled/maps.hpp"
#include "tiled/project.hpp"

namespace cellbake {
namespace {

/// One spelling for a file, whichever links lead to it.
Path identityOf(const Path& file) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(findFile(file).value_or(file), ignored);
}

/// What the map or world reads, even if it then fails.
std::set<Path> filesReadBy(const Path& map, Workers& workers) {
    InputFiles files;
    Notes unheard;
    try {
        tiled::readMaps(map, files, workers, unheard);
    } catch (const Error&) {
    }
    return std::move(files.used);
}

/// Where to look for the maps that use a tileset, when no cellbake.toml says.
Path surroundings(const Path& sharedFile) {
    const Path folder = absolutePath(sharedFile).parent_path();
    return tiled::findProject(folder).value_or(isWithin(folder, ".") ? absolutePath(".") : folder);
}

BakeJob jobFor(const PlanRequest& request, const Path& map, const std::optional<std::string>& subfolder) {
    BakeJob job{map, request.output, request.options};
    for (std::string& root : job.options.imageRoots)
        root = relativeName(pathFromUtf8(root), map.parent_path());
    if (subfolder) {
        job.output /= pathFromUtf8(*subfolder);
        if (!job.options.srcPrefix.empty())
            job.options.srcPrefix += *subfolder + '/';
    }
    return job;
}

} // namespace

Plan makePlan(const PlanRequest& request, Workers& workers) {
    std::vector<Path> named, shared;
    for (const Path& input : request.inputs)
        (isSharedFile(input) ? shared : named).push_back(absolutePath(input));
    for (const Path& file : shared)
        if (!findFile(file))
            throw Error(displayName(file), "there is no such file");

    // Subfolders are named among all the maps that could be there, so that a map's name does not depend on
    // which others are baked with it.
    const bool isProject = !request.projectInputs.empty();
    std::vector<Path> scope = isProject ? request.projectInputs : named;
    if (!isProject)
        std::transform(shared.begin(), shared.end(), std::back_inserter(scope), surroundings);
    const Discovery all = discoverMaps(scope);
    const bool isWhole = shared.empty() && (!isProject || request.inputs == request.projectInputs);
    const std::vector<Path> chosen = isWhole ? all.maps : discoverMaps(named).maps;

    Plan plan{{}, isBatch(isProject ? request.projectInputs : request.inputs), all.looked, {}};
    const std::vector<std::string> names = subfolderNames(all.maps);
    std::set<Path> wanted;
    for (const std::vector<Path>& files : {chosen, shared})
        for (std::size_t i = 0; i < files.size() && !isWhole; ++i)
            wanted.insert(identityOf(files[i]));
    std::set<Path> unserved = wanted, outputs;
    for (std::size_t i = 0; i < all.maps.size(); ++i) {
        const Path& map = all.maps[i];
        bool isDue = isWhole;
        if (!isWhole) {
            const bool looksInside =
                !shared.empty() || tiled::kindByExtension(map) == tiled::DocumentKind::world;
            for (const Path& file : looksInside ? filesReadBy(map, workers) : std::set{map}) {
                const Path identity = identityOf(file);
                isDue |= wanted.contains(identity);
                unserved.erase(identity);
            }
        }
        if (isDue)
            outputs.insert(
                plan.jobs
                    .emplace_back(jobFor(request, map, plan.isBatch ? std::optional(names[i]) : std::nullopt))
                    .output);
    }
    if (chosen.empty() && !named.empty())
        throw Error(displayName(named.front()), "holds no Tiled map");
    for (std::size_t i = 0; i < chosen.size() && !unserved.empty(); ++i)
        if (unserved.contains(identityOf(chosen[i])))
            throw Error(displayName(chosen[i]), findFile(chosen[i])
                                                    ? "is not among the maps of cellbake.toml; add it to "
                                                      "`input` there, or name a folder with -o"
                                                    : "there is no such file");

    if (isWhole && plan.isBatch && !all.looked.empty())
        for (const Path& folder : bakedSubfolders(request.output))
            if (!outputs.contains(folder))
                plan.orphans.push_back(folder);
    return plan;
}

} // namespace cellbake
