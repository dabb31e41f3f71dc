"""Edits that an owner might make, and that no rule may report."""

from dataclasses import replace

from mutations import up

from hearthwright.blocks.sides import OPPOSITE, SIDES, STEP, beside

HARMLESS = []


def harmless(kind):
    HARMLESS.append(kind)
    return kind


def _unasked(h, cell):
    """Whether the design says nothing of this block."""
    return all(h[cell].name not in str(wanted.expected) for wanted in h.layout.requirements)


def _lawn(h):
    """Open turf, with level turf all round it, away from the path and from access places."""
    used = [*h.layout.approach, *(at for part in h.layout.components for at in (*part.access, *part.clear))]
    for x, y, z in h.find("grass_block"):
        around = [(x + dx, y, z + dz) for dx in (-1, 0, 1) for dz in (-1, 0, 1)]
        level = all(h.has(at, "grass_block") and h.has(up(at), "air|short_grass") for at in around)
        if level and h.under_sky((x, y + 1, z)) and all(max(abs(x - a), abs(z - c)) > 2 for a, _, c in used):
            yield x, y + 1, z


@harmless
def rug(h):
    return ({cell: "green_carpet"} for cell in h.floor() if h.empty(up(cell, 2)))


@harmless
def torch_on_the_floor(h):
    return ({cell: "torch"} for cell in h.floor())


@harmless
def door_left_open(h):
    return ({at: h[at].having(open=True) for at in (door.position, up(door.position))} for door in h.doors())


@harmless
def another_door(h):
    for door in h.doors():
        if _unasked(h, door.position):
            yield {at: replace(h[at], name="acacia_door") for at in (door.position, up(door.position))}


@harmless
def dyed_bed(h):
    for head in h.find(".*_bed", part="head"):
        if _unasked(h, head):
            foot = beside(head, OPPOSITE[h[head].get("facing")])
            yield {at: replace(h[at], name="lime_bed") for at in (head, foot)}


@harmless
def stained_pane(h):
    return (
        {at: replace(h[at], name="red_stained_glass_pane")} for at in h.find("glass_pane") if _unasked(h, at)
    )


@harmless
def patched_planks(h):
    return ({cell: "bricks"} for cell in h.find(".*_planks") if _unasked(h, cell))


@harmless
def pot_on_a_barrel(h):
    for cell in h.find("barrel|bookshelf|crafting_table"):
        if h.empty(up(cell)) and any(
            cell[1] == room.y and cell[::2] in room.floor for room in h.layout.rooms
        ):
            yield {up(cell): "potted_fern"}


@harmless
def shutter(h):
    for window in h.any_of(h.layout.windows):
        cell = beside(max(window.cells, key=lambda at: at[1]), window.facing)
        if h.empty(cell):
            yield {cell: f"oak_trapdoor[facing={window.facing},open=true]"}


@harmless
def high_beam(h):
    for cell in h.floor():
        near_stair = any(max(abs(cell[0] - x), abs(cell[2] - z)) < 2 for _, (x, _, z), _ in h.steps())
        at_window = any(h.has(beside(up(cell, 3), side), ".*glass.*") for side in SIDES)
        under_boards = h.empty(up(cell, 2), up(cell, 3)) and h.has(up(cell, 4), ".*_planks")
        if under_boards and not near_stair and not at_window:
            yield {up(cell, 3): "oak_log[axis=x]"}


@harmless
def weeding(h):
    return ({cell: "air"} for cell in h.find("short_grass|fern"))


@harmless
def campfire_by_a_woodpile(h):
    return ({cell: "campfire", beside(cell, "east"): "oak_log"} for cell in _lawn(h))


@harmless
def brazier_on_bare_stone(h):
    for x, y, z in _lawn(h):
        around = [
            (x + dx, y + dy, z + dz) for dx in range(-2, 3) for dy in range(-2, 6) for dz in range(-2, 3)
        ]
        if all(h.has(at, "air|dirt|grass_block|stone|short_grass") for at in around):
            mown = {at: "air" for at in around if h.has(at, "short_grass")}
            yield mown | {(x, y - 1, z): "netherrack", (x, y, z): "fire"}


@harmless
def lit_hollow(h):
    for cell in h.find("dirt|stone"):
        shell = (beside(at, way) for at in (cell, up(cell)) for way in STEP)
        if h.cube(*shell) and not h.has(up(cell, 2), ".*(sand|gravel)"):
            yield {cell: "torch", up(cell): "air"}
