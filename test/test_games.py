"""The games, their blocks carried from one to another, and the checks and pictures on any of them."""

import re
import subprocess
import sys
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest
from example_houses import FOLDER, example

from hearthwright import Choice, Design, Limits, Materials, Volume, generate, validate
from hearthwright.blocks.fire import burns
from hearthwright.blocks.games import GAMES, game_named, game_of
from hearthwright.blocks.registry import FULL_CUBE, all_blocks, registry
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.blocks.support import needs
from hearthwright.cli.client import load_client
from hearthwright.model.build import Build
from hearthwright.model.errors import DesignError, TranslationError
from hearthwright.preview.builtin.textures import material, recipes
from hearthwright.preview.looks import Looks
from hearthwright.preview.pack import open_assets
from hearthwright.preview.scene import stage
from hearthwright.translation.java import translate
from hearthwright.translation.states import spelt_for, translate_state
from hearthwright.translation.substitutes import substituted

parse = BlockState.parse
NEWER = sorted(all_blocks().names - registry().names - {"iron_chain"})


def row(version, *states):
    """The states side by side, on grass."""
    grid = np.zeros((len(states), 3, 1), np.uint16)
    grid[:, 0] = 1
    build = Build(grid=grid, palette=(AIR, parse("grass_block")), data_version=version)
    return build.edited({(x, 1, 0): state for x, state in enumerate(states)})


def faults(build):
    return [(found.rule, found.severity) for found in validate(build).findings if found.severity != "note"]


def names(build):
    return {build.palette[number].name for number in np.unique(build.grid)}


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("java-1.21.4", "1.21.4"),
        (" Java 1.21 ", "1.21.1"),
        ("26.1.2", "26.1"),
        ("1.20.0", "1.20.1"),
        ("java", "1.21.1"),
    ],
)
def test_a_game_is_named_as_people_type_it(typed, name):
    assert game_named(typed) is GAMES[name]


@pytest.mark.parametrize("typed", ["", "1.19.4", "1.20.6", "1.2", "27.1", "latest"])
def test_another_version_is_refused_with_the_list(typed):
    with pytest.raises(ValueError, match=re.escape(", ".join(GAMES))):
        game_named(typed)


def test_a_file_is_judged_by_the_next_game_that_has_all_its_blocks():
    assert [game_of(version).name for version in (500, 3465, 3953, 4082, 9000)] == [
        "1.20.1",
        "1.20.1",
        "1.21.1",
        "1.21.4",
        "26.1",
    ]
    assert all(registry(game).data_version == game.data_version for game in GAMES.values())
    assert "tuff_bricks" not in registry("1.20.4")  # only in its experimental datapack


def test_naming_a_game_loads_no_numpy():
    code = "import sys, hearthwright.blocks.games; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_every_state_of_every_game_has_a_valid_state_in_every_other():
    """A block that two games define alike is tried once for them, and an unchanged one by its default."""
    tried = set()
    for source, target in product(GAMES.values(), repeat=2):
        for name, record in registry(source).records.items():
            domains, theirs = record["properties"], registry(target).records.get(name, {}).get("properties")
            if (case := (name, str(domains), str(theirs), theirs is None and target)) in tried:
                continue
            tried.add(case)
            for values in product(*domains.values()) if domains != theirs else [()]:
                state = BlockState(name, tuple(zip(domains, values, strict=False)))
                made = translate_state(state, source.data_version, target) or substituted(
                    spelt_for(state, source.data_version, target), target
                )
                assert made, (state, target)
                assert not registry(target).problems(made), (state, target)
                was_cube = registry(source).shape(state) == FULL_CUBE
                assert (registry(target).shape(made) == FULL_CUBE) == was_cube, (state, made)
                assert made.name != "air" or name == "air"


@pytest.mark.parametrize(
    ("version", "old", "game", "new"),
    [
        (2586, "grass", "1.21.1", "short_grass"),
        (2586, "grass_path", "26.1", "dirt_path"),
        (3955, "short_grass", "1.20.1", "grass"),
        (2566, "chain", "26.1", "iron_chain[axis=y]"),
        (4790, "iron_chain[axis=x]", "1.21.8", "chain[axis=x]"),
        (1631, "wall_sign[facing=east]", "1.21.1", "oak_wall_sign[facing=east]"),
        (1631, "stone_slab[type=top]", "1.21.1", "smooth_stone_slab[type=top]"),
        (1976, "stone_slab[type=top]", "1.21.1", "stone_slab[type=top]"),
        (500, "grass[snowy=false]", "1.21.1", "grass_block"),
        (2586, "cauldron[level=2]", "1.21.1", "water_cauldron[level=2]"),
        (2586, "cauldron[level=0]", "1.21.1", "cauldron"),
        (2230, "brick_wall[east=true,west=false]", "1.21.1", "brick_wall[east=low,west=none]"),
        (2230, "jigsaw[facing=up]", "1.21.1", "jigsaw[orientation=up_north]"),
        (2230, "redstone_wire[east=up]", "1.21.1", "redstone_wire[east=up,west=side,north=none]"),
        (4189, "creaking_heart[active=true]", "26.1", "creaking_heart[creaking_heart_state=awake]"),
        (4786, "creaking_heart[creaking_heart_state=dormant]", "1.21.4", "creaking_heart[active=true]"),
        (3955, "oak_sign", "26.1", "oak_sign[rotation=0]"),
    ],
)
def test_renamed_blocks_and_changed_properties(version, old, game, new):
    build = translate(row(version, old), game)
    assert build[0, 1, 0] == registry(game).complete(parse(new))
    assert build.data_version == GAMES[game].data_version
    assert [note.severity for note in build.notes] == ["note"] * (parse(old).name != parse(new).name)


def test_a_lacking_block_is_an_error_or_a_listed_substitute():
    build = row(
        4189, "tuff_brick_stairs[facing=east,half=top]", "tuff_brick_stairs", "pale_oak_door[hinge=right]"
    )
    with pytest.raises(TranslationError) as raised:
        translate(build, "1.20.1")
    assert "tuff_brick_stairs x2 (substitute: stone_brick_stairs), pale_oak_door x1" in raised.value.message
    assert "--substitute, or --replace OLD=NEW" in raised.value.remedy
    made = translate(build, "1.20.1", substitute=True)
    assert made[0, 1, 0] == registry().complete(parse("stone_brick_stairs[facing=east,half=top]"))
    assert made[2, 1, 0] == registry().complete(parse("birch_door[hinge=right]"))
    assert [(note.severity, note.position) for note in made.notes] == [
        ("warning", (0, 1, 0)),
        ("warning", (2, 1, 0)),
    ]
    assert "(2 in all)" in made.notes[0].message
    for report in validate(made), validate(made), validate(made, rules={"mine:none": lambda _: []}):
        assert [found for found in report.findings if found.rule == "translation"] == list(made.notes)


def test_a_block_that_no_table_knows_is_never_guessed_at():
    with pytest.raises(TranslationError, match=r"wobble x1 \(no substitute\)"):
        translate(row(9000, "wobble"), "26.1", substitute=True)


def test_a_lost_property_and_a_modded_block_are_reported():
    made = translate(
        row(3955, "player_head[powered=true]", "zombie_head[powered=false]", "mod:pipe[a=b]"), "1.20.1"
    )
    assert made[2, 1, 0] == parse("mod:pipe[a=b]")
    assert [("powered=true" in n.message, "mod:pipe" in n.message) for n in made.notes] == [(1, 0), (0, 1)]


def test_replacing_keeps_what_fits_and_touches_nothing_else_in_the_same_game():
    build = row(3955, "oak_fence[east=true]", "mod:log[axis=x]", "oak_stairs")
    assert translate(build, "1.21.1") is build
    made = translate(
        build,
        "1.21.1",
        replace={"Minecraft:Oak_Fence": "brick_wall", "mod:log": "oak_log", "oak_stair": "stone"},
    )
    assert (made[0, 1, 0].get("east"), made[1, 1, 0], made[2, 1, 0]) == (
        "low",
        parse("oak_log[axis=x]"),
        build[2, 1, 0],
    )
    assert (made.notes[-1].severity, made.notes[-1].remedy) == ("warning", "Did you mean 'oak_stairs'?")


@pytest.mark.parametrize(
    "pair", [("stone", "tuff_bricks"), ("stone", "oak_log[axis=w]"), ("stone", ""), ("a[b=c]", "stone")]
)
def test_a_bad_replacement_is_refused(pair):
    with pytest.raises(TranslationError):
        translate(row(3955, "stone"), "1.20.1", replace=dict([pair]))


@pytest.mark.parametrize(
    ("version", "state", "expected"),
    [
        (2586, "grass", []),
        (2230, "cobblestone_wall[east=true]", []),
        (2586, "cauldron[level=1]", []),
        (4790, "iron_chain", []),
        (4790, "copper_lantern", []),
        (500, "pale_oak_planks", []),
        (4790, "copper_lantern[hanging=true]", [("support", "error")]),
        (1631, "wall_sign[facing=east]", [("support", "error")]),
        (4189, "pale_oak_door", [("pairs", "error")]),
        (3465, "tuff_bricks", [("states", "error")]),
        (2586, "oak_stairs[facing=up]", [("states", "error")]),
        (4189, "mod:brick", [("states", "warning")]),
    ],
)
def test_blocks_are_judged_by_their_own_game(version, state, expected):
    assert faults(row(version, "air", state, "air")) == expected


def test_a_house_of_newer_blocks_is_judged_as_one_of_older():
    newer = {
        "lantern": "copper_lantern",
        "chain": "copper_chain",
        "spruce_door": "pale_oak_door",
        "oak_door": "pale_oak_door",
    }
    house = example("stone_cottage")
    made = translate(house, "26.1", replace={old: new for old, new in newer.items() if old in names(house)})
    assert "copper_lantern" in names(made)
    iron, copper = (translate(made, "26.1", replace={"glass_pane": f"{m}_bars"}) for m in ("iron", "copper"))
    assert faults(iron) == faults(copper)
    assert faults(made) == []
    assert ("light", "error") in faults(translate(made, "26.1", replace={"copper_lantern": "copper_chain"}))
    assert validate(translate(made, "1.20.1", substitute=True)).ok


def test_newer_blocks_have_rules_and_looks():
    looks = Looks(open_assets("builtin"))
    for state in map(BlockState, NEWER):
        assert all_blocks().shape(state) or needs(state), state
        assert any(quad.texture.pixels[..., 3].any() for quad in looks.of(state).mesh), state
        own = state.name.removeprefix("waxed_")
        assert own not in recipes() or material(state.name) == own
        assert material(state.name) != "unknown", state
    assert burns(parse("pale_oak_planks"))


def test_an_old_file_is_drawn_as_its_translation_is():
    old = row(
        1631, "grass", "grass_path", "sign", "stone_slab", "cauldron[level=3]", "cobblestone_wall[east=true]"
    )
    first, second = (stage(each, Looks(open_assets("builtin"))) for each in (old, translate(old, "26.1")))
    assert all(np.array_equal(a, b) for a, b in zip(first.geometry, second.geometry, strict=True))


@cache
def tuff_house():
    return generate(hut(materials=Materials(wall="tuff_bricks", roof="polished_tuff")))


def hut(**fields):
    return Design("Hut", volumes=(Volume("hut", width=9, depth=7),), **fields)


@pytest.mark.parametrize(("name", "game"), [("stone_cottage", "1.20.1"), ("wizards_tower", "26.1")])
def test_an_example_is_the_same_house_in_another_game(name, game):
    build = generate(load_client(FOLDER / f"{name}.py").design, game=game)
    assert build.data_version == GAMES[game].data_version
    assert validate(build).findings == ()
    assert np.array_equal(build.grid, translate(example(name), game).grid)


def test_requirements_follow_their_substitutes():
    made = translate(tuff_house(), "1.20.1", substitute=True)
    assert validate(made).ok
    assert not validate(replace(made, layout=tuff_house().layout)).ok


def test_a_stated_material_that_the_game_lacks_is_refused():
    with pytest.raises(DesignError, match=r"tuff_bricks, which Java 1\.20\.1 does not have") as raised:
        generate(hut(materials=Materials(wall="tuff_bricks")), game="1.20.1")
    assert raised.value.fields == ("materials/wall",)
    with pytest.raises(DesignError, match="not a supported"):
        generate(hut(), game="1.8")


@pytest.mark.parametrize(
    "fields",
    [
        {"materials": Materials(wall=Choice("polished_tuff", "tuff_bricks", "chiseled_tuff", "brick"))},
        {"materials": Materials(wall="tuff", base="tuff"), "limits": Limits(avoid=("andesite",))},
    ],
)
def test_open_choices_bind_to_the_game(fields):
    assert not names(generate(hut(**fields))) <= {*registry("1.20.4").names}
    build = generate(hut(**fields), game="1.20.4")
    assert names(build) <= {*registry("1.20.4").names}
    assert faults(build) == [("translation", "warning")]
