"""Seeing a live world: verifying, reading, block data and occupants, against the sandbox."""

import random
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import pytest
from example_houses import example
from servers import world_of

from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.geometry.masks import cells_of
from hearthwright.model.build import Build
from hearthwright.model.errors import HearthwrightError, ServerError
from hearthwright.sandbox.game import Sandbox
from hearthwright.server.block_data import release_block_data, restore_block_data, save_block_data
from hearthwright.server.markers import MARKER_TAG
from hearthwright.server.occupants import locate, move_out, occupants, remove_tagged
from hearthwright.server.reading import read_region
from hearthwright.server.verifying import differing
from hearthwright.server.watching import Cancelled, Watcher

CORNER = (-7, 64, -5)
YARD = ((0, 64, 0), (5, 68, 5))


def box_of(build, corner=CORNER):
    return corner, tuple(at + size - 1 for at, size in zip(corner, build.size, strict=True))


@contextmanager
def opened(sandbox, box, **options):
    world = world_of(sandbox, **options)
    with world.loaded(box):
        assert world.game
        yield world


def texts(build):
    return build.map(lambda state: str(registry().complete(state)), object)


def row(*states):
    empty = Build(grid=np.zeros((len(states), 1, 1), np.uint16), palette=(AIR,))
    return empty.edited({(x, 0, 0): state for x, state in enumerate(states)})


def wrong_cells(standing, wanted, **options):
    sandbox = Sandbox()
    sandbox.paste(standing, CORNER)
    with opened(sandbox, box_of(wanted)) as world:
        return cells_of(differing(world, wanted, CORNER, **options))


def jumble(size, kinds, seed):
    """Any blocks in any states."""
    dice, records = random.Random(seed), registry().records
    palette = [AIR] + [
        BlockState(
            name, tuple((key, dice.choice(values)) for key, values in records[name]["properties"].items())
        )
        for name in dice.sample(sorted(records), kinds) * 2
    ]
    return Build(
        grid=np.random.default_rng(seed).integers(0, len(palette), size, np.uint16), palette=tuple(palette)
    )


def half_a_house():
    house = example("stone_cottage")
    half = np.s_[: house.size[0] // 2]
    return Build(grid=house.grid[half], palette=house.palette, untouched=house.untouched[half])


def markers_in(sandbox):
    return sandbox.run("execute if entity @e[type=marker]") != "Test failed"


def test_a_standing_house_is_proven_cheaply_and_by_tests_alone():
    house, sandbox = example("stone_cottage"), Sandbox()
    sandbox.paste(house, CORNER)
    with opened(sandbox, box_of(house)) as world:
        before = len(sandbox.log)
        assert not differing(world, house, CORNER).any()
        sent = list(sandbox.log)[before:]
    assert len(sent) <= 300 * house.map(lambda state: state != AIR).sum() / 10_000
    assert all(each.startswith(("execute", "data get")) and " run " not in each for each in sent)


@pytest.mark.parametrize(("faults", "drop"), [(12, 0), (24, 15)])
def test_exactly_the_damaged_cells_are_found(faults, drop):
    house, sandbox = half_a_house(), Sandbox()
    specified = ~house.untouched
    solid, dice = house.map(lambda state: state != AIR), random.Random(faults)
    damage = {cell: dice.choice(["air", "sponge"]) for cell in dice.sample(cells_of(solid), faults)}
    damage |= dict.fromkeys(dice.sample(cells_of(specified & ~solid), faults // 2), "sponge")
    sandbox.paste(house.edited(damage), CORNER)
    with opened(sandbox, box_of(house)) as world:
        sandbox.faults.drop = drop
        assert cells_of(differing(world, house, CORNER)) == sorted(damage)
    assert bool(sandbox.faults.struck) == bool(drop)


def test_a_house_that_was_never_placed_is_counted_quickly():
    house, sandbox = example("stone_cottage"), Sandbox()
    solid = house.map(lambda state: state != AIR)
    with opened(sandbox, box_of(house)) as world:
        before = world.trips
        assert (differing(world, house, CORNER) == solid).all()
        assert world.trips - before < solid.sum() / 25


def test_a_missing_block_and_a_stray_one_do_not_cancel_out():
    hall = Build(grid=np.zeros((8, 8, 8), np.uint16), palette=(AIR,))
    standing = hall.edited({(5, 5, 5): "stone", (6, 6, 6): "cave_air"})
    assert wrong_cells(standing, hall.edited({(2, 2, 2): "stone"})) == [(2, 2, 2), (5, 5, 5)]


def test_only_what_the_game_changes_is_excused():
    wanted = row(
        "wheat[age=1]", "farmland", "air", "oak_leaves[persistent=true]", "oak_stairs", "grass_block"
    )
    drifted = row(
        "wheat[age=7]", "farmland[moisture=7]", "cave_air", "oak_leaves[persistent=true,distance=1]"
    )
    assert wrong_cells(drifted, replace(wanted, grid=wanted.grid[:4])) == []
    assert len(wrong_cells(drifted, replace(wanted, grid=wanted.grid[:4]), exact=True)) == 4
    broken = row("carrots[age=1]", "dirt", "water", "oak_leaves", "oak_stairs[facing=east]", "dirt")
    assert len(wrong_cells(broken, wanted)) == 6
    paved = Build(
        grid=np.array([[[0], [1]]], np.uint16), palette=(BlockState("grass_block"), BlockState("stone"))
    )
    assert wrong_cells(paved.edited({(0, 0, 0): "dirt"}), paved) == []


def test_sign_text_and_items_are_compared_by_meaning():
    from nbtlib import parse_nbt

    def furnished(line, count):
        sign = parse_nbt(f"""{{front_text:{{messages:['{line}','""','""','""']}}}}""")
        chest = parse_nbt(f'{{Items:[{{Slot:3b,id:"minecraft:apple",count:{count}}}]}}')
        return replace(row("oak_sign", "chest"), block_entities={(0, 0, 0): sign, (1, 0, 0): chest})

    wanted = furnished('{"text":"Inn"}', 2)
    assert wrong_cells(furnished('"Inn"', 2), wanted) == []
    assert wrong_cells(furnished('"Out"', 3), wanted) == [(0, 0, 0), (1, 0, 0)]
    assert wrong_cells(row("oak_sign", "chest"), wanted) == [(0, 0, 0), (1, 0, 0)]
    assert wrong_cells(row("oak_sign", "chest"), wanted, data=False) == []


def test_an_unloaded_site_is_an_error_and_not_a_verdict():
    with pytest.raises(ServerError, match="not loaded"):
        differing(world_of(Sandbox()), row("stone", "dirt"), (5000, 64, 5000))


@pytest.mark.parametrize("fault", ["drop", "disconnect"])
def test_a_forest_is_read_exactly_over_a_bad_connection(fault):
    sandbox, box = Sandbox(terrain="forest"), ((-7, 60, -6), (4, 81, 5))
    with opened(sandbox, box) as world:
        setattr(sandbox.faults, fault, 40)
        found = read_region(world, box)
        setattr(sandbox.faults, fault, 0)
        assert not markers_in(sandbox)
    assert any(state.name.endswith("_leaves") for state in found.palette)
    assert (texts(found) == texts(sandbox.snapshot(box))).all()


@pytest.mark.parametrize("dimension", ["minecraft:overworld", "minecraft:the_end"])
def test_any_block_is_read_with_all_its_properties(dimension):
    site, sandbox = jumble((4, 3, 4), 8, len(dimension)), Sandbox()
    sandbox.paste(site, CORNER, dimension=dimension)
    wanted = np.random.default_rng(0).random(site.size) < 0.8
    with opened(sandbox, box_of(site), dimension=dimension) as world:
        found = read_region(world, box_of(site), wanted=wanted)
    assert (found.untouched == ~wanted).all()
    assert (texts(found) == np.where(wanted, texts(site), "minecraft:air")).all()


def test_a_server_that_forbids_markers_is_still_read(monkeypatch):
    site, sandbox = jumble((4, 2, 4), 3, 1), Sandbox()
    sandbox.paste(site, CORNER)
    run = sandbox.run
    monkeypatch.setattr(
        sandbox, "run", lambda text: "Unable to summon entity" if "summon" in text else run(text)
    )
    with opened(sandbox, box_of(site)) as world:
        assert (texts(read_region(world, box_of(site))) == texts(site)).all()


def test_open_country_takes_few_trips_and_no_markers():
    sandbox, box = Sandbox(), ((0, 50, 0), (63, 89, 63))
    with opened(sandbox, box) as world:
        before = world.trips
        found = read_region(world, box)
        assert world.trips - before < 120
    assert (texts(found) == texts(sandbox.snapshot(box))).all()
    assert not any("summon" in each for each in sandbox.log)


def test_an_unknown_block_is_refused_only_where_it_is_wanted():
    from hearthwright.blocks.games import GAMES

    sandbox = Sandbox("1.21.4")
    site = Build(grid=np.zeros((5, 1, 5), np.uint16), palette=(AIR,))
    site = site.edited({(0, 0, 1): "resin_block", (3, 0, 3): "stone"})
    sandbox.paste(site, CORNER)
    with opened(sandbox, box_of(site), game=GAMES["1.21.1"]) as world:
        with pytest.raises(ServerError, match=r"block at -7 64 -4 is not one of Java 1\.21\.1"):
            read_region(world, box_of(site))
        assert not markers_in(sandbox)
        found = read_region(world, box_of(site), wanted=site.map(lambda state: state.name != "resin_block"))
    assert found[3, 0, 3].name == "stone"


def test_markers_go_after_a_cancel_and_so_do_those_of_a_killed_run():
    site, sandbox = jumble((5, 2, 5), 3, 1), Sandbox()
    sandbox.paste(site, CORNER)
    watcher = Watcher(lambda *_: markers_in(sandbox) and watcher.cancel())
    with opened(sandbox, box_of(site)) as world:
        with pytest.raises(Cancelled):
            read_region(world, box_of(site), watcher=watcher)
        assert not markers_in(sandbox)
        world.run(f'summon marker -5 64 -3 {{Tags:["{MARKER_TAG}"]}}')
        world.run('summon marker -5 64 -3 {Tags:["someone_elses"]}')
        read_region(world, (CORNER, CORNER))
        assert world.run("execute if entity @e[type=marker]").count == 1


def stock(world):
    """A chest past one reply and past the printed length of a list, and a sign with awkward words."""
    world.run("setblock 0 64 0 chest")
    for slot in range(20):
        custom = f'{{"minecraft:custom_data":{{note:"{"x" * 200} \\"]}} <...>",scale:1.5E-7f}}}}'
        item = f'{{Slot:{slot}b,id:"minecraft:paper",count:{slot + 1},components:{custom}}}'
        world.run(f"data modify block 0 64 0 Items append value {item}")
    path = 'Items[0].components."minecraft:custom_data".long'
    world.run(f"data modify block 0 64 0 {path} set value {list(range(140))}")
    lines = """['"§4it\\'s @a ü"','"} run kill"','""','""']"""
    world.run(f"setblock 1 64 0 oak_sign{{front_text:{{messages:{lines}}}}}")


@pytest.mark.parametrize(("version", "released"), [("1.21.1", False), ("1.21.1", True), ("1.21.11", True)])
def test_block_data_comes_back_exactly_from_storage_or_from_the_file(version, released, tmp_path):
    from hearthwright import load, save

    sandbox, box = Sandbox(version), ((0, 64, 0), (1, 64, 0))
    with opened(sandbox, box) as world:
        stock(world)
        before = sandbox.snapshot(box).block_entities
        save(save_block_data(world, read_region(world, box), box[0], "7"), tmp_path / "backup.schem")
        world.run(
            """data merge block 0 64 0 {Items:[{Slot:26b,id:"minecraft:dirt",count:1}],CustomName:'"New"'}"""
        )
        world.run("""data merge block 1 64 0 {front_text:{messages:['"a"','"b"','"c"','"d"']}}""")
        if released:
            release_block_data(world, "7")
            assert "backup_7" not in sandbox.run("data get storage hearthwright:backups")
    backup = load(tmp_path / "backup.schem")
    with opened(sandbox, box) as world:
        assert restore_block_data(world, backup, box[0], "7") == []
        assert sandbox.snapshot(box).block_entities == before
        sent = len(sandbox.log)
        assert restore_block_data(world, backup, box[0], "7") == []
        assert all(each.startswith("data get") for each in list(sandbox.log)[sent:])
    assert not sandbox.drops


def test_data_that_cannot_be_saved_or_restored_is_reported(monkeypatch):
    sandbox, box = Sandbox(), ((0, 64, 0), (0, 64, 0))
    with opened(sandbox, box) as world:
        world.run("setblock 0 64 0 barrel")
        backup = read_region(world, box)
        assert restore_block_data(world, backup, box[0], "never-saved") == [box[0]]
        run = sandbox.run
        monkeypatch.setattr(
            sandbox, "run", lambda text: "Modified storage x" if "set from" in text else run(text)
        )
        with pytest.raises(ServerError, match="barrel at 0 64 0 cannot be saved"):
            save_block_data(world, backup, box[0], "1")


def test_occupants_are_told_apart_and_moved_unhurt():
    sandbox = Sandbox()
    sandbox.join("Alex", (2.5, 64, 2.5))
    with opened(sandbox, ((-16, 64, -16), (31, 64, 31))) as world:
        world.run("fill -4 63 6 9 63 9 lava")
        for what in ("cow 1 64 1", "cow 20 64 20", "item_frame 3 65 3", 'pig 2 64 2 {Tags:["ours"]}'):
            world.run(f"summon {what}")
        sandbox.faults.drop = 7
        found = occupants(world, YARD, ignoring="ours")
        assert [(each.kind, each.name) for each in found] == [
            ("player", "Alex"),
            ("animal", "Cow"),
            ("fixture", "Item Frame"),
        ]
        assert [each.name for each in move_out(world, YARD, ignoring="ours")] == ["Cow"]
        assert locate(world, "Alex").cell == (2, 64, 2)
        assert [each.name for each in move_out(world, YARD, players=True, ignoring="ours")] == ["Alex"]
        x, y, z = locate(world, "Alex").cell
        assert sandbox.snapshot(((x, y - 1, z), (x, y, z)))[0, 0, 0].name == "grass_block"
        assert remove_tagged(world, "ours") == 1
        assert [each.kind for each in occupants(world, YARD)] == ["fixture"]
        assert world.run("execute if entity @e[type=cow]").count == 2


def test_a_fish_is_moved_only_to_water():
    with opened(Sandbox(), ((-16, 64, -16), (31, 64, 31))) as world:
        world.run("summon cod 1 64 1")
        with pytest.raises(ServerError, match="no water near the site for Cod at 1 64 1"):
            move_out(world, YARD)
        world.run("fill 8 64 -3 8 64 8 water")
        move_out(world, YARD)
        assert [each.name for each in occupants(world, ((8, 64, -3), (8, 64, 8)))] == ["Cod"]


def test_a_player_is_located_by_a_valid_name_only():
    sandbox = Sandbox()
    sandbox.join("Alex", (0.5, 64, 0.5))
    world = world_of(sandbox)
    world.run("execute in minecraft:the_nether run tp Alex -0.5 70 12000000.5 -100 0")
    player = locate(world, " Alex ")
    assert (player.cell, player.dimension, player.facing) == (
        (-1, 70, 12000000),
        "minecraft:the_nether",
        "east",
    )
    with pytest.raises(HearthwrightError, match=r"Steve is not online\. Online now: Alex"):
        locate(world, "Steve")
    sent = len(sandbox.log)
    for name in ("@a", "Alex Pos", "", "x" * 17):
        with pytest.raises(HearthwrightError, match="not a player's name"):
            locate(world, name)
    assert len(sandbox.log) == sent
