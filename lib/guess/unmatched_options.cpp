#include "guess/unmatched_options.hpp"

#include "core/option.hpp"
#include "core/unicode.hpp"
#include "format/tile_choice.hpp"
#include "guess/name_census.hpp"
#include "scene/layer_state.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cellbake {
namespace {

struct GlobbedNames {
    std::set<NameKind> kinds;
    std::string_view noun;
};

GlobbedNames namesGlobbedBy(Globbed globbed) {
    using enum NameKind;
    switch (globbed) {
    case Globbed::layerName:
        return {{tileLayer, imageLayer, objectLayer, group}, "layer"};
    case Globbed::layer:
        return {{tileLayer, imageLayer, objectLayer, group, layerClass, layerPath}, "layer"};
    case Globbed::tileLayer:
        return {{tileLayer, group, layerClass, layerPath}, "layer of tiles"};
    case Globbed::objectLayer:
    case Globbed::unnamedShapeLayer:
        return {{objectLayer, group, layerClass, layerPath}, "layer of objects"};
    case Globbed::objectLayerName:
        return {{objectLayer, group}, "layer of objects"};
    case Globbed::artClass:
        return {{layerClass, tileClass, objectClass}, "class of a tile or layer"};
    case Globbed::artFlag:
        return {{layerFlag, tileFlag}, "true property of a tile or layer"};
    case Globbed::tileFlag:
        return {{tileFlag}, "true property of a tile"};
    case Globbed::shapeClass:
        return {{objectClass, layerClass}, "class of a shape"};
    case Globbed::solid:
        return {{entity, objectClass, tileClass, setting, objectLayer, tileLayer, layerTileset},
                "class, name or property"};
    case Globbed::tileset:
        return {{tileset, layerTileset}, "tileset"};
    case Globbed::nothing:
        break;
    }
    return {};
}

/// Calls `visit` with each option that has globs other than its defaults, and with those.
template <class Visit>
void forEachChosen(BakeOptions options, const Visit& visit) {
    BakeOptions defaults;
    const Options rows = optionsOf(options), defaultRows = optionsOf(defaults);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (rows[i].globbed == Globbed::nothing)
            continue;
        Texts globs = rows[i].field.get().value_or(Texts());
        std::erase(globs, "*");
        for (const std::string& glob : defaultRows[i].field.get().value_or(Texts()))
            std::erase(globs, glob);
        if (!globs.empty())
            visit(rows[i], globs);
    }
}

} // namespace

std::set<OptionValue> chosenGlobs(const BakeOptions& options) {
    std::set<OptionValue> chosen;
    forEachChosen(options, [&](const Option& option, const Texts& globs) {
        for (const std::string& glob : globs)
            chosen.insert({std::string(option.name), glob});
    });
    return chosen;
}

std::set<OptionValue> matchedOptions(const std::vector<tiled::Map>& maps, const BakeOptions& options) {
    std::optional<NameCensus> census;
    std::set<OptionValue> matched;
    forEachChosen(options, [&](const Option& option, const Texts& globs) {
        if (!census)
            census.emplace(maps, !options.solids.empty() || !options.notSolids.empty() ||
                                     !options.solidTiles.empty());
        const NameCensus::Counts names = census->namesOf(namesGlobbedBy(option.globbed).kinds);
        for (const std::string& value : globs) {
            const auto choice = option.globbed == Globbed::tileset ? TileChoice::parse(value) : std::nullopt;
            const std::string& glob = choice ? choice->glob : value;
            if (std::any_of(names.begin(), names.end(), [&](const auto& entry) {
                    return matchesGlob(glob, entry.first) || matchesPath(glob, entry.first);
                }))
                matched.insert({std::string(option.name), value});
        }
    });
    return matched;
}

std::string describeUnmatched(const OptionValue& value) {
    BakeOptions unused;
    return fmt::format("--{} \"{}\" matches no {}", value.option, value.value,
                       namesGlobbedBy(optionNamed(optionsOf(unused), value.option)->globbed).noun);
}

} // namespace cellbake
