"""Kinds of damage. Each offers edits at random places where, by construction, they do harm."""

from dataclasses import replace
from itertools import product, takewhile

from mutations import Edit, up

from hearthwright.blocks.light import emission
from hearthwright.blocks.sides import OPPOSITE, SIDES, STEP, beside, turned

DAMAGES = {}
"""For each kind, the rule that must report it, and within how many blocks."""

PLANKS = "(?!crimson|warped).*_planks"


def damage(rule, within=0):
    def listed(kind):
        DAMAGES[kind] = rule, within
        return kind

    return listed


@damage("reach", 1)
def blocked_stair(h):
    return ({at: "barrel", up(at): "barrel"} for _, at, _ in h.steps() if h.empty(at))


def _flights(h):
    """Treads that are climbed head on, from a lower place."""
    for before, at, after in h.steps():
        tread = up(at, -1)
        if h.has(tread, ".*_stairs") and beside(before, h[tread].get("facing")) == tread:
            yield tread, after


@damage("reach", 2)
def missing_tread(h):
    return ({tread: "air"} for tread, after in _flights(h) if after[1] > tread[1])


@damage("reach", 1)
def reversed_tread(h):
    for tread, _ in _flights(h):
        yield {tread: h[tread].having(facing=OPPOSITE[h[tread].get("facing")], shape="straight")}


@damage("reach", 1)
def missing_rungs(h):
    return ({a: "air", b: "air"} for _, a, b in h.steps() if h.has(a, "ladder") and h.has(b, "ladder"))


@damage("reach")
def hole_in_a_floor(h):
    return ({up(cell, -1): "air"} for cell in h.floor() if h.empty(up(cell, -2)))


@damage("reach", 1)
def path_cut_from_the_door(h):
    for x, y, z in h.any_of(h.layout.approach[-5:-1]):
        trench = product((x - 1, x, x + 1), range(max(0, y - 3), y), (z - 1, z, z + 1))
        yield {cell: "air" for cell in trench if h.holds(cell)}


@damage("reach", 1)
def wall_across_the_path(h):
    for x, y, z in h.any_of(h.layout.approach[1:-2]):
        wall = product((x - 1, x, x + 1), (y, y + 1), (z - 1, z, z + 1))
        yield {cell: "cobblestone" for cell in wall if h.holds(cell)}


@damage("reach", 1)
def bed_walled_in(h):
    for head in h.find(".*_bed", part="head"):
        bed = head, beside(head, OPPOSITE[h[head].get("facing")])
        ring = {beside(half, side) for half in bed for side in SIDES} - set(bed)
        yield Edit({up(cell, by): "stone" for cell in ring for by in (0, 1)}, bed)


@damage("reach")
def access_built_over(h):
    return ({at: "hay_block", up(at): "hay_block"} for part in h.parts() for at in h.any_of(part.access))


@damage("headroom")
def low_beam(h):
    for cell in h.floor():
        row = takewhile(h.empty, (beside(up(cell), "east", by) for by in range(4)))
        yield dict.fromkeys(row, "oak_log[axis=x]")


@damage("headroom")
def beam_over_a_stair(h):
    return ({up(at): "oak_slab[type=top]"} for _, at, _ in h.steps() if h.empty(at, up(at)))


@damage("pairs", 1)
def missing_door_half(h):
    return ({up(door.position, h.random.randrange(2)): "air"} for door in h.doors())


@damage("pairs", 1)
def turned_bed(h):
    for half in h.find(".*_bed"):
        yield {half: h[half].having(facing=turned(h[half].get("facing"), h.random.randrange(1, 4)))}


@damage("pairs", 1)
def half_a_chest(h):
    return ({cell: "air"} for cell in h.find("chest", type="left"))


@damage("doors")
def door_hung_sideways(h):
    for door in h.doors():
        yield {at: h[at].having(facing=turned(door.facing, 1)) for at in (door.position, up(door.position))}


@damage("doors", 1)
def iron_door_without_a_button(h):
    for door in h.doors():
        yield {at: replace(h[at], name="iron_door") for at in (door.position, up(door.position))}


@damage("doors")
def barrel_behind_a_door(h):
    for door in h.doors():
        yield {beside(door.position, h.random.choice([door.facing, OPPOSITE[door.facing]])): "barrel"}


def _shaft(h, cell):
    """Clears the way from a floor to the sky, if there is only a roof between."""
    floors = {room.y for room in h.layout.rooms if cell[::2] in room.floor}
    if cell[1] == max(floors):
        yield {at: "air" for at in h.above(cell) if not h.empty(at)}


@damage("sealed", 1)
def hole_in_a_roof(h):
    return (hole for cell in h.floor() for hole in _shaft(h, cell))


@damage("sealed", 1)
def hole_in_a_roof_valley(h):
    corners = h.find(".*_stairs", shape="inner_left") + h.find(".*_stairs", shape="inner_right")
    valleys = {cell[::2] for cell in corners if h.under_sky(up(cell))}
    return (hole for cell in h.floor() if cell[::2] in valleys for hole in _shaft(h, cell))


@damage("sealed", 1)
def hole_in_a_wall(h):
    for cell, side in product(h.floor(), h.any_of(SIDES)):
        wall, *beyond = (beside(up(cell), side, by) for by in (1, 2, 3))
        if h.cube(wall) and h.empty(beyond[0]) and h.under_sky(beyond[1]):
            yield {wall: "air"}


@damage("windows")
def broken_pane(h):
    return ({h.random.choice(window.cells): "air"} for window in h.any_of(h.layout.windows))


@damage("windows")
def window_blocked_outside(h):
    for window in h.any_of(h.layout.windows):
        yield {beside(cell, window.facing): "cobblestone" for cell in window.cells}


@damage("windows")
def window_blocked_inside(h):
    for window in h.any_of(h.layout.windows):
        yield {beside(cell, OPPOSITE[window.facing]): "bookshelf" for cell in window.cells}


@damage("support", 1)
def floating_lantern(h):
    return ({up(cell): "air"} for cell in h.find("lantern", hanging="true"))


@damage("support", 1)
def chain_hung_from_nothing(h):
    for cell in h.find("lantern", hanging="true"):
        chain = list(takewhile(lambda at: h.has(at, "chain"), h.above(cell)))
        if chain:
            yield Edit({h.above(cell)[len(chain)]: "air"}, (cell, *chain))


@damage("support")
def stilt_short_of_the_bed(h):
    for top in (top for part in h.parts() for top in h.any_of(part.posts)):
        foot = h.post(top)[-1]
        if any(h.has(beside(foot, side), "water") for side in SIDES):
            yield {foot: "water"}


@damage("support")
def cut_overhang_post(h):
    for part in h.parts("overhang"):
        yield {h.random.choice(h.post(h.random.choice(part.posts))): "air"}


@damage("support", 1)
def posts_never_built(h):
    """The Layout does not know of them either. Some stood four blocks or more from any lower room."""
    for part in h.parts("overhang", "stilts", "deck", "balcony", "porch"):
        walls = [room.box for room in h.layout.rooms if part.kind != "stilts"]
        walls = [box for box in walls if part.kind != "overhang" or box[0][1] <= part.box[1][1]]
        far = [
            (x, y, z)
            for x, y, z in part.posts
            if all(max(x0 - x, x - x1, z0 - z, z - z1) > 4 for (x0, _, z0), (x1, _, z1) in walls)
        ]
        if far and all(len(h.post(top)) > 2 for top in far):
            parts = tuple(replace(p, posts=()) if p is part else p for p in h.layout.components)
            (x0, _, z0), (x1, _, z1) = part.box
            floor = tuple(product(range(x0, x1 + 1), {y + 1 for _, y, _ in far}, range(z0, z1 + 1)))
            gone = {cell: "air" for top in part.posts for cell in h.post(top)}
            yield Edit(gone, floor, replace(h.layout, components=parts))


@damage("support")
def sand_in_a_ceiling(h):
    return ({up(cell, -1): "sand"} for cell in h.floor() if h.empty(up(cell, -2)))


@damage("support", 1)
def crop_on_stone(h):
    return ({up(cell, -1): "stone"} for cell in h.find("wheat|carrots|potatoes|beetroots"))


@damage("support")
def decaying_leaves(h):
    for cell in h.floor():
        if not any(h.has(beside(cell, way), ".*_(log|wood|leaves|stem|hyphae)") for way in STEP):
            yield {cell: "oak_leaves[persistent=false]"}


@damage("clearance")
def sails_in_a_tree(h):
    for x, y, z in (cell for part in h.parts("windmill") for cell in h.any_of(part.clear)):
        crown = product(*(range(at - 1, at + 2) for at in (x, y, z)))
        yield {cell: "oak_leaves[persistent=true]" for cell in crown if h.empty(cell)}


@damage("dry")
def flooded_room(h):
    return (
        dict.fromkeys(h.floor([room]), "water") for room in h.any_of(h.layout.rooms) if any(h.floor([room]))
    )


@damage("dry")
def earth_in_a_room(h):
    return ({cell: "dirt"} for cell in h.floor())


def _blackout(h, cell):
    """Puts out every light that is near enough to reach a cell, were nothing in its way."""
    lights = h.find("|".join({state.name for state in h.build.palette if emission(state)}))
    near = (at for at in lights if sum(abs(a - b) for a, b in zip(at, cell, strict=True)) < emission(h[at]))
    return {
        at: h[at].having(lit=False) if h[at].get("lit") else "stone" if h.cube(at) else "air" for at in near
    }


@damage("light")
def dark_room(h):
    for room in h.any_of(h.layout.rooms):
        for cell in h.floor([room]):
            yield Edit(_blackout(h, cell), tuple((x, room.y, z) for x, z in room.floor))


@damage("light")
def dark_path(h):
    return (Edit(_blackout(h, cell), h.layout.approach) for cell in h.any_of(h.layout.approach))


@damage("spawning")
def hollow_under_the_house(h):
    for cell in h.find("dirt|stone|cobblestone|sandstone"):
        shell = [beside(at, way) for at in (cell, up(cell)) for way in STEP]
        if h.cube(*shell) and not any(emission(h[at]) for at in shell):
            yield {cell: "air", up(cell): "air"}


@damage("fire")
def fire_on_the_boards(h):
    return ({cell: "fire"} for cell in h.floor() if h.has(up(cell, -1), PLANKS))


@damage("fire")
def lava_by_a_tree(h):
    for log, side in product(h.find("(?!stripped).*_log"), SIDES):
        pool = up(beside(log, side, 2), -1)
        if h.has(pool, "grass_block") and h.empty(beside(log, side), up(pool)):
            yield {pool: "lava"}


@damage("furnishing")
def bedroom_without_a_bed(h):
    for room in h.any_of(room for room in h.layout.rooms if "sleeping" in room.purposes):
        beds = {cell: "air" for cell in h.find(".*_bed") if room.y <= cell[1] <= room.box[1][1]}
        yield Edit(beds, tuple((x, room.y, z) for x, z in room.floor))


@damage("states")
def impossible_state(h):
    return ({cell: h[cell].having(facing="up")} for cell in h.find(".*_stairs"))
