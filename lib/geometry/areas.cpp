#include "geometry/areas.hpp"

namespace cellbake {
namespace {

using Axis = std::int64_t Fixed::*;

/// The parts of a loop before and after a border, by Sutherland and Hodgman's method.
std::pair<Contour, Contour> halves(const Contour& loop, Axis axis, Axis other, std::int64_t border) {
    Contour before{{}, true}, after{{}, true};
    for (std::size_t i = 0; i < loop.points.size(); ++i) {
        const Fixed from = loop.points[i], to = loop.edgeEnd(i);
        if (from.*axis <= border)
            before.points.push_back(from);
        if (from.*axis >= border)
            after.points.push_back(from);
        // Measured from the lower end, so that two areas which share this edge cut it at the same point.
        const Fixed low = from.*axis < to.*axis ? from : to, span = (low == from ? to : from) - low;
        if (low.*axis >= border || low.*axis + span.*axis <= border)
            continue;
        Fixed crossing;
        crossing.*axis = border;
        crossing.*other = low.*other + nearestInteger(double(border - low.*axis) * double(span.*other) /
                                                      double(span.*axis));
        before.points.push_back(crossing);
        after.points.push_back(crossing);
    }
    return {std::move(before), std::move(after)};
}

} // namespace

CellRange cellsUnder(const Contour& loop, Fixed shift, const CutRule& rule) {
    Fixed low = loop.points.front(), high = low;
    for (const Fixed point : loop.points) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    const auto cellAt = [&](Fixed point) {
        return Cell{int(floorDiv(point.x, rule.grid.cell.width * unitsPerPixel)),
                    int(floorDiv(point.y, rule.grid.cell.height * unitsPerPixel))};
    };
    const Cell first = cellAt(low + shift), last = cellAt(high + shift - Fixed{1, 1});
    return rule.range.nearest({first, {std::max(first.column, last.column), std::max(first.row, last.row)}});
}

void clipToCells(Contour loop, const CellRange& cells, const Grid& grid,
                 const std::function<void(Cell, Contour)>& take) {
    if (loop.points.size() < 3)
        return;
    if (cells.first == cells.last)
        return take(cells.first, std::move(loop));
    // The range is halved each time, so a point of a large shape is visited a few times, not once for each
    // cell.
    const bool isWide = cells.first.column < cells.last.column;
    const auto index = isWide ? &Cell::column : &Cell::row;
    CellRange first = cells, second = cells;
    first.last.*index = cells.first.*index + (cells.last.*index - cells.first.*index) / 2;
    second.first.*index = first.last.*index + 1;
    auto [before, after] =
        isWide ? halves(loop, &Fixed::x, &Fixed::y, second.first.column * unitsPerPixel * grid.cell.width)
               : halves(loop, &Fixed::y, &Fixed::x, second.first.row * unitsPerPixel * grid.cell.height);
    clipToCells(std::move(before), first, grid, take);
    clipToCells(std::move(after), second, grid, take);
}

} // namespace cellbake
