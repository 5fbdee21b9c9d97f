#include "scene/meaning.hpp"

#include "core/unicode.hpp"
#include "scene/layer_state.hpp"
#include "tiled/properties.hpp"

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

} // namespace cellbake
