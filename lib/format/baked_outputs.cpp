#include "format/baked_outputs.hpp"

#include "core/files.hpp"
#include "core/text.hpp"
#include "core/unicode.hpp"
#include "format/manifest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace cellbake {

namespace fs = std::filesystem;

bool hasOurManifest(const Path& folder) {
    const auto text = readFileIfPossible(folder / manifestName);
    return text && (text->empty() || isOurManifest(*text));
}

bool looksBaked(const Path& folder) {
    std::error_code ignored;
    return hasOurManifest(folder) ||
           std::any_of(fs::directory_iterator(folder, ignored), {},
                       [](const auto& entry) { return isGameFile(utf8(entry.path().filename())); });
}

bool isBakedOutput(const Path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored) ? looksBaked(path)
                                           : isNamedAsPack(path) && !utf8(path.filename()).starts_with("._");
}

std::vector<Path> bakedOutputs(const Path& folder, bool isDeep) {
    std::vector<Path> found;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder, ignored)) {
        const bool isFolder = entry.is_directory(ignored);
        if (isBakedOutput(entry))
            found.push_back(entry);
        if (isDeep && isFolder && !entry.is_symlink(ignored) && !isHidden(entry))
            for (const Path& deeper : bakedOutputs(entry, isDeep))
                found.push_back(deeper);
    }
    std::sort(found.begin(), found.end());
    return found;
}

std::vector<Path> bakedSubfolders(const Path& folder, bool isDeep) {
    std::vector<Path> found = bakedOutputs(folder, isDeep);
    std::erase_if(found, [](const Path& output) { return !fs::is_directory(output); });
    return found;
}

bool isNamedAsPack(const Path& path) {
    return folded(utf8(path.extension())) == packExtension;
}

std::string removalAdvice(const Path& output) {
    std::error_code ignored;
    if (!fs::is_directory(output, ignored))
        return "delete it";
    const bool hasManifest = fs::exists(output / manifestName, ignored);
    std::set<std::string> extensions;
    bool holdsMore = false;
    for (const auto& entry : fs::directory_iterator(output, ignored)) {
        if (const std::string name = utf8(entry.path().filename()); isGameFile(name))
            extensions.insert(utf8(entry.path().extension()));
        else
            holdsMore |= name != manifestName;
    }
    const std::string files =
        extensions.empty() ? "baked files" : fmt::format("baked {} files", joinedWith(extensions, ", "));
    if (hasManifest && !hasOurManifest(output))
        return fmt::format("move manifest.json, and any {}, out of the folder", files);
    if (!holdsMore)
        return "delete the folder";
    return fmt::format("remove {}the {}, but keep the folder's other files",
                       hasManifest ? "manifest.json and " : "", files);
}

Path lastFileOf(const Path& output) {
    std::error_code ignored;
    return is_regular_file(output, ignored) ? output : output / manifestName;
}

} // namespace cellbake
