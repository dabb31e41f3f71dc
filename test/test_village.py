"""Villages, and the housing that settlements share."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from builds import errors
from servers import world_of

from hearthwright import (
    Between,
    BlockState,
    Build,
    Choice,
    Design,
    DesignError,
    Ground,
    Level,
    Materials,
    Roof,
    Terrain,
    Village,
    Volume,
    generate,
    load,
    save,
)
from hearthwright.blocks.sides import ahead
from hearthwright.blocks.state import AIR
from hearthwright.formats.contents import entity_at
from hearthwright.sandbox.game import Sandbox
from hearthwright.settlement.housing.likeness import likeness
from hearthwright.settlement.housing.materials import in_materials
from hearthwright.workshop.live import placing
from hearthwright.workshop.sources import Finished

ROUGH = Terrain("hills", water="river", roughness=0.8)
HUT = Design(
    "Hut",
    volumes=Volume(
        "hut",
        width=7,
        depth=7,
        levels=Level("sleeping", height=4),
        roof=Roof(
            kind="gable", ridge="x", pitch=1, profile="straight", overhang=1, dormers=0, cross_gables=0
        ),
        chimney=False,
    ),
    attachments=(),
)


@cache
def riverside():
    return generate(Village(5, terrain=ROUGH, villagers=True), seed=2)


def cells_named(build, ending):
    return {
        tuple(cell) for cell in np.argwhere(build.map(lambda state: state.name.endswith(ending))).tolist()
    }


def test_a_village_is_sound_after_saving_and_keeps_its_villagers(tmp_path):
    save(riverside(), tmp_path / "village.litematic")
    again = load(tmp_path / "village.litematic")
    assert not errors(again)
    assert len(again.layout.buildings) == len(again.entities) == 5
    for entity in again.entities:
        x, y, z = map(int, entity["Pos"])
        assert entity["id"] == "minecraft:villager"
        assert entity["VillagerData"]["profession"] != "minecraft:none"
        assert [again[x, y + up, z].name == "air" for up in (-1, 0, 1)] == [False, True, True]


def test_a_villager_is_placed_on_a_server_with_its_trade():
    villager = entity_at(riverside().entities[0], (0.5, 1, 0.5))
    floor = Build(grid=np.array([[[1], [0], [0]]], np.uint16), palette=(AIR, BlockState("stone")))
    sandbox = Sandbox()
    placing.place(world_of(sandbox), Finished(replace(floor, entities=(villager,))), at=(0, 63, 0))
    (placed,) = sandbox.snapshot(((-2, 60, -2), (2, 70, 2))).entities
    assert placed["VillagerData"]["profession"] == villager["VillagerData"]["profession"]


def test_the_walk_starts_at_the_bell_and_ends_at_every_bed():
    build = riverside()
    (walk,) = build.layout.walks
    assert min(np.abs(np.subtract(bell, walk.start)).max() for bell in cells_named(build, "bell")) <= 2
    heads = {cell for cell in cells_named(build, "_bed") if build[cell].get("part") == "head"}
    assert len(heads) >= 5 and heads <= set(walk.goals)
    assert {"well", "bell", "field"} <= {part.kind for part in build.layout.components}


def test_a_walled_up_door_fails_the_checks():
    build = riverside()
    house = build.layout.buildings[0]
    doors = [door.position for door in house.layout.doors if door.kind in ("entrance", "outside")]
    faults = errors(build.edited({(x, y + up, z): "stone" for x, y, z in doors for up in (0, 1)}))
    assert any(each.component.startswith(house.name) for each in faults)
    assert any(each.rule == "walks" for each in faults)


def test_houses_share_a_palette_and_differ_in_shape():
    houses = [each.layout for each in riverside().layout.buildings]
    assert all(each.design["materials"] == houses[0].design["materials"] for each in houses)
    shapes = [
        sorted(sorted(np.subtract(*part.box[::-1])) for part in each.components if part.kind == "volume")
        for each in houses
    ]
    assert all(one != other for one, other in combinations(shapes, 2))


def test_doors_face_open_ground_on_the_level_of_their_steps():
    build = riverside()
    for house in build.layout.buildings:
        door = next(door for door in house.layout.doors if door.kind == "entrance")
        x, y, z = house.layout.approach[0]
        assert build[x, y - 1, z].name != "air"
        assert 0 <= door.position[1] - y <= 3
        x, z = ahead((x, z), door.facing)
        assert build[x, y + 1, z].name == "air"


def test_likeness_sees_through_turns_and_mirrors():
    ell = np.zeros((12, 9), int)
    ell[:5], ell[:, :4] = 6, 9
    assert likeness(ell, np.rot90(ell[::-1])) == 1
    assert likeness(ell, np.full((12, 9), 9)) < 0.7


def test_a_fishing_village_has_a_jetty_over_water_in_an_older_game():
    build = generate(Village(2, trade="fishing", villagers=True, windmill=True), seed=1, game="1.20.1")
    assert "windmill" in {each.kind for each in build.layout.components}
    assert not errors(build)
    assert build.data_version == 3465
    x, y, z = next(part for part in build.layout.components if part.kind == "jetty").access[-1]
    assert build[x, y - 2, z].name == "water"
    assert "minecraft:fisherman" in {each["VillagerData"]["profession"] for each in build.entities}


def test_given_ground_is_left_alone_out_of_bounds_with_any_executor():
    x, z = np.indices((84, 80))
    ground = Ground(60 + x // 9 + z // 14, obstacles=(x > 70) & (z > 60))
    village = Village(2, boundary=[(6, 4), (80, 76)], keep_out=[[(30, 30), (44, 30), (30, 44)]])
    build = generate(village, seed=4, ground=ground)
    assert not errors(build)
    at_x, at_z = np.nonzero(~build.untouched.all(axis=1)) + np.array(build.ground_corner[::2])[:, None]
    assert at_x.min() >= 6 and at_x.max() <= 80 and at_z.min() >= 4 and at_z.max() <= 76
    assert not ground.obstacles[at_x, at_z].any()
    assert not ((at_x >= 30) & (at_z >= 30) & (at_x + at_z <= 74)).any()
    with ThreadPoolExecutor(2) as pool:
        again = generate(village, seed=4, ground=ground, executor=pool)
    assert again.palette == build.palette and (again.grid == build.grid).all()


def test_made_up_land_is_not_changed_where_it_is_kept_out():
    terrain = Terrain("plains", water="none", width=72, depth=72)
    cabin = Design(
        "Cabin",
        volumes=Volume("cabin", width=Between(7, 13), depth=7, levels=Level("sleeping"), walls="log"),
        materials=Materials(roof="slate"),
    )
    village = Village(
        2,
        designs=cabin,
        materials=Materials(palette="nordic"),
        terrain=terrain,
        keep_out=[[(28, 28), (40, 40)]],
    )
    build = generate(village, seed=1)
    tops = build.size[1] - build.map(lambda state: state.name != "air")[:, ::-1].argmax(axis=1)
    assert np.ptp((tops - terrain.ground(1).heights)[28:41, 28:41]) == 0
    assert [each.name for each in build.layout.buildings] == ["Cabin", "Cabin 2"]
    for each in build.layout.buildings:
        materials = each.layout.design["materials"]
        assert (materials["palette"], materials["roof"]) == ("nordic", "slate")


def test_a_design_with_one_shape_is_built_once_and_a_warning_says_so():
    build = generate(Village(2, designs=HUT), seed=1, ground=Ground(np.zeros((64, 64), int)))
    assert [each.name for each in build.layout.buildings].count("Hut") == 1
    assert [each.rule for each in build.notes] == ["variety"]


@pytest.mark.parametrize(
    ("own", "expected"),
    [
        (None, Materials(palette="burgher", roof="slate")),
        (Materials(roof="thatch"), Materials(palette="burgher", roof="thatch")),
        (Materials(palette="dune"), Materials(palette="dune")),
        (Materials(palette=Choice("dune", "burgher")), Materials(palette="burgher", roof="slate")),
    ],
)
def test_a_design_keeps_the_materials_that_it_states(own, expected):
    design = Design("House", volumes=Volume("house"), materials=own)
    assert in_materials(design, Materials(palette="burgher", roof="slate")).materials == expected


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"houses": 1}, "houses"),
        ({"houses": 16}, "houses"),
        ({"trade": "fishng"}, "fishing"),
        ({"boundary": [(1, 2)]}, "boundary"),
        ({"houses": 2, "designs": [HUT] * 3}, "3 designs"),
        ({"houses": 9, "boundary": [(0, 0), (20, 20)]}, "columns of dry land"),
        ({"houses": 2, "trade": "fishing", "terrain": Terrain("plains", water="none")}, "needs open water"),
        ({"houses": 2, "boundary": [(0, 20), (200, 29)]}, "no place"),
    ],
)
def test_what_cannot_be_built_is_refused(fields, words):
    with pytest.raises(DesignError, match=words):
        generate(Village(**fields))
