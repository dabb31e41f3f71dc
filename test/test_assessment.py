from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from itertools import product
from math import hypot
from pathlib import Path
from random import Random

import numpy as np
import pytest
from measure_assessment import tally
from plain_boxes import box, boxes, speckled, turned

from hearthwright import BlockState, Build, HearthwrightError, assess, load
from hearthwright.cli.client import load_client

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
CLIENTS = "merchant_manor", "mediterranean_villa", "red_roof_farmstead"


@cache
def house(name):
    return load_client(EXAMPLES / f"{name}.py").build(0)


def model(cells, size=(25, 25, 25)):
    lawn = {(x, 0, z): "grass_block" for x in range(size[0]) for z in range(size[2])}
    return Build(grid=np.zeros(size, np.uint16), palette=(BlockState("air"),)).edited(lawn | cells)


def found(build, kind):
    return [feature.detail for feature in assess(build).features if feature.kind == kind]


def around(test, state="stone_bricks"):
    """The cells that pass a test of their height and their offset from the middle column."""
    return {(x, y, z): state for x, y, z in product(range(25), repeat=3) if test(x - 12, y, z - 12)}


def walls(half, height):
    return around(lambda x, y, z: max(abs(x), abs(z)) == half and 1 <= y <= height)


@cache
def best_box():
    return max(assess(build).score for build in boxes().values())


def test_hand_built_houses_outscore_every_box(shared):
    scores = [assess(load(path)).score for path in (shared / "craft" / "houses").glob("*.nbt")]
    assert len(scores) >= 10
    assert min(scores) > best_box()
    assert np.median(scores) > 2 * best_box()


@pytest.mark.parametrize("name", CLIENTS)
def test_the_score_is_its_reasons_and_needs_no_layout(name):
    assessment = assess(house(name))
    assert assessment == assess(replace(house(name), layout=None))
    assert 2 * best_box() < assessment.score <= 1
    assert sum(reason.weight for reason in assessment.reasons) == pytest.approx(1)
    assert sum(r.weight * r.score for r in assessment.reasons) == pytest.approx(assessment.score, abs=1e-3)
    losses = [reason.weight * (1 - reason.score) for reason in assessment.reasons]
    assert losses == pytest.approx(sorted(losses, reverse=True))


@pytest.mark.parametrize("name", CLIENTS)
def test_turning_changes_nothing(name):
    first, *others = (assess(turned(house(name), turns)) for turns in range(4))
    for other in others:
        assert other.reasons == first.reasons
        assert sorted((f.kind, f.detail) for f in other.features) == sorted(
            (f.kind, f.detail) for f in first.features
        )


@pytest.mark.parametrize("roof", ["flat", "gable", "hip"])
def test_speckle_earns_next_to_nothing(roof):
    plain = box(13, 9, 8, roof)
    for share in 0.1, 0.4, 1:
        assert assess(speckled(plain, share)).score < assess(plain).score + 0.03


def test_posts_earn_the_relief_that_scattered_blocks_do_not():
    plain = box(13, 9, 8, "gable")
    faces = [(x, y, z) for x in range(3, 16) for y in range(1, 8) for z in (2, 12)]
    posts = [cell for cell in faces if cell[0] % 4 == 3]

    def relief(cells):
        reasons = assess(plain.edited(dict.fromkeys(cells, "oak_log"))).reasons
        return next(reason.score for reason in reasons if reason.name == "relief")

    assert relief(posts) > 0.6
    assert relief(Random(0).sample(faces, len(posts))) < 0.2


def test_features_agree_with_the_layout():
    counts = defaultdict(Counter)
    for name in CLIENTS:
        tally(counts, house(name), assess(house(name)))
    for kind in "door", "window", "stair", "roof", "chimney", "field", "pool":
        assert counts[kind]["recalled"] >= 0.7 * counts[kind]["meant"] > 0, kind
        assert counts[kind]["right"] >= 0.7 * counts[kind]["found"], kind


@pytest.mark.parametrize(
    ("roof", "size"), list(product(["flat", "gable", "hip"], [(7, 7), (12, 8), (15, 9)]))
)
def test_a_box_has_only_what_it_was_given(roof, size):
    features = assess(box(*size, 4, roof)).features
    assert {(f.kind, f.detail) for f in features} == {
        ("roof", roof),
        ("door", "outside"),
        ("window", "glazed"),
    }
    assert [f.box for f in features if f.kind == "door"] == [((4, 1, size[1] + 2), (4, 2, size[1] + 2))]


def test_an_open_doorway_does_not_hide_the_house():
    plain = box(11, 7, 4, "gable")
    gaping = plain.edited({(4, 1, 9): "air", (4, 2, 9): "air"})
    assert found(gaping, "door") == []
    assert found(gaping, "roof") == ["gable"]
    assert found(gaping, "window") == found(plain, "window")


ROOFS = {
    "hip": lambda x, y, z: y >= 5 and max(abs(x), abs(z)) == 11 - y,
    "spire": lambda x, y, z: y >= 5 and max(abs(x), abs(z)) == 6 - (y - 4) // 2,
    "dome": lambda x, y, z: (
        y >= 5 and (4.3 < hypot(x, y - 5, z) <= 5.6 or (y == 5 and max(abs(x), abs(z)) <= 5))
    ),
    "gable": lambda x, y, z: 5 <= y <= 10 - abs(z) and abs(x) <= 5,
    "shed": lambda x, y, z: 5 <= y <= 5 + (x + 5) // 2 and max(abs(x), abs(z)) <= 5,
    "battlement": lambda x, y, z: (
        max(abs(x), abs(z)) <= 5 if y == 5 else y == 6 and max(abs(x), abs(z)) == 5 and (x + z) % 2 == 0
    ),
}


@pytest.mark.parametrize("kind", ROOFS)
def test_roofs_of_whole_blocks(kind):
    assert found(model(walls(5, 4) | around(ROOFS[kind])), "roof") == [kind]


def test_a_slim_steeple_is_a_spire():
    steeple = around(lambda x, y, z: 13 <= y <= 19 - 3 * max(abs(x), abs(z)))
    assert found(model(walls(2, 12) | steeple), "roof") == ["spire"]


def test_a_low_hip_with_a_flat_ridge_is_no_half_hip():
    def halves(x, z):
        """Of the roof's height over the walls."""
        return min(3, 4 - abs(z), x + 6) if x <= 5 else 0

    cubes = around(lambda x, y, z: 5 <= y < 5 + (halves(x, z) + 1) // 2 and halves(x, z) > 0)
    slabs = around(lambda x, y, z: y == 6 and halves(x, z) == 2, "oak_slab")
    sides = around(lambda x, y, z: 1 <= y <= 4 and max(abs(x) - 2, abs(z)) == 3)
    assert found(model(sides | cubes | slabs), "roof") == ["hip"]


def test_a_narrow_wing_is_a_tower_only_if_it_overtops_the_house():
    def with_house(height):
        def filled(x, y, z):
            wing = max(abs(x + 3), abs(z)) <= 2 and (y in (5, 10) or max(abs(x + 3), abs(z)) == 2) and y <= 10
            shell = y == height or x in (-1, 6) or abs(z) == 6
            return y >= 1 and (wing or (-1 <= x <= 6 and abs(z) <= 6 and y <= height and shell))

        return model(around(filled))

    assert [found(with_house(height), "tower") for height in (5, 13)] == [["square"], []]


@pytest.mark.parametrize("form", ["solid", "roofless", "roofed"])
def test_a_tall_cylinder_is_a_tower_and_a_squat_one_is_not(form):
    def cylinder(height):
        def filled(x, y, z):
            inner = form == "solid" or (form == "roofed" and y == height) or hypot(x, z) > 3.2
            return 1 <= y <= height and hypot(x, z) <= 4.4 and inner

        return model(around(filled))

    assert found(cylinder(20), "tower") == ["round"]
    assert found(cylinder(7), "tower") == []


@pytest.mark.parametrize("hand", [1, -1])
def test_a_spiral_stair_in_the_open(hand):
    ring = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
    facings = {(1, 0): "east", (-1, 0): "west", (0, 1): "south", (0, -1): "north"}
    cells = {(12, y, 12): "oak_log" for y in range(1, 11)}
    for step in range(10):
        (x, z), (from_x, from_z) = ring[step % 8], ring[(step - 1) % 8]
        cells[12 + hand * x, 1 + step, 12 + z] = (
            f"oak_stairs[facing={facings[hand * (x - from_x), z - from_z]}]"
        )
    assert found(model(cells), "stair") == ["spiral"]


def test_a_balcony_needs_its_rail():
    floor = {(x, 4, z): "oak_planks" for x in range(6, 11) for z in (12, 13, 14)}
    rail = {(x, 5, z): "oak_fence" for x, _, z in floor if x in (6, 10) or z == 14}
    plain = box(13, 9, 8)
    assert found(plain.edited(floor), "balcony") == []
    assert found(plain.edited(floor | rail), "balcony") == [""]


def test_a_balcony_that_furniture_nearly_fills():
    floor = {(x, 4, z): "oak_planks" for x in range(6, 11) for z in (12, 13)}
    rail = {(x, 5, z): "oak_fence" for x, _, z in floor if x in (6, 10) or z == 13}
    door = {(8, y, 11): f"oak_door[facing=north,half={half}]" for y, half in ((5, "lower"), (6, "upper"))}
    barrels = {(7, 5, 12): "barrel", (9, 5, 12): "barrel"}
    assert found(box(13, 9, 8).edited(floor | rail | door | barrels), "balcony") == [""]


def test_a_moat_goes_all_round():
    keep = walls(4, 4) | around(lambda x, y, z: y == 5 and max(abs(x), abs(z)) <= 4)
    ring = around(lambda x, y, z: y == 0 and 8 <= max(abs(x), abs(z)) <= 9, "water")
    causeway = {cell: state for cell, state in ring.items() if cell[2] < 12 or abs(cell[0] - 12) > 1}
    half = {cell: state for cell, state in ring.items() if cell[2] < 12}
    assert [found(model(keep | water), "moat") for water in (ring, causeway, half)] == [[""], [""], []]


@pytest.mark.parametrize("size", [(1, 1, 1), (1, 9, 1), (9, 1, 9), (2, 2, 2), (9, 9, 9)])
@pytest.mark.parametrize("state", ["air", "stone", "water", "oak_door", "oak_stairs", "mod:thing"])
def test_what_is_no_house_scores_low(size, state):
    assert assess(Build(grid=np.zeros(size, np.uint16), palette=(BlockState(state),))).score < 0.3


def test_noise_is_assessed_without_error():
    names = (
        "air",
        "air",
        "stone",
        "oak_slab",
        "glass",
        "oak_fence",
        "water",
        "oak_stairs[facing=east]",
        "ladder",
    )
    rng, palette = np.random.default_rng(0), tuple(map(BlockState.parse, names))
    for _ in range(40):
        grid = rng.integers(0, rng.integers(3, 10), rng.integers(1, 12, 3)).astype(np.uint16)
        assert 0 <= assess(Build(grid=grid, palette=palette)).score <= 1


def test_refusals():
    with pytest.raises(HearthwrightError, match="no cells"):
        assess(Build(grid=np.zeros((0, 1, 1), np.uint16), palette=()))
    with pytest.raises(HearthwrightError, match="8,000,000"):
        assess(Build(grid=np.zeros((201, 200, 200), np.uint16), palette=(BlockState("air"),)))
