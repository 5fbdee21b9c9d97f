/* The cellbake loader, for C99 and for bindings. docs/loader.md says what each thing means.
 *
 * - Positions are in Tiled's screen pixels, y down. Text is UTF-8, and never null.
 * - A call that can fail gives false, and then cb_error() has the message. The map stays usable.
 * - All that a call points to belongs to the map, and lasts until the next call on that map.
 * - A map is for one thread at a time. A callback must not call the map that calls it.
 */
#ifndef CELLBAKE_H
#define CELLBAKE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef CB_API
#define CB_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cb_map cb_map;

typedef struct cb_point {
    double x, y;
} cb_point;
typedef struct cb_box {
    double x, y, width, height;
} cb_box;
typedef struct cb_place {
    int32_t column, row;
} cb_place;

typedef struct cb_points {
    const cb_point* items;
    size_t count;
} cb_points;
typedef struct cb_places {
    const cb_place* items;
    size_t count;
} cb_places;
typedef struct cb_ids {
    const int32_t* items;
    size_t count;
} cb_ids;
typedef struct cb_bytes {
    const uint8_t* items;
    size_t count;
} cb_bytes;

typedef struct cb_properties {
    const struct cb_property* items;
    size_t count;
} cb_properties;
typedef struct cb_property {
    const char *name, *type, *custom_type, *value;
    cb_properties members; /* Of a class or a list. */
} cb_property;

typedef struct cb_tile {
    const char* tileset;
    int32_t id;             /* -1 for no tile. */
    int32_t flips;          /* 8 mirrors x, 4 mirrors y, 2 swaps them. */
    const char* class_name; /* This and the properties only from cb_tile_at. */
    cb_properties properties;
} cb_tile;

/* A piece of outline. */
typedef struct cb_wall {
    int32_t id;     /* Its object's, or 0. */
    int32_t entity; /* The tile object whose collider it is, or 0. */
    const char *class_name, *layer;
    cb_properties properties;
    cb_points points;
    cb_point before, after; /* Ghost vertices. At a true end, the end's neighbour. */
    bool closed;
} cb_wall;
typedef struct cb_walls {
    const cb_wall* items;
    size_t count;
} cb_walls;

typedef struct cb_rings {
    const cb_points* items;
    size_t count;
} cb_rings;
typedef struct cb_zone {
    int32_t id;
    const char *name, *class_name, *layer;
    cb_properties properties;
    cb_tile tile;
    cb_rings rings; /* The outlines of its part in one cell. Holes run anticlockwise. */
} cb_zone;
typedef struct cb_zones {
    const cb_zone* items;
    size_t count;
} cb_zones;

typedef struct cb_entity {
    int32_t id;
    const char *name, *class_name, *layer, *shape, *text;
    cb_properties properties, text_style;
    cb_box box;
    double rotation;
    cb_points points;
    cb_walls colliders;
    cb_tile tile;
    bool hidden;
} cb_entity;
typedef struct cb_entities {
    const cb_entity* items;
    size_t count;
} cb_entities;

/* The map itself, a map of a world, a layer, a tileset or an animation's frame. */
typedef struct cb_part {
    const char* name; /* A layer's is its path, as in "inn/roof", and a frame's the id of its tile. */
    const char* class_name;
    cb_properties properties;
    cb_box bounds;             /* Only of a map. */
    const char* background;    /* Likewise: "#rrggbb", "#aarrggbb" or empty. */
    cb_walls colliders;        /* Only of a frame. */
    bool is_separate, is_live; /* Only of a layer: whether it can be switched, and its tiles changed. */
} cb_part;
typedef struct cb_parts {
    const cb_part* items;
    size_t count;
} cb_parts;

typedef struct cb_layout {
    cb_part map;
    cb_parts maps, layers, tilesets;
    cb_box places; /* In columns and rows. This and the next are 0 for a map that cellbake 0.2 baked. */
    cb_point tile_size;
    cb_point cell_size; /* Of the pictures. */
} cb_layout;

/* ---- Opening ---- */

/* Why the last call of this thread failed. */
CB_API const char* cb_error(void);

/* A baked folder or a pack. `reach` and `margin` are in cells; 1 and 0.5 suit most games. Null on failure. */
CB_API cb_map* cb_open(const char* path, double reach, double margin);
/* A pack in memory, which is copied. `name` is for error messages. */
CB_API cb_map* cb_open_bytes(const uint8_t* bytes, size_t count, const char* name, double reach,
                             double margin);
CB_API void cb_close(cb_map* map);

CB_API bool cb_get_layout(cb_map* map, cb_layout* layout);
/* All entities, awake or not. Each of the three may be null, and else must be equal. */
CB_API bool cb_find_entities(cb_map* map, const char* name, const char* class_name, const char* layer,
                             cb_entities* found);
/* One frame. None unless a frame has a class, properties or colliders of its own. */
CB_API bool cb_frame_at(cb_map* map, const char* tileset, int32_t id, double milliseconds, cb_parts* found);

/* ---- Streaming ---- */

typedef struct cb_cell {
    int32_t id;
    cb_walls walls;
} cb_cell;
typedef struct cb_cells {
    const cb_cell* items;
    size_t count;
} cb_cells;
typedef struct cb_changes {
    cb_cells woken_cells; /* Only those with walls. */
    cb_entities woken_entities;
    cb_ids slept_cells, slept_entities;
} cb_changes;

/* Wakes what is near the view, and puts the rest to sleep. If the view itself lacks a cell, or with `waits`,
 * it first reads all that is missing. */
CB_API bool cb_update(cb_map* map, const cb_box* view, bool waits, cb_changes* changes);
CB_API bool cb_switch_layer(cb_map* map, const char* name, bool on, cb_changes* changes);
CB_API bool cb_is_layer_on(cb_map* map, const char* name, bool* is_on);
CB_API bool cb_has_objects_under(cb_map* map, const cb_box* area, bool* has);

/* ---- Drawing ---- */

typedef struct cb_image {
    int32_t id, width, height;
    cb_bytes pixels; /* RGBA with straight alpha, row by row. Good in each frame that shows the image. */
} cb_image;
typedef struct cb_images {
    const cb_image* items;
    size_t count;
} cb_images;

/* Copies a rectangle of an image to x, y. There it is larger by the frame's `reduction`. */
typedef struct cb_quad {
    double x, y, sort_y, fade;
    int32_t image, from_x, from_y, width, height;
    int32_t blend;  /* 0 is normal. See cb_blend_name. */
    int32_t entity; /* The tile object that it shows, or 0. */
    int32_t side;   /* 0 under the actors, 2 over them; with 1, over those whose feet are above sort_y. */
} cb_quad;
typedef struct cb_quads {
    const cb_quad* items;
    size_t count;
} cb_quads;

typedef struct cb_frame {
    cb_quads quads;       /* In draw order. */
    cb_images new_images; /* Each is given once: make a texture of it. */
    cb_ids freed_images;  /* These never show again. */
    int32_t reduction;    /* The map's pixels for each pixel of these images: 1, 2, 4 and so on. */
} cb_frame;

/* That of a view with `scale` screen pixels for each of the map's. Above 1, drawing needs no cb_update. */
CB_API int32_t cb_reduction(double scale);
/* Wakes nothing, and leaves no hole: where cells are asleep, the frame is a reduced one. Give each camera a
 * `viewport` number of its own; all share the images. With `waits`, no part is blurred or out of date. */
CB_API bool cb_draw(cb_map* map, int32_t viewport, const cb_box* view, double scale, double milliseconds,
                    bool waits, cb_frame* frame);
/* Saves memory for an engine that has copied all the images so far. Their `pixels` are then gone. */
CB_API void cb_drop_pixels(cb_map* map);
/* Tiled's name of a blend mode, or null. */
CB_API const char* cb_blend_name(int32_t blend);
/* Blends `count` RGBA pixels into as many, for an engine that lacks the mode. */
CB_API bool cb_blend(const uint8_t* source, uint8_t* backdrop, size_t count, int32_t blend, double fade);

/* ---- What is awake ---- */

typedef struct cb_contact {
    cb_wall wall;
    cb_point point, normal;
    bool is_front; /* Whether a one-sided wall blocks from this side. Only from sliding. */
} cb_contact;
typedef struct cb_contacts {
    const cb_contact* items;
    size_t count;
} cb_contacts;
typedef bool (*cb_wall_filter)(const cb_contact* contact, void* context);

/* A box of no size is a point. */
CB_API bool cb_zones_at(cb_map* map, const cb_box* area, cb_zones* found);
CB_API bool cb_walls_touching(cb_map* map, const cb_box* area, cb_walls* found);
/* The first wall on the way, or none. */
CB_API bool cb_cast_ray(cb_map* map, const cb_point* from, const cb_point* to, cb_contacts* found);
/* Cuts `move` down to what the walls allow. A round body is the circle in its box. `blocks` may be null. */
CB_API bool cb_slide(cb_map* map, const cb_box* body, bool is_round, cb_point* move, cb_wall_filter blocks,
                     void* context, cb_contacts* touched);

/* ---- The whole map as a grid ---- */

/* Multiplies the length of a step. Infinity forbids it. */
typedef double (*cb_step_cost)(const cb_place* from, const cb_place* to, void* context);

CB_API bool cb_place_at(cb_map* map, const cb_point* point, cb_place* place);
CB_API bool cb_centre_of(cb_map* map, const cb_place* place, cb_point* centre);
CB_API bool cb_neighbours_of(cb_map* map, const cb_place* place, bool diagonal, cb_places* found);
CB_API bool cb_is_inside_wall(cb_map* map, const cb_point* point, bool* is_inside);
CB_API bool cb_is_blocked(cb_map* map, const cb_place* place, bool* is_blocked);
CB_API bool cb_can_step(cb_map* map, const cb_place* from, const cb_place* to, bool* can);
/* With both ends, and empty when there is no way. `cost` may be null, and gives no less than `least_cost`. */
CB_API bool cb_find_path(cb_map* map, const cb_place* from, const cb_place* to, bool diagonal,
                         cb_step_cost cost, double least_cost, void* context, cb_places* path);

CB_API bool cb_tile_at(cb_map* map, const char* layer, const cb_place* place, cb_tile* tile);
/* A null tileset takes the tile away. */
CB_API bool cb_set_tile(cb_map* map, const char* layer, const cb_place* place, const char* tileset,
                        int32_t id, int32_t flips);
CB_API bool cb_save_changes(cb_map* map, cb_bytes* saved);
/* `left_out` gets the count of the changes that no longer fit the map. */
CB_API bool cb_restore_changes(cb_map* map, const uint8_t* saved, size_t count, size_t* left_out);

#ifdef __cplusplus
}
#endif

#endif
