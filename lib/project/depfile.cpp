#include "project/depfile.hpp"

#include "format/side_files.hpp"

namespace cellbake {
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
