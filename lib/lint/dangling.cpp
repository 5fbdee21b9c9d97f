#include "lint/checks.hpp"

#include "tiled/references.hpp"

#include <fmt/format.h>

#include <unordered_set>

namespace cellbake::lint {
namespace {

class ReferenceChecker {
public:
    ReferenceChecker(const Level& level, const Path& input, FileFinder& finder, Findings& findings)
        : level_(level), folder_(input.parent_path()), finder_(finder), findings_(findings) {}

    void check(const Source& source) {
        level_.sources.idsOf(*source.map).forEachDangling(source.properties(), [&](const Property& property) {
            report(source, property, fmt::format("object {}, which the map does not have", property.value));
        });
        checkFiles(source, source.properties());
        if (!source.layer)
            checkedGids_.clear();
        else if (!source.object && !source.accepts(Kind::dangling))
            checkTiles(source);
    }

private:
    void report(const Source& source, const Property& property, const std::string& goal,
                const std::string& holder = "") {
        const auto place = level_.placeOf(source);
        findings_.push_back(dangling(source.blame(), place, property, goal, holder));
    }

    /// A tile is mended once, in its tileset, so only its first place in a map is blamed.
    void checkTiles(const Source& source) {
        for (const tiled::TileChunk& chunk : source.layer->chunks) {
            for (const auto& [index, gid] : chunk.tiles) {
                if (!checkedGids_.insert(gid & tiled::idMask).second)
                    continue;
                const tiled::TileRef placed = source.map->tilesets.resolve(gid);
                const tiled::Tile* tile = placed.tileset ? placed.tileset->findTile(placed.id) : nullptr;
                if (!tile)
                    continue;
                const Point place = chunk.positionOf(index);
                checkFiles(source, tile->properties,
                           fmt::format("tile {} of \"{}\" in column {}, row {}, with ", placed.id,
                                       placed.tileset->name, place.x, place.y));
            }
        }
    }

    /// `holder` names what in `source` has the properties, unless they are its own.
    void checkFiles(const Source& source, const Properties& properties, const std::string& holder = "") {
        for (const Property& property : properties) {
            checkFiles(source, property.members, holder);
            const std::string& name = property.value;
            const bool isUrl =
                name.find(':') > 1 && name.find(':') < name.find('/') && !name.starts_with("file:");
            if (property.type == "file" && !name.empty() && !isUrl &&
                !finder_.findEntry(absolutePath(tiled::referredPath(folder_, name))))
                report(source, property, fmt::format("the file \"{}\", which does not exist", name), holder);
        }
    }

    const Level& level_;
    Path folder_;
    FileFinder& finder_;
    Findings& findings_;
    std::unordered_set<std::uint32_t> checkedGids_; ///< Of the current map.
};

} // namespace

Finding dangling(Blame blame, const std::optional<Box>& place, const Property& property,
                 const std::string& goal, const std::string& holder) {
    return {Kind::dangling, std::move(blame), place ? std::optional(place->centre()) : std::nullopt,
            fmt::format("has {}a property \"{}\" that leads to {}", holder, property.name, goal),
            property.name + '=' + property.value};
}

void findDangling(const Level& level, const Path& input, FileFinder& finder, Findings& findings) {
    ReferenceChecker checker(level, input, finder, findings);
    for (const Source& source : level.sources.all())
        checker.check(source);
}

} // namespace cellbake::lint
