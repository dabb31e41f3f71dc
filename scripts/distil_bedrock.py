"""Distil the tables between Java and Bedrock from the npm package minecraft-data (MIT).

npm install --prefix DIR minecraft-data@3.119.0
python scripts/distil_bedrock.py DIR/node_modules/minecraft-data
"""

import argparse
import gzip
import json
from collections import defaultdict
from pathlib import Path
from typing import Any

from distil_blocks import DATA, read_json

from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import BlockState

BEDROCK, JAVA = "1.26.0", "26.1"
# For reading only, newest first. 1.21.70 is left out: its doors are a quarter turn off.
OLDER = "1.21.80 1.21.60 1.21.42 1.21.0 1.20.71 1.20.61 1.20.50 1.20.0 1.19.80 1.19.1 1.18.0 1.17.0".split()  # noqa: SIM905
OLD_JAVA_NAMES = {"grass": "short_grass", "chain": "iron_chain"}
JAVA_ONLY = {"test_block", "test_instance_block"}
ITEMS = {
    "glow_item_frame": "glow_frame",
    "item_frame": "frame",
    "map": "empty_map",
    "nether_brick": "netherbrick",
    "snow": "snow_layer",
    "stone_stairs": "normal_stone_stairs",
    "stonecutter": "stonecutter_block",
    "zombified_piglin_spawn_egg": "zombie_pigman_spawn_egg",
}
MOBS = {
    "armor_stand": "armor_stand",
    "evoker": "evocation_illager",
    "minecart": "minecart",
    "tropical_fish": "tropicalfish",
    "villager": "villager_v2",
    "zombie_villager": "zombie_villager_v2",
    "zombified_piglin": "zombie_pigman",
}

Table = dict[BlockState, tuple[str, str]]
"""From a Java state to a Bedrock name and its states as text."""


def table_of(path: Path) -> Table:
    table = {}
    for text, theirs in read_json(path).items():
        state = BlockState.parse(text)
        state = BlockState(OLD_JAVA_NAMES.get(state.name, state.name), state.properties)
        name, _, states = theirs.removeprefix("minecraft:").rstrip("]").partition("[")
        if state.name == "lever":
            # The source turns a floor lever round by switching it on, which would power its circuit.
            states = f"{states.partition(',')[0]},open_bit={state.get('powered')}"
        if state.name in registry(JAVA) and state.name not in JAVA_ONLY:
            table[state] = name.lower(), states
    return table


def forwards(table: Table) -> dict[str, Any]:
    """For each Java block, only the properties that Bedrock's state depends on."""
    blocks: dict[str, Table] = defaultdict(dict)
    for state, theirs in table.items():
        blocks[state.name][state] = theirs
    result = {}
    for name, rows in blocks.items():
        keys = [
            key
            for key, default in registry(JAVA).records[name]["defaults"].items()
            if any(rows[state.having(**{key: default})] != theirs for state, theirs in rows.items())
        ]
        result[name] = {"keys": keys, "rows": {",".join(map(s.get, keys)): row for s, row in rows.items()}}
    return result


def backwards(tables: list[Table]) -> dict[str, dict[str, str]]:
    """Rows in order of preference: newer tables, older Java blocks, then states nearer the default."""
    age = {state.name: -number for number, table in enumerate(tables) for state in table}
    result: dict[str, dict[str, str]] = defaultdict(dict)
    for table in tables:
        short = {state: _without_defaults(state) for state in table}
        for state in sorted(table, key=lambda state: (age[state.name], len(short[state].properties))):
            name, states = table[state]
            result[name].setdefault(states, str(short[state]).removeprefix("minecraft:"))
    for name in ("red_mushroom_block", "brown_mushroom_block"):  # stems were once states of both
        result[name] = result["mushroom_stem"] | result[name]
        result[name] = dict(sorted(result[name].items(), key=lambda row: row[1] != name))
    return result


def _without_defaults(state: BlockState) -> BlockState:
    defaults = registry(JAVA).records[state.name]["defaults"]
    return BlockState(state.name, tuple((k, v) for k, v in state.properties if defaults.get(k, v) != v))


def domains(folder: Path) -> dict[str, list[Any]]:
    """Every value that any version gives each state."""
    values: dict[str, set[Any]] = defaultdict(set)
    for path in folder.glob("*/blockStates.json"):
        for entry in read_json(path):
            for key, tag in entry["states"].items():
                values[key].add(tag["value"])
    return {key: sorted(found, key=str) for key, found in sorted(values.items())}


def items(java: list[str], bedrock: set[str], table: Table) -> dict[str, str]:
    result = {}
    for name in java:
        placed = table.get(registry(JAVA).complete(BlockState(name)), ("", ""))[0]
        theirs = ITEMS.get(name, name if name in bedrock else placed)
        if theirs in bedrock and not name.endswith(("_bed", "_banner")):
            result[name] = theirs
    return result


def distil(package: Path) -> dict[str, Any]:
    root = package / "minecraft-data" / "data"
    paths = read_json(root / "dataPaths.json")

    def data(edition: str, game: str, kind: str) -> Any:
        return read_json(root / paths[edition][game][kind] / f"{kind}.json")

    tables = [table_of(root / "bedrock" / game / "blocksJ2B.json") for game in (BEDROCK, *OLDER)]
    java_items = [item["name"] for item in data("pc", JAVA, "items")]
    both = items(java_items, {item["name"] for item in data("bedrock", BEDROCK, "items")}, tables[0])
    mobs = [name.removesuffix("_spawn_egg") for name in both if name.endswith("_spawn_egg")]
    (version,) = {entry["version"] for entry in data("bedrock", BEDROCK, "blockStates")}
    return {
        "credit": f"Distilled from minecraft-data {read_json(package / 'package.json')['version']} (MIT)",
        "version": version,
        "to_bedrock": forwards(tables[0]),
        "to_java": backwards(tables),
        "values": domains(root / "bedrock"),
        "items": both,
        "entities": {name: name for name in mobs} | MOBS,
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("package", type=Path, help="the installed minecraft-data folder")
    text = json.dumps(distil(parser.parse_args().package), separators=(",", ":"))
    (DATA / f"bedrock-{BEDROCK}.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
