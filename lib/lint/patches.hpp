// Squares of a grid that lie side by side, and so make one finding.
#pragma once

#include "core/space.hpp"

#include <fmt/format.h>

#include <array>
#include <map>
#include <vector>

namespace cellbake::lint {

inline constexpr std::array<Point, 4> neighbours{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// The squares that hang together with the first of `squares`, which are all taken from it.
template <class Item>
std::vector<Item> takePatch(std::multimap<Point, Item>& squares) {
    std::vector<Item> patch;
    for (std::vector<Point> due{squares.begin()->first}; !due.empty();) {
        const Point square = due.back();
        due.pop_back();
        while (const auto node = squares.extract(square)) {
            patch.push_back(node.mapped());
            for (const Point step : neighbours)
                due.push_back(square + step);
        }
    }
    return patch;
}

inline std::string placeText(Point square, std::size_t squares) {
    return fmt::format("in column {}, row {}{}", square.x, square.y,
                       squares > 1 ? fmt::format(" and {} beside it", squares - 1) : "");
}

} // namespace cellbake::lint
