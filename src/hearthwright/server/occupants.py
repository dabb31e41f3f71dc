"""Who and what stands in a box, and moving them out of harm's way. Their chunks must be loaded."""

import re
from dataclasses import dataclass
from math import floor
from typing import Literal

from hearthwright.blocks.registry import registry
from hearthwright.blocks.sides import Cell, Side, turned
from hearthwright.model.errors import HearthwrightError, ServerError
from hearthwright.model.layout import Box
from hearthwright.server.markers import POSITION, await_entities, positions_in
from hearthwright.server.questions import TRIES, counted, selecting, unexpected
from hearthwright.server.refuges import dry_spots, search_area, wet_spots
from hearthwright.server.replies import Kind
from hearthwright.server.world import World, dimension_named

Position = tuple[float, float, float]
Sort = Literal["player", "animal", "fixture"]

_FIXTURES = ("item_frame", "glow_item_frame", "painting", "armor_stand", "leash_knot", "end_crystal")
_UNHARMED = (
    *("marker", "item", "experience_orb", "arrow", "spectral_arrow", "falling_block", "fishing_bobber"),
    *("area_effect_cloud", "interaction", "block_display", "item_display", "text_display"),
)
_SWIMMERS = (
    *("cod", "salmon", "pufferfish", "tropical_fish", "squid", "glow_squid", "dolphin", "axolotl"),
    *("tadpole", "nautilus"),
)
_PER_SPOT = 12  # past 24 in one place, the game crushes them
_ROUND_A_SELECTOR = 72  # the most bytes that a command here adds to it
_NAME = re.compile(r"\.?\w{1,16}", re.ASCII)  # Bedrock players come through Floodgate with a dot
_TAG = re.compile(r"[\w.+-]+", re.ASCII)
_LISTED = re.compile(rf"(.*?) has the following entity data: {POSITION.pattern}", re.DOTALL)


@dataclass(frozen=True)
class Occupant:
    kind: Sort
    """An `animal` is whatever can be moved: monsters, villagers and boats too. A `fixture` cannot be."""
    name: str
    position: Position

    def __str__(self) -> str:
        return "{} at {} {} {}".format(self.name, *map(floor, self.position))


@dataclass(frozen=True)
class Player:
    name: str
    position: Position
    dimension: str
    facing: Side

    @property
    def cell(self) -> Cell:
        x, y, z = map(floor, self.position)
        return x, y, z


def occupants(world: World, box: Box, *, ignoring: str | None = None) -> tuple[Occupant, ...]:
    """All who touch a box, but for entities with the tag `ignoring`. Players offline cannot be seen."""
    place = _place(box, ignoring)
    await_entities(world, box)
    if not _count(world, _other_than(world, _UNHARMED, place)):
        return ()
    groups: list[tuple[Sort, str]] = [("player", f"type=player,{place}"), ("animal", _movable(world, place))]
    groups += [("fixture", f"type={name},{place}") for name in _FIXTURES]
    return tuple(each for kind, selector in groups for each in _listed(world, kind, selector))


def locate(world: World, name: str) -> Player:
    """A player who is online, in whichever dimension."""
    if not _NAME.fullmatch(name := name.strip()):
        raise HearthwrightError(
            f"{name[:40]!r} is not a player's name.",
            remedy="A name has up to 16 letters, digits and underscores.",
        )
    said = {}
    for key in ("Pos", "Dimension", "Rotation"):
        if (reply := world.run(f"data get entity {name} {key}")).kind is not Kind.VALUE:
            online = world.run("list").value.strip()
            raise HearthwrightError(
                f"{name} is not online.",
                remedy=f"Online now: {online[:300]}." if online else "Nobody is. Give coordinates instead.",
            )
        said[key] = reply.value.strip()
    spots, yaw = positions_in(said["Pos"]), re.match(r"\[(-?[\d.]+(?:E-?\d+)?)f", said["Rotation"])
    if not spots or not yaw:
        raise unexpected(f"data get entity {name}", " ".join(said.values()))
    facing = turned("south", floor(float(yaw[1]) / 90 + 0.5))
    return Player(name, spots[0], dimension_named(said["Dimension"].strip("\"'")), facing)


def move_out(
    world: World, box: Box, *, players: bool = False, ignoring: str | None = None
) -> tuple[Occupant, ...]:
    """Moves animals, and `players` if they agreed, to firm ground outside a box, and fish to water.

    Gives those who were moved. Raises ServerError, before anyone is moved, if there is no room for them all.
    """
    sorts = ("animal", "player") if players else ("animal",)
    found = tuple(each for each in occupants(world, box, ignoring=ignoring) if each.kind in sorts)
    if not found:
        return ()
    place = _place(box, ignoring)
    swimmers = [name for name in _SWIMMERS if name in registry(world.game).entity_names]
    groups = {_movable(world, place, *swimmers): False} | {f"type={name},{place}": True for name in swimmers}
    groups |= {f"type=player,{place}": False} if players else {}
    with world.loaded(search_area(box)):
        dry, moves = dry_spots(world, box, floor(found[0].position[1])), []
        for selector, swims in groups.items():
            if not (group := _listed(world, "animal", selector)):
                continue
            spots = wet_spots(world, box, floor(group[0].position[1])) if swims else dry
            for first in group[::_PER_SPOT]:
                if (spot := next(spots, None)) is None:
                    raise ServerError(
                        f"There is no {'water' if swims else 'safe ground'} near the site for {first}.",
                        remedy="Move them away yourself, or choose another site.",
                    )
                moves.append((selector, spot))
        for selector, (x, y, z) in moves:
            world.run(f"tp @e[{selector},limit={_PER_SPOT}] {x + 0.5} {y} {z + 0.5}")
    if stayed := [each for each in occupants(world, box, ignoring=ignoring) if each.kind in sorts]:
        raise ServerError(f"{stayed[0]} is still on the site.", remedy="Move them away, and run it again.")
    return found


def remove_tagged(world: World, tag: str) -> int:
    """Removes the loaded entities that were summoned with a tag, never a player, and says how many."""
    selector = f"type=!player,tag={_checked(tag)}"
    if count := _count(world, selector):
        world.run(f"kill @e[{selector}]")
    return count


def _checked(tag: str) -> str:
    if not _TAG.fullmatch(tag):
        raise ValueError(f"{tag!r} cannot be an entity's tag.")
    return tag


def _place(box: Box, ignoring: str | None) -> str:
    return selecting(box) if ignoring is None else f"tag=!{_checked(ignoring)},{selecting(box)}"


def _other_than(world: World, names: tuple[str, ...], place: str) -> str:
    """Where commands are short, as a player's are, only the types that are there are named."""
    if len(whole := _without(names, place)) + _ROUND_A_SELECTOR <= world.room:
        return whole
    there = [name for name in names if _count(world, f"type={name},{place}")] if _count(world, place) else []
    return _without(tuple(there), place)


def _without(names: tuple[str, ...], place: str) -> str:
    return ",".join([*(f"type=!{name}" for name in names), place])


def _movable(world: World, place: str, *but: str) -> str:
    return f"type=!player,{_other_than(world, (*_FIXTURES, *_UNHARMED, *but), place)}"


def _count(world: World, selector: str) -> int:
    return counted(world, f"execute if entity @e[{selector}]")


def _listed(world: World, kind: Sort, selector: str) -> list[Occupant]:
    """Counted first, since a lost listing looks like an empty one."""
    command = f"execute as @e[{selector}] run data get entity @s Pos"
    for _ in range(TRIES):
        if not _count(world, selector):
            return []
        if listed := _LISTED.findall(world.ask(command)):
            return [Occupant(kind, name.strip(), (float(x), float(y), float(z))) for name, x, y, z in listed]
    raise unexpected(command, "")
