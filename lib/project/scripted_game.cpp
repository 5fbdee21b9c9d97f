#include "project/scripted_game.hpp"

#include "core/files.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace cellbake {
namespace {

/// By name. Empty when the folder cannot be read.
std::set<Path> visibleEntriesOf(const Path& folder) {
    std::set<Path> entries;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored))
        if (!isHidden(entry.path()))
            entries.insert(entry.path());
    return entries;
}

bool mentions(const Path& file, std::initializer_list<std::string_view> phrases) {
    const std::string text =
        std::filesystem::is_regular_file(file) ? readFileIfPossible(file).value_or("") : "";
    return std::ranges::any_of(phrases, [&](auto phrase) { return text.find(phrase) != std::string::npos; });
}

bool usesPhaser(const Path& file) {
    if (file.filename() == "package.json")
        return mentions(file, {"\"phaser\":"});
    return file.extension() == ".html" && mentions(file, {"phaser.js", "phaser.min.js", "phaser.esm."});
}

/// Escapes only what a browser would take for something else.
std::string urlOf(std::string_view path) {
    std::string url;
    for (const char c : path)
        url += c == '%' || c == '#' || c == '?' ? fmt::format("%{:X}", int(c)) : std::string(1, c);
    return url;
}

/// The folder whose files a page can fetch as they are.
Path servedFolderOf(const Path& project) {
    if (mentions(project / "package.json", {"\"vite\":"}))
        return project / "public";
    for (const char* name : {"public", "static"})
        if (std::filesystem::is_directory(project / name) &&
            std::filesystem::exists(project / "package.json"))
            return project / name;
    return project;
}

} // namespace

Path ScriptedGame::folderForPacks() const {
    for (const Path& entry : visibleEntriesOf(folder))
        if (const Path name = entry.filename();
            (name == "assets" || name == "Assets" || name == "data") && std::filesystem::is_directory(entry))
            return entry / "baked";
    return folder / "baked";
}

std::vector<std::string> ScriptedGame::adviceToLoad(const Path& pack) const {
    const std::string name = nlohmann::json(relativeName(pack, folder)).dump();
    if (engine == Engine::phaser) {
        const std::string key = nlohmann::json(utf8(pack.stem())).dump();
        return {"for Phaser, install the package that cellbake's docs/phaser.md names, and show a map with:",
                "    import \"cellbake/phaser\";",
                fmt::format("    this.load.cellbake({}, {}); // in preload()", key,
                            nlohmann::json(urlOf(relativeName(pack, folder))).dump()),
                fmt::format("    const level = this.add.cellbake({}); // in create()", key)};
    }
    if (engine == Engine::love)
        return {"for LÖVE, add the two files that cellbake's docs/love.md names, and open a map with:",
                fmt::format("    local map = require(\"cellbake\").open({})", name)};
    return {"for pygame, add the package that cellbake's docs/python.md names, and open a map with:",
            "    import cellbake, cellbake.pygame",
            fmt::format("    renderer = cellbake.pygame.Renderer(cellbake.Map({}))", name)};
}

std::optional<ScriptedGame> findScriptedGame(const Path& root) {
    std::set<Path> folders = visibleEntriesOf(root);
    folders.insert(root); // It sorts first.
    for (const Path& folder : folders)
        for (const Path& file : visibleEntriesOf(folder)) {
            // LÖVE reads only below main.lua, while Python runs in the project's folder.
            if ((file.filename() == "main.lua" || file.filename() == "conf.lua") && mentions(file, {"love."}))
                return ScriptedGame{ScriptedGame::Engine::love, folder};
            if (file.extension() == ".py" && mentions(file, {"import pygame", "from pygame"}))
                return ScriptedGame{ScriptedGame::Engine::pygame, root};
            if (usesPhaser(file))
                return ScriptedGame{ScriptedGame::Engine::phaser, servedFolderOf(folder)};
        }
    return std::nullopt;
}

} // namespace cellbake
