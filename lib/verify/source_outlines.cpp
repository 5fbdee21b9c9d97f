#include "verify/checks.hpp"

#include "core/text.hpp"
#include "verify/coverage.hpp"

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

std::vector<Segment> segmentsOf(const Contour& contour) {
    std::vector<Segment> segments;
    for (std::size_t i = 0; i < contour.edgeCount(); ++i)
        segments.push_back({contour.points[i].pixels(), contour.edgeEnd(i).pixels()});
    return segments;
}

std::vector<Segment> segmentsOf(const Piece& piece) {
    std::vector<Segment> segments;
    for (std::size_t i = 0; i < piece.edgeCount(); ++i)
        segments.push_back({piece.points[i], piece.edgeEnd(i)});
    return segments;
}

class Comparison {
public:
    Comparison(const Manifest& manifest, Findings& findings)
        : manifest_(manifest), findings_(findings), reach_(2 * manifest.options.minEdge + precision) {}

    void compare(const Owned& owned) const {
        std::vector<Segment> drawn, baked;
        for (const Contour* contour : owned.contours)
            for (const Segment& segment : segmentsOf(*contour))
                drawn.push_back(segment);
        for (const auto& [file, piece] : owned.pieces)
            for (const Segment& segment : segmentsOf(*piece))
                baked.push_back(segment);
        const Coverage source(std::move(drawn)), output(std::move(baked));
        for (const Contour* contour : owned.contours)
            if (const auto point = firstLost(*contour, output))
                report("lost", objectsName(cellAt(*point)), owned.id, *point,
                       "is in the map, but lost from the folder");
        for (const auto& [file, piece] : owned.pieces)
            if (const auto point = firstInvented(*piece, source))
                report("invented", file->name, owned.id, *point,
                       "is invented or out of date: the map has no such line");
    }

private:
    Cell cellAt(Vec2 point) const {
        return manifest_.layout.objectGrid.nearest(
            Grid{manifest_.options.objectCell}.cellAt(Box{point, point}.pixels().corner()));
    }

    void report(const char* kind, std::string file, int id, Vec2 point, std::string_view fault) const {
        findings_.add({kind, std::move(file),
                       fmt::format("{} at {} {}", subjectOf(id), pointText(point), fault), rounded(point),
                       id});
    }

    std::optional<Vec2> firstLost(const Contour& contour, const Coverage& output) const {
        const std::vector<Segment> segments = segmentsOf(contour);
        // An outline that lies within one weld of its first point has no edge long enough to keep.
        if (std::all_of(segments.begin(), segments.end(), [&](const Segment& segment) {
                return length(segment.to - segments.front().from) <= manifest_.options.minEdge + precision;
            }))
            return std::nullopt;
        for (const Segment& segment : segments) {
            if (const auto point = output.firstUncovered(segment, reach_, Coverage::Direction::any))
                return point;
            if (!output.hasEndNear(segment.to, reach_))
                return segment.to;
        }
        return std::nullopt;
    }

    std::optional<Vec2> firstInvented(const Piece& piece, const Coverage& source) const {
        for (const Segment& segment : segmentsOf(piece))
            if (const auto point = source.firstUncovered(segment, reach_, Coverage::Direction::same))
                return point;
        // Welding drops points and never moves one, so each is drawn, or is a cut on a border.
        const Size cell = manifest_.options.objectCell;
        for (const Vec2 point : piece.points)
            if (std::fmod(point.x, cell.width) != 0 && std::fmod(point.y, cell.height) != 0 &&
                !source.hasEndNear(point, precision))
                return point;
        return std::nullopt;
    }

    const Manifest& manifest_;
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
