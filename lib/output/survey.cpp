#include "output/survey.hpp"

#include <fmt/format.h>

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

} // namespace cellbake
