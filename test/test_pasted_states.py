"""An exported house needs no block update, as read by litemapy: its panes are joined and its leaves stay."""

import litemapy
import pytest
from example_houses import example

from hearthwright import save
from hearthwright.blocks.sides import OPPOSITE, SIDES, beside

POSTS = ("_log", "_planks", "cobblestone", "bricks")


@pytest.fixture(scope="module", params=["stone_cottage", "brick_townhouse"])
def blocks(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("pasted") / "house.litematic"
    save(example(request.param), path)
    (region,) = litemapy.Schematic.load(str(path)).regions.values()
    return {cell: region[cell] for cell in region.block_positions()}


@pytest.mark.parametrize("kind", ["_pane", "_fence"])
def test_panes_and_fences_are_joined_in_the_file(blocks, kind):
    joints = 0
    for cell in (cell for cell, state in blocks.items() if state.id.endswith(kind)):
        for side in SIDES:
            other = blocks.get(beside(cell, side))
            if other is None or other.id == "minecraft:air":
                assert blocks[cell][side] == "false", cell
            elif other.id.endswith((kind, *POSTS)):
                joints += 1
                assert blocks[cell][side] == "true", cell
                assert not other.id.endswith(kind) or other[OPPOSITE[side]] == "true", cell
    assert joints > 10


def test_leaves_do_not_decay(blocks):
    assert {state["persistent"] for state in blocks.values() if state.id.endswith("_leaves")} == {"true"}
