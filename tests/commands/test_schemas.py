"""Real output passes real validators, and damaged output does not."""
import re

import pytest

from baked import bake_fixture  # noqa: F401
from maps import showcase, tmx
from schemas import MANIFEST, assert_valid, faults_of


def test_the_sample(bake, sample):
    assert_valid(bake(sample, cell="352x288", object_cell="352x288"))


@pytest.mark.parametrize("options", [[], ["--bleed", 2, "--src-prefix", "a b/", "--bake-objects", "*"],
                                     ["--live-layer", "*", "--collision-layer", "xx"], ["--sort-layer", "*"]],
                         ids=str)
def test_a_map_with_every_feature(bake, options):
    assert_valid(bake(showcase(), *options))


def test_the_manifest_of_an_empty_map(bake):
    MANIFEST.check_schema(MANIFEST.schema)
    assert list(MANIFEST.iter_errors(bake(tmx()).manifest)) == []


@pytest.mark.parametrize("name, damage", [
    ("0-0_down*.anim", [('dr="[^"]*"', 'dr="0"'), ('cl="\\d+"', 'cl="-1"'), (' w="\\d+"', ' w="2049"'),
                        (' src="[^"]*"', ""), (' x="\\d+"', ' x="1.5"'), ("<ps [^>]*>", ""),
                        ("<fr ", "<frame ")]),
    ("0-0.objXml", [(' nm=""', ""), ('lp="0"', 'lp="2"'), (' p="', ' p="1.2345,1 '), ('gn="', 'gn="1,1 '),
                    ('shp="', 'shp="x'), (' t="int"', ' t="long"'), (' id="1"', ' id="0"'),
                    ("<pr ", '<o nm=""/><pr ')]),
], ids=["anim", "objXml"])
def test_damaged_xml_is_refused(bake, name, damage):
    path = min(bake(showcase()).folder.glob(name))
    text = path.read_text(encoding="utf-8")
    for pattern, replacement in damage:
        path.write_text(re.sub(pattern, replacement, text), encoding="utf-8")
        assert faults_of(path), pattern


def test_a_damaged_manifest_is_refused(bake):
    manifest = bake(showcase()).manifest
    sky, *planes = manifest["planes"]
    record = next(iter(manifest["files"].values()))
    for key, value in [("format", 2), ("finished", False), ("cell", [0, 9]), ("surprise", 1), ("planes", []),
                       ("planes", [{**sky, "blend": "odd"}, *planes]), ("entities", [{"id": 1}]),
                       ("files", {"../a.png": record}), ("files", {"a.png": {**record, "hash": "xyz"}})]:
        assert not MANIFEST.is_valid({**manifest, key: value}), key
    for key in manifest.keys() - {"layers", "grid", "tiers", "tilesets", "maps", "live"}:  # Added since 0.1.
        assert not MANIFEST.is_valid({other: manifest[other] for other in manifest if other != key}), key
