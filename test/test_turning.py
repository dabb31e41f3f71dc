"""Rotating and mirroring: states against the game's shapes, tags, and whole houses."""

import pickle
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product

import hypothesis
import nbtlib
import numpy as np
import pytest
from example_houses import EXAMPLES, example
from hypothesis import strategies as st

from hearthwright import Build, HearthwrightError, load, save, validate
from hearthwright.blocks.games import GAMES
from hearthwright.blocks.pairs import partner
from hearthwright.blocks.registry import registry
from hearthwright.blocks.rotation import Turn, rotated, turned_state
from hearthwright.blocks.sides import SIDES, beside
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.formats.nbt import serialise
from hearthwright.geometry.finishing import finished
from hearthwright.model.finding import Finding
from hearthwright.model.layout import Layout, Requirement

QUARTER, MIRROR = Turn(1), Turn(0, mirror=True)
# Lopsided, with no property that the game could turn them by. `candle` stands for every colour.
LOPSIDED = {"bamboo", "cake", "candle", "pointed_dripstone", "turtle_egg"}
SEEDED = hypothesis.settings(max_examples=40, derandomize=True, deadline=None, database=None)


def built(blocks=(), size=(5, 3, 4), **fields):
    return replace(Build(grid=np.zeros(size, np.uint16), palette=(AIR,)).edited(dict(blocks)), **fields)


def value(build):
    untouched = None if build.untouched is None else build.untouched.tolist()
    return vars(build) | {"grid": build.grid.tolist(), "untouched": untouched}


def four_turns(build):
    return build.rotated(90).rotated(90).rotated(90).rotated(90)


def states_of(name, record):
    domains = record["properties"]
    for values in product(*domains.values()):
        yield BlockState(name, tuple(zip(domains, values, strict=True)))


@cache
def unlike_blocks():
    """One block for each combination of properties and shapes in any game, as oak stairs for all stairs."""
    found = {}
    for game in GAMES:
        blocks, shapes = registry(game), {}
        for name, record in blocks.records.items():
            ids = tuple(record["shapes"])
            if ids not in shapes:
                shapes[ids] = repr([blocks._shapes[number] for number in ids])
            found.setdefault((repr(record["properties"]), shapes[ids]), (blocks, name, record))
    return list(found.values())


@cache
def solid(shape):
    """The shape in half sixteenths, since the same solid can be cut into boxes in many ways."""
    cells = np.zeros((64, 64, 64), bool)
    for box in shape:
        x0, y0, z0, x1, y1, z1 = (round(2 * edge) + 16 for edge in box)
        cells[x0:x1, y0:y1, z0:z1] = True
    return np.packbits(cells).tobytes()


MOVES = {
    QUARTER: lambda x0, y0, z0, x1, y1, z1: (16 - z1, y0, x0, 16 - z0, y1, x1),
    MIRROR: lambda x0, y0, z0, x1, y1, z1: (16 - x1, y0, z0, 16 - x0, y1, z1),
}


@pytest.mark.parametrize("turn", MOVES)
def test_every_state_turns_into_a_valid_state_with_the_turned_shape(turn):
    wrong = set()
    for blocks, name, record in unlike_blocks():
        images = {state: turned_state(state, turn, blocks) for state in states_of(name, record)}
        assert set(images.values()) == set(images), name
        for state, image in images.items():
            moved = tuple(MOVES[turn](*box) for box in blocks.shape(state))
            if solid(moved) != solid(blocks.shape(image)):
                wrong.add(name)
    assert wrong == LOPSIDED | ({"sniffer_egg"} if turn == QUARTER else set())


@pytest.mark.parametrize(
    ("state", "quarter", "mirror"),
    [
        ("rail[shape=south_east]", "shape=south_west", "shape=south_west"),
        ("rail[shape=north_west]", "shape=north_east", "shape=north_east"),
        ("rail[shape=east_west]", "shape=north_south", "shape=east_west"),
        ("powered_rail[shape=ascending_east]", "shape=ascending_south", "shape=ascending_west"),
        ("oak_sign[rotation=3]", "rotation=7", "rotation=13"),
        ("crafter[orientation=down_west]", "orientation=down_north", "orientation=down_east"),
        ("jigsaw[orientation=east_up]", "orientation=south_up", "orientation=west_up"),
        ("jigsaw[facing=east]", "facing=south", "facing=west"),
        ("wall_torch[facing=east]", "facing=south", "facing=west"),
        ("nether_portal[axis=x]", "axis=z", "axis=x"),
        ("vine[east=true,up=true]", "south=true,up=true", "west=true,up=true"),
        ("red_mushroom_block[west=false]", "north=false", "east=false"),
        ("redstone_wire[east=up,north=side]", "south=up,east=side", "west=up,north=side"),
        ("oak_shelf[side_chain=left]", "side_chain=left,facing=east", "side_chain=right"),
        ("oak_door", "facing=east", "hinge=right"),
        ("mod:pipe[east=fat,horizontal_axis=x]", "south=fat,horizontal_axis=z", "west=fat,horizontal_axis=x"),
        ("mod:dial[rotation=odd,type=left]", "rotation=odd,type=left", "rotation=odd,type=right"),
    ],
)
def test_states_that_no_collision_shape_shows(state, quarter, mirror):
    build, name = built({(0, 0, 0): state}, (1, 1, 1)), state.split("[")[0]
    assert build.rotated(90)[0, 0, 0] == BlockState.parse(f"{name}[{quarter}]")
    assert build.mirrored("x")[0, 0, 0] == BlockState.parse(f"{name}[{mirror}]")


def test_the_generators_turn_covers_what_it_draws():
    state = BlockState.parse("a[facing=west,axis=x,rotation=14,north=low,shape=east_west]")
    assert rotated(state, 1) == BlockState.parse("a[facing=north,axis=z,rotation=2,east=low,shape=east_west]")
    assert rotated(state, -1) == rotated(state, 3)


def test_cells_go_clockwise_with_all_that_is_kept_by_cell():
    untouched = np.zeros((5, 3, 4), bool)
    untouched[1, 2, 0] = True
    note = Finding(rule="r", position=(0, 1, 0), message="m")
    build = built({(0, 1, 0): "chest"}, untouched=untouched, anchor=(0, 1, 0))
    build = replace(
        build, block_entities={(0, 1, 0): {"id": "chest"}}, notes=(note, replace(note, position=None))
    )
    for turned, size, corner, spared in [
        (build.rotated(90), (4, 3, 5), (3, 1, 0), [3, 2, 1]),
        (build.rotated(-90), (4, 3, 5), (0, 1, 4), [0, 2, 3]),
        (build.rotated(540), (5, 3, 4), (4, 1, 3), [3, 2, 3]),
        (build.mirrored("x"), (5, 3, 4), (4, 1, 0), [3, 2, 0]),
        (build.mirrored("Z"), (5, 3, 4), (0, 1, 3), [1, 2, 3]),
    ]:
        assert (turned.size, turned[corner].name, turned.anchor) == (size, "chest", corner)
        assert turned.block_entities == {corner: {"id": "chest"}}
        assert [note.position for note in turned.notes] == [corner, None]
        assert np.argwhere(turned.untouched).tolist() == [spared]


@pytest.mark.parametrize("degrees", [45, 1, 90.5, "90", None, True, float("nan"), float("inf")])
def test_other_angles_are_refused(degrees):
    with pytest.raises(HearthwrightError, match="multiple of 90"):
        built().rotated(degrees)


@pytest.mark.parametrize("axis", ["y", "", "east", 0, None])
def test_other_axes_are_refused(axis):
    with pytest.raises(HearthwrightError, match="swap east and west"):
        built().mirrored(axis)


def entity(snbt):
    return built(entities=(nbtlib.parse_nbt(snbt),))


@pytest.mark.parametrize(
    ("before", "quarter", "mirror"),
    [
        (
            "{Pos:[1.5d,0d,0.25d],Motion:[1d,2d,3d],Rotation:[30f,5f],Passengers:[{Rotation:[-80f,0f]}]}",
            "{Pos:[3.75d,0d,1.5d],Motion:[-3d,2d,1d],Rotation:[120f,5f],Passengers:[{Rotation:[-350f,0f]}]}",
            "{Pos:[3.5d,0d,0.25d],Motion:[-1d,2d,3d],Rotation:[330f,5f],Passengers:[{Rotation:[-280f,0f]}]}",
        ),
        (
            "{id:item_frame,Facing:5b,ItemRotation:1b,TileX:1,TileY:1,TileZ:0}",
            "{id:item_frame,Facing:3b,ItemRotation:1b,TileX:3,TileY:1,TileZ:1}",
            "{id:item_frame,Facing:4b,ItemRotation:7b,TileX:3,TileY:1,TileZ:0}",
        ),
        (
            "{id:glow_item_frame,Facing:1b,ItemRotation:0b,block_pos:[I;0,0,0]}",
            "{id:glow_item_frame,Facing:1b,ItemRotation:2b,block_pos:[I;3,0,0]}",
            "{id:glow_item_frame,Facing:1b,ItemRotation:0b,block_pos:[I;4,0,0]}",
        ),
        (  # covers x=0 and x=1, so its mirror image covers x=3 and x=4
            "{id:painting,facing:0b,Pos:[1d,1.5d,0.03125d],block_pos:[I;0,1,0]}",
            "{id:painting,facing:1b,Pos:[3.96875d,1.5d,1d],block_pos:[I;3,1,0]}",
            "{id:painting,facing:0b,Pos:[4d,1.5d,0.03125d],block_pos:[I;3,1,0]}",
        ),
        (
            "{id:painting,variant:pool,facing:0b,Pos:[0.5d,1.5d,0.5d],TileX:0,TileY:1,TileZ:0}",
            "{id:painting,variant:pool,facing:1b,Pos:[3.5d,1.5d,0.5d],TileX:3,TileY:1,TileZ:0}",
            "{id:painting,variant:pool,facing:0b,Pos:[3.5d,1.5d,0.5d],TileX:3,TileY:1,TileZ:0}",
        ),
        (
            "{id:painting,Motive:Kebab,Facing:3b,TileX:0,TileY:1,TileZ:2}",
            "{id:painting,Motive:Kebab,Facing:0b,TileX:1,TileY:1,TileZ:0}",
            "{id:painting,Motive:Kebab,Facing:1b,TileX:4,TileY:1,TileZ:2}",
        ),
        (
            "{sleeping_pos:[I;0,1,0],SleepingX:0,SleepingY:1,SleepingZ:0,Leash:{X:1,Y:0,Z:0},AttachFace:4b}",
            "{sleeping_pos:[I;3,1,0],SleepingX:3,SleepingY:1,SleepingZ:0,Leash:{X:3,Y:0,Z:1},AttachFace:2b}",
            "{sleeping_pos:[I;4,1,0],SleepingX:4,SleepingY:1,SleepingZ:0,Leash:{X:3,Y:0,Z:0},AttachFace:5b}",
        ),
        ("{id:7,Pos:[1d],Rotation:odd,Facing:9b,Passengers:[1],leash:{a:1}}",) * 3,
    ],
)
def test_entities(before, quarter, mirror):
    def text(build):
        return serialise(build.entities[0])

    assert text(entity(before).rotated(90)) == text(entity(quarter))
    assert text(entity(before).mirrored("x")) == text(entity(mirror))
    assert text(entity(before).mirrored("z").mirrored("z")) == text(entity(before))


def test_a_pots_sides_and_a_moving_piston():
    tags = {(0, 0, 0): {"id": "minecraft:decorated_pot", "sherds": list("abcd")}}
    tags[1, 0, 0] = {"id": "minecraft:piston", "facing": 5}
    turned = built(block_entities=tags).mirrored("x").block_entities
    assert (turned[4, 0, 0]["sherds"], turned[3, 0, 0]["facing"]) == (list("acbd"), 4)


def test_requirements_are_measured_along_the_new_axes():
    def wanted(build):
        return [each.expected for each in build.layout.requirements]

    measures = [{"axis": "x", "length": 5}, {"side": "east"}, {"width": 5, "depth": 4}, {"side": [1]}]
    layout = Layout(requirements=tuple(Requirement(field="f", kind="k", expected=e) for e in measures))
    build = built(layout=layout)
    assert wanted(build.rotated(90))[:3] == [
        {"axis": "z", "length": 5},
        {"side": "south"},
        {"width": 4, "depth": 5},
    ]
    assert wanted(build.mirrored("x")) == [measures[0], {"side": "west"}, *measures[2:]]


SHAPED = ["oak_stairs", "oak_stairs", "cobblestone_wall", "glass_pane", "oak_fence", "oak_fence_gate"]
SHAPED += ["stone", "oak_trapdoor", "oak_door", "rail", "crafter", "oak_sign", "chest", "vine"]


@st.composite
def builds(draw):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    size = draw(st.tuples(st.integers(1, 6), st.integers(1, 3), st.integers(1, 6)))
    palette = [
        BlockState(
            name, tuple((k, str(rng.choice(v))) for k, v in registry().records[name]["properties"].items())
        )
        for name in SHAPED * 2
    ]
    number, cell = st.floats(-50, 50), st.tuples(*[st.integers(-9, 9)] * 3)
    tags = {
        "id": st.sampled_from(["minecraft:painting", "minecraft:item_frame"]),
        "variant": st.sampled_from(["pool", "kebab"]),
        "Pos": st.lists(number, min_size=3, max_size=3),
        "Motion": st.lists(number, min_size=3, max_size=3),
        "Rotation": st.lists(st.floats(-720, 720, width=32).map(nbtlib.Float), min_size=2, max_size=2),
        "Facing": st.integers(0, 5).map(nbtlib.Byte),
        "ItemRotation": st.integers(0, 7).map(nbtlib.Byte),
        "block_pos": cell.map(list),
    }
    return Build(
        grid=rng.integers(0, len(palette) + 1, size).astype(np.uint16),
        palette=(AIR, *palette),
        untouched=rng.random(size) < 0.1,
        block_entities={(0, 0, size[2] - 1): {"id": "minecraft:chest"}},
        entities=tuple(draw(st.lists(st.fixed_dictionaries(tags), max_size=2))),
        anchor=draw(cell),
    )


@SEEDED
@hypothesis.given(builds())
def test_turns_and_mirrors_compose_exactly(build):
    assert value(four_turns(build)) == value(build)
    assert value(pickle.loads(pickle.dumps(build.rotated(90))).rotated(-90)) == value(build)
    assert value(build.mirrored("x").mirrored("x")) == value(build)
    assert value(build.mirrored("z").mirrored("z")) == value(build)
    assert value(build.mirrored("x").mirrored("z")) == value(build.rotated(180))
    assert value(build.rotated(90).mirrored("x")) == value(build.mirrored("z").rotated(90))


def is_finished(build):
    return np.array_equal(finished(build).map(hash, np.int64), build.map(hash, np.int64))


@SEEDED
@hypothesis.given(builds(), st.sampled_from("xz"))
def test_the_game_would_reshape_nothing_after_a_turn(build, axis):
    assert is_finished(finished(build).rotated(90))
    assert is_finished(finished(build).mirrored(axis))


@pytest.mark.parametrize("facing", SIDES)
def test_a_double_chest_stays_joined(facing):
    left = registry().complete(BlockState("chest").having(facing=facing, type="left"))
    other = partner(left)
    build = built({(1, 0, 1): left, beside((1, 0, 1), other.direction): other.state}, (3, 1, 3))
    for turned in build.rotated(90), build.mirrored("x"), build.rotated(90).mirrored("z"):
        other = partner(turned[1, 0, 1])
        assert other.accepts(turned[beside((1, 0, 1), other.direction)])


def findings(build):
    return Counter((each.rule, each.severity, each.component) for each in validate(build).findings)


@pytest.mark.sweep(every=3)
@pytest.mark.parametrize("name", EXAMPLES)
def test_a_turned_house_is_the_same_house(name):
    """Each example takes one of the seven turns; scripts/sweep_turns.py gives every one all seven."""
    house, number = example(name), 1 + EXAMPLES.index(name) % 7
    turned = (house.mirrored("x") if number > 3 else house).rotated(90 * number)
    report = validate(turned)
    assert report.ok
    assert not report.findings or not findings(turned) - findings(house)
    assert is_finished(turned)
    assert turned.layout.design == house.layout.design
    back = turned.rotated(-90 * number)
    assert value(back.mirrored("x") if number > 3 else back) == value(house)


def test_a_layout_left_behind_would_be_noticed():
    house = example("stone_cottage")
    assert not validate(replace(house.rotated(180), layout=house.layout)).ok


def test_a_turned_house_survives_a_file(tmp_path):
    turned = example("stone_cottage").rotated(90)
    save(turned, tmp_path / "a.litematic")
    assert load(tmp_path / "a.litematic").layout == turned.layout


@pytest.mark.parametrize("name", ["all_items", "demo", "mansion"])
def test_other_peoples_files_come_back_byte_for_byte(shared, tmp_path, name):
    build = load(shared / "files" / "litematic" / f"{name}.litematic")
    build = replace(build, entities=build.entities[:40])
    save(build, tmp_path / "a.litematic")
    save(four_turns(build.mirrored("z")).mirrored("z"), tmp_path / "b.litematic")
    assert (tmp_path / "a.litematic").read_bytes() == (tmp_path / "b.litematic").read_bytes()


@pytest.mark.parametrize("suffix", [".litematic", ".schem", ".nbt"])
def test_positions_that_floating_point_rounds_are_saved_as_plain_numbers(tmp_path, suffix):
    build = entity('{id:"minecraft:armor_stand",Pos:[0.1d,0d,0.1d],Rotation:[1e-20f,0f]}').rotated(90)
    save(build, tmp_path / f"a{suffix}")
    (stand,) = load(tmp_path / f"a{suffix}").entities
    assert (stand["Pos"], stand["Rotation"]) == ([pytest.approx(3.9), 0, pytest.approx(0.1)], [90, 0])
    assert type(stand["Rotation"][0]) is nbtlib.Float
