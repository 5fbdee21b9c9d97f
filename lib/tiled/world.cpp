#include "tiled/world.hpp"

#include "core/text.hpp"
#include "core/unicode.hpp"
#include "tiled/document.hpp"

#include <fmt/format.h>

#include <regex>

namespace cellbake::tiled {
namespace {

std::regex readExpression(const Document& world, pugi::xml_node pattern) {
    constexpr std::size_t longest = 1000; // std::regex recurses on each character.
    const std::string text = world->text(pattern, "regexp");
    try {
        if (text.size() <= longest)
            if (std::regex expression(text); expression.mark_count() == 2)
                return expression;
    } catch (const std::regex_error&) {
    }
    world->fail(pattern, fmt::format("\"{:.60}\" must be a regular expression with two captures", text));
}

void addMatches(std::vector<WorldEntry>& entries, const Document& world, pugi::xml_node pattern,
                InputFiles& files) {
    const std::regex expression = readExpression(world, pattern);
    std::set<Path> candidates;
    for (const TreeEntry& entry : files.tree().list(utf8(world.folder())))
        if (const Path file = world.folder() / pathFromUtf8(entry.name);
            !isHidden(file) && files.tree().kindOf(utf8(file)) == EntryKind::file)
            candidates.insert(file);
    for (const Path& file : candidates) {
        const std::string name = utf8(file.filename());
        std::smatch match;
        if (!std::regex_search(name, match, expression))
            continue;
        // Such as Unity's .meta files, and backups.
        if (const std::string extension = folded(utf8(file.extension()));
            kindByExtension(file) != DocumentKind::map && extension != ".json" && extension != ".xml")
            continue;
        const auto along = [&](std::size_t capture, const char* multiplier, const char* offset) {
            const double value = double(parseInteger(match.str(capture)).value_or(0)) *
                                     world->integer(pattern, multiplier, 1) +
                                 world->integer(pattern, offset, 0);
            if (std::abs(value) > limits::coordinate)
                world->fail(pattern,
                            fmt::format("{} lies past the limit of ±{} px", name, limits::coordinate));
            return int(value);
        };
        entries.push_back({file, {along(1, "multiplierX", "offsetX"), along(2, "multiplierY", "offsetY")}});
        files.used.insert(file);
    }
    files.used.insert(world.folder()); // A new file there may match.
}

} // namespace

std::vector<WorldEntry> readWorld(const Path& path, InputFiles& files) {
    const Document world = openDocument(path, DocumentKind::world, files.tree());
    std::vector<WorldEntry> entries;
    for (const pugi::xml_node node : world->root().children("map")) {
        const std::string name = world->text(node, "fileName");
        const Path wanted = referredPath(world.folder(), name);
        const auto file = files.find(wanted);
        if (!file)
            world->fail(node,
                        fmt::format("the map \"{}\" is missing: there is no {}", name, displayName(wanted)));
        if (*file == path)
            world->fail(node, "the world includes itself; remove this entry");
        entries.push_back({*file, {world->integer(node, "x", 0), world->integer(node, "y", 0)}});
    }
    for (const pugi::xml_node pattern : world->root().children("pattern"))
        addMatches(entries, world, pattern, files);
    if (entries.empty())
        world->fail(world->root(), "the world holds no map");
    return entries;
}

} // namespace cellbake::tiled
