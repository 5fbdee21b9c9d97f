// What a project declares about its maps. Lint guesses none of it.
#pragma once

#include "core/paths.hpp"

#include <array>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace cellbake {
struct Option;
}

namespace cellbake::lint {

enum class Kind { nearMiss, buried, outside, dangling, unreachable, escape, landing, oneWay, oddTile };

/// In the order of the enum.
inline constexpr std::array<std::string_view, 9> kindNames{
    "near-miss", "buried", "outside", "dangling", "unreachable", "escape", "landing", "one-way", "odd-tile"};

inline std::string_view nameOf(Kind kind) {
    return kindNames.at(std::size_t(kind));
}

/// In px.
inline constexpr double smallestBody = 0.25, largestBody = 1024;

/// One form in which a game writes its doors.
struct Link {
    /// A glob for properties, and what they hold: text with `*` and fields, such as `{map},{x},{y}`.
    struct Part {
        std::string property, pattern;
    };

    std::string owner = "*"; ///< A glob for the name, class or layer of the doors.
    std::vector<Part> parts; ///< The first makes a door. The others may be left out.
};

/// Throws an Error that says what the text must be.
Link parseLink(const std::string& text);

/// What the door back must join: the two maps, or the very places that the first door does.
enum class WayBack { none, map, door };

struct Options {
    /// Globs for names, classes and layers.
    std::vector<std::string> starts, reach, scenery, rooms, exits;
    std::optional<double> body; ///< The radius in px. By default a quarter of a tile.
    std::vector<Link> links;
    std::vector<std::string> notMaps;   ///< Globs for the values of links.
    std::vector<std::string> teleports; ///< Globs for properties.
    WayBack wayBack = WayBack::none;
    std::set<Kind> off;
    Path baseline;
};

/// The rows that declare them.
std::vector<Option> optionsOf(Options& to);

} // namespace cellbake::lint
