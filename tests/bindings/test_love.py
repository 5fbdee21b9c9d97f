"""The Lua binding, in LÖVE under Xvfb, from inside a .love file."""
import os
import subprocess
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from baked import assert_same, load
from maps import RED, layer, noise, objects, showcase, solid, strip, thing, tmx

HERE = Path(__file__).resolve().parent
BINDING = Path(os.environ["CELLBAKE"]).parents[1] / "lua"
MAIN = """
function love.errorhandler(message) print(debug.traceback(message)) os.exit(1) end
cellbake = require("cellbake")
function shoot(name, width, height, draw)
  local canvas = love.graphics.newCanvas(width, height)
  canvas:renderTo(draw)
  local file = assert(io.open(name, "wb"))
  file:write(canvas:newImageData():encode("png"):getString())
  file:close()
end
require("test")
love.event.quit()
"""


@pytest.fixture(scope="session")
def display():
    # Without -noreset it restarts after each game, and may then miss a client or a signal.
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"], stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL, text=True) as server:
        yield ":" + server.stdout.readline().strip()
        server.terminate()


@pytest.fixture
def play(display, tmp_path, monkeypatch):
    """Runs a script in a game that holds these files."""
    monkeypatch.chdir(tmp_path)

    def run(script, files):
        with zipfile.ZipFile("game.love", "w") as game:
            for name, content in {"main.lua": MAIN, "test.lua": script, **files,
                                  **{path.name: path for path in BINDING.iterdir()}}.items():
                game.writestr(name, content.read_bytes() if isinstance(content, Path) else content)
        done = subprocess.run(["love", "game.love"], capture_output=True, text=True, timeout=120, env={
            **os.environ, "DISPLAY": display, "SDL_VIDEODRIVER": "x11", "ALSOFT_DRIVERS": "null",
            "XDG_DATA_HOME": str(tmp_path)})
        assert done.returncode == 0, done.stdout + done.stderr

    return run


@pytest.fixture
def agrees(play, cellbake_command):
    def compare(path, view, time, background):
        x, y, width, height = view
        play(f"""local map = cellbake.open("map.cellpack")
                 shoot("seen.png", {width}, {height},
                       function() map:draw({x + width / 2}, {y + height / 2}, nil, {time}) end)""",
             {"map.cellpack": path})
        cellbake_command("render", path, "-o", "render.png", "--rect=%d,%d,%d,%d" % view, "--time", time)
        assert_same(load("seen.png"), Image.alpha_composite(solid(background, view[2:]), load("render.png")),
                    3)

    return compare


def test_every_query(play, farm):
    play(HERE / "queries.lua", {"map.cellpack": farm, "damaged.cellpack": farm.read_bytes()[:-40]})


def test_the_island(agrees, island):
    agrees(island, (900, 500, 800, 600), 750, "#215c8f")


def test_a_map_with_every_feature(agrees, pack):
    # Where the view's centre cancels the origin, parallax moves nothing, as in `render`.
    text = showcase().replace('parallaxoriginx="8"', 'parallaxoriginx="-60"').replace("#80102030", "#ffffff")
    agrees(pack(text, "--bleed", 2), (-40, -7, 200, 130), 120, "white")


def test_every_blend_mode(agrees, pack):
    modes = "add multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light"
    modes += " difference exclusion"
    layers = (layer([[2, 3]], mode=mode, opacity=0.8, offsety=16 * row) for row,
              mode in enumerate(modes.split()))
    tiles = strip([noise(1), noise(2), solid((255, 0, 255, 200))])
    agrees(pack(tmx(tiles, layer([[1, 1]] * 12), *layers)), (0, 0, 32, 192), 0, "black")


def test_zooms_have_no_seam_and_textures_are_freed(play, pack):
    play("""local map = cellbake.open("map.cellpack")
            for i, zoom in ipairs({0.61, 1.37, 2}) do
              map.zoom = zoom
              shoot(i .. ".png", 201, 101, function() map:draw(i * 700.3, 120.7) end)
            end
            local count = 0
            for _ in pairs(map.textures) do count = count + 1 end
            assert(count > 0 and count <= 12, count)""",
         {"map.cellpack": pack(tmx(strip([solid(RED)]), layer([[1] * 160] * 15), size=(160, 15)))})
    assert [load(f"{number}.png").getcolors() for number in (1, 2, 3)] == [[(201 * 101, RED)]] * 3


def test_a_far_view_and_a_minimap_draw_reduced_pictures_and_wake_little(play, wide):
    play("""local function draw() love.graphics.rectangle("fill", 1968, 944, 160, 160) end
            for _, zoom in ipairs({0.061, 0.33}) do
              local map = cellbake.open("map.cellpack", {zoom = zoom})
              shoot(zoom .. ".png", 201, 101, function()
                local woken = map:draw(2048, 1024, {{y = 0, draw = draw}}).wokenEntities
                assert(#woken == 1 and woken[1].name == "near")
              end)
              shoot("minimap.png", 70, 40, function() map:drawMinimap(map.layout.map.bounds, 1 / 64) end)
              local pixels = 0
              for _, one in pairs(map.textures) do pixels = pixels + one:getWidth() * one:getHeight() end
              assert(pixels < 1e6, pixels)
            end""", {"map.cellpack": wide})
    blue, white = (0, 0, 255, 255), (255, 255, 255, 255)
    for zoom in (0.061, 0.33):
        seen = load(f"{zoom}.png")
        assert seen.crop((0, 0, 70, 101)).getcolors() == [(70 * 101, RED)]
        assert seen.crop((131, 0, 201, 101)).getcolors() == [(70 * 101, blue)]
        assert list(seen.getdata()).count(white) ** 0.5 == pytest.approx(160 * zoom, abs=2)
    assert sorted(load("minimap.png").getcolors())[1:] == [(32 * 32, blue), (32 * 32, RED)]


def test_actors_go_round_a_tile_object(play, pack):
    play("""local map = cellbake.open("map.cellpack")
            local function draw() love.graphics.rectangle("fill", 0, 0, 16, 16) end
            for i, y in ipairs({15, 16, 15}) do
              map.hidden[7] = i == 3
              shoot(i .. ".png", 16, 16, function() map:draw(8, 8, {{y = y, draw = draw}}) end)
            end""", {"map.cellpack": pack(tmx(strip([solid(RED)]), objects(thing(id=7, gid=1, at=(0, 16)))))})
    assert [load(f"{number}.png").getpixel((8, 8))[1] for number in (1, 2, 3)] == [0, 255, 255]


def test_a_high_zoom_moves_by_the_screens_pixels_over_the_games_own_backdrop(play, pack):
    play("""local map = cellbake.open("map.cellpack", {zoom = 4})
            local function draw() love.graphics.rectangle("fill", 15.25, 0, 0.5, 16) end
            shoot("seen.png", 8, 1, function()
              love.graphics.clear(0, 0, 1)
              love.graphics.setColor(0, 1, 0, 0.5) -- Left over from the last frame.
              map:draw(15.75, 8, {{y = math.huge, draw = draw}})
            end)""", {"map.cellpack": pack(tmx(strip([solid(RED)]), layer([[1]])))})
    white, blue = (255, 255, 255, 255), (0, 0, 255, 255)
    assert list(load("seen.png").getdata()) == [RED, RED, white, white, RED, blue, blue, blue]


def test_the_examples_walker_stops_at_a_wall(play, island):
    play("""require("example")
            function love.keyboard.isDown(key) return key == "down" end
            local _, walker = debug.getupvalue(love.update, 1)
            for _ = 1, 150 do
              love.update(0.1)
              shoot("seen.png", 64, 64, love.draw)
            end
            local y = walker.y
            love.update(0.1)
            assert(y > 830 and y < 1440 and walker.y - y < 0.01, y)""",
         {"example.lua": HERE.parents[1] / "lib/lua/example/main.lua", "island.cellpack": island})
    assert load("seen.png").getpixel((32, 32))[:3] == pytest.approx((219, 20, 61), abs=1)
