import tracemalloc

import numpy as np
import pytest

from hearthwright.blocks.games import GAMES
from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.blueprint.workpiece import Workpiece
from hearthwright.model.boxes import moved
from hearthwright.model.errors import StepError

state = BlockState.parse
STONE = state("stone")


def at(build, *cell):
    return build[moved(cell, build.anchor)]


def made(blocks, **options):
    work = Workpiece()
    for cell, text in blocks.items():
        work.put(cell, state(text))
    return work.result(**options)


def test_it_grows_in_every_direction_and_keeps_what_it_holds():
    rng, work, expected = np.random.default_rng(1), Workpiece(), {}
    for spread in range(1, 60):
        cell = moved((120, 64, -340), rng.integers(-spread, spread, 3).tolist())
        expected[cell] = state(f"light[level={spread % 16}]")
        work.put(cell, expected[cell])
    work.note("Here.", cell)
    build = work.result(finish=False)
    assert {cell: at(build, *cell) for cell in expected} == expected
    assert (~build.untouched).sum() == len(expected)
    assert build[build.notes[0].position] == expected[cell]


def test_air_is_not_untouched():
    build = made({(0, 0, 0): "air", (2, 0, 0): "stone"}, anchor=(2, 0, 0))
    assert build.untouched.ravel().tolist() == [False, True, False]
    assert build[build.anchor] == STONE


def test_replace_matches_only_the_stated_properties():
    work = Workpiece()
    for x, text in enumerate(["oak_log", "oak_log[axis=y]", "oak_log[axis=x]"]):
        work.put((x, 0, 0), state(text))
    box = (-5, 0, 0), (5, 0, 0)
    assert work.replace(box, state("oak_log[axis=y]"), STONE) == 2
    assert work.replace(box, state("oak_log"), AIR) == 1
    assert work.replace(box, state("dirt"), STONE) == 0


def test_contents_are_cloned_pasted_and_overwritten_with_their_block():
    work = Workpiece()
    work.put((5, 0, 0), state("chest"))
    work.block_entities[5, 0, 0] = {"Lock": "key"}
    work.add_entity({"id": "minecraft:pig"}, (6.5, 0, 0.5))
    work.put((9, 0, 0), STONE)
    work.clone(((6, 0, 0), (5, 0, 0)), (8, 0, 0))
    assert work[9, 0, 0] == STONE
    work.fill(((4, 0, 0), (6, 0, 0)), STONE)
    other = Workpiece()
    other.paste(work.result(), (-100, 7, 0))
    assert other.block_entities == {(-96, 7, 0): {"Lock": "key"}}
    assert other.entities[0]["Pos"] == [-97.5, 7, 0.5]
    assert other[-97, 7, 0] is None


@pytest.mark.parametrize("far", [(2000, 300, 2000), (5000, 0, 0), (10**30, 0, 0)])
def test_an_oversized_box_is_refused_before_memory_is_taken(far):
    work = Workpiece()
    work.put((0, 0, 0), STONE)
    tracemalloc.start()
    with pytest.raises(StepError):
        work.put(far, STONE)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000
    assert work.result().size == (1, 1, 1)


def test_total_work_is_bounded():
    work = Workpiece(most_work=2500)
    for _ in range(2):
        work.fill(((0, 0, 0), (9, 9, 9)), STONE)
    with pytest.raises(StepError, match="2,500"):
        work.fill(((0, 0, 0), (9, 9, 9)), STONE)


def test_finishing_keeps_what_was_written():
    row = [
        "stone",
        "glass_pane",
        "glass_pane[east=false]",
        "stone",
        "oak_leaves",
        "oak_leaves[persistent=false]",
    ]
    build = made({(x, 0, 0): text for x, text in enumerate(row)})
    assert [(build[x, 0, 0].get("west"), build[x, 0, 0].get("east")) for x in (1, 2)] == [
        ("true", "true"),
        ("true", "false"),
    ]
    assert [build[x, 0, 0].get("persistent") for x in (4, 5)] == ["true", "false"]


def test_states_are_completed_for_the_builds_own_game():
    build = made({(0, 0, 0): "skeleton_skull"}, data_version=GAMES["1.20.1"].data_version)
    assert build[0, 0, 0].get("rotation") == "0"
    assert not registry("1.20.1").problems(build[0, 0, 0])


@pytest.mark.parametrize(
    ("text", "there", "key", "value"),
    [
        ("oak_door[facing=east]", (0, 1, 0), "half", "upper"),
        ("red_bed[facing=west]", (-1, 0, 0), "part", "head"),
        ("sunflower[half=upper]", (0, -1, 0), "half", "lower"),
    ],
)
def test_a_lone_half_is_completed_with_a_note(text, there, key, value):
    build = made({(0, 0, 0): text})
    assert at(build, *there) == at(build, 0, 0, 0).having(**{key: value})
    assert [note.position for note in build.notes] == [build.anchor]


def test_two_bare_doors_are_the_halves_of_one():
    build = made({(0, 0, 0): "oak_door[facing=east]", (0, 1, 0): "oak_door", (0, 2, 0): "stone"})
    assert build[0, 1, 0] == build[0, 0, 0].having(half="upper")
    assert (build[0, 2, 0], build.notes) == (STONE, ())


def test_a_half_never_breaks_another_pair():
    build = made({(0, 0, 0): "red_bed[facing=east]", (1, 0, 0): "oak_door"})
    assert build[1, 0, 0].name == build[1, 1, 0].name == "oak_door"
    assert "warning" in [note.severity for note in build.notes]


def test_beds_that_point_different_ways_are_not_joined():
    build = made({(0, 0, 0): "red_bed[facing=east]", (1, 0, 0): "red_bed[facing=south]"})
    assert [build[1, 0, z].get("part") for z in (0, 1)] == ["foot", "head"]
    assert "warning" in [note.severity for note in build.notes]
