"""Rewrite docs/design.schema.json. Run it after changing a design field or a vocabulary."""

import json
from pathlib import Path

from hearthwright.design.document import design_schema

TARGET = Path(__file__).parents[1] / "docs" / "design.schema.json"

if __name__ == "__main__":
    TARGET.write_bytes(json.dumps(design_schema(), indent=1).encode() + b"\n")
