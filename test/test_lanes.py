"""Lanes are judged by `validate`, on the blocks that they leave."""

import numpy as np
import pytest

from hearthwright import Ground, validate
from hearthwright.model.layout import Layout, WalkRecord
from hearthwright.settlement.country import Country
from hearthwright.settlement.housing.materials import shared_materials
from hearthwright.settlement.lanes.network import Lanes
from hearthwright.settlement.terrain.spec import Terrain


def lanes_on(land, seed=0, **options):
    country = Country(land, seed, headroom=16)
    return Lanes(country, shared_materials(None, seed, usual=("merchant",))[1], seed, **options)


def proven(lanes, start, goals):
    lanes.build()
    lit = lanes.light()
    assert {place for lane in lanes.lanes for place in lane.places} <= set(lit)
    walk = WalkRecord(name="lanes", start=start, goals=tuple(goals), lit=lit)
    build = lanes.country.finish("Lanes", Layout(walks=(walk,)))
    assert validate(build).findings == ()
    return build


def scattered_doors(lanes, count):
    """Joins landings, each a little off the ground's height, to a square. Returns its middle and them."""
    country, rng = lanes.country, lanes.country.random("doors")
    dry = [(x, z) for x, z in np.argwhere(country.plot).tolist() if min(x, z) > 7]
    dry = [(x, z) for x, z in dry if not country.water[x - 4 : x + 5, z - 4 : z + 5].any()]
    x, z = min(dry, key=lambda column: np.abs(np.subtract(column, np.divide(country.area, 2))).sum())
    square = np.zeros(country.area, bool)
    square[x - 2 : x + 3, z - 2 : z + 3] = True
    lanes.open(square, lanes.place((x, z))[1])
    doors = []
    for a, b in rng.sample(dry, 10 * count):
        if len(doors) < count and not country.taken[a - 2 : a + 3, b - 2 : b + 3].any():
            doors.append((a, int(country.heights[a, b]) + rng.randint(0, 3), b))
            assert lanes.join(doors[-1], 3 if len(doors) < 4 else 2)
    return lanes.place((x, z)), doors


def river(depth=3):
    heights, water = np.full((40, 24), 10), np.zeros((40, 24), int)
    heights[11:29], water[11:29] = 9 - depth, depth
    return Ground(heights, water=water)


@pytest.mark.parametrize("seed", range(2))
def test_doors_on_rough_ground_are_walked_to_without_jumping(seed):
    lanes = lanes_on(Terrain("hills", water="river", roughness=0.8, width=56, depth=56), seed)
    proven(lanes, *scattered_doors(lanes, 6))


@pytest.mark.parametrize(("width", "rail"), [(2, "_fence"), (3, "_wall")])
def test_a_bridge_is_railed_and_stands_on_the_bed_with_the_river_running_under_it(width, rail):
    lanes = lanes_on(river())
    lane, country = lanes.connect((3, 6), (36, 17), width), lanes.country
    proven(lanes, lane.places[0], lane.places[-1:])
    (bridge,) = lanes.bridges
    afloat = [column for column in bridge.rails if country.water[column]]
    on_bed = [country.canvas[x, country.heights[x, z] + 1, z].name for x, z in afloat]
    assert 0 < sum(name != "water" for name in on_bed) < len(on_bed) / 2
    rails = [country.canvas[x, bridge.floors[bridge.rails[x, z]] + 1, z].name for x, z in afloat]
    assert len(rails) == 36 and "air" not in rails and sum(name.endswith(rail) for name in rails) > 18


def test_a_lane_goes_round_a_hill_and_round_what_is_taken():
    x, z = np.indices((48, 48))
    lanes = lanes_on(Ground(10 + (12 - np.hypot(x - 24, z - 24)).clip(0).astype(int)))
    lanes.country.taken[8:12, 14:34] = True
    lane = lanes.connect((3, 24), (44, 24))
    assert max(lane.levels) - min(lane.levels) <= 4
    assert not lanes.mask[8:12, 14:34].any()


def test_a_high_door_beside_a_lane_gets_a_ramp_that_is_long_enough():
    lanes = lanes_on(Ground(np.full((40, 20), 10)))
    street = lanes.follow([(2, 8), (37, 8)])
    door = 20, street.places[0][1] + 4, 12
    assert lanes.join(door)
    proven(lanes, street.places[0], [door])


def test_with_no_way_nothing_changes():
    lanes = lanes_on(river())
    lanes.keep_out[30] = True
    assert lanes.connect((3, 6), (36, 17)) is None
    assert lanes.follow([(3, 6), (36, 6)]) is None
    assert not lanes.mask.any() and not lanes.country.taken.any()
