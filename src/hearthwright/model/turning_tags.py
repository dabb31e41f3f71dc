"""The positions and directions inside the NBT of entities and block entities, after a turn."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, TypeAlias

import nbtlib

from hearthwright.blocks.rotation import Turn
from hearthwright.blocks.sides import STEP, Cell, beside
from hearthwright.model.turning import Turning

Tags: TypeAlias = Mapping[str, Any]

_WALLS = ("south", "west", "north", "east")
_FACES = ("down", "up", "north", "south", "west", "east")
_FRAMES_ON_FLOORS = 1456  # the data version from which an item frame numbers its facing as _FACES
TILE = ("TileX", "TileY", "TileZ")
_EVEN_WIDTH = (
    "baroque burningskull bust changing courbet creebet donkeykong earth fighters finding fire humble "
    "lowmist match orb passage pigscene pointer pool sea skeleton skullandroses stage sunset unpacked void "
    "water wind wither"
)
_EVEN_PAINTINGS = frozenset(_EVEN_WIDTH.split())


class _RoundedDouble(nbtlib.Double):  # type: ignore[misc]
    """Remembers what it was rounded from: in floating point, 40 - (40 - 0.1) is not 0.1."""

    exact: Fraction


class _RoundedFloat(nbtlib.Float):  # type: ignore[misc]
    exact: Fraction


def turned_entity(tags: Tags, turning: Turning, data_version: int) -> Tags:
    """Tags that are not of the shape that the game writes, as a mod's may be, stay as they are."""
    new, turn = dict(tags), turning.turn
    kind = _word(tags.get("id", ""))
    if _numbers(tags.get("Pos"), 3):
        x, y, z = tags["Pos"]
        to_x, to_z = turning.point(_exact(x), _exact(z))
        new["Pos"] = [_rounded(to_x, x), y, _rounded(to_z, z)]
    if _numbers(tags.get("Motion"), 3):
        x, y, z = tags["Motion"]
        to_x, to_z = turning.vector(_exact(x), _exact(z))
        new["Motion"] = [_rounded(to_x, x), y, _rounded(to_z, z)]
    if _numbers(tags.get("Rotation"), 2):
        yaw, pitch = tags["Rotation"]
        new["Rotation"] = [_rounded(_on_dial(_exact(yaw), 360, turn), yaw), pitch]

    on_walls = kind == "painting" or data_version < _FRAMES_ON_FLOORS
    hung = _WALLS if on_walls else _FACES
    facing = ""
    for key in ("Facing", "facing") if kind in ("painting", "itemframe", "glowitemframe") else ():
        if side := _numbered(tags.get(key), hung):
            facing, new[key] = side, type(tags[key])(hung.index(turn.side(side)))
    if side := _numbered(tags.get("AttachFace"), _FACES):
        new["AttachFace"] = type(tags["AttachFace"])(_FACES.index(turn.side(side)))
    if facing and isinstance(tags.get("ItemRotation"), int):
        new["ItemRotation"] = _item_rotation(tags, facing, turn)

    shift = _painting_shift(tags, new, facing, turn) if kind == "painting" and facing else None
    new |= _turned_cells(tags, turning, shift)
    if isinstance(riders := tags.get("Passengers"), list | tuple):
        new["Passengers"] = [
            turned_entity(rider, turning, data_version) if isinstance(rider, Mapping) else rider
            for rider in riders
        ]
    return new


def turned_block_entity(tags: Tags, turn: Turn) -> Tags:
    """Nearly all keep their direction in the block's state. A moving piston and a pot's sides do not."""
    kind = _word(tags.get("id", ""))
    if kind == "piston" and (side := _numbered(tags.get("facing"), _FACES)):
        return {**tags, "facing": type(tags["facing"])(_FACES.index(turn.side(side)))}
    sherds = tags.get("sherds")
    if kind == "decoratedpot" and turn.mirror and isinstance(sherds, list) and len(sherds) == 4:
        back, left, right, front = sherds
        return {**tags, "sherds": [back, right, left, front]}
    return tags


def _painting_shift(tags: Tags, new: dict[str, Any], facing: str, turn: Turn) -> str | None:
    """One of even width hangs from the left of its two middle blocks, and a mirror makes that the other.

    The game puts `Pos` between those two. Where a tool has put it in the block, it moves with the block.
    """
    if not turn.mirror:
        return None
    other = Turn(-1).side(facing)
    along = 0 if STEP[other][0] else 2
    placed = _numbers(tags.get("Pos"), 3)
    if placed and _exact(tags["Pos"][along]) % 1 == 0:
        return other
    if _word(tags.get("variant", tags.get("Motive", ""))) not in _EVEN_PAINTINGS:
        return None
    if placed:
        steps = zip(new["Pos"], STEP[turn.side(other)], strict=True)
        new["Pos"] = [_rounded(_exact(at) + step, at) for at, step in steps]
    return other


def _turned_cells(tags: Tags, turning: Turning, shift: str | None) -> Tags:
    """The block that an entity hangs in, the bed that it lies in, and the fence that it is tied to."""

    def moved(numbers: Any, towards: str | None = None) -> Cell:
        x, y, z = map(int, numbers)
        return turning.cell(beside((x, y, z), towards) if towards else (x, y, z))

    def spelt(source: Tags, keys: tuple[str, ...], towards: str | None = None) -> dict[str, Any]:
        old = [source.get(key) for key in keys]
        if not _numbers(old, 3):
            return {}
        return {key: type(source[key])(at) for key, at in zip(keys, moved(old, towards), strict=True)}

    new = spelt(tags, TILE, shift) | spelt(tags, ("SleepingX", "SleepingY", "SleepingZ"))
    for key, towards in ("block_pos", shift), ("leash", None), ("sleeping_pos", None):
        old: Any = tags.get(key)
        if _numbers(old.tolist() if isinstance(old, nbtlib.Array) else old, 3):
            new[key] = type(old)(list(moved(old, towards)))
    if isinstance(leash := tags.get("Leash"), Mapping):
        new["Leash"] = {**leash, **spelt(leash, ("X", "Y", "Z"))}
    return new


def _item_rotation(tags: Tags, facing: str, turn: Turn) -> Any:
    """A frame on a floor or ceiling has no facing to turn, so its item turns. A map has four positions."""
    item = tags.get("Item")
    circle = 4 if isinstance(item, Mapping) and _word(item.get("id", "")) == "filledmap" else 8
    in_frame = Turn(turn.quarters * STEP[facing][1], turn.mirror)
    return type(tags["ItemRotation"])(int(_on_dial(Fraction(tags["ItemRotation"]), circle, in_frame)))


def _on_dial(place: Fraction, circle: int, turn: Turn) -> Fraction:
    """Stays in the same lap, so that -90 and 270 each come back as they were."""
    moved = (-place if turn.mirror else place) + turn.quarters * circle // 4
    return place // circle * circle + moved % circle


def _word(name: object) -> str:
    """`minecraft:item_frame` and the older `ItemFrame` alike."""
    return name.lower().removeprefix("minecraft:").replace("_", "") if isinstance(name, str) else ""


def _numbered(number: object, sides: tuple[str, ...]) -> str | None:
    return sides[number] if isinstance(number, int) and 0 <= number < len(sides) else None


def _numbers(value: object, count: int) -> bool:
    if not isinstance(value, list | tuple) or len(value) != count:
        return False
    return all(isinstance(number, int | float) and math.isfinite(number) for number in value)


def _exact(number: float) -> Fraction:
    return number.exact if isinstance(number, _RoundedDouble | _RoundedFloat) else Fraction(number)


def _rounded(exact: Fraction, like: float) -> Any:
    single = isinstance(like, nbtlib.Float)
    if float(exact) == exact:
        plain = nbtlib.Double if isinstance(like, nbtlib.Double) else float
        return (nbtlib.Float if single else plain)(float(exact))
    number = (_RoundedFloat if single else _RoundedDouble)(float(exact))
    number.exact = exact
    return number
