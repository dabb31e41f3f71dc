"""Roads and railways, and the rule that proves a track."""

import json
from functools import cache

import numpy as np
import pytest
from builds import part
from scipy import ndimage

from hearthwright import (
    DesignError,
    Ground,
    Route,
    Terrain,
    generate,
    load,
    load_design,
    save,
    save_design,
    validate,
)
from hearthwright.blocks.rails import shape_between
from hearthwright.blocks.sides import beside
from hearthwright.blocks.state import block
from hearthwright.checks.carts import Stretch, stall
from hearthwright.checks.rules import tracks
from hearthwright.checks.scene import Scene

ODD_NAME = '{"text":"x"} \\ Åre'
SITES = {"Ashford": (10, 15), ODD_NAME: (110, 15)}


def valley_and_ridge():
    """From the west: a site, a deep river valley, a ridge with a lake on top, and a higher site."""
    x = np.arange(121)
    section = np.interp(x, (22, 30, 44, 52, 60, 66, 88, 94, 100), (70, 58, 58, 70, 70, 88, 88, 73, 73))
    heights, water = np.repeat(section.astype(int)[:, None], 31, axis=1), np.zeros((121, 31), int)
    for each in np.s_[32:42], np.s_[72:82]:
        heights[each] -= 3
        water[each] = 3
    obstacles = np.zeros(heights.shape, bool)
    obstacles[54:58, :14] = True
    return Ground(heights, water=water, obstacles=obstacles)


@cache
def crossing(kind):
    return generate(Route(kind, sites=SITES), seed=1, ground=valley_and_ridge())


def inside(build, kind):
    low, high = part(build, kind).box
    return tuple(slice(a, b + 1) for a, b in zip(low, high, strict=True))


@pytest.mark.parametrize("kind", ["road", "railway"])
def test_a_route_bridges_a_valley_and_tunnels_under_a_lake(kind):
    build = crossing(kind)
    assert validate(build).findings == ()
    names = build.map(lambda state: state.name, object)

    _, ys, zs = inside(build, "bridge")
    x, y, _ = build.ground_corner
    over_the_bed = names[32 - x : 42 - x, 56 - y : ys.start, zs]
    piers = (~np.isin(over_the_bed, ("air", "water"))).all(axis=1)
    assert piers.sum() >= 10 and (over_the_bed[:, 0] == "water").sum() >= 3 * piers.sum()

    xs, ys, zs = inside(build, "tunnel")
    bore = np.zeros(build.size, bool)
    bore[xs.start + 1 : xs.stop - 1, ys.start : ys.stop + 2, zs] = True
    bore &= (names == "air") & ~build.untouched
    walls = ndimage.binary_dilation(bore)
    assert bore.sum() > 150 and not build.untouched[walls].any()
    assert not set(names[walls]) & {"water", "gravel", "sand", "dirt", "stone"}


def test_given_ground_is_left_alone_at_obstacles_and_over_a_tunnel():
    build = crossing("railway")
    x, y, z = build.ground_corner
    assert build.untouched[54 - x : 58 - x, :, : 14 - z].all()
    assert build.untouched[77 - x, 85 - y :].all()


@pytest.mark.parametrize("kind", ["road", "railway"])
def test_each_site_is_at_its_coordinates_and_its_name_is_plain_text_on_signs(kind):
    build = crossing(kind)
    corner = np.array(build.ground_corner)
    for site in build.layout.components[:2]:
        (x0, _, z0), (x1, _, z1) = site.box + corner
        assert x0 <= SITES[site.name][0] <= x1 and z0 <= SITES[site.name][1] <= z1
    signs = [tags["front_text"]["messages"] for tags in build.block_entities.values() if "front_text" in tags]
    texts = {" ".join(map(json.loads, lines)).strip() for lines in signs}
    assert texts == {*SITES, *(f"To {name}" for name in SITES)}


def test_made_up_land_gives_the_same_bytes_for_a_seed_and_keeps_its_proof_in_the_file(tmp_path):
    land = Terrain("hills", water="river", width=80, depth=72, relief=14, planting="none")
    route = Route("railway", sites=["Rye", "Ely", "Wye"], terrain=land)
    save_design(route, tmp_path / "route.toml")
    for name, design in ("a", route), ("b", load_design(tmp_path / "route.toml")):
        save(generate(design, seed=2, game="1.20.1"), tmp_path / f"{name}.litematic")
    assert (tmp_path / "a.litematic").read_bytes() == (tmp_path / "b.litematic").read_bytes()
    build = load(tmp_path / "a.litematic")
    assert [track.name for track in build.layout.tracks] == ["Rye to Ely", "Ely to Wye"]
    assert len(build.entities) == 2 and validate(build).ok


def test_a_site_in_open_water_gets_a_quay():
    water = np.zeros((70, 30), int)
    water[30:] = 3
    ground = Ground(64 - water, water=water)
    build = generate(Route("railway", sites={"Rye": (10, 15), "Pier": (58, 15)}), seed=0, ground=ground)
    assert validate(build).ok and part(build, "bridge")


def breakages(build):
    (track,) = build.layout.tracks
    rails = track.rails
    plain = next(cell for cell in rails[8:] if build[cell] == build[rails[1]])
    boosters = [cell for cell in rails[1:-1] if build[cell].name == "powered_rail"]
    buffer = tuple(2 * np.array(rails[0]) - rails[1])
    unpowered = {beside(cell, "down"): "stone" for cell in boosters[1:]}
    return {
        "is broken": {plain: "air"},
        "does not lead along": {plain: "rail[shape=south_east]"},
        "touches the track": {beside(plain, "north"): "rail"},
        "rider's way": {beside(plain, "up"): "stone"},
        "no source of power": {beside(boosters[2], "down"): "stone"},
        "stalls": unpowered | {cell: block("rail", shape=build[cell].get("shape")) for cell in boosters[1:]},
        "Nothing holds": {rails[0]: build[rails[1]]},
        "Nothing starts": {beside(buffer, "up"): "air"},
    }


def test_each_way_of_breaking_a_track_is_found():
    build = crossing("railway")
    for words, changes in breakages(build).items():
        faults = list(tracks.check(Scene(build.edited(changes), build.layout)))
        assert len(faults) == 1 and words in faults[0].message, words
    report = validate(build.edited(breakages(build)["no source of power"]))
    assert not report.ok and [finding.rule for finding in report.findings] == ["tracks"]


def test_a_cart_coasts_far_on_the_level_but_not_up_a_hill():
    launch = [Stretch(0, "booster")] * 4
    assert stall(launch + [Stretch(0, "plain")] * 40) is None
    assert 6 < stall(launch + [Stretch(1, "plain")] * 40) < 16
    assert stall(launch + [Stretch(1, "plain"), Stretch(1, "booster")] * 40) is None
    assert stall([*launch, Stretch(0, "brake"), Stretch(0, "plain")]) == 4


@pytest.mark.parametrize(
    ("neighbours", "shape"),
    [
        ([(1, 0, 0), (0, 0, -1)], "north_east"),
        ([(-1, -1, 0), (0, 0, 1)], "south_west"),
        ([(0, 1, 1), (0, -1, -1)], "ascending_south"),
        ([(1, 0, 0)], "east_west"),
        ([(0, 1, 1), (1, 0, 0)], None),
        ([(0, 1, 1), (0, 1, -1)], None),
        ([(2, 0, 0), (-1, 0, 0)], None),
    ],
)
def test_rail_shapes(neighbours, shape):
    assert shape_between((0, 0, 0), neighbours) == shape


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"sites": "Ashford"}, "two sites"),
        ({"sites": ["Ashford"]}, "at least 2"),
        ({"sites": ["Rye", " Rye "]}, "Two sites are called"),
        ({"sites": ["Rye", "§kEly"]}, "cannot be written"),
        ({"sites": ["Rye", "long " * 12]}, "does not fit"),
        ({"kind": "railway", "width": 5}, "no width"),
        ({"kind": "canal"}, "not a kind of route"),
    ],
)
def test_a_bad_route_is_refused_as_it_is_made(fields, words):
    with pytest.raises(DesignError, match=words):
        Route(**fields)


@pytest.mark.parametrize(
    ("sites", "words"),
    [
        ({"Rye": (10, 15), "Ely": (70, 15)}, "off the land"),
        ({"Rye": (10, 15), "Ely": (20, 15)}, "too close"),
        ({"Rye": (10, 15), "Ely": (55, 15)}, "no way from Rye to Ely"),
    ],
)
def test_sites_that_cannot_be_joined_are_refused(sites, words):
    wall = np.zeros((66, 30), bool)
    wall[32] = True
    with pytest.raises(DesignError, match=words):
        generate(Route(sites=sites), seed=0, ground=Ground(np.full(wall.shape, 64), obstacles=wall))
