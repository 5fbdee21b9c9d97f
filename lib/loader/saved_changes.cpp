// The bytes in which a game keeps its changes to live layers. docs/format.md describes them. They name layers
// and tiles as Tiled does, so they outlast a new bake.
#include "loader/live_layers.hpp"

#include "core/leb128.hpp"
#include "core/limits.hpp"

#include <utility>

namespace cellbake::loader {
namespace {

constexpr std::string_view savedMark = "cbt";
constexpr std::uint64_t savedVersion = 1;

void appendText(std::string& bytes, std::string_view text) {
    appendLeb128(bytes, text.size());
    bytes += text;
}

class SavedReader {
public:
    explicit SavedReader(std::string_view bytes) : rest_(bytes) {
        if (!rest_.starts_with(savedMark))
            fail();
        rest_.remove_prefix(savedMark.size());
        const std::uint64_t version = number();
        if (version > savedVersion)
            throw NewerFormat(
                "the saved tiles are of a newer version than this program reads; upgrade cellbake");
        if (version == 0)
            fail();
    }

    std::uint64_t number(std::uint64_t most = limits::coordinate) {
        const std::optional<std::uint64_t> taken = takeLeb128(rest_, most);
        if (!taken)
            fail();
        return *taken;
    }
    int stepFrom(int coordinate) {
        const std::int64_t next = coordinate + fromZigzag(number(std::uint64_t(4) * limits::coordinate));
        if (std::abs(next) > limits::coordinate)
            fail();
        return int(next);
    }
    std::string text() {
        const std::uint64_t size = number();
        if (size > rest_.size())
            fail();
        return std::string(std::exchange(rest_, rest_.substr(size)).substr(0, size));
    }
    void finish() const {
        if (!rest_.empty())
            fail();
    }

private:
    [[noreturn]] static void fail() {
        throw Error("the saved tiles are damaged, or are not from `saveChanges`");
    }

    std::string_view rest_;
};

/// The live layers by their path. Layers may share one, and so may the maps of a world.
using LayersByPath = std::map<std::string, std::vector<LiveLayer*>>;

LayersByPath layersByPath(const Layout& layout, std::span<LiveLayer> layers) {
    LayersByPath byPath;
    for (LiveLayer& layer : layers)
        byPath[pathOfLayer(layout.layers, layer.entry().layer)].push_back(&layer);
    return byPath;
}

LiveLayer* namesakeAt(const std::vector<LiveLayer*>& namesakes, std::uint64_t earlier, Place place) {
    const auto found = std::ranges::find_if(
        namesakes, [&](const LiveLayer* layer) { return layer->holds(place) && earlier-- == 0; });
    return found == namesakes.end() ? nullptr : *found;
}

} // namespace

std::string LiveLayers::saveChanges() {
    std::map<TileId, std::size_t> tiles;
    std::map<std::pair<std::string, std::uint64_t>, std::map<Place, std::size_t>> changes;
    std::string tileBytes;
    for (const auto& [path, namesakes] : layersByPath(map_->layout(), layers_))
        for (auto layer = namesakes.begin(); layer != namesakes.end(); ++layer)
            for (const auto& [place, baked] : (*layer)->differences()) {
                const auto earlier =
                    std::count_if(namesakes.begin(), layer,
                                  [at = place](const LiveLayer* other) { return other->holds(at); });
                std::size_t& listed = changes[{path, earlier}][place];
                if (const TileNumber number = (*layer)->numberAt(place); number != 0) {
                    const TileId& tile = (*layer)->tile(number);
                    const auto [entry, isNew] = tiles.try_emplace(tile, tiles.size() + 1);
                    listed = entry->second;
                    if (isNew) {
                        appendText(tileBytes, tile.tileset);
                        appendLeb128(tileBytes, tile.id);
                        appendLeb128(tileBytes, tile.flips);
                    }
                }
            }
    std::string bytes(savedMark);
    appendLeb128(bytes, savedVersion);
    appendLeb128(bytes, tiles.size());
    appendLeb128(bytes += tileBytes, changes.size());
    for (const auto& [layer, places] : changes) {
        appendText(bytes, layer.first);
        appendLeb128(bytes, layer.second);
        appendLeb128(bytes, places.size());
        Place last;
        for (const auto& [place, tile] : places) {
            appendLeb128(bytes, toZigzag(place.column - last.column));
            appendLeb128(bytes, toZigzag(place.row - last.row));
            appendLeb128(bytes, tile);
            last = place;
        }
    }
    return bytes;
}

std::size_t LiveLayers::restoreChanges(std::string_view saved) {
    SavedReader reader(saved);
    std::vector<TileId> tiles;
    for (std::uint64_t left = reader.number(); left > 0; --left)
        tiles.push_back({reader.text(), int(reader.number()), int(reader.number(15))});

    // All is read before anything is set, since reading may throw.
    std::map<std::pair<LiveLayer*, Place>, TileNumber> wanted;
    for (LiveLayer& layer : layers_)
        for (const auto& [place, baked] : layer.differences())
            wanted[{&layer, place}] = baked;
    LayersByPath byPath = layersByPath(map_->layout(), layers_);
    std::size_t leftOut = 0;
    for (std::uint64_t layersLeft = reader.number(); layersLeft > 0; --layersLeft) {
        const std::vector<LiveLayer*>& namesakes = byPath[reader.text()];
        const std::uint64_t earlier = reader.number();
        Place place;
        for (std::uint64_t left = reader.number(); left > 0; --left) {
            place = {reader.stepFrom(place.column), reader.stepFrom(place.row)};
            const std::uint64_t tile = reader.number(tiles.size());
            LiveLayer* layer = namesakeAt(namesakes, earlier, place);
            const TileNumber number = layer && tile != 0 ? layer->numberOf(tiles[tile - 1]) : 0;
            if (!layer || (tile != 0 && number == 0) || !isWithinLimits(place))
                ++leftOut;
            else if (layer->numberAt(place) != number)
                wanted[{layer, place}] = number;
            else
                wanted.erase({layer, place});
        }
    }
    reader.finish();
    for (const auto& [where, number] : wanted)
        set(*where.first, where.second, number);
    return leftOut;
}

} // namespace cellbake::loader
