import colorsys
import re
from itertools import cycle, product
from random import Random
from typing import get_args

import pytest

from hearthwright import Attachment, Design, Feature, Level, Materials, Roof, Volume, generate, validate
from hearthwright.blocks.families import COLOURS, WOODS
from hearthwright.blocks.tones import chroma, lightness
from hearthwright.design.values import Maybe
from hearthwright.language.brief import Brief, Finish, Purpose, Style, Tint, Wanted
from hearthwright.language.composing.colours import tone
from hearthwright.language.composing.finishes import materials_of, remarks_of
from hearthwright.language.composing.fitting import fit
from hearthwright.language.composing.outside import attachments_of, site_of
from hearthwright.language.composing.traits import traits_of

HOUSE = (Volume("house", levels=(Level(), Level())),)
HUES = {
    "red": (-15, 12), "orange": (15, 35), "yellow": (38, 60), "lime": (75, 110), "green": (70, 160),
    "cyan": (165, 195), "light_blue": (190, 215), "blue": (220, 250), "purple": (-95, -70),
    "magenta": (-65, -45), "pink": (-35, 12), "brown": (20, 40),
}  # fmt: skip
GREYS = {"white": (200, 255), "light_gray": (110, 170), "gray": (50, 100), "black": (0, 50)}


def made_of(*materials, **fields):
    return Brief(finishes=[Finish(role="main", material=each) for each in materials], **fields)


def names_in(build):
    return {state.name for state in build.palette}


def test_purposes_and_styles_combine():
    for purpose, style in zip(get_args(Purpose) * 3, cycle(get_args(Style)), strict=False):
        brief = Brief(purpose=purpose, styles=(style,))
        materials = materials_of(brief, Random(purpose))
        assert materials.wall
        assert site_of(brief, Random(0), touches=False).features == ()


def test_styles_keep_what_makes_them():
    both = traits_of(Brief(styles=("modern", "japanese")))
    assert (both.walls, both.roofs, both.trees) == (("glass",), ("hip",), ("cherry",))
    assert traits_of(Brief(purpose="castle", styles=("medieval",))).roofs == ("battlement",)
    cabin = traits_of(Brief(purpose="cabin", styles=("cosy", "nordic")))
    assert (cabin.walls, cabin.planting, cabin.pitches[0]) == (("log",), "lush", 2)


def test_words_override_styles():
    brief = made_of("oak", styles=("modern",))
    assert (traits_of(brief).roofs, materials_of(brief, Random(0)).wall) == (("flat",), "oak")
    assert traits_of(Brief(styles=("modern",), roof="gable", walls="log")).roofs == ("gable",)
    assert "flat" not in traits_of(Brief(styles=("modern",), tints=[Tint(role="roof", colour="red")])).roofs
    dark = materials_of(Brief(purpose="manor", styles=("dark", "japanese")), Random(0))
    assert lightness(tone("wall", dark.wall)) < 80


@pytest.mark.parametrize("role", ["roof", "wall", "trim"])
def test_every_dye_looks_its_colour(role):
    for colour in COLOURS:
        found = tone(
            role, getattr(materials_of(Brief(tints=[Tint(role=role, colour=colour)]), Random(0)), role)
        )
        if colour in GREYS:
            assert GREYS[colour][0] <= lightness(found) <= GREYS[colour][1], colour
            assert chroma(found) < 20, colour
        else:
            low, high = HUES[colour]
            assert (360 * colorsys.rgb_to_hsv(*found)[0] - low) % 360 <= high - low, colour
            assert chroma(found) >= 40, colour


@pytest.mark.parametrize(
    ("material", "colour", "wall"),
    [
        ("concrete", "blue", "blue_concrete"),
        ("glass", "red", "red_stained_glass"),
        ("brick", "red", "brick"),
        ("stone", "black", "polished_blackstone_bricks"),
        ("oak", "blue", "oak"),
    ],
)
def test_a_colour_picks_among_a_materials_kinds(material, colour, wall):
    brief = made_of(material, tints=[Tint(role="main", colour=colour)])
    assert materials_of(brief, Random(0)).wall == wall
    assert any("does not come in" in remark for remark in remarks_of(brief)) == (material == "oak")


def test_the_roof_stands_out_from_any_wall():
    blocks = "quartz_block blackstone nether_bricks gold_block terracotta snow_block deepslate_tiles dark_oak"
    for wall, seed in product(blocks.split(), range(4)):
        roof = materials_of(made_of(wall), Random(seed)).roof
        assert sum(abs(a - b) for a, b in zip(tone("wall", wall), tone("roof", roof), strict=True)) > 55


def test_what_is_approximate_is_said():
    assert "no blue door" in remarks_of(Brief(tints=[Tint(role="joinery", colour="blue")]))[0]
    assert "full blocks" in remarks_of(Brief(tints=[Tint(role="roof", colour="blue")]))[0]
    assert remarks_of(Brief(tints=[Tint(role="roof", colour="red")])) == ()


def test_a_roof_without_stairs_is_laid_in_full_blocks():
    volume = Volume("hut", width=9, depth=7, levels=Level(), roof=Roof(kind="gable"))
    build = generate(
        Design("Blue", volumes=volume, materials=Materials(palette="nordic", roof="blue_wool")), 1
    )
    assert build.map(lambda state: state.name == "blue_wool").sum() > 35
    assert validate(build).ok


def test_requests_are_certain_and_touches_are_not():
    wanted = [Wanted(name="field", count=2, kind="carrots"), Wanted(name="jetty", side="east")]
    brief = Brief(features=[*wanted, Wanted(name="balcony", side="west")], without=("porch",))
    site = site_of(brief, Random(0))
    assert (site.terrain, site.downhill) == ("shore", "east")
    assert site.features.count(Feature("field", crop="carrots")) == 2
    balcony, *touches = attachments_of(brief, HOUSE, Random(0))
    assert balcony == Attachment("balcony", "house", side="west")
    assert touches
    assert all(isinstance(touch, Maybe) and touch.value.kind != "porch" for touch in touches)


def test_no_wood_holds_for_every_block():
    wooden = re.compile(f"(stripped_)?({'|'.join(WOODS)}|bamboo)_(?!leaves|sapling).*")
    assert not list(filter(wooden.fullmatch, names_in(fit(Brief(size="small", avoid=("wood",)), 1).build)))


def test_nothing_copper_covers_the_finial():
    names = names_in(fit(Brief(purpose="tower", size="small", roof="spire", avoid=("copper",)), 1).build)
    assert not [name for name in names if re.search("copper|lightning_rod", name)]


def test_trees_come_in_their_number():
    build = fit(Brief(size="tiny", features=[Wanted(name="trees", count=5, kind="birch")]), 1).build
    roots = [number for number, state in enumerate(build.palette) if state.name == "rooted_dirt"]
    assert sum(int((build.grid == number).sum()) for number in roots) >= 5
    assert "birch_leaves" in names_in(build)
