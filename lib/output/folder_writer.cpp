#include "output/folder_writer.hpp"

#include "core/text.hpp"
#include "core/unicode.hpp"
#include "tiled/document.hpp"

#include <fmt/format.h>

#include <utility>

namespace cellbake {
namespace {

[[noreturn]] void refuse(const FileTree& folder, std::string_view file) {
    throw Error(folder.describe(""),
                fmt::format("holds {}, which cellbake did not write; choose another folder with -o, or move "
                            "manifest.json and all cell files out of this one",
                            file));
}

std::optional<FileRecord> recordOf(const FileTree& folder, const std::string& name) {
    try {
        return FileRecord::of(folder.read(name));
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::optional<FullManifest> readIfFinished(const std::string& text, const std::string& name) {
    try {
        return readFullManifest(text, name);
    } catch (const NewerFormat&) {
        throw;
    } catch (const Error&) {
        return std::nullopt; // This run makes everything again.
    }
}

std::string textOf(const FileTree& folder, const std::string& name) {
    try {
        return withUnixLineEnds(folder.read(name));
    } catch (const Error&) {
        return {};
    }
}

bool mayReferToParts(const std::string& name) {
    return tiled::kindByExtension(pathFromUtf8(name)) || matchesGlob("*.json", name) ||
           matchesGlob("*.xml", name);
}

/// Gives the `kept` files, the `removable` files that they name, those that these name, and so on. The text
/// is searched and not parsed, since a file that is broken in mid-edit still needs its tilesets.
std::vector<std::string> neededBy(std::vector<std::string> kept, std::set<std::string> removable,
                                  const FileTree& folder) {
    for (std::size_t i = 0; i < kept.size() && !removable.empty(); ++i) {
        const std::string text = folded(textOf(folder, kept[i]));
        const bool hasPatterns = text.find("\"regexp\"") != std::string::npos;
        if (hasPatterns)
            for (const std::string& name : std::exchange(removable, {}))
                kept.push_back(name);
        for (std::size_t end = 0; (end = text.find_first_of("\"'", end + 1)) != std::string::npos;) {
            const std::size_t start = text.find_last_of("\"'/\\", end - 1) + 1;
            if (auto named = removable.extract(text.substr(start, end - start)))
                kept.push_back(std::move(named.value()));
        }
    }
    return kept;
}

} // namespace

bool Survey::isIntact(std::string_view name) const {
    const auto found = ownFiles.find(name);
    if (!last || found == ownFiles.end())
        return false;
    const auto recorded = last->files.find(name);
    return recorded != last->files.end() && recorded->second == found->second;
}

Survey surveyFolder(const FileTree& folder, Workers& workers) {
    Survey survey;
    std::vector<decltype(survey.ownFiles)::iterator> readable;
    bool hasManifest = false;
    for (auto& [name, kind] : folder.list("")) {
        if (name == manifestName)
            hasManifest = true;
        else if (!parseFileName(name))
            survey.otherFiles.push_back(std::move(name));
        else if (const auto file = survey.ownFiles.try_emplace(std::move(name)).first;
                 kind == EntryKind::file)
            readable.push_back(file);
    }
    if (!hasManifest) {
        for (const auto& [name, file] : survey.ownFiles)
            if (isGameFile(name))
                refuse(folder, name);
        return survey;
    }
    survey.manifestText = folder.read(manifestName);
    // An empty manifest counts as ours, since a power cut can leave one.
    if (!survey.manifestText.empty() && !isOurManifest(survey.manifestText))
        refuse(folder, "a manifest.json");
    workers.run({[&] { survey.last = readIfFinished(survey.manifestText, folder.describe(manifestName)); },
                 [&] {
                     workers.forEach(readable.size(), [&](std::size_t i) {
                         readable[i]->second = recordOf(folder, readable[i]->first);
                     });
                 }});
    return survey;
}

Survey sparingUserMaps(Survey survey, const FileTree& folder, const NamedTexts& wanted) {
    const std::map<std::string_view, std::string_view> newText(wanted.begin(), wanted.end());
    for (const auto& [name, text] : wanted)
        survey.tiledFiles.insert(hashBytes(text));
    std::vector<std::string> kept;
    std::copy_if(survey.otherFiles.begin(), survey.otherFiles.end(), std::back_inserter(kept),
                 mayReferToParts);
    std::set<std::string> removable;
    for (const auto& [name, file] : survey.ownFiles) {
        if (isGameFile(name))
            continue;
        const auto replacement = newText.find(name);
        const bool isIntact = survey.isIntact(name);
        const std::string text = file && !isIntact ? textOf(folder, name) : "";
        const Hash hash = isIntact ? file->hash : hashBytes(text);
        // An unfinished manifest, or one with merge conflicts, cannot be parsed but still holds the hashes.
        if (isIntact || (file && survey.manifestText.find(hashText(hash)) != std::string::npos)) {
            survey.tiledFiles.insert(hash);
            if (replacement == newText.end())
                removable.insert(name);
        } else if (replacement == newText.end()) {
            kept.push_back(name);
        } else if (!file ||
                   !replacement->second.starts_with(text)) { // A stopped run may have left half of it.
            throw Error(folder.describe(name), "is not as cellbake wrote it, and this run would replace it; "
                                               "move it out of the folder, or delete it");
        }
    }
    for (const std::string& name : neededBy(std::move(kept), std::move(removable), folder))
        survey.ownFiles.erase(name);
    return survey;
}

void refuseToOverwrite(const std::set<Path>& sources, const Path& folder, const Survey& survey) {
    std::error_code ignored;
    for (const Path& source : sources)
        if (survey.ownFiles.contains(utf8(source.filename())) &&
            equivalent(source.parent_path(), folder, ignored))
            throw Error(displayName(source), "is both a source and an output; choose another folder with -o");
}

void FolderWriter::markUnfinished() {
    if (!isUnfinished_)
        folder_.replace(manifestName, unfinishedManifest(survey_.tiledFiles));
    isUnfinished_ = true;
}

void FolderWriter::put(const std::string& name, std::string_view bytes, Hash madeFrom) {
    const FileRecord file = FileRecord::of(bytes);
    const auto old = survey_.ownFiles.find(name);
    {
        const std::lock_guard lock(mutex_);
        added_.files.emplace(name, file);
        if (madeFrom != 0)
            added_.record.madeFrom.emplace(name, madeFrom);
        if (old != survey_.ownFiles.end() && old->second == file)
            return;
        markUnfinished();
        ++changes_.written;
    }
    // Writing into the old file would also change whatever it is linked to.
    if (old != survey_.ownFiles.end())
        folder_.remove(name);
    folder_.write(name, bytes);
}

OutputChanges FolderWriter::commit(FullManifest& manifest) {
    manifest.files.merge(added_.files);
    manifest.record.madeFrom.merge(added_.record.madeFrom);
    for (const auto& [name, file] : survey_.ownFiles) {
        if (manifest.files.contains(name))
            continue;
        markUnfinished();
        folder_.remove(name);
        ++changes_.removed;
    }
    for (const auto& [name, file] : manifest.files)
        changes_.bytes += file.bytes;
    changes_.files = manifest.files.size();

    const std::string text = writeManifest(manifest, manifest.record);
    // Replacing the manifest also clears away the temporary one of a run that was killed.
    const bool hasLeftover = std::count(survey_.otherFiles.begin(), survey_.otherFiles.end(),
                                        std::string(manifestName) + ".tmp") > 0;
    if (isUnfinished_ || hasLeftover || text != survey_.manifestText)
        folder_.replace(manifestName, text);
    return changes_;
}

} // namespace cellbake
