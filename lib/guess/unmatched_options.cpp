#include "guess/unmatched_options.hpp"

#include "core/option.hpp"
#include "core/unicode.hpp"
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

GlobbedNames namesGlobbedBy(const std::string& option) {
    using enum NameKind;
    BakeOptions unused;
    switch (optionNamed(optionsOf(unused), option)->globbed) {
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
        return {{entity, objectClass, tileClass, setting, objectLayer, tileLayer}, "class, name or property"};
    case Globbed::nothing:
        break;
    }
    return {};
}

std::set<OptionValue> globsOf(BakeOptions options) {
    std::set<OptionValue> globs;
    for (const Option& option : optionsOf(options))
        if (option.globbed != Globbed::nothing)
            for (const std::string& glob : option.field.get().value_or(Texts()))
                if (glob != "*")
                    globs.insert({std::string(option.name), glob});
    return globs;
}

} // namespace

std::set<OptionValue> chosenGlobs(const BakeOptions& options) {
    static const std::set<OptionValue> defaults = globsOf({});
    std::set<OptionValue> chosen = globsOf(options);
    std::erase_if(chosen, [](const OptionValue& glob) { return defaults.contains(glob); });
    return chosen;
}

std::set<OptionValue> unmatchedOptions(const std::vector<tiled::Map>& maps, const BakeOptions& options) {
    std::set<OptionValue> unmatched = chosenGlobs(options);
    if (unmatched.empty())
        return unmatched;
    const NameCensus census(maps, !options.solids.empty() || !options.notSolids.empty());
    std::map<std::string, NameCensus::Counts> namesByOption;
    for (const OptionValue& one : unmatched)
        if (!namesByOption.contains(one.option))
            namesByOption[one.option] = census.namesOf(namesGlobbedBy(one.option).kinds);
    std::erase_if(unmatched, [&](const OptionValue& one) {
        const NameCensus::Counts& names = namesByOption.at(one.option);
        return std::any_of(names.begin(), names.end(), [&](const auto& entry) {
            return matchesGlob(one.value, entry.first) || matchesPath(one.value, entry.first);
        });
    });
    return unmatched;
}

std::string describeUnmatched(const OptionValue& value) {
    return fmt::format("--{} \"{}\" matches no {}", value.option, value.value,
                       namesGlobbedBy(value.option).noun);
}

} // namespace cellbake
