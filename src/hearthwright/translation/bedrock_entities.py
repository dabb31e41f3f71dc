"""Entities between the editions: what they are, where they stand and what they are called.

An item frame is an entity in Java and a block in Bedrock.
"""

from math import floor, isfinite
from typing import Any

from nbtlib import Byte, Float, IntArray, Long

from hearthwright.blocks.bedrock import BedrockState, tables
from hearthwright.blocks.sides import STEP, Cell
from hearthwright.translation.bedrock_block_entities import FACINGS, Data
from hearthwright.translation.bedrock_values import (
    Losses,
    Tags,
    item_to_bedrock,
    item_to_java,
    words,
)
from hearthwright.translation.passage import bare

FRAMES = {"item_frame": "frame", "glow_item_frame": "glow_frame"}

_FROM_CENTRE = 15 / 32  # how far an item frame hangs from the middle of its cell
_SIMPLE = "Only the place, direction and name of {} are converted"


def cell_of(position: Any) -> Cell:
    if not all(map(isfinite, position)):
        raise ValueError("an entity has no position")
    x, y, z = map(floor, position)
    return x, y, z


def entity_to_bedrock(entity: Tags, number: int, losses: Losses) -> Data | None:
    name = bare(entity.get("id", "entity"))
    if name not in tables()["entities"]:
        losses.add(f"The entity {name} is left out")
        return None
    if entity.keys() - {"id", "Pos", "Rotation", "CustomName"}:
        losses.add(_SIMPLE.format(name))
    identifier = f"minecraft:{tables()['entities'][name]}"
    return {
        "identifier": identifier,
        "definitions": [f"+{identifier}"],
        "UniqueID": Long(-1 - number),
        "Persistent": True,
        "Pos": [Float(at) for at in entity["Pos"]],
        "Rotation": [Float(angle) for angle in entity.get("Rotation", (0, 0))],
    } | ({"CustomName": words(entity["CustomName"], losses)} if "CustomName" in entity else {})


def entity_to_java(entity: Tags, losses: Losses) -> Data | None:
    theirs = bare(entity.get("identifier", "entity"))
    name = next((name for name, other in tables()["entities"].items() if theirs in (name, other)), None)
    if name is None:
        losses.add(f"The entity {theirs} is left out")
        return None
    if entity.keys() - {
        "identifier",
        "definitions",
        "UniqueID",
        "Persistent",
        "Pos",
        "Rotation",
        "CustomName",
    }:
        losses.add(_SIMPLE.format(name))
    return {
        "id": f"minecraft:{name}",
        "Pos": [float(at) for at in entity["Pos"]],
        "Rotation": [Float(angle) for angle in entity.get("Rotation", (0, 0))],
    } | ({"CustomName": entity["CustomName"]} if entity.get("CustomName") else {})


def frame_to_bedrock(entity: Tags, losses: Losses) -> tuple[BedrockState, Data]:
    name = bare(entity["id"])
    states = {"item_frame_map_bit": False, "item_frame_photo_bit": False}
    block = BedrockState.of(FRAMES[name], {"facing_direction": int(entity.get("Facing", 0)) % 6, **states})
    data: Data = {"id": name.title().replace("_", ""), "isMovable": True}
    if entity.get("Item") and (item := item_to_bedrock(entity["Item"], losses)):
        turn = Float(45 * entity.get("ItemRotation", 0))
        data |= {"Item": item, "ItemRotation": turn, "ItemDropChance": Float(1)}
    losses.rest(name, {key: entity.get(key) for key in ("Invisible", "Fixed")})
    return block, data


def frame_to_java(block: BedrockState, data: Tags, cell: Cell, losses: Losses) -> Data:
    facing = int(dict(block.states).get("facing_direction", 0)) % 6
    step = STEP[FACINGS[facing]]
    entity: Data = {
        "id": f"minecraft:{block.name.replace('frame', 'item_frame')}",
        "Pos": [at + 0.5 - _FROM_CENTRE * out for at, out in zip(cell, step, strict=True)],
        "block_pos": IntArray(cell),
        "Facing": Byte(facing),
    }
    if item := item_to_java(data.get("Item", {}), losses):
        entity |= {"Item": item, "ItemRotation": Byte(round(float(data.get("ItemRotation", 0)) / 45) % 8)}
    return entity
