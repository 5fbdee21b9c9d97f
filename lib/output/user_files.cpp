#include "output/user_files.hpp"

#include "core/text.hpp"
#include "core/unicode.hpp"
#include "tiled/document.hpp"

#include <utility>

namespace cellbake {
namespace {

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

} // namespace cellbake
