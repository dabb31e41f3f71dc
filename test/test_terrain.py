"""Terrain, the Country that settlements are built on, and ground read from blocks."""

import json
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from contracts import planned
from scipy import ndimage
from sweep_terrain import broken_rows, spills

from hearthwright import (
    Design,
    DesignError,
    FileError,
    Ground,
    Terrain,
    Volume,
    generate,
    load_ground,
    save,
    save_design,
    validate,
)
from hearthwright.blocks.state import AIR, block
from hearthwright.cli import main
from hearthwright.settlement.country import Country
from hearthwright.workshop.files.grounds import survey_in

COTTAGE = Design("Cottage", volumes=Volume("hall", width=7, depth=7))
KINDS = {
    "oasis": ("plains", None, "desert"),
    "estuary": ("hills", ("coast", "river"), None),
    "rapids": ("mountains", "river", "snowy"),
    "canyon": ("canyon", None, None),
    "volcano": ("volcano", None, None),
    "downs": ("hills", "none", None),
}


def small(kind, **more):
    landform, water, climate = KINDS[kind]
    return Terrain(landform, water=water, climate=climate, **{"width": 44, "depth": 40, **more})


@cache
def built(kind):
    return generate(small(kind), 1)


def names(build):
    return {state.name for state in build.palette}


@pytest.mark.parametrize("kind", KINDS)
def test_it_is_sound_holds_its_fluids_and_meets_the_contract(kind):
    build = built(kind)
    assert build.size[::2] == (44, 40)
    assert not validate(build).findings
    assert not spills(build)
    assert not broken_rows(build)


def test_a_stack_of_rectangles_breaks_all_three_rows():
    stack, _ = planned("0 0 0 43 9 39 air", "2 0 2 41 3 37 stone", "6 4 6 37 5 33 stone")
    rules = {rule for rule, _ in broken_rows(stack)}
    assert rules == {"contract/silhouette", "contract/edge_irregularity", "contract/block_mix_ratios"}


def test_a_breached_bank_is_seen_to_spill_and_drained_lava_is_missed():
    build = built("volcano")
    x, y, z = np.argwhere(build.map(lambda state: state.name == "water"))[0].tolist()
    (breach,) = (
        each for each in validate(build.edited({(x - 1, y, z): AIR})).findings if each.rule == "fluids"
    )
    assert (breach.severity, breach.position) == ("error", (x, y, z))
    unknown = build.untouched.copy()
    unknown[x - 1, y, z] = True
    held_by_the_world = replace(build.edited({(x - 1, y, z): AIR}), untouched=unknown)
    assert "fluids" not in {each.rule for each in validate(held_by_the_world).findings}
    assert spills(held_by_the_world)
    x, y, z = min(np.argwhere(build.map(lambda state: state.name == "lava")).tolist(), key=lambda at: at[1])
    assert any(
        "lava would flow" in each.message for each in validate(build.edited({(x, y - 1, z): AIR})).findings
    )
    lava = map(tuple, np.argwhere(build.map(lambda state: state.name == "lava")).tolist())
    assert "lava" in validate(build.edited(dict.fromkeys(lava, "stone"))).findings[0].message


def test_each_kind_has_its_own_blocks():
    assert {"sand", "water", "jungle_leaves"} <= names(built("oasis"))
    assert {"snow_block", "snow", "spruce_leaves"} <= names(built("rapids"))
    assert len({name for name in names(built("canyon")) if name.endswith("terracotta")}) > 3
    assert "water" not in names(built("downs"))
    bare = names(generate(small("downs", planting="none"), 1))
    assert not bare & {"short_grass", "oak_leaves", "birch_leaves"}
    cherries = names(generate(small("downs", trees="cherry"), 1))
    assert {name for name in cherries if name.endswith("_wood")} == {"cherry_wood"}


@pytest.mark.parametrize(("kind", "relief"), [("oasis", 2), ("rapids", 31), ("volcano", 17)])
def test_relief_is_exact(kind, relief):
    ground = small(kind, relief=relief).ground(4)
    assert np.ptp(ground.heights + ground.water) == relief


def test_a_river_crosses_the_land_and_steps_down_a_mountain():
    wet = Terrain(width=44, depth=40).ground(0).water > 0
    assert ndimage.label(wet)[1] == 1
    assert ndimage.label(~wet)[1] > 1
    ground = small("rapids").ground(1)
    assert len(np.unique((ground.heights + ground.water)[ground.water > 0])) > 1


def test_a_seed_gives_the_same_land_in_any_game():
    again, old = generate(small("estuary"), 1), generate(small("estuary"), 1, game="1.20.1")
    assert np.array_equal(again.grid, built("estuary").grid)
    assert names(old) ^ names(again) == {"grass", "short_grass"}
    assert not np.array_equal(small("estuary").ground(2).heights, small("estuary").ground(1).heights)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"landform": "mountain"}, "mountains"),
        ({"width": 257}, "256"),
        ({"water": ("none", "lake")}, "both none and some"),
        ({"landform": "volcano", "relief": 4}, "at least 12"),
        ({"width": 32, "relief": 60}, "at most 32"),
    ],
)
def test_what_cannot_be_honoured_is_refused(fields, words):
    with pytest.raises(DesignError, match=words):
        generate(Terrain(**fields))


def test_a_landform_rises_from_given_ground_and_leaves_obstacles_alone():
    obstacles = np.zeros((48, 48), bool)
    obstacles[36:40, 36:40] = True
    ground = Ground(np.full((48, 48), 70), obstacles=obstacles)
    build = generate(Terrain("volcano", relief=14), 2, ground=ground)
    x, y, z = build.ground_corner
    assert validate(build).ok and not spills(build) and "lava" in names(build)
    assert y + load_ground(build).heights.max() == pytest.approx(84, abs=1)
    assert build.untouched[
        obstacles[x:, None, z:][: build.size[0], :, : build.size[2]].repeat(build.size[1], 1)
    ].all()
    with pytest.raises(DesignError, match="not flooded"):
        generate(Terrain(water="lake"), ground=ground)


def test_grading_blends_its_banks_keeps_what_was_built_and_lets_no_water_out():
    country = Country(Ground(np.full((32, 32), 64), water=np.pad(np.full((4, 4), 2), ((2, 26), (2, 26)))), 1)
    pad = np.zeros(country.area, bool)
    pad[16:22, 16:22] = True
    level = 68 + country.lift
    country.canvas.put((18, level, 18), block("bricks"))
    country.grade(pad, level)
    assert (country.heights[pad] == level).all() and country.taken[pad].all()
    assert np.abs(np.diff(country.heights[10:], axis=0)).max() <= 2
    assert (country.canvas[18, level, 18].name, country.canvas[19, level, 18].name) == (
        "bricks",
        "grass_block",
    )
    build = country.finish("Mound")
    assert min(build.ground_corner[::2]) > 6 and validate(build).ok

    slab = Country(small("estuary"), 1)
    trench = ndimage.binary_dilation(slab.water > 0) & (slab.water == 0)
    slab.grade(trench, slab.heights - 2, slope=None)
    assert not spills(slab.finish("Trench"))


def test_given_ground_is_left_alone_under_a_crown_and_over_a_cave():
    country = Country(Ground(np.full((40, 24), 64)), 1, footroom=12)
    assert country.grow_tree((10, 12), "oak", height=9)
    country.canvas.put((30, 56 + country.lift, 12), block("bricks"))
    build = country.finish("Works")
    x, y, z = build.ground_corner
    crown = build.map(lambda state: state.name.endswith("leaves")).any(axis=1)
    assert 0 < (~build.untouched[:, 64 - y]).sum() < crown.sum()
    assert build[30 - x, 56 - y, 12 - z].name == "bricks" and build.untouched[30 - x, 58 - y :].all()


def test_a_schematics_ground_is_the_terrains_own_under_its_trees(tmp_path):
    save(built("estuary"), path := tmp_path / "land.schem")
    read, made, inner = load_ground(path), small("estuary").ground(1), np.s_[10:-10, 10:-10]
    assert not read.obstacles[inner].any() and read.obstacles[0, 0]
    assert (read.heights == made.heights - 3)[inner].mean() > 0.9
    assert (read.water == made.water)[inner].mean() > 0.9
    top = int(read.heights[20, 20] + read.water[20, 20])
    assert load_ground(built("estuary").edited({(20, top + 1, 20): "bricks"})).obstacles[20, 20]
    with pytest.raises(FileError, match="no soil"):
        load_ground(planned("0 0 0 4 4 4 bricks")[0])


@pytest.mark.parametrize("source", ["terrain", "schematic", "survey"])
def test_a_house_meets_the_ground_wherever_that_came_from(source, tmp_path):
    survey = replace(survey_in(built("downs")), origin=(100, 200))
    survey.save(tmp_path / "survey.toon")
    ground = {
        "terrain": lambda: small("downs").ground(1),
        "schematic": lambda: load_ground(built("downs")),
        "survey": lambda: load_ground(tmp_path / "survey.toon"),
    }[source]()
    house = generate(COTTAGE, 1, ground=ground)
    assert validate(house).ok
    x, y, z = np.add(house.ground_corner, house.layout.approach[0])
    assert abs(y - 1 - ground.heights[x, z]) <= 1


def test_the_command_line_builds_on_a_schematic(tmp_path, capsys):
    save(built("downs"), land := tmp_path / "land.litematic")
    save_design(COTTAGE, design := tmp_path / "cottage.json")
    assert main(["build", str(design), "--ground", str(land), "-o", str(tmp_path / "a.schem"), "--json"]) == 0
    x, y, z = json.loads(capsys.readouterr().out)["at"]
    near = load_ground(land).heights[max(x - 8, 0) : x + 9, max(z - 8, 0) : z + 9]
    assert near.min() < y <= near.max() + 1


def test_a_house_leaves_a_peak_for_level_ground_unless_its_site_is_stated():
    peak = Ground((60 - 4 * np.hypot(*(np.indices((72, 72)) - 30))).clip(0))
    house = generate(COTTAGE, 1, ground=peak)
    x, _, z = np.add(house.ground_corner, house.layout.doors[0].position)
    assert validate(house).ok and peak.heights[x, z] == 0
    with pytest.raises(DesignError, match="too steep"):
        generate(COTTAGE, 1, ground=replace(peak, site=(36, 30)))
    with pytest.raises(DesignError, match="not a column"):
        replace(peak, site=(72, 0))
