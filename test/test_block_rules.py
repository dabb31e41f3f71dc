"""Faces, pairs, light and support, state by state, and against houses that the game saved."""

import pytest
from builds import built, fill

from hearthwright.blocks.faces import closed, sturdy
from hearthwright.blocks.light import block_light, emission, opacity
from hearthwright.blocks.pairs import partner
from hearthwright.blocks.registry import registry
from hearthwright.blocks.sides import STEP
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.blocks.support import needs
from hearthwright.checks.validate import validate
from hearthwright.formats.files import load

parse = BlockState.parse
ALL = " ".join(STEP)


@pytest.mark.parametrize(
    ("state", "holds", "shelters"),
    [
        ("stone", ALL, ALL),
        ("glass", ALL, ALL),
        ("mud", ALL, ALL),
        ("oak_leaves", "", ""),
        ("dirt_path", "down", ALL),
        ("oak_slab[type=top]", "up", "up"),
        ("oak_stairs[facing=east]", "east down", "east down"),
        ("oak_fence[east=true,west=true]", "", ""),
        ("oak_door[facing=north]", "south", "north south"),
        ("glass_pane[east=true,west=true]", "", "north south"),
        ("glass_pane[east=true,south=true]", "", "north west"),
        ("glass_pane[east=true]", "", ""),
    ],
)
def test_faces(state, holds, shelters):
    assert [side for side in STEP if sturdy(parse(state), side)] == holds.split()
    assert [side for side in STEP if closed(parse(state), side)] == shelters.split()


@pytest.mark.parametrize(
    ("state", "direction"),
    [
        ("oak_door", "up"),
        ("lilac[half=upper]", "down"),
        ("red_bed[facing=west,part=head]", "east"),
        ("chest[facing=north,type=left]", "east"),
        ("chest", None),
        ("oak_stairs[half=top]", None),
        ("pitcher_crop[age=1]", None),
    ],
)
def test_partners_point_at_each_other(state, direction):
    other = partner(parse(state))
    assert (other and other.direction) == direction
    if other:
        assert partner(other.state).accepts(parse(state))
        assert not other.accepts(parse(state))


EMISSION = {
    "lantern": 15,
    "furnace": 0,
    "furnace[lit=true]": 13,
    "campfire[lit=false]": 0,
    "candle[candles=3]": 0,
    "red_candle[candles=3,lit=true]": 9,
    "waxed_weathered_copper_bulb[lit=true]": 8,
    "copper_bulb[lit=true]": 15,
    "cave_vines[berries=true]": 14,
    "sea_pickle[waterlogged=false]": 0,
    "sea_pickle[pickles=4]": 15,
    "respawn_anchor[charges=2]": 7,
    "light[level=4]": 4,
    "mod:lamp": 0,
}


def test_emission_and_opacity_follow_the_state():
    assert {state: emission(parse(state)) for state in EMISSION} == EMISSION
    losses = {"oak_slab": 0, "oak_slab[type=double]": 15, "oak_slab[waterlogged=true]": 1, "tinted_glass": 15}
    assert {state: opacity(parse(state)) for state in losses} == losses


@pytest.mark.parametrize(
    ("between", "level"),
    [
        (("air", "air"), 12),
        (("glass", "oak_leaves"), 12),
        (("stone", "air"), 0),
        (("oak_slab", "oak_slab"), 12),
        (("oak_slab", "oak_slab[type=top]"), 0),
        (("oak_stairs[facing=east]", "air"), 0),
        (("oak_stairs[facing=north]", "air"), 12),
    ],
)
def test_light_along_a_tube(between, level):
    build = built((4, 1, 1), {(0, 0, 0): "glowstone", (1, 0, 0): between[0], (2, 0, 0): between[1]})
    assert block_light(build.grid, build.palette)[3, 0, 0] == level


def test_light_goes_round_a_corner_and_fades_to_nothing():
    build = built((20, 1, 2), {(0, 0, 0): "lantern", (1, 0, 0): "stone"})
    assert block_light(build.grid, build.palette)[:, 0, 0].tolist() == [15, 0, *range(11, 0, -1), *[0] * 7]


@pytest.mark.parametrize(
    ("state", "direction", "holds", "fails"),
    [
        ("torch", "down", "oak_fence", "oak_slab"),
        ("wall_torch[facing=east]", "west", "oak_stairs[facing=east]", "oak_stairs[facing=west]"),
        ("ladder[facing=north]", "south", "glass", "oak_leaves"),
        ("lantern[hanging=true]", "up", "chain", "chain[axis=x]"),
        ("lantern[hanging=true]", "up", "oak_slab", "oak_fence_gate"),
        ("oak_door", "down", "oak_slab[type=top]", "dirt_path"),
        ("oak_button[face=ceiling]", "up", "stone", "oak_fence"),
        ("oak_pressure_plate", "down", "composter", "oak_slab"),
        ("oak_wall_sign[facing=south]", "north", "oak_stairs", "red_carpet"),
        ("oak_hanging_sign", "up", "oak_hanging_sign", "oak_slab[type=top]"),
        ("oak_wall_hanging_sign[facing=north]", "east", "stone", "oak_fence"),
        ("bell[attachment=single_wall,facing=east]", "east", "stone", "oak_fence"),
        ("red_carpet", "down", "tripwire", "cave_air"),
        ("anvil", "down", "oak_fence", "water"),
        ("vine[north=true]", "north", "oak_leaves", "oak_fence"),
        ("vine[north=true]", "up", "vine[north=true]", "vine[south=true]"),
        ("poppy", "down", "moss_block", "dirt_path"),
        ("wheat", "down", "farmland", "dirt"),
        ("cactus", "down", "sand", "dirt"),
        ("sugar_cane", "down", "sugar_cane", "dirt"),
        ("snow", "down", "oak_leaves", "ice"),
        ("lily_pad", "down", "water", "stone"),
        ("pointed_dripstone[vertical_direction=down]", "up", "stone", "oak_fence"),
    ],
)
def test_support(state, direction, holds, fails):
    def stays(neighbour):
        around = {STEP[direction]: parse(neighbour)}
        return all(
            any(test(around.get(at, AIR)) for at, test in need.options) for need in needs(parse(state))
        )

    assert stays(holds)
    assert not stays(fails)


def test_every_block_without_collision_has_a_rule_or_is_known_to_need_none():
    free = {
        name
        for name in registry().names
        if not registry().shape(BlockState(name)) and not needs(BlockState(name))
    }
    assert free == {
        "air",
        "cave_air",
        "void_air",
        "light",
        "structure_void",
        "water",
        "lava",
        "bubble_column",
        "fire",
        "cobweb",
        "tripwire",
        "powder_snow",
        "moving_piston",
        "nether_portal",
        "end_portal",
        "end_gateway",
    }


def test_leaves_live_within_six_steps_of_a_log():
    build = built((9, 1, 1), fill((1, 0, 0), (8, 0, 0), "oak_leaves") | {(0, 0, 0): "oak_log"})
    assert [finding.position for finding in validate(build).findings if finding.rule == "support"] == [
        (7, 0, 0)
    ]


def test_houses_saved_by_the_game_keep_their_attachments(shared):
    builds = [load(path) for path in sorted((shared / "craft" / "houses").glob("*.nbt"))]
    assert sum(int(build.map(lambda state: bool(needs(state))).sum()) for build in builds) > 1000
    findings = [finding for build in builds for finding in validate(build).findings]
    assert [
        finding for finding in findings if finding.rule == "support" and "floats" not in finding.message
    ] == []
