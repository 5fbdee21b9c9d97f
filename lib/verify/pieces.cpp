#include "verify/checks.hpp"

#include "compare/parts.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <map>
#include <tuple>

namespace cellbake {
namespace {

using compare::fixedGhost;

class PieceChecker {
public:
    PieceChecker(const Folder& folder, Findings& findings) : folder_(folder), findings_(findings) {}

    void check() {
        for (const FolderFile& file : folder_.files) {
            for (const Piece& piece : file.objects.pieces) {
                const Located located{&file, &piece};
                checkAlone(located);
                collect(located);
            }
        }
        forEachRun(
            ends_, [](const End& end) { return std::tie(end.owner, end.point); },
            [&](std::span<const End> ends) { checkJoints(ends); });
        forEachRun(
            uncut_, [](const Uncut& one) { return std::tie(one.owner, one.shape); },
            [&](std::span<const Uncut> equal) {
                if (equal.size() > 1)
                    report("doubled", equal.back(), equal.back().piece->points.front(), "is doubled");
            });
    }

private:
    struct Located {
        const FolderFile* file;
        const Piece* piece;
    };

    /// One end of a piece, with the points before and after it. The pieces on both sides of a cut must name
    /// the same three points.
    struct End : Located {
        Hash owner;
        Fixed point;
        std::optional<Fixed> before, after;
        bool isStart;
    };

    /// A piece without a cut end. Other doubled pieces show at their cuts, but these must be compared with
    /// each other. Only equal ones are a fault, since a line may be drawn along part of a wall.
    struct Uncut : Located {
        Hash owner, shape;
    };

    template <class Item, class Key, class Visit>
    static void forEachRun(std::vector<Item>& items, Key key, Visit visit) {
        std::stable_sort(items.begin(), items.end(),
                         [&](const Item& a, const Item& b) { return key(a) < key(b); });
        for (auto first = items.begin(); first != items.end();) {
            const auto last =
                std::find_if(first, items.end(), [&](const Item& item) { return key(item) != key(*first); });
            visit(std::span<const Item>(first, last));
            first = last;
        }
    }

    void report(const char* kind, const Located& where, Vec2 point, std::string_view fault) {
        findings_.add({kind, where.file->name,
                       fmt::format("{} {} at {}", subjectOf(where.piece->id), fault, pointText(point)), point,
                       where.piece->id});
    }

    void checkAlone(const Located& where) {
        const Piece& piece = *where.piece;
        const Box allowed = boxOwnedBy(where.file->parsed.cell, folder_.manifest.layout,
                                       folder_.manifest.record.options.minEdge + 0.015);
        const auto outside = std::find_if(piece.points.begin(), piece.points.end(),
                                          [&](Vec2 point) { return !allowed.contains(point); });
        if (outside != piece.points.end())
            report("outside", where, *outside, "lies outside its cell");
        for (std::size_t i = 0; i < piece.edgeCount(); ++i) {
            const Fixed edge = Fixed::nearest(piece.edgeEnd(i)) - Fixed::nearest(piece.points[i]);
            if (length(edge.units()) <= folder_.manifest.record.options.minEdge * unitsPerPixel)
                report("short-edge", where, piece.points[i], "has a short edge");
        }
        if (piece.closed && (piece.before != piece.points.back() || piece.after != piece.points.front()))
            report("ghost", where, piece.points.front(), "has a wrong ghost vertex");
    }

    void collect(const Located& where) {
        const Piece& piece = *where.piece;
        const Hash owner = ownerKey(piece);
        const std::vector<Vec2>& points = piece.points;
        if (!piece.closed) {
            ends_.push_back({where, owner, Fixed::nearest(points.front()), fixedGhost(piece.before),
                             Fixed::nearest(points[1]), true});
            ends_.push_back({where, owner, Fixed::nearest(points.back()),
                             Fixed::nearest(points[points.size() - 2]), fixedGhost(piece.after), false});
        }
        if (piece.closed || (!piece.before && !piece.after)) {
            const Hash shape = hashBytes(points.data(), points.size() * sizeof(Vec2));
            uncut_.push_back({where, owner, piece.closed ? shape : ~shape});
        }
    }

    /// `ends` all lie at one point of one owner.
    void checkJoints(std::span<const End> ends) {
        struct Joint {
            int starts = 0, stops = 0;
        };
        std::map<std::pair<std::optional<Fixed>, std::optional<Fixed>>, Joint> joints;
        for (const End& end : ends) {
            Joint& joint = joints[{end.before, end.after}];
            ++(end.isStart ? joint.starts : joint.stops);
        }
        bool hasLooseStart = false, hasLooseStop = false;
        for (const auto& [ghosts, joint] : joints) {
            hasLooseStart |= joint.starts > joint.stops;
            hasLooseStop |= joint.stops > joint.starts;
        }
        for (const End& end : ends) {
            Joint& joint = joints.at({end.before, end.after});
            int& onThisSide = end.isStart ? joint.starts : joint.stops;
            const int onOtherSide = end.isStart ? joint.stops : joint.starts;
            // A true end needs no partner. If the other side claims a cut, that side is reported.
            if (!end.before || !end.after || onThisSide <= onOtherSide)
                continue;
            --onThisSide;
            if (onOtherSide > 0)
                report("doubled", end, end.point.pixels(), "is doubled");
            else if (end.isStart ? hasLooseStop : hasLooseStart)
                report("ghost", end, end.point.pixels(),
                       "has a wrong ghost vertex, or its continuation has,");
            else
                report("gap", end, end.point.pixels(), "has a gap");
        }
    }

    const Folder& folder_;
    Findings& findings_;
    std::vector<End> ends_;
    std::vector<Uncut> uncut_;
};

} // namespace

void checkPieces(const Folder& folder, Findings& findings) {
    PieceChecker(folder, findings).check();
}

} // namespace cellbake
