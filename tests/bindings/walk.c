/* cellbake.h is C99. This opens a baked map, wakes it round its spawn, and draws it. */
#include <cellbake.h>

#include <stdio.h>

int main(int argc, char** argv) {
    cb_map* map = argc == 2 ? cb_open(argv[1], 1, 0.5) : NULL;
    cb_entities spawns;
    cb_changes changes;
    cb_frame frame;
    if (!map || !cb_find_entities(map, "spawn", NULL, NULL, &spawns) || spawns.count != 1) {
        puts(cb_error());
        cb_close(map);
        return 1;
    }
    const cb_box view = {spawns.items[0].box.x - 200, spawns.items[0].box.y - 200, 400, 400};
    const bool has_walls = cb_update(map, &view, true, &changes) && changes.woken_cells.count > 0 &&
                           changes.woken_cells.items[0].walls.items[0].points.count >= 2;
    const bool is_drawn = cb_draw(map, 0, &view, 1, 0, false, &frame) && frame.quads.count > 0 &&
                          frame.quads.items[0].image == frame.new_images.items[0].id;
    const size_t quads = is_drawn ? frame.quads.count : 0;
    cb_drop_pixels(map);
    const bool is_drawn_again = cb_draw(map, 0, &view, 1, 0, false, &frame) && frame.quads.count == quads &&
                                frame.new_images.count == 0;
    cb_close(map);
    return has_walls && is_drawn && is_drawn_again ? 0 : 1;
}
