#include "scene/feet.hpp"

#include <numeric>

namespace cellbake {
namespace {

class Columns {
public:
    Columns(std::span<const TilePart> parts, const Art& art, Silhouettes& silhouettes)
        : parts_(parts), art_(art), silhouettes_(silhouettes), bases_(parts.size()), heights_(parts.size()) {
        for (std::size_t i = 0; i < parts.size(); ++i)
            byCorner_.emplace(cellOf(parts[i].tile->sprite.at), i);
        std::vector<std::size_t> upward(parts.size());
        std::iota(upward.begin(), upward.end(), 0);
        std::ranges::stable_sort(upward, std::greater(), [&](std::size_t i) { return tile(i).sprite.at.y; });
        for (const std::size_t i : upward) {
            const auto below = parts[i].blocks ? std::nullopt : joined(i, {0, 1});
            bases_[i] = below ? bases_[*below] : i;
            heights_[bases_[i]] = std::max(heights_[bases_[i]], rowsBetween(i, bases_[i]) + 1);
        }
    }

    /// The lowest tile of a part's column.
    std::size_t baseOf(std::size_t part) const { return bases_[part]; }

    /// The base of the trunk that the column on `base` overhangs, or else `base`. A crown is about as wide as
    /// it is high, and overhangs on both sides; that tells it from the corner of a wall.
    std::size_t trunkOf(std::size_t base) {
        const int reach = std::min(heights_[base], mostOverhang);
        for (const int side : {-1, 1}) {
            std::optional<std::size_t> trunk, next = base;
            for (int step = 0; !parts_[base].blocks && step < 2 * reach && (next = joined(*next, {side, 0}));
                 ++step) {
                const int drop = rowsBetween(base, bases_[*next]);
                if (trunk && drop < rowsBetween(base, *trunk))
                    return *trunk;
                if (drop > reach)
                    break;
                if (drop > 0)
                    trunk = bases_[*next];
            }
        }
        return base;
    }

private:
    static constexpr int mostOverhang = 16; ///< In tiles. It bounds the work for each column.

    static Cell cellOf(Point corner) { return {corner.x, corner.y}; }
    const SceneTile& tile(std::size_t part) const { return *parts_[part].tile; }
    Size sizeOf(std::size_t part) const { return art_.looks[tile(part).sprite.look].size; }
    int rowsBetween(std::size_t upper, std::size_t lower) const {
        return (tile(lower).sprite.at.y - tile(upper).sprite.at.y) / sizeOf(upper).height;
    }

    /// The neighbour that a part's picture runs into: one of its own layer if there is one, else the first.
    std::optional<std::size_t> joined(std::size_t part, Point step) {
        const auto [at, look] = tile(part).sprite;
        const auto rank = [&](std::size_t other) {
            return std::pair(tile(other).layer != tile(part).layer, other);
        };
        std::optional<std::size_t> best;
        const auto [first, last] = byCorner_.equal_range(
            cellOf(at + Point{step.x * sizeOf(part).width, step.y * sizeOf(part).height}));
        for (auto other = first; other != last; ++other)
            if ((!best || rank(other->second) < rank(*best)) &&
                silhouettes_.runsInto(look, tile(other->second).sprite.look, step))
                best = other->second;
        return best;
    }

    std::span<const TilePart> parts_;
    const Art& art_;
    Silhouettes& silhouettes_;
    std::unordered_multimap<Cell, std::size_t> byCorner_;
    std::vector<std::size_t> bases_;
    std::vector<int> heights_; ///< Of each base's column, in tiles.
};

} // namespace

void shareFeet(std::span<const TilePart> parts, const Art& art, Silhouettes& silhouettes) {
    Columns columns(parts, art, silhouettes);
    std::vector<double> feet(parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i)
        if (columns.baseOf(i) == i)
            feet[i] = parts[columns.trunkOf(i)].tile->key.sortY;
    for (std::size_t i = 0; i < parts.size(); ++i)
        parts[i].tile->key.sortY = feet[columns.baseOf(i)];
}

} // namespace cellbake
