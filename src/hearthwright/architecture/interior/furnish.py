"""Furnishes and lights every room of a plan."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import chain, zip_longest
from math import dist
from random import Random

from hearthwright.architecture.dice import conflict
from hearthwright.architecture.interior.arrange import Point, Wish, arrange
from hearthwright.architecture.interior.beams import lay_beams
from hearthwright.architecture.interior.drawing import Group, is_tall
from hearthwright.architecture.interior.dressing import lay_rugs, stock_eaves
from hearthwright.architecture.interior.groups.recipes import RECIPES
from hearthwright.architecture.interior.hangings import dress_walls, hang_curtains, run_cornice
from hearthwright.architecture.interior.lighting import light_room
from hearthwright.architecture.interior.linings import (
    flag_cellar,
    inlay_carpets,
    line_roof,
    plaster_partitions,
)
from hearthwright.architecture.interior.rails import rail_wells
from hearthwright.architecture.interior.required import groups_for, place_required
from hearthwright.architecture.interior.room import Room
from hearthwright.architecture.plan import RoomPlan
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.sides import OPPOSITE, beside
from hearthwright.geometry.canvas import Claim
from hearthwright.model.boxes import box_around
from hearthwright.model.layout import Requirement
from hearthwright.model.purposes import PURPOSES

_SNUG, _AIRY = 0.44, 0.33
"""The share of the floor at which a small room is full, and a hall."""
_FOCAL_SHARE = 0.3
_WALL_SHARE = 0.06
_FLOOR_PER_ISLAND = 34
_SPACIOUS = 60
_FLOOR_PER_ROUND = 45
_SQUEEZES = 16


def furnish(scene: Scene) -> None:
    for window in scene.windows:  # Whichever pass made or moved it.
        scene.canvas.claim((beside(cell, OPPOSITE[window.facing]) for cell in window.cells), Claim.VIEW)
    plaster_partitions(scene)
    rooms = [_furnished(scene, plan) for plan in scene.plan.rooms if plan.columns]
    for room in rooms:
        light_room(scene, room)


def _furnished(scene: Scene, plan: RoomPlan) -> Room:
    lay_beams(scene, plan)
    room, zones = _with_essentials(scene, plan, scene.dice.stream(f"{plan.name}/furniture"))
    recipes = [RECIPES[purpose] for purpose in plan.purposes]
    _add_islands(room, zones)
    _line_walls(room, zones)
    if any(recipe.rugs for recipe in recipes):
        lay_rugs(room)
    stock_eaves(room)
    room.plug(room.stranded)
    flag_cellar(room)
    line_roof(scene, room)
    if homely := any(recipe.homely for recipe in recipes):
        inlay_carpets(room)
        hang_curtains(room)
    run_cornice(room)
    dress_walls(room, recipes[0].hanging, "trinket" if homely else "jar")
    room.commit()
    for name, count in Counter(plan.furnishings).items():
        box = box_around([*(room.cell(column) for column in plan.columns), *room.blocks])
        scene.requirements.append(
            Requirement(
                field=f"{plan.storey.path}/rooms",
                kind="blocks",
                component=plan.name,
                expected={"names": [name], "least": count},
                box=box,
            )
        )
    return room


def _with_essentials(scene: Scene, plan: RoomPlan, rng: Random) -> tuple[Room, dict[str, Point]]:
    """The room with everything that it must hold: within generous groups if it can be, else bare."""
    field = f"{plan.storey.path}/rooms"
    for name in plan.furnishings:
        if not groups_for(name):
            message = f"{name} cannot furnish {plan.name}: rooms hold no fluids, fire, soil or iron doors."
            raise conflict(
                message, field, remedy="Ask for another block, such as a cauldron or a potted plant."
            )
    for generosity in 1.0, 0.6, 0.35:
        room = Room(scene, plan, rng)
        rail_wells(room)
        zones = _add_focal_groups(room, generosity)
        if not place_required(room):
            return room, zones
    for attempt in range(_SQUEEZES):
        room = Room(scene, plan, rng)
        if not (missing := place_required(room, stow_first=attempt % 2 == 1)):
            rail_wells(room)
            return room, {}
    raise conflict(
        f"{plan.name} has {room.area} cells of floor, and no place for {missing} that leaves a way through.",
        field,
        remedy="Make the volume larger, or ask for fewer rooms or furnishings on this level.",
    )


def _fullness(room: Room) -> float:
    return max(_AIRY, min(_SNUG, _SNUG - (room.area - 30) / 800))


def _shuffled(rng: Random, groups: Sequence[Group]) -> list[Group]:
    return rng.sample(groups, len(groups))


def _zone(room: Room, others: list[Point], *, private: bool) -> Point:
    """Where a purpose settles: mid-room if it is alone, else away from the rest."""
    columns = room.board.columns(room.free) or sorted(room.plan.columns)
    middle = sum(x for x, _ in columns) / len(columns), sum(z for _, z in columns) / len(columns)
    if len(room.plan.purposes) == 1:
        return middle
    shunned = [*others, *(room.board.columns(room.keep) if private or not others else [])] or [middle]
    return max(columns, key=lambda c: min(dist(c, other) for other in shunned) - 0.4 * dist(c, middle))


def _add_focal_groups(room: Room, generosity: float) -> dict[str, Point]:
    purposes = room.plan.purposes
    shares = sum(PURPOSES[purpose].share for purpose in purposes)
    floor = generosity * room.area * (_FOCAL_SHARE if len(purposes) == 1 else _SNUG)
    zones: dict[str, Point] = {}
    if hearth := room.plan.hearth:
        apron = [hearth.column(u, w) for w in (1, 2) for u in (0, -1, 1)]
        row = next((row for row in (apron[:3], apron[3:]) if room.board.of(row[:1]) & room.free), [])
        room.needed |= room.board.of(row if generosity == 1 else row[:1]) & room.free
    # Seats take the fire first, and a stove and a bed need their walls before smaller things do.
    for purpose in sorted(
        purposes,
        key=lambda each: (not (hearth and RECIPES[each].fireside), each not in ("kitchen", "sleeping")),
    ):
        recipe = RECIPES[purpose]
        most = max(3, floor * PURPOSES[purpose].share / shares)
        zone = _zone(room, list(zones.values()), private=purpose == "sleeping")
        options = [drawn for tier in recipe.focal for drawn in _shuffled(room.rng, tier)]
        spot = arrange(room, recipe.fireside, Wish(most_floor=most + 1)) if hearth and not zones else None
        zones[purpose] = spot or arrange(room, options, Wish(most_floor=most, near=zone)) or zone
    return zones


def _wish(room: Room, zones: dict[str, Point], purpose: str, most_floor: float) -> Wish:
    return Wish(most_floor=most_floor, near=zones.get(purpose) if len(zones) > 1 else None, pull=0.6)


def _add_islands(room: Room, zones: dict[str, Point]) -> None:
    """Free-standing groups, so that a large room is not an empty hall."""
    share = room.area / len(room.plan.purposes)
    for purpose in room.plan.purposes:
        # Anything above the waist would hide a small room from itself.
        menu = [g for g in RECIPES[purpose].islands if share >= _SPACIOUS or not is_tall(g)]
        menu = menu[:1] + _shuffled(room.rng, menu[1:])
        count = int(share / _FLOOR_PER_ISLAND + 0.3)
        for drawn in (menu * 2)[: 2 * count + 1]:
            spare = min((_fullness(room) - _WALL_SHARE) * room.area - room.taken + 3, room.area / 7)
            if count and arrange(room, [drawn], _wish(room, zones, purpose, spare)):
                count -= 1


def _line_walls(room: Room, zones: dict[str, Point]) -> None:
    """The purposes take turns, so that each gets its best groups before the room is full."""
    limit = max(_fullness(room) * room.area, min(_SNUG * room.area, room.taken + 0.14 * room.area))
    spacious = room.area >= _SPACIOUS * len(room.plan.purposes)

    def menu(purpose: str) -> list[tuple[str, Group]]:
        recipe = RECIPES[purpose]
        extras = [drawn for drawn in recipe.extras if drawn not in recipe.sides]
        groups = *recipe.spacious * spacious, *recipe.sides, *_shuffled(room.rng, extras)
        return [(purpose, drawn) for drawn in groups]

    for _ in range(1 + room.area // _FLOOR_PER_ROUND):
        turns = zip_longest(*map(menu, room.plan.purposes))
        for purpose, drawn in filter(None, chain.from_iterable(turns)):
            spare = limit - room.taken + 0.5
            if spare < 1:
                return
            arrange(room, [drawn], _wish(room, zones, purpose, min(spare, max(2, room.area / 7))))
