"""Holds output against the published schemas."""
import json
import subprocess
from pathlib import Path

import jsonschema

SCHEMAS = Path(__file__).resolve().parents[2] / "schemas"
MANIFEST = jsonschema.Draft7Validator(json.loads((SCHEMAS / "manifest.schema.json").read_text()))
INVALID = 3  # xmllint's status for a well-formed file that breaks the schema


def xmllint(*paths):
    schema = SCHEMAS / f"{paths[0].suffix[1:].lower()}.xsd"
    return subprocess.run(["xmllint", "--noout", "--nonet", "--schema", schema, *paths], capture_output=True)


def assert_valid(out):
    MANIFEST.validate(out.manifest)
    assert sorted(out.manifest["files"]) == sorted(out.cell_files())
    for paths in filter(None, (list(out.folder.glob(pattern)) for pattern in ("*.anim", "*.objXml"))):
        done = xmllint(*paths)
        assert done.returncode == 0, done.stderr
