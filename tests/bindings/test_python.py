"""The Python package, and through it every call of the C interface."""
import math
from pathlib import Path

import pytest

import cellbake
from maps import showcase

VIEW = (0, 0, 96, 64)


def test_the_grid_and_paths_need_nothing_awake(farm):
    world = cellbake.Map(farm)
    assert (world.place_at(33, 17), world.centre_of(2, 1)) == ((2, 1), (40, 24))
    assert (world.layout.places, world.layout.tile_size,
            len(world.neighbours_of(0, 0, True))) == ((0, 0, 6, 4), (16, 16), 8)
    assert world.is_blocked(2, 1) and world.is_inside_wall(40, 24) and not world.is_blocked(2, 2)
    assert world.can_step((1, 2), (2, 2)) and not world.can_step((1, 1), (2, 1))
    assert world.find_path((1, 1), (3, 1), diagonal=False) == [(1, 1), (1, 2), (2, 2), (3, 2), (3, 1)]
    world.switch_layer("yard", True)
    assert world.is_layer_on("yard") and world.find_path((1, 1), (3, 1)) is None
    world.set_tile("Crops", 2, 1, None)
    assert world.find_path((1, 1), (3, 1)) == [(1, 1), (2, 1), (3, 1)]


def test_a_game_has_its_own_costs_and_gets_its_own_exceptions(farm):
    world = cellbake.Map(farm)
    assert world.find_path((1, 1), (3, 1), cost=lambda _, to: math.inf if to == (2, 2) else 1) is None
    with pytest.raises(ZeroDivisionError):
        world.find_path((1, 1), (3, 1), cost=lambda *_: 1 / 0)
    with pytest.raises(cellbake.CellbakeError, match="its own callback"):
        world.find_path((1, 1), (3, 1), cost=lambda _, to: world.set_tile("Crops", *to, None))
    assert world.find_path((0, 0), (0, 0)) == [(0, 0)]


def test_tiles_are_read_changed_and_saved(farm):
    world = cellbake.Map(farm.read_bytes())
    rock = world.tile_at("Crops", 2, 0)
    assert (rock.tileset, rock.id, rock.class_name, rock.properties) == ("sheet", 0, "rock", {"hard": 2})
    assert world.tile_at("Crops", 0, 0) is None
    world.set_tile("Crops", 0, 0, cellbake.Tile("sheet", 1, flips=8))
    later = cellbake.Map(farm)
    assert later.restore_changes(world.save_changes()) == 0
    assert later.tile_at("Crops", 0, 0) == cellbake.Tile("sheet", 1, 8)


def test_what_wakes_sleeps_under_the_same_id(farm):
    world = cellbake.Map(farm)
    woken = world.load(VIEW)
    assert [(one.name, one.tile) for one in woken.woken_entities] == [("guard", cellbake.Tile("sheet", 1, 8))]
    assert {wall.class_name for cell in woken.woken_cells for wall in cell.walls} == {"rock", "ledge"}
    assert world.has_objects_under(VIEW) and not world.update(VIEW).woken_cells
    gate = world.switch_layer("yard", True).woken_cells
    assert world.switch_layer("yard", False).slept_cells == [cell.id for cell in gate] != []


def test_walls_zones_and_frames(farm):
    world = cellbake.Map(farm)
    world.load(VIEW)
    hit = world.cast_ray((0, 8), (90, 8))
    assert (hit.point, hit.normal, hit.wall.class_name, world.cast_ray((0, 8), (9, 8))) == ((32, 8), (-1, 0),
                                                                                            "rock", None)
    assert [wall.id for wall in world.walls_touching((70, 45, 5, 9))] == [1]
    assert [zone.properties for zone in world.zones_at(40, 8)] == [{"hard": 2}]
    assert min(x for x, _ in world.zones_at(40, 8)[0].rings[0]) == 32
    assert [(part.is_live, part.is_separate) for part in world.layout.layers[:2]] == [
        (True, False), (False, True)]
    [vent] = world.zones_at(88, 8)
    assert [world.frame_at(vent.tile, time).class_name for time in (50, 150)] == ["", "rock"]


@pytest.mark.parametrize("is_round", [False, True])
def test_a_body_slides_and_passes_a_ledge_from_below(farm, is_round):
    world = cellbake.Map(farm)
    world.load(VIEW)
    moved, [contact] = world.slide((10, 2, 8, 8), (100, 4), is_round=is_round)
    assert moved == pytest.approx((14, 4), abs=0.05) and contact.normal == (-1, 0)
    one_way = {"is_round": is_round, "blocks": lambda contact: contact.is_front}
    assert world.slide((70, 54, 8, 8), (0, -20), **one_way).moved == (0, -20)
    assert world.slide((70, 34, 8, 8), (0, 20), **one_way).moved == pytest.approx((0, 8), abs=0.05)


def test_properties_have_their_types(pack):
    world = cellbake.Map(pack(showcase()))
    wanted = {"stats": {"hp": 3}, "loot": ["key"], "next": 1, "köln & bonn": "<\n>", "x": 1, "speed": 1.5}
    assert world.find_entity("door").properties == world.layout.map.properties == wanted
    [label] = [one for one in world.entities(layer="things") if one.text]
    assert (label.text, label.text_style, label.box) == ("hi", {"bold": "1"}, (0, 0, 20, 10))
    assert (world.layout.layers[0].name, world.layout.tilesets[0].name) == ("backdrop", "sheet")
    assert world.find_entity("nobody") is None and world.entities(class_name="nothing") == []


def test_each_fault_has_the_loaders_message(farm):
    with pytest.raises(cellbake.CellbakeError, match="the pack: .*cellbake build"):
        cellbake.Map(farm.read_bytes()[:-40])
    with pytest.raises(cellbake.CellbakeError, match="nowhere.cellpack"):
        cellbake.Map("nowhere.cellpack")
    with cellbake.Map(farm) as world:
        for call, message in [(lambda: world.tile_at("vents", 0, 0), "--live-layer"),
                              (lambda: world.switch_layer("Crops", True), "--separate-layer"),
                              (lambda: world.restore_changes(b"junk"), "damaged"),
                              (lambda: world.update((0, math.nan, 1, 1)), "not a number")]:
            with pytest.raises(cellbake.CellbakeError, match=message):
                call()
    with pytest.raises(cellbake.CellbakeError, match="closed"):
        world.is_blocked(0, 0)


def test_a_stored_bake_without_a_grid_plays_and_says_how_to_get_paths():
    [stored] = (Path(__file__).parents[1] / "commands/frozen/pack-2/baked").glob("*.cellpack")
    world = cellbake.Map(stored)
    world.load(VIEW)
    with pytest.raises(cellbake.CellbakeError, match="without its grid; run `cellbake build` again"):
        world.find_path((0, 0), (1, 0))


def test_a_pack_without_its_extension_is_named(farm):
    with pytest.raises(cellbake.CellbakeError, match=r"no such folder; did you mean .*карта\.cellpack\?"):
        cellbake.Map(farm.with_suffix(""))
