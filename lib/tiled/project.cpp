#include "tiled/project.hpp"

#include "tiled/document.hpp"
#include "tiled/references.hpp"

namespace cellbake::tiled {

std::optional<Path> findProject(const Path& folder, FileFinder& finder) {
    const auto listsFolder = [&](const Path& project) {
        const std::vector<Path> listed = projectFolders(project, finder.tree());
        return std::any_of(listed.begin(), listed.end(),
                           [&](const Path& root) { return isWithin(folder, root); });
    };
    for (Path place = absolutePath(folder);; place = place.parent_path()) {
        std::set<Path> projects;
        for (const auto& [name, file] : finder.list(place))
            if (name.ends_with(".tiled-project") && !isHidden(file))
                projects.insert(place / file);
        if (!projects.empty()) {
            const auto listing = projects.size() > 1
                                     ? std::find_if(projects.begin(), projects.end(), listsFolder)
                                     : projects.end();
            return listing != projects.end() ? *listing : *projects.begin();
        }
        if (!place.has_relative_path())
            return std::nullopt;
    }
}

std::vector<Path> projectFolders(const Path& project, const FileSource& files) {
    const Document document = openDocument(project, DocumentKind::project, files);
    std::vector<Path> folders;
    for (const pugi::xml_node node : document->root().children("folder"))
        folders.push_back(absolutePath(referredPath(document.folder(), document->text(node, "value"))));
    return folders;
}

} // namespace cellbake::tiled
