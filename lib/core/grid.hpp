// The grid of cells. Cell c-r covers [c*W, (c+1)*W) x [r*H, (r+1)*H).
#pragma once

#include "core/space.hpp"

#include <functional>

namespace cellbake {

struct Cell {
    int column = 0, row = 0;

    auto operator<=>(const Cell&) const = default;
};

/// The place of a cell along Morton's Z curve: cells that are near in this order are near on the map.
inline std::uint64_t nearnessOrder(Cell cell) {
    std::uint64_t order = 0;
    for (int bit = 31; bit >= 0; --bit)
        order =
            order << 2 | (std::uint32_t(cell.row) >> bit & 1) << 1 | (std::uint32_t(cell.column) >> bit & 1);
    return order;
}

/// Both corners are included.
struct CellRange {
    Cell first, last;

    bool operator==(const CellRange&) const = default;
    bool contains(Cell cell) const { return nearest(cell) == cell; }

    std::int64_t count() const {
        return (std::int64_t(last.column) - first.column + 1) * (std::int64_t(last.row) - first.row + 1);
    }

    Cell nearest(Cell cell) const {
        return {std::clamp(cell.column, first.column, last.column),
                std::clamp(cell.row, first.row, last.row)};
    }

    /// Clamps `other` to this range. On the object grid, the outermost cells own all that lies beyond them.
    CellRange nearest(const CellRange& other) const { return {nearest(other.first), nearest(other.last)}; }

    template <class Visit>
    void forEach(Visit&& visit) const {
        for (int row = first.row; row <= last.row; ++row)
            for (int column = first.column; column <= last.column; ++column)
                visit(Cell{column, row});
    }
};

struct Grid {
    Size cell;

    Rect rectOf(Cell at) const { return Rect::at({at.column * cell.width, at.row * cell.height}, cell); }
    Cell cellAt(Point pixel) const { return {floorDiv(pixel.x, cell.width), floorDiv(pixel.y, cell.height)}; }

    /// The cells that hold a pixel of `rect`, which must not be empty.
    CellRange cellsUnder(const Rect& rect) const {
        return {cellAt(rect.corner()), cellAt({rect.right - 1, rect.bottom - 1})};
    }
};

} // namespace cellbake

template <>
struct std::hash<cellbake::Cell> {
    std::size_t operator()(cellbake::Cell cell) const noexcept {
        return std::size_t(std::uint32_t(cell.column)) * 0x9E3779B1U + std::uint32_t(cell.row);
    }
};
