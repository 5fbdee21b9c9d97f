#include "lint/options.hpp"

#include "core/error.hpp"
#include "core/option.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

namespace cellbake::lint {
namespace {

Link linkOf(const std::string& text) {
    const Texts parts = splitAt(text, ':');
    if (parts.size() > 2 || parts.front().empty())
        throw Error(fmt::format("\"{}\" must be MAP_PROPERTY[:TARGET_PROPERTY]", text));
    return {parts.front(), parts.size() > 1 ? parts.back() : ""};
}

} // namespace

std::vector<Option> optionsOf(Options& to) {
    return {
        {"start", "NAME", to.starts, "Walk from the entities of this name or class"},
        Option{"body", "PX", {to.body, smallestBody, largestBody}, "The radius of the round body that walks"}
            .byDefault("a quarter of a tile"),
        {"link", "MAP[:TARGET]", Field::parsedList(to.links, linkOf),
         "The properties by which a door names its map, and its entity there"},
        Option{"teleport", "GLOB", to.teleports, "Properties that move the body within its map"}.byDefault(
            "object properties, target*, dest ..."),
        {"scenery", "GLOB", to.scenery, "Entities that no body has to get to"},
        {"lint-off", "KIND", Field::someOf(to.off, kindNames), "Do not look for this kind of finding"},
    };
}

} // namespace cellbake::lint
