"""Files of Java 1.12 and older."""

import json
from dataclasses import replace

import nbtlib
import numpy as np
import pytest
from builds import has

from hearthwright.blocks import legacy
from hearthwright.blocks.pairs import partner
from hearthwright.blocks.registry import registry
from hearthwright.blocks.sides import beside
from hearthwright.blocks.state import AIR, BlockState, block
from hearthwright.formats import flattening, litematic, mcedit, nbt
from hearthwright.formats.files import load
from hearthwright.formats.writing import Options
from hearthwright.model.build import Build
from hearthwright.model.errors import FileError
from hearthwright.translation.java import translate


def schematic(blocks, held=None, **more):
    """From an id and a data value for each cell."""
    x, y, z = (np.max(list(blocks), axis=0) + 1).tolist()
    grid = np.zeros((2, y, z, x), np.uint8)
    for (x_at, y_at, z_at), pair in blocks.items():
        grid[:, y_at, z_at, x_at] = pair
    ids, data = (nbtlib.ByteArray(part.ravel().view(np.int8)) for part in grid)
    tiles = [{**tags, **dict(zip("xyz", cell, strict=True))} for cell, tags in (held or {}).items()]
    root = {"Width": x, "Height": y, "Length": z, "Blocks": ids, "Data": data, "TileEntities": tiles, **more}
    return mcedit.read(nbt.parse(nbt.serialise(root)), "old")


def test_every_id_becomes_a_block_of_todays_game():
    table = legacy.tables()["blocks"]
    pairs = [(int(number), int(data)) for number, forms in table.items() for data in forms]
    build = translate(schematic({(2 * at, 0, 0): pair for at, pair in enumerate(pairs)}), "1.21.1")
    assert [problem for state in build.palette for problem in registry().problems(state)] == []
    assert np.count_nonzero(build.grid) == len(pairs) - 2  # air and the structure void


def test_halves_take_from_each_other():
    build = schematic({(0, 1, 0): (64, 5), (0, 2, 0): (64, 8), (1, 0, 0): (175, 4), (1, 1, 0): (175, 10)})
    assert has(build[0, 1, 0], "oak_door[half=lower,facing=south,open=true,hinge=left]")
    assert build[0, 2, 0] == build[0, 1, 0].having(half="upper")
    assert build[1, 1, 0] == block("rose_bush", half="upper")


@pytest.mark.parametrize(("data", "other"), [(2, (1, 0, 0)), (3, (1, 0, 0)), (4, (0, 0, 1)), (5, (0, 0, 1))])
def test_chests_side_by_side_are_one(data, other):
    build = schematic({(0, 0, 0): (54, data), other: (54, data)})
    half = partner(build[0, 0, 0])
    assert beside((0, 0, 0), half.direction) == other
    assert half.accepts(build[other])


@pytest.mark.parametrize("cells_at_once", [1, 1000])
def test_blocks_take_the_shapes_of_their_neighbours(monkeypatch, cells_at_once):
    monkeypatch.setattr(flattening, "_SLICE", cells_at_once)
    row = {(x, 0, 0): (number, 0) for x, number in enumerate([85, 85, 1, 102, 0, 139, 139, 139, 0, 53, 0, 2])}
    build = schematic(row | {(10, 0, 0): (53, 3), (11, 1, 0): (78, 0)})
    assert has(build[1, 0, 0], "oak_fence[east=true,west=true,north=false]")
    assert has(build[3, 0, 0], "glass_pane[east=false,west=true]")
    assert has(build[6, 0, 0], "cobblestone_wall[east=true,west=true,south=false,up=false]")
    assert has(build[9, 0, 0], "oak_stairs[shape=outer_left]")
    assert has(build[10, 0, 0], "oak_stairs[shape=straight]")
    assert has(build[11, 0, 0], "grass_block[snowy=true]")


@pytest.mark.parametrize(
    ("pair", "tags", "state", "left"),
    [
        ((26, 8), {"id": "minecraft:bed", "color": 11}, "blue_bed[part=head]", {"id": "minecraft:bed"}),
        (
            (140, 0),
            {"id": "FlowerPot", "Item": "minecraft:red_flower", "Data": 8},
            "potted_oxeye_daisy",
            None,
        ),
        ((140, 0), {"id": "FlowerPot", "Item": 81, "Data": 0}, "potted_cactus", None),
        ((25, 0), {"id": "Music", "note": 7}, "note_block[note=7]", None),
        (
            (144, 1),
            {"id": "Skull", "SkullType": 4, "Rot": 6},
            "creeper_head[rotation=6]",
            {"id": "minecraft:skull"},
        ),
        (
            (144, 4),
            {"id": "Skull", "SkullType": 1},
            "wither_skeleton_wall_skull[facing=west]",
            {"id": "minecraft:skull"},
        ),
        (
            (177, 2),
            {"id": "Banner", "Base": 1, "Patterns": [{"Color": 15}]},
            "red_wall_banner",
            {"id": "minecraft:banner", "Patterns": [{"Color": 0}]},
        ),
        (
            (52, 0),
            {"id": "MobSpawner", "EntityId": "CaveSpider"},
            "spawner",
            {"id": "minecraft:mob_spawner", "SpawnData": {"id": "minecraft:cave_spider"}},
        ),
    ],
)
def test_block_entities_give_up_what_is_now_in_the_state(pair, tags, state, left):
    build = schematic({(0, 0, 0): pair}, {(0, 0, 0): tags})
    assert has(build[0, 0, 0], state)
    assert build.block_entities.get((0, 0, 0)) == left


def test_items_and_sign_lines():
    sword = {"id": nbtlib.Short(267), "Damage": 9, "tag": {"ench": [{"id": 16, "lvl": 2}]}}
    stacks = [{"id": "minecraft:wool", "Damage": 14}, sword, {"id": nbtlib.Short(4000)}]
    held = {
        (0, 0, 0): {"id": "Trap", "Items": stacks},
        (1, 0, 0): {"id": "Sign", "Text1": "42", "Text2": '"a"'},
    }
    build = schematic({(0, 0, 0): (23, 0), (1, 0, 0): (63, 0)}, held)
    dispenser, sign = build.block_entities.values()
    sharp = {"Damage": 9, "Enchantments": [{"id": "minecraft:sharpness", "lvl": 2}]}
    items = [{"id": "minecraft:red_wool"}, {"id": "minecraft:iron_sword", "tag": sharp}, {"id": 4000}]
    assert dispenser == {"id": "minecraft:dispenser", "Items": items}
    assert [json.loads(sign[f"Text{line}"]) for line in "123"] == [{"text": "42"}, "a", {"text": ""}]
    assert "4000" in build.notes[0].message


def test_worldedits_offset_and_entities():
    where = dict(
        zip(
            [f"WE{kind}{a}" for kind in ("Origin", "Offset") for a in "XYZ"],
            (90, 60, 0, -1, 2, 3),
            strict=True,
        )
    )
    frame = {"id": "ItemFrame", "Pos": [91.5, 60.5, 0.03125], "TileX": 91, "Facing": 0}
    build = schematic({(1, 0, 0): (1, 0)}, Entities=[frame], **where)
    assert build.anchor == (1, -2, -3)
    moved = {"Pos": [1.5, 0.5, 0.03125], "TileX": 1, "TileY": 0, "TileZ": 0}
    assert build.entities == ({"id": "minecraft:item_frame", "Facing": 3, **moved},)


@pytest.mark.parametrize(
    ("more", "names"),
    [
        ({}, ["stone", "unknown:id_257"]),
        ({"WEOriginX": 0, "WEOriginY": 0, "WEOriginZ": 0}, ["unknown:id_257", "stone"]),
        ({"SchematicaMapping": {"minecraft:dirt": 1, "Chisel:marble": 257}}, ["dirt", "chisel:marble"]),
    ],
)
def test_an_unknown_id_is_kept_and_reported(more, names):
    build = schematic({(0, 0, 0): (1, 0), (1, 0, 0): (1, 0)}, AddBlocks=nbtlib.ByteArray([1]), **more)
    assert [build[x, 0, 0].name for x in range(2)] == names
    assert "257:0" in build.notes[0].message


def test_pocket_editions_ids_are_not_taken_for_javas():
    with pytest.raises(FileError, match="Pocket"):
        schematic({(0, 0, 0): (1, 0)}, Materials="Pocket")


OLD_STATES = {
    "wool[color=silver]": "light_gray_wool",
    "stone[variant=smooth_diorite]": "polished_diorite",
    "log2[axis=z,variant=dark_oak]": "dark_oak_log[axis=z]",
    "log[axis=none,variant=birch]": "birch_wood",
    "leaves[check_decay=true,decayable=false,variant=jungle]": "jungle_leaves[persistent=true]",
    "stone_slab[half=top,variant=stone_brick]": "stone_brick_slab[type=top]",
    "double_stone_slab[seamless=true,variant=quartz]": "smooth_quartz",
    "stone_stairs[facing=west,half=top,shape=straight]": "cobblestone_stairs[facing=west,half=top]",
    "torch[facing=up]": "torch",
    "unlit_redstone_torch[facing=south]": "redstone_wall_torch[facing=south,lit=false]",
    "lever[facing=up_x,powered=true]": "lever[face=floor,powered=true]",
    "lit_furnace[facing=east]": "furnace[facing=east,lit=true]",
    "anvil[damage=2,facing=east]": "damaged_anvil[facing=east]",
    "red_mushroom_block[variant=all_stem]": "mushroom_stem[up=true]",
    "grass[snowy=false]": "grass_block",
    "mod:thing[a=b]": "mod:thing[a=b]",
    "stone[variant=marble]": "unknown:stone[variant=marble]",
}


def test_a_litematic_of_1_12():
    grid = np.arange(1, len(OLD_STATES) + 1, dtype=np.uint16).reshape(-1, 1, 1)
    old = Build(grid=grid, palette=(AIR, *map(BlockState.parse, OLD_STATES)))
    root = nbt.parse(litematic.write(replace(old, data_version=1343), Options()).content)
    build = litematic.read({**root, "Version": 4}, "old")
    assert [new for x, new in enumerate(OLD_STATES.values()) if not has(build[x, 0, 0], new)] == []
    assert build.data_version == 1631
    assert all(name in build.notes[0].message for name in ("mod:thing", "marble"))


@pytest.mark.parametrize("name", ["9383", "viking-house1"])
def test_real_schematics_have_whole_doors_beds_and_chests(shared, name):
    build = load(shared / "files" / "schematic" / f"{name}.schematic")
    halves = list(map(tuple, np.argwhere(build.map(lambda state: partner(state) is not None)).tolist()))
    assert halves
    assert build.notes == ()
    for cell in halves:
        other = partner(build[cell])
        assert other.accepts(build[beside(cell, other.direction)])
