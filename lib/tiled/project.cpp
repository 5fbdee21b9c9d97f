#include "tiled/project.hpp"

#include "tiled/document.hpp"
#include "tiled/references.hpp"

namespace cellbake::tiled {

std::vector<Path> nearestProjects(const Path& folder, FileFinder& finder) {
    for (const Path& place : selfAndParents(folder))
        if (const std::vector<Path>& projects = finder.listEndingIn(place, ".tiled-project");
            !projects.empty())
            return projects;
    return {};
}

std::optional<Path> findProject(const Path& folder, FileFinder& finder) {
    const auto listsFolder = [&](const Path& project) {
        const std::vector<Path> listed = projectFolders(project, finder.tree());
        return std::any_of(listed.begin(), listed.end(),
                           [&](const Path& root) { return isWithin(folder, root); });
    };
    const std::vector<Path> projects = nearestProjects(folder, finder);
    if (projects.empty())
        return std::nullopt;
    const auto listing =
        projects.size() > 1 ? std::find_if(projects.begin(), projects.end(), listsFolder) : projects.end();
    return listing != projects.end() ? *listing : projects.front();
}

std::vector<Path> projectFolders(const Path& project, const FileSource& files) {
    const Document document = openDocument(project, DocumentKind::project, files);
    std::vector<Path> folders;
    for (const pugi::xml_node node : document->root().children("folder"))
        folders.push_back(absolutePath(referredPath(document.folder(), document->text(node, "value"))));
    return folders;
}

} // namespace cellbake::tiled
