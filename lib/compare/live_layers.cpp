// A stock numbers its tiles anew with each bake, so tiles are known by their tileset, id and flips.
#include "compare/parts.hpp"

#include <fmt/format.h>

namespace cellbake::compare {
namespace {

/// One version of a live layer.
struct LiveSide {
    LiveSide(const Contents& contents, int liveLayer)
        : side(contents), index(liveLayer), entry(contents.layout.liveLayers[liveLayer]),
          chunks(contents.live.chunks[liveLayer]) {
        if (const auto stock = side.live.stocks.find(entry.stock); stock != side.live.stocks.end())
            for (const LiveTile& tile : stock->second.tiles)
                tilesById[tile] = byNumber.emplace_back(&tile);
    }

    const std::string& name() const { return side.layout.layers[entry.layer].name; }
    const LiveTile* tile(TileNumber number) const {
        return number < byNumber.size() ? byNumber[number] : nullptr;
    }

    const Contents& side;
    int index;
    const LiveLayerEntry& entry;
    const std::map<Cell, LiveChunk>& chunks;
    std::map<TileId, const LiveTile*> tilesById;
    std::vector<const LiveTile*> byNumber{nullptr};
};

class LiveComparison {
public:
    LiveComparison(LiveSide before, LiveSide after, Match match)
        : before_(std::move(before)), after_(std::move(after)),
          match_(match), label_{.layer = after_.name(),
                                .switches = after_.side.layers.switchesOf(after_.entry.switchIndex)} {
        std::map<TileId, int> newNumbers;
        for (int number = 1; number < std::ssize(after_.byNumber); ++number)
            newNumbers[*after_.byNumber[number]] = number;
        for (std::size_t number = 1; number < before_.byNumber.size(); ++number) {
            const auto found = newNumbers.find(*before_.byNumber[number]);
            renumbered_.push_back(found == newNumbers.end() ? -1 : found->second);
        }
    }

    std::vector<Change> compareStocks(const LookTest& lookAlike, Workers& workers) const {
        using Found = const LiveTile* const*;
        return changesByKey(before_.tilesById, after_.tilesById, workers, [&](Found old, Found now) {
            using enum Change::Kind;
            const LiveTile& latest = **(now ? now : old);
            Change change = label_;
            change.kind = !old ? added : !now ? removed : edited;
            change.name = tileText(TileId(latest));
            change.file = stockName(before_.entry.stock);
            if (!old || !now) // A flipped tile is in the stock only while a place has it, which says more.
                return latest.flips == 0 ? std::optional(std::move(change)) : std::nullopt;
            change.edits = factsOf(**old, before_.side.layers).editsTo(factsOf(latest, after_.side.layers));
            if (lookAlike && !lookAlike((*old)->parts, latest.parts, false))
                change.edits.push_back({"sprite", {}, {}});
            return change.edits.empty() ? std::nullopt : std::optional(std::move(change));
        });
    }

    std::vector<Change> comparePlaces(Workers& workers) const {
        const LiveChunk none;
        const auto chunks = pairsOf(before_.chunks, after_.chunks);
        std::vector<std::vector<Change>> found(chunks.size());
        workers.forEach(chunks.size(), [&](std::size_t i) {
            const auto [cell, old, now] = chunks[i];
            found[i] = compareChunk(*cell, old ? *old : none, now ? *now : none);
        });
        return joined(std::move(found));
    }

private:
    /// More changes than this in one chunk are told as one, so that a map of millions takes little memory.
    static constexpr std::size_t mostPlaces = 64;

    Facts factsAt(const LiveSide& layer, const LiveChunk& chunk, int index) const {
        Facts facts;
        if (const auto key = chunk.keys.find(index); key != chunk.keys.end()) {
            facts = factsOf(key->second, layer.name(), layer.side.layers);
            if (match_ == Match::asStored)
                facts.add("order", fmt::format("{} {}", key->second.sortY, key->second.order));
        }
        if (const LiveTile* tile = layer.tile(chunk.numbers[index]))
            facts.add("tile", tileText(TileId(*tile)));
        return facts;
    }

    std::vector<int> changedPlaces(const LiveChunk& old, const LiveChunk& now) const {
        std::vector<int> indices;
        for (int i = 0; i < std::ssize(old.numbers); ++i)
            if (old.numbers[i] >= renumbered_.size() || renumbered_[old.numbers[i]] != now.numbers[i])
                indices.push_back(i);
        for (const auto& [index, oldKey, newKey] : pairsOf(old.keys, now.keys))
            if (factsAt(before_, old, *index) != factsAt(after_, now, *index))
                indices.push_back(*index);
        std::ranges::sort(indices);
        indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
        return indices;
    }

    Box boxOf(Place place) const {
        const TileGrid& grid = after_.side.layout.grid.value();
        const Vec2 centre = grid.centreOf(place), half = grid.tile.vec() * 0.5;
        return {centre - half, centre + half};
    }

    std::vector<Change> compareChunk(Cell cell, const LiveChunk& old, const LiveChunk& now) const {
        using enum Change::Kind;
        const std::vector<int> indices = changedPlaces(old, now);
        Change change = label_;
        change.file = liveChunkName(cell, before_.index);
        if (indices.size() > mostPlaces) {
            for (const int index : indices)
                change.after.add(boxOf(LiveChunk::placeOf(cell, index)));
            change.before = change.after;
            change.name = fmt::format("{} places", indices.size());
            return {change};
        }
        std::vector<Change> changes;
        for (const int index : indices) {
            const Place place = LiveChunk::placeOf(cell, index);
            change.kind = old.numbers[index] == 0 ? added : now.numbers[index] == 0 ? removed : edited;
            change.name = fmt::format("place {},{}", place.column, place.row);
            change.edits = factsAt(before_, old, index).editsTo(factsAt(after_, now, index));
            change.before = change.kind == added ? Box() : boxOf(place);
            change.after = change.kind == removed ? Box() : boxOf(place);
            changes.push_back(change);
        }
        return changes;
    }

    LiveSide before_, after_;
    Match match_;
    Change label_;
    std::vector<int> renumbered_{0}; ///< By a tile's old number: its new one, or -1.
};

std::map<std::string, int> liveLayersByPath(const Contents& side) {
    std::map<std::string, int> indices;
    for (int i = 0; i < std::ssize(side.layout.liveLayers); ++i)
        indices[side.layers.pathOf(side.layout.liveLayers[i].layer)] = i;
    return indices;
}

} // namespace

void compareLiveLayers(const Contents& before, const Contents& after, Match match, Workers& workers,
                       const LookTest& lookAlike, Difference& difference) {
    const std::map<std::string, int> oldLayers = liveLayersByPath(before),
                                     newLayers = liveLayersByPath(after);
    std::vector<std::vector<Change>> stock, places;
    for (const auto& [path, old, now] : pairsOf(oldLayers, newLayers))
        if (old && now) {
            const LiveComparison comparison({before, *old}, {after, *now}, match);
            stock.push_back(comparison.compareStocks(lookAlike, workers));
            places.push_back(comparison.comparePlaces(workers));
        }
    difference.stock = joined(std::move(stock));
    difference.places = joined(std::move(places));
}

} // namespace cellbake::compare
