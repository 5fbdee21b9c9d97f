#include "format/side_files.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/unicode.hpp"
#include "format/names.hpp"

#include <algorithm>
#include <sstream>

namespace cellbake {
namespace fs = std::filesystem;
namespace {

/// A depfile holds rules without recipes. A line of YAML looks like such a rule too, so a file must also
/// start as ours do, or be named *.d or *.dep.
bool isDepfile(const Path& path, const std::string& text) {
    const bool saysSo = path.extension() == ".d" || path.extension() == ".dep";
    std::istringstream lines(text);
    bool isFirst = true, isContinued = false;
    for (std::string line; std::getline(lines, line); isFirst = false) {
        const std::string_view words = trimmed(line);
        if (isFirst && !saysSo && !words.ends_with(": \\"))
            return false;
        const bool isRule = words.ends_with(':') || words.find(": ") != std::string_view::npos;
        if (!words.empty() && !isContinued && (!isRule || isSpace(line.front())))
            return false;
        isContinued = words.ends_with('\\');
    }
    return true;
}

bool hasBakedName(const Path& path, SideFile kind) {
    std::error_code ignored;
    const Path real = fs::weakly_canonical(absolutePath(path), ignored);
    const std::string name = utf8(real.filename());
    return (parseFileName(name) || (name == manifestName && kind != SideFile::stamp)) &&
           fs::exists(real.parent_path() / manifestName, ignored);
}

} // namespace

void checkSideFile(const Path& path, SideFile kind, const std::set<Path>& filesRead) {
    const auto refuse = [&](const std::string& cause) {
        throw Error(displayName(path), cause + "; choose another name");
    };
    std::error_code ignored;
    if (hasBakedName(path, kind))
        refuse("is a name that the baked folder uses");
    if (!fs::exists(path, ignored))
        return;
    if (std::any_of(filesRead.begin(), filesRead.end(),
                    [&](const Path& source) { return fs::equivalent(source, path, ignored); }))
        refuse("is read by this run");
    if (fs::is_directory(path, ignored))
        refuse("is a folder");
    if (kind == SideFile::stamp || !fs::is_regular_file(path, ignored))
        return;
    const std::string old = readFile(path);
    if (kind == SideFile::picture && !old.empty() && !old.starts_with("\x89PNG"))
        refuse("exists and is not a PNG, so it is not replaced");
    if (kind == SideFile::depfile && !isDepfile(path, old))
        refuse("exists and is not a depfile, so it is not replaced");
}

void writeSideFile(const Path& path, SideFile kind, std::string_view bytes, const std::set<Path>& filesRead) {
    checkSideFile(path, kind, filesRead);
    createFolders(absolutePath(path).parent_path());
    replaceUsersFile(path, bytes);
}

Path pictureOfMap(const Path& picture, const std::string& mapName) {
    const Path name = pathFromUtf8(mapName + ".png");
    if (folded(utf8(picture.extension())) != ".png")
        return picture / name;
    return (picture.parent_path() / picture.stem()).concat("-") += name;
}

} // namespace cellbake
