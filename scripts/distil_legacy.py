"""Distil the numeric ids of Java 1.12, and what 1.13 made of them, from the npm package minecraft-data (MIT).

npm install --prefix DIR minecraft-data@3.119.0
python scripts/distil_legacy.py DIR/node_modules/minecraft-data
"""

import argparse
import gzip
import json
from pathlib import Path
from typing import Any

from distil_blocks import DATA, distil_block, read_json

from hearthwright.blocks.state import BlockState


def distil(package: Path) -> dict[str, Any]:
    root = package / "minecraft-data" / "data"
    folders = read_json(root / "dataPaths.json")["pc"]

    def table(game: str, kind: str) -> Any:
        return read_json(root / folders[game][kind] / f"{kind}.json")

    legacy = read_json(root / "pc" / "common" / "legacy.json")
    defaults = {block["name"]: distil_block(block, [])["defaults"] for block in table("1.13.2", "blocks")}
    defaults["note_block"]["note"] = "0"  # that version's table lists no values for numbers
    blocks: dict[str, dict[str, str]] = {}
    for key, text in legacy["blocks"].items():
        number, data = key.split(":")
        state = BlockState.parse(text)
        whole = BlockState(state.name).having(**defaults[state.name] | dict(state.properties))
        blocks.setdefault(number, {})[data] = str(whole).removeprefix("minecraft:")
    return {
        "blocks": blocks,
        "items": {key: name.removeprefix("minecraft:") for key, name in legacy["items"].items()},
        "block_ids": {block["name"]: block["id"] for block in table("1.12.2", "blocks")},
        "item_ids": {item["name"]: item["id"] for item in table("1.12.2", "items")},
        "enchantments": {str(entry["id"]): entry["name"] for entry in table("1.12.2", "enchantments")},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path)
    text = json.dumps(distil(parser.parse_args().package), separators=(",", ":"), sort_keys=True)
    (DATA / "legacy.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main()
