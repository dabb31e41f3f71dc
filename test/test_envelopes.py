"""Earth and roots, measured on the blocks of finished builds."""

import runpy
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage

from hearthwright import Attachment, Design, Entrance, Join, Level, Roof, Site, Volume, generate, validate
from hearthwright.architecture.envelopes.shapes import forms_of, state_of
from hearthwright.architecture.palette import Wood
from hearthwright.blocks.sides import beside
from hearthwright.model.ground import Ground

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
SEEDS = range(3)
SOIL = "dirt", "grass_block", "moss_block", "podzol", "rooted_dirt"
ONE, TWO = (Level(("living", "sleeping")),), (Level(("living",)), Level(("sleeping",)))


@cache
def example(name, seed):
    return generate(runpy.run_path(str(EXAMPLES / f"{name}.py"))["DESIGN"], seed)


def named(build, *endings):
    return build.map(lambda state: state.name.endswith(endings))


def entrance(build):
    return next(door for door in build.layout.doors if door.kind == "entrance").position


def turfed_share(build, volume, cover=SOIL, from_x=0):
    """Of a volume's floor, the share that has soil, or another cover, over it."""
    soil = build.map(lambda state: state.name in cover)
    rooms = [room for room in build.layout.rooms if room.volume == volume]
    return np.mean([soil[x, room.y :, z].any() for room in rooms for x, z in room.floor if x >= from_x])


def alone(envelope, levels=ONE, *, volume=(), **design):
    home = Volume("home", envelope=envelope, levels=levels, **{"width": 11, "depth": 9, **dict(volume)})
    return Design("Test", volumes=(home,), **design)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", ["root_house", "hillside_burrow"])
def test_examples_are_habitable(name, seed):
    build = example(name, seed)
    assert validate(build).ok
    assert named(build, "_bed").any()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_burrow_lies_under_turf_behind_an_arch(seed):
    build = example("hillside_burrow", seed)
    assert min(turfed_share(build, room.volume) for room in build.layout.rooms) > 0.85
    x, y, z = entrance(build)
    arch = named(build, "_planks", "_stairs", "_slab")[x - 10 : x + 11, y + 1 :, z + 2]
    undersides = arch.argmax(axis=1)[arch.any(axis=1)]
    assert len(undersides) >= 15
    assert undersides.max() >= max(undersides[0], undersides[-1]) + 2
    garden = np.s_[x - 10 : x + 11, y, z + 3 : z + 11]
    assert named(build, "_fence")[garden].sum() >= 12
    assert named(build, "wheat", "carrots", "potatoes")[garden].sum() >= 3


@pytest.mark.parametrize("seed", SEEDS)
def test_a_stump_stands_on_spreading_roots(seed):
    build = example("root_house", seed)
    x, y, z = entrance(build)
    bark = named(build, "_wood")
    labels, _ = ndimage.label(bark, np.ones((3, 3, 3)))
    stump = labels == np.bincount(labels[bark]).argmax()
    assert stump[:, y + 14 :].any()
    assert min(np.ptp(np.argwhere(stump[:, y + 10]), axis=0)) + 1 >= 7
    feet = stump[:, : y + 2].any(axis=1)
    assert ndimage.label(feet, np.ones((3, 3)))[1] >= 5
    assert min(np.ptp(np.argwhere(feet), axis=0)) >= 20
    # The door is ringed with heartwood, between two roots and under no other.
    assert named(build, "stripped_oak_wood")[[x - 2, x + 2, x], [y, y, y + 3], z + 1].all()
    assert bark[x - 6 : x - 2, y + 1 : y + 4, z + 2].any()  # either may ride on the mound
    assert bark[x + 3 : x + 7, y + 1 : y + 4, z + 2].any()
    assert not bark[x, y : y + 6, z + 2].any()
    assert named(build, "_leaves")[:, y + 12 :].sum() > 300


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", ["root_house", "hillside_burrow"])
def test_windows_look_out_all_round(name, seed):
    build = example(name, seed)
    assert len({window.facing for window in build.layout.windows}) >= 3
    if name == "root_house":
        assert max(window.cells[0][1] for window in build.layout.windows) > entrance(build)[1] + 5


def test_stumps_differ_in_silhouette():
    def skyline(build):
        x, y, _ = entrance(build)
        bark = named(build, "_wood")[x - 8 : x + 9, y:].any(axis=2)
        return (bark * np.arange(bark.shape[1])).max(axis=1)

    first, second = (skyline(example("root_house", seed)) for seed in (0, 1))
    assert np.abs(first - second).mean() > 1


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", ["root_house", "hillside_burrow"])
def test_every_pane_is_recorded_and_looks_out(name, seed):
    build = example(name, seed)
    solid = build.map(lambda state: state.name in SOIL or state.name.endswith("_wood"))
    panes = [(cell, window.facing) for window in build.layout.windows for cell in window.cells]
    assert len(panes) == named(build, "glass_pane").sum() > 0
    for window in build.layout.windows:
        outside = beside(max(window.cells, key=lambda cell: cell[1]), window.facing)
        assert not solid[outside]
        assert not solid[beside(outside, window.facing)]


def test_every_room_has_a_window_though_there_are_fewer():
    def lit_rooms(envelope):
        levels = (Level(("living", "kitchen", "sleeping"), height=4),)
        build = generate(alone(envelope, levels, volume={"width": 17, "chimney": False}, attachments=()))
        cells = [cell for window in build.layout.windows for cell in window.cells]
        near = [
            any(abs(x - a) + abs(z - b) == 1 for a, _, b in cells for x, z in room.floor)
            for room in build.layout.rooms
        ]
        return near, len(build.layout.windows)

    (near, fewer), (_, more) = lit_rooms("earth"), lit_rooms("none")
    assert all(near)
    assert fewer < more


@pytest.mark.parametrize("envelope", ["earth", "roots"])
def test_a_wing_is_covered_and_its_house_is_not(envelope):
    wing = Volume("den", join=Join("house", "east"), envelope=envelope, width=9, depth=9)
    design = Design("Test", volumes=(Volume("house", width=9, depth=11, levels=TWO), wing))
    build = generate(design)
    assert validate(build).ok
    assert turfed_share(build, "house") < 0.1
    # A stump takes up nearly all of so small a roof, and leaves little of it to the turf.
    bark = {state.name for state in build.palette if state.name.endswith("_wood")}
    cover = {*SOIL, *bark} if envelope == "roots" else SOIL
    # The house's own wall and window boxes lie over the first three columns.
    last = max(x for room in build.layout.rooms if room.volume == "house" for x, _ in room.floor)
    assert turfed_share(build, "den", cover, from_x=last + 4) > 0.95


CASES = {
    "slope": {"site": Site(terrain="slope")},
    "shore": {"site": Site(terrain="shore")},
    "water": {"site": Site(terrain="water")},
    "loggia in water": {"site": Site(terrain="water"), "attachments": (Attachment("loggia", "home"),)},
    "lean-to on a hill": {"site": Site(terrain="hill"), "attachments": (Attachment("lean_to", "home"),)},
    "tight plot": {"site": Site(margin=1, boundary="fence")},
    "recess": {"entrance": Entrance(side="west", style="recessed")},
    "porch and bay": {"attachments": (Attachment("porch", "home"), Attachment("bay", "home"))},
    "pitched roof": {"volume": {"roof": Roof(kind="gable")}},
    "deep eaves": {
        "levels": (Level(), Level(overhang=1)),
        "volume": {"roof": Roof(kind="shed", pitch=2, overhang=2)},
    },
    "roof terrace": {"volume": {"roof": Roof(kind="terrace")}},
    "balcony": {"levels": TWO, "attachments": (Attachment("balcony", "home"),)},
}


@pytest.mark.sweep(every=2)
@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("envelope", ["earth", "roots"])
def test_envelopes_combine_with_the_rest(envelope, case):
    build = generate(alone(envelope, **CASES[case]), 1)
    assert validate(build).ok
    assert any(component.kind == "envelope" for component in build.layout.components)


@pytest.mark.parametrize("envelope", ["earth", "roots"])
def test_the_mound_stays_on_a_small_ground(envelope):
    build = generate(alone(envelope), ground=Ground(np.add.outer(np.arange(21) // 8, np.zeros(23, int))))
    assert validate(build).ok
    covered = np.argwhere(build.map(lambda state: state.name in SOIL or state.name.endswith("_wood")))
    assert np.ptp(covered[:, 0]) < 21
    assert np.ptp(covered[:, 2]) < 23


@pytest.mark.parametrize(
    ("filled", "name", "properties"),
    [
        (lambda x, y, z: y < 2, "oak_planks", {}),
        (lambda x, y, z: y == 0, "oak_slab", {"type": "bottom"}),
        (lambda x, y, z: (y == 0) | (x == 1), "oak_stairs", {"facing": "east", "half": "bottom"}),
        (lambda x, y, z: (y == 1) | (z == 0), "oak_stairs", {"facing": "north", "half": "top"}),
    ],
)
def test_half_blocks_become_the_nearest_block(filled, name, properties):
    state = state_of(int(forms_of(filled(*np.indices((2, 2, 2)))).item()), Wood.of("oak"))
    assert state.name == name
    assert {key: state.get(key) for key in properties} == properties
