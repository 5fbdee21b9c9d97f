// What `diff` prints.
#pragma once

#include "compare/difference.hpp"
#include "console/remarks.hpp"
#include "core/paths.hpp"

#include <array>

namespace cellbake::cli {

/// One map. The path of a side that lacks it is empty.
struct MapComparison {
    std::string name; ///< In its batch. Empty for a map that was named itself.
    Path before, after;
    std::uintmax_t bytesBefore = 0, bytesAfter = 0;
    compare::Difference difference{};
    Path picture{}; ///< Empty unless one was drawn.

    bool isSame() const { return !before.empty() && !after.empty() && difference.empty(); }
};

/// In the order of the enum.
inline constexpr std::array<std::string_view, 4> changeNames{"added", "removed", "moved", "edited"};

inline std::string_view nameOf(compare::Change::Kind kind) {
    return changeNames.at(std::size_t(kind));
}

/// Line by line. It stays short however much has changed. Text of the maps is in code spans.
std::vector<std::string> diffMarkdown(const std::vector<MapComparison>& maps, std::size_t errors);

std::string diffJson(const std::vector<MapComparison>& maps, const Remarks& remarks);

} // namespace cellbake::cli
