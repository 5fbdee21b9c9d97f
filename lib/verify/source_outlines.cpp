#include "verify/checks.hpp"

#include "core/text.hpp"
#include "geometry/coverage.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace cellbake {
namespace {

/// Points are written to a thousandth of a pixel.
constexpr double precision = 0.002;

struct Owned {
    int id = 0;
    std::vector<const Contour*> contours;
    std::vector<std::pair<const FolderFile*, const Piece*>> pieces;
};

std::vector<Segment> segmentsOf(const Piece& piece) {
    std::vector<Segment> segments;
    for (std::size_t i = 0; i < piece.edgeCount(); ++i)
        segments.push_back({piece.points[i], piece.edgeEnd(i)});
    return segments;
}

class Comparison {
public:
    Comparison(const FullManifest& manifest, Findings& findings)
        : manifest_(manifest), findings_(findings), reach_(2 * manifest.record.options.minEdge + precision) {}

    void compare(const Owned& owned) const {
        std::vector<Segment> drawn, weldable, baked;
        for (const Contour* contour : owned.contours) {
            const auto first = std::ssize(drawn);
            appendSegments(drawn, *contour);
            if (std::any_of(drawn.begin() + first, drawn.end(),
                            [&](const Segment& edge) { return isWithinWeld(edge.from, edge.to); }))
                appendSegments(weldable, *contour);
        }
        for (const auto& [file, piece] : owned.pieces)
            for (const Segment& segment : segmentsOf(*piece))
                baked.push_back(segment);
        const Coverage source(std::move(drawn)), welded(std::move(weldable)), output(std::move(baked));
        compareEnds(owned, welded);
        for (const Contour* contour : owned.contours)
            if (const auto point = firstLost(*contour, output))
                report("lost", objectsName(cellAt(*point)), owned.id, *point,
                       "is in the map, but lost from the folder");
        for (const auto& [file, piece] : owned.pieces)
            if (const auto point = firstInvented(*piece, source, welded))
                report("invented", file->name, owned.id, *point,
                       "is invented or out of date: the map has no such line");
    }

private:
    Cell cellAt(Vec2 point) const {
        return manifest_.layout.objectGrid.nearest(
            Grid{manifest_.record.options.objectCell}.cellAt(Box{point, point}.pixels().corner()));
    }

    void report(const char* kind, std::string file, int id, Vec2 point, std::string_view fault) const {
        findings_.add({kind, std::move(file),
                       fmt::format("{} at {} {}", subjectOf(id), pointText(point), fault), rounded(point),
                       id});
    }

    bool isWithinWeld(Vec2 a, Vec2 b) const {
        return length(a - b) <= manifest_.record.options.minEdge + precision;
    }

    /// A loop and a line that returns to its start run alike, but only the line has ends.
    void compareEnds(const Owned& owned, const Coverage& welded) const {
        std::set<Fixed> drawn, baked;
        for (const Contour* contour : owned.contours)
            if (!contour->closed)
                drawn.insert({contour->points.front(), contour->points.back()});
        for (const auto& [file, piece] : owned.pieces) {
            if (!piece->before)
                baked.insert(Fixed::nearest(piece->points.front()));
            if (!piece->after)
                baked.insert(Fixed::nearest(piece->points.back()));
        }
        // A spike that an object runs over twice is written once.
        if (owned.id != 0 && owned.contours.size() > 1)
            baked.insert(drawn.begin(), drawn.end());
        std::vector<Fixed> differing;
        std::set_symmetric_difference(drawn.begin(), drawn.end(), baked.begin(), baked.end(),
                                      std::back_inserter(differing));
        for (const Fixed end : differing)
            if (!owned.pieces.empty() && !owned.contours.empty() &&
                !welded.hasEndNear(end.pixels(), precision))
                return report(drawn.contains(end) ? "lost" : "invented", objectsName(cellAt(end.pixels())),
                              owned.id, end.pixels(),
                              "is out of date: it ends here in only one of the map and the folder");
    }

    std::optional<Vec2> firstLost(const Contour& contour, const Coverage& output) const {
        std::vector<Segment> segments;
        appendSegments(segments, contour);
        // An outline that lies within one weld of its first point has no edge long enough to keep.
        if (std::all_of(segments.begin(), segments.end(), [&](const Segment& segment) {
                return isWithinWeld(segment.to, segments.front().from);
            }))
            return std::nullopt;
        for (const Segment& segment : segments) {
            if (const auto gaps = output.uncovered(segment, reach_, Coverage::Direction::any); !gaps.empty())
                return gaps.front().from;
            if (!output.hasEndNear(segment.to, reach_))
                return segment.to;
        }
        return std::nullopt;
    }

    /// `welded` holds those outlines of `source` that have an edge short enough to weld.
    std::optional<Vec2> firstInvented(const Piece& piece, const Coverage& source,
                                      const Coverage& welded) const {
        for (const Segment& segment : segmentsOf(piece))
            if (const auto gaps = source.uncovered(segment, reach_, Coverage::Direction::same); !gaps.empty())
                return gaps.front().from;
        // Welding drops points and never moves one, so each is drawn, or is a cut on a border.
        const Size cell = manifest_.record.options.objectCell;
        for (const Vec2 point : piece.points) {
            const auto liesOn = [&](const Coverage& lines, double reach) {
                return lines.uncovered({point, point}, reach, Coverage::Direction::any).empty();
            };
            const bool isOnBorder =
                std::fmod(point.x, cell.width) == 0 || std::fmod(point.y, cell.height) == 0;
            if (!source.hasEndNear(point, precision) &&
                !(isOnBorder && (liesOn(source, precision) || liesOn(welded, reach_))))
                return point;
        }
        return std::nullopt;
    }

    const FullManifest& manifest_;
    Findings& findings_;
    double reach_; ///< Welding drops a point into a neighbour, which may itself be dropped at an end.
};

} // namespace

void compareOutlines(const Folder& folder, const Scene& scene, Workers& workers, Findings& findings) {
    std::vector<Owned> all;
    std::unordered_map<Hash, std::size_t> indexOf;
    const auto ownedBy = [&](const auto& owner) -> Owned& {
        const auto [entry, isNew] = indexOf.try_emplace(ownerKey(owner), all.size());
        if (isNew)
            all.push_back({owner.id, {}, {}});
        return all[entry->second];
    };
    const std::vector<Outlines> ofTiles = mergeTileColliders(scene, workers);
    for (const std::vector<Outlines>* list : {&ofTiles, &scene.objectOutlines})
        for (const Outlines& outlines : *list)
            for (const Contour& contour : outlines.contours)
                ownedBy(outlines).contours.push_back(&contour);
    for (const FolderFile& file : folder.files)
        for (const Piece& piece : file.objects.pieces)
            ownedBy(piece).pieces.emplace_back(&file, &piece);
    const Comparison comparison(folder.manifest, findings);
    workers.forEach(all.size(), [&](std::size_t i) { comparison.compare(all[i]); });
}

} // namespace cellbake
