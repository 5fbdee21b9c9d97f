#include "lint/options.hpp"

#include "core/option.hpp"
#include "core/text.hpp"

namespace cellbake::lint {
namespace {

constexpr std::array<std::string_view, 3> wayBackNames{"none", "map", "door"};

} // namespace

std::vector<Option> optionsOf(Options& to) {
    return {
        {"start", "GLOB", to.starts, "Walk from the entities of this name or class"},
        {"reach", "GLOB", to.reach, "Entities that the body must get to, by name, class or layer"},
        {"scenery", "GLOB", to.scenery, "Entities that may lie anywhere, by name, class or layer"},
        {"room", "GLOB", to.rooms, "Closed walls that are hollow, by name, class or layer"},
        Option{"body", "PX", {to.body, smallestBody, largestBody}, "The radius of the round body that walks"}
            .byDefault("a quarter of a tile"),
        {"link", "FORM", Field::parsedList(to.links, parseLink),
         "The properties of a door: MAP, MAP:TARGET, MAP:X,Y, MAP:X,Y:tiles or PROPERTY=PATTERN"},
        {"exit", "GLOB", to.exits, "Entities that close a way off the map, by name, class or layer"},
        {"not-map", "GLOB", to.notMaps, "Values of a link that only the game's code knows, such as a screen"},
        {"teleport", "GLOB", to.teleports, "Properties that move the body within its map"},
        {"way-back", "TO", Field::choice(to.wayBack, wayBackNames),
         "Each door needs one that leads back to its map, or to the door itself"},
        {"lint-off", "KIND", Field::someOf(to.off, kindNames), "Do not look for this kind of finding"},
        Option{"baseline", "FILE", to.baseline, "The findings to live with; only others are reported"}
            .forWholeProject(),
    };
}

} // namespace cellbake::lint
