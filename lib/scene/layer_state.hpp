#pragma once

#include "format/layers.hpp"
#include "format/options.hpp"
#include "image/image.hpp"
#include "tiled/model.hpp"

#include <functional>

namespace cellbake {

// Which classes and properties pass from tiles and layers to walls and zones.

/// The properties that only `lint` reads. They mean nothing to a game, and are not baked.
inline constexpr std::string_view acceptProperty = "lint-accept", roomProperty = "lint-room";
bool servesOnlyLint(const Property& property);

struct Meaning {
    std::string className;
    Properties properties;

    bool empty() const { return className.empty() && properties.empty(); }
    /// This meaning with `inner` laid over it: its class wins if it has one, and so does each of its
    /// properties.
    Meaning with(const Meaning& inner) const;
};

/// Leaves out what only controls drawing: the classes and properties of the high rule, and the properties by
/// which old maps animate a tile.
Meaning meaningOf(const BakeOptions& options, const std::string& className, Properties properties);

/// What a tile gives to its walls: its class, and the properties that --collision-property names. Other
/// properties would split a floor of ice and mud into many outlines.
Meaning forWalls(const BakeOptions& options, Meaning tile);

/// Whether any of `globs` matches.
bool isNamed(const BakeOptions::Names& globs, std::string_view name);

/// Whether a glob with a slash matches the end of a layer's path, as "inn/roof" does "/town/inn/roof".
bool matchesPath(const std::string& glob, std::string_view path);

/// The rule of the options that choose a layer or group by its name, its class or its path.
bool choosesLayer(const std::string& glob, std::string_view name, std::string_view className,
                  std::string_view path);

/// Whether a property that any of `globs` matches is true.
bool hasTrueProperty(const BakeOptions::Names& globs, const Properties& properties);

/// The rule of --solid. A glob with `=` is for a property and its value, and any other for the name or class.
bool isSolid(const BakeOptions::Names& globs, const std::string& name, const std::string& className,
             const Properties& properties);
/// Whether --not-solid names the tile layer, or it and the tileset as LAYER/TILESET.
bool freesTiles(const BakeOptions::Names& notSolids, const std::string& layer, const std::string& tileset);

/// The rule for what is drawn over the player, by class or property.
bool isMarkedHigh(const BakeOptions& options, const std::string& className, const Properties& properties);

/// Whether a layer's sprites are sorted among the actors.
enum class Sorting { byRule, always, never };

/// What a layer has from its groups, from itself and from the options.
struct LayerState {
    Vec2 offset, parallax{1, 1};
    double opacity = 1;
    std::array<double, 4> tintChannels{1, 1, 1, 1};
    bool visible = true;
    bool high = false, skipped = false, bakesObjects = false, isCollisionLayer = false, makesZones = false;
    bool makesEntities = false; ///< Of its unnamed shapes.
    bool isLive = false;
    std::string path; ///< The names of its groups and its own, each after a slash.
    Sorting sorting = Sorting::byRule;
    Meaning meaning;
    /// Set only on a separate layer itself. One that is hidden in Tiled starts off, but is baked as if it
    /// were visible.
    std::optional<bool> startsOn;
    int switchIndex = noSwitch;

    /// The state of `layer`, which stands in a group with this state.
    LayerState inside(const tiled::Layer& layer, const BakeOptions& options) const;

    bool isDrawn() const { return visible && !skipped && opacity > 0; }
    Pixel tint() const;
};

struct LeafLayer {
    const tiled::Layer& layer;
    LayerState state;
    int index; ///< In the layout's layers.
};

/// The layers that are not groups, in draw order. Offsets include the map's position in its world. `list` is
/// called for every layer and group, and returns its index in the layout's layers.
using LayerLister = std::function<int(LayerEntry)>;
std::vector<LeafLayer> leafLayers(const tiled::Map& map, const BakeOptions& options,
                                  const LayerLister& list = {});

} // namespace cellbake
