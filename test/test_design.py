"""Design values are frozen and checked as they are made."""

import dataclasses

import pytest

from hearthwright import (
    Attachment,
    Between,
    Choice,
    Design,
    DesignError,
    Join,
    Level,
    Materials,
    Maybe,
    Roof,
    Room,
    Site,
    Volume,
)
from hearthwright.architecture.palette import Material
from hearthwright.blocks.registry import registry
from hearthwright.design.materials import MATERIALS, PALETTES, ROLES

MISTAKES = [
    (lambda: Level(("livng",)), "Level/rooms/0", "Did you mean 'living'?"),
    (lambda: Join("hall", Choice("north", "suth")), "Join/side", "Did you mean 'south'?"),
    (lambda: Roof(pich=1), "Roof/pich", "Did you mean 'pitch'?"),
    (lambda: Roof("gable"), "Roof", "Name it"),
    (lambda: Roof(pitch=0.7), "Roof/pitch", "multiple of 0.5"),
    (lambda: Materials(roof="slat"), "Materials/roof", "Did you mean 'slate'?"),
    (lambda: Materials(roof="gravel"), "Materials/roof", "Choose another block"),
    (lambda: Materials(wall="sand"), "Materials/wall", "another block"),
    (lambda: Room("study", furnishings="lom"), "Room/furnishings/0", "Did you mean 'loom'?"),
    (lambda: Attachment("proch", "hall"), "Attachment/kind", "Did you mean 'porch'?"),
    (lambda: Volume("a", width=Between(5, 99)), "Volume/width", "48"),
    (lambda: Volume("a", width=True), "Volume/width", "whole number"),
    (lambda: Volume("a", width=Maybe(7)), "Volume/width", "a value or a Choice"),
    (lambda: Volume("a/b"), "Volume/name", "letters"),
    (lambda: Volume(), "Volume/name", "Give it a value"),
    (lambda: Level({"living", "kitchen"}), "Level/rooms", "tuple"),
    (lambda: Design("x", volumes=()), "Design/volumes", "at least 1"),
]


@pytest.mark.parametrize(("make", "field", "remedy"), MISTAKES)
def test_a_mistake_names_its_field_and_a_remedy(make, field, remedy):
    with pytest.raises(DesignError) as caught:
        make()
    assert caught.value.fields == (field,)
    assert remedy in caught.value.remedy


@pytest.mark.parametrize(
    "make",
    [
        Choice,
        lambda: Choice(1, 2, weights=(1,)),
        lambda: Choice(1, link=2),
        lambda: Between(9, 7),
        lambda: Maybe(1, chance=2),
    ],
)
def test_malformed_choices_are_refused(make):
    with pytest.raises(DesignError):
        make()


def test_slips_of_the_pen_mean_what_was_meant():
    assert Level("living") == Level(["Living"]) == Level(("living",))
    assert Roof(kind="Half-hip") == Roof(kind="half_hip")
    assert Materials(wall="minecraft:mud_bricks") == Materials(wall="Mud Bricks")


def test_designs_are_frozen_and_hashable():
    volume = Volume("a", width=Choice(7, 9), levels=[Level(["living"])])
    with pytest.raises(dataclasses.FrozenInstanceError):
        volume.width = 9
    assert len({volume, dataclasses.replace(volume)}) == 1


@pytest.mark.parametrize("name", PALETTES)
def test_every_palette_is_one_that_a_user_could_write(name):
    roles = {role: PALETTES[name][role] for role in ROLES}
    assert dataclasses.asdict(Materials(**roles)) == roles | {"palette": None}


@pytest.mark.parametrize("name", MATERIALS)
def test_every_material_has_real_blocks_in_every_shape(name):
    material = Material.named(name)
    states = material.cube, material.stairs("north"), material.slab(), material.wall
    assert [problem for state in states for problem in registry().problems(state)] == []
    assert all(block in registry() for block in (*material.ramp.low, *material.ramp.high))


def test_a_lone_maybe_is_a_list_of_one():
    assert Site(features=Maybe("well")) == Site(features=(Maybe("well"),))
    with pytest.raises(DesignError, match="A Maybe does not suit"):
        Site(margin=Maybe(3))
