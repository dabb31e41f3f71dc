"""Districts, judged on their blocks. Houses are made once, and lent to each town through its executor."""

from concurrent.futures import Executor
from dataclasses import replace
from math import dist

import numpy as np
import pytest

from hearthwright import (
    Design,
    DesignError,
    District,
    Ground,
    Level,
    Materials,
    Room,
    Volume,
    generate,
    validate,
)
from hearthwright.blocks.kinds import BED, named
from hearthwright.blocks.sides import ahead
from hearthwright.geometry.masks import cells_of

HUT = Design(
    "Hut",
    volumes=Volume("hut", width=7, depth=7, levels=Level(Room(("living", "sleeping")))),
    materials=Materials(palette="harvest"),
    attachments=(),
)
HUTS = District(16, designs=HUT, landmark="none", keep_out=[[(70, 10), (84, 24)]])


class Lender(Executor):
    """Makes one house of each name."""

    def __init__(self):
        self.made, self.asked = {}, 0

    def map(self, make, designs, *rest):
        for design, *others in zip(designs, *rest, strict=True):
            self.asked += 1
            if design.name not in self.made:
                self.made[design.name] = make(design, *others)
            yield self.made[design.name]


@pytest.fixture(scope="module")
def lender():
    return Lender()


@pytest.fixture(scope="module")
def town(lender):
    return generate(District(26), 1, executor=lender)


@pytest.fixture(scope="module")
def valley():
    """A slope down to a river, with something in the way."""
    x, z = np.indices((96, 96))
    river = abs(z - 58) < 4
    obstacles = (abs(x - 20) < 3) & (abs(z - 30) < 3)
    return Ground(heights=np.where(river, 8, 11 + abs(z - 58) // 7), water=2 * river, obstacles=obstacles)


@pytest.fixture(scope="module")
def river_town(lender, valley):
    return generate(HUTS, 1, ground=valley, executor=lender)


def middle(building):
    (x0, _, z0), (x1, _, z1) = building.box
    return (x0 + x1) / 2, (z0 + z1) / 2


def test_every_building_is_sound_and_every_bed_is_walked_to(town, lender):
    assert validate(town).findings == ()
    assert len(town.layout.buildings) == 26 <= lender.asked
    heads = cells_of(town.map(lambda state: named(state, BED) and state.get("part") == "head"))
    assert len(heads) >= 26
    assert set(heads) <= set(town.layout.walks[0].goals)


def test_the_market_has_its_fountain_stalls_and_hall(town):
    parts = {part.kind: part for part in town.layout.components}
    assert {"fountain", "stall"} <= parts.keys()
    hall = town.layout.buildings[0]
    assert "Town hall" in hall.name
    assert dist(middle(hall), middle(parts["fountain"])) < 34


def test_the_middle_is_taller_and_denser_in_its_blocks(town):
    fountain = next(part for part in town.layout.components if part.kind == "fountain")
    tops = np.zeros(town.size[::2], int)
    solid = town.map(lambda state: state.name != "air" and "leaves" not in state.name)
    for building in town.layout.buildings[1:]:
        (x0, y, z0), (x1, _, z1) = building.box
        part = solid[x0 + 1 : x1, y + 4 :, z0 + 1 : z1]
        tops[x0 + 1 : x1, z0 + 1 : z1] = (part * np.arange(1, part.shape[1] + 1)[:, None]).max(axis=1)
    x, z = np.indices(tops.shape)
    out = np.hypot(x - middle(fountain)[0], z - middle(fountain)[1])
    half, last = np.median(out[tops > 0]), out[tops > 0].max()
    inner, outer = tops[(out > 18) & (out <= half)], tops[(out > half) & (out <= last)]
    assert inner[inner > 0].mean() > 1.15 * outer[outer > 0].mean()
    assert (inner > 0).mean() > 1.3 * (outer > 0).mean()


def test_each_door_faces_a_street(town):
    middles = [(x, z) for x, _, z in town.layout.walks[0].lit]
    for building in town.layout.buildings:
        door = next(door for door in building.layout.doors if door.kind == "entrance")
        x, _, z = building.layout.approach[0]
        before = [ahead((x, z), door.facing, step) for step in range(10)]
        assert min(dist(one, other) for one in before for other in middles) < 5, building.name


def test_the_ranks_of_street_have_their_own_paving(town):
    floors = {town[x, y - 1, z].name for x, y, z in town.layout.walks[0].lit}
    assert {"tuff", "cobblestone", "mud_bricks"} <= floors


def test_given_ground_is_bridged_and_its_bounds_are_kept(river_town, valley):
    assert validate(river_town).findings == ()
    assert [each.name.split()[1] for each in river_town.layout.buildings] == ["Hut"] * 16
    x0, _, z0 = river_town.ground_corner
    assert any(valley.water[x + x0, z + z0] for x, _, z in river_town.layout.walks[0].lit)
    touched = np.zeros((96, 96), bool)
    touched[x0 : x0 + river_town.size[0], z0 : z0 + river_town.size[2]] = ~river_town.untouched.all(axis=1)
    assert not touched[70:85, 10:25].any()
    assert not touched[valley.obstacles].any()


def test_a_seed_gives_the_same_town(river_town, valley, lender):
    again = generate(HUTS, 1, ground=valley, executor=lender)
    assert again.palette == river_town.palette
    assert np.array_equal(again.grid, river_town.grid)


@pytest.mark.parametrize("buildings", [15, 201])
def test_the_count_is_bounded(buildings):
    with pytest.raises(DesignError, match="buildings"):
        District(buildings)


def test_cramped_or_vast_land_is_refused_before_any_house_is_made():
    unused = Lender()
    with pytest.raises(DesignError, match="dry columns"):
        generate(replace(HUTS, boundary=[(0, 0), (40, 40)]), executor=unused)
    with pytest.raises(DesignError, match="at most 256x256"):
        generate(HUTS, ground=Ground(heights=np.zeros((300, 64), int)), executor=unused)
    assert not unused.asked
