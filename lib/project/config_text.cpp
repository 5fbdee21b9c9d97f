#include "project/proposal.hpp"

#include "core/unicode.hpp"
#include "format/options.hpp"
#include "project/config_file.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cellbake {
namespace {

/// TOML must be UTF-8. In a name that is not, or that a path there cannot hold, each run of odd bytes becomes
/// a wildcard.
std::string quotedPath(const Path& path, const Path& root) {
    const std::string name = relativeName(path, root);
    if (isXmlText(name) && name.find_first_of("\\\t\r\n") == std::string::npos)
        return tomlQuoted(name);
    std::string glob;
    for (const char c : name)
        if (c >= ' ' && c <= '~' && c != '\\')
            glob += c;
        else if (!glob.ends_with('*'))
            glob += '*';
    return tomlQuoted(glob);
}

std::string item(const std::string& quoted, const std::string& remark) {
    return fmt::format("    {},  # {}\n", quoted, printable(remark));
}

/// The option with its guesses; or, when there are none, an example in a comment.
std::string listOption(const Proposal& proposal, const std::string& option, const char* example,
                       const BakeOptions::Names& defaults = {}) {
    std::string items;
    const bool isLikely =
        std::any_of(proposal.guesses.begin(), proposal.guesses.end(),
                    [&](const Suggestion& guess) { return guess.option == option && guess.isLikely; });
    for (const Suggestion& guess : proposal.guesses) {
        if (guess.option != option)
            continue;
        items +=
            guess.value.empty()
                ? fmt::format("    # {}\n", printable(guess.evidence))
                : item((isLikely && !guess.isLikely ? "# " : "") + tomlQuoted(guess.value), guess.evidence);
    }
    if (items.empty())
        return fmt::format("# {} = [\"{}\"]\n", option, example);
    for (const std::string& value : defaults)
        items += item(tomlQuoted(value), "the default");
    std::string text = fmt::format("{} = [\n{}]\n", option, items);
    if (isLikely)
        return text;
    std::string commented;
    for (const char c : text)
        commented += (commented.empty() || commented.back() == '\n' ? "# " : "") + std::string(1, c);
    return commented;
}

std::string mapsPart(const Proposal& proposal) {
    std::string text = fmt::format("# Maps, folders and globs such as \"maps/**/*.tmx\".\ninput = [{}]\n",
                                   quotedPath(proposal.input, proposal.root));
    if (proposal.excludes.empty())
        return text + "# exclude = [\"**/drafts\"]\n";
    text += "exclude = [\n";
    for (const auto& [path, reason] : proposal.excludes)
        text += item(quotedPath(path, proposal.root), reason);
    return text + "]\n";
}

std::string outputPart(const Proposal& proposal) {
    const OutputLayout& layout = proposal.layout;
    const bool isPacks = layout.kind == OutputLayout::Kind::packs;
    std::string text =
        fmt::format("\n# Each map is baked to {} the output.\noutput = {}\n",
                    isPacks ? "one file in" : "a subfolder of", quotedPath(layout.output, proposal.root));
    if (isPacks)
        text += "pack = true\n";
    if (layout.kind == OutputLayout::Kind::flameFolders)
        text += fmt::format(
            "\n# The game takes an atlas's path from its asset root. Each map's subfolder is added to this.\n"
            "src-prefix = {}\n",
            tomlQuoted(relativeName(layout.output, *layout.flutterRoot / "assets") + '/'));
    const Size cell = layout.cell.value_or(BakeOptions().cell);
    return text + fmt::format("\n# The size of a cell in px{}.\ncell = \"{}x{}\"\n",
                              layout.kind == OutputLayout::Kind::flameFolders
                                  ? ". It must be the one that the game's loader assumes"
                                  : "",
                              cell.width, cell.height);
}

std::string rulesPart(const Proposal& proposal) {
    const BakeOptions defaults;
    const auto list = [&](const char* option, const char* example) {
        return listOption(proposal, option, example);
    };
    return "\n# What is drawn over the player: by layer name, by tile or layer class, by a true property.\n" +
           listOption(proposal, "high-layer", "xx*", defaults.highLayers) +
           listOption(proposal, "high-class", "high", defaults.highClasses) + list("high-property", "over") +
           "\n# Shapes without a name block, and so do the collision shapes of tiles. In a map with object "
           "layers that\n# are named here, their shapes block instead. Naming a tile layer makes all its "
           "tiles block.\n" +
           list("collision-layer", "Collision") + list("collision-property", "collides") +
           "\n# What else blocks: tiles and objects by class or name, and tiles, objects and layers by "
           "PROPERTY=VALUE.\n" +
           list("solid", "wall") + "\n# The same, for what never blocks.\n" + list("not-solid", "exit") +
           "\n# Tiles that block, by [LAYER/]TILESET and the ids that Tiled shows in it.\n" +
           list("solid-tile", "cave:3,7-12") +
           "\n# Layers on which a shape does not block just for having no name.\n" +
           list("entity-layer", "Triggers") +
           "\n# Of the unnamed shapes that have a class, only these block. The others are entities.\n" +
           list("collision-class", "*") +
           "\n# Layers whose tiles and shapes do not block, but tell the game what is at a point.\n" +
           list("zone-layer", "Zones") +
           "\n# Layers that the game can switch on and off, such as roofs and gates.\n" +
           list("separate-layer", "Roofs") +
           "\n# Layers of tall tiles, which are sorted among the actors.\n" + list("sort-layer", "Trees") +
           "\n# Layers that are not drawn, such as collision markers.\n" + list("skip-layer", "Collision") +
           "\n# Further folders that the paths of images start from.\n" + list("image-root", "assets");
}

std::string lintPart(const Proposal& proposal) {
    return "\n# For `cellbake lint`: where it starts to walk, the properties of doors, their values that are "
           "no map,\n"
           "# other ways out, what it must get to, what may lie anywhere, and what not to look for.\n" +
           listOption(proposal, "start", "spawn") + listOption(proposal, "link", "map:target") +
           listOption(proposal, "not-map", "credits") + listOption(proposal, "exit", "warp") +
           listOption(proposal, "reach", "chest") + listOption(proposal, "scenery", "clouds") +
           listOption(proposal, "lint-off", "escape");
}

std::string tablesPart(const Proposal& proposal) {
    std::string items;
    for (const Path& map : proposal.mapsDrawnByMarkers)
        items += item(quotedPath(map, proposal.root), "it would have no picture");
    return items.empty() ? "" : fmt::format("\n[[map]]\ninput = [\n{}]\nskip-layer = []\n", items);
}

} // namespace

std::string configText(const Proposal& proposal) {
    return "# Any option of `cellbake build --help` can stand here. Paths are relative to this file.\n"
           "# `cellbake inspect` shows what these make of each layer.\n\n" +
           mapsPart(proposal) + outputPart(proposal) + rulesPart(proposal) + lintPart(proposal) +
           "\n# Tables come last. Each gives some maps their own options, or one map another name.\n"
           "# [[map]]\n# input = \"maps/world-final.tmx\"\n# name = \"world\"\n" +
           tablesPart(proposal);
}

} // namespace cellbake
