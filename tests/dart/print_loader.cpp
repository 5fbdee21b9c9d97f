// Plays a script on a pack with the C++ loader, and prints each answer as a line of JSON.
// print_loader.dart does the same with the Dart package, and test_dart_loader.py compares the two.
//
//     print_loader PACK SCRIPT.json
#include "core/paths.hpp"
#include "loader/draw_list.hpp"
#include "loader/paths.hpp"
#include "loader/queries.hpp"
#include "loader/slide.hpp"
#include "loader/streamer.hpp"

#include <libdeflate.h>
#include <nlohmann/json.hpp>

#include <iostream>

namespace {

using namespace cellbake;
using namespace cellbake::loader;
using Json = nlohmann::json;

Json describe(Vec2 point) {
    return {point.x, point.y};
}

Json describe(const Box& box) {
    return {box.min.x, box.min.y, box.size().x, box.size().y};
}

Json describe(Place place) {
    return {place.column, place.row};
}

Json describe(const std::optional<TileId>& tile) {
    return tile ? Json::array({tile->tileset, tile->id, tile->flips}) : Json();
}

Json describe(const Slide& slide) {
    return {{"moved", describe(slide.moved)}, {"touched", !slide.contacts.empty()}};
}

Json describe(const Property& property);
Json describe(const Piece& piece);
Json describe(const Entity& entity);

template <class Item>
Json describe(const std::vector<Item>& items) {
    Json list = Json::array();
    for (const Item& item : items)
        list.push_back(describe(item));
    return list;
}

Json describe(const Property& property) {
    return {{"name", property.name},
            {"type", property.type},
            {"customType", property.customType},
            {"text", property.value},
            {"members", describe(property.members)}};
}

Json describe(const Piece& piece) {
    return {{"id", piece.id},
            {"class", piece.className},
            {"layer", piece.layer},
            {"properties", describe(piece.properties)},
            {"closed", piece.closed},
            {"points", describe(piece.points)},
            {"before", piece.before ? describe(*piece.before) : Json()},
            {"after", piece.after ? describe(*piece.after) : Json()}};
}

Json labelOf(const Zone& zone) {
    return {{"id", zone.id},           {"name", zone.name},   {"tile", describe(zone.tile)},
            {"class", zone.className}, {"layer", zone.layer}, {"properties", describe(zone.properties)}};
}

Json describe(const Entity& entity) {
    Json style = Json::object();
    if (entity.text)
        for (const auto& [name, value] : entity.text->style)
            style[name] = value;
    return {{"id", entity.id},
            {"name", entity.name},
            {"class", entity.className},
            {"layer", entity.layer},
            {"properties", describe(entity.properties)},
            {"shape", entity.shape},
            {"box", describe(entity.box)},
            {"degrees", entity.rotation},
            {"points", describe(entity.points)},
            {"hidden", entity.hidden},
            {"tile", describe(entity.tile)},
            {"text", entity.text ? Json(entity.text->content) : Json()},
            {"style", style},
            {"textTier", entity.text ? entity.text->tier : noTier},
            {"textOpacity", entity.text ? entity.text->opacity : 1},
            {"walls", describe(entity.colliders)}};
}

/// A checksum of all that is drawn on each pixel of the view, in which order and how. How that is cut into
/// quads is a loader's own affair.
std::uint32_t checksumOf(const std::vector<Quad>& quads, const Box& view) {
    const Rect area = Rect::at({int(std::ceil(view.min.x)) + 1, int(std::ceil(view.min.y)) + 1},
                               {int(view.size().x + 1e-6) - 3, int(view.size().y + 1e-6) - 3});
    std::vector<std::uint32_t> sums(area.size().area());
    for (const Quad& quad : quads) {
        const Point corner{int(std::floor(quad.to.x)), int(std::floor(quad.to.y))};
        std::string how(nameOf(quad.blend));
        for (const double number : {quad.fade * 1000, quad.sortY * 1000, double(quad.entity),
                                    (quad.to.x - corner.x) * 256, (quad.to.y - corner.y) * 256})
            how += ' ' + std::to_string(std::llround(number));
        const std::uint32_t mark = libdeflate_crc32(0, how.data(), how.size());
        const Rect shown = Rect::at(corner, quad.from.size()).clipped(area);
        for (int y = shown.top; y < shown.bottom; ++y)
            for (int x = shown.left; x < shown.right; ++x) {
                const Pixel pixel =
                    quad.image->at(quad.from.left + x - corner.x, quad.from.top + y - corner.y);
                if (std::uint32_t& sum = sums[(y - area.top) * area.width() + x - area.left];
                    alphaOf(pixel) != 0)
                    sum = sum * 31 + pixel + mark;
            }
    }
    const bool isBlank = std::ranges::all_of(sums, [](std::uint32_t sum) { return sum == 0; });
    return isBlank ? 0 : libdeflate_crc32(0, sums.data(), sums.size() * sizeof sums[0]);
}

Json describeView(const World& world, const Box& view, std::int64_t time) {
    Json walls = Json::array(), zones = Json::array(), entities = Json::array();
    for (const auto& [key, cell] : world.cells()) {
        if (key.source == CellSource::live)
            continue;
        for (const Piece& piece : cell->pieces)
            walls.push_back(describe(piece));
        for (const Zone& zone : cell->zones)
            zones.push_back({{"label", labelOf(zone)}, {"rings", describe(zone.rings)}});
    }
    for (const auto& [id, awake] : world.entities())
        entities.push_back(describe(*awake.entity));
    const DrawList list = drawList(world, view, time);
    return {{"walls", walls},
            {"zones", zones},
            {"entities", entities},
            {"down", checksumOf(list.down, view)},
            {"sprites", checksumOf(list.sprites, view)},
            {"high", checksumOf(list.high, view)}};
}

Json describeMap(const BakedMap& map) {
    const Layout& layout = map.layout();
    Json index = Json::array(), layers = Json::array(), maps = Json::array(), tilesets = Json::array();
    for (const MapEntry& part : layout.maps)
        maps.push_back(
            {part.name, describe(Box::of(part.bounds)), part.className, describe(part.properties)});
    for (const TilesetEntry& tileset : layout.tilesets) {
        tilesets.push_back({tileset.name, tileset.className, describe(tileset.properties)});
        for (int time = 0; time < 2000; time += 77)
            if (const TileFrame* frame = map.frameAt({tileset.name, 2}, time)) {
                Json colliders = Json::array();
                for (const Piece& collider : frame->colliders)
                    colliders.push_back(describe(collider.points));
                tilesets.back().push_back({frame->id, frame->className, colliders});
            }
    }
    for (const EntityEntry& entry : layout.entities)
        index.push_back({entry.id, entry.name, entry.className, describe(entry.box)});
    for (const LayerEntry& layer : layout.layers)
        layers.push_back(
            {layer.name, layer.className, layer.visible, layer.parent, describe(layer.properties)});
    return {{"bounds", describe(Box::of(layout.mapBounds))},
            {"class", layout.className},
            {"properties", describe(layout.properties)},
            {"maps", maps},
            {"tilesets", tilesets},
            {"index", index},
            {"layers", layers}};
}

Json describeProbe(const World& world, Vec2 from, Vec2 to) {
    const Box box = Box::around(std::array{from, to});
    Json walls = Json::array(), zonesAtPoint = Json::array(), zonesInBox = Json::array();
    for (const Wall& wall : wallsTouching(world, box))
        walls.push_back({{"class", wall.piece->className}, {"corners", describe(wall.piece->points)}});
    for (const Zone* zone : zonesAt(world, from))
        zonesAtPoint.push_back(labelOf(*zone));
    for (const Zone* zone : zonesAt(world, box))
        zonesInBox.push_back(labelOf(*zone));
    const std::optional<RayHit> hit = castRay(world, from, to);
    const Box body = Box{from, from}.grown(4);
    const std::vector slides{slide(world, body, to - from), slide(world, Circle{from, 4}, to - from),
                             slide(world, body, to - from, std::mem_fn(&Contact::isFront))};
    return {{"wallsInBox", walls},
            {"slides", wallsTouching(world, body).empty() ? describe(slides) : Json::array()},
            {"zonesAtPoint", zonesAtPoint},
            {"zonesInBox", zonesInBox},
            {"hit", hit ? Json{describe(hit->point), describe(hit->normal), hit->distance} : Json()}};
}

Json describeWalk(const World& world, Vec2 from, Vec2 to) {
    const TileGrid& grid = world.map().grid();
    const Place start = grid.placeAt(from), goal = grid.placeAt(to);
    std::vector<Place> steps = grid.neighboursOf(start, Diagonals::yes);
    std::erase_if(steps, [&](Place place) { return !canStep(world, start, place); });
    const auto cost = [](Place, Place next) { return 1.0 + std::abs(next.column) % 3; };
    return {{"place", Json::array({describe(start), describe(grid.centreOf(start)),
                                   describe(grid.neighboursOf(start))})},
            {"inWall", isInsideWall(world, from)},
            {"blocked", isBlocked(world, start)},
            {"steps", describe(steps)},
            {"path", describe(findPath(world, start, goal))},
            {"dearPath", describe(findPath(world, start, goal, {Diagonals::yes, cost}))}};
}

/// For the steps "tile" and "set".
Json playOnTile(Streamer& streamer, const Json& step) {
    const std::string layer = step.at(1);
    const Place place{step.at(2), step.at(3)};
    if (step.at(0) == "tile") {
        const LiveTile* tile = streamer.tileAt(layer, place);
        return tile ? Json{{"tile", describe(std::optional<TileId>(*tile))},
                           {"class", tile->className},
                           {"properties", describe(tile->properties)}}
                    : Json();
    }
    try {
        const Json& tile = step.at(4);
        streamer.setTile(layer, place,
                         tile.is_null() ? std::nullopt
                                        : std::optional(TileId{tile.at(0), tile.at(1), tile.at(2)}));
        return true;
    } catch (const Error&) {
        return false;
    }
}

Json play(Streamer& streamer, const Json& step) {
    const auto point = [&](std::size_t at) { return Vec2{step.at(at), step.at(at + 1)}; };
    if (step.at(0) == "view") {
        const Box view{point(1), point(1) + point(3)};
        streamer.load(view);
        return describeView(streamer.world(), view, step.at(5));
    }
    if (step.at(0) == "switch") {
        const std::string name = step.at(1);
        streamer.switchLayer(name, step.at(2));
        return streamer.world().isLayerOn(name);
    }
    if (step.at(0) == "entities")
        return describe(streamer.map().readEntities([](const EntityEntry&) { return true; }));
    if (step.at(0) == "tile" || step.at(0) == "set")
        return playOnTile(streamer, step);
    if (step.at(0) == "save") {
        const std::string saved = streamer.saveChanges();
        return std::vector<std::uint8_t>(saved.begin(), saved.end());
    }
    if (step.at(0) == "restore") {
        const std::vector<std::uint8_t> saved = step.at(1);
        streamer.restoreChanges(std::string(saved.begin(), saved.end()));
        return true;
    }
    if (step.at(0) == "walk")
        return describeWalk(streamer.world(), point(1), point(3));
    if (step.at(0) == "probe")
        return describeProbe(streamer.world(), point(1), point(3));
    return describeMap(streamer.map());
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 3)
        return 2;
    try {
        Streamer streamer{BakedMap(Path(argv[1]))};
        for (const Json& step : Json::parse(readFile(argv[2])))
            std::cout << play(streamer, step) << '\n';
    } catch (const Error& error) {
        std::cout << Json{{"error", error.what()}} << '\n';
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
