"""What a survival player must gather."""

import csv
import io
import json
from dataclasses import replace

import numpy as np
import pytest
from example_houses import example

from hearthwright import Build, load
from hearthwright.blocks.families import WOODS, log_of
from hearthwright.blocks.games import GAMES
from hearthwright.blocks.items import items
from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.gathering.materials import materials
from hearthwright.gathering.placing import block_items
from hearthwright.gathering.recipes import recipe_for, reduced

NEWEST = list(GAMES.values())[-1]


def built(*states, version=NEWEST.data_version, **fields):
    """A row of states, each of which may be a pair of state and count."""
    pairs = [state if isinstance(state, tuple) else (state, 1) for state in states]
    palette = (AIR, *(BlockState.parse(state) for state, _ in pairs))
    grid = np.repeat(np.arange(len(palette), dtype=np.uint16), [1, *(count for _, count in pairs)])
    return Build(grid=grid.reshape(-1, 1, 1), palette=palette, data_version=version, **fields)


def counts(build, **options):
    return {row.item.removeprefix("minecraft:"): row.count for row in materials(build, **options)}


def amounts(text):
    words = text.split()
    return dict(zip(words[1::2], map(int, words[::2]), strict=True))


@pytest.mark.parametrize(
    ("states", "expected"),
    [
        (
            "oak_door[half=lower] oak_door[half=upper] red_bed[part=head] red_bed[part=foot]"
            " oak_slab[type=double] candle[candles=4] wall_torch",
            "1 oak_door 1 red_bed 2 oak_slab 4 candle 1 torch",
        ),
        ("peony peony[half=upper] iron_door[half=upper]", "1 peony 1 iron_door"),
        ("oak_stairs[half=top] oak_stairs chest[type=left] chest[type=right]", "2 oak_stairs 2 chest"),
        ("sea_pickle[pickles=3] turtle_egg[eggs=2]", "3 sea_pickle 1 water_bucket 2 turtle_egg"),
        ("pink_petals[flower_amount=3] leaf_litter[segment_amount=2]", "3 pink_petals 2 leaf_litter"),
        ("snow[layers=5] vine[east=true,up=true] glow_lichen[down=true]", "5 snow 2 vine 1 glow_lichen"),
        ("oak_wall_sign oak_wall_hanging_sign red_wall_banner", "1 oak_sign 1 oak_hanging_sign 1 red_banner"),
        ("zombie_wall_head skeleton_wall_skull", "1 zombie_head 1 skeleton_skull"),
        ("tube_coral_wall_fan[waterlogged=false] cobblestone_wall", "1 tube_coral_fan 1 cobblestone_wall"),
        ("potted_poppy potted_azalea_bush flower_pot", "3 flower_pot 1 poppy 1 azalea"),
        (
            "wheat[age=7] carrots beetroots attached_melon_stem",
            "1 wheat_seeds 1 carrot 1 beetroot_seeds 1 melon_seeds",
        ),
        ("pitcher_crop[age=4] pitcher_crop[age=4,half=upper]", "1 pitcher_pod"),
        ("farmland dirt_path dirt", "3 dirt"),
        (
            "water water[level=3] lava lava[level=8] ladder[waterlogged=true]",
            "2 water_bucket 1 lava_bucket 1 ladder",
        ),
        ("cauldron water_cauldron[level=2] lava_cauldron", "3 cauldron 1 water_bucket 1 lava_bucket"),
        ("red_candle_cake redstone_wire tripwire", "1 cake 1 red_candle 1 redstone 1 string"),
        ("piston[extended=true] piston_head fire nether_portal cave_air", "1 piston"),
        (
            "kelp kelp_plant weeping_vines_plant cave_vines_plant",
            "2 kelp 2 water_bucket 1 weeping_vines 1 glow_berries",
        ),
        ("tall_seagrass tall_seagrass[half=upper]", "1 seagrass 2 water_bucket"),
        ("mod:door[half=lower] mod:door[half=upper] mod:wall_torch", "1 mod:door 1 mod:wall_torch"),
        ("candle[candles=many]", "1 candle"),
    ],
)
def test_blocks_become_the_items_that_place_them(states, expected):
    assert counts(built(*states.split())) == amounts(expected)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_block_gives_an_item_or_is_meant_not_to(game):
    gives = {name: block_items(BlockState(name)) for name in registry(game).names}
    assert {item for each in gives.values() for item in each} - set(items(game)) == {"end_gateway"}
    assert {name for name, each in gives.items() if not each} == {
        *("air", "cave_air", "void_air", "fire", "soul_fire", "nether_portal", "end_portal"),
        *("piston_head", "moving_piston", "frosted_ice", "bubble_column"),
    }


def test_old_names_are_read_in_their_own_version():
    old = built("grass_path", "grass", "cauldron[level=2]", "chain", version=2586)
    assert counts(old) == amounts("1 dirt 1 grass 1 cauldron 1 water_bucket 1 chain")
    assert not any(row.flag for row in materials(old))
    assert counts(built("stone_slab[type=double]", "wall_sign", version=1631)) == amounts(
        "2 smooth_stone_slab 1 oak_sign"
    )


def test_fittings_count_and_contents_and_mobs_are_noted():
    frame = {"id": "minecraft:item_frame", "Item": {"id": "minecraft:diamond"}}
    boat = {"id": "minecraft:boat", "Type": "birch", "Passengers": [{"id": "minecraft:chicken"}]}
    build = built(entities=(frame, frame, {"id": "Painting"}, {"id": "minecraft:armor_stand"}, boat, {}))
    assert counts(build) == amounts("2 item_frame 1 painting 1 armor_stand 1 birch_boat")
    contents, mobs = materials(build).notes
    assert "containers" in contents
    assert "chicken (1)" in mobs
    assert not materials(built("chest", block_entities={(1, 0, 0): {"Items": []}})).notes


@pytest.mark.parametrize("raw", [False, True])
def test_what_cannot_be_gathered_is_listed_and_flagged(raw):
    found = materials(built("bedrock", "end_gateway", "create:cogwheel", "no_such_block", "dirt"), raw=raw)
    assert {row.item: row.flag for row in found} == {
        "minecraft:bedrock": "unobtainable",
        "minecraft:end_gateway": "unobtainable",
        "create:cogwheel": "unknown",
        "minecraft:no_such_block": "unknown",
        "minecraft:dirt": None,
    }
    assert "create:cogwheel" in found.to_table()


def test_stacks_and_boxes_go_by_the_true_stack_size():
    found = materials(built(("stone", 1729), ("oak_sign", 35), ("red_bed", 24), ("shulker_box", 9)))
    assert [(r.name, r.stacks, r.remainder, r.shulker_boxes) for r in found] == [
        ("Stone", 27, 1, 1.04),
        ("Oak Sign", 2, 3, 0.12),
        ("Red Bed", 24, 0, 0.89),
        ("Shulker Box", 9, 0, 0),
    ]
    assert found.shulker_boxes == 3  # 28 + 3 + 24 slots
    assert "27 x 64 + 1" in found.to_table()
    document = json.loads(json.dumps(found.to_dict()))
    assert (document["format_version"], document["items"][1]["stack_size"]) == (1, 16)


def test_nothing_to_gather():
    assert "0 items" in materials(built(), raw=True).to_table()


def test_names_stay_text():
    names = ["=cmd:a", "+m:@b", "-m:c", '@m:d,"e"', "m:\x1b[2J\n=f"]
    found = materials(replace(built(*["stone"] * 5), palette=(AIR, *map(BlockState, names))))
    rows = list(csv.reader(io.StringIO(found.to_csv())))
    assert len(rows) == 6
    assert '\'@m:d,"e"' in [row[0] for row in rows]
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)
    assert "\x1b" not in found.to_table()


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [
        ("1 spruce_stairs 1 spruce_slab 3 spruce_planks", "3 spruce_log"),
        ("1 chest 4 birch_planks 4 torch", "4 birch_log 1 coal"),
        ("1 crafting_table 4 crimson_planks", "1 oak_log 1 crimson_stem"),
        ("3 stripped_cherry_wood", "4 cherry_log"),
        ("4 stone_brick_stairs 1 cracked_stone_bricks", "8 cobblestone"),
        ("1 iron_block 1 lantern", "10 raw_iron 1 coal 1 oak_log"),
        ("16 red_stained_glass_pane", "8 sand 1 poppy"),
        ("3 bricks 1 terracotta", "4 clay"),
        ("8 lime_concrete", "4 sand 4 gravel 1 cactus 1 bone"),
        ("3 blue_carpet", "2 white_wool 2 lapis_lazuli"),
        ("4 waxed_oxidized_cut_copper", "36 raw_copper 4 honeycomb"),
        ("1 netherite_block", "36 ancient_debris 36 raw_gold"),
        ("1 hay_block 1 andesite 1 diamond_ore", "9 wheat 1 andesite 1 diamond_ore"),
    ],
)
@pytest.mark.parametrize("game", ["1.20.1", NEWEST.name])
def test_raw_materials(wanted, expected, game):
    build = built(*amounts(wanted).items(), version=GAMES[game].data_version)
    assert counts(build, raw=True) == amounts(expected)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_item_reduces_without_a_cycle_to_items_that_are_found(game):
    found = reduced(dict.fromkeys(items(game), 1), game)
    assert set(found) <= set(items(game))
    assert not any(recipe_for(item, game) for item in found)
    made = ("_planks", "_stairs", "_wall", "_door", "_ingot", "_nugget", "_dye", "_bricks", "_pane", "_fence")
    assert [item for item in found if item.endswith(made) and not item.startswith("infested")] == []
    for wood in WOODS:
        parts = {f"{wood}_{part}": 1 for part in ("stairs", "slab", "door", "trapdoor", "button")}
        assert set(reduced(parts, game)) == {log_of(wood)}


def test_a_house_needs_the_same_when_turned():
    house = example("stone_cottage")
    assert materials(house.rotated(90).mirrored("x")) == materials(house)
    assert counts(house)["spruce_door"] * 2 == house.map(lambda state: state.name == "spruce_door").sum()


@pytest.mark.parametrize("name", ["all_items", "mansion", "quarry"])
def test_other_peoples_files_hold_nothing_unknown(shared, name):
    build = load(shared / "files" / "litematic" / f"{name}.litematic")
    for raw in False, True:
        rows = list(materials(build, raw=raw))
        assert rows
        assert [row.item for row in rows if row.flag == "unknown"] == []
