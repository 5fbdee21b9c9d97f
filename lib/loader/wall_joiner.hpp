// Joins the colliders of live tiles into outlines, so that a floor of them is as smooth as a baked one.
#pragma once

#include "format/objects.hpp"

#include <map>
#include <span>

namespace cellbake::loader {

/// Edges that lie against each other cancel, and the rest are linked end to end. It works in whole
/// thousandths of a pixel, so two cells that are joined apart agree about every point.
class WallJoiner {
public:
    struct Units {
        std::int64_t x = 0, y = 0;

        auto operator<=>(const Units&) const = default;
        static Units of(Vec2 pixels) {
            return {nearestInteger(pixels.x * 1000), nearestInteger(pixels.y * 1000)};
        }
        Units operator+(Units other) const { return {x + other.x, y + other.y}; }
        Units operator-(Units other) const { return {x - other.x, y - other.y}; }
        Vec2 vec() const { return {double(x), double(y)}; }
        Vec2 pixels() const { return {double(x) / 1000, double(y) / 1000}; }
    };

    /// Edges can cancel only if they are of one kind and run along one direction.
    struct Edge {
        Units from, to;
        int family;
    };

    /// The edges of a tile's collider, to `add` wherever that tile lies.
    void appendEdges(std::vector<Edge>& edges, const Piece& collider);
    void add(std::span<const Edge> edges, Vec2 centre);
    void clear() { edges_.clear(); }

    /// The outlines of all that was added, as far as the middles of their edges lie in `cell`.
    /// Tiles round the cell must be among them, to cancel edges and give the ghost vertices.
    std::vector<Piece> piecesIn(const Rect& cell, double minEdge);

private:
    struct Family {
        int kind;
        Units direction;
    };
    struct Link {
        Units from, to;
        int kind;
        int next = -1, previous = -1;
        bool isTaken = false;
    };

    void cancelTwins();
    /// False for a family whose edges are all steps of one ruler, as the sides of whole tiles are. Of those,
    /// only twins can cancel.
    std::vector<std::uint8_t> familiesThatMayOverlap() const;
    void cancelOverlaps();
    void linkEdges();
    void addPieceFrom(int first, double minEdge, std::vector<Piece>& pieces);

    std::vector<Piece> kinds_; ///< Without points.
    std::vector<Family> families_;
    std::map<std::pair<int, Units>, int> familyIndices_;
    std::vector<Edge> edges_;
    std::vector<Link> links_;
    std::vector<Vec2> corners_; ///< Of the piece in the making.
};

} // namespace cellbake::loader
