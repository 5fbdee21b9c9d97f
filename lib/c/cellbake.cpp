#include "c/records.hpp"

#include "core/limits.hpp"
#include "image/blend.hpp"
#include "loader/paths.hpp"
#include "loader/viewport.hpp"
#include "loader/zip_source.hpp"

#include <cstring>

using namespace cellbake;
using namespace cellbake::c;
using namespace cellbake::loader;

struct cb_map {
    Streamer streamer;
    Records records{};
    std::map<int, Viewport> viewports{};
    std::map<CellPtr, int> cellIds{};
    std::map<std::weak_ptr<const Image>, int, std::owner_less<>> imageIds{};
    int lastId = 0;

    const World& world() const { return streamer.world(); }
    const TileGrid& grid() const { return streamer.map().grid(); }
};

namespace {

thread_local std::string lastError;

template <class Work>
bool attempt(Work work) noexcept {
    try {
        work();
        return true;
    } catch (const std::exception& error) {
        lastError = error.what();
        return false;
    }
}

/// Lets go of the last answer only afterwards, since the call's arguments may point into it.
template <class Answer, class Work>
bool answer(cb_map* map, Answer* result, Work work) noexcept {
    return attempt([&] {
        Records records;
        *result = work(records);
        map->records = std::move(records);
    });
}

/// Another language cannot be trusted to keep to the loader's preconditions.
double checked(double value, double least = -limits::coordinate) {
    if (!(value >= least && value <= limits::coordinate))
        throw Error("a position, size or distance is negative, too large or not a number");
    return value;
}

Vec2 pointOf(const cb_point* point) {
    return {checked(point->x), checked(point->y)};
}

Place placeOf(const cb_place* place) {
    return {int(checked(place->column)), int(checked(place->row))};
}

Box boxOf(const cb_box* box) {
    const Vec2 corner{checked(box->x), checked(box->y)};
    return {corner, corner + Vec2{checked(box->width, 0), checked(box->height, 0)}};
}

std::int64_t timeOf(double milliseconds) {
    if (!(std::abs(milliseconds) < 0x1p53))
        throw Error("the time is too large or not a number");
    return std::int64_t(std::floor(milliseconds));
}

template <class Open>
cb_map* opened(Open open, double reach, double margin) {
    cb_map* map = nullptr;
    // An engine keeps a texture of each picture too, so few are read ahead. cb_update waits for a late one.
    constexpr double pictureShare = CellQueue::hasThread ? 1.0 / 4 : 1.0 / 16;
    attempt([&] {
        map = new cb_map{Streamer(open(), {checked(reach, 0), checked(margin, 0), pictureShare})};
    });
    return map;
}

cb_changes recordOf(cb_map& map, Changes made, Records& records) {
    const Changes& changes = records.keep(std::move(made));
    std::vector<CellPtr> woken;
    std::ranges::copy_if(changes.wokenCells, std::back_inserter(woken),
                         [](const CellPtr& cell) { return !cell->pieces.empty(); });
    std::vector<int> slept;
    for (const CellPtr& cell : changes.sleptCells)
        if (const auto known = map.cellIds.extract(cell))
            slept.push_back(known.mapped());
    return {records.list<cb_cells>(
                woken,
                [&](const CellPtr& cell) {
                    return cb_cell{map.cellIds[cell] = ++map.lastId, records.list<cb_walls>(cell->pieces)};
                }),
            records.list<cb_entities>(changes.wokenEntities,
                                      [&](const EntityPtr& entity) { return records.of(entity.get()); }),
            records.list<cb_ids>(slept),
            records.list<cb_ids>(changes.sleptEntities, [](const EntityPtr& entity) { return entity->id; })};
}

cb_frame recordOf(cb_map& map, const DrawList& list, Records& records) {
    std::vector<int> freed;
    std::erase_if(map.imageIds, [&](const auto& known) {
        if (known.first.expired())
            freed.push_back(known.second);
        return known.first.expired();
    });
    std::vector<cb_image> images;
    std::vector<cb_quad> quads;
    quads.reserve(list.down.size() + list.sprites.size() + list.high.size());
    for (int side = 0; const std::vector<Quad>* ofSide : {&list.down, &list.sprites, &list.high}) {
        for (const auto& [image, from, to, blend, sortY, fade, entity] : *ofSide) {
            const auto [known, isNew] = map.imageIds.try_emplace(image);
            if (isNew)
                images.push_back({known->second = ++map.lastId,
                                  image->size.width,
                                  image->size.height,
                                  {reinterpret_cast<const std::uint8_t*>(image->values.data()),
                                   image->size.area() * sizeof(Pixel)}});
            quads.push_back({to.x, to.y, sortY, fade, known->second, from.left, from.top, from.width(),
                             from.height(), int(blend), entity, side});
        }
        ++side;
    }
    const auto& kept = records.keep(std::move(quads));
    return {{kept.data(), kept.size()},
            records.list<cb_images>(images, std::identity()),
            records.list<cb_ids>(freed),
            list.reduction};
}

} // namespace

const char* cb_error() {
    return lastError.c_str();
}

cb_map* cb_open(const char* path, double reach, double margin) {
    return opened([&] { return BakedMap(pathFromUtf8(path)); }, reach, margin);
}

cb_map* cb_open_bytes(const uint8_t* bytes, size_t count, const char* name, double reach, double margin) {
    const auto open = [&] {
        return BakedMap(std::make_shared<ZipSource>(std::string(bytes, bytes + count), name));
    };
    return opened(open, reach, margin);
}

void cb_close(cb_map* map) {
    delete map;
}

bool cb_get_layout(cb_map* map, cb_layout* layout) {
    return answer(map, layout, [&](Records& records) { return records.of(map->streamer.map().layout()); });
}

bool cb_find_entities(cb_map* map, const char* name, const char* class_name, const char* layer,
                      cb_entities* found) {
    return answer(map, found, [&](Records& records) {
        std::vector<const Entity*> entities;
        for (const Entity& entity : map->streamer.map().entities())
            if ((!name || entity.name == name) && (!class_name || entity.className == class_name) &&
                (!layer || entity.layer == layer))
                entities.push_back(&entity);
        return records.list<cb_entities>(entities);
    });
}

bool cb_frame_at(cb_map* map, const char* tileset, int32_t id, double milliseconds, cb_parts* found) {
    return answer(map, found, [&](Records& records) {
        const TileFrame* frame = map->streamer.map().frameAt({tileset, id}, timeOf(milliseconds));
        return records.list<cb_parts>(std::span(frame, frame ? 1 : 0));
    });
}

bool cb_update(cb_map* map, const cb_box* view, bool waits, cb_changes* changes) {
    return answer(map, changes, [&](Records& records) {
        const Box area = boxOf(view);
        Streamer& streamer = map->streamer;
        return recordOf(*map,
                        waits || !streamer.hasAllAwake(area) ? streamer.load(area) : streamer.update(area),
                        records);
    });
}

bool cb_switch_layer(cb_map* map, const char* name, bool on, cb_changes* changes) {
    return answer(map, changes, [&](Records& records) {
        return recordOf(*map, map->streamer.switchLayer(name, on), records);
    });
}

bool cb_is_layer_on(cb_map* map, const char* name, bool* is_on) {
    return attempt([&] { *is_on = map->world().isLayerOn(name); });
}

bool cb_has_objects_under(cb_map* map, const cb_box* area, bool* has) {
    return attempt([&] { *has = map->streamer.hasObjectsUnder(boxOf(area)); });
}

int32_t cb_reduction(double scale) {
    return reductionFor(scale);
}

bool cb_draw(cb_map* map, int32_t viewport, const cb_box* view, double scale, double milliseconds, bool waits,
             cb_frame* frame) {
    return answer(map, frame, [&](Records& records) {
        const Box area = boxOf(view);
        map->records.clear(); // It may hold sleeping cells, whose images are to be freed now.
        if (!(scale > 0))
            throw Error("the scale must be above 0");
        Viewport& camera = map->viewports.try_emplace(viewport, map->streamer).first->second;
        return recordOf(*map, camera.draw(area, scale, timeOf(milliseconds), waits ? Wait::yes : Wait::no),
                        records);
    });
}

void cb_drop_pixels(cb_map* map) {
    // Reduced pictures and atlases are painted from again. Of a cell's picture, only the size is needed.
    for (const auto& [key, cell] : map->world().cells())
        if (cell->picture && map->imageIds.contains(cell->picture))
            std::const_pointer_cast<Image>(cell->picture)->values = Buffer<Pixel>();
}

const char* cb_blend_name(int32_t blend) {
    return std::size_t(blend) < blendModeNames.size() ? blendModeNames[blend].data() : nullptr;
}

bool cb_blend(const uint8_t* source, uint8_t* backdrop, size_t count, int32_t blend, double fade) {
    return attempt([&] {
        if (!cb_blend_name(blend) || !(fade >= 0 && fade <= 1))
            throw Error("there is no such blend mode or fade");
        // The bytes need not be aligned as pixels.
        for (std::size_t at = 0; at < count * sizeof(Pixel); at += sizeof(Pixel)) {
            Pixel top = 0, under = 0;
            std::memcpy(&top, source + at, sizeof top);
            std::memcpy(&under, backdrop + at, sizeof under);
            under = cellbake::blend(top, under, BlendMode(blend), fade);
            std::memcpy(backdrop + at, &under, sizeof under);
        }
    });
}

bool cb_zones_at(cb_map* map, const cb_box* area, cb_zones* found) {
    return answer(map, found, [&](Records& records) {
        const Box box = boxOf(area);
        return records.list<cb_zones>(box.min == box.max ? zonesAt(map->world(), box.min)
                                                         : zonesAt(map->world(), box));
    });
}

bool cb_walls_touching(cb_map* map, const cb_box* area, cb_walls* found) {
    return answer(map, found, [&](Records& records) {
        return records.list<cb_walls>(wallsTouching(map->world(), boxOf(area)));
    });
}

bool cb_cast_ray(cb_map* map, const cb_point* from, const cb_point* to, cb_contacts* found) {
    return answer(map, found, [&](Records& records) {
        const std::optional<RayHit> hit = castRay(map->world(), pointOf(from), pointOf(to));
        return hit ? records.list<cb_contacts>(std::array{Contact{hit->wall, hit->point, hit->normal}})
                   : cb_contacts{};
    });
}

bool cb_slide(cb_map* map, const cb_box* body, bool is_round, cb_point* move, cb_wall_filter blocks,
              void* context, cb_contacts* touched) {
    return answer(map, touched, [&](Records& records) {
        WallFilter filter;
        if (blocks)
            filter = [&](const Contact& contact) {
                Records own;
                const cb_contact record = own.of(contact);
                return blocks(&record, context);
            };
        const Box box = boxOf(body);
        const Slide done =
            is_round ? slide(map->world(), Circle{box.centre(), std::min(body->width, body->height) / 2},
                             pointOf(move), filter)
                     : slide(map->world(), box, pointOf(move), filter);
        *move = Records::of(done.moved);
        return records.list<cb_contacts>(done.contacts);
    });
}

bool cb_place_at(cb_map* map, const cb_point* point, cb_place* place) {
    return attempt([&] { *place = Records::of(map->grid().placeAt(pointOf(point))); });
}

bool cb_centre_of(cb_map* map, const cb_place* place, cb_point* centre) {
    return attempt([&] { *centre = Records::of(map->grid().centreOf(placeOf(place))); });
}

bool cb_neighbours_of(cb_map* map, const cb_place* place, bool diagonal, cb_places* found) {
    return answer(map, found, [&](Records& records) {
        return records.list<cb_places>(
            map->grid().neighboursOf(placeOf(place), diagonal ? Diagonals::yes : Diagonals::no));
    });
}

bool cb_is_inside_wall(cb_map* map, const cb_point* point, bool* is_inside) {
    return attempt([&] { *is_inside = isInsideWall(map->world(), pointOf(point)); });
}

bool cb_is_blocked(cb_map* map, const cb_place* place, bool* is_blocked) {
    return attempt([&] { *is_blocked = isBlocked(map->world(), placeOf(place)); });
}

bool cb_can_step(cb_map* map, const cb_place* from, const cb_place* to, bool* can) {
    return attempt([&] { *can = canStep(map->world(), placeOf(from), placeOf(to)); });
}

bool cb_find_path(cb_map* map, const cb_place* from, const cb_place* to, bool diagonal, cb_step_cost cost,
                  double least_cost, void* context, cb_places* path) {
    return answer(map, path, [&](Records& records) {
        PathOptions options{diagonal ? Diagonals::yes : Diagonals::no};
        if (cost) {
            options.leastCost = least_cost;
            options.cost = [&](Place start, Place end) {
                const cb_place first = Records::of(start), second = Records::of(end);
                return cost(&first, &second, context);
            };
        }
        return records.list<cb_places>(findPath(map->world(), placeOf(from), placeOf(to), options));
    });
}

bool cb_tile_at(cb_map* map, const char* layer, const cb_place* place, cb_tile* tile) {
    return answer(map, tile, [&](Records& records) {
        const LiveTile* found = map->streamer.tileAt(layer, placeOf(place));
        cb_tile record = Records::of(found);
        if (found) {
            record.class_name = found->className.c_str();
            record.properties = records.list<cb_properties>(found->properties);
        }
        return record;
    });
}

bool cb_set_tile(cb_map* map, const char* layer, const cb_place* place, const char* tileset, int32_t id,
                 int32_t flips) {
    return attempt([&] {
        map->streamer.setTile(layer, placeOf(place),
                              tileset ? std::optional(TileId{tileset, id, flips}) : std::nullopt);
    });
}

bool cb_save_changes(cb_map* map, cb_bytes* saved) {
    return answer(map, saved, [&](Records& records) {
        const std::string& bytes = records.keep(map->streamer.saveChanges());
        return cb_bytes{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    });
}

bool cb_restore_changes(cb_map* map, const uint8_t* saved, size_t count, size_t* left_out) {
    return attempt([&] {
        *left_out = map->streamer.restoreChanges({reinterpret_cast<const char*>(saved), count});
    });
}
