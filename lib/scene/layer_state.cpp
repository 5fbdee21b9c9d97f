#include "scene/layer_state.hpp"

#include "core/unicode.hpp"

namespace cellbake {
namespace {

void collectLeaves(std::vector<LeafLayer>& leaves, const std::vector<tiled::Layer>& layers,
                   const LayerState& group, const BakeOptions& options) {
    for (const tiled::Layer& layer : layers) {
        const LayerState state = group.inside(layer, options);
        if (layer.kind == tiled::LayerKind::group)
            collectLeaves(leaves, layer.layers, state, options);
        else
            leaves.push_back({layer, state});
    }
}

} // namespace

bool isNamed(const BakeOptions::Names& globs, std::string_view name) {
    return std::any_of(globs.begin(), globs.end(),
                       [&](const std::string& glob) { return matchesGlob(glob, name); });
}

bool hasTrueProperty(const BakeOptions::Names& globs, const Properties& properties) {
    // Old versions of Tiled had only strings.
    return std::any_of(properties.begin(), properties.end(), [&](const Property& property) {
        return !globs.empty() && (folded(property.value) == "true" || property.value == "1") &&
               isNamed(globs, property.name);
    });
}

bool isMarkedHigh(const BakeOptions& options, const std::string& className, const Properties& properties) {
    return (!className.empty() && isNamed(options.highClasses, className)) ||
           hasTrueProperty(options.highProperties, properties);
}

LayerState LayerState::inside(const tiled::Layer& layer, const BakeOptions& options) const {
    LayerState state = *this;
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
    state.blocks |= isNamed(options.collisionLayers, layer.name) ||
                    (!layer.className.empty() && isNamed(options.collisionLayers, layer.className));
    return state;
}

Pixel LayerState::tint() const {
    const auto channel = [&](std::size_t c) { return unsigned(std::lround(tintChannels[c] * 255)); };
    return rgba(channel(0), channel(1), channel(2), channel(3));
}

std::vector<LeafLayer> leafLayers(const tiled::Map& map, const BakeOptions& options) {
    LayerState top;
    top.offset = map.position.vec();
    std::vector<LeafLayer> leaves;
    collectLeaves(leaves, map.layers, top, options);
    return leaves;
}

} // namespace cellbake
