"""The generator's promises: explicit values are honoured, seeds repeat, and contradictions are named."""

import os
import runpy
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from walker import walk

from hearthwright import (
    Between,
    Choice,
    Design,
    DesignError,
    Entrance,
    Join,
    Level,
    Limits,
    Materials,
    Maybe,
    Roof,
    Site,
    Volume,
    generate,
    load,
    save,
    validate,
)
from hearthwright.checks.routes import route

BARE = Site(planting="none", features=())


def house(*others, design=None, **fields):
    volume = Volume("house", **{"width": 13, "depth": 9, "levels": (Level(), Level())} | fields)
    return Design("Test", volumes=(volume, *others), **{"site": BARE, "attachments": ()} | (design or {}))


def built(design, seed=0):
    build = generate(design, seed)
    assert [finding for finding in validate(build).findings if finding.severity == "error"] == []
    return build


def resolved(build, index=0):
    return build.layout.design["volumes"][index]


@pytest.mark.parametrize("seed", [0, -1, 2**70, np.int64(3)])
def test_a_design_with_nothing_stated_is_a_home(seed):
    build = built(Design("Anything", volumes=Volume("house")), seed)
    purposes = {purpose for room in build.layout.rooms for purpose in room.purposes}
    assert {"sleeping", "living"} <= purposes
    assert build.layout.seed == seed


@pytest.mark.sweep(every=2)
@pytest.mark.parametrize("seed", range(4))
def test_the_briefs_client_passes_the_independent_audit(shared, tmp_path, seed):
    path = tmp_path / "court.litematic"
    save(built(runpy.run_path(str(shared / "briefs" / "three_gables_court.py"))["DESIGN"], seed), path)
    assert validate(load(path)).ok
    audit = subprocess.run(
        [sys.executable, "-B", shared / "tools" / "audit" / "audit.py", path], capture_output=True, text=True
    )
    assert audit.returncode == 0, audit.stdout


def test_a_seed_gives_the_same_bytes_in_every_process(tmp_path):
    client = Path(__file__).parents[1] / "generate.py"
    for name, seed, hash_seed in ("a", 5, "1"), ("b", 5, "2"), ("c", 6, "1"):
        command = [sys.executable, client, "--seed", str(seed), "--output", tmp_path / f"{name}.litematic"]
        subprocess.run(
            command, check=True, capture_output=True, env=os.environ | {"PYTHONHASHSEED": hash_seed}
        )
    a, b, c = ((tmp_path / f"{name}.litematic").read_bytes() for name in "abc")
    assert a == b != c


def test_editing_one_field_leaves_other_choices_alone():
    design = house(
        width=Between(11, 19), depth=Choice(7, 9), roof=Roof(kind="gable", pitch=Choice(1, 1.5, 2))
    )
    edited = replace(design, materials=Materials(roof="copper"), entrance=Entrance(side="north"))
    for seed in range(3):
        before, after = (resolved(generate(each, seed)) for each in (design, edited))
        assert [before[key] for key in ("width", "depth")] == [after[key] for key in ("width", "depth")]
        assert before["roof"]["pitch"] == after["roof"]["pitch"]


def test_linked_choices_agree_and_optional_volumes_take_their_children():
    hand = {"link": "hand"}
    wing = Volume(
        "wing", width=7, depth=7, levels=Level(), join=Join("house", Choice("east", "west", **hand), "center")
    )
    shed = Volume(
        "shed", width=5, depth=5, levels=Level(), join=Join("wing", Choice("east", "west", **hand), "center")
    )
    seen = set()
    for seed in range(8):
        volumes = generate(house(Maybe(wing), shed, levels=Level()), seed).layout.design["volumes"]
        seen.add(tuple(volume["join"]["side"] for volume in volumes[1:]))
    assert seen == {(), ("east", "east"), ("west", "west")}


def test_options_that_cannot_work_are_passed_over():
    design = house(width=Choice(5, 5, 5, 17), depth=7, levels=Level(("living", "kitchen", "sleeping")))
    assert {resolved(generate(design, seed))["width"] for seed in range(4)} == {17}


@pytest.mark.parametrize(("align", "start"), [("front", 0), ("center", 4), ("back", 8)])
def test_a_wing_shares_its_parents_wall_where_it_is_aligned(align, start):
    wing = Volume("wing", width=7, depth=9, levels=Level(), join=Join("house", "north", align))
    build = built(house(wing, width=15, levels=Level()))
    main, side = (part.box for part in build.layout.components if part.kind == "volume")
    assert (side[0][0] - main[0][0], side[1][2]) == (start, main[0][2])
    assert (side[1][0] - side[0][0] + 1, side[1][2] - side[0][2] + 1) == (7, 9)


@pytest.mark.parametrize("side", ["north", "east", "south", "west"])
def test_the_entrance_faces_the_stated_side(side):
    build = built(house(levels=Level(), design={"entrance": Entrance(side=side)}))
    (door,) = (door for door in build.layout.doors if door.kind == "entrance")
    assert door.facing == side
    assert build[door.position].name.endswith("_door")


@pytest.mark.sweep(every=2)
@pytest.mark.parametrize("height", [4, 5, 7])
@pytest.mark.parametrize("kind", ["straight", "l", "u", "spiral", "ladder"])
def test_the_physics_player_climbs_and_descends_every_stair(kind, height):
    build = built(house(width=15, stair=kind, levels=(Level(height=height, repeat=2), Level())), height)
    assert [stair.kind for stair in build.layout.stairs] == [kind, kind]
    flights = [stair.route for stair in build.layout.stairs]
    whole_way = route(build, build.layout.approach[0], flights[-1][-1])
    routes = [*flights, *(flight[::-1] for flight in flights), whole_way]
    assert walk(build, routes) == [None] * len(routes)


@pytest.mark.parametrize("elevation", [-2, -1, 1, 2])
def test_split_levels_are_joined_by_steps(elevation):
    wing = Volume(
        "wing", width=9, depth=9, elevation=elevation, levels=Level(), join=Join("house", "east", "center")
    )
    build = built(house(wing, elevation=3, levels=Level()))
    floors = {room.volume: room.y for room in build.layout.rooms}
    assert floors["wing"] - floors["house"] == elevation


@pytest.mark.parametrize("pitch", [0.5, 1, 2])
@pytest.mark.parametrize(
    "kinds", [("gable", "gable"), ("hip", "gable"), ("gable", "hip"), ("shed", "shed"), ("flat", "gable")]
)
def test_roofs_that_meet_are_sealed(kinds, pitch):
    main = Roof(kind=kinds[0], pitch=None if kinds[0] == "flat" else 1)
    wing = Volume(
        "wing",
        width=7,
        depth=9,
        levels=Level(),
        roof=Roof(kind=kinds[1], pitch=pitch),
        join=Join("house", "south", "back"),
    )
    assert built(house(wing, width=15, levels=Level(), roof=main)).layout.replans == 0


@pytest.mark.parametrize(
    ("depth", "pitch", "profile"), [(9, 1.5, "straight"), (13, 2, "bellcast"), (11, 2, "gambrel")]
)
def test_a_loft_opens_into_its_dormers(depth, pitch, profile):
    levels = Level(), Level("sleeping", kind="loft", height=1)
    roofs = (Roof(ridge="x", pitch=pitch, profile=profile, dormers=n, cross_gables=0) for n in (0, 4))
    plain, lit = (built(house(depth=depth, levels=levels, roof=roof)) for roof in roofs)

    def loft_windows(build):
        (loft,) = (room for room in build.layout.rooms if room.level == 1)
        return sum(w.cells[0][1] >= loft.y and w.facing in ("north", "south") for w in build.layout.windows)

    assert (loft_windows(plain), loft_windows(lit)) == (0, 4)


def test_a_chimney_rises_from_a_hearth_to_above_the_roof():
    build = built(house(chimney=True, levels=Level("living"), roof=Roof(kind="gable", pitch=1)))
    boxes = {part.kind: part.box for part in build.layout.components}
    (x0, y0, z0), (x1, y1, z1) = boxes["chimney"]
    assert build.map(lambda state: state.name == "campfire")[x0 : x1 + 1, y0 + 1, z0 : z1 + 1].sum() == 1
    assert y1 > boxes["volume"][1][1]


def wing(name, **fields):
    return Volume(name, **{"width": 9, "depth": 7, "levels": Level()} | fields)


CONTRADICTIONS = {
    "six rooms in 5x5": (
        house(width=5, depth=5, levels=Level(("living", "kitchen", "study", "sleeping", "storage", "bath"))),
        {"house/levels/0/rooms", "house/width", "house/depth"},
    ),
    "an unknown parent": (house(wing("a", join=Join("huose"))), {"a/join/parent"}),
    "an unknown parent of an unlikely wing": (
        house(Maybe(wing("a", join=Join("huose")), chance=0.001)),
        {"a/join/parent"},
    ),
    "a parent that comes later": (house(wing("a", join=Join("b")), wing("b")), {"a/join/parent"}),
    "wings that overlap": (
        house(
            wing("a", join=Join("house", "south", "front")), wing("b", join=Join("house", "south", "back"))
        ),
        {"a/join", "b/join"},
    ),
    "a wing slid off its wall": (
        house(wing("a", join=Join("house", "north", "front", offset=12))),
        {"a/join"},
    ),
    "two of one name": (house(wing("house")), {"volumes"}),
    "a loft under a flat roof": (
        house(levels=(Level(), Level(kind="loft")), roof=Roof(kind="flat")),
        {"house/roof/kind", "house/levels/1/kind"},
    ),
    "a cellar upstairs": (house(levels=(Level(), Level(kind="cellar"))), {"house/levels"}),
    "a pitch on a flat roof": (house(roof=Roof(kind="flat", pitch=1)), {"house/roof/pitch"}),
    "a gable on a round tower": (
        house(shape="round", roof=Roof(kind="gable")),
        {"house/roof/kind", "house/shape"},
    ),
    "too many dormers": (house(roof=Roof(dormers=9)), {"house/roof/dormers"}),
    "a stair to nowhere": (house(levels=Level(), stair="u"), {"house/stair"}),
    "a stair that cannot fit": (house(width=5, depth=5, stair="straight"), {"house/stair"}),
    "a low storey": (house(levels=Level(height=3)), {"house/levels/0/height"}),
    "a cellar on stilts": (house(base="stilts", levels=(Level(kind="cellar"), Level())), {"house/base"}),
    "an entrance above the roof": (house(design={"entrance": Entrance(level=4)}), {"entrance/level"}),
    "floors too far apart": (house(wing("a", elevation=6), levels=Level()), {"a/elevation"}),
}


@pytest.mark.parametrize("case", CONTRADICTIONS)
def test_a_contradiction_names_its_fields_and_a_remedy(case):
    design, fields = CONTRADICTIONS[case]
    with pytest.raises(DesignError) as caught:
        generate(design)
    assert fields <= set(caught.value.fields)
    assert caught.value.remedy


def test_a_misspelt_parent_suggests_the_nearest():
    with pytest.raises(DesignError, match="Did you mean 'house'"):
        generate(CONTRADICTIONS["an unknown parent"][0])


@pytest.mark.parametrize(("design", "seed"), [("a cottage", 0), (house(), 1.5), (house(), "7")])
def test_generate_refuses_what_is_not_a_design_or_a_seed(design, seed):
    with pytest.raises(DesignError, match="is not a"):
        generate(design, seed)


@pytest.mark.parametrize(
    ("design", "field"),
    [
        (house(width=48, depth=48, levels=Level(repeat=24)), "limits/max_floor"),
        (house(design={"limits": Limits(max_floor=200)}), "limits/max_floor"),
        (house(design={"limits": Limits(max_size=(12, 40, 40))}), "limits/max_size"),
        (house(roof=Roof(pitch=2), design={"limits": Limits(max_size=(40, 13, 40))}), "limits/max_size"),
    ],
)
def test_a_building_past_a_limit_on_size_is_refused_before_any_block(design, field, monkeypatch):
    monkeypatch.setattr("hearthwright.architecture.construction.construct", None)
    with pytest.raises(DesignError, match="raise the limit") as caught:
        generate(design)
    assert field in caught.value.fields


def test_choices_keep_within_a_limit_on_size():
    design = house(width=Choice(11, 31, 41), design={"limits": Limits(max_size=(20, 40, 20))})
    assert {resolved(generate(design, seed))["width"] for seed in range(3)} == {11}
