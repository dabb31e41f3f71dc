"""Each detector finds its thing in a house that has it, and loses it when the blocks are taken away."""

from dataclasses import replace
from functools import cache
from typing import get_args

import numpy as np
import pytest
from example_houses import example

from hearthwright import Design, HearthwrightError, Level, Roof, Site, Volume, generate
from hearthwright.blocks.kinds import named
from hearthwright.blocks.state import BlockState
from hearthwright.checks.cells import within
from hearthwright.language.brief import Brief, FeatureName
from hearthwright.language.composing.fitting import fit
from hearthwright.language.evidence import audit, grade
from hearthwright.language.evidence.auditing import requests_seen
from hearthwright.language.evidence.sight import Sight


@cache
def house(name):
    if name != "walled":
        return example(name)
    volume = Volume("hut", width=7, depth=7, levels=(Level(),), roof=Roof(kind="hip"))
    site = Site(boundary="wall", features=("curtain_wall", "orchard"), trees="none")
    return generate(Design("Walled", volumes=(volume,), site=site, attachments=()), seed=1)


@cache
def seen(name):
    return Sight(house(name))


def outcomes(sight, **asked):
    return {request.name: request.found for request in requests_seen(Brief(**asked), sight)}


def swapped(build, pattern=".*", state="air", box=None):
    """With other blocks, and the Layout as it was."""
    cells = build.map(lambda old: named(old, pattern) and old.name != "air")
    if box:
        inside = np.zeros_like(cells)
        inside[within(box)] = True
        cells &= inside
    grid = np.where(cells, np.uint16(len(build.palette)), build.grid)
    return replace(build, grid=grid, palette=(*build.palette, BlockState.parse(state)), block_entities={})


def without(build, boxes, pattern=".*"):
    for box in boxes:
        build = swapped(build, pattern, box=box)
    return build


def features(*names):
    return {"features": [{"name": name} for name in names]}


def boxes(build, *kinds):
    return [part.box for part in build.layout.components if part.kind in kinds]


# What has a box of its own in the Layout, and then what is known by its blocks.
BOXED = {
    "red_roof_farmstead": ("cupola", "porch", "lean_to", "well", "windmill", "pen", "field", "chimney"),
    "brick_townhouse": ("balcony", "bay", "garden"),
    "desert_house": ("loggia", "pergola", "stall", "pool"),
    "riverside_workshop": ("deck", "jetty", "woodpile", "cart"),
    "merchant_manor": ("terrace",),
    "log_lodge": ("pond",),
    "walled": ("orchard",),
}
KNOWN_BY = {
    "red_roof_farmstead": {
        "door": ".*_door",
        "windows": ".*(glass_pane|_fence)",
        "fireplace": "campfire",
        "fence": ".*_fence",
        "trees": ".*_leaves",
        "path": "dirt_path|gravel|coarse_dirt|packed_mud|.*andesite|.*cobblestone|tuff|stone.*",
    },
    "brick_townhouse": {"hedge": ".*_leaves", "stairs": ".*_(stairs|slab)"},
    "moated_keep": {"moat": "water|.*seagrass"},
    "walled": {"garden_wall": ".*_wall"},
}
OTHERS = ("cellar", "loft", "stilts", "overhang", "dormers", "cross_gables", "battlements", "curtain_wall")


def test_every_feature_has_a_case_here():
    cases = {name for table in (BOXED, KNOWN_BY) for names in table.values() for name in names}
    assert cases | {*OTHERS, "flowers"} == set(get_args(FeatureName))


@pytest.mark.parametrize("name", BOXED)
def test_a_component_is_lost_with_its_blocks_though_the_layout_keeps_it(name):
    asked, build = features(*BOXED[name]), house(name)
    assert all(outcomes(seen(name), **asked).values())
    assert not any(outcomes(Sight(without(build, boxes(build, *BOXED[name]))), **asked).values())


@pytest.mark.parametrize("name", KNOWN_BY)
def test_a_feature_is_lost_with_the_blocks_that_make_it(name):
    asked = features(*KNOWN_BY[name])
    assert all(outcomes(seen(name), **asked).values())
    stripped = swapped(house(name), "|".join(KNOWN_BY[name].values()))
    assert not any(outcomes(Sight(stripped), **asked).values())


def floor_of(build, level):
    volume = boxes(build, "volume")[0]
    y = next(room.y for room in build.layout.rooms if room.level == level) - 1
    return (volume[0][0] + 1, y, volume[0][2] + 1), (volume[1][0] - 1, y, volume[1][2] - 1)


def above(build, y):
    return (0, y, 0), build.size


@pytest.mark.parametrize(
    ("name", "asked", "damage"),
    [
        ("sandstone_cottage", features("cellar"), lambda b: swapped(b, box=floor_of(b, 0))),
        ("stone_cottage", features("loft"), lambda b: swapped(b, box=floor_of(b, 1))),
        ("stilt_water_cabin", features("stilts"), lambda b: swapped(b, ".*_log", box=(
            (0, 0, 0), (b.size[0], floor_of(b, 0)[0][1] - 1, b.size[2])))),
        ("stilted_manor", {"storeys": 2, **features("overhang")},
         lambda b: without(b, [floor_of(b, 1), floor_of(b, 2)])),
        ("red_roof_farmstead", {"roof": "gambrel", "width": 15, "plan": "long", "height": 20}
         | features("dormers", "cross_gables"), lambda b: swapped(b, box=above(b, b.anchor[1] + 3))),
        ("moated_keep", {"parts": [{"kind": "tower", "count": 2, "shape": "round", "roof": "spire"},
                                   {"kind": "gatehouse"}, {"kind": "wing"}]},
         lambda b: without(b, boxes(b, "volume")[1:])),
        ("moated_keep", features("battlements"),
         lambda b: swapped(b, box=above(b, boxes(b, "volume")[0][1][1] + 1))),
        ("walled", features("curtain_wall"),
         lambda b: swapped(b, box=((0, 0, 0), (boxes(b, "curtain_wall")[0][0][0] + 4, 99, 99)))),
        ("courtyard_inn", {"plan": "u"}, lambda b: without(b, boxes(b, "volume")[1:2])),
        ("wizards_tower", {"stair": "spiral", "facing": "south"},
         lambda b: swapped(b, ".*_(stairs|door)", "stone")),
        ("stilt_water_cabin", {"terrain": "water"}, lambda b: swapped(b, "water|.*seagrass")),
        ("desert_house", {"soil": "sand"}, lambda b: swapped(b, "sand", "grass_block")),
    ],
)  # fmt: skip
def test_a_form_is_lost_when_the_house_is_cut(name, asked, damage):
    before, after = outcomes(seen(name), **asked), outcomes(Sight(damage(house(name))), **asked)
    assert all(before.values()), before
    assert not any(after.values()), after


def test_contents_are_lost_with_their_blocks():
    asked = {
        "rooms": [{"purpose": "sleeping"}],
        "furniture": [{"block": "bed", "room": "sleeping"}],
        "features": [{"name": "field", "kind": "wheat"}, {"name": "flowers"}],
    }
    assert all(outcomes(seen("red_roof_farmstead"), **asked).values())
    plants = (
        "poppy|dandelion|.*tulip|allium|azure.*|oxeye.*|cornflower|lil.*|rose_bush|peony|sunflower|blue_o.*"
    )
    bare = swapped(house("red_roof_farmstead"), f".*_bed|wheat|{plants}")
    assert not any(outcomes(Sight(bare), **asked).values())


def test_a_material_or_a_colour_counts_only_on_its_part():
    def asked(role, other):
        finishes = [{"role": role, "material": "brick"}, {"role": other, "material": "slate"}]
        return {"finishes": finishes, "tints": [{"role": other, "colour": "dark"}]}

    assert all(outcomes(seen("brick_townhouse"), **asked("wall", "roof")).values())
    assert not any(outcomes(seen("brick_townhouse"), **asked("roof", "wall")).values())
    whitened = swapped(house("brick_townhouse"), "bricks|.*granite|.*deepslate.*", "calcite")
    assert not any(outcomes(Sight(whitened), **asked("wall", "roof")).values())


def test_what_the_house_does_not_have_is_missing():
    found = outcomes(
        seen("stone_cottage"),
        width=10, storeys=2, height=30, plan="round", roof="hip", pitch="steep", walls="glass",
        facing="north", stair="spiral", terrain="shore", parts=[{"kind": "tower"}],
        tints=[{"role": "roof", "colour": "blue"}],
        rooms=[{"purpose": "sleeping", "count": 4}], furniture=[{"block": "bed", "count": 9}],
        features=[{"name": "trees", "kind": "palm"}, {"name": "chimney", "count": 2},
                  *features("hedge", "fence", "overhang", "stilts", "cellar")["features"]],
    )  # fmt: skip
    found |= outcomes(seen("modern_hillside"), **features("dormers"))
    assert set(found.values()) == {False}, found


def test_a_feature_must_be_on_the_side_asked_for():
    sides = [{"name": "balcony", "side": side} for side in ("north", "east", "south", "west")]
    assert sum(outcomes(seen("brick_townhouse"), features=sides).values()) == 1


def test_an_exclusion_is_broken_by_one_block_and_says_where():
    brief, build = Brief(without=("moat", "chimney"), avoid=("copper",)), house("stone_cottage")
    assert [request.found for request in audit(brief, build)] == [True, False, True]
    broken = audit(brief, build.edited({(1, 2, 3): "cut_copper"}))[-1]
    assert broken.to_dict()["outcome"] == "missing"
    assert broken.where == ((1, 2, 3), (1, 2, 3))


def test_a_style_a_purpose_and_a_vague_size_are_never_found():
    found = outcomes(seen("stone_cottage"), purpose="cottage", styles=["cosy"], size="small")
    assert found == {"cottage": None, "cosy style": None, "small size": None}


def test_the_grade_is_held_against_both_settings():
    build, wanting = house("stone_cottage"), Brief(**features("chimney", "moat"))
    strict = grade(wanting, build)
    assert (strict.score, strict.ok, strict.features) == (0.7, False, {"chimney": True, "moat": False})
    assert grade(wanting, build, require_features=False).ok
    assert not grade(wanting, build, require_features=False, minimum=0.8).ok
    assert grade(Brief(width=20), build).score == 0.95
    with pytest.raises(HearthwrightError, match="minimum"):
        grade(wanting, build, minimum=70)


def test_partitions_do_not_make_a_round_house_an_octagon():
    sight = Sight(fit(Brief(plan="round", roof="spire"), 0).build)
    assert outcomes(sight, plan="round") == {"round plan": True}
    assert outcomes(sight, plan="octagon") == {"octagon plan": False}


def test_a_door_colour_is_a_miss_only_if_the_game_has_it():
    build = swapped(house("walled"), ".*_door", "oak_door")
    for colour, found in ("purple", None), ("pink", False):
        brief = Brief(tints=[{"role": "joinery", "colour": colour}])
        assert [request.found for request in audit(brief, build)] == [found]
