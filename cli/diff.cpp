#include "diff/diff.hpp"

#include "commands.hpp"
#include "compare/facts.hpp"
#include "diff/picture.hpp"
#include "diff_report.hpp"
#include "format/baked_outputs.hpp"
#include "shared/pictures.hpp"

namespace cellbake::cli {
namespace {

namespace fs = std::filesystem;

struct DiffArguments {
    Path before, after, picture;
    int jobs = 0;
    bool json = false;
};

DiffArguments parseDiff(const Command& command, const Words& words) {
    DiffArguments to;
    parseCommandLine(command, words,
                     {Option{"old", "PATH", to.before, "A baked folder, a pack, or a batch of them"}
                          .positional()
                          .required(),
                      Option{"new", "PATH", to.after, "What to compare it with"}.positional().required(),
                      {"picture", "PNG", to.picture, "Draw each changed area before and after"},
                      jobsOption(to.jobs),
                      jsonOption(to.json)});
    return to;
}

/// By their names in the batch. A map that is named itself has the empty name.
using BakedMaps = std::map<std::string, Path>;

BakedMaps findMaps(const Path& path) {
    const Path root = absolutePath(path);
    if (!fs::exists(root))
        throw Error(displayName(root), "there is no such folder or pack");
    if (fs::is_regular_file(root))
        return {{"", root}};
    BakedMaps maps;
    if (looksBaked(root))
        maps[""] = root;
    for (const Path& output : bakedOutputs(root, true)) {
        // Without its extension, so that a pack is paired with the folder that it replaces.
        const std::string name =
            relativeName(fs::is_directory(output) ? output : Path(output).replace_extension(), root);
        maps[maps.contains(name) ? relativeName(output, root) : name] = output;
    }
    // An empty folder is the batch of a project that has no map yet.
    if (maps.empty() && !std::all_of(fs::directory_iterator(root), {}, isHidden))
        throw Error(displayName(root), "nothing is baked here; `diff` compares what `cellbake build` writes");
    return maps;
}

std::vector<MapComparison> pairMaps(const DiffArguments& arguments) {
    BakedMaps before = findMaps(arguments.before), after = findMaps(arguments.after);
    if (before.empty() && after.empty())
        throw Error("both folders are empty; `diff` compares what `cellbake build` writes");
    if (!before.empty() && !after.empty() && before.contains("") != after.contains("")) {
        BakedMaps& batch = before.contains("") ? after : before;
        if (batch.size() > 1)
            throw Error(displayName(before.contains("") ? arguments.after : arguments.before),
                        "this is a batch, and the other is one map; name the map in the batch");
        batch = {{"", batch.begin()->second}};
    }
    std::vector<MapComparison> maps;
    for (const auto& [name, old, now] : compare::pairsOf(before, after))
        maps.push_back({*name, old ? *old : Path(), now ? *now : Path()});
    return maps;
}

/// What a game ships of it.
std::uintmax_t bytesOf(const Path& path) {
    if (!fs::is_directory(path))
        return fs::file_size(path);
    std::uintmax_t bytes = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator(path))
        if (const std::string name = utf8(entry.path().filename()); name == manifestName || isGameFile(name))
            bytes += entry.file_size();
    return bytes;
}

void compareMap(MapComparison& map, const Path& picture, Workers& workers) {
    std::optional<loader::BakedMap> before, after;
    const auto open = [](std::optional<loader::BakedMap>& baked, const Path& path, std::uintmax_t& bytes) {
        if (path.empty())
            return;
        baked.emplace(path);
        bytes = bytesOf(path);
    };
    workers.run({[&] { open(before, map.before, map.bytesBefore); },
                 [&] { open(after, map.after, map.bytesAfter); }});
    if (before && after)
        map.difference = diff::compareBakes(*before, *after, workers);
    if (picture.empty() || map.isSame())
        return;
    map.picture = map.name.empty() ? picture : pictureOfMap(picture, map.name);
    writePicture(map.picture, diff::drawDifference(before ? &*before : nullptr, after ? &*after : nullptr,
                                                   map.difference, workers));
}

} // namespace

int runDiff(const Command& command, const Words& words) {
    const DiffArguments arguments = parseDiff(command, words);
    Console console(arguments.json);
    Remarks remarks(console);
    Workers workers(arguments.jobs);
    std::vector<MapComparison> maps, compared;
    try {
        maps = pairMaps(arguments);
    } catch (...) {
        remarks.error(currentError());
    }
    std::vector<std::optional<Error>> errors(maps.size());
    workers.forEach(maps.size(), [&](std::size_t i) {
        try {
            compareMap(maps[i], arguments.picture, workers);
        } catch (...) {
            errors[i] = currentError();
        }
    });
    for (std::size_t i = 0; i < maps.size(); ++i)
        if (const std::optional<Error>& error = errors[i])
            remarks.error(*error);
        else
            compared.push_back(std::move(maps[i]));

    if (arguments.json)
        console.printJson(diffJson(compared, remarks));
    else
        for (const std::string& line : diffMarkdown(compared, remarks.errors().size()))
            console.say(line);
    if (!remarks.errors().empty())
        return failed;
    return std::all_of(compared.begin(), compared.end(), std::mem_fn(&MapComparison::isSame)) ? done
                                                                                              : faultFound;
}

} // namespace cellbake::cli
