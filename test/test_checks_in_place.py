"""Buildings that share a Build are each judged where they stand, and promised walks are walked."""

from dataclasses import replace

import numpy as np
import pytest
from builds import errors

from hearthwright import Build, Design, Layout, Limits, Volume, generate, load, save
from hearthwright.blocks.state import BlockState
from hearthwright.model.layout import BuildingRecord, WalkRecord

GAP = 4


def cells(build, ending):
    return [
        tuple(map(int, cell)) for cell in np.argwhere(build.map(lambda state: state.name.endswith(ending)))
    ]


@pytest.fixture(scope="module")
def pair():
    """Two copies of a house side by side on a lawn, with a walk from its corner to their beds."""
    house = generate(Design("Hut", volumes=[Volume("hall", width=7, depth=7)], limits=Limits(site=False)), 1)
    width, height, depth = house.size
    turf = np.logical_and.accumulate(house.untouched, axis=1)
    lawn = int(turf.sum(axis=1).max())
    grass = len(house.palette)
    grid = np.zeros((2 * width + 3 * GAP, height + 1, depth + 2 * GAP), np.uint16)
    grid[:, :lawn] = grass
    buildings = []
    for name, x in ("west", GAP), ("east", width + 2 * GAP):
        grid[x : x + width, :height, GAP : GAP + depth] = np.where(turf, grass, house.grid)
        own = replace(house.layout.translated((x, 0, GAP)), on_world_ground=False)
        box = (x, 0, GAP), (x + width - 1, height - 1, GAP + depth - 1)
        buildings.append(BuildingRecord(name=name, box=box, layout=own))
    whole = Build(grid=grid, palette=(*house.palette, BlockState.parse("stone")))
    walk = WalkRecord(name="lane", start=(0, lawn, 0), goals=tuple(cells(whole, "_bed")))
    assert walk.goals
    return replace(whole, layout=Layout(buildings=tuple(buildings), walks=(walk,)))


def test_the_records_survive_turning_saving_and_loading(pair, tmp_path):
    turned = pair.rotated(90).mirrored("x")
    save(turned, tmp_path / "pair.litematic")
    again = load(tmp_path / "pair.litematic")
    assert again.layout.walks == turned.layout.walks
    assert [each.layout.rooms for each in again.layout.buildings] == [
        each.layout.rooms for each in turned.layout.buildings
    ]
    assert errors(pair) == errors(again) == []


def test_a_fault_names_its_building_and_its_place_in_the_whole(pair):
    pane = pair.layout.buildings[1].layout.windows[0].cells[0]
    found = [each for each in errors(pair.edited({pane: "oak_planks"})) if each.rule == "windows"]
    assert [(each.component.split("/")[0], each.position) for each in found] == [("east", pane)]


def test_a_wall_between_sound_houses_breaks_the_walk(pair):
    x, y = pair.size[0] // 2, pair.layout.walks[0].start[1]
    walled = pair.edited({(x, y, z): "stone" for z in range(pair.size[2])})
    (broken,) = [each for each in errors(walled) if each.rule == "walks"]
    assert broken.position[0] > x


def test_a_dark_place_on_a_lit_walk_is_an_error(pair):
    (walk,) = pair.layout.walks
    corner = (pair.size[0] - 1, pair.size[1] - 1, 0)
    dark = replace(pair, layout=replace(pair.layout, walks=(replace(walk, lit=(corner,)),)))
    assert [(each.rule, each.position) for each in errors(dark)] == [("walks", corner)]
