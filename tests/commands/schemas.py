"""Holds output against the published schemas."""
import json
from pathlib import Path

import jsonschema
from lxml import etree

SCHEMAS = Path(__file__).resolve().parents[2] / "schemas"
MANIFEST = jsonschema.Draft7Validator(json.loads((SCHEMAS / "manifest.schema.json").read_text()))


def faults_of(path):
    """What the file's XML Schema has against it."""
    schema = etree.XMLSchema(file=str(SCHEMAS / f"{path.suffix[1:].lower()}.xsd"))
    schema.validate(etree.fromstring(path.read_bytes()))
    return [fault.message for fault in schema.error_log]


def assert_valid(out):
    MANIFEST.validate(out.manifest)
    assert sorted(out.manifest["files"]) == sorted(out.cell_files())
    for path in [*out.folder.glob("*.anim"), *out.folder.glob("*.objXml"), *out.folder.glob("*.tiles")]:
        assert faults_of(path) == [], path
