#include "verify/checks.hpp"

#include "core/text.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace cellbake {
namespace {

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
            byOwner_, [](const Owned& one) { return one.owner; },
            [&](std::span<const Owned> alike) { checkDoubled(alike); });
    }

private:
    struct Located {
        const FolderFile* file;
        const Piece* piece;
    };

    /// Where a piece says that its outline goes on. Both sides of a cut must name the same three points.
    struct End : Located {
        Hash owner;
        Fixed point;
        std::optional<Fixed> before, after;
        bool isStart;
    };

    struct Owned : Located {
        Hash owner;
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

    Box allowedIn(Cell cell) const {
        const auto& [options, layout] = std::tie(folder_.manifest.record.options, folder_.manifest.layout);
        if (!layout.objectGrid.contains(cell))
            return {};
        Box box = Box::of(Grid{options.objectCell}.rectOf(cell)).grown(options.minEdge + 0.015);
        const auto& [first, last] = layout.objectGrid;
        box.min = {cell.column == first.column ? -Box::infinity : box.min.x,
                   cell.row == first.row ? -Box::infinity : box.min.y};
        box.max = {cell.column == last.column ? Box::infinity : box.max.x,
                   cell.row == last.row ? Box::infinity : box.max.y};
        return box;
    }

    void checkAlone(const Located& where) {
        const Piece& piece = *where.piece;
        const Box allowed = allowedIn(where.file->parsed.cell);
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
        const auto fixed = [](std::optional<Vec2> point) {
            return point ? std::optional(Fixed::nearest(*point)) : std::nullopt;
        };
        if (!piece.closed) {
            ends_.push_back(
                {where, owner, Fixed::nearest(points.front()), fixed(piece.before), fixed(points[1]), true});
            ends_.push_back({where, owner, Fixed::nearest(points.back()), fixed(points[points.size() - 2]),
                             fixed(piece.after), false});
        }
        byOwner_.push_back({where, owner});
    }

    /// `ends` all lie at one point of one owner.
    void checkJoints(std::span<const End> ends) {
        std::vector<const End*> unmatched;
        std::vector<const End*> matched;
        for (const End& end : ends) {
            const auto partner = std::find_if(unmatched.begin(), unmatched.end(), [&](const End* other) {
                return other->isStart != end.isStart && isSameJoint(*other, end);
            });
            if (partner == unmatched.end()) {
                unmatched.push_back(&end);
            } else {
                matched.push_back(&end);
                unmatched.erase(partner);
            }
        }
        for (const End* end : unmatched) {
            if (!end->before || !end->after)
                continue; // A true end, unless the other side claims a cut, and is then reported.
            const auto any = [](const std::vector<const End*>& list, auto test) {
                return std::any_of(list.begin(), list.end(), test);
            };
            if (any(matched, [&](const End* other) { return isSameJoint(*other, *end); }))
                report("doubled", *end, end->point.pixels(), "is doubled");
            else if (any(unmatched, [&](const End* other) { return other->isStart != end->isStart; }))
                report("ghost", *end, end->point.pixels(),
                       "has a wrong ghost vertex, or its continuation has,");
            else
                report("gap", *end, end->point.pixels(), "has a gap");
        }
    }

    static bool isSameJoint(const End& a, const End& b) { return a.before == b.before && a.after == b.after; }

    /// A doubled piece that has a cut end shows at that joint. This finds those that have none.
    void checkDoubled(std::span<const Owned> alike) {
        // A line of tiles may lie on the edge of a solid, so for them only an equal piece counts.
        const auto stretchesOf = [](const Piece& piece) {
            std::vector<Hash> keys;
            for (std::size_t i = 0; i < piece.edgeCount() && piece.id != 0; ++i)
                keys.push_back(
                    hashBytes(std::array{piece.points[i], piece.edgeEnd(i)}.data(), 2 * sizeof(Vec2)));
            if (piece.id == 0)
                keys.push_back(hashBytes(piece.points.data(), piece.points.size() * sizeof(Vec2)));
            std::sort(keys.begin(), keys.end());
            keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
            return keys;
        };
        const auto isWhole = [](const Owned& one) {
            return one.piece->closed || (!one.piece->before && !one.piece->after);
        };
        if (alike.size() < 2 || std::none_of(alike.begin(), alike.end(), isWhole))
            return;
        std::unordered_map<Hash, int> uses;
        for (const Owned& one : alike)
            for (const Hash key : stretchesOf(*one.piece))
                ++uses[key];
        for (const Owned& one : alike)
            if (const auto keys = stretchesOf(*one.piece);
                isWhole(one) &&
                std::all_of(keys.begin(), keys.end(), [&](Hash key) { return uses[key] > 1; }))
                report("doubled", one, one.piece->points.front(), "is doubled");
    }

    const Folder& folder_;
    Findings& findings_;
    std::vector<End> ends_;
    std::vector<Owned> byOwner_;
};

} // namespace

void checkPieces(const Folder& folder, Findings& findings) {
    PieceChecker(folder, findings).check();
}

} // namespace cellbake
