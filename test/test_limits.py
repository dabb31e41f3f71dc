import json
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from hearthwright import (
    Choice,
    Design,
    DesignError,
    Feature,
    Join,
    Level,
    Limits,
    Materials,
    Room,
    Site,
    Volume,
    generate,
    load,
    save_design,
    validate,
)
from hearthwright.architecture.limits.stand_ins import stand_in
from hearthwright.cli import main
from hearthwright.design.limits import excluded

HOUSE = Design("House", volumes=Volume("house"))
HUT = Design("Hut", volumes=Volume("hall", width=11, depth=9, levels=Level(("living", "sleeping"))))
WINGED = Design("Winged", volumes=(Volume("hall"), Volume("wing", join=Join("hall", "east"))))
# Written apart from the library's own table.
LATE = "nether|quartz|crimson|warped|blackstone|prismarine|sea_lantern|glowstone|shroomlight|end_rod|bamboo"


def limited(design, seed=0, **limits):
    build = generate(replace(design, limits=Limits(**limits)), seed)
    assert [finding for finding in validate(build).findings if finding.severity == "error"] == []
    return build


def named(build, pattern):
    names = {build.palette[number].name for number in np.unique(build.grid)}
    return sorted(name for name in names if re.search(pattern, name))


def hut(**fields):
    return replace(HUT, volumes=replace(HUT.volumes[0], **fields))


@pytest.mark.parametrize(
    ("design", "plot", "seed"),
    [
        *((HOUSE, (15, 17), seed) for seed in range(6)),
        *((HOUSE, plot, 1) for plot in ((9, 9), (10, 11), (9, 30), (30, 11), (48, 40))),
        (WINGED, (20, 17), 0),
        (Design("Burrow", volumes=Volume("hall", envelope="earth")), (22, 22), 0),
        (replace(HUT, site=Site(terrain="shore", trees="oak", features="well")), (26, 26), 0),
    ],
)
def test_a_plot_bounds_every_block_of_a_home(design, plot, seed):
    build = limited(design, seed, plot=plot)
    assert build.size[0] <= plot[0]
    assert build.size[2] <= plot[1]
    assert named(build, "_bed$")


def test_a_plot_picks_among_choices_and_changes_no_stated_size():
    for seed in range(3):
        (hall,) = limited(hut(width=Choice(11, 21, 25)), seed, plot=(15, 17)).layout.design["volumes"]
        assert (hall["width"], hall["depth"]) == (11, 9)


@pytest.mark.parametrize(
    ("word", "banned", "allowed"),
    [
        ("oak", "stripped_oak_log", "dark_oak_log"),
        ("stone", "mossy_stone_bricks", "cobblestone"),
        ("brick", "bricks", "terracotta"),
        ("Iron Bars", "iron_bars", "iron_door"),
        ("minecraft:lantern", "soul_lantern", "jack_o_lantern"),
    ],
)
def test_an_avoided_word_matches_whole_words(word, banned, allowed):
    names = excluded(Limits(avoid=word))
    assert banned in names
    assert allowed not in names


@pytest.mark.sweep(every=2)
@pytest.mark.parametrize(
    ("avoid", "pattern"),
    [
        (("spruce", "dark_oak"), "spruce|dark_oak"),
        (("lantern", "chain"), "^lantern|chain"),
        (("lantern", "torch"), "^lantern|torch$"),
        (("stone", "cobblestone"), "(^|_)(cobble)?stone"),
        (("grass", "leaves", "dirt"), "(^|_)grass|leaves|dirt"),
        (("furnace", "barrel", "campfire"), "furnace|barrel|campfire"),
        (("pot", "composter", "fence"), "_pot$|composter|fence"),
    ],
)
def test_avoided_blocks_leave_walls_furniture_and_site(avoid, pattern, unlimited):
    assert any(named(build, pattern) for build in unlimited)
    for seed in range(len(unlimited)):
        assert named(limited(HOUSE, seed, avoid=avoid), pattern) == []


@pytest.fixture(scope="module")
def unlimited():
    return [generate(HOUSE, seed) for seed in range(2)]


def test_the_library_chooses_no_feature_that_needs_an_avoided_block():
    for seed in range(6):
        assert named(limited(HUT, seed, avoid="water"), "water") == []


@pytest.mark.parametrize("palette", ["red_farm", "verdigris", "modern", "harvest"])
def test_the_early_tier_rebinds_a_palette(palette):
    design = replace(HOUSE, materials=Materials(palette=palette))
    assert named(generate(design), f"{LATE}|mangrove")
    assert named(limited(design, tier="early"), f"{LATE}|mangrove") == []


def test_a_choice_passes_over_what_is_ruled_out():
    materials, site = Materials(roof=Choice("warped", "slate")), Site(paving=Choice("gravel", "path"))
    for seed in range(3):
        design = limited(replace(HUT, materials=materials, site=site), seed, tier="early", avoid="gravel")
        assert design.layout.design["materials"]["roof"] == "slate"
        assert design.layout.design["site"]["paving"] == "path"


def test_a_stand_in_keeps_the_shape_and_the_hue_and_is_no_scarcer():
    assert stand_in("spruce_door", excluded(Limits(avoid="spruce"))) in ("oak_door", "dark_oak_door")
    other = stand_in("mangrove_stairs", excluded(Limits(avoid="mangrove")))
    assert other.endswith("_stairs")
    assert not re.search(LATE, other)


@pytest.mark.parametrize(
    "design",
    [
        replace(HUT, site=Site(features="well", trees="oak")),
        replace(HUT, site=Site(terrain="water")),
        replace(HUT, site=Site(terrain="slope")),
    ],
)
def test_a_house_without_its_site_leaves_the_ground_to_the_world(design):
    build = limited(design, site=False)
    ground = np.moveaxis(build.grid, 1, 0)[: build.anchor[1]]
    assert not {build.palette[number].name for number in np.unique(ground)} & {"grass_block", "dirt", "water"}
    assert build.layout.on_world_ground
    assert build.untouched[:, 0].any()
    assert "well" not in [part.kind for part in build.layout.components]


@pytest.mark.parametrize("limits", [{"site": False}, {"tier": "early"}])
def test_no_mushroom_outlasts_its_podzol(limits):
    build = limited(Design("Stump", volumes=Volume("hall", envelope="roots")), **limits)
    for x, y, z in np.argwhere(build.map(lambda state: state.name in ("red_mushroom", "brown_mushroom"))):
        assert build[x, y - 1, z].name == "podzol"


def test_the_checks_hold_a_build_to_its_limits():
    build = limited(HOUSE, plot=(15, 17), avoid="copper", tier="early")
    corner = 0, build.size[1] - 1, 0
    for name, field in ("copper_block", "limits/avoid"), ("netherrack", "limits/tier"):
        assert any(field in each.message for each in validate(build.edited({corner: name})).findings)


@pytest.mark.parametrize(
    ("design", "limits", "fields"),
    [
        (HOUSE, {"plot": (7, 7)}, {"limits/plot"}),
        (HOUSE, {"plot": (8, 10)}, {"limits/plot"}),
        (hut(width=21), {"plot": (15, 17)}, {"limits/plot", "hall/width"}),
        (replace(HUT, site=Site(margin=6)), {"plot": (15, 30)}, {"limits/plot", "hall/width", "site/margin"}),
        (
            replace(HUT, site=Site(features="windmill")),
            {"plot": (15, 17)},
            {"limits/plot", "site/features/0"},
        ),
        (
            replace(HUT, materials=Materials(roof="warped")),
            {"tier": "early"},
            {"limits/tier", "materials/roof"},
        ),
        (hut(levels=Level("alchemy")), {"tier": "early"}, {"limits/tier", "hall/levels/0/rooms"}),
        (
            hut(levels=Level(Room("living", furnishings="jukebox"))),
            {"avoid": "jukebox"},
            {"limits/avoid", "hall/levels/0/rooms"},
        ),
        (hut(chimney=True), {"avoid": "campfire"}, {"limits/avoid", "hall/chimney"}),
        (HUT, {"avoid": "glass"}, {"limits/avoid", "volumes"}),
        (replace(HUT, site=Site(trees="cherry")), {"tier": "early"}, {"limits/tier", "site/trees"}),
        (replace(HUT, site=Site(paving="gravel")), {"avoid": "gravel"}, {"limits/avoid", "site/paving"}),
        (replace(HUT, site=Site(boundary="hedge")), {"avoid": "leaves"}, {"limits/avoid", "site/boundary"}),
        (replace(HUT, site=Site(terrain="shore")), {"avoid": "water"}, {"limits/avoid", "site/terrain"}),
        (replace(HUT, site=Site(features="well")), {"avoid": "water"}, {"limits/avoid", "site/features/0"}),
        (
            replace(HUT, site=Site(features=Feature("field", crop="wheat"))),
            {"avoid": "wheat"},
            {"limits/avoid", "site/features/0/crop"},
        ),
    ],
)
def test_a_contradiction_names_its_fields_and_a_remedy(design, limits, fields):
    with pytest.raises(DesignError) as refusal:
        generate(replace(design, limits=Limits(**limits)))
    assert set(refusal.value.fields) == fields
    assert refusal.value.remedy


@pytest.fixture
def build_command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    save_design(replace(HOUSE, limits=Limits(plot=(40, 40), avoid="spruce")), "house.json")

    def call(*words):
        code = main(["build", "house.json", *words, "--json"])
        return code, json.loads(capsys.readouterr().out)

    return call


@pytest.mark.parametrize("plot", [["15x17"], ["15X17"], ["15 x 17"], ["15", "x", "17"], ["15\u00d717"]])
def test_a_plot_is_read_as_people_write_it(build_command, plot):
    code, answer = build_command("--plot", *plot)
    assert (code, answer["size"][::2]) == (0, [15, 17])


def test_the_flags_add_to_the_limits_of_the_design(build_command):
    flags = (
        "--plot",
        "15x17",
        "--avoid",
        "lantern, wool,",
        "--avoid",
        "copper",
        "--tier",
        "early",
        "--no-site",
    )
    assert build_command(*flags)[0] == 0
    build = load("output.litematic")
    assert build.size[0] <= 15
    assert build.size[2] <= 17
    assert named(build, f"spruce|^lantern|wool|copper|^dirt$|{LATE}") == []


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("--plot", "15"), "such as 15x17"),
        (("--plot", "5x5"), "equal to 7"),
        (("--plot", "7x7"), "the plot is 7x7"),
        (("--avoid", "coper"), "Did you mean 'copper'?"),
        (("--avoid", ","), "expected a name"),
        (("--tier", "late"), "early"),
        (("--reroll", "house/rof"), "Did you mean 'house/roof'?"),
        (("--freeze", "house.json"), "lose its open choices"),
        (("--freeze", "frozen.yaml"), ".json or .toml"),
        (("--freeze", "house.json/frozen.json"), "is not a folder"),
        (("-o", "folder.litematic"), "it is a folder"),
        (("-o", "house.txt"), "suffix"),
        (("--preview", "house.jpg"), "PNG"),
    ],
)
def test_a_refusal_exits_2_and_touches_no_file(build_command, words, message):
    def files():
        return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}

    assert build_command("--freeze", "frozen.json", "--seed", "5")[0] == 0  # one that may be replaced
    for name in "output.litematic", "house.png":
        Path(name).write_text("precious")
    Path("folder.litematic").mkdir()
    before = files()
    code, answer = build_command("--freeze", "frozen.json", "--preview", "house.png", *words)
    assert code == 2
    assert message in f"{answer['error']['message']} {answer['error']['remedy']}"
    assert files() == before
