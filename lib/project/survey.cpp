#include "project/survey.hpp"

#include "core/unicode.hpp"
#include "project/libraries.hpp"
#include "scene/tile_images.hpp"
#include "tiled/maps.hpp"
#include "tiled/references.hpp"
#include <algorithm>
#include <iterator>
#include <utility>

namespace cellbake {
namespace {

class LostDraft : public Draft {
public:
    void append(std::string_view) override {}
    void commit() override {}
};

/// An empty folder that stays empty.
class Nowhere : public OutputTree {
public:
    std::string read(const std::string& name) const override { throw Error(name, "there is no such file"); }
    EntryKind kindOf(const std::string&) const override { return EntryKind::none; }
    std::vector<TreeEntry> list(const std::string&) const override { return {}; }
    void write(const std::string&, std::string_view) override {}
    void replace(const std::string&, std::string_view) override {}
    std::unique_ptr<Draft> draft(const std::string&) override { return std::make_unique<LostDraft>(); }
    void remove(const std::string&) override {}
};

SurveyedMap factsOf(const std::vector<tiled::Map>& maps) {
    SurveyedMap facts{NameCensus(maps), {maps.begin(), maps.end()}, {}};
    const auto considerImage = [&](const std::optional<tiled::ImageRef>& image) {
        if (const auto root = image ? guessImageRoot(*image) : std::nullopt)
            ++facts.imageRoots[*root];
    };
    for (const tiled::Map& map : maps) {
        const std::string target =
            map.origin.node.child("editorsettings").child("export").attribute("target").value();
        if (!target.empty())
            facts.exportTarget = absolutePath(tiled::referredPath(map.path.parent_path(), target));
        tiled::forEachLayer(map.layers, [&](const tiled::Layer& layer) { considerImage(layer.image); });
        for (const auto& [firstGid, tileset] : map.tilesets) {
            considerImage(tileset->sheet);
            for (const auto& [id, tile] : tileset->tiles)
                considerImage(tile.image);
        }
    }
    return facts;
}

/// Runs `work` on each map. Gives why it failed, for those on which it did.
template <class Work>
std::map<Path, std::string> failuresOf(const std::vector<Path>& maps, Workers& workers, const Work& work) {
    const auto finder = std::make_shared<FileFinder>();
    std::mutex mutex;
    std::map<Path, std::string> failures;
    workers.forEach(maps.size(), [&](std::size_t i) {
        try {
            InputFiles files(finder);
            Notes unheard;
            work(i, files, unheard);
        } catch (...) {
            const Error error = currentError();
            const std::lock_guard lock(mutex);
            failures[maps[i]] = error.file == displayName(maps[i]) && error.line > 0
                                    ? "line " + std::to_string(error.line) + ": " + error.message
                                    : error.what();
        }
    });
    return failures;
}

bool haveSameLayers(const SurveyedMap& one, const SurveyedMap& other) {
    const auto outline = [](const LayerFacts& layer) {
        return std::tuple(layer.name, layer.placed, layer.tiles.size(), layer.objects.size());
    };
    return std::ranges::equal(one.facts.front().layers, other.facts.front().layers, {}, outline, outline);
}

/// The designer saves the source, so that is the one to bake.
void excludeExports(MapSurvey& survey) {
    for (auto& [map, found] : survey.good) {
        // Tiled before 1.3 does not record where it exports to.
        for (const char* extension : {".json", ".tmj"})
            if (const auto twin = survey.good.find(Path(map).replace_extension(extension));
                !found.exportTarget && folded(utf8(map.extension())) == ".tmx" && twin != survey.good.end() &&
                haveSameLayers(found, twin->second))
                found.exportTarget = twin->first;
        const std::optional<Path>& copy = found.exportTarget;
        // A map that was saved under a new name still has the target of the old one.
        if (!copy || *copy == map || folded(utf8(copy->stem())) != folded(utf8(map.stem())))
            continue;
        if (auto taken = survey.good.extract(*copy)) {
            survey.excluded.emplace(*copy, "it is exported from " + displayName(map));
            survey.exports.emplace(map, std::move(taken.mapped()));
        }
    }
}

void takeExportInstead(MapSurvey& survey, const Path& source) {
    auto kept = survey.exports.extract(source);
    if (!kept)
        return;
    const Path copy = survey.good.at(source).exportTarget.value_or(Path());
    survey.excluded.erase(copy);
    survey.good.emplace(copy, std::move(kept.mapped()));
}

} // namespace

ProjectFacts MapSurvey::facts() const {
    ProjectFacts all;
    for (const auto& [path, map] : good)
        for (const MapFacts& one : map.facts)
            all.push_back(&one);
    return all;
}

MapSurvey surveyGame(const Game& game, Workers& workers) {
    const std::map<Path, std::string> libraries = copiedFolders(game);
    const auto isOwn = [&](const Path& file) {
        return std::ranges::none_of(libraries, [&](const auto& one) { return isWithin(file, one.first); });
    };
    std::vector<Path> maps;
    std::ranges::copy_if(game.maps, std::back_inserter(maps), isOwn);
    std::vector<SurveyedMap> facts(maps.size());
    MapSurvey survey;
    survey.excluded = failuresOf(maps, workers, [&](std::size_t i, InputFiles& files, Notes& notes) {
        facts[i] = factsOf(tiled::readMaps(maps[i], files, workers, notes));
    });
    for (std::size_t i = 0; i < maps.size(); ++i)
        if (!survey.excluded.contains(maps[i]))
            survey.good.emplace(maps[i], std::move(facts[i]));
    excludeExports(survey);
    SourceText source;
    for (const Path& file : discoverCode(game.root))
        if (isOwn(file) && !isLibraryCode(game.root, file))
            source.add(displayName(file), readFileIfPossible(file).value_or(""));
    survey.code = GameCode(source, survey.facts());
    if (!survey.good.empty()) // Otherwise the error names the fault of a map.
        survey.excluded.insert(libraries.begin(), libraries.end());
    return survey;
}

bool tryBaking(const Jobs& jobs, MapSurvey& survey, Workers& workers) {
    std::vector<Path> maps;
    maps.reserve(jobs.maps.size());
    for (const MapJob& map : jobs.maps)
        maps.push_back(map.bake.input);
    SourceImages images(sharedImageBytes);
    auto failures = failuresOf(maps, workers, [&](std::size_t i, InputFiles& files, Notes& notes) {
        Nowhere nowhere;
        bakeInto(nowhere, jobs.maps[i].bake, files, images, workers, notes);
    });
    survey.withoutArt.clear();
    if (failures.size() * 2 > maps.size()) {
        SourceImages blanks(sharedImageBytes, MissingImages::areBlank);
        const auto others = failuresOf(maps, workers, [&](std::size_t i, InputFiles& files, Notes& notes) {
            BakeJob job = jobs.maps[i].bake;
            job.isPack = false;
            job.stages = {Stage::slice};
            Nowhere nowhere;
            bakeInto(nowhere, job, files, blanks, workers, notes);
        });
        if ((failures.size() - std::min(others.size(), failures.size())) * 2 > maps.size() - others.size())
            survey.withoutArt = std::exchange(failures, others);
    }
    for (const auto& [map, reason] : failures) {
        takeExportInstead(survey, map);
        survey.good.erase(map);
        if (!survey.excluded.emplace(map, reason).second) // It is excluded already, and was baked anyway.
            throw Error(displayName(map), reason);
    }
    return failures.empty();
}

} // namespace cellbake
