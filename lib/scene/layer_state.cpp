#include "scene/layer_state.hpp"

#include "core/unicode.hpp"
#include "tiled/properties.hpp"

#include <utility>

namespace cellbake {
namespace {

/// Whether `names` has this name without wildcards. Only that shows that the user means this very class.
bool isSpelledOut(const BakeOptions::Names& names, const std::string& name) {
    return std::any_of(names.begin(), names.end(),
                       [&](const std::string& one) { return folded(one) == folded(name); });
}

bool isOnlyForHighRule(const BakeOptions& options, const std::string& className) {
    return isNamed(options.highClasses, className) && !isSpelledOut(options.collisionLayers, className) &&
           !isSpelledOut(options.zoneLayers, className) &&
           !(options.collisionClasses && isSpelledOut(*options.collisionClasses, className));
}

/// In the order of tiled::LayerKind.
constexpr std::array<const char*, 4> kindNames{"tiles", "objects", "image", "group"};

void collectLeaves(std::vector<LeafLayer>& leaves, const std::vector<tiled::Layer>& layers,
                   const LayerState& group, int groupIndex, const BakeOptions& options,
                   const LayerLister& list) {
    for (const tiled::Layer& layer : layers) {
        LayerState state = group.inside(layer, options);
        const int index = !list ? -1
                                : list({layer.name, kindNames.at(std::size_t(layer.kind)), layer.className,
                                        layer.properties, layer.visible, groupIndex, state.startsOn});
        if (state.startsOn)
            state.switchIndex = index;
        if (layer.kind == tiled::LayerKind::group)
            collectLeaves(leaves, layer.layers, state, index, options, list);
        else
            leaves.push_back({layer, std::move(state), index});
    }
}

bool isChosen(const BakeOptions::Names& globs, const tiled::Layer& layer, const std::string& path) {
    return std::ranges::any_of(globs, [&](const std::string& glob) {
        return choosesLayer(glob, layer.name, layer.className, path);
    });
}

} // namespace

bool servesOnlyLint(const Property& property) {
    return matchesGlob(acceptProperty, property.name) || matchesGlob(roomProperty, property.name);
}

Meaning Meaning::with(const Meaning& inner) const {
    return {inner.className.empty() ? className : inner.className,
            properties.empty() ? inner.properties : tiled::merged(properties, inner.properties)};
}

Meaning meaningOf(const BakeOptions& options, const std::string& className, Properties properties) {
    std::erase_if(properties, [&](const Property& property) {
        return property.name.starts_with("animation-frame") || property.name.starts_with("animation-delay") ||
               servesOnlyLint(property) ||
               (isNamed(options.highProperties, property.name) &&
                !isNamed(options.collisionProperties, property.name));
    });
    return {className.empty() || isOnlyForHighRule(options, className) ? "" : className,
            std::move(properties)};
}

Meaning forWalls(const BakeOptions& options, Meaning tile) {
    std::erase_if(tile.properties, [&](const Property& property) {
        return !isNamed(options.collisionProperties, property.name);
    });
    return tile;
}

bool isNamed(const BakeOptions::Names& globs, std::string_view name) {
    return std::any_of(globs.begin(), globs.end(),
                       [&](const std::string& glob) { return matchesGlob(glob, name); });
}

bool matchesPath(const std::string& glob, std::string_view path) {
    return glob.find('/') != std::string::npos && matchesGlob("*/" + glob, path);
}

bool choosesLayer(const std::string& glob, std::string_view name, std::string_view className,
                  std::string_view path) {
    return matchesGlob(glob, name) || (!className.empty() && matchesGlob(glob, className)) ||
           matchesPath(glob, path);
}

bool hasTrueProperty(const BakeOptions::Names& globs, const Properties& properties) {
    // Old versions of Tiled had only strings.
    return std::any_of(properties.begin(), properties.end(), [&](const Property& property) {
        return !globs.empty() && (folded(property.value) == "true" || property.value == "1") &&
               isNamed(globs, property.name);
    });
}

bool isSolid(const BakeOptions::Names& globs, const std::string& name, const std::string& className,
             const Properties& properties) {
    return std::any_of(globs.begin(), globs.end(), [&](const std::string& glob) {
        if (glob.find('=') == std::string::npos)
            return (!name.empty() && matchesGlob(glob, name)) ||
                   (!className.empty() && matchesGlob(glob, className));
        return std::any_of(properties.begin(), properties.end(), [&](const Property& property) {
            return matchesGlob(glob, property.name + '=' + property.value);
        });
    });
}

bool freesTiles(const BakeOptions::Names& notSolids, const std::string& layer, const std::string& tileset) {
    return std::ranges::any_of(notSolids, [&](const std::string& glob) {
        return matchesGlob(glob, layer) ||
               (glob.find('/') != std::string::npos && matchesGlob(glob, layer + '/' + tileset));
    });
}

bool isMarkedHigh(const BakeOptions& options, const std::string& className, const Properties& properties) {
    return (!className.empty() && isNamed(options.highClasses, className)) ||
           hasTrueProperty(options.highProperties, properties);
}

LayerState LayerState::inside(const tiled::Layer& layer, const BakeOptions& options) const {
    LayerState state = *this;
    state.path += '/' + layer.name;
    state.isLive |= isChosen(options.liveLayers, layer, state.path);
    state.offset = offset + layer.offset;
    state.parallax = {parallax.x * layer.parallax.x, parallax.y * layer.parallax.y};
    if (std::max(std::abs(state.parallax.x), std::abs(state.parallax.y)) > limits::coordinate)
        layer.origin.fail("the parallax factor is past the limit");
    state.opacity *= layer.opacity;
    const std::array tint{layer.tint.red, layer.tint.green, layer.tint.blue, layer.tint.alpha};
    for (std::size_t c = 0; c < tint.size(); ++c)
        state.tintChannels[c] *= tint[c] / 255.0;
    state.visible &= layer.visible;
    state.high |=
        isNamed(options.highLayers, layer.name) || isMarkedHigh(options, layer.className, layer.properties);
    state.skipped |= isNamed(options.skipLayers, layer.name);
    state.bakesObjects |= isNamed(options.bakeObjects, layer.name);
    state.isCollisionLayer |= isChosen(options.collisionLayers, layer, state.path) ||
                              isSolid(options.solids, "", "", layer.properties);
    state.makesEntities |= isChosen(options.entityLayers, layer, state.path);
    state.makesZones |= isChosen(options.zoneLayers, layer, state.path);
    state.isCollisionLayer &= !state.makesZones;
    if (isChosen(options.unsortedLayers, layer, state.path))
        state.sorting = Sorting::never;
    else if (isChosen(options.sortLayers, layer, state.path))
        state.sorting = Sorting::always;
    state.meaning = meaning.with(meaningOf(options, layer.className, layer.properties));
    state.startsOn.reset();
    if (isChosen(options.separateLayers, layer, state.path))
        state.startsOn = std::exchange(state.visible, true);
    return state;
}

Pixel LayerState::tint() const {
    const auto channel = [&](std::size_t c) { return unsigned(std::lround(tintChannels[c] * 255)); };
    return rgba(channel(0), channel(1), channel(2), channel(3));
}

std::vector<LeafLayer> leafLayers(const tiled::Map& map, const BakeOptions& options,
                                  const LayerLister& list) {
    LayerState top;
    top.offset = map.position.vec();
    std::vector<LeafLayer> leaves;
    collectLeaves(leaves, map.layers, top, -1, options, list);
    return leaves;
}

} // namespace cellbake
