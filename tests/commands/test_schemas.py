"""Real output passes real validators, and damaged output does not."""
import json
import re
import subprocess
from pathlib import Path

import jsonschema
import pytest

from baked import bake_fixture  # noqa: F401
from maps import showcase, tmx

SCHEMAS = Path(__file__).resolve().parents[2] / "schemas"
MANIFEST = jsonschema.Draft7Validator(json.loads((SCHEMAS / "manifest.schema.json").read_text()))
INVALID = 3  # xmllint's status for a well-formed file that breaks the schema


def xmllint(*paths):
    schema = SCHEMAS / f"{paths[0].suffix[1:].lower()}.xsd"
    return subprocess.run(["xmllint", "--noout", "--nonet", "--schema", schema, *paths], capture_output=True)


def assert_valid(out):
    MANIFEST.validate(out.manifest)
    assert sorted(out.manifest["files"]) == sorted(out.cell_files())
    for pattern in "*.anim", "*.objXml":
        done = xmllint(*out.folder.glob(pattern))
        assert done.returncode == 0, done.stderr


def test_the_sample(bake, sample):
    assert_valid(bake(sample, cell="352x288", object_cell="352x288"))


@pytest.mark.parametrize("options", [[], ["--bleed", 2, "--src-prefix", "a b/", "--bake-objects", "*"]],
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
        assert xmllint(path).returncode == INVALID, pattern


def test_a_damaged_manifest_is_refused(bake):
    manifest = bake(showcase()).manifest
    sky, *planes = manifest["planes"]
    record = next(iter(manifest["files"].values()))
    for key, value in [("format", 2), ("finished", False), ("cell", [0, 9]), ("surprise", 1), ("planes", []),
                       ("planes", [{**sky, "blend": "odd"}, *planes]), ("entities", [{"id": 1}]),
                       ("files", {"../a.png": record}), ("files", {"a.png": {**record, "hash": "xyz"}})]:
        assert not MANIFEST.is_valid({**manifest, key: value}), key
    for key in manifest:
        assert not MANIFEST.is_valid({other: manifest[other] for other in manifest if other != key}), key
