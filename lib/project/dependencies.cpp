#include "project/dependencies.hpp"

#include "format/baked_outputs.hpp"
#include "format/side_files.hpp"
#include "tiled/document.hpp"
#include "tiled/project.hpp"

#include <algorithm>

namespace cellbake {
namespace {

/// Leaves out packs and hidden files, which a bake into this same folder would write.
std::set<Path> sourceNamesIn(const Path& folder, FileFinder& finder) {
    std::set<Path> names;
    for (const auto& [foldedName, name] : finder.list(folder))
        if (!isHidden(name) && !isNamedAsPack(name))
            names.insert(name);
    return names;
}

} // namespace

Path nearestFolder(const Path& missing, FileFinder& finder) {
    for (const Path& place : selfAndParents(missing.parent_path())) {
        try {
            if (const auto found = finder.findEntry(place))
                return *found;
        } catch (const Error&) { // Two names differ only in case. Watch the folder above them.
        }
    }
    return missing.root_path();
}

void addSearchedFolders(std::set<Path>& paths, const Path& start, const std::optional<Path>& found) {
    for (const Path& folder : selfAndParents(start)) {
        if (!found && folder != start && !isWithin(folder, "."))
            return;
        paths.insert(folder);
        if (found && folder == found->parent_path())
            return;
    }
}

Dependencies::Dependencies(const Outcome& outcome, FileFinder& finder)
    : read_(outcome.filesRead), missed_(outcome.filesMissed), mapFolders_{outcome.job.input.parent_path()},
      output_(absolutePath(outcome.job.output)), folderVersion_(outcome.folderVersion),
      manifestVersion_(outcome.manifestVersion), fileCount_(outcome.report.changes.files),
      isPack_(outcome.job.isPack), hasFailed_(outcome.error.has_value()) {
    for (const Path& file : read_) // The maps of a world.
        if (tiled::kindByExtension(file) == tiled::DocumentKind::map)
            mapFolders_.insert(file.parent_path());
    for (const Path& path : read_)
        if (finder.tree().kindOf(utf8(path)) == EntryKind::folder)
            listed_.emplace(path, sourceNamesIn(path, finder));
    // With several projects in one folder, an edit to any of them may change which one is used.
    for (const Path& folder : mapFolders_)
        for (const Path& project : tiled::nearestProjects(folder, finder))
            read_.insert(project);
}

void Dependencies::addWatched(std::set<Path>& paths, FileFinder& finder) const {
    paths.insert(read_.begin(), read_.end());
    paths.insert({output_, output_ / manifestName});
    for (const Path& file : missed_)
        paths.insert(nearestFolder(file, finder));
    for (const Path& folder : mapFolders_)
        for (const Path& place : selfAndParents(folder))
            paths.insert(place);
}

bool Dependencies::isOutdatedBy(const std::set<Path>& changed, FileFinder& finder) const {
    const auto hasChanged = [&](const Path& path) { return changed.contains(path); };
    const auto outdates = [&](const Path& path) {
        return hasChanged(path) &&
               (!listed_.contains(path) || listed_.at(path) != sourceNamesIn(path, finder));
    };
    return std::any_of(read_.begin(), read_.end(), outdates) || findsNewFile(finder) ||
           ((hasChanged(output_) || hasChanged(output_ / manifestName)) && isOutputDamaged());
}

bool Dependencies::findsNewFile(FileFinder& finder) const {
    for (const Path& folder : mapFolders_)
        for (const Path& project : tiled::nearestProjects(folder, finder))
            if (!read_.contains(project))
                return true;
    return std::any_of(missed_.begin(), missed_.end(), [&](const Path& file) {
        try {
            const auto found = finder.find(file);
            return found && !read_.contains(*found);
        } catch (const Error&) { // Two names differ only in case. A failed bake has said so.
            return !hasFailed_;
        }
    });
}

bool Dependencies::isOutputDamaged() const {
    const bool isManifestSame = os::versionOf(lastFileOf(output_)) == manifestVersion_;
    if (hasFailed_) // The user may have removed what made it fail.
        return !isManifestSame || os::versionOf(output_) != folderVersion_;
    if (isPack_)
        return os::versionOf(output_) == os::FileVersion{};
    if (!hasOurManifest(output_))
        return true;
    const std::vector<TreeEntry> entries = DiskTree(output_).list("");
    const auto isOurs = [](const TreeEntry& entry) { return parseFileName(entry.name).has_value(); };
    // A changed manifest means that another build wrote here. Baking again could go back and forth for ever.
    return isManifestSame && std::size_t(std::count_if(entries.begin(), entries.end(), isOurs)) < fileCount_;
}

void Dependencies::addFoldersForDepfile(std::set<Path>& paths, FileFinder& finder) const {
    for (const Path& file : missed_)
        paths.insert(nearestFolder(file, finder));
    for (const Path& folder : mapFolders_) {
        const std::vector<Path> projects = tiled::nearestProjects(folder, finder);
        addSearchedFolders(paths, folder, projects.empty() ? std::nullopt : std::optional(projects.front()));
    }
}

namespace fs = std::filesystem;
namespace {

std::string escaped(std::string_view name) {
    // Make and Ninja share no escape for these. Make takes ? as a wildcard that finds the file; Ninja finds
    // no such file, and so always bakes.
    constexpr std::string_view unwritable = "\\;=|%*<>\"`";
    std::string text;
    for (const char c : name) {
        const bool isDriveColon = c == ':' && text.size() == 1 && name.substr(2).starts_with('/');
        if (static_cast<unsigned char>(c) < ' ' || unwritable.find(c) != std::string_view::npos)
            text += '?';
        else if (c == '$')
            text += "$$";
        else if (c == ' ' || c == '#' || (c == ':' && !isDriveColon))
            text += {'\\', c};
        else
            text += c;
    }
    return text;
}

} // namespace

void touch(const Path& file) {
    createFolders(absolutePath(file).parent_path());
    if (!fs::exists(file))
        writeFile(file, "");
    fs::last_write_time(file, fs::file_time_type::clock::now());
}

void writeDepfile(const Path& depfile, const std::vector<Path>& targets, const std::set<Path>& sources) {
    std::string rule, emptyRules;
    for (const Path& target : targets)
        rule += (rule.empty() ? "" : " ") + escaped(utf8(target.lexically_normal()));
    rule += ':';
    // CMake names the target by its full path, and would read relative sources from its binary folder.
    const bool isAbsolute = !targets.empty() && targets.front().is_absolute();
    for (const Path& source : sources) {
        const std::string name = escaped(isAbsolute ? utf8(source) : displayName(source));
        rule += " \\\n  " + name;
        // So that a deleted source makes Make bake again, and not stop.
        emptyRules += '\n' + name + ":\n";
    }
    const std::string text = rule + '\n' + emptyRules;
    if (readFileIfPossible(depfile) != text)
        writeSideFile(depfile, SideFile::depfile, text);

    auto newest = fs::file_time_type::min();
    std::error_code ignored;
    for (const Path& source : sources)
        newest = std::max(newest, fs::last_write_time(source, ignored));
    for (const Path& target : targets)
        if (fs::last_write_time(target) < newest)
            touch(target);
}

bool isBuildFolder(const Path& path) {
    const auto marks = {"build.ninja", ".ninja_lock", ".ninja_log", "CMakeCache.txt"};
    std::error_code ignored;
    return fs::is_directory(path, ignored) && std::any_of(marks.begin(), marks.end(), [&](const char* name) {
               return exists(path / name, ignored);
           });
}

} // namespace cellbake
