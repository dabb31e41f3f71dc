import random
import runpy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from example_houses import example
from nbtlib import parse_nbt
from replaying import World, built, moved, replay

from hearthwright import load
from hearthwright.blocks.pairs import partner
from hearthwright.blocks.sides import STEP
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.commands.boxes import boxes_over
from hearthwright.commands.compiling import compile_build
from hearthwright.commands.placement import Stage
from hearthwright.model.build import Build
from hearthwright.model.errors import CommandError

counts = runpy.run_path(Path(__file__).parents[1] / "benchmarks" / "commands.py")["counts"]
DIAMONDS = parse_nbt('{id:"minecraft:chest",Items:[{Slot:0b,id:"minecraft:diamond",count:3}],Marks:[I;1,2]}')


def solid(size, name="stone"):
    return Build(grid=np.zeros(size, np.uint16), palette=(BlockState(name),))


def column(*states, **more):
    return built((1, len(states), 1), {(0, y, 0): state for y, state in enumerate(states)}, **more)


def names(placements):
    return [each.state.name for each in placements if each.state != AIR]


def proved(build, existing=None, **more):
    placements = compile_build(build, existing=existing, **more)
    replay(build, placements, existing, **more)
    return placements


def test_large_volumes_take_the_fewest_fills():
    assert [each.volume for each in compile_build(solid((50, 30, 50)))] == [32500, 32500, 10000]
    assert len(compile_build(solid((128, 64, 128), "air"))) == 32


@pytest.mark.parametrize("name", ["stone_cottage", "stilt_water_cabin", "dovecote_cottage"])
def test_an_example_is_placed_safely_and_only_once(name):
    build = example(name)
    proved(build)
    assert compile_build(build, existing=build) == ()


def test_hand_built_houses_are_placed_safely_and_counted_against_greedy_merging(shared):
    paths = sorted((shared / "craft" / "houses").glob("*.nbt"))
    assert paths
    extra = {}
    for build in map(load, paths):
        proved(build)
        _, ours, greedy, *_ = counts(build)
        if ours > greedy:
            extra[build.name] = ours - greedy
    # The target is none. A vine there hangs by one of its two faces, which one fill from below would lose.
    assert extra == {"stilt_mvs_small_swamp_house": 1}


def test_a_house_replaces_another():
    houses = [example(name) for name in ("stone_cottage", "stilt_water_cabin")]
    size = np.max([house.size for house in houses], axis=0)
    one, other = (
        replace(
            house,
            grid=np.pad(house.grid + 1, [(0, n) for n in size - house.size]),
            untouched=None,
            palette=(AIR, *house.palette),
        )
        for house in houses
    )
    assert any(each.stage == Stage.REMOVE for each in proved(one, other))
    proved(other, one)


def test_the_replay_notices_an_unsafe_order():
    build = column("stone", "oak_door[half=lower]", "oak_door[half=upper]", "stone", "torch")
    clear, floor, lintel, lower, upper, torch = proved(build)
    for wrong in (
        [torch, floor, lintel, lower, upper],
        [floor, lower, lintel, upper, torch],
        [floor, lintel],
    ):
        with pytest.raises(AssertionError):
            replay(build, [replace(each, stage=Stage.SOLIDS) for each in (clear, *wrong)])


def test_a_ladder_on_a_post_through_a_floor_is_whole():
    floor = {(x, 1, z): "stone" for x in range(3) for z in range(3)}
    post = {(1, y, 1): "oak_log" for y in range(4)}
    ladder = {(1, y, 2): "ladder[facing=south]" for y in range(4)}
    last = proved(built((3, 4, 3), floor | post | ladder))[-1]
    assert (last.state.name, last.low, last.high) == ("ladder", (1, 0, 2), (1, 3, 2))


@pytest.mark.parametrize(
    ("states", "order"),
    [
        (["lantern[hanging=true]", "chain", "oak_log"], ["chain", "oak_log", "lantern"]),
        (["oak_fence", "sand", "red_carpet"], ["oak_fence", "sand", "red_carpet"]),
        (["water", "red_carpet", "gravel"], ["water", "red_carpet", "gravel"]),
        (["farmland", "wheat", "stone", "torch", "water"], ["stone", "torch", "water", "farmland", "wheat"]),
        (
            ["cave_vines", "cave_vines_plant", "cave_vines_plant", "stone"],
            ["stone", "cave_vines_plant", "cave_vines"],
        ),
    ],
)
def test_blocks_follow_what_they_depend_on(states, order):
    assert names(proved(column(*states))) == order


@pytest.mark.parametrize("site", [None, solid((1, 2, 1))])
def test_a_field_that_is_dug_into_a_hill_is_uncovered_before_it_is_tilled(site):
    placements = proved(column("farmland", "wheat"), site)
    assert [each.state.name for each in placements] == ["air", "farmland", "wheat"]
    assert placements[0].high == (0, 1, 0)


def test_a_curtain_of_hanging_vines_goes_in_a_strand_at_a_time():
    wall = {(x, 3, 0): "stone" for x in range(2)}
    vines = {(x, y, 1): "vine[north=true]" for x in range(2) for y in range(4)}
    strands = [each for each in proved(built((2, 4, 2), wall | vines)) if each.state.name == "vine"]
    assert [(each.low, each.high) for each in strands] == [((x, 0, 1), (x, 3, 1)) for x in range(2)]


def test_signs_that_hold_only_each_other_are_still_placed():
    assert len(proved(built((2, 1, 1), {(x, 0, 0): "oak_wall_hanging_sign" for x in range(2)}))) == 1


def test_old_blocks_come_out_from_the_top_and_by_the_half_that_would_drop():
    old = column("stone", "sand", "sand", "oak_door[half=lower]", "oak_door[half=upper]")
    assert [each.low[1] for each in proved(solid(old.size, "air"), old)] == [3, 4, 2, 1, 0]
    bed = built((1, 1, 2), {(0, 0, 0): "red_bed[facing=south]", (0, 0, 1): "red_bed[facing=south,part=head]"})
    assert [each.low[2] for each in proved(solid(bed.size, "air"), bed)] == [1, 0]


def test_only_differences_are_written():
    assert names(proved(column("oak_planks", "torch"), column("stone", "torch"))) == ["oak_planks"]
    assert proved(column("oak_log"), column("oak_log[axis=y]")) == ()
    assert len(proved(solid((1, 3, 1)), column("dirt", "stone", "dirt"))) == 1
    assert len(proved(solid((1, 3, 1), "barrel"), column("dirt", "barrel", "dirt"))) == 2


def test_an_unknown_cell_of_the_site_is_written():
    unknown = column("air", untouched=np.ones((1, 1, 1), bool))
    assert [each.stage for each in compile_build(column("air"), existing=unknown)] == [Stage.CLEAR]


def test_a_correct_chest_is_left_and_a_wrong_one_is_made_anew():
    full = column("chest", "red_carpet", block_entities={(0, 0, 0): DIAMONDS})
    assert names(proved(full.edited({(0, 1, 0): "stone"}), full)) == ["stone"]
    assert names(proved(column("chest", "red_carpet"), full)) == ["chest", "red_carpet"]
    assert proved(full, column("chest", "red_carpet"))[-1].data["Items"] == DIAMONDS["Items"]


def test_an_entity_that_stands_there_is_not_summoned_again():
    cow = {"id": "minecraft:cow", "Pos": [0.5, 0.0, 0.5]}
    placements = compile_build(column("air", entities=(cow, cow)), existing=column("air", entities=(cow,)))
    assert [each.data for each in placements] == [cow]


def test_bad_arguments_are_refused():
    for build, more, words in [
        (column("air"), {"limit": 0}, "limited to 0"),
        (column("air"), {"existing": column("air", "air")}, "size"),
        (column("air", entities=({"id": "cow"},)), {}, "no position"),
    ]:
        with pytest.raises(CommandError, match=words):
            compile_build(build, **more)


PIECES = (
    "stone stone stone dirt oak_planks sand gravel oak_fence chain farmland wheat water lily_pad torch "
    "wall_torch[facing=east] ladder lantern[hanging=true] red_carpet vine[north=true] "
    "vine[north=true,east=true] "
    "oak_door birch_door red_bed tall_grass sugar_cane cactus oak_sign chest oak_slab[waterlogged=true] "
    "weeping_vines_plant oak_leaves oak_wall_hanging_sign"
)
HANGING = ("lantern", "weeping_vines_plant")


def jumble(dice, size, start=None):
    """Blocks thrown in at random, less those that would not stay."""
    world = World(start)
    for _ in range(40 if start else 250):
        cell, state = tuple(map(dice.randrange, size)), BlockState.parse(dice.choice(PIECES.split()))
        world.put(cell, state)
        if (other := partner(state)) and all(
            0 <= at < end for at, end in zip(moved(cell, STEP[other.direction]), size, strict=True)
        ):
            world.put(moved(cell, STEP[other.direction]), other.state)
    for cell, state in list(world.blocks.items()):
        if (
            state.name in ("sand", "gravel", "red_carpet")
            and world[moved(cell, STEP["down"])].name in HANGING
        ):
            del world.blocks[cell]  # each would hold the other, so no order is safe
    while loose := [cell for cell in world.blocks if not (world.supported(cell) and world.whole(cell))]:
        for cell in loose:
            del world.blocks[cell]
    return built(size, world.blocks)


@pytest.mark.parametrize("seed", range(25))
def test_any_sound_jumble_replaces_any_other(seed):
    dice = random.Random(seed)
    old, limit = jumble(dice, (5, 6, 5)), dice.choice([2, 7, 32768])
    proved(old, limit=limit)
    proved(jumble(dice, old.size), old, limit=limit)
    proved(jumble(dice, old.size, old), old, limit=limit)


@pytest.mark.parametrize("seed", range(30))
def test_boxes_cover_their_cells_once_and_stay_in_bounds(seed):
    dice = np.random.default_rng(seed)
    kinds = dice.choice(3, (4, 5, 70), p=dice.dirichlet([3, 2, 1]))
    limit, covered = int(dice.choice([1, 5, 60, 32768])), np.zeros(kinds.shape, int)
    for low, high in boxes_over(np.array(np.nonzero(kinds == 0)), limit, kinds == 1):
        box = tuple(map(slice, low, np.add(high, 1)))
        assert covered[box].size <= limit
        covered[box] += 1
    assert (covered[kinds == 0] == 1).all() and not covered[kinds == 2].any()
