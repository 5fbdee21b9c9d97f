#include "commands.hpp"
#include "console/remarks.hpp"
#include "core/lookup.hpp"
#include "core/text.hpp"
#include "project/config_file.hpp"
#include "project/inspection.hpp"
#include "project/proposal.hpp"
#include "project/pubspec.hpp"
#include "project/subfolders.hpp"
#include "project/tiled_command.hpp"
#include "tiled/document.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cellbake::cli {
namespace {

namespace fs = std::filesystem;

Jobs jobsOf(const Setup& setup, Workers& workers) {
    SearchLog log;
    return planJobs(setup, workers, log);
}

void tellLeftOut(const SearchLog& search, const Proposal& proposal, Console& console) {
    SearchLog others;
    std::size_t ruleMaps = 0;
    for (const auto& [path, reason] : search.leftOut)
        if (reason == ruleMapReason)
            ++ruleMaps;
        else if (const auto exclude = proposal.excludes.find(path); exclude != proposal.excludes.end())
            console.say(fmt::format("excluded {}: {}; to bake it, move it from `exclude` to `input`",
                                    displayName(path), exclude->second));
        else
            others.leftOut.emplace(path, reason);
    Remarks(console).tellLeftOut(others);
    if (ruleMaps > 0)
        console.say(fmt::format("excluded {} of automapping rules", counted(ruleMaps, "map")));
}

void tellNamesakes(const std::vector<Path>& maps, Console& console) {
    const std::vector<std::string> names = subfolderNames(maps);
    for (std::size_t i = 0; i < maps.size(); ++i)
        if (names[i] != utf8(maps[i].stem())) {
            console.note(fmt::format(
                "maps that share a name get longer ones, such as {} for {}; exclude those that are copies",
                names[i], displayName(maps[i])));
            return;
        }
}

void tellProposal(const Proposal& proposal, const MapSurvey& survey, Console& console) {
    for (const auto& [map, reason] : survey.excluded)
        console.say(fmt::format("excluded {}: {}", displayName(map), reason));
    if (!proposal.guesses.empty())
        console.say("guessed from the maps:");
    for (const Suggestion& guess : proposal.guesses)
        if (!guess.isDoubt)
            console.say(fmt::format("  {:19}{:28} {}{}", guess.option,
                                    guess.value.empty() ? "(the others)" : tomlQuoted(guess.value),
                                    guess.evidence, guess.isLikely ? "" : "; only proposed, in a comment"));
    if (proposal.layout.kind == OutputLayout::Kind::flameFolders && !proposal.layout.cell)
        console.note("no cell file shows the game's cell size, so `cell` is the default; correct it in "
                     "cellbake.toml, since any other than the loader's misplaces everything");
    if (const auto& occupied = proposal.layout.occupied)
        console.note(
            fmt::format("{0} holds files that cellbake did not write, so the output is {1}; to bake into "
                        "{0}, move them away and correct cellbake.toml",
                        displayName(*occupied), displayName(proposal.layout.output)));
}

void tellDoubts(const std::vector<Doubt>& doubts, Console& console) {
    console.say("unsure what blocks; these may:");
    for (std::size_t i = 0; i < doubts.size(); ++i)
        console.say(fmt::format("  {:2} {:28} {:14} {}", i + 1, tomlQuoted(doubts[i].name),
                                doubts[i].blocks ? "taken as wall" : "not taken", doubts[i].evidence));
}

/// Whether each layer blocks. Empty when the user gives no answer.
Answers askAbout(const std::vector<Doubt>& doubts, Console& console) {
    tellDoubts(doubts, console);
    while (auto line = console.ask(
               "which of them block? Type their numbers, 0 for none, or just Enter for those taken:")) {
        std::replace(line->begin(), line->end(), ',', ' ');
        std::set<std::int64_t> numbers;
        for (const std::string& word : splitAt(trimmed(*line), ' '))
            if (!word.empty())
                numbers.insert(parseInteger(word).value_or(-1));
        if (!numbers.empty() && (*numbers.begin() < 0 || *numbers.rbegin() > std::ssize(doubts)))
            continue;
        Answers answers;
        for (std::size_t i = 0; i < doubts.size(); ++i)
            answers[doubts[i].name] =
                numbers.empty() ? doubts[i].blocks : numbers.contains(std::int64_t(i) + 1);
        return answers;
    }
    return {};
}

/// The project of a cellbake.toml, and what the user has yet to settle.
struct Started {
    Jobs jobs;
    std::vector<Doubt> doubts{};
    std::map<Path, std::string> withoutArt{};
    bool isAnswered = false;
    std::vector<std::string> cautions{};
};

/// The file is tried as a build will read it, and proposed anew until every map that it takes bakes.
Started writeConfig(const Game& game, Workers& workers, Console& console) {
    const Path config = game.root / configName;
    MapSurvey survey = surveyGame(game, workers);
    Answers answers;
    Proposal proposal;
    Jobs jobs;
    const auto settle = [&] {
        do {
            proposal = propose(game, survey, answers);
            jobs = jobsOf(Setup({}, parseConfig(config, configText(proposal))), workers);
        } while (!tryBaking(jobs, survey, workers));
    };
    settle();
    if (!proposal.doubts.empty() && console.canAsk()) {
        answers = askAbout(proposal.doubts, console);
        settle();
    }
    for (const Suggestion& guess : suggestByWalking(jobs, survey, workers))
        proposal.guesses.push_back(guess);
    writeFile(config, configText(proposal));
    tellLeftOut(game.search, proposal, console);
    tellProposal(proposal, survey, console);
    tellNamesakes(keysOf(survey.good), console);
    if (const auto above = findConfig(game.root.parent_path()); above && *above != config)
        console.note(fmt::format("{} no longer applies to the maps in this folder", displayName(*above)));
    console.say(fmt::format("wrote {} for {}", displayName(config), counted(survey.good.size(), "map")));
    return {jobs, answers.empty() ? proposal.doubts : std::vector<Doubt>(), survey.withoutArt,
            !answers.empty(), proposal.cautions};
}

void tellVerdict(const Started& started, const Inspection& inspection, const Path& root, Console& console) {
    const std::string where = isWithin(".", root) ? "" : " in " + displayName(root);
    if (!started.withoutArt.empty())
        console.say(fmt::format("`cellbake build` will need the images of {}, such as for {}: {}",
                                counted(started.withoutArt.size(), "map"),
                                displayName(started.withoutArt.begin()->first),
                                started.withoutArt.begin()->second));
    const bool lacksWalls = !started.isAnswered && inspection.mapsWithoutWalls.size() * 4 > inspection.maps;
    if (!started.doubts.empty())
        tellDoubts(started.doubts, console);
    for (const std::string& caution : started.cautions)
        console.say("unsure what blocks: " + caution);
    const bool isInDoubt = !started.doubts.empty() || !started.cautions.empty();
    if (isInDoubt || lacksWalls)
        console.say(fmt::format(
            "{}; correct cellbake.toml, and check with `cellbake inspect`{}",
            isInDoubt ? "only your game knows" : "unsure what blocks in the maps that have no walls", where));
    else if (started.withoutArt.empty())
        console.say("the project is ready for `cellbake build`" + where);
}

/// Throws when the project is broken.
TiledCommands projectWithCommands(const Path& project, const std::string& program) {
    const bool isNew = !fs::exists(project);
    const std::string text = isNew ? "{\n    \"folders\": [\n        \".\"\n    ]\n}\n" : readFile(project);
    if (!isNew)
        tiled::openDocument(project, tiled::DocumentKind::project); // Names the line, if it is broken.
    return withOurCommands(text, displayName(project), program);
}

void saveProject(const Path& project, const TiledCommands& commands, Console& console) {
    const bool isNew = !fs::exists(project);
    if (commands.added.empty()) {
        console.say(fmt::format("kept {}: it has the commands of cellbake", displayName(project)));
    } else {
        replaceUsersFile(project, commands.project);
        console.say(fmt::format("{} {} with {}; if Tiled has the project open, close and reopen it",
                                isNew ? "wrote" : "updated", displayName(project),
                                joinedWith(commands.added, " and ")));
    }
    for (const std::string& note : commands.notes)
        console.note(note);
}

/// The game loads a map from such a folder, by a name that no map's file has.
std::vector<std::string> listedBeside(const std::set<std::string>& folders, const Pubspec& pubspec) {
    const auto parentOf = [](const std::string& folder) {
        return folder.substr(0, folder.rfind('/', folder.size() - 2));
    };
    std::set<std::string> parents;
    for (const std::string& folder : folders)
        parents.insert(parentOf(folder));
    parents.erase("assets"); // All other assets lie there too.
    std::vector<std::string> beside;
    for (const std::string& listed : pubspec.assets)
        if (listed.ends_with('/') && !folders.contains(listed) && parents.contains(parentOf(listed)))
            beside.push_back(listed);
    return beside;
}

/// Says what pubspec.yaml lacks for the game to ship the output.
void tellPubspecChanges(const Jobs& jobs, const Path& flutterRoot, Console& console) {
    const Pubspec pubspec = readPubspec(flutterRoot);
    const std::string file = displayName(flutterRoot / pubspecName);
    std::set<std::string> folders; // Flutter's asset folders are not recursive.
    bool hasPacks = false;
    for (const MapJob& map : jobs.maps) {
        const Path output = absolutePath(map.bake.output);
        if (!map.settings.pack || !pubspec.assets.contains(relativeName(output, flutterRoot)))
            folders.insert(relativeName(map.settings.pack ? output.parent_path() : output, flutterRoot) +
                           '/');
        hasPacks |= map.settings.pack;
    }
    if (hasPacks && !pubspec.dependencies.contains("flame_cellbake"))
        console.say(fmt::format(
            "add the package flame_cellbake to the dependencies in {}; see cellbake's docs/flame.md", file));
    else if (const auto idle = listedBeside(folders, pubspec); !hasPacks && !idle.empty())
        console.note(fmt::format("no map is baked to {}, which {} lists; to fill one, give its map that "
                                 "`name` in a [[map]] of cellbake.toml",
                                 joinedWith(idle, ", "), file));
    std::erase_if(folders, [&](const std::string& folder) { return pubspec.assets.contains(folder); });
    if (folders.empty())
        return;
    for (const std::string& line : pubspec.adviceToList(folders, file))
        console.say(line);
}

} // namespace

int runInit(const Command& command, const Words& words, const std::string& program) {
    Path folder = ".";
    parseCommandLine(command, words,
                     {Option{"folder", "DIR", folder, "The project's folder, or its .tiled-project"}
                          .byDefault("the working directory")
                          .positional()});
    Console console;
    Workers workers;
    const Game game = findGame(absolutePath(folder));
    const Path project = game.tiledProject.value_or(game.root / (game.root.filename() += ".tiled-project"));
    const TiledCommands commands = projectWithCommands(project, program);

    const auto kept = findFile(game.root / configName);
    if (kept)
        console.say(fmt::format("kept {}; delete it to have it written anew", displayName(*kept)));
    const Started started =
        kept ? Started{jobsOf(Setup({.config = *kept}), workers)} : writeConfig(game, workers, console);
    saveProject(project, commands, console);
    if (game.flutterRoot)
        tellPubspecChanges(started.jobs, *game.flutterRoot, console);
    if (const auto& maps = started.jobs.maps; game.scripted && !maps.empty() && maps.front().settings.pack)
        for (const std::string& line : game.scripted->adviceToLoad(absolutePath(maps.front().bake.output)))
            console.say(line);
    const Inspection inspection = inspect(started.jobs, workers);
    Remarks remarks(console);
    console.say("");
    tellInspection(inspection, console, remarks);
    for (const Error& error : inspection.errors)
        console.note(error.what());
    if (!kept)
        tellVerdict(started, inspection, game.root, console);
    return done;
}

} // namespace cellbake::cli
