"""A pack holds all that the folder holds, as docs/format.md specifies it, and is never half there."""
import io
import json
import random
import subprocess
import zipfile
from functools import reduce
from itertools import product
from pathlib import Path

import pytest
from PIL import Image

from baked import assert_same, bake_fixture, load, painted  # noqa: F401
from maps import (
    CLEAR,
    FLIPS,
    animation,
    image_layer,
    layer,
    noise,
    objects,
    showcase,
    solid,
    strip,
    thing,
    tile,
    tmx,
    veiled_layers,
    write,
)
from platforms import limiting
from schemas import MANIFEST


def leb128(data):
    number = shift = 0
    for byte in data:
        number |= (byte & 127) << shift
        shift += 7
        if byte < 128:
            yield number
            number = shift = 0


def over(top, under):
    def part(value, share):
        return (value * share + (value * share >> 8) + 128) >> 8

    def divided(value, divisor):
        return (value + divisor // 2) // divisor

    (*colour, alpha), (*ground, ground_alpha) = top, under
    if alpha == 255 or ground_alpha == 0:
        return top
    if ground_alpha == 255:
        return (*(part(a, alpha) + part(b, 255 - alpha) for a, b in zip(colour, ground)), 255)
    s, t = 255 * alpha, ground_alpha * (255 - alpha)
    return (*(divided(a * s + b * t, s + t) for a, b in zip(colour, ground)), divided(s + t, 255))


def coated(picture, coat):
    pairs = zip(coat.getdata(), picture.getdata())
    picture.putdata([over(top, under) if top[3] else under for top, under in pairs])
    return picture


class Pack:
    """Shares no code with cellbake."""

    def __init__(self, path):
        self.path = Path(path)
        with zipfile.ZipFile(path) as archive:
            self.manifest = json.loads(archive.read("manifest.json"))
            self.files = {
                name: archive.read(f"{bundle}.bin")[start:start + size]
                for name, (bundle, start, size) in self.manifest["files"].items()
            }
        self.blocks, self.most_coats = [None], 0
        for page, count in enumerate(self.manifest.get("blocks", {}).get("pages", [])):
            pixels, (width, height) = self.image(f"page-{page}.png"), self.manifest["blocks"]["size"]
            places = product(range(0, pixels.height, height), range(0, pixels.width, width))
            self.blocks += [pixels.crop((x, y, x + width, y + height)) for y, x in list(places)[:count]]

    def image(self, name):
        return Image.open(io.BytesIO(self.files[name])).convert("RGBA")

    def picture(self, column, row, plane):
        (width, height), bleed, stem = (
            self.manifest["cell"],
            self.manifest["bleed"],
            f"{column}-{row}_{plane}",
        )
        box = (
            column * width - bleed,
            row * height - bleed,
            (column + 1) * width + bleed,
            (row + 1) * height + bleed,
        )
        if stem + ".blocks" not in self.files:
            return self.image(stem + ".png")
        (width, height), (x, y) = self.manifest["blocks"]["size"], self.manifest["blocks"]["origin"]
        places = list(
            product(
                range(box[1] - (box[1] - y) % height, box[3], height),
                range(box[0] - (box[0] - x) % width, box[2], width),
            )
        )
        numbers = list(leb128(self.files[stem + ".blocks"]))
        assert len(numbers) in [coats * len(places) for coats in range(1, 9)]
        first, *others = (
            painted(box, [(self.blocks[number], x, y) for number, (y, x) in zip(coat, places) if number])
            for coat in (numbers[start:] for start in range(0, len(numbers), len(places)))
        )
        self.most_coats = max(self.most_coats, 1 + len(others))
        return reduce(coated, others, first)


@pytest.fixture
def both(bake, cellbake):
    """Bakes a folder and a pack, and holds them against each other."""

    def run(source, *options, cell="96x64"):
        out = bake(source, *options, cell=cell)
        source = "map.tmx" if str(source).startswith("<") else source
        cellbake(
            "build",
            source,
            "--pack",
            "-o",
            "map.cellpack",
            "--cell",
            cell,
            "--object-cell",
            "64x64",
            *options,
        )
        cellbake("verify", "map.cellpack", "--source", source)
        pack = Pack("map.cellpack")
        MANIFEST.validate(pack.manifest)
        for plane in out.planes:
            for column, row in out.cells(f"*_{plane}.png"):
                assert_same(
                    pack.picture(column, row, plane), load(out.folder / f"{column}-{row}_{plane}.png")
                )
        assert {name.removesuffix(".blocks").removesuffix(".png") for name in pack.files
                if not name.startswith("page-")} == {
            name.removesuffix(".png") for name in out.cell_files()}
        for name, data in out.cell_files().items():
            assert pack.files.get(name) == data or "_" in name and name.endswith(".png"), name
        for time in 0, 151:
            for baked, name in (out.folder, "folder.png"), (pack.path, "pack.png"):
                cellbake("render", baked, "-o", name, "--time", time)
            assert Path("pack.png").read_bytes() == Path("folder.png").read_bytes()
        assert pack.path.stat().st_size <= sum(path.stat().st_size for path in out.folder.iterdir())
        return pack

    return run


def meadow(seed=1, side=40, size=(16, 16), shift=0, **grid):
    """Few kinds of tile, among them an animated one, a translucent one and one that is mostly clear."""
    chance = random.Random(seed)
    speck = solid(CLEAR, size)
    speck.paste(noise(9, (5, 5)), (3, 4))
    tiles = strip(
        [
            noise(1, size),
            noise(2, size),
            solid((0, 0, 0, 90), size),
            speck,
            solid(CLEAR, size),
            noise(3, size),
        ],
        tile(5, animation((0, 100), (1, 100))),
    )
    layers = [
        [[chance.choice(gids) for _ in range(side)] for _ in range(side)]
        for gids in ([1] * 9 + [2 | FLIPS[1]] * 9 + [6], [0] * 9 + [3, 4, 5], [0] * 30 + [4, 5])
    ]
    return tmx(
        tiles,
        *(
            layer(rows, name=name, offsetx=shift, offsety=-shift)
            for rows, name in zip(layers, ["a", "b", "xx"])
        ),
        objects(thing(id=1, size=(200, 90)), thing(id=2, gid=4, at=(40, 40))),
        size=(side, side),
        grid=size,
        **grid,
    )


@pytest.mark.parametrize(
    "options", [[], ["--bleed", 3], ["--compression", "best"], ["--separate-layer", "b"]], ids=str
)
@pytest.mark.parametrize("cell", ["96x64", "100x70"])
def test_repeating_tiles_are_stored_once(both, options, cell):
    pack = both(meadow(), *options, cell=cell)
    assert 0 < len(pack.blocks) < 40 and not any(name.endswith("_down.png") for name in pack.files)
    assert len({block.tobytes() for block in pack.blocks[1:]}) == len(pack.blocks) - 1
    assert all(block.getbbox() for block in pack.blocks[1:])


@pytest.mark.parametrize(
    "size, shift, grid, block",
    [
        ((24, 24), 0, {}, [24, 24]),
        ((16, 16), 5, {}, [16, 16]),
        ((8, 32), 0, {}, [16, 32]),
        ((64, 64), 0, {}, [32, 32]),
        ((64, 32), 0, {"orientation": "staggered"}, [32, 16]),
    ],
    ids=str,
)
def test_blocks_lie_on_the_tiles(both, size, shift, grid, block):
    blocks = both(meadow(side=24, size=size, shift=shift, **grid), cell="200x136").manifest["blocks"]
    assert (blocks["size"], blocks["origin"]) == (block, [shift, -shift % block[1]])


@pytest.mark.parametrize(
    "alphas, coats, blocks",
    [
        ([[255], [0, 255], range(256)], 3, 5 + 5 + 5),
        ([[0, 99, 255], range(256), [0, 1, 254]], 3, 5 + 5 + 5),
        ([[255], *[[0, 99]] * 8], 8, 5 * 5 + 7 * 5),
    ],
    ids=["on opaque ground", "on no ground", "more layers than coats"],
)
def test_a_tile_is_stored_once_whatever_lies_under_it(both, alphas, coats, blocks):
    pack = both(veiled_layers(*alphas))
    assert (pack.most_coats, len(pack.blocks) - 1) == (coats, blocks)


def test_many_pages_with_and_without_palettes(both):
    chance = random.Random(2)
    tiles = [
        noise(seed, (2, 2) if seed % 2 else (16, 16)).resize((16, 16), Image.NEAREST) for seed in range(300)
    ]
    pack = both(tmx(strip(tiles), layer([[chance.randint(1, 300) for _ in range(50)] for _ in range(50)])))
    assert len(pack.blocks) == 301 and len(pack.manifest["blocks"]["pages"]) > 3


@pytest.mark.parametrize(
    "source",
    [lambda: tmx(image_layer(noise(1, (300, 200)))), showcase, tmx],
    ids=["painted", "every feature", "empty"],
)
def test_where_nothing_repeats_the_cells_are_whole(both, source):
    assert "blocks" not in both(source()).manifest


def test_the_sample(both, sample):
    both(sample, cell="352x288")


PACK = "build", "map.tmx", "--pack", "-o", "out/map.cellpack"


@pytest.fixture
def pack(cellbake, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("map.tmx", meadow())
    cellbake(*PACK)
    return tmp_path / "out/map.cellpack"


def written(cellbake, *words):
    return json.loads(cellbake(*PACK, "--json", *words).stdout)["maps"][0]["written"]


def test_the_same_input_gives_the_same_bytes_and_writes_nothing(cellbake, pack):
    before = pack.read_bytes()
    assert written(cellbake) == 0
    for jobs in 1, 5:
        pack.unlink()
        assert (written(cellbake, "--jobs", jobs), pack.read_bytes()) == (1, before)
    assert list(pack.parent.iterdir()) == [pack]


@pytest.mark.parametrize(
    "old, new",
    [
        (">1,", ">2,"),
        ('duration="100"', 'duration="90"'),
        ('width="200"', 'width="201"'),
        ('name="a"', 'name="c"'),
        ('name="b"', 'name="b" opacity="0.5"'),
        ("<map ", '<map class="cave" '),
    ],
)
def test_any_edit_is_noticed(cellbake, pack, old, new):
    text = Path("map.tmx").read_text()
    assert old in text
    write("map.tmx", text.replace(old, new, 1))
    cellbake("verify", pack, "--source", "map.tmx", status=1)
    assert written(cellbake) == 1
    cellbake("verify", pack, "--source", "map.tmx")


def test_damage_anywhere_is_found_and_repaired(cellbake, pack):
    whole = pack.read_bytes()
    flipped = (
        whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1:]
        for at in [0, 12, 500, *range(len(whole) - 150, len(whole), 7)]
    )
    for damaged in [b"", whole[:3], whole[:900], whole[:-1], *flipped]:
        write(pack, damaged)
        assert "fault" in cellbake("verify", pack, status=1).stdout
        assert (written(cellbake), pack.read_bytes()) == (1, whole)
    write(pack, whole[:900])
    assert "cut short" in cellbake("render", pack, "-o", "seen.png", status=2).stderr


def test_a_newer_pack_is_neither_read_nor_replaced(cellbake, pack):
    text = json.dumps({**Pack(pack).manifest, "pack": 3})
    with zipfile.ZipFile(pack, "w") as archive:
        archive.writestr("manifest.json", text)
    for words in PACK, ["verify", pack], ["render", pack, "-o", "seen.png"]:
        assert "upgrade cellbake" in cellbake(*words, status=2).stderr


@pytest.mark.parametrize("content", [b"my notes", b"PK\3\4" + bytes(26) + b"photo.jpg"])
def test_another_file_is_not_replaced(cellbake, pack, content):
    write(pack, content)
    assert "is not a pack" in cellbake(*PACK, status=2).stderr and pack.read_bytes() == content


def test_bad_input_leaves_the_last_pack(cellbake, pack):
    before = pack.read_bytes()
    write("map.tmx", "<map")
    cellbake(*PACK, status=2)
    assert pack.read_bytes() == before and list(pack.parent.iterdir()) == [pack]


@pytest.mark.parametrize("share", [0, 0.5, 0.99])
def test_a_full_disk_leaves_the_last_pack(program, pack, share):
    before = pack.read_bytes()
    limit = int(len(before) * share)
    write("map.tmx", Path("map.tmx").read_text().replace('name="a"', 'name="c"'))
    done = subprocess.run(
        [program, *PACK],
        capture_output=True,
        preexec_fn=limiting("RLIMIT_FSIZE", limit),
    )
    assert done.returncode == 2 and b"cannot write" in done.stderr
    assert pack.read_bytes() == before and list(pack.parent.iterdir()) == [pack]


def test_a_link_and_the_mode_stay(cellbake, pack):
    pack.chmod(0o600)
    Path("link.cellpack").symlink_to(pack)
    cellbake("build", "map.tmx", "-o", "link.cellpack", "--bleed", 2)
    assert Path("link.cellpack").is_symlink() and Pack(pack).manifest["bleed"] == 2
    assert pack.stat().st_mode & 0o777 == 0o600


def test_an_output_without_an_extension_is_a_folder_for_the_pack(cellbake, pack):
    cellbake("build", "map.tmx", "--pack", "-o", "assets/maps")
    assert Path("assets/maps/map.cellpack").read_bytes() == pack.read_bytes()


def test_what_a_killed_run_left_is_cleared_away(cellbake, pack):
    write(pack.with_name(".map.cellpack.tmp"), pack.read_bytes() * 2)
    cellbake(*PACK, "--bleed", 1)
    cellbake("verify", pack)
    assert list(pack.parent.iterdir()) == [pack]


def test_racing_runs_leave_one_whole_pack(cellbake, program, pack):
    runs = [
        subprocess.Popen([program, *PACK, "--bleed", str(bleed)], stdout=subprocess.DEVNULL)
        for bleed in range(1, 7)
    ]
    assert [run.wait() for run in runs] == [0] * 6
    cellbake("verify", pack, "--source", "map.tmx")
    assert list(pack.parent.iterdir()) == [pack]


def test_names_that_only_packs_have_are_the_users_in_a_folder(cellbake, pack):
    mine = [Path(write(f"folder/{name}", "mine")) for name in ("page-1.png", "0-0_down.blocks", "0.bin")]
    cellbake("build", "map.tmx", "-o", "folder")
    assert [path.read_text() for path in mine] == ["mine"] * 3
