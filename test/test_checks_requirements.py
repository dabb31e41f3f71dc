"""Requirements are measured on the blocks."""

from dataclasses import replace

import numpy as np
import pytest
from builds import built, fill
from test_checks_house import LAYOUT, ROOF, ROOF_BOX, WALLS_BOX, house, requirement

from hearthwright.checks.roofs import ridge_runs_along, typical_rise
from hearthwright.checks.validate import validate
from hearthwright.model.layout import Layout, StairRecord


def misses(build, layout=None):
    findings = validate(build, layout=layout).findings
    return [finding for finding in findings if finding.rule == "requirements"]


def stair(kind):
    return replace(requirement("stair"), expected={"kind": kind})


@pytest.mark.parametrize(
    ("wanted", "said"),
    [
        (requirement("size", WALLS_BOX, axis="x", length=12), "11 long"),
        (requirement("size", ((3, 3, 3), (14, 3, 11)), axis="x", length=12), "stop short"),
        (requirement("size", ((3, 3, 3), (13, 3, 10)), axis="z", length=8), "no wall at z=10"),
        (requirement("rooms", level=0, purposes=[["living"]]), "rooms are"),
        (requirement("height", level=0, clear=4), "is 3"),
        (requirement("height", level=5, clear=4), "no floor"),
        (requirement("ridge", ROOF_BOX, axis="z", blocks=ROOF), "no ridge along z"),
        (requirement("pitch", ROOF_BOX, axis="x", blocks=ROOF, rise=0.5), "rises 1 a column"),
        (requirement("pitch", ROOF_BOX, axis="x", blocks=["bricks"], rise=1), "no roof"),
        (requirement("blocks", ROOF_BOX, names=["lantern"], least=1), "found 0"),
        (requirement("entrance", side="north"), "north"),
        (requirement("entrance", side="east"), "east"),
        (requirement("plot", width=17, depth=18), "17x19"),
        (requirement("ridge", ((50, 9, 3), (60, 14, 11)), axis="x", blocks=ROOF), "no ridge"),
        (stair("l"), "'straight'"),
        (replace(stair("l"), component="wing"), "no stair"),
        (requirement("size", WALLS_BOX, axis="y", length=3), "no valid 'axis'"),
        (requirement("absent"), "no valid 'names'"),
    ],
)
def test_a_claim_that_the_house_does_not_meet(wanted, said):
    (finding,) = misses(house(), replace(LAYOUT, requirements=(wanted,)))
    assert finding.severity == "error"
    assert said in finding.message


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        (fill((13, 3, 4), (13, 3, 10), "air"), "size"),
        (fill((12, 3, 4), (12, 3, 10), "stone"), "size"),
        (fill((10, 0, 4), (12, 1, 10), "air"), "rooms"),
        (fill((4, 8, 4), (12, 8, 10), "oak_planks"), "height"),
        (fill((2, 10, 2), (14, 14, 12), "air") | fill((2, 10, 2), (14, 10, 12), "dark_oak_slab"), "ridge"),
        ({(6, 4, 8): "air", (11, 4, 7): "air"}, "blocks"),
        ({(3, 3, 3): "bricks"}, "absent"),
        (fill((6, 2, 11), (6, 3, 11), "oak_planks"), "entrance"),
        ({(6, 3, 4): "oak_planks"}, "stair"),
    ],
)
def test_blocks_that_no_longer_meet_an_unchanged_layout(changes, field):
    assert any(finding.message.startswith(f"hall/{field} ") for finding in misses(house().edited(changes)))


def test_an_unknown_kind_is_a_note():
    (finding,) = misses(house(), replace(LAYOUT, requirements=(requirement("moat"),)))
    assert finding.severity == "note"


ROUTES = {
    "ladder": [(0, 0), (1, 0), (1, 0), (1, 0), (2, 0)],
    "straight": [(0, 0), (1, 0), (2, 0), (3, 0)],
    "l": [(0, 0), (1, 0), (2, 0), (2, 1)],
    "u": [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2)],
    "spiral": [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1)],
}


@pytest.mark.parametrize("kind", ROUTES)
def test_a_stair_is_of_the_kind_that_was_built_whatever_its_record_says(kind):
    route = tuple((x, 1 + step, z) for step, (x, z) in enumerate(ROUTES[kind]))
    blocks = {(x, y - 1, z): "oak_stairs" for x, y, z in route}
    if kind == "ladder":
        route = (0, 1, 0), (1, 1, 0), (1, 2, 0), (1, 3, 0), (2, 3, 0)
        blocks = fill((1, 1, 0), (1, 2, 0), "ladder")
    build, record = built((4, 10, 3), blocks), StairRecord(component="hall", kind="u", route=route)
    met = [
        other for other in ROUTES if not misses(build, Layout(stairs=(record,), requirements=(stair(other),)))
    ]
    assert met == [kind]


def tent(length, span, rise):
    across = np.minimum(np.arange(span), np.arange(span)[::-1])
    return np.tile(np.floor(2 * rise * across) / 2, (length, 1))


def roofs(length, span, rise):
    gable = tent(length, span, rise)
    yield gable
    yield np.minimum(gable, tent(span, length, rise).T)
    yield np.tile(np.floor(2 * rise * np.arange(span)) / 2, (length, 1))
    cluttered = gable + 0.5 * (gable == gable.max())
    cluttered[1, 1] = np.nan
    wing = cluttered[length - span :, : span // 2]
    np.fmax(wing, tent(span // 2, span, rise).T, out=wing)
    yield cluttered


@pytest.mark.parametrize("rise", [0.5, 0.75, 1, 1.5, 2])
@pytest.mark.parametrize(("length", "span"), [(9, 5), (10, 6), (11, 7), (13, 9), (15, 12)])
def test_roofs_are_measured_past_hips_trim_and_wings(length, span, rise):
    for heights in roofs(length, span, rise):
        assert ridge_runs_along(heights)
        assert typical_rise(heights) == pytest.approx(rise, abs=0.3)
    for heights in list(roofs(length, span, rise))[:3]:
        assert not ridge_runs_along(heights.T)


def test_a_ridge_is_found_between_two_cross_roofs_that_cover_most_of_it():
    heights = np.maximum(tent(11, 11, 1), np.minimum(tent(11, 11, 2), 4).T)
    assert ridge_runs_along(heights)


def test_a_flat_roof_has_no_ridge_and_no_rise():
    assert not ridge_runs_along(np.ones((7, 5)))
    assert typical_rise(np.ones((7, 5))) == 0
