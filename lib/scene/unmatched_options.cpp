#include "scene/unmatched_options.hpp"

#include "core/unicode.hpp"
#include "scene/layer_state.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace cellbake {
namespace {

/// The kinds of name in a map that a glob can be held against.
enum NameKinds : unsigned {
    layerName = 1,
    objectLayerName = 2, ///< Of an object layer or a group.
    layerClass = 4,
    tileClass = 8,
    objectClass = 16,
    layerFlag = 32, ///< A property that is true.
    tileFlag = 64,
};

struct GlobOption {
    std::string_view name;
    BakeOptions::Names BakeOptions::*values;
    unsigned kinds;
    std::string_view wanted;
};

constexpr std::array globOptions{
    GlobOption{"high-layer", &BakeOptions::highLayers, layerName, "layer"},
    GlobOption{"high-class", &BakeOptions::highClasses, layerClass | tileClass | objectClass,
               "class of a tile or layer"},
    GlobOption{"high-property", &BakeOptions::highProperties, layerFlag | tileFlag,
               "true property of a tile or layer"},
    GlobOption{"skip-layer", &BakeOptions::skipLayers, layerName, "layer"},
    GlobOption{"bake-objects", &BakeOptions::bakeObjects, objectLayerName, "layer of objects"},
    GlobOption{"collision-layer", &BakeOptions::collisionLayers, layerName | layerClass, "layer"},
    GlobOption{"collision-property", &BakeOptions::collisionProperties, tileFlag, "true property of a tile"},
};

const GlobOption& optionNamed(std::string_view name) {
    return *std::find_if(globOptions.begin(), globOptions.end(),
                         [&](const GlobOption& option) { return option.name == name; });
}

/// Every name in some maps, with the kinds that it occurs as.
class NamesInUse {
public:
    void add(const tiled::Map& map) {
        tiled::forEachLayer(map.layers, [&](const tiled::Layer& layer) { add(layer); });
        for (const auto& [firstGid, tileset] : map.tilesets)
            for (const auto& [id, tile] : tileset->tiles) {
                addClass(tile.className, tileClass);
                addFlags(tile.properties, tileFlag);
                for (const tiled::Object& collider : tile.colliders)
                    addClass(collider.className, objectClass);
            }
    }

    bool hasMatch(const std::string& glob, unsigned kinds) const {
        return std::any_of(kinds_.begin(), kinds_.end(), [&](const auto& entry) {
            return (entry.second & kinds) != 0 && matchesGlob(glob, entry.first);
        });
    }

private:
    void add(const tiled::Layer& layer) {
        const bool mayHoldObjects =
            layer.kind == tiled::LayerKind::objects || layer.kind == tiled::LayerKind::group;
        kinds_[layer.name] |= layerName | (mayHoldObjects ? objectLayerName : 0U);
        addClass(layer.className, layerClass);
        addFlags(layer.properties, layerFlag);
        for (const tiled::Object& object : layer.objects) {
            addClass(object.className, objectClass);
            if (object.shape == tiled::Shape::tile)
                addFlags(object.properties, tileFlag);
        }
    }

    void addClass(const std::string& className, unsigned kind) {
        if (!className.empty())
            kinds_[className] |= kind;
    }

    void addFlags(const Properties& properties, unsigned kind) {
        for (const Property& property : properties)
            if (hasTrueProperty({"*"}, {property}))
                kinds_[property.name] |= kind;
    }

    std::map<std::string, unsigned> kinds_;
};

} // namespace

std::set<OptionValue> chosenGlobs(const BakeOptions& options) {
    static const BakeOptions defaults;
    std::set<OptionValue> chosen;
    for (const GlobOption& option : globOptions) {
        for (const std::string& glob : options.*option.values)
            chosen.insert({std::string(option.name), glob});
        for (const std::string& glob : defaults.*option.values)
            chosen.erase({std::string(option.name), glob});
    }
    return chosen;
}

std::set<OptionValue> unmatchedOptions(const std::vector<tiled::Map>& maps, const BakeOptions& options) {
    std::set<OptionValue> unmatched = chosenGlobs(options);
    if (unmatched.empty())
        return unmatched;
    NamesInUse names;
    for (const tiled::Map& map : maps)
        names.add(map);
    std::erase_if(unmatched, [&](const OptionValue& one) {
        return names.hasMatch(one.value, optionNamed(one.option).kinds);
    });
    return unmatched;
}

std::string describeUnmatched(const OptionValue& value) {
    return fmt::format("--{} \"{}\" matches no {}", value.option, value.value,
                       optionNamed(value.option).wanted);
}

} // namespace cellbake
