#include "geometry/cut.hpp"

#include <iterator>
#include <set>
#include <tuple>

namespace cellbake {
namespace {

bool areApart(Fixed a, Fixed b, double minEdge) {
    // The margin keeps an edge longer than the minimum for readers that measure it in floating point.
    return length((a - b).units()) > minEdge * unitsPerPixel + 0.01;
}

struct Crossing {
    double along; ///< From 0 at the start of the edge to 1 at its end.
    Fixed point;
};

/// The borders between the cells `first` to `last` that lie strictly between the ends of an edge, along
/// `axis`.
void addCrossings(std::vector<Crossing>& crossings, Fixed from, Fixed to, std::int64_t Fixed::*axis,
                  std::int64_t Fixed::*other, int cellSize, std::int64_t first, std::int64_t last) {
    // Measured from the lower end, so that an edge and its reverse are cut at the same points.
    const Fixed low = from.*axis < to.*axis ? from : to, span = (low == from ? to : from) - low;
    const std::int64_t size = cellSize * unitsPerPixel;
    last = std::min(last, floorDiv(low.*axis + span.*axis - 1, size));
    for (std::int64_t border = std::max(first, floorDiv(low.*axis, size)) + 1; border <= last; ++border) {
        Fixed point;
        point.*axis = border * size;
        const auto run = double(point.*axis - low.*axis);
        point.*other = low.*other + std::llround(run * double(span.*other) / double(span.*axis));
        crossings.push_back({double(point.*axis - from.*axis) / double(to.*axis - from.*axis), point});
    }
}

/// Adds a point wherever a cell border crosses the contour. A new point that is too near its neighbour is
/// left out, so that the points which the author drew are kept.
Contour withCrossings(const Contour& contour, const CutRule& rule) {
    const auto& [first, last] = rule.range;
    Contour result{{}, contour.closed};
    result.points.reserve(contour.points.size() + 4);
    std::vector<Crossing> crossings;
    for (std::size_t i = 0; i < contour.points.size(); ++i) {
        const Fixed from = contour.points[i], to = contour.edgeEnd(i);
        result.points.push_back(from);
        if (i == contour.edgeCount())
            break;
        crossings.clear();
        addCrossings(crossings, from, to, &Fixed::x, &Fixed::y, rule.grid.cell.width, first.column,
                     last.column);
        addCrossings(crossings, from, to, &Fixed::y, &Fixed::x, rule.grid.cell.height, first.row, last.row);
        std::sort(crossings.begin(), crossings.end(), [](const Crossing& a, const Crossing& b) {
            return a.along != b.along ? a.along < b.along : a.point < b.point;
        });
        for (const Crossing& crossing : crossings)
            if (areApart(crossing.point, result.points.back(), rule.minEdge) &&
                areApart(crossing.point, to, rule.minEdge))
                result.points.push_back(crossing.point);
    }
    return result;
}

/// The cell of the edge's middle. Any border that the edge still crosses is within `minEdge` of one end.
Cell ownerOf(Fixed from, Fixed to, bool closed, const CutRule& rule) {
    Fixed twiceMiddle = from + to;
    // An edge along a border is nudged to its solid side. Unnudged, it goes to the cell right of or below it.
    if (closed)
        twiceMiddle = twiceMiddle -
                      Fixed{from.x == to.x && to.y > from.y ? 1 : 0, from.y == to.y && to.x < from.x ? 1 : 0};
    return rule.range.nearest(Cell{int(floorDiv(twiceMiddle.x, 2 * unitsPerPixel * rule.grid.cell.width)),
                                   int(floorDiv(twiceMiddle.y, 2 * unitsPerPixel * rule.grid.cell.height))});
}

/// The cell that holds all the points clear of its borders, if one does. Most contours have one.
std::optional<Cell> cellRound(const Contour& contour, const CutRule& rule) {
    const Fixed size{rule.grid.cell.width * unitsPerPixel, rule.grid.cell.height * unitsPerPixel};
    const Fixed first = contour.points.front(), cell{floorDiv(first.x, size.x), floorDiv(first.y, size.y)};
    const Fixed low{cell.x * size.x, cell.y * size.y}, high = low + size;
    if (!std::ranges::all_of(contour.points, [&](Fixed point) {
            return low.x < point.x && point.x < high.x && low.y < point.y && point.y < high.y;
        }))
        return std::nullopt;
    return rule.range.nearest(Cell{int(cell.x), int(cell.y)});
}

} // namespace

Contour welded(const Contour& contour, double minEdge) {
    Contour result{{}, contour.closed};
    std::vector<Fixed>& points = result.points;
    points.reserve(contour.points.size());
    for (const Fixed point : contour.points)
        if (points.empty() || areApart(point, points.back(), minEdge))
            points.push_back(point);
    if (points.size() < 2)
        return {};
    // The true end of a line is kept, since another line may start there.
    const Fixed end = contour.closed ? points.front() : contour.points.back();
    const auto lastApart = std::find_if(points.rbegin(), points.rend(),
                                        [&](Fixed point) { return areApart(point, end, minEdge); });
    if (lastApart == points.rend())
        return result;
    points.erase(lastApart.base(), points.end());
    if (!contour.closed)
        points.push_back(end);
    else if (points.size() < 3)
        result = {{points[0], points[1], points[0]}, false};
    else if (points.size() != contour.points.size() && result.area() * contour.area() < 0)
        result.reverse();
    return result;
}

std::vector<ContourPiece> cutContour(const Contour& contour, const CutRule& rule) {
    Contour path = welded(contour, rule.minEdge);
    if (path.edgeCount() == 0)
        return {};
    const auto whole = [&](Cell cell) {
        std::vector<ContourPiece> pieces{{cell, {}, {}, {}}};
        if (path.closed) {
            pieces[0].before = path.points.back();
            pieces[0].after = path.points.front();
        }
        pieces[0].contour = std::move(path);
        return pieces;
    };
    if (const std::optional<Cell> cell = cellRound(path, rule))
        return whole(*cell);
    path = withCrossings(path, rule);
    const std::size_t edges = path.edgeCount(), count = path.points.size();
    std::vector<Cell> owners(edges);
    for (std::size_t i = 0; i < edges; ++i)
        owners[i] = ownerOf(path.points[i], path.edgeEnd(i), path.closed, rule);

    // A loop is started at a cut, so that no pass through a cell comes out in two parts.
    std::size_t start = 0;
    while (path.closed && start < edges && owners[start] == owners.back())
        ++start;
    if (start == edges)
        return whole(owners.front());

    std::vector<ContourPiece> pieces;
    for (std::size_t i = start; i < start + edges; ++i) {
        if (pieces.empty() || pieces.back().cell != owners[i % edges]) {
            ContourPiece& piece = pieces.emplace_back(
                ContourPiece{owners[i % edges], {{path.points[i % count]}, false}, {}, {}});
            if (path.closed || i > 0)
                piece.before = path.points[(i + count - 1) % count];
        }
        pieces.back().contour.points.push_back(path.points[(i + 1) % count]);
        pieces.back().after =
            path.closed || i + 2 < count ? std::optional(path.points[(i + 2) % count]) : std::nullopt;
    }
    return pieces;
}

std::vector<ContourPiece> cutContours(const std::vector<Contour>& contours, const CutRule& rule) {
    if (contours.size() == 1)
        return cutContour(contours.front(), rule);
    std::vector<ContourPiece> pieces;
    const auto isLess = [&](std::size_t a, std::size_t b) {
        const Contour &one = pieces[a].contour, &other = pieces[b].contour;
        return std::tie(one.points, one.closed) < std::tie(other.points, other.closed);
    };
    std::set<std::size_t, decltype(isLess)> uncut(isLess);
    for (const Contour& contour : contours) {
        std::vector<ContourPiece> parts = cutContour(contour, rule);
        std::move(parts.begin(), parts.end(), std::back_inserter(pieces));
        if (parts.size() == 1 && !uncut.insert(pieces.size() - 1).second)
            pieces.pop_back();
    }
    return pieces;
}

} // namespace cellbake
