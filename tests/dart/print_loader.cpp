// Plays a script on a pack with the C++ loader, and prints each answer as a line of JSON.
// print_loader.dart does the same with the Dart package, and test_dart_loader.py compares the two.
//
//     print_loader PACK SCRIPT.json
#include "core/paths.hpp"
#include "loader/draw_list.hpp"
#include "loader/queries.hpp"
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
    return {{"id", zone.id},
            {"name", zone.name},
            {"class", zone.className},
            {"layer", zone.layer},
            {"properties", describe(zone.properties)}};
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
            {"text", entity.text ? Json(entity.text->content) : Json()},
            {"style", style},
            {"textTier", entity.text ? entity.text->tier : noTier},
            {"textOpacity", entity.text ? entity.text->opacity : 1},
            {"walls", describe(entity.colliders)}};
}

/// Where the quads' visible pixels go, and their checksum. Clear borders are a loader's own affair.
Json describe(const std::vector<Quad>& quads, const Box& view) {
    Json list = Json::array();
    for (const Quad& quad : quads) {
        Box filled;
        std::uint32_t crc = 0;
        for (int y = quad.from.top; y < quad.from.bottom; ++y)
            for (int x = quad.from.left; x < quad.from.right; ++x)
                if (const Pixel pixel = quad.image->at(x, y); alphaOf(pixel) != 0) {
                    filled.add(Box::of(Rect::at(Point{x, y} - quad.from.corner(), {1, 1})));
                    crc = libdeflate_crc32(crc, &pixel, sizeof pixel);
                }
        const Box to{filled.min + quad.to, filled.max + quad.to};
        if (to.min.x < view.max.x && to.min.y < view.max.y && to.max.x > view.min.x && to.max.y > view.min.y)
            list.push_back({{"to", describe(to)},
                            {"crc", crc},
                            {"blend", nameOf(quad.blend)},
                            {"fade", quad.fade},
                            {"foot", quad.sortY},
                            {"entity", quad.entity}});
    }
    return list;
}

Json describeView(const World& world, const Box& view, std::int64_t time) {
    Json walls = Json::array(), zones = Json::array(), entities = Json::array();
    for (const auto& [key, cell] : world.cells()) {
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
            {"down", describe(list.down, view)},
            {"sprites", describe(list.sprites, view)},
            {"high", describe(list.high, view)}};
}

Json describeMap(const Layout& layout) {
    Json index = Json::array(), layers = Json::array();
    for (const EntityEntry& entry : layout.entities)
        index.push_back({entry.id, entry.name, entry.className, describe(entry.box)});
    for (const LayerEntry& layer : layout.layers)
        layers.push_back(
            {layer.name, layer.className, layer.visible, layer.parent, describe(layer.properties)});
    return {{"bounds", describe(Box::of(layout.mapBounds))},
            {"class", layout.className},
            {"properties", describe(layout.properties)},
            {"index", index},
            {"layers", layers}};
}

Json describeProbe(const World& world, Vec2 from, Vec2 to) {
    const Box box = Box::around(std::array{from, to});
    Json walls = Json::array(), zonesAtPoint = Json::array(), zonesInBox = Json::array();
    for (const Wall& wall : wallsTouching(world, box))
        walls.push_back(describe(wall.piece->points));
    for (const Zone* zone : zonesAt(world, from))
        zonesAtPoint.push_back(labelOf(*zone));
    for (const Zone* zone : zonesAt(world, box))
        zonesInBox.push_back(labelOf(*zone));
    const std::optional<RayHit> hit = castRay(world, from, to);
    return {{"wallsInBox", walls},
            {"zonesAtPoint", zonesAtPoint},
            {"zonesInBox", zonesInBox},
            {"hit", hit ? Json{describe(hit->point), describe(hit->normal), hit->distance} : Json()}};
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
    if (step.at(0) == "probe")
        return describeProbe(streamer.world(), point(1), point(3));
    return describeMap(streamer.map().layout());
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
