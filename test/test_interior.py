"""Bare rooms of many shapes are furnished, and the validator judges the blocks."""

from collections import Counter
from math import dist
from random import Random

import numpy as np
import pytest

from hearthwright.architecture.dice import Dice
from hearthwright.architecture.interior.arrange import Wish, arrange
from hearthwright.architecture.interior.drawing import Group, group
from hearthwright.architecture.interior.furnish import furnish
from hearthwright.architecture.interior.groups import common, home, trades
from hearthwright.architecture.interior.groups.recipes import RECIPES
from hearthwright.architecture.interior.room import Room
from hearthwright.architecture.palette import Surface, bind_palette
from hearthwright.architecture.plan import Mass, Plan, RoofPlan, RoomPlan, Storey
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.light import block_light
from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import AIR, block
from hearthwright.blocks.tones import tones
from hearthwright.checks.validate import validate
from hearthwright.design.parts import Design, Materials, Volume
from hearthwright.geometry.canvas import Canvas, Claim
from hearthwright.geometry.finishing import finished
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import columns_of, grown, outline_mask, prism
from hearthwright.geometry.rect import Rect
from hearthwright.model.boxes import box_around
from hearthwright.model.build import Build
from hearthwright.model.errors import DesignError
from hearthwright.model.layout import DoorRecord, Layout, RoomRecord, WindowRecord
from hearthwright.model.purposes import PURPOSES


def bare_room(
    purposes,
    width,
    depth,
    *,
    seed=0,
    height=3,
    shape="rectangle",
    roof=None,
    hearth=False,
    wants=(),
    look=None,
):
    """One room with a door to the south. `roof` is the headroom at the eaves of a gable."""
    size, rect = (width + 6, 22, depth + 6), Rect(3, 3, width + 2, depth + 2)
    dice = Dice(seed, Counter())
    palette = bind_palette(Design("Room", volumes=[Volume("house")], materials=Materials(palette=look)), dice)
    inside = outline_mask(size[::2], rect, shape)
    z = np.arange(size[2])
    slope = height if roof is None else roof + np.minimum(z - rect.z0, rect.z1 - z)
    headroom = np.where(inside, slope, 0)
    canvas = Canvas(size)
    canvas.fill((slice(None), 0), block("grass_block"))
    top = np.maximum(3, np.broadcast_to(slope, inside.shape) + 2)
    canvas.fill(prism(grown(inside), 1, top, size[1]), palette.wall.cube)
    canvas.fill(prism(inside, 0, 0, size[1]), palette.floor.cube)
    canvas.fill(prism(inside, headroom + 1, headroom + 1, size[1]), block("oak_planks"))
    canvas.fill(air := prism(inside, 1, headroom, size[1]), AIR)
    canvas.claims[air] = Claim.ROOM

    mass = Mass(name="house", shape=shape, rect=rect, base="plinth", walls="plaster", envelope="none")
    mass.roof = RoofPlan(kind="gable", ridge="x", pitch=1, profile="straight", overhang=1)
    storey = Storey(
        mass=mass,
        level=0,
        path="house/levels/0",
        kind="full",
        walls="plaster",
        layout=None,
        rect=rect,
        floor=0,
        height=height + 1,
        interior=inside,
        headroom=headroom,
    )
    room = RoomPlan(
        name="room", purposes=purposes, furnishings=wants, storey=storey, columns=set(columns_of(inside))
    )
    mass.storeys, storey.rooms = [storey], [room]
    plan = Plan(
        dice=dice,
        palette=palette,
        setting=None,
        size=size,
        grade=0,
        masses=[mass],
        footprint=inside,
        taken=inside,
    )
    scene = Scene(plan=plan, canvas=canvas, land=None)

    x, row = rect.x0, rect.center[1] if roof or shape != "rectangle" else rect.z0 + seed % depth
    for y, half in (1, "lower"), (2, "upper"):
        canvas.put((x - 1, y, row), block("oak_door", facing="east", half=half))
    canvas.put((x - 2, 1, row + 1), block("lantern"))
    canvas.claim([(x, 1, row), (x, 2, row)], Claim.ROUTE)
    storey.keep.add((x, row))
    for x in range(rect.x0 + 1, rect.x1, 4):
        for z, step, side in (rect.z0, -1, "north"), (rect.z1, 1, "south"):
            if headroom[x, z] > 2:
                canvas.put((x, 2, z + step), block("glass_pane"))
                scene.windows.append(WindowRecord(component="house", cells=((x, 2, z + step),), facing=side))
    if hearth:
        room.hearth = Frame((rect.x1, 1, rect.center[1]), "west")
        for u in -1, 0, 1:
            storey.blocked.add(room.hearth.column(u, 0))
            for y in range(headroom[room.hearth.column(u, 0)]):
                canvas.put(room.hearth.cell(u, y, 0), block("bricks" if u or y else "campfire"))
    return scene


def built(scene):
    furnish(scene)
    (room,), canvas = scene.plan.rooms, scene.canvas
    storey = room.storey
    x, z = min(storey.keep)
    record = RoomRecord(
        name=room.name,
        purposes=room.purposes,
        volume="house",
        level=0,
        y=1,
        floor=tuple(sorted(storey.standing())),
        box=box_around((x, y, z) for x, z in room.columns for y in (1, int(storey.headroom[x, z]))),
    )
    layout = Layout(
        rooms=(record,),
        doors=(DoorRecord(component="house", position=(x - 1, 1, z), facing="west", kind="entrance"),),
        windows=tuple(scene.windows),
        requirements=tuple(scene.requirements),
    )
    return finished(Build(grid=canvas.grid, palette=tuple(canvas.palette), layout=layout))


def faults(build):
    return [(finding.rule, finding.message) for finding in validate(build).findings]


def names(build):
    return Counter(build.palette[number].name for number in build.grid.ravel().tolist())


def test_every_purpose_has_a_recipe():
    assert set(RECIPES) == set(PURPOSES)


def test_every_group_is_drawn_in_valid_blocks_and_fits_a_hall():
    scene = bare_room(("hall",), 21, 11, height=4, hearth=True)
    for module in common, home, trades:
        for name, value in vars(module).items():
            for drawn in value if name == "FIRESIDE" else [value] if isinstance(value, Group) else []:
                room = Room(scene, scene.plan.rooms[0], Random(0))
                assert arrange(room, [drawn], Wish(pressed=True)), name
                assert not [fault for state in room.blocks.values() for fault in registry().problems(state)]


@pytest.mark.parametrize("purpose", PURPOSES)
def test_the_least_floor_holds_what_the_purpose_needs(purpose):
    width, depth = {4: (2, 2), 6: (3, 2), 9: (3, 3), 15: (5, 3)}[PURPOSES[purpose].least_floor]
    for seed in range(2):
        assert not faults(built(bare_room((purpose,), width, depth, seed=seed)))


@pytest.mark.parametrize("purpose", PURPOSES)
def test_an_ordinary_room_is_varied_and_neither_bare_nor_crammed(purpose):
    scene = bare_room((purpose,), 7, 5, seed=len(purpose))
    shell = {state.name for state in scene.canvas.palette}
    build = built(scene)
    assert not faults(build)
    assert len(names(build).keys() - shell) >= 5
    bulky = build.map(lambda state: state != AIR and not state.name.endswith("carpet"))[3:10, 1, 3:8]
    assert 0.28 <= bulky.mean() <= 0.5


@pytest.mark.parametrize(
    ("purposes", "width", "depth", "options"),
    [
        (("living", "kitchen", "sleeping"), 6, 3, {}),
        (("living", "kitchen", "sleeping"), 7, 5, {"hearth": True}),
        (("dining",), 19, 3, {"roof": 1}),
        (("dining",), 21, 4, {}),
        (("sleeping", "storage"), 13, 9, {"roof": 1}),
        (("study",), 7, 7, {"shape": "round", "height": 4}),
        (("tavern",), 15, 9, {"hearth": True, "height": 4}),
    ],
)
def test_awkward_rooms_are_usable(purposes, width, depth, options):
    for seed in range(3):
        assert not faults(built(bare_room(purposes, width, depth, seed=seed, **options)))


@pytest.mark.parametrize("purpose", ["library", "storage", "dining"])
def test_a_hall_is_furnished_in_the_middle(purpose):
    build = built(bare_room((purpose,), 21, 11, height=4))
    middle = build.map(lambda state: state != AIR and not state.name.endswith("carpet"))[6:21, 1, 6:11]
    assert middle.mean() > 0.2
    assert not faults(build)


def test_seats_face_the_fire():
    build = built(bare_room(("living",), 7, 7, hearth=True))
    before = [build[x, 1, 6] for x in range(4, 9)]
    assert any(state.name.endswith("_stairs") and state.get("facing") == "west" for state in before)


def test_a_vault_gets_beams_and_chains_and_no_dark_ledge():
    build = built(bare_room(("hall",), 15, 11, roof=9, height=8))
    assert names(build)["chain"] and any(name.endswith("_log") for name in names(build))
    light, air = block_light(build.grid, build.palette), build.grid == 0
    ledges = (air & ~np.roll(air, 1, axis=1) & np.roll(air, -1, axis=1))[3:18, :12, 3:14]
    assert ledges[:, 10].any() and light[3:18, :12, 3:14][ledges].min() >= 1
    assert np.median(light[3:18, 1, 3:14][air[3:18, 1, 3:14]]) >= 8


def test_roof_slopes_are_lined_above_head_height():
    scene = bare_room(("sleeping",), 9, 9, roof=1)
    storey = scene.plan.storeys[0]
    storey.mass.roof.shell = object()
    scene.canvas.tags[prism(storey.interior, storey.headroom + 1, storey.headroom + 1, 22)] = Surface.ROOF
    build = built(scene)
    tops = [build[x, int(storey.headroom[x, z]), z] for x, z in columns_of(storey.headroom > 2)]
    assert AIR not in tops
    assert not faults(build)


@pytest.mark.parametrize("look", ["merchant", "nordic", "verdigris", "blossom"])
def test_chairs_stand_out_from_the_floor(look):
    scene = bare_room(("dining",), 7, 5, look=look)
    seat = Room(scene, scene.plan.rooms[0], Random(0)).kit.state("seat", Random(0))
    planks = seat.name.replace("stairs", "planks")
    assert dist(tones()[planks], tones()[scene.palette.floor.cube.name]) > 100


def test_a_modern_room_has_no_beams_and_is_lit_by_rods():
    build = built(bare_room(("living",), 9, 7, height=4, look="modern"))
    assert names(build)["end_rod"] and not any(name.endswith("_log") for name in names(build))
    assert not faults(build)


@pytest.mark.parametrize(("depth", "rail"), [(7, "_fence"), (2, "_trapdoor")])
def test_a_stairwell_is_railed_but_not_its_head(depth, rail):
    scene = bare_room(("storage",), 9, depth)
    storey = scene.plan.storeys[0]
    storey.well |= {(x, 3) for x in (6, 7, 8)}
    storey.keep.add((9, 3))
    for x, z in storey.well:
        scene.canvas.put((x, 0, z), AIR)
    build = built(scene)
    assert all(build[x, 1, 4].name.endswith(rail) for x in (6, 7, 8))
    assert build[9, 1, 3] == AIR
    assert not [fault for fault in faults(build) if fault[0] == "reach"]


@pytest.mark.parametrize(
    "name",
    [
        "loom",
        "blue_bed",
        "chest",
        "bell",
        "lantern",
        "cake",
        "nether_wart",
        "stone",
        "rose_bush",
        "oak_door",
        "vine",
        "wall_torch",
        "spore_blossom",
        "red_wall_banner",
        "oak_hanging_sign",
        "cocoa",
        "anvil",
        "oak_leaves",
        "campfire",
        "shulker_box",
        "lever",
    ],
)
def test_any_required_block_is_placed_and_stays(name):
    build = built(bare_room(("storage",), 5, 4, wants=(name, name)))
    assert names(build)[name] >= 2
    assert build.layout.requirements[0].expected == {"names": [name], "least": 2}
    assert not faults(build)


def test_cubes_are_stacked_when_the_floor_is_full():
    assert not faults(built(bare_room(("storage",), 2, 2, wants=("loom", "jukebox", "smoker", "bookshelf"))))


@pytest.mark.parametrize(("wants", "reason"), [(("red_bed",) * 3, "no place for"), (("lava",), "fluids")])
def test_what_cannot_be_placed_is_refused(wants, reason):
    with pytest.raises(DesignError, match=reason) as refusal:
        furnish(bare_room(("storage",), 2, 2, wants=wants))
    assert "house/levels/0/rooms" in refusal.value.fields


def test_routes_stay_empty_and_are_lit_all_the_same():
    scene = bare_room(("hall",), 3, 3)
    route = scene.canvas.claims > 0
    scene.canvas.claims[route] |= Claim.ROUTE.value
    build = built(scene)
    assert not build.grid[route].any()
    assert not faults(build)


def test_a_seed_gives_one_room_and_another_seed_another():
    first, again, other = (names(built(bare_room(("living",), 7, 5, seed=seed))) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(("columns", "placed"), [(4, True), (5, False)])
def test_high_tops_never_join_into_a_floor_that_no_stair_leads_to(columns, placed):
    scene = bare_room(("storage",), 9, 7, height=5)
    row = " ".join(["barrel+barrel!"] * columns)
    room = Room(scene, scene.plan.rooms[0], Random(0))
    assert bool(arrange(room, [group(row, row, at="island")], Wish())) == placed


@pytest.mark.parametrize(("width", "depth", "corniced"), [(7, 7, True), (4, 2, False)])
def test_a_cornice_never_becomes_the_ceiling(width, depth, corniced):
    furnish(scene := bare_room(("storage",), width, depth, height=5))
    (room,) = scene.plan.rooms
    assert any(scene.canvas[x, 5, z].name.endswith("_stairs") for x, z in room.columns) == corniced
