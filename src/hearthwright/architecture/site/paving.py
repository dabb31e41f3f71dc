"""Widens the ways and lays them: paths and yards on land, boardwalks and bridges over water."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import product
from random import Random

import numpy as np

from hearthwright.architecture.palette import Material, Palette, Surface
from hearthwright.architecture.site.finishes import boards, in_place_of, sandy
from hearthwright.architecture.site.measures import distance, distance_from, patches
from hearthwright.architecture.site.soil import clear_down_to, masonry
from hearthwright.architecture.site.ways import Tread, Ways
from hearthwright.blocks.kinds import WATER, named
from hearthwright.blocks.sides import AXIS, SIDES, Column, ahead, turned
from hearthwright.blocks.state import BlockState, block
from hearthwright.geometry.masks import columns_of, grown, mask_of

YARD_RADIUS = 4.2


@dataclass(frozen=True)
class Paving:
    middle: tuple[str, ...]
    verge: tuple[str, ...]
    fray: tuple[str, ...]
    rises: str
    """The material of slabs and stairs."""


_FLAGS = ("cobblestone", "andesite", "stone_bricks", "stone_bricks", "polished_andesite")
_COBBLES = ("mossy_cobblestone", "cobblestone", "andesite", "cobblestone", "gravel")
_STYLES = {
    "path": Paving(
        ("dirt_path",),
        ("coarse_dirt", "dirt_path", "dirt_path", "packed_mud"),
        ("coarse_dirt",),
        "mud_bricks",
    ),
    "gravel": Paving(
        ("gravel", "gravel", "andesite"), ("tuff", "gravel", "gravel"), ("coarse_dirt",), "cobblestone"
    ),
    "stone": Paving(_FLAGS, _COBBLES, ("mossy_cobblestone", "gravel"), "stone_bricks"),
    "yard": Paving(_FLAGS, _COBBLES, ("coarse_dirt", "gravel"), "stone_bricks"),
}
_SANDSTONES = ("sandstone", "smooth_sandstone", "cut_sandstone", "cut_sandstone", "smooth_sandstone")
_WARM = Paving(_SANDSTONES, ("packed_mud", *_SANDSTONES[:3]), ("coarse_dirt",), "sandstone")
_ON_SAND = Paving(
    ("packed_mud", "mud_bricks", "mud_bricks", "mud_bricks", "cut_sandstone"),
    ("packed_mud", "packed_mud", "packed_mud", "packed_mud", "smooth_sandstone"),
    ("sandstone",),
    "sandstone",
)
"""Sandstone alone would not show."""


def paving_style(paving: str, palette: Palette, *, on_sand: bool) -> Paving:
    if paving == "cobbles":  # grey, whatever stands beside them
        return _STYLES["stone"]
    if paving not in ("stone", "yard"):
        return _STYLES[paving]
    return _ON_SAND if on_sand else _WARM if sandy(palette) else _STYLES[paving]


def worn(names: tuple[str, ...], wear: float, rng: Random) -> BlockState:
    """One of a run of blocks, by a patch's wear from 0 to 1, with frayed borders."""
    share = 1.4 * wear - 0.2 + rng.uniform(-0.15, 0.15)
    return block(names[min(max(int(share * len(names)), 0), len(names) - 1)])


def pave(ways: Ways) -> None:
    scene = ways.scene
    setting, rng = scene.plan.setting, scene.dice.stream("site/paving")
    style = paving_style(setting.paving, scene.plan.palette, on_sand=setting.soil == "sand")
    quay = _widen(ways)
    yard = _yard(ways) if scene.plan.setting.paving == "yard" else set()
    wear, rises = patches(scene.plan, "wear", 2.5), Material.named(style.rises)

    treads, wood = ways.verges | ways.centre, boards(scene.palette)
    for (x, z), tread in treads.items():
        clear_down_to(scene, (x, z), tread.y)
        ways.claim((x, z), tread.y)
        if ways.borrowed((x, z), tread):
            continue
        if ways.wet[x, z]:
            _plank(ways, (x, z), tread)
            continue
        ground = int(scene.land.heights[x, z])
        for y in range(min(ground, tread.y - 1), tread.y):
            bank = masonry(scene.palette, rng) if tread.y - ground > 1 else block("dirt")
            if y >= ground and not ways.built[x, y, z]:
                scene.canvas.put((x, y, z), bank, Surface.TERRAIN)
        if (x, z) in quay and (tread.even or tread.stair):
            state = wood.stairs(tread.stair) if tread.stair else wood.cube
        elif tread.even:
            names = style.middle if (x, z) in ways.centre or (x, z) in yard else style.verge
            state = worn(names, wear[x, z], rng)
        else:
            landing = any(ways.wet[ahead((x, z), side)] and ahead((x, z), side) in treads for side in SIDES)
            material = wood if landing else rises
            state = material.stairs(tread.stair) if tread.stair else material.slab()
        scene.canvas.put((x, tread.y, z), state, Surface.TERRAIN)
        scene.land.heights[x, z] = tread.y

    beside = grown(mask_of(scene.plan.area, treads), corners=False) & ways.open
    for x, z in columns_of(beside):
        top = x, int(scene.land.heights[x, z]), z
        bare = scene.canvas[top].name == "grass_block" and scene.canvas.empty((x, top[1] + 1, z))
        if bare and rng.random() < 0.22:
            scene.canvas.put(top, block(rng.choice(style.fray)), Surface.TERRAIN)
    _pile(ways, {c: tread for c, tread in treads.items() if ways.wet[c] and not ways.borrowed(c, tread)})


def _offer(ways: Ways, column: Column, tread: Tread, most_work: float) -> bool:
    """Adds a verge if the ground there is near enough its level."""
    if column in ways.centre or column in ways.flights or column in ways.verges:
        return False
    fits = ways.levels(column).get(tread.level - bool(tread.stair), np.inf) <= most_work
    if fits := fits and not ways.borrowed(column, tread):
        ways.verges[column] = tread
    return fits


def _widen(ways: Ways) -> set[Column]:
    """The main way is two or three wide, and the others one or two. Returns the stair from the water."""
    plan, main = ways.scene.plan, set(ways.main)
    breadth = patches(plan, "breadth", 3)
    boardwalk = [column for column in ways.centre if ways.wet[column] and plan.setting.terrain == "water"]
    _double(ways, boardwalk)
    quay = _double(ways, sorted(ways.quayside))
    for column, tread in ways.centre.items():
        if column in boardwalk or column in quay:
            continue
        deck = bool(ways.wet[column])
        flanks = sorted((ahead(column, turned(tread.heading, hand)) for hand in (1, -1)), reverse=True)
        for number, flank in enumerate(flanks):
            if not ways.holds(flank) or (ways.wet[flank] and not deck and tread.even):
                continue
            if column in main:
                wanted = deck or not number or not tread.even or breadth[flank] > 0.35
            else:
                wanted = not number and (deck or not tread.even or breadth[flank] > 0.4)
            if wanted:
                _offer(ways, flank, tread, 4.1 if column in main or deck else 1.4)
    for column in (column for column in ways.main if column not in boardwalk):  # the outsides of bends
        tread = ways.centre[column]
        for dx, dz in product((-1, 0, 1), repeat=2):
            near = column[0] + dx, column[1] + dz
            deck = ways.wet[column]
            if ways.holds(near) and not tread.stair and ways.wet[near] == deck and (deck or not dx * dz):
                _offer(ways, near, tread, 2.7 if deck else 0.7)
    return quay


def _double(ways: Ways, line: list[Column]) -> set[Column]:
    """Makes a way exactly two wide, towards the side where that meets most of what is there already."""

    def seconds(dx: int, dz: int) -> dict[Column, Tread]:
        found = {}
        for x, z in line:
            tread = ways.centre[x, z]
            found[(x, z + dz) if AXIS[tread.heading] == "x" else (x + dx, z)] = tread
        for x, z in line:  # the outsides of bends
            tread = ways.centre[x, z]
            if tread.even and ahead((x, z), tread.heading) not in ways.centre and (x, z) != line[-1]:
                found = dict.fromkeys([(x + dx, z), (x, z + dz), (x + dx, z + dz)], tread) | found
        return found

    def fit(found: dict[Column, Tread]) -> int:
        floors = (
            ways.built[x, tread.y, z]
            for column, tread in found.items()
            if ways.holds(column) and tread.level in ways.levels(column)
            for x, z in (ahead(column, tread.heading), ahead(column, tread.heading, -1))
        )
        return sum(map(int, floors)) + sum(2 * (c in ways.verges) - (c in ways.flights) for c in found)

    best = max((seconds(dx, dz) for dx, dz in product((1, -1), repeat=2)), key=fit)
    return {*line, *(c for c, tread in best.items() if ways.holds(c) and _offer(ways, c, tread, 4.1))}


def _yard(ways: Ways) -> set[Column]:
    """A level court round the first dry stretch of the main way. Returns the columns within its border."""
    plan = ways.scene.plan
    dry = [column for column in ways.main if not ways.wet[column] and ways.centre[column].even]
    if not dry:
        return set()
    tread, middle = ways.centre[dry[0]], dry[min(1, len(dry) - 1)]
    reach = distance_from(plan.area, middle) - patches(plan, "yard", 3)
    court = (reach < YARD_RADIUS) & ~ways.wet & (distance(~ways.scene.land.plot, 3) > 1.5)
    for column in columns_of(court):
        _offer(ways, column, tread, 1.4)
    return set(columns_of(court & (reach < YARD_RADIUS - 1.3)))


def _plank(ways: Ways, column: Column, tread: Tread) -> None:
    wood = boards(ways.scene.palette)
    state = wood.stairs(tread.stair) if tread.stair else wood.slab(top=tread.even)
    ways.scene.canvas.put((column[0], tread.y, column[1]), state)


def _pile(ways: Ways, deck: dict[Column, Tread]) -> None:
    """Slender posts from the bed beside the deck. Over an inlet it is a bridge, and railed between them."""
    scene, posts = ways.scene, list[Column]()
    canvas, wood = scene.canvas, scene.palette.timber
    bridge = scene.plan.setting.terrain != "water"
    for column, tread in deck.items():
        for hand in 1, -1:
            x, z = flank = ahead(column, turned(tread.heading, hand))
            if not ways.holds(flank) or not ways.wet[flank] or flank in deck or flank in ways.flights:
                continue
            shaft = [(x, y, z) for y in range(int(scene.land.heights[flank]) + 1, tread.y + 2)]
            if not all(canvas.free(cell) or named(canvas[cell], WATER) for cell in shaft):
                continue
            if all(abs(x - a) + abs(z - b) > (2 if bridge else 3) for a, b in posts):
                posts.append(flank)
                for cell in shaft[:-1]:
                    canvas.put(cell, in_place_of(canvas[cell], wood.log() if bridge else wood.fence))
                canvas.put(shaft[-1], wood.fence)
            elif bridge:
                canvas.put(shaft[-2], wood.slab(top=True))
                canvas.put(shaft[-1], wood.fence)
