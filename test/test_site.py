"""The site on its own: a block of stone stands in for the house, and the checks judge the rest."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from scipy import ndimage

from hearthwright import Design, DesignError, Site, Volume, generate, validate
from hearthwright.architecture.dice import Dice
from hearthwright.architecture.plan import Outlet
from hearthwright.architecture.planning.planner import plan_shape
from hearthwright.architecture.scene import Scene
from hearthwright.architecture.site.landscape import build_site
from hearthwright.architecture.site.measures import distance, sheltered
from hearthwright.architecture.site.terrain import lay_ground, make_land
from hearthwright.architecture.site.tree_shapes import SPECIES
from hearthwright.architecture.site.trees import grow_tree
from hearthwright.blocks.kinds import named, wet
from hearthwright.blocks.sides import SIDES
from hearthwright.blocks.state import block
from hearthwright.geometry.canvas import Canvas, Claim
from hearthwright.geometry.finishing import finished
from hearthwright.geometry.masks import grown, neighbour, prism
from hearthwright.model.build import Build
from hearthwright.model.ground import Ground
from hearthwright.model.layout import Layout

TERRAINS = ("level", "slope", "hill", "shore", "water")
HOUSE = block("bricks")


def planned(seed=0, *, elevation=1, width=3, **site):
    design = Design(
        "Block", volumes=[Volume("hall", width=9, depth=7, elevation=elevation)], site=Site(**site)
    )
    plan = plan_shape(design, Dice(seed, Counter()))
    door = plan.entrance.frame
    place = door.cell(0, 1, 2)
    plan.outlets.append(Outlet(component="landing", place=place, facing=door.out, width=width, main=True))
    for u in range(-2, 3):
        for w in range(1, 5):
            plan.taken[door.column(u, w)] = True
    return plan


def laid(plan, ground=None, dig=None):
    land = make_land(plan, ground)
    if dig:
        dig(plan, land)
    scene = Scene(plan=plan, canvas=Canvas(plan.size), land=land)
    lay_ground(scene)
    door, landing = plan.entrance.frame, np.zeros(plan.area, bool)
    for u in (-1, 0, 1):
        for w in (1, 2):
            landing[door.column(u, w)] = True
    tops = np.where(landing, door.origin[1], door.origin[1] + 5)
    scene.canvas.fill(prism(plan.footprint | landing, land.heights, tops, plan.size[1]), HOUSE)
    return scene


def landscaped(plan, ground=None, dig=None):
    scene = laid(plan, ground, dig)
    build_site(scene, [])
    return scene


def faults(scene):
    layout = Layout(approach=tuple(scene.approach), components=tuple(scene.components))
    grid, palette = scene.canvas.grid, tuple(scene.canvas.palette)
    below_slab = ~np.logical_or.accumulate(grid > 0, axis=1)
    build = finished(Build(grid=grid, palette=palette, untouched=below_slab, layout=layout))
    return [f"{finding.rule}: {finding.message}" for finding in validate(build).findings]


def matching(scene, pattern):
    return scene.canvas.where(lambda state: named(state, pattern))


def leaks(scene):
    water = scene.canvas.where(wet)
    holds = water | ~matching(scene, "air|.*_(slab|stairs|fence)|short_grass")
    return sum(int((water & ~neighbour(holds, side)).sum()) for side in (*SIDES, "down"))


def surface(scene, side):
    """The mean height of the ground two columns off one wall."""
    rect = scene.plan.bounds.grown(2)
    row = rect.with_edge(SIDES[SIDES.index(side) - 2], rect.edge(side))
    return scene.land.heights[row.slices].mean()


@pytest.mark.sweep(every=3)
@pytest.mark.parametrize("terrain", TERRAINS)
@pytest.mark.parametrize("downhill", SIDES)
def test_every_terrain_is_walked_lit_and_watertight(terrain, downhill):
    plan = planned(
        SIDES.index(downhill), terrain=terrain, downhill=downhill, elevation=1 + 2 * (terrain == "water")
    )
    scene = landscaped(plan)
    assert faults(scene) == []
    assert leaks(scene) == 0
    assert matching(scene, "water").any() == (terrain in ("shore", "water"))
    x, _, z = scene.approach[0]
    assert grown(~scene.land.plot)[x, z]
    assert scene.approach[-1] == plan.outlets[0].place
    assert all(abs(a[0] - b[0]) + abs(a[2] - b[2]) == 1 for a, b in pairwise(scene.approach))
    assert all(scene.canvas.claimed(place, Claim.ROUTE) for place in scene.approach[:-1])


@pytest.mark.parametrize("width", [1, 2, 3])
@pytest.mark.parametrize("elevation", [0, 1, 4, 8])
def test_stairs_reach_an_outlet_at_any_height(elevation, width):
    scene = landscaped(planned(width, elevation=elevation, width=width, terrain="level"))
    assert faults(scene) == []
    assert matching(scene, ".*_stairs").sum() >= (elevation - 1) * width
    assert scene.components[0].access == (scene.plan.outlets[0].place,)


def test_stairs_turn_where_the_way_ahead_is_walled():
    scene = laid(planned(elevation=5, terrain="level", margin=7))
    door = scene.plan.entrance.frame
    for u in range(-3, 4):
        x, _, z = door.cell(u, 0, 7)
        scene.canvas.fill((x, slice(scene.plan.grade, door.origin[1] + 3), z), HOUSE)
    build_site(scene, [])
    assert faults(scene) == []
    facings = {state.get("facing") for state in scene.canvas.palette if state.name.endswith("_stairs")}
    assert facings & {"east", "west"}


def test_an_outlet_that_is_walled_in_is_refused():
    scene = laid(planned(terrain="level"))
    ring = grown(scene.plan.footprint, 4) & ~grown(scene.plan.footprint, 3)
    scene.canvas.fill(prism(ring, 1, scene.plan.grade + 12, scene.plan.size[1]), HOUSE)
    with pytest.raises(DesignError, match="No path can reach landing"):
        build_site(scene, [])


def test_a_moat_is_bridged_and_a_far_outlet_joined():
    def dig(plan, land):
        moat = grown(plan.footprint, 9) & ~grown(plan.footprint, 6)
        land.heights[grown(moat)] = plan.grade
        land.heights[moat], land.water[moat] = plan.grade - 2, 2
        plan.taken |= moat
        x, z = plan.bounds.x0 - 13, plan.bounds.z0
        plan.taken[x, z] = True
        plan.outlets.append(
            Outlet(component="well", place=(x, int(land.heights[x, z]) + 1, z), facing="west")
        )

    scene = landscaped(planned(terrain="level"), dig=dig)
    assert faults(scene) == []
    assert leaks(scene) == 0
    assert sum(scene.land.water[x, z] > 0 for x, _, z in scene.approach) >= 3
    assert {record.name for record in scene.components} == {"landing", "well"}


@pytest.mark.parametrize("fall", [2, 5, 9])
def test_a_slope_falls_by_its_fall(fall):
    scene = laid(planned(terrain="slope", downhill="east", fall=fall))
    assert surface(scene, "west") - surface(scene, "east") == pytest.approx(fall, abs=1)


def test_a_hill_rises_behind_a_retained_cut():
    scene = laid(planned(terrain="hill", downhill="south", fall=5))
    plan, heights = scene.plan, scene.land.heights
    assert heights[grown(plan.footprint) | plan.taken].max() == plan.grade
    x, z = plan.bounds.center[0], plan.bounds.z0 - 3
    assert heights[x, z] >= plan.grade + 3
    stone = plan.palette.base.ramp
    assert scene.canvas[x, plan.grade + 2, z].name in (stone.main, *stone.low)


@pytest.mark.parametrize("margin", [1, 4, 12])
def test_the_plot_is_one_irregular_piece_with_its_margin(margin):
    scene = laid(planned(margin=margin, trees="none"))
    plot, reach = scene.land.plot, distance(scene.plan.footprint | scene.plan.taken)
    assert plot[reach <= margin].all()
    assert reach[plot].max() <= margin + 9
    assert ndimage.label(plot)[1] == ndimage.label(~plot)[1] == 1
    assert not plot[ndimage.find_objects(plot.astype(int))[0]].all()


def test_distance_is_exact():
    mask = np.random.default_rng(1).random((30, 40)) < 0.01
    assert np.allclose(distance(mask, 9), np.minimum(ndimage.distance_transform_edt(~mask), 9))


@pytest.mark.parametrize(
    ("field", "word", "pattern"),
    [
        ("paving", "path", "dirt_path"),
        ("paving", "gravel", "gravel"),
        ("paving", "stone", "stone_bricks|.*andesite|.*cobblestone"),
        ("boundary", "fence", ".*_fence"),
        ("boundary", "hedge", ".*_leaves"),
        ("boundary", "wall", ".*_wall"),
        ("planting", "sparse", "short_grass"),
        ("planting", "lush", ".*_leaves"),
    ],
)
def test_each_word_changes_the_blocks(field, word, pattern):
    plain = {"planting": "none", "trees": "none", "paving": "gravel" if word == "path" else "path"}
    before, after = landscaped(planned(**plain)), landscaped(planned(**plain | {field: word}))
    assert matching(after, pattern).sum() > matching(before, pattern).sum() + 3
    assert faults(after) == []
    if field == "boundary":
        assert any(after.canvas[place].name.endswith("_fence_gate") for place in after.approach)


def test_a_yard_paves_more_than_a_stone_path():
    path, yard = (landscaped(planned(paving=paving, planting="none")) for paving in ("stone", "yard"))
    assert (yard.canvas.claims > 0).sum() > 1.5 * (path.canvas.claims > 0).sum()


@pytest.mark.parametrize("kind", SPECIES)
def test_trees_stand_clear_of_the_house_and_its_front(kind):
    scene = landscaped(planned(3, trees=kind, planting="none"))
    wood, leaves = matching(scene, SPECIES[kind].wood), matching(scene, ".*_leaves")
    assert leaves.sum() > 2 * wood.sum() > 0
    assert not (grown(leaves, corners=False) & matching(scene, HOUSE.name)).any()
    assert np.argwhere(wood)[:, 2].max() < scene.plan.outlets[0].place[2] + 3
    assert faults(scene) == []


@pytest.mark.parametrize("kind", ["oak", "willow", "cypress"])
def test_crowns_keep_two_columns_from_the_eaves(kind):
    scene = landscaped(planned(1, trees=kind, planting="none"))
    crowns = matching(scene, ".*_leaves").any(axis=1)
    assert distance(sheltered(scene.plan))[crowns].min() > 2.5


@pytest.mark.parametrize("terrain", ["level", "hill", "shore"])
def test_sand_is_green_only_by_water(terrain):
    scene = landscaped(planned(terrain=terrain, soil="sand", planting="garden"))
    assert faults(scene) == []
    assert scene.plan.setting.trees == "palm"
    assert matching(scene, "sand").sum() > 100 < matching(scene, "sandstone").sum()
    assert matching(scene, "dead_bush").any()
    green, cacti = (matching(scene, name).any(axis=1) for name in ("grass_block|moss_block", "cactus"))
    assert green.any() == (terrain == "shore")
    assert (distance(scene.canvas.where(wet).any(axis=1))[green] < 5).all()
    assert min(distance(cacti)[x, z] for x, _, z in scene.approach) > 4
    assert cacti.any()
    assert not (matching(scene, "sand") & neighbour(matching(scene, "air"), "down", True)).any()


def test_a_tree_without_room_changes_nothing():
    scene = laid(planned(trees="none"))
    before = scene.canvas.grid.copy()
    assert not grow_tree(scene, (scene.plan.bounds.x0 - 1, scene.plan.bounds.z0 + 3), "oak", "cramped")
    assert np.array_equal(before, scene.canvas.grid)
    assert grow_tree(scene, (scene.plan.bounds.x0 - 4, scene.plan.bounds.z0 + 3), "oak", "small", height=5)


def rolling(size=40):
    x, z = np.indices((size, size))
    return 70 + np.rint(2 * np.sin(x / 5) + z / 6).astype(int)


def test_a_given_ground_keeps_its_shape_and_its_obstacles():
    obstacles = np.zeros((40, 40), bool)
    obstacles[18:23, 29] = True
    plan = planned(planting="lush")
    scene = landscaped(plan, Ground(rolling(), obstacles=obstacles))
    assert faults(scene) == []
    (x0, z0), covered = np.argwhere(~scene.land.barred).min(axis=0), ~scene.land.barred
    window = slice(x0, x0 + 40), slice(z0, z0 + 40)
    assert np.array_equal(covered[window], ~obstacles)
    assert not scene.canvas.grid.any(axis=1)[~covered].any()
    shift = (rolling() - scene.land.heights[window])[scene.land.plot[window]]
    assert np.mean(shift == np.median(shift)) > 0.7


def test_the_height_of_a_given_ground_does_not_matter():
    low, high = (landscaped(planned(), Ground(rolling() + lift)) for lift in (-120, 100))
    assert np.array_equal(low.canvas.grid, high.canvas.grid)


def test_a_given_lake_is_crossed():
    scene = landscaped(planned(elevation=2), Ground(np.full((40, 40), 60), water=np.full((40, 40), 3)))
    assert faults(scene) == []
    assert leaks(scene) == 0


@pytest.mark.parametrize(
    ("ground", "message"),
    [
        (Ground(np.zeros((8, 30))), "the ground has 8x30"),
        (
            Ground(np.zeros((31, 31)), obstacles=np.pad([[True]], 15), site=(15, 15)),
            r"obstacle at \[15, 15\]",
        ),
        (Ground(9 * np.indices((30, 30))[0]), "too steep"),
    ],
)
def test_ground_that_cannot_hold_the_house_is_refused(ground, message):
    with pytest.raises(DesignError, match=message) as refusal:
        make_land(planned(), ground)
    assert refusal.value.remedy


@pytest.mark.parametrize("terrain", TERRAINS)
def test_a_whole_house_is_reached_on_its_site(terrain):
    hall = Volume("hall", width=9, depth=7, base="stilts" if terrain == "water" else "plinth")
    site = Site(terrain=terrain, planting="lush", trees="cherry", boundary="fence")
    build = generate(Design("Cottage", volumes=[hall], site=site), seed=TERRAINS.index(terrain))
    assert validate(build).ok
    assert len(build.layout.approach) > 5
