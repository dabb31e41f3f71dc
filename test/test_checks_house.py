"""A two-storey house laid block by block, with its Layout. The other checks tests damage it."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from builds import built, fill

from hearthwright.blocks.state import AIR
from hearthwright.checks import validate as validator
from hearthwright.checks.validate import validate
from hearthwright.model.build import Build
from hearthwright.model.errors import HearthwrightError
from hearthwright.model.layout import (
    ComponentRecord,
    DoorRecord,
    Layout,
    Requirement,
    RoomRecord,
    StairRecord,
    WindowRecord,
)

PANE = "glass_pane[east=true,west=true]"
LAMP = "lantern[hanging=true]"
ROOF = ["dark_oak_stairs", "dark_oak_slab"]
ROOF_BOX = (3, 9, 3), (13, 14, 11)
WALLS_BOX = (3, 3, 3), (13, 3, 11)


def door(cell, facing, name="oak_door"):
    x, y, z = cell
    return {cell: f"{name}[facing={facing},half=lower]", (x, y + 1, z): f"{name}[facing={facing},half=upper]"}


def bed(foot):
    x, y, z = foot
    return {foot: "red_bed[facing=east,part=foot]", (x + 1, y, z): "red_bed[facing=east,part=head]"}


def _blocks():
    blocks = fill((0, 0, 0), (16, 0, 18), "dirt") | fill((0, 1, 0), (16, 1, 18), "grass_block")
    blocks |= fill((3, 1, 3), (13, 9, 11), "oak_planks")
    blocks |= fill((4, 2, 4), (12, 4, 10), "air") | fill((4, 6, 4), (12, 8, 10), "air")
    for step in range(5):
        y = 9 + step
        blocks |= fill((3, y, 3 + step), (13, y, 11 - step), "oak_planks")
        blocks |= fill((2, y, 2 + step), (14, y, 2 + step), "dark_oak_stairs[facing=south]")
        blocks |= fill((2, y, 12 - step), (14, y, 12 - step), "dark_oak_stairs[facing=north]")
    blocks |= fill((2, 14, 7), (14, 14, 7), "dark_oak_slab")
    blocks |= fill((9, 2, 4), (9, 4, 10), "oak_planks") | door((9, 2, 8), "east") | door((6, 2, 11), "north")
    blocks |= fill((5, 5, 4), (7, 5, 4), "air")
    blocks |= {(5 + step, 2 + step, 4): "oak_stairs[facing=east]" for step in range(4)}
    blocks |= {(11, 3, 11): PANE, (11, 4, 11): PANE, (8, 7, 11): PANE}
    blocks |= {(4, 2, 7): "oak_stairs[facing=west]", (12, 2, 4): "smoker", (12, 2, 5): "barrel"} | bed(
        (11, 6, 8)
    )
    blocks |= dict.fromkeys([(6, 4, 8), (11, 4, 7), (8, 8, 7)], LAMP)
    blocks |= fill((6, 1, 12), (6, 1, 18), "dirt_path")
    return blocks | fill((8, 2, 14), (8, 4, 14), "oak_fence") | {(8, 5, 14): "lantern"}


def _room(name, purpose, level, xs, stair=()):
    y = 2 + 4 * level
    floor = tuple((x, z) for x in xs for z in range(4, 11) if not (z == 4 and x in stair))
    box = (xs[0], y, 4), (xs[-1], y + 2, 10)
    return RoomRecord(name=name, purposes=(purpose,), volume="hall", level=level, y=y, floor=floor, box=box)


def requirement(kind, box=None, **expected):
    return Requirement(field=f"hall/{kind}", kind=kind, component="hall", expected=expected, box=box)


LAYOUT = Layout(
    rooms=(
        _room("parlour", "living", 0, range(4, 9), stair=range(5, 9)),
        _room("kitchen", "kitchen", 0, range(10, 13)),
        _room("bedroom", "sleeping", 1, range(4, 13), stair=range(5, 9)),
    ),
    doors=(
        DoorRecord(component="hall", position=(6, 2, 11), facing="south", kind="entrance"),
        DoorRecord(component="hall", position=(9, 2, 8), facing="east", kind="inside"),
    ),
    windows=(
        WindowRecord(component="hall", cells=((11, 3, 11), (11, 4, 11)), facing="south"),
        WindowRecord(component="hall", cells=((8, 7, 11),), facing="south"),
    ),
    stairs=(
        StairRecord(
            component="hall", kind="straight", route=tuple((4 + n, 2 + min(n, 4), 4) for n in range(6))
        ),
    ),
    components=(
        ComponentRecord(name="hall", kind="volume", box=((2, 1, 2), (14, 14, 12))),
        ComponentRecord(
            name="lamp",
            kind="post",
            box=((8, 2, 14), (9, 6, 15)),
            access=((8, 2, 15),),
            posts=((8, 4, 14),),
            clear=((9, 5, 14),),
        ),
    ),
    approach=tuple((6, 2, z) for z in range(18, 11, -1)),
    requirements=(
        requirement("size", WALLS_BOX, axis="x", length=11),
        requirement("size", WALLS_BOX, axis="z", length=9),
        requirement("rooms", level=0, purposes=[["kitchen"], ["living"]]),
        requirement("height", level=1, clear=3),
        requirement("ridge", ROOF_BOX, axis="x", blocks=ROOF),
        requirement("pitch", ROOF_BOX, axis="x", blocks=ROOF, rise=1.0),
        requirement("blocks", names=["lantern"], least=3),
        requirement("absent", names=["minecraft:bricks"]),
        requirement("entrance", side="south"),
        requirement("plot", width=17, depth=19),
        replace(requirement("stair"), expected={"kind": "straight"}),
    ),
)


@cache
def house():
    return built((17, 16, 19), _blocks(), layout=LAYOUT)


def test_the_house_passes_with_nothing_to_say():
    assert validate(house()).findings == ()


def test_a_given_layout_replaces_the_builds_own():
    assert validate(replace(house(), layout=None), layout=LAYOUT).findings == ()
    assert not validate(house(), layout=LAYOUT.translated((1, 0, 0))).ok


def test_without_a_layout_rules_on_claims_say_that_they_did_not_run():
    findings = validate(replace(house(), layout=None)).findings
    assert {finding.severity for finding in findings} == {"note"}
    assert [finding.rule for finding in findings] == [
        "headroom",
        "windows",
        "clearance",
        "furnishing",
        "requirements",
    ]


@pytest.mark.parametrize(
    ("damage", "rule", "severity"),
    [
        ({(6, 3, 4): "air"}, "reach", "warning"),
        ({(8, 8, 7): "air", (8, 5, 14): "air"}, "light", "warning"),
        ({(8, 7, 11): "air"}, "sealed", "warning"),
        ({(10, 2, 8): "stone"}, "doors", "warning"),
        ({(5, 2, 9): "water"}, "dry", "warning"),
        ({(11, 6, 8): "air"}, "pairs", "error"),
        ({(5, 3, 8): "torch"}, "support", "error"),
    ],
)
def test_without_a_layout_only_broken_blocks_are_errors(damage, rule, severity):
    report = validate(replace(house().edited(damage), layout=None))
    assert (rule, severity) in {(finding.rule, finding.severity) for finding in report.findings}
    assert report.ok == (severity == "warning")


@pytest.mark.parametrize("blocks", [{}, {(0, 0, 0): "stone"}])
def test_a_statue_is_not_failed_for_being_no_house(blocks):
    assert {finding.severity for finding in validate(built((1, 1, 1), blocks)).findings} == {"note"}


def test_a_layout_outside_the_grid_is_reported_and_not_followed():
    findings = validate(house(), layout=LAYOUT.translated((0, 0, 5))).findings
    errors = {(finding.rule, finding.component) for finding in findings if finding.severity == "error"}
    assert errors == {("bounds", "lamp"), ("bounds", "approach")}
    assert ("reach", "note") in {(finding.rule, finding.severity) for finding in findings}


def test_a_room_cut_open_by_the_edge_is_clipped():
    layout = Layout(rooms=LAYOUT.rooms)
    findings = validate(replace(house(), grid=house().grid[:13], layout=layout)).findings
    assert {finding.component for finding in findings if finding.rule == "bounds"} == {"kitchen", "bedroom"}


def test_a_huge_build_is_checked_for_integrity_alone(monkeypatch):
    monkeypatch.setattr(validator, "MOST_CELLS", 100)
    findings = validate(house().edited({(11, 6, 8): "air", (8, 8, 7): "air"})).findings
    assert [finding.rule for finding in findings if finding.severity != "note"] == ["pairs"]
    assert any("over 100 cells" in finding.message for finding in findings)


def test_a_grid_that_outruns_its_palette_is_refused():
    with pytest.raises(HearthwrightError, match="palette"):
        validate(Build(grid=np.ones((1, 1, 1), np.uint16), palette=(AIR,)))


def test_a_build_whose_grid_is_written_to_is_judged_afresh():
    build = house().edited({})
    assert validate(build).ok
    x, y, z = build.layout.doors[0].position
    build.grid[x, y + 1, z] = build.palette.index(AIR)
    assert "pairs" in {finding.rule for finding in validate(build).findings}
