#pragma once

#include "core/compression.hpp"
#include "core/space.hpp"

#include <optional>
#include <string>
#include <vector>

namespace cellbake {

struct Option;

/// Every option that shapes the output. The manifest records them, and each has a row in `optionsOf`.
struct BakeOptions {
    using Names = std::vector<std::string>;

    Size cell{352, 288};
    Size objectCell = cell;
    Names highClasses{"high"};
    Names highLayers{"xx*"};
    Names highProperties;
    Names skipLayers;
    Names bakeObjects;
    Names collisionLayers;
    Names collisionProperties;
    double minEdge = 0.5;
    int bleed = 0;
    std::string srcPrefix;
    Names imageRoots; ///< Relative to the folder of the input.
    Compression compression = Compression::standard;
    std::optional<Names> collisionClasses{}; ///< Without it, shapes of every class block.
    Names zoneLayers{};
    Names entityLayers{};
    Names solids{}, notSolids{};
    Names solidTiles{}; ///< See TileChoice.
    Names separateLayers{};
    Names sortLayers{};
    Names unsortedLayers{};
    Names liveLayers{};

    bool operator==(const BakeOptions&) const = default;

    /// Throws an Error that names the option when a value is out of range.
    void check() const;
};

std::vector<Option> optionsOf(BakeOptions& to);

/// "highLayer" for --high-layer.
std::string manifestKeyOf(const Option& option);

} // namespace cellbake
