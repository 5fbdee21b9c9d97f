#pragma once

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

enum class Kind { nearMiss, buried, outside, dangling, unreachable, escape };

/// In the order of the enum.
inline constexpr std::array<std::string_view, 6> kindNames{"near-miss", "buried",      "outside",
                                                           "dangling",  "unreachable", "escape"};

inline std::string_view nameOf(Kind kind) {
    return kindNames.at(std::size_t(kind));
}

/// In px.
inline constexpr double smallestBody = 0.25, largestBody = 1024;

/// The two properties by which a door names where it leads. `target` may be empty.
struct Link {
    std::string map, target;
};

struct Options {
    std::vector<std::string> starts; ///< Globs for the name or class of entities.
    std::optional<double> body;      ///< The radius in px. By default a quarter of a tile.
    std::vector<Link> links;
    std::optional<std::vector<std::string>> teleports; ///< Globs for properties, in place of the usual ones.
    /// Globs for the name or class of entities that no body has to get to.
    std::vector<std::string> scenery{"*particle*", "*effect", "*music*", "*sound*", "*ambien*"};
    std::set<Kind> off;
};

/// The rows that declare them.
std::vector<Option> optionsOf(Options& to);

} // namespace cellbake::lint
