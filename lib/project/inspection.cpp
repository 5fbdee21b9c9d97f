#include "project/inspection.hpp"

#include "core/unicode.hpp"
#include "format/tile_choice.hpp"
#include "scene/build_scene.hpp"
#include "scene/layer_state.hpp"
#include "tiled/maps.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cellbake {
namespace {

/// A layer's name, and its kind.
using LayerKey = std::pair<std::string, tiled::LayerKind>;

struct InspectedLayer {
    Counts holds;
    std::set<Role> roles;
    std::set<std::string> decidedBy;
    double height = 0; ///< From 0 at the bottom of its map to 1 at the top.
};
using InspectedMap = std::map<LayerKey, InspectedLayer>;

const char* nounOf(const ObjectFacts& object) {
    return object.shape == tiled::Shape::tile ? "tile object"
           : !object.isOutline                ? "point"
           : object.name.empty()              ? "unnamed shape"
                                              : "named shape";
}

bool matchesLayer(Globbed globbed, const std::string& glob, const LayerFacts& layer,
                  const std::string& path) {
    const auto any = [](const auto& some, const auto& test) {
        return std::any_of(some.begin(), some.end(), test);
    };
    const auto inLayer = [&](const auto& test) { return test(layer) || any(layer.groups, test); };
    const auto byName = [&](const Tags& tags) { return matchesGlob(glob, tags.name); };
    const auto byClass = [&](const Tags& tags) {
        return !tags.className.empty() && matchesGlob(glob, tags.className);
    };
    const auto byFlag = [&](const Tags& tags) { return hasTrueProperty({glob}, tags.properties); };
    const auto bySolid = [&](const Tags& tags) {
        return isSolid({glob}, tags.name, tags.className, tags.properties);
    };
    const auto inContent = [&](const auto& test) {
        return any(layer.tiles, test) || any(layer.objects, test);
    };
    const bool isChosen =
        inLayer([&](const Tags& tags) { return choosesLayer(glob, tags.name, tags.className, path); }) ||
        (glob.find('/') != std::string::npos && matchesPath(glob + "/*", path));
    switch (globbed) {
    case Globbed::nothing:
        return false;
    case Globbed::layerName:
    case Globbed::objectLayerName:
        return inLayer(byName);
    case Globbed::artClass:
        return inLayer(byClass) || inContent(byClass);
    case Globbed::artFlag:
        return inLayer(byFlag) || inContent(byFlag);
    case Globbed::tileFlag:
        return any(layer.tiles, byFlag);
    case Globbed::tileset:
        return any(layer.tiles, [&](const TileFacts& tile) {
            return isChosenTile({glob}, layer.name, tile.tileset, tile.id);
        });
    case Globbed::shapeClass:
        return any(layer.objects,
                   [&](const ObjectFacts& one) { return one.isUnnamedShape() && byClass(one); });
    case Globbed::unnamedShapeLayer:
        return any(layer.objects, std::mem_fn(&ObjectFacts::isUnnamedShape)) && isChosen;
    case Globbed::solid:
        return inContent(bySolid) ||
               (byName(layer) &&
                any(layer.objects, [](const ObjectFacts& one) { return one.shape == tiled::Shape::tile; })) ||
               inLayer([&](const Tags& tags) { return isSolid({glob}, "", "", tags.properties); });
    default:
        return isChosen;
    }
}

void addPicture(InspectedLayer& into, const LayerFacts& layer, const LayerState& state,
                const BakeOptions& options) {
    if (!state.isDrawn()) {
        if (layer.isHidden && (layer.placed > 0 || layer.hasImage) && !state.skipped)
            into.decidedBy.insert("hidden in Tiled");
        return;
    }
    const auto draw = [&](const Tags& tags) {
        into.roles.insert(state.high || isMarkedHigh(options, tags.className, tags.properties) ? Role::over
                                                                                               : Role::under);
    };
    if (layer.placed > 0 && state.sorting == Sorting::always)
        into.roles.insert(Role::sorted);
    else
        std::for_each(layer.tiles.begin(), layer.tiles.end(), draw);
    if (layer.hasImage)
        draw({});
    for (const ObjectFacts& object : layer.objects)
        if (state.bakesObjects && object.shape == tiled::Shape::tile)
            draw(object);
}

void addLayer(InspectedLayer& into, const LayerFacts& layer, const LayerState& state, BakeOptions& options) {
    if (layer.placed > 0)
        into.holds["tile"] += layer.placed;
    if (layer.hasImage)
        ++into.holds["image"];
    for (const ObjectFacts& object : layer.objects)
        ++into.holds[nounOf(object)];
    addPicture(into, layer, state, options);
    if (state.isLive && layer.kind == tiled::LayerKind::tiles)
        into.roles.insert(Role::live);
    for (const Option& option : optionsOf(options))
        for (const std::string& glob : option.field.get().value_or(Texts()))
            if ((matchesLayer(option.globbed, glob, layer, state.path) ||
                 (option.name == "not-solid" && std::ranges::any_of(layer.tiles,
                                                                    [&](const TileFacts& tile) {
                                                                        return freesTiles({glob}, layer.name,
                                                                                          tile.tileset);
                                                                    }))) &&
                !(option.globbed == Globbed::unnamedShapeLayer && state.isCollisionLayer))
                into.decidedBy.insert(fmt::format("{} {}", option.name, tomlQuoted(glob)));
    if (state.makesZones)
        return;
    if (std::any_of(layer.tiles.begin(), layer.tiles.end(), std::mem_fn(&TileFacts::hasShapes)))
        into.decidedBy.insert("tiles' collision shapes");
}

/// What blocks, and what is a zone or an entity, is read from the scene, so that it cannot differ from a
/// bake.
void addRolesOf(const Scene& scene, InspectedMap& layers) {
    using tiled::LayerKind;
    const auto add = [&](const std::string& name, LayerKind kind, Role role) {
        auto found = layers.find({name, kind});
        if (found == layers.end()) // Tile objects give walls and zones as tiles do.
            found = layers.find({name, LayerKind::objects});
        if (found != layers.end())
            found->second.roles.insert(role);
    };
    for (const Outlines& wall : scene.objectOutlines)
        add(wall.layer, LayerKind::objects, Role::wall);
    for (const TileColliders& walls : scene.tileColliders)
        for (const auto& [start, layer] : walls.runs)
            add(layer, LayerKind::tiles, Role::wall);
    for (const ZoneAreas& zone : scene.zones)
        if (!zone.placed.empty())
            add(zone.label.layer, zone.label.id == 0 ? LayerKind::tiles : LayerKind::objects, Role::zone);
    for (const SceneEntity& one : scene.entities) {
        add(one.entity.layer, LayerKind::objects, Role::entities);
        if (!one.entity.colliders.empty())
            add(one.entity.layer, LayerKind::objects, Role::wall);
    }
    for (auto& [key, layer] : layers) {
        const auto isDecidedBy = [&decidedBy = layer.decidedBy](std::string_view option) {
            return std::any_of(decidedBy.begin(), decidedBy.end(),
                               [&](const std::string& one) { return one.starts_with(option); });
        };
        if (key.second == LayerKind::objects && layer.roles.contains(Role::wall) &&
            !isDecidedBy("collision-") && !isDecidedBy("solid"))
            layer.decidedBy.insert(layer.holds.contains("unnamed shape") ? "unnamed shapes block"
                                                                         : "tiles' collision shapes");
        if (layer.roles.contains(Role::zone) && !isDecidedBy("zone-layer"))
            layer.decidedBy.insert("tiles' classes or properties");
    }
}

InspectedMap inspectMap(const BakeJob& job, InputFiles files, SourceImages& images, Workers& workers) {
    Notes unheard;
    const std::vector<tiled::Map> maps = tiled::readMaps(job.input, files, workers, unheard);
    BakeOptions options = job.options;
    InspectedMap layers;
    for (const tiled::Map& map : maps) {
        const MapFacts facts(map);
        const std::vector<LeafLayer> leaves = leafLayers(map, options);
        for (std::size_t i = 0; i < leaves.size(); ++i) {
            InspectedLayer& layer = layers[{facts.layers[i].name, facts.layers[i].kind}];
            layer.height = double(i) / double(leaves.size());
            addLayer(layer, facts.layers[i], leaves[i].state, options);
        }
    }
    options.skipLayers = {"*"};
    addRolesOf(buildScene(job.input, maps, options, files, images, workers, unheard), layers);
    return layers;
}

} // namespace

Inspection inspect(const Jobs& jobs, Workers& workers) {
    const auto finder = std::make_shared<FileFinder>();
    SourceImages images(sharedImageBytes, MissingImages::areBlank);
    std::vector<InspectedMap> maps(jobs.maps.size());
    std::vector<std::optional<Error>> errors(maps.size());
    workers.forEach(maps.size(), [&](std::size_t i) {
        try {
            maps[i] = inspectMap(jobs.maps[i].bake, InputFiles(finder), images, workers);
        } catch (...) {
            errors[i] = currentError();
        }
    });
    Inspection inspection;
    std::map<LayerKey, std::pair<LayerSummary, double>> summaries; // With the sum of their heights.
    for (std::size_t i = 0; i < maps.size(); ++i) {
        if (const std::optional<Error>& error = errors[i]) {
            inspection.errors.push_back(*error);
            continue;
        }
        ++inspection.maps;
        bool hasWalls = false, hasPicture = false;
        for (const auto& [key, layer] : maps[i]) {
            auto& [summary, heights] = summaries[key];
            std::tie(summary.name, summary.kind) = key;
            ++summary.maps;
            heights += layer.height;
            for (const auto& [noun, count] : layer.holds)
                summary.holds[noun] += count;
            for (const Role role : layer.roles)
                ++summary.becomes[role];
            summary.decidedBy.insert(layer.decidedBy.begin(), layer.decidedBy.end());
            hasWalls |= layer.roles.contains(Role::wall);
            hasPicture |= (!layer.roles.empty() && *layer.roles.begin() <= Role::over) ||
                          layer.holds.contains("tile object");
        }
        if (!hasWalls)
            inspection.mapsWithoutWalls.push_back(jobs.maps[i].bake.input);
        if (!hasPicture)
            inspection.mapsWithoutPicture.push_back(jobs.maps[i].bake.input);
    }
    std::multimap<double, const LayerSummary*> byHeight;
    for (const auto& [key, entry] : summaries)
        byHeight.emplace(entry.second / double(entry.first.maps), &entry.first);
    for (const auto& [height, summary] : byHeight)
        inspection.layers.push_back(*summary);
    return inspection;
}

} // namespace cellbake
