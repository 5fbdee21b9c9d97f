#include "format/side_files.hpp"

#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/text.hpp"
#include "core/unicode.hpp"
#include "format/names.hpp"
#include "image/png_layout.hpp"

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

constexpr std::size_t pngEndBytes = 12;

/// The PNG with a text chunk that says we drew it. The chunk holds a hash of all before it, so a picture that
/// someone has painted on is no longer ours, even if their editor keeps the chunk.
std::string marked(std::string_view png) {
    using namespace std::string_literals;
    std::string bytes(png.substr(0, png.size() - pngEndBytes));
    png::appendChunk(bytes, "tEXt", "Software\0cellbake "s + hashText(hashBytes(bytes)));
    return bytes += png.substr(png.size() - pngEndBytes);
}

bool isMarked(std::string bytes) {
    static const std::size_t tailBytes = marked(std::string(pngEndBytes, '\0')).size();
    const std::string whole = bytes;
    return bytes.size() > tailBytes &&
           marked(bytes.erase(bytes.size() - tailBytes, tailBytes - pngEndBytes)) == whole;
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
    if (kind == SideFile::picture && !old.empty() && !isMarked(old))
        refuse("exists and is not a picture as cellbake drew it, so it is not replaced unless you delete it");
    if (kind == SideFile::depfile && !isDepfile(path, old))
        refuse("exists and is not a depfile, so it is not replaced");
}

void writeSideFile(const Path& path, SideFile kind, std::string_view bytes, const std::set<Path>& filesRead) {
    checkSideFile(path, kind, filesRead);
    createFolders(absolutePath(path).parent_path());
    replaceUsersFile(path, kind == SideFile::picture ? marked(bytes) : std::string(bytes));
}

Path pictureOfMap(const Path& picture, const std::string& mapName) {
    const Path name = pathFromUtf8(mapName + ".png");
    if (folded(utf8(picture.extension())) != ".png")
        return picture / name;
    return (picture.parent_path() / picture.stem()).concat("-") += name;
}

} // namespace cellbake
