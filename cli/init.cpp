#include "batch/discovery.hpp"
#include "batch/subfolders.hpp"
#include "commands.hpp"
#include "config_file.hpp"
#include "console.hpp"
#include "core/text.hpp"
#include "flutter.hpp"
#include "jobs.hpp"
#include "scene/suggestions.hpp"
#include "scene/tile_images.hpp"
#include "tiled/document.hpp"
#include "tiled/maps.hpp"
#include "tiled/project.hpp"
#include "tiled_command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cellbake::cli {
namespace {

namespace fs = std::filesystem;

/// By option.
using Rules = std::map<std::string, std::set<std::string>>;

Rules surveyMaps(const std::vector<Path>& maps, const Path& root, Console& console) {
    Rules rules;
    Workers workers;
    const auto considerImage = [&](const std::optional<tiled::ImageRef>& image) {
        if (const auto imageRoot = image ? guessImageRoot(*image) : std::nullopt)
            rules["image-root"].insert(relativeName(*imageRoot, root));
    };
    for (const Path& path : maps) {
        try {
            InputFiles files;
            Notes unheard;
            const tiled::Map map = std::move(tiled::readMaps(path, files, workers, unheard).front());
            for (const auto& found : {suggestHighRules(map), suggestCollisionRules(map)})
                for (const auto& [option, value] : found)
                    rules[option].insert(value);
            tiled::forEachLayer(map.layers, [&](const tiled::Layer& layer) { considerImage(layer.image); });
            for (const auto& [firstGid, tileset] : map.tilesets) {
                considerImage(tileset->sheet);
                for (const auto& [id, tile] : tileset->tiles)
                    considerImage(tile.image);
            }
        } catch (const Error& error) {
            console.note(fmt::format("passed over a map: {}", error.what()));
        }
    }
    return rules;
}

/// The option with what was found and its defaults; or, when nothing was found, an example in a comment.
std::string ruleLine(const Rules& rules, const std::string& option, Words values, const char* example) {
    const auto found = rules.find(option);
    if (found == rules.end())
        return fmt::format("# {} = [\"{}\"]\n", option, example);
    // "Over*" covers "Over".
    std::copy_if(found->second.begin(), found->second.end(), std::back_inserter(values),
                 [&](const std::string& value) { return !found->second.contains(value + '*'); });
    std::transform(values.begin(), values.end(), values.begin(), tomlQuoted);
    return fmt::format("{} = [{}]\n", option, fmt::join(values, ", "));
}

std::string configText(const std::string& input, const std::string& output, bool isFlutter,
                       const Rules& rules) {
    const BakeOptions defaults;
    std::string text =
        "# Any option of `cellbake build --help` can stand here. Paths are relative to this file.\n\n";
    text += fmt::format("# Each map is baked to a subfolder of the output.\ninput = [{}]\noutput = {}\n",
                        tomlQuoted(input), tomlQuoted(output));
    if (isFlutter)
        text +=
            "\n# The game takes an atlas's path from its asset root. Each map's subfolder is added to this.\n"
            "src-prefix = \"metaData/\"\n";
    text += fmt::format("\n# The size of a cell in px.\ncell = \"{}x{}\"\n", defaults.cell.width,
                        defaults.cell.height);
    text += "\n# What is drawn over the player: by layer name, by tile or layer class, by a true property.\n";
    text += ruleLine(rules, "high-layer", defaults.highLayers, "xx*") +
            ruleLine(rules, "high-class", defaults.highClasses, "high") +
            ruleLine(rules, "high-property", {}, "over");
    text += "\n# Shapes without a name block, and so do the collision shapes of tiles. Naming object layers "
            "here\n"
            "# makes their shapes block instead; naming tile layers makes all their tiles block.\n";
    text += ruleLine(rules, "collision-layer", {}, "Collision") +
            ruleLine(rules, "collision-property", {}, "collides");
    text += "\n# Layers that are not drawn, such as collision markers.\n" +
            ruleLine(rules, "skip-layer", {}, "Collision");
    text += "\n# Further folders that the paths of images start from.\n" +
            ruleLine(rules, "image-root", {}, "assets");
    return text;
}

void addCommand(const Path& project, const std::string& program, Console& console) {
    const bool isNew = !fs::exists(project);
    const std::string text = isNew ? "{\n    \"folders\": [\n        \".\"\n    ]\n}\n" : readFile(project);
    if (!isNew)
        tiled::openDocument(project, tiled::DocumentKind::project); // Names the line, if it is broken.
    const auto changed = withBakeCommand(text, displayName(project), program);
    if (changed)
        replaceUsersFile(project, *changed);
    console.say(changed ? fmt::format("{} {} with the command \"Bake cells\" (F6); if Tiled has the project "
                                      "open, close and reopen it",
                                      isNew ? "wrote" : "updated", displayName(project))
                        : fmt::format("kept {}: it has the command \"Bake cells\"", displayName(project)));
}

/// Flutter's asset folders are not recursive.
void printAssetLines(const Command& command, const Path& config, const Path& flutterRoot, Console& console) {
    const BuildArguments project = parseBuild(command, {"--config", utf8(config)});
    console.say("add to pubspec.yaml, under flutter:");
    console.say("  assets:");
    Workers workers;
    SearchLog log;
    for (const MapJob& map : planJobs(project, workers, log).maps) {
        const std::string folder = relativeName(map.bake.output, flutterRoot) + '/';
        const bool isPlain = folder.find_first_of(" #:\"'\\") == std::string::npos;
        console.say("    - " + (isPlain ? folder : tomlQuoted(folder)));
    }
}

} // namespace

int runInit(const Command& command, const Words& words, const std::string& program) {
    Console console;
    const Path given = parseInit(command, words);
    const bool isProjectFile = tiled::kindByExtension(given) == tiled::DocumentKind::project;
    const Path root = isProjectFile ? given.parent_path() : given;
    if (!fs::exists(given) || !fs::is_directory(root))
        throw Error(displayName(given), "there is no such folder or project");
    // The project is often kept beside the maps, below the folder of the game.
    auto project = isProjectFile ? given : tiled::findProject(root);
    SearchLog log;
    std::vector<Path> maps =
        discoverMaps({project && project->parent_path() == root ? *project : root}, {}, log);
    if (maps.empty())
        throw Error(displayName(root), "holds no Tiled map; run `cellbake init` in the folder of the game");
    if (!project)
        project = tiled::findProject(maps.front().parent_path());
    const Path input = project && project->parent_path() == root ? *project : root;

    addCommand(project.value_or(root / (root.filename() += ".tiled-project")), program, console);

    const Path config = root / configName;
    const auto flutterRoot = findFlutterRoot(root);
    if (fs::exists(config)) {
        console.say(fmt::format("kept {}; delete it to have it written anew", displayName(config)));
    } else {
        const Path output = flutterRoot ? *flutterRoot / "assets" / "metaData" : root / "baked";
        writeFile(config, configText(relativeName(input, root), relativeName(output, root),
                                     flutterRoot.has_value(), surveyMaps(maps, root, console)));
        console.say(fmt::format("wrote {} for {}", displayName(config), counted(maps.size(), "map")));
    }
    if (flutterRoot)
        printAssetLines(command, config, *flutterRoot, console);
    console.say("`cellbake build` now bakes every map");
    return done;
}

} // namespace cellbake::cli
