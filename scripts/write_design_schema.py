"""Rewrite the schemas in docs/. Run it after changing a field or a vocabulary."""

import json
from pathlib import Path

from hearthwright.design.document import design_schema
from hearthwright.settlement.document import composition_schema

DOCS = Path(__file__).parents[1] / "docs"

if __name__ == "__main__":
    for name, schema in ("design", design_schema()), ("composition", composition_schema()):
        (DOCS / f"{name}.schema.json").write_bytes(json.dumps(schema, indent=1).encode() + b"\n")
