"""What the library adds so that no large face of a house is blank, and that stated values overrule it."""

import pytest
from example_houses import example

from hearthwright import Design, Level, Materials, Roof, Site, Volume, generate, validate


def built(materials=None, planting="none", **fields):
    house = Volume("house", **{"width": 9, "depth": 7, "levels": Level("sleeping")} | fields)
    site = Site(planting=planting, trees="none", features=(), margin=2)
    build = generate(Design("Test", volumes=house, materials=materials, site=site, attachments=()))
    assert validate(build).ok
    return build


def names(build):
    return {state.name for state in build.palette}


@pytest.mark.parametrize(("roof", "mended"), [("jungle", True), ("jungle_planks", False)])
def test_a_roof_of_one_wood_is_mended_unless_its_block_is_named(roof, mended):
    build = built(Materials(palette="merchant", roof=roof), roof=Roof(kind="gable", pitch=1))
    assert ("granite_stairs" in names(build)) == mended


def test_a_roof_that_is_left_out_differs_in_tone_from_the_wall():
    build = built(Materials(wall="birch", frame="dark_oak", base="fieldstone", trim="spruce", accent="red"))
    assert "deepslate_tile_stairs" in names(build)


def test_log_walls_are_of_the_walls_wood():
    build = built(Materials(palette="nordic", wall="cherry"), walls="log")
    assert {"stripped_cherry_log", "dark_oak_log"} <= names(build)


def test_a_flat_roof_has_a_skylight():
    build = built(Materials(palette="modern"), width=11, depth=9, roof=Roof(kind="flat"))
    assert "light_blue_stained_glass" in names(build)


def test_a_creeper_spares_an_eave_that_roofs_a_wing():
    assert validate(example("sandstone_cottage", 36)).ok
