#include "loader/live_layers.hpp"

#include "core/limits.hpp"
#include "core/lookup.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <utility>

namespace cellbake::loader {
namespace {

/// As Tiled flips: first across the diagonal, and then along each axis.
Affine flipOf(int flips) {
    const Affine mirror =
        Affine::scale({flips & TileId::horizontal ? -1.0 : 1.0, flips & TileId::vertical ? -1.0 : 1.0});
    return flips & TileId::diagonal ? mirror * Affine{{0, 1}, {1, 0}, {}} : mirror;
}

LiveTile flipped(LiveTile tile, int flips) {
    tile.flips = flips;
    const double shift = flips & TileId::diagonal ? tile.diagonalShift : 0;
    const Affine flip =
        Affine::shift(tile.pivot + Vec2{shift, shift}) * flipOf(flips) * Affine::shift(tile.pivot * -1);
    const auto flipPoints = [&](std::vector<Vec2>& points) {
        std::ranges::transform(points, points.begin(), [&](Vec2 point) { return rounded(flip(point)); });
        if (flip.determinant() < 0) // Its solid side stays the same.
            std::ranges::reverse(points);
    };
    for (Piece& collider : tile.ofImage.colliders)
        flipPoints(collider.points);
    for (Zone& zone : tile.ofImage.zones)
        std::ranges::for_each(zone.rings, flipPoints);
    for (Zone& zone : tile.ofGround.zones)
        if (zone.tile)
            zone.tile->flips = flips;

    Rect whole;
    for (const Animation& part : tile.parts)
        whole = whole.united(Rect::at(part.places.front(), part.size));
    const Vec2 least = flipOf(flips).bounds(whole.size().vec()).min;
    for (Animation& part : tile.parts) {
        const Rect rect =
            (Affine::shift(least * -1) * flipOf(flips) * Affine::shift(part.places.front().vec()))
                .bounds(part.size.vec())
                .pixels();
        part.places = {rect.corner()};
        part.size = rect.size();
    }
    const Vec2 half = whole.size().vec() * 0.5;
    tile.corner =
        tile.corner + Vec2{shift, shift} + (flips & TileId::diagonal ? half - Vec2{half.y, half.x} : Vec2{});
    return tile;
}

/// Gives `part` an atlas of its own, with the frames of `unflipped`.
LoadedAnimation withFlippedFrames(Animation part, const LoadedAnimation& unflipped, int flips, int bleed) {
    const Size size = Rect::at({}, part.size).grown(bleed).size();
    const int rows = std::max(1, limits::atlasSide / size.height);
    std::map<std::pair<int, int>, int> slots;
    for (Frame& frame : part.frames) {
        const int slot = slots.try_emplace({frame.column, frame.row}, int(slots.size())).first->second;
        frame = {frame.milliseconds, slot / rows, slot % rows};
    }
    const int count = int(slots.size());
    Image atlas({(count + rows - 1) / rows * size.width, std::min(count, rows) * size.height}, transparent);
    for (std::size_t i = 0; i < part.frames.size(); ++i) {
        const Rect from = unflipped.atlasRect(unflipped.frames[i], bleed).grown(bleed),
                   to = part.atlasRect(part.frames[i], bleed).grown(bleed);
        for (int y = 0; y < size.height; ++y)
            for (int x = 0; x < size.width; ++x) {
                Point at{flips & TileId::horizontal ? size.width - 1 - x : x,
                         flips & TileId::vertical ? size.height - 1 - y : y};
                at = from.corner() + (flips & TileId::diagonal ? Point{at.y, at.x} : at);
                atlas.at(to.left + x, to.top + y) = unflipped.atlas->at(at.x, at.y);
            }
    }
    return {std::move(part), std::make_shared<Image>(std::move(atlas))};
}

} // namespace

PackedChunk::PackedChunk(LiveChunk chunk) : keys_(std::move(chunk.keys)) {
    std::vector<int> indexOf(std::ranges::max(chunk.numbers) + 1, -1);
    for (const TileNumber number : chunk.numbers)
        if (indexOf[number] < 0) {
            indexOf[number] = int(numbers_.size());
            numbers_.push_back(number);
        }
    if (numbers_.size() > 256) {
        numbers_ = std::move(chunk.numbers);
        return;
    }
    bits_ = std::bit_ceil(unsigned(std::bit_width(numbers_.size() - 1)));
    indices_.resize(chunk.numbers.size() * bits_ / 8);
    for (std::size_t i = 0; i < chunk.numbers.size(); ++i)
        indices_[i * bits_ / 8] |= std::uint8_t(indexOf[chunk.numbers[i]] << i * bits_ % 8);
}

void PackedChunk::set(int index, TileNumber number) {
    if (bits_ != 0) {
        std::vector<TileNumber> numbers(indices_.size() * 8 / bits_);
        for (int i = 0; i < std::ssize(numbers); ++i)
            numbers[i] = at(i);
        numbers_ = std::move(numbers);
        indices_ = std::vector<std::uint8_t>();
        bits_ = 0;
    }
    numbers_[index] = number;
}

LiveLayer::LiveLayer(const BakedMap& map, int index)
    : map_(&map), index_(index), entry_(&map.layout().liveLayers[index]) {
    Rect all;
    for (const Cell key : map.liveChunksOf(index)) {
        chunkIndices_[key] = std::uint32_t(chunks_.size());
        chunks_.push_back({key});
        all = all.united(Rect::at({key.column, key.row}, {1, 1}));
    }
    chunksInRow_ = unsigned(std::max(all.width(), 4));
    shortcuts_.assign(std::bit_ceil(chunks_.size() + 16), std::numeric_limits<std::uint32_t>::max());
}

LiveLayer::Stock& LiveLayer::readStockFile() {
    stock_ = Stock();
    const std::string name = stockName(entry_->stock);
    if (!map_->lists(name)) // Only some stages are baked.
        return *stock_;
    TileStock baked = readStock(map_->read(name), map_->describe(name));
    stock_->minEdge = baked.minEdge;
    stock_->bakedCount = baked.tiles.size();
    for (LiveTile& tile : baked.tiles)
        addToStock({std::move(tile)});
    return *stock_;
}

TileNumber LiveLayer::addToStock(StockTile added) {
    const LiveTile& tile = stock_->tiles.emplace_back(std::move(added)).tile;
    stock_->spriteReach.add(tile.spriteBounds());
    stock_->shapeReach.add(tile.shapeBounds());
    return stock_->numbers[tile] = TileNumber(stock_->tiles.size());
}

TileNumber LiveLayer::numberOf(const TileId& tile) {
    const auto& numbers = stock().numbers;
    if (const auto known = numbers.find(tile); known != numbers.end())
        return known->second;
    const auto plain = numbers.find({tile.tileset, tile.id, 0});
    // A hexagon turns by sixths, which takes the baker's resampling.
    const int allowed = TileId::horizontal | TileId::vertical |
                        (map_->grid().orientation == GridShape::hexagonal ? 0 : TileId::diagonal);
    if (plain == numbers.end() || (tile.flips & ~allowed) != 0 ||
        std::ssize(stock_->tiles) == limits::liveTiles)
        return 0;
    return addToStock({flipped(this->tile(plain->second), tile.flips), plain->second});
}

const std::vector<LoadedAnimation>& LiveLayer::partsOf(TileNumber number, CellReader& reader) {
    auto& [tile, unflipped, parts] = stock().tiles[number - 1];
    if (parts)
        return *parts;
    parts.emplace();
    if (unflipped == 0)
        return parts.emplace(reader.withAtlases(tile.parts));
    for (const LoadedAnimation& plain : partsOf(unflipped, reader))
        parts->push_back(
            withFlippedFrames(tile.parts[parts->size()], plain, tile.flips, map_->layout().bleed));
    return *parts;
}

LiveChunk LiveLayer::readChunk(Cell key) const {
    const std::string name = liveChunkName(key, index_);
    LiveChunk chunk = readLiveChunk(map_->read(name), map_->describe(name));
    if (std::ranges::max(chunk.numbers) > stock_->bakedCount ||
        !std::ranges::all_of(chunk.keys,
                             [&](const auto& entry) { return map_->layout().hasTier(entry.second.tier); }))
        throw Error(map_->describe(name), "it names a tile or a tier that the map does not have");
    return chunk;
}

LiveLayer::Chunk* LiveLayer::findAndRead(Cell key) {
    const auto found = chunkIndices_.find(key);
    if (found == chunkIndices_.end())
        return nullptr;
    Chunk& chunk = chunks_[shortcutTo(key) = found->second];
    if (!chunk.places.isRead()) {
        try {
            chunk.isBaked = chunk.isBaked && stock().bakedCount > 0;
            chunk.places = PackedChunk(chunk.isBaked ? readChunk(key) : LiveChunk());
        } catch (...) {
            chunk = {key, PackedChunk(LiveChunk()), false};
            throw;
        }
    }
    return &chunk;
}

std::vector<Cell> LiveLayer::chunks() const {
    return keysOf(chunkIndices_);
}

void LiveLayer::set(Place place, TileNumber number) {
    const Cell key = LiveChunk::holding(place);
    if (!find(key)) {
        chunkIndices_[key] = std::uint32_t(chunks_.size());
        chunks_.push_back({key, {}, false});
    }
    Chunk& chunk = *find(key);
    chunk.places.set(LiveChunk::indexOf(place), number);
    chunk.isChanged = true;
    Rect& changed = changed_[{place.column >> 3, place.row >> 3}];
    changed = changed.united(place.rect());
}

std::vector<Rect> LiveLayer::changedSince(std::uint64_t& seen) {
    constexpr std::size_t remembered = 4096;
    if (!changed_.empty() && history_.size() > 2 * remembered) {
        forgotten_ += history_.size() - remembered;
        history_.erase(history_.begin(), history_.end() - remembered);
    }
    for (const auto& [square, rect] : changed_)
        history_.push_back(rect);
    changed_.clear();
    const std::uint64_t first = std::exchange(seen, forgotten_ + history_.size());
    if (first >= forgotten_)
        return {history_.begin() + std::ptrdiff_t(first - forgotten_), history_.end()};
    std::vector<Rect> rects;
    for (const Chunk& chunk : chunks_)
        if (chunk.isChanged)
            rects.push_back(placesOf(chunk.key));
    return rects;
}

Rect LiveLayer::placesOf(Cell chunk) const {
    const Rect places = Grid{{LiveChunk::side, LiveChunk::side}}.rectOf(chunk);
    return places.clipped(entry_->places.value_or(places));
}

std::vector<std::pair<Place, TileNumber>> LiveLayer::differences() const {
    std::vector<std::pair<Place, TileNumber>> found;
    for (const Chunk& chunk : chunks_) {
        if (!chunk.isChanged)
            continue;
        const LiveChunk baked = chunk.isBaked ? readChunk(chunk.key) : LiveChunk();
        for (int i = 0; i < std::ssize(baked.numbers); ++i)
            if (baked.numbers[i] != chunk.places.at(i))
                found.emplace_back(LiveChunk::placeOf(chunk.key, i), baked.numbers[i]);
    }
    std::ranges::sort(found);
    return found;
}

LiveLayers::LiveLayers(const BakedMap& map) : map_(&map) {
    for (int i = 0; i < std::ssize(map.layout().liveLayers); ++i)
        layers_.emplace_back(map, i);
}

bool LiveLayers::isWithinLimits(Place place) const {
    return place.isIn(Rect().grown(limits::coordinate)) &&
           Box::of(Rect().grown(limits::coordinate)).contains(map_->grid().centreOf(place));
}

LiveLayer* LiveLayers::find(std::string_view name, Place place) {
    bool isKnown = false;
    for (LiveLayer& layer : layers_)
        if (isLayerCalled(map_->layout().layers, layer.entry().layer, name)) {
            if (layer.holds(place))
                return &layer;
            isKnown = true;
        }
    if (!isKnown)
        throw Error(
            map_->describe(manifestName),
            fmt::format("no live layer is named \"{}\"; bake the map again with --live-layer for it", name));
    return nullptr;
}

const LiveTile* LiveLayers::tileAt(std::string_view layer, Place place) {
    LiveLayer* found = find(layer, place);
    const TileNumber number = found ? found->numberAt(place) : 0;
    return number == 0 ? nullptr : &found->tile(number);
}

void LiveLayers::setTile(std::string_view layer, Place place, const std::optional<TileId>& tile) {
    LiveLayer* found = find(layer, place);
    if (!found || !isWithinLimits(place))
        throw Error(map_->describe(manifestName), fmt::format("place {},{} is not on the map of layer \"{}\"",
                                                              place.column, place.row, layer));
    const TileNumber number = tile ? found->numberOf(*tile) : 0;
    if (tile && number == 0)
        throw Error(map_->describe(manifestName),
                    fmt::format("layer \"{}\" cannot have tile {} of tileset \"{}\"{}; place it on that "
                                "layer once in Tiled, and bake again",
                                layer, tile->id, tile->tileset, tile->flips == 0 ? "" : " turned so"));
    set(*found, place, number);
}

void LiveLayers::set(LiveLayer& layer, Place place, TileNumber number) {
    const TileNumber old = layer.numberAt(place);
    if (old == number)
        return;
    const auto blocks = [&](TileNumber one) {
        return one != 0 &&
               !(layer.tile(one).ofImage.colliders.empty() && layer.tile(one).ofGround.colliders.empty());
    };
    // Any tile may make an infinite map grow.
    if (blocks(old) || blocks(number) || !layer.entry().places) {
        Rect& changed = changedWalls_[{place.column >> 5, place.row >> 5}];
        changed = changed.united(place.rect());
    }
    layer.set(place, number);
}

} // namespace cellbake::loader
