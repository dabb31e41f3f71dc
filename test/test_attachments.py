"""Attachments as built: every kind is there in the blocks, and passes the checks at the first attempt."""

from functools import cache
from itertools import pairwise

import pytest
from builds import component

from hearthwright import (
    Attachment,
    Design,
    Entrance,
    Join,
    Level,
    Materials,
    Roof,
    Site,
    Volume,
    generate,
    validate,
)
from hearthwright.blocks.sides import SIDES, beside
from hearthwright.blocks.state import AIR


def house(*attachments, levels=2, palette="merchant", terrain="level", entrance=None, wings=(), **volume):
    volume = {"width": 13, "depth": 11, "chimney": False} | volume
    return Design(
        "test",
        volumes=(Volume("hall", levels=(Level(),) * levels, **volume), *wings),
        attachments=attachments,
        materials=Materials(palette=palette),
        site=Site(terrain=terrain, planting="none", trees="none"),
        entrance=entrance,
    )


def on_hall(kind, **fields):
    return Attachment(kind, "hall", **fields)


FLAT_WING = Volume(
    "wing", width=8, depth=7, levels=(Level(),), roof=Roof(kind="terrace"), join=Join("hall", "east")
)
RAISED = Entrance(level=1)

# Each design, with the component to look at and block names (by their ends) that its box must hold.
CASES = {
    "gabled porch": (house(on_hall("porch", width=5), levels=1), "porch", ("_stairs", "lantern")),
    "wide porch": (house(on_hall("porch", width=9), palette="whitewash"), "porch", ("_slab", "lantern")),
    "pergola porch": (house(on_hall("porch", cover="pergola")), "porch", ("_leaves", "_slab")),
    "tower porch": (house(on_hall("porch"), width=9, depth=9, shape="round"), "porch", ("_stairs",)),
    "wrapping deck": (house(on_hall("deck"), levels=1, base="stilts", terrain="water"), "deck", ("_fence",)),
    "sloping deck": (house(on_hall("deck", side="east"), terrain="slope"), "deck", ("_fence", "lantern")),
    "glass deck": (
        house(on_hall("deck"), palette="modern", elevation=3),
        "deck",
        ("glass_pane", "quartz_slab"),
    ),
    "raised terrace": (house(on_hall("terrace"), entrance=RAISED), "terrace", ("_stairs", "_fence")),
    "balcony": (house(on_hall("balcony", depth=3)), "balcony", ("_fence", "_stairs")),
    "deep balcony": (house(on_hall("balcony", depth=4, cover="roof"), levels=3), "balcony", ("_fence",)),
    "loggia balcony": (house(on_hall("loggia", cover="none"), palette="whitewash"), "loggia", ("_fence",)),
    "flat loggia": (house(on_hall("loggia", cover="none"), levels=1), "loggia", ("_stairs",)),
    "roofed loggia": (house(on_hall("loggia", cover="roof"), palette="whitewash"), "loggia", ("_slab",)),
    "pergola": (house(on_hall("pergola", side="west")), "pergola", ("_leaves", "_carpet")),
    "terrace pergola": (
        house(on_hall("terrace", level=1), on_hall("pergola", level=1), palette="whitewash"),
        "pergola",
        ("_leaves",),
    ),
    "roof pergola": (
        house(Attachment("pergola", "wing", level=1), palette="whitewash", wings=(FLAT_WING,)),
        "pergola",
        ("_leaves",),
    ),
    "bay": (house(on_hall("bay", level=0)), "bay", ("glass_pane",)),
    "oriel": (house(on_hall("bay", level=1, depth=1), levels=3), "bay", ("glass_pane",)),
    "wide bay": (house(on_hall("bay", side="east", width=7, level=0)), "bay", ("glass_pane",)),
    "lean-to": (house(on_hall("lean_to")), "lean_to", ("_slab", "_fence", "lantern")),
    "open lean-to": (house(on_hall("lean_to", cover="pergola")), "lean_to", ("_leaves",)),
    "doorstep": (house(entrance=Entrance(style="recessed")), "landing", ("lantern",)),
    "plastered doorstep": (house(palette="whitewash", levels=1), "landing", ("lantern",)),
    "high landing": (house(entrance=RAISED), "landing", ("lantern", "_fence")),
}


@cache
def built(case, seed=0):
    return generate(CASES[case][0], seed=seed)


def cells_in(box):
    (x0, y0, z0), (x1, y1, z1) = box
    return [(x, y, z) for x in range(x0, x1 + 1) for y in range(y0, y1 + 1) for z in range(z0, z1 + 1)]


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("case", CASES)
def test_it_is_built_and_passes_the_checks(case, seed):
    _, name, endings = CASES[case]
    build = built(case, seed)
    assert validate(build).ok
    names = {build[cell].name for cell in cells_in(component(build, name).box)}
    assert [end for end in endings if not any(each.endswith(end) for each in names)] == []


@pytest.mark.parametrize("case", ["wrapping deck", "glass deck", "raised terrace", "balcony", "high landing"])
def test_a_player_cannot_walk_off_a_raised_floor(case):
    build = built(case)
    seen = set(todo := list(component(build, CASES[case][1]).access))
    while todo:
        place = todo.pop()
        for step in (beside(place, side) for side in SIDES):
            if step not in seen and build[step] == AIR:
                seen.add(step)
                under = build[beside(step, "down")]
                assert under != AIR, step
                if not (under.name.endswith("_stairs") and under.get("half") == "bottom"):
                    todo.append(step)
    assert len(seen) > 2


def test_a_deck_on_stilts_turns_a_corner_and_stands_on_the_bed():
    build = built("wrapping deck")
    deck = component(build, "deck")
    xs, _, zs = zip(*deck.posts, strict=True)
    assert max(xs) - min(xs) >= 14
    assert max(zs) - min(zs) >= 12
    assert any(build[beside((x, y - 4, z), "south")].name == "water" for x, y, z in deck.posts)


def test_a_deck_is_boarded_in_another_wood_than_its_posts():
    build = built("wrapping deck")
    deck = component(build, "deck")
    assert {build[beside(place, "down")].name for place in deck.access} <= {"oak_slab", "oak_planks"}
    assert {build[post].name for post in deck.posts} == {"stripped_dark_oak_log"}


def test_a_loggia_has_three_arches():
    build = built("roofed loggia")
    posts = component(build, "loggia").posts
    front = max(z for _, _, z in posts)
    piers = sorted(x for x, _, z in posts if z == front)
    assert len(piers) == 4
    for west, east in pairwise(piers):
        haunches = (build[x, posts[0][1] + 3, front] for x in (west + 1, east - 1))
        assert [state.get("facing") for state in haunches] == ["west", "east"]


def test_a_loggia_carries_a_balcony_with_a_door():
    build = built("loggia balcony")
    (door,) = [door for door in build.layout.doors if door.component == "loggia"]
    assert beside(door.position, door.facing) in component(build, "loggia").access


def test_a_bay_is_part_of_a_room():
    build = built("bay")
    bay = {(x, z) for x, _, z in cells_in(component(build, "bay").box)}
    assert any(bay & set(room.floor) for room in build.layout.rooms if room.level == 0)


def test_the_checks_miss_a_stated_attachment_that_is_taken_away():
    build = generate(CASES["lean-to"][0], seed=0)
    for cell in cells_in(component(build, "lean_to").box):
        build.grid[cell] = build.palette.index(AIR)
    assert any("attachments/0 is not honoured" in finding.message for finding in validate(build).findings)
