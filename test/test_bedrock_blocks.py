"""The tables between Java and Bedrock states."""

import json
from itertools import product
from pathlib import Path

import pytest
from bedrock_files import node

from hearthwright.blocks.bedrock import (
    JAVA_GAME,
    BedrockState,
    kept,
    tables,
    to_bedrock,
    to_java,
    unknown_states,
)
from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import BlockState

FACING = "minecraft:cardinal_direction"


@pytest.fixture(scope="module")
def every_block():
    """Each Bedrock state that can be written, from every combination of the properties that decide it."""
    found = set()
    for name, record in registry(JAVA_GAME).records.items():
        keys = tables()["to_bedrock"].get(name, {"keys": ()})["keys"]
        for values in product(*(record["properties"][key] for key in keys)):
            block = to_bedrock(BlockState(name, tuple(zip(keys, values, strict=True))))
            assert (block is None) == name.startswith("test_"), name
            found.add(block)
    return found - {None}


def test_every_state_that_is_written_is_in_bedrocks_own_list(every_block):
    # The package has no list of its own for 1.26.0; this is the next.
    path = node(
        "console.log(require.resolve('minecraft-data/minecraft-data/data/bedrock/1.26.10/blockStates'))"
    )
    entries = json.loads(Path(path.strip()).read_text(encoding="utf-8"))
    listed = {
        (entry["name"], *sorted((key, tag["type"], tag["value"]) for key, tag in entry["states"].items()))
        for entry in entries
    }
    kinds = {bool: "byte", int: "int", str: "string"}
    ours = {(b.name, *((key, kinds[type(value)], value) for key, value in b.states)) for b in every_block}
    assert len(ours) > 9000
    assert ours - listed == set()
    assert {entry["version"] for entry in entries} == {tables()["version"]}


def test_what_is_written_reads_as_a_state_that_writes_the_same(every_block):
    for block in sorted(every_block, key=str)[::7]:
        assert to_bedrock(to_java(block)) == block


@pytest.mark.parametrize(
    ("name", "states", "java"),
    [
        ("wool", {"color": "silver"}, "light_gray_wool"),
        ("wool", {}, "white_wool"),
        ("planks", {"wood_type": "dark_oak"}, "dark_oak_planks"),
        ("planks", {}, "oak_planks"),
        ("log", {"old_log_type": "birch", "pillar_axis": "x"}, "birch_log[axis=x]"),
        ("log2", {"new_log_type": "acacia"}, "acacia_log[axis=y]"),
        ("stone", {"stone_type": "granite_smooth"}, "polished_granite"),
        ("stone", {}, "stone"),
        ("grass", {}, "grass_block"),
        ("chain", {"pillar_axis": "z"}, "iron_chain[axis=z]"),
        ("stone_stairs", {}, "cobblestone_stairs[half=bottom]"),
        ("stone_block_slab", {"stone_slab_type": "brick", "top_slot_bit": True}, "brick_slab[type=top]"),
        (
            "double_stone_block_slab",
            {"stone_slab_type": "brick", "top_slot_bit": 1},
            "brick_slab[type=double]",
        ),
        ("wooden_door", {"direction": 3}, "oak_door[facing=north,half=lower,open=false]"),
        ("wooden_door", {FACING: "east"}, "oak_door[facing=north,half=lower,open=false]"),
        ("chest", {"facing_direction": 4}, "chest[facing=west,type=single,waterlogged=false]"),
        (
            " Minecraft:OAK_Stairs",
            {"Weirdo_Direction": "2", "upside_down_bit": "True"},
            "oak_stairs[facing=south,half=top]",
        ),
        ("cauldron", {"cauldron_liquid": "lava", "fill_level": 3}, "lava_cauldron"),
        ("oak_leaves", {"persistent_bit": True, "update_bit": True}, "oak_leaves[persistent=true]"),
        ("brown_mushroom_block", {"huge_mushroom_bits": 10}, "mushroom_stem[up=false]"),
        ("brown_mushroom_block", {}, "brown_mushroom_block"),
        ("oak_fence", {"minecraft:connection_east": True}, "oak_fence"),
        (
            "oak_hanging_sign",
            {"hanging": True, "attached_bit": True, "facing_direction": 0, "ground_sign_direction": 5},
            "oak_hanging_sign[rotation=5]",
        ),
    ],
)
def test_old_partial_and_hand_typed_blocks(name, states, java):
    block, expected = BedrockState.of(name, states), BlockState.parse(java)
    found = to_java(block)
    assert found.name == expected.name and set(expected.properties) <= set(found.properties)
    assert not registry(JAVA_GAME).problems(found) and not unknown_states(block)


def test_a_value_that_bedrock_never_had_is_named():
    assert unknown_states(BedrockState.of("wool", {"color": "mauve", "size": 2})) == ["color=mauve", "size=2"]


def test_a_lever_is_on_only_if_it_was():
    for facing, powered in product(("north", "south", "east", "west"), (False, True)):
        lever = BlockState("lever").having(face="floor", facing=facing, powered=powered)
        assert dict(to_bedrock(lever).states)["open_bit"] is powered


def test_an_unknown_block_has_a_stand_in_that_goes_back_unchanged():
    block = BedrockState.of("decor:lamp", {FACING: "east", "decor:lit": True, "decor:level": 3})
    assert to_java(block) is None
    assert to_bedrock(BlockState.parse(str(kept(block)))) == block
