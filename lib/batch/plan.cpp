#include "batch/plan.hpp"

#include "batch/discovery.hpp"
#include "tiled/document.hpp"
#include "tiled/maps.hpp"
#include "tiled/project.hpp"

namespace cellbake {
namespace {

bool isSameFile(const Path& a, const Path& b) {
    std::error_code ignored;
    return a == b || std::filesystem::equivalent(a, b, ignored);
}

bool holdsAny(const std::set<Path>& files, const std::vector<Path>& wanted) {
    return std::any_of(files.begin(), files.end(), [&](const Path& file) {
        return std::any_of(wanted.begin(), wanted.end(),
                           [&](const Path& other) { return isSameFile(file, other); });
    });
}

/// Whether the map reads one of `files`, even if it then fails.
bool reads(const Path& map, const std::vector<Path>& files, Workers& workers) {
    tiled::Reading reading{workers};
    try {
        tiled::readMaps(map, reading);
    } catch (const Error&) {
    }
    return holdsAny(reading.filesRead, files);
}

/// Where to look for the maps that use a tileset, when no cellbake.toml says.
Path surroundings(const Path& sharedFile) {
    const Path folder = absolutePath(sharedFile).parent_path();
    return tiled::findProject(folder).value_or(isWithin(folder, ".") ? absolutePath(".") : folder);
}

bool looksBaked(const Path& folder) {
    if (const auto manifest = readFileIfPossible(folder / manifestName); manifest && isOurManifest(*manifest))
        return true;
    std::error_code ignored;
    return std::any_of(std::filesystem::directory_iterator(folder, ignored), {},
                       [](const auto& entry) { return isGameFile(utf8(entry.path().filename())); });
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
    for (std::size_t i = 0; i < all.maps.size(); ++i) {
        const Path& map = all.maps[i];
        const bool isWorld = tiled::kindByExtension(map) == tiled::DocumentKind::world;
        if (!isWhole && !holdsAny({map}, chosen) && (shared.empty() || !reads(map, shared, workers)) &&
            (!isWorld || !reads(map, chosen, workers)))
            continue;
        plan.jobs.push_back(jobFor(request, map, plan.isBatch ? std::optional(names[i]) : std::nullopt));
    }
    if (chosen.empty() && !named.empty())
        throw Error(displayName(named.front()), "holds no Tiled map");
    for (std::size_t i = 0; i < chosen.size() && !isWhole; ++i)
        if (std::none_of(plan.jobs.begin(), plan.jobs.end(),
                         [&](const BakeJob& job) { return isSameFile(job.input, chosen[i]); }) &&
            std::none_of(plan.jobs.begin(), plan.jobs.end(),
                         [&](const BakeJob& job) { return reads(job.input, {chosen[i]}, workers); }))
            throw Error(displayName(chosen[i]), findFile(chosen[i])
                                                    ? "is not among the maps of cellbake.toml; add it to "
                                                      "`input` there, or name a folder with -o"
                                                    : "there is no such file");

    if (isWhole && plan.isBatch && !all.looked.empty())
        for (const Path& folder : bakedSubfolders(request.output))
            if (std::none_of(plan.jobs.begin(), plan.jobs.end(),
                             [&](const BakeJob& job) { return job.output == folder; }))
                plan.orphans.push_back(folder);
    return plan;
}

std::vector<Path> bakedSubfolders(const Path& folder) {
    std::vector<Path> found;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored))
        if (entry.is_directory(ignored) && looksBaked(entry.path()))
            found.push_back(entry.path());
    std::sort(found.begin(), found.end());
    return found;
}

} // namespace cellbake
