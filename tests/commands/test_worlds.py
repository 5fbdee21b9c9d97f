"""A .world bakes into one seamless grid."""
from baked import bake_fixture, box, values  # noqa: F401
from maps import layer, noise, objects, prop, properties, strip, thing, tmx, write

A, B = noise(1), noise(2)


def world(*maps, **more):
    entries = [{"fileName": name, "x": x, "y": y, "width": 1, "height": 1} for name, x, y in maps]
    return write("land.world", {"type": "world", "maps": entries, **more})


def test_maps_share_cells_planes_and_outlines(bake):
    write("a.tmx", tmx(strip([A]), layer([[1]]), size=(1, 1)))
    write("b.tmx", tmx(strip([B]), layer([[1]]), layer([[1]], name="xx", offsety=16), size=(1, 2)))
    out = bake(world(("a.tmx", -10, 3), ("b.tmx", 6, 3)), "--collision-layer", "ground")
    out.assert_shows((A, -10, 3), (B, 6, 3), plane="down")
    out.assert_shows((B, 6, 19), plane="high")
    assert (out.planes, out.manifest["mapBounds"]) == (["down", "high"], [-10, 3, 32, 32])
    assert out.shapes() == [[(-10, 3), (22, 3), (22, 19), (-10, 19)]]


def test_ids_stay_unique_and_references_stay_in_their_map(bake):
    links = properties(prop("door", 5, type="object"), prop("none", 0, type="object"))
    write("room.tmx", tmx(objects(thing(links, id=2, name="key"), thing(id=5, name="door", at=(9, 0)),
                                  thing(id=6, size=(5, 5)))))
    out = bake(world(("room.tmx", 0, 0), ("room.tmx", 200, 0), ("room.tmx", 400, 0)))
    entities = out.entities()
    assert len(entities.keys() | {int(piece.get("id")) for _, piece in out.pieces()}) == 9
    keys = [found for found in entities.values() if found.get("nm") == "key"]
    assert [(box(key)[0], box(entities[int(key.get("door"))])[0], values(key)["none"][1])
            for key in keys] == [
        (0, 9, "0"), (200, 209, "0"), (400, 409, "0")]


def test_a_collision_layer_sets_the_rule_for_the_whole_world(bake):
    write("a.tmx", tmx(objects(thing(size=(9, 9)), name="walls")))
    write("b.tmx", tmx(objects(thing(size=(9, 9)), name="triggers")))
    out = bake(world(("a.tmx", 0, 0), ("b.tmx", 200, 0)), "--collision-layer", "walls")
    assert [box(found) for found in out.entities().values()] == [(200, 0, 9, 9)]


def test_patterns_search_the_names_in_the_worlds_own_folder(bake):
    for name, art in ("old_m-1_0.tmx", A), ("m2_1.tmx", B), ("deeper/m0_0.tmx", A), ("listed.tmx", A):
        write(name, tmx(strip([art]), layer([[1]]), size=(1, 1)))
    pattern = {"regexp": r"m(-?\d+)_(\d+)\.tmx", "multiplierX": 20, "multiplierY": 30, "offsetX": 1,
               "offsetY": -2}
    out = bake(world(("listed.tmx", 45, 30), patterns=[pattern]))
    out.assert_shows((A, 45, 30), (A, -19, -2), (B, 41, 28))


def test_each_map_keeps_its_own_orientation(bake):
    write("a.tmx", tmx(strip([A]), layer([[1]]), size=(1, 1)))
    write("b.tmx", tmx(strip([B]), layer([[1]]), objects(thing(id=1)), size=(1, 3), orientation="isometric"))
    out = bake(world(("a.tmx", 0, 0), ("b.tmx", 100, 50)))
    out.assert_shows((A, 0, 0), (B, 116, 50))
    assert [box(found) for found in out.entities().values()] == [(124, 50, 0, 0)]


def test_a_map_covers_all_the_planes_of_an_earlier_one(bake):
    write("a.tmx", tmx(strip([A]), layer([[1]]), layer([[1]], mode="multiply"), layer([[1]]), size=(1, 1)))
    write("b.tmx", tmx(strip([B]), layer([[1]]), size=(1, 1)))
    bake(world(("a.tmx", 0, 0), ("b.tmx", 0, 0))).assert_shows((B, 0, 0))


def test_a_pattern_passes_over_sidecar_files(bake):
    write("m_1_0.tmx", tmx(strip([A]), layer([[1]]), size=(1, 1)))
    write("m_1_0.tmx.meta", "fileFormatVersion: 2")
    bake(world(patterns=[{"regexp": r"m_(\d+)_(\d+)\.tmx", "multiplierX": 16}])).assert_shows((A, 16, 0))
