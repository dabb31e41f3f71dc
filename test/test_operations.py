import tracemalloc
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from pydantic import ValidationError
from scipy import ndimage

from hearthwright.blocks.families import family_of, railing_of
from hearthwright.blocks.registry import registry
from hearthwright.blocks.sides import OPPOSITE, SIDES, beside
from hearthwright.blocks.state import BlockState
from hearthwright.blueprint.operations import OPERATIONS
from hearthwright.blueprint.workpiece import Workpiece
from hearthwright.checks.routes import route
from hearthwright.model.boxes import moved
from hearthwright.model.errors import StepError

ORIGIN = [0, 0, 0]


def step(op, *corners, **parameters):
    return {"op": op, **dict(zip(("from", "to"), corners, strict=False)), **parameters}


def run(*steps):
    work = Workpiece()
    for each in steps:
        OPERATIONS[each["op"]].model_validate(each).apply(work)
    return work.result()


def blocks(*steps):
    """By the blueprint's own coordinates."""
    build = run(*steps)
    assert not [problem for state in build.palette for problem in registry().problems(state)]
    cells = np.argwhere(build.map(lambda state: state.name != "air"))
    return {tuple((cell - build.anchor).tolist()): build[tuple(cell)] for cell in cells}


def named(found, name):
    return {cell for cell, state in found.items() if state.name == name}


def halves(build):
    """Solid or not, in half blocks, inside a rim of air."""

    def eighths(state):
        solid = np.zeros((2, 2, 2), bool)
        for box in registry().shape(state):
            solid[tuple(slice(int(box[axis]) // 8, int(box[axis + 3]) // 8) for axis in range(3))] = True
        return solid

    return np.pad(build.map(eighths).transpose(0, 3, 1, 4, 2, 5).reshape(np.multiply(build.size, 2)), 1)


def holds_air(build):
    return ndimage.label(~halves(build))[1] > 1


WORLDEDIT_COUNTS = {
    1: (9, 8, 19, 18, 1, 1),
    3: (37, 16, 179, 98, 35, 25),
    5: (97, 28, 739, 278, 165, 81),
    10: (349, 56, 4945, 1082, 1330, 361),
}


@pytest.mark.parametrize("size", WORLDEDIT_COUNTS)
def test_shapes_have_worldedits_cell_counts(size):
    shapes = (
        step("we_cylinder", radius=size, height=1),
        step("we_sphere", radius=size),
        step("we_pyramid", height=size),
    )
    builds = [run(s | {"base": ORIGIN, "block": "stone", "hollow": h}) for s in shapes for h in (False, True)]
    assert tuple(np.count_nonzero(build.grid) for build in builds) == WORLDEDIT_COUNTS[size]


def test_a_cylinder_is_at_least_three_wide_and_can_go_down():
    found = blocks(step("cylinder", pos=[5, 0, 5], radius=0, height=-2, block="stone"))
    assert set(found) == set(product((4, 5, 6), (-2, -1), (4, 5, 6)))


def test_a_shallow_hollow_cone_has_no_gaps():
    floor = step("fill", [-9, -1, -9], [9, -1, 9], block="stone")
    assert holds_air(run(floor, step("cone", base=ORIGIN, radius=9, height=4, hollow=True, block="stone")))


def test_every_point_counts_from_the_cursor():
    found = blocks(
        step("box", size={"x": 10, "y": 1, "z": 10}, block="stone", comment="Foundation"),
        step("move", offset=[0, 1, 0]),
        step("wall", size=[10, 5, 10], block="bricks", fallback={"op": "fill"}),
        step("move", offset=[4, 0, 0]),
        step("door", pos=ORIGIN, block="oak_door", facing="South"),
        step("cursor_reset"),
        step("box", ORIGIN, [0, 0, 1], block="air"),
    )
    assert named(found, "oak_door") == {(4, 1, 0), (4, 2, 0)}
    assert (len(named(found, "bricks")), len(named(found, "stone"))) == (36 * 5 - 2, 98)


def test_blocks_go_through_the_resolver():
    art = step("pixel_art", base=ORIGIN, grid=[["$a", "air", "#"]], legend={"#": "$b"})
    roles = {"$a": BlockState("stone"), "$b": BlockState("dirt")}
    work = Workpiece()
    OPERATIONS["pixel_art"].model_validate(art, context={"resolve": roles.__getitem__}).apply(work)
    assert [work[x, 0, 0] for x in range(3)] == [roles["$a"], None, roles["$b"]]


@pytest.mark.parametrize("end", [(7, 0, 3), (-4, 0, 4), (2, 3, -9)])
def test_a_fence_has_no_diagonal_gap(end):
    build = run(step("fence_connect", ORIGIN, end, block="oak_fence"))
    assert ndimage.label(build.grid)[1] == 1
    assert np.count_nonzero(build.grid) == np.abs(end).sum() + 1


def test_single_blocks_strips_and_replacing():
    found = blocks(
        step("stairs", pos=ORIGIN, block="oak_stairs", facing="east", half="top"),
        step("slab", pos=[1, 0, 0], block="oak_slab", half="top"),
        step("window_strip", [8, 2, 0], [1, 3, 0], block="glass", spacing=3),
        step("line", [0, 5, 0], [2, 7, 2], block="dirt"),
        step("we_replace", [0, 6, 0], [9, 9, 9], fromBlock="dirt", toBlock="clay"),
        step("roof_flat", [0, 0, 0], [1, 9, 0], block="stone"),
    )
    assert (found[0, 0, 0].get("facing"), found[0, 0, 0].get("half"), found[1, 0, 0].get("type")) == (
        "east",
        "top",
        "top",
    )
    assert named(found, "glass") == set(product((8, 5, 2), (2, 3), (0,)))
    assert (named(found, "clay"), named(found, "stone")) == ({(1, 6, 1), (2, 7, 2)}, {(0, 9, 0), (1, 9, 0)})


def test_site_prep_clears_what_no_step_fills():
    walls = step("wall", size=[3, 1, 3], block="stone")
    assert run(walls).untouched[1, 0, 1]
    assert run(step("site_prep"), walls).untouched is None


@pytest.mark.parametrize(("facing", "hinges"), [("north", ["left", "right"]), ("south", ["right", "left"])])
def test_double_doors_are_hinged_at_their_outer_edges(facing, hinges):
    door = step("door", pos=ORIGIN, block="oak_door", facing=facing)
    found = blocks(door | {"double": True})
    assert [found[x, y, 0].get("hinge") for y in (0, 1) for x in (0, 1)] == hinges * 2
    assert found == blocks(door | {"pos": [1, 0, 0]}, door)


@pytest.mark.parametrize("side", SIDES)
def test_a_window_and_a_balcony_face_out_of_their_wall(side):
    walls, cell = step("wall", [-5, 0, -5], [5, 5, 5], block="stone"), beside((0, 2, 0), side, 5)
    found = blocks(walls, step("window_detailed", pos=cell))
    assert found[beside(beside(cell, side), "down")].get("facing") == OPPOSITE[side]
    shutters = [found[at] for at in named(found, "oak_trapdoor")]
    assert [(each.get("facing"), each.get("open")) for each in shutters] == [(side, "true")] * 4
    found = blocks(walls, step("balcony", base=cell, facing=side, block="spruce_planks"))
    deck, rail = named(found, "spruce_planks"), named(found, "spruce_fence")
    assert (len(deck), len(rail)) == (15, 9)
    assert beside(cell, side) in deck
    assert {beside(at, "down") for at in rail} < deck


@pytest.mark.parametrize(("width", "height"), [(3, 3), (4, 4), (5, 5), (12, 7)])
def test_an_arch_is_symmetric_and_can_be_walked_through(width, height):
    build = run(
        step("fill", [0, -1, -1], [width - 1, -1, 2], block="stone"),
        step("fill", ORIGIN, [width - 1, height, 1], block="stone"),
        step("arch", ORIGIN, [width - 1, height - 1, 1], block="brick_stairs"),
    )
    assert np.array_equal(halves(build), halves(build)[::-1])
    assert route(build, (width // 2, 1, 0), (width // 2, 1, 3))


@pytest.mark.parametrize(("radius", "clockwise"), list(product((1, 2, 3, 5), (True, False))))
@pytest.mark.parametrize(("base", "height"), [(1, 9), (0, 9), (1, 12)])
def test_a_spiral_is_climbed_through_floors_without_jumping(radius, clockwise, base, height):
    top = height
    floors = [step("fill", [-7, y, -7], [7, y, 7], block="stone") for y in (0, 4, top)]
    sky = step("set", pos=[0, top + 3, 0], block="air")
    spiral = step(
        "spiral_staircase",
        base=[0, base, 0],
        block="oak_stairs",
        height=height,
        radius=radius,
        clockwise=clockwise,
    )
    build = run(*floors, sky, spiral)
    foot, head = (moved(build.anchor, (6, y + 1, 6)) for y in (0, top))
    assert route(build, foot, head)
    assert route(build, head, foot)


ROOFS = [
    *(
        step("smart_roof", style=s, overhang=o)
        for s in ("gable", "a-frame", "hip", "dome", "pagoda")
        for o in (0, 2)
    ),
    *(step(op, peakHeight=peak) for op in ("roof_gable", "roof_hip") for peak in (1, 2, 3, 4, 9)),
]


@pytest.mark.parametrize("block", ["oak_stairs", "stone_slab", "red_wool"])
@pytest.mark.parametrize("roof", ROOFS, ids=lambda roof: "-".join(map(str, roof.values())))
def test_a_roof_seals_its_walls_and_is_symmetric(roof, block):
    for x, z in (12, 10), (7, 9), (4, 4):
        room = step("fill", ORIGIN, [x, 0, z], block="stone"), step("wall", ORIGIN, [x, 2, z], block="stone")
        build = run(*room, roof | {"from": [0, 3, 0], "to": [x, 3, z], "block": block})
        solid = halves(build)
        spaces = ndimage.label(~solid)[0]
        assert spaces[tuple(2 * np.add(build.anchor, 1) + 1)] not in (0, spaces[0, 0, 0])
        assert np.array_equal(solid, solid[::-1, :, ::-1])
        if "peakHeight" in roof:
            assert build.size[1] - 1 == 3 + roof["peakHeight"]


def test_a_gable_rises_to_a_ridge_along_the_longer_side_and_closes_on_the_wall():
    found = blocks(
        step("wall", ORIGIN, [10, 2, 4], block="bricks"),
        step("roof_gable", [-1, 3, -1], [11, 3, 5], block="oak_stairs"),
    )
    assert [found[5, y, z].get("facing") for y, z in ((3, -1), (5, 1), (5, 3))] == ["south", "south", "north"]
    assert named(found, "oak_slab") == {(x, 6, 2) for x in range(-1, 12)}
    assert found[0, 4, 2].name == "bricks"
    assert (-1, 3, 2) not in found


def test_a_hip_roof_rests_on_the_walls_whichever_box_is_given():
    walls = step("wall", ORIGIN, [6, 2, 6], block="stone")
    roof = step("roof_hip", [0, 3, 0], [6, 8, 6], block="oak_stairs")
    assert blocks(walls, roof) == blocks(walls, roof | {"from": ORIGIN, "to": [6, 3, 6]})


@pytest.mark.parametrize("op", ["smart_wall", "smart_floor"])
def test_patterns_differ_and_repeat_exactly(op):
    patterns = OPERATIONS[op].model_json_schema()["properties"]["pattern"]["enum"]
    end = [9, 9, 1] if op == "smart_floor" else [9, 9, 0]
    steps = [
        step(op, [0, 0, -8 * end[2]], end, palette=["stone", "dirt", "clay"], pattern=p) for p in patterns
    ]
    first, again = ([frozenset(blocks(each).items()) for each in steps] for _ in range(2))
    assert first == again
    assert len(set(first)) == len(patterns)
    assert {len(found) for found in first} == {100}


@pytest.mark.parametrize(
    ("facing", "left"), [("south", (0, 1, 0)), ("north", (1, 1, 0)), ("east", (0, 1, 1)), ("west", (0, 1, 0))]
)
def test_a_picture_reads_the_right_way_round(facing, left):
    art = step("pixel_art", base=ORIGIN, grid=["a.", "bb"], legend={"a": "stone", "b": "dirt"}, facing=facing)
    assert named(blocks(art), "stone") == {left}
    assert len(named(blocks(art | {"frame": True}), "black_wool")) == 12


def test_layers_run_up_south_and_east():
    found = blocks(step("three_d_layers", base=[1, 0, 0], layers=[["#"], ["", " .#"]], legend={"#": "stone"}))
    assert set(found) == {(1, 0, 0), (3, 1, 1)}


def test_smoothing_lowers_a_spike_and_spares_a_building():
    found = blocks(
        step("fill", ORIGIN, [8, 0, 8], block="grass_block"),
        step("fill", [4, 0, 4], [4, 6, 4], block="dirt"),
        step("fill", [0, 1, 0], [0, 6, 0], block="bricks"),
        step("smooth", ORIGIN, [8, 9, 8]),
    )
    assert max(y for (_, y, _), state in found.items() if state.name != "bricks") == 1
    assert len(named(found, "bricks")) == 6


@pytest.mark.parametrize("species", ["oak", "spruce"])
def test_a_tree_grows_round_what_is_there(species):
    found = blocks(step("set", pos=[1, 5, 0], block="stone"), step("grow_tree", pos=ORIGIN, type=species))
    assert found[1, 5, 0].name == "stone"
    assert len(named(found, f"{species}_log")) == 6
    assert found[0, 6, 0].get("persistent") == "true"


def test_derived_blocks_exist():
    for name in registry().names:
        if name.endswith("_stairs"):
            family = family_of(name)
            assert (family.stairs, family.cube in registry(), family.slab in registry()) == (name, True, True)
    assert [railing_of(name) for name in ("bamboo_slab", "bricks", "glass")] == [
        "bamboo_fence",
        "brick_wall",
        None,
    ]


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        (step("fill", ORIGIN, block="stone"), "from and to"),
        (step("fill", ORIGIN, [1, 1, 1], size=[5, 5, 5], block="stone"), "disagree"),
        (step("set", pos=[0, 0], block="stone"), "a point is"),
        (step("set", pos=[0, 0.5, True], block="stone"), "integer"),
        (step("door", pos=ORIGIN, block="oak_trapdoor"), "oak_door"),
        (step("sphere", center=ORIGIN, radius=float("nan"), block="stone"), "radius"),
        (step("roof_hip", ORIGIN, ORIGIN, block="stone", peak=3), "peak"),
        (step("pixel_art", base=ORIGIN, grid=["ab"], legend={"a": "stone"}), "'b'"),
    ],
)
def test_a_bad_step_names_its_fault(bad, words):
    with pytest.raises(ValidationError, match=words):
        run(bad)


@pytest.mark.parametrize(
    "huge",
    [
        step("sphere", center=ORIGIN, radius=900),
        step("pyramid", base=ORIGIN, height=900),
        step("wall", size=[2000, 2000, 2000]),
        step("line", ORIGIN, [10**7, 0, 0]),
        step("roof_gable", ORIGIN, [2000, 0, 2000]),
        step("roof_gable", ORIGIN, [900, 0, 900]),
        step("smart_roof", ORIGIN, [900, 0, 900], style="dome"),
        step("arch", pos=ORIGIN, width=2048, height=2048, to=[2000, 2000, 2000]),
    ],
)
def test_a_huge_step_is_refused_before_its_mask_is_made(huge):
    operation = OPERATIONS[huge["op"]].model_validate(huge | {"block": "stone"})
    tracemalloc.start()
    with pytest.raises(StepError):
        operation.apply(Workpiece())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000


def test_every_operation_has_a_schema_and_is_in_the_manual():
    manual = (Path(__file__).parent.parent / "docs" / "operations.md").read_text(encoding="utf-8")
    for name, operation in OPERATIONS.items():
        assert f"`{name}`" in manual
        assert operation.model_json_schema()["description"]
