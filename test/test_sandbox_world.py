"""The sandbox's blocks behave as the game's do."""

from itertools import product
from random import Random

import nbtlib
import numpy as np
import pytest

from hearthwright.blocks.state import BlockState
from hearthwright.formats.files import load
from hearthwright.model.boxes import size_of
from hearthwright.model.errors import HearthwrightError
from hearthwright.sandbox.block_data import same_tags
from hearthwright.sandbox.chunks import box_at
from hearthwright.sandbox.copying import announce
from hearthwright.sandbox.tags import Filter, tag_members
from hearthwright.sandbox.world import NETHER, Dimension
from hearthwright.translation.java import translate

state = BlockState.parse
HERE, ABOVE, BELOW, EAST = (0, 64, 0), (0, 65, 0), (0, 63, 0), (1, 64, 0)
APPLES = nbtlib.parse_nbt('{Items:[{Slot:3b,id:"apple",count:5}]}')


def scene(*steps, game="1.21.1", strict=False):
    world = Dimension(game=game)
    for cell, text in steps:
        assert world.set(cell, state(text), strict=strict)
    return world


def dropped(world):
    return [drop.item.removeprefix("minecraft:") for drop in world.drops]


def changes_under_updates(build):
    """Tell every block that all its neighbours changed, let time pass, and list what is different."""
    world, box = Dimension(terrain="void"), box_at((0, 0, 0), build.size)
    world.paste(build, box[0])
    world.fill(((0, -1, 0), (box[1][0], -1, box[1][2])), state("dirt"), strict=True)
    before = world.level.read(box)
    announce(world.level, box, np.ones(build.size, bool))
    world.tick(40)
    cells = map(tuple, np.argwhere(before != world.level.read(box)).tolist())
    return [(cell, build[cell], world.get(cell)) for cell in cells]


def test_each_dimension_has_its_heights():
    overworld, nether = Dimension(), Dimension(NETHER)
    assert [overworld.inside((0, y, 0)) for y in (-65, -64, 319, 320)] == [False, True, True, False]
    assert [nether.inside((0, y, 0)) for y in (-1, 0, 255, 256)] == [False, True, True, False]
    assert not nether.set((0, 256, 0), state("stone"))
    assert overworld.get((0, 320, 0)).name == "void_air"
    with pytest.raises(HearthwrightError, match="forest"):
        Dimension(terrain="forrest")


@pytest.mark.parametrize(
    ("options", "count", "middle"),
    [
        ({}, 125, "glass"),
        ({"mode": "hollow"}, 98 + 9, "air"),
        ({"mode": "outline"}, 98, "grass_block"),
        ({"mode": "keep"}, 75, "grass_block"),
        ({"only": Filter("#minecraft:dirt")}, 50, "glass"),
    ],
)
def test_a_fill_counts_the_blocks_that_changed(options, count, middle):
    world, box = Dimension(), ((-2, 62, -2), (2, 66, 2))
    assert world.fill(box, state("glass"), **options) == count
    assert world.get(BELOW).name == middle
    assert world.fill(box, state("glass"), **options) == 0


def test_keep_fills_cave_air_but_a_filter_for_air_does_not():
    world = scene((HERE, "cave_air"))
    assert world.fill((HERE, HERE), state("stone"), only=Filter("air")) == 0
    assert world.fill((HERE, HERE), state("stone"), mode="keep") == 1


@pytest.mark.parametrize("game", ["1.21.1", "1.21.11"])
def test_a_fill_equals_its_cells_set_one_by_one(game):
    dice = Random(7)
    blocks = (
        "air air stone sand oak_fence glass_pane cobblestone_wall oak_stairs[facing=east] oak_stairs "
        "torch poppy grass_block snow oak_door oak_door[half=upper] wall_torch white_carpet "
        "chest[type=left] oak_leaves"
    )
    whole, singly = Dimension(game=game), Dimension(game=game)
    site = ((-5, 61, -5), (10, 72, 10))
    for _ in range(80):
        box = box_at(
            (dice.randint(-4, 4), dice.randint(62, 66), dice.randint(-4, 4)), dice.choices(range(1, 6), k=3)
        )
        block = state(dice.choice(blocks.split()))
        only = dice.choice([None, None, Filter("air"), Filter("#dirt")])
        spans = [range(low, high + 1) for low, high in zip(*box, strict=True)]
        cells = [(x, y, z) for z, y, x in product(*spans[::-1])]
        count = sum((not only or singly.matches(cell, only)) and singly.set(cell, block) for cell in cells)
        assert whole.fill(box, block, only=only) == count
        assert np.array_equal(whole.level.read(site), singly.level.read(site))
    assert whole.drops and whole.drops == singly.drops


def test_filters_take_tags_and_some_properties():
    world = scene(
        (HERE, "oak_log[axis=x]"), (EAST, "stripped_warped_stem"), (ABOVE, "cherry_wall_hanging_sign")
    )
    cells = HERE, EAST, ABOVE, (-40, 400, 9)
    assert [cell for cell in cells if world.matches(cell, Filter("#logs"))] == [HERE, EAST]
    assert [cell for cell in cells if world.matches(cell, Filter("#logs", (("axis", "y"),)))] == [EAST]
    assert world.matches(ABOVE, Filter("#minecraft:all_signs"))
    assert not world.matches(ABOVE, Filter("#minecraft:signs"))
    assert tag_members("nonsense", "1.21.1") is None
    assert "grass_block" in tag_members("dirt", "1.21.11") - tag_members("dirt", "26.1")


@pytest.mark.parametrize("tile_drops", [True, False])
def test_an_unsupported_torch_stays_until_its_support_side_changes(tile_drops):
    world = scene((ABOVE, "torch"), ((1, 65, 0), "stone"))
    world.tile_drops = tile_drops
    assert world.get(ABOVE).name == "torch"
    world.set(HERE, state("oak_slab"))
    assert world.get(ABOVE).name == "air"
    assert dropped(world) == ["torch"] * tile_drops


def test_a_flower_checks_its_soil_when_any_neighbour_changes():
    world = scene((BELOW, "stone"), (HERE, "poppy"), (EAST, "stone"))
    assert (world.get(HERE).name, dropped(world)) == ("air", ["poppy"])


@pytest.mark.parametrize(
    ("first", "cell", "second"),
    [
        ("oak_door", ABOVE, "oak_door[half=upper]"),
        ("lilac", ABOVE, "lilac[half=upper]"),
        ("red_bed[facing=east,part=head]", (-1, 64, 0), "red_bed[facing=east]"),
    ],
)
def test_one_half_breaks_with_the_other(first, cell, second):
    world = scene((HERE, first), (cell, second))
    assert world.get(HERE).name == world.get(cell).name == state(first).name
    world.set(cell, state("air"))
    assert (world.get(HERE).name, dropped(world)) == ("air", [state(first).name])


@pytest.mark.parametrize(
    ("plant", "roof", "lamp", "lives"),
    [
        ("wheat", "glass", "air", True),
        ("wheat", "stone", "air", False),
        ("wheat", "stone", "torch", True),
        ("red_mushroom", "glass", "air", False),
        ("red_mushroom", "stone", "air", True),
    ],
)
def test_crops_need_light_and_mushrooms_shade(plant, roof, lamp, lives):
    world = Dimension()
    world.fill(((-4, 63, -4), (4, 67, 4)), state(roof), mode="hollow")
    soil = "farmland" if plant == "wheat" else "dirt"
    for cell, text in (BELOW, soil), ((-3, 64, 0), lamp), (HERE, plant), (EAST, "stone"):
        world.set(cell, state(text))
    assert world.get(HERE).name == (plant if lives else "air")


def test_a_door_half_takes_after_its_partner():
    world = scene((HERE, "oak_door[facing=east]"), (ABOVE, "birch_door[half=upper]"))
    assert world.get(ABOVE) == world.get(HERE).having(half="upper")
    assert world.get(ABOVE).name == "oak_door"


@pytest.mark.parametrize(("game", "kept"), [("1.21.1", False), ("1.21.4", True)])
def test_typed_properties_win_from_1_21_4(game, kept):
    world = scene(
        (EAST, "stone"), (HERE, "oak_fence[north=true]"), ((5, 64, 0), "chest[type=left]"), game=game
    )
    assert world.matches(HERE, Filter("oak_fence", (("east", "true"), ("north", str(kept).lower()))))
    assert world.get((5, 64, 0)).get("type") == ("left" if kept else "single")
    world.set((6, 64, 0), state("chest[type=right]"))
    assert [world.get((x, 64, 0)).get("type") for x in (5, 6)] == ["left", "right"]


def test_strict_placing_tells_nobody():
    steps = (HERE, "oak_fence"), (EAST, "stone"), ((0, 70, 0), "sand"), ((5, 70, 5), "water")
    world = scene(*steps, game="1.21.8", strict=True)
    world.tick(20)
    assert world.get(HERE).get("east") == "false"
    assert [world.get(cell).name for cell in ((0, 70, 0), (5, 69, 5))] == ["sand", "air"]


def test_the_tip_of_a_vine_becomes_its_stem():
    world = scene(((0, 70, 0), "stone"), ((0, 69, 0), "cave_vines[berries=true]"), ((0, 68, 0), "cave_vines"))
    assert world.get((0, 69, 0)) == state("cave_vines_plant[berries=true]")


@pytest.mark.parametrize(("game", "left"), [("1.21.4", 0), ("1.21.8", 1)])
def test_setting_a_chest_again_empties_it_through_1_21_4(game, left):
    world = Dimension(game=game)
    assert world.set(HERE, state("chest"), APPLES)
    assert not world.set(HERE, state("chest"), APPLES)
    assert len(world.block_data(HERE)["Items"]) == left
    assert not world.drops


def test_only_destroying_a_chest_spills_it():
    world = Dimension()
    for cell, mode in (HERE, "replace"), (EAST, "destroy"):
        world.set(cell, state("barrel"), APPLES)
        world.set(cell, state("air"), mode=mode)
    assert [(drop.cell, drop.item, drop.count) for drop in world.drops] == [
        (EAST, "minecraft:barrel", 1),
        (EAST, "minecraft:apple", 5),
    ]
    assert world.block_data(HERE) is None


@pytest.mark.parametrize(
    ("game", "lines", "saved"),
    [
        ("1.20.1", ['"Hi"'] * 4, '{"text":"Hi"}'),
        ("1.21.1", ['{"text":"Hi"}'] * 4, '"Hi"'),
        ("1.21.1", ['"Hi"'] * 3, '""'),
        ("1.21.8", ['"Hi"'] * 4, '"Hi"'),
        ("1.21.8", [{"text": "Hi"}] * 4, "Hi"),
    ],
)
def test_a_sign_keeps_only_what_its_game_can_read(game, lines, saved):
    world = Dimension(game=game)
    world.set(HERE, state("oak_sign"), {"front_text": {"messages": lines}, "Text1": "old"})
    data = world.block_data(HERE)
    assert list(data["front_text"]["messages"]) == [saved] * 4
    assert data.keys() == {"front_text", "back_text", "is_waxed", "id", "x", "y", "z"}


def test_tags_of_another_type_differ():
    assert same_tags(nbtlib.parse_nbt("{a:1b,b:[I;1,2]}"), nbtlib.parse_nbt("{b:[I;1,2],a:1b}"))
    assert not same_tags(nbtlib.parse_nbt("{a:1b}"), nbtlib.parse_nbt("{a:1}"))


def test_sand_falls_two_ticks_later_and_breaks_on_a_torch():
    world = scene(((0, 70, 0), "sand"), (EAST, "torch"), ((1, 70, 0), "gravel"))
    world.tick()
    assert world.get((0, 70, 0)).name == "sand"
    world.tick()
    assert [world.get(cell).name for cell in ((0, 70, 0), HERE, EAST)] == ["air", "sand", "torch"]
    assert dropped(world) == ["gravel"]


@pytest.mark.parametrize(("fluid", "reach"), [("water", 7), ("lava", 3)])
def test_a_fluid_spreads_and_dries_up(fluid, reach):
    world, site = scene((HERE, fluid)), ((-9, 64, -9), (9, 64, 9))
    world.tick(4)
    assert world.count(site, Filter(fluid)) == 1
    world.tick(300)
    assert world.count(site, Filter(fluid)) == 1 + 2 * reach * (reach + 1)
    world.set(HERE, state("air"))
    world.tick(600)
    assert world.count(site, Filter(fluid)) == 0


def test_water_runs_to_the_nearest_drop_and_washes_torches_away():
    world = scene(((2, 63, 0), "air"), (EAST, "torch"), (HERE, "water"))
    world.tick(15)
    assert world.count(((-3, 63, -3), (3, 64, 3)), Filter("water")) == 4
    assert dropped(world) == ["torch"]


def test_two_springs_make_a_third_and_water_hardens_lava():
    world = scene((HERE, "water"), ((2, 64, 0), "water"), ((1, 64, 2), "lava"))
    world.tick(20)
    assert (world.get(EAST), world.get((1, 64, 2))) == (state("water[level=0]"), state("obsidian"))


def test_leaves_decay_only_without_a_log():
    far = (2, 64, 0)
    world = scene(
        (HERE, "oak_log"), (EAST, "oak_leaves"), (far, "oak_leaves"), (ABOVE, "oak_leaves[persistent=true]")
    )
    world.tick(10_000, random_speed=3, chunks=[(0, 0)])
    assert world.get(far).get("distance") == "2"
    world.set(HERE, state("air"))
    world.tick(10_000, random_speed=3, chunks=[(0, 0)])
    assert [world.get(cell).name for cell in (EAST, far, ABOVE)] == ["air", "air", "oak_leaves"]


def test_covered_or_dry_soil_turns_to_dirt():
    dry, wet, turf = (1, 63, 1), (12, 63, 12), (5, 63, 5)
    fields = [(cell, "farmland") for cell in (BELOW, dry, wet)]
    world = scene(*fields, ((13, 63, 12), "water"), (HERE, "stone"), ((5, 64, 5), "stone"))
    world.tick()
    assert [world.get(cell).name for cell in (BELOW, dry, turf)] == ["dirt", "farmland", "grass_block"]
    world.tick(10_000, random_speed=3, chunks=[(0, 0)])
    assert [world.get(cell).name for cell in (dry, turf, (6, 63, 6))] == ["dirt", "dirt", "grass_block"]
    assert world.get(wet) == state("farmland[moisture=7]")


def test_each_heightmap_counts_its_own_blocks():
    world = scene((HERE, "water"), (EAST, "water"), ((0, 70, 0), "oak_leaves"), ((0, 71, 0), "torch"))
    maps = ("world_surface", "motion_blocking", "motion_blocking_no_leaves")
    assert [world.height(0, 0, name) for name in maps] == [72, 71, 65]
    assert world.height(1, 0, "ocean_floor") == 64
    assert Dimension(terrain="void").height(0, 0) == -64


def test_a_clone_carries_block_entities_and_a_comparison_sees_them():
    world, box, there = scene((ABOVE, "torch")), ((0, 63, 0), (2, 65, 2)), (20, 63, 0)
    world.set(EAST, state("chest"), APPLES)
    assert world.compare(box, there) is None
    assert world.clone(box, there) == world.compare(box, there) == 27
    world.set((22, 65, 2), state("stone"))
    assert (world.compare(box, there), world.compare(box, there, masked=True)) == (None, 11)
    world.set_block_data((21, 64, 0), {})
    assert world.compare(box, there, masked=True) is None
    assert world.clone(box, (0, 100, 0), to=Dimension(NETHER), only=Filter("chest"), move=True) == 1
    assert world.get(EAST).name == "air"


def test_a_template_is_fitted_and_waterlogged():
    parts = (HERE, "oak_fence"), (EAST, "stone"), ((0, 66, 0), "torch"), ((1, 65, 0), "chest")
    model = scene(*parts, game="1.21.8", strict=True)
    model.set_block_data((1, 65, 0), APPLES)
    world = scene((HERE, "water"), game="1.21.8")
    assert world.place_template(model.snapshot((HERE, (1, 66, 0))), HERE)
    assert world.matches(HERE, Filter("oak_fence", (("east", "true"), ("waterlogged", "true"))))
    assert world.get((0, 66, 0)).name == "air"
    assert world.block_data((1, 65, 0))["Items"][0]["count"] == 5


@pytest.mark.parametrize("game", ["1.20.1", "26.1"])
def test_the_forest_is_varied_repeatable_and_at_rest(game):
    box = (-8, 50, -24), (40, 90, 16)
    world, twin = (Dimension(game=game, terrain="forest", seed=3) for _ in range(2))
    names = {block.name for block in world.snapshot(box).palette}
    assert names >= {"oak_log", "birch_leaves", "water", "sand", "cave_air", "lilac", "poppy"}
    assert len({world.height(x, 10, "ocean_floor") for x in range(-8, 40)}) > 4
    announce(world.level, box, np.ones(size_of(box), bool))
    world.tick(1000, random_speed=3, chunks=product(range(3), range(-2, 1)))
    assert np.array_equal(world.level.read(box), twin.level.read(box))


@pytest.mark.parametrize("name", ["cottage_mvs_desert_house", "farm_mvs_house", "manor_mvs_tall_house"])
def test_a_house_that_the_game_saved_stays_as_it_is_under_updates(shared, name):
    house = translate(load(shared / "craft" / "houses" / f"{name}.nbt"), "1.21.1")
    assert changes_under_updates(house) == []
    top = max(cell for cell in np.ndindex(house.size) if house[cell].name.endswith("_stairs"))
    wrong = house[top].having(shape="inner_left" if house[top].get("shape") == "straight" else "straight")
    assert [cell for cell, _, _ in changes_under_updates(house.edited({top: wrong}))] == [top]
