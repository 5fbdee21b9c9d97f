#include "commands.hpp"
#include "console/console.hpp"
#include "console/summary.hpp"
#include "core/os.hpp"
#include "core/version.hpp"
#include "shared/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace {

using namespace cellbake;
using namespace cellbake::cli;

std::vector<Command> allCommands(const std::string& program) {
    return {
        {"build", "Bake maps into cells: the four stages below in one pass",
         "  cellbake build town.tmx -o out\n"
         "  cellbake build town.tmx --pack -o town.cellpack\n"
         "  cellbake build maps -o assets/metaData --src-prefix metaData/ --high-layer 'Above*'\n"
         "  cellbake build --watch          (the project of cellbake.toml, on every save)",
         runBuild, "maps"},
        {"slice", "Lay the grid and write the manifest",
         "  cellbake slice town.tmx -o parts --tmx --cell 512x512", runBuild, "maps"},
        {"compose", "Write the cell PNGs", "  cellbake compose town.tmx -o out", runBuild, "maps"},
        {"anim", "Write the .anim files and their atlases", "  cellbake anim town.tmx -o out", runBuild,
         "maps"},
        {"objxml", "Write the .objXml files: entities and collision outlines",
         "  cellbake objxml town.tmx -o walls --collision-layer Walls", runBuild, "maps"},
        {"lint", "Find holes in walls, buried or unreachable entities and broken links; exit with 1 on any",
         "  cellbake lint town.tmx --start spawn --body 6 --picture leak.png\n"
         "  cellbake lint --link map:target  (the project of cellbake.toml, with its doors)",
         runLint, "findings"},
        {"verify", "Check a baked folder or pack; exit with 1 on a fault",
         "  cellbake verify out\n"
         "  cellbake verify out --source town.tmx --picture faults.png\n"
         "  cellbake verify                 (the project of cellbake.toml, against its maps)",
         runVerify, "findings"},
        {"diff", "Say what a game would find changed between two bakes; exit with 1 if anything",
         "  cellbake diff old new\n"
         "  cellbake diff old/town new/town.cellpack --picture changes.png",
         runDiff, "maps"},
        {"render", "Draw a baked folder or pack through the reference loader",
         "  cellbake render out -o town.png --time 500\n"
         "  cellbake render out -o minimap.png --scale 0.125",
         runRender},
        {"inspect", "Show what becomes of each layer, and which option decides that",
         "  cellbake inspect town.tmx --collision-layer Ground\n"
         "  cellbake inspect                (the project of cellbake.toml)",
         runInspect, "layers"},
        {"init", "Write a cellbake.toml that suits the maps, and add a command to Tiled", "  cellbake init",
         [program](const Command& command, const Words& words) { return runInit(command, words, program); }},
    };
}

void printHelp(const std::vector<Command>& commands) {
    fmt::print("Precompiles Tiled maps into cells that a game streams.\n\n"
               "Usage: cellbake COMMAND [OPTIONS]\n\nCommands:\n");
    for (const Command& command : commands)
        fmt::print("  {:9}{}\n", command.name, command.summary);
    fmt::print(
        "\nExamples:\n"
        "  cellbake build town.tmx -o out\n"
        "  cellbake verify out --source town.tmx\n"
        "  cellbake init && cellbake build --watch\n\n"
        "`cellbake COMMAND --help` lists a command's options.\n"
        "`cellbake --version` gives the version, and `cellbake --schema` the JSON Schema of cellbake.toml.\n"
        "Exit status: 0 done; 1 a fault or a change was found; 2 bad usage, bad input, or unwritable "
        "output.\n");
}

int runCommand(const Command& command, const Words& words) {
    try {
        return command.run(command, words);
    } catch (const HelpShown&) {
        return done;
    } catch (const Error& error) {
        // A script that asked for JSON also gets it after bad usage or a broken cellbake.toml.
        if (!command.jsonList || std::find(words.begin(), words.end(), "--json") == words.end())
            throw;
        Console console(true);
        Remarks remarks(console);
        remarks.error(error);
        console.printJson(summary(false, command.jsonList, Json::array(), remarks));
        return failed;
    }
}

int run(const Words& words) {
    const std::vector<Command> commands = allCommands(words.empty() ? "cellbake" : words[0]);
    if (words.size() < 2)
        throw Error("no command; see `cellbake --help`");
    const std::string& name = words[1];
    for (const Command& command : commands)
        if (command.name == name)
            return runCommand(command, {words.begin() + 2, words.end()});
    const bool isHelp = name == "--help" || name == "-h" || name == "help";
    if (!isHelp && name != "--version" && name != "--schema")
        throw Error(fmt::format("unknown command \"{}\"; see `cellbake --help`", name));
    if (isHelp && words.size() == 3 && !words[2].starts_with('-'))
        return run({words[0], words[2], "--help"});
    if (words.size() > 2)
        throw Error(fmt::format("{} does not take {}; see `cellbake --help`", name, words.back()));
    if (isHelp)
        printHelp(commands);
    else if (name == "--version")
        fmt::print("cellbake {}\n", version());
    else
        fmt::print("{}", configSchema());
    return done;
}

} // namespace

int main(int argc, char** argv) {
    try {
        Words words = os::startProgram(argc, argv);
        words.insert(words.begin(), os::programPath(argc > 0 ? argv[0] : "cellbake"));
        const int status = run(words);
        requireOutputWritten();
        return status;
    } catch (...) {
        Console().error(currentError());
        return failed;
    }
}
