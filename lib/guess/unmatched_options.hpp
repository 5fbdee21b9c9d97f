// A glob that matches nothing in the maps is probably mistyped.
#pragma once

#include "format/options.hpp"
#include "tiled/model.hpp"

#include <set>

namespace cellbake {

struct OptionValue {
    std::string option; ///< Without the dashes.
    std::string value;

    auto operator<=>(const OptionValue&) const = default;
};

/// The values of all glob options, without the defaults.
std::set<OptionValue> chosenGlobs(const BakeOptions& options);

/// The values of glob options that match something in `maps`. Of a project's many globs, those are few.
std::set<OptionValue> matchedOptions(const std::vector<tiled::Map>& maps, const BakeOptions& options);

/// `--skip-layer "Rofs" matches no layer`
std::string describeUnmatched(const OptionValue& value);

} // namespace cellbake
