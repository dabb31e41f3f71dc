"""Distil each game's block registry from the npm package minecraft-data (MIT).

npm install --prefix DIR minecraft-data@3.119.0
python scripts/distil_blocks.py DIR/node_modules/minecraft-data
"""

import argparse
import gzip
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from hearthwright.blocks.games import GAMES

DATA = Path(__file__).parents[1] / "src" / "hearthwright" / "blocks" / "data"

# This release lists what only its experimental datapack switches on. An ordinary world has the
# things of the older release, under their new names.
STABLE_AS = {"1.20.4": ("1.20.1", {"short_grass"})}


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def distil_block(block: dict[str, Any], shape_ids: list[int]) -> dict[str, Any]:
    domains = {state["name"]: state.get("values", ["true", "false"]) for state in block["states"]}
    defaults, rest = {}, block["defaultState"] - block["minStateId"]
    for name, values in reversed(domains.items()):
        rest, index = divmod(rest, len(values))
        defaults[name] = values[index]
    return {
        "properties": domains,
        "defaults": defaults,
        "shapes": shape_ids,
        "emission": block["emitLight"],
        "opacity": block["filterLight"],
    }


def listed(root: Path, game: str, kind: str) -> list[dict[str, Any]]:
    """The game's blocks, items or entities."""
    things = read_json(root / read_json(root / "dataPaths.json")["pc"][game][kind] / f"{kind}.json")
    if game not in STABLE_AS:
        return things
    older, renamed = STABLE_AS[game]
    stable = renamed | {thing["name"] for thing in listed(root, older, kind)}
    return [thing for thing in things if thing["name"] in stable]


def distil(package: Path, game: str) -> dict[str, Any]:
    root = package / "minecraft-data" / "data"
    folders = read_json(root / "dataPaths.json")["pc"][game]
    collision = read_json(root / folders["blockCollisionShapes"] / "blockCollisionShapes.json")
    releases = read_json(root / "pc" / "common" / "protocolVersions.json")
    numbers: dict[int, int] = {}
    blocks = {}
    for block in listed(root, game, "blocks"):
        theirs = collision["blocks"][block["name"]]
        per_state = theirs if isinstance(theirs, list) else [theirs]
        ours = [numbers.setdefault(shape, len(numbers)) for shape in per_state]
        blocks[block["name"]] = distil_block(block, ours)
    return {
        "credit": f"Distilled from minecraft-data {read_json(package / 'package.json')['version']} (MIT)",
        "data_version": next(r["dataVersion"] for r in releases if r["minecraftVersion"] == game),
        "shapes": [[[16 * edge for edge in box] for box in collision["shapes"][str(n)]] for n in numbers],
        "blocks": blocks,
        **{kind: [thing["name"] for thing in listed(root, game, kind)] for kind in ("items", "entities")},
    }


def write_tables(description: str, stem: str, table: Callable[[Path, str], dict[str, Any]]) -> None:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("package", type=Path, help="the installed minecraft-data folder")
    package = parser.parse_args().package
    for game in GAMES:
        text = json.dumps(table(package, game), separators=(",", ":"))
        (DATA / f"{stem}-{game}.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    write_tables(__doc__, "java", distil)
