"""Where attachments go, what is refused, and the one way in."""

from collections import Counter
from itertools import combinations, pairwise

import pytest

from hearthwright import Attachment, Between, Choice, Design, Entrance, Join, Level, Roof, Volume
from hearthwright.architecture.attachments.planning import KINDS, plan_attachments
from hearthwright.architecture.attachments.stage import divisions
from hearthwright.architecture.component import Component
from hearthwright.architecture.dice import Dice
from hearthwright.architecture.plan import Outlet
from hearthwright.architecture.planning.planner import plan_shape
from hearthwright.blocks.sides import SIDES, ahead
from hearthwright.design.vocabulary import ATTACHMENTS
from hearthwright.model.errors import DesignError


def house(attachments, *, levels=2, entrance=None, **volume):
    volume = {"width": 13, "depth": 11} | volume
    hall = Volume("hall", levels=(Level(overhang=0),) * levels, **volume)
    return Design("test", volumes=(hall,), attachments=attachments, entrance=entrance)


def planned(design, seed=0, custom=None):
    plan = plan_shape(design, Dice(seed, Counter()))
    return plan, {part.name: part for part in plan_attachments(design, plan, custom or {})}


def main_outlets(plan):
    return [outlet for outlet in plan.outlets if outlet.main]


def test_every_word_has_a_component():
    assert set(KINDS) == set(ATTACHMENTS)


@pytest.mark.parametrize("pair", list(combinations(ATTACHMENTS, 2)), ids="+".join)
def test_any_two_kinds_share_a_house_with_one_way_in(pair):
    plan, parts = planned(house([Attachment(kind, "hall") for kind in pair]))
    assert set(pair) <= set(parts)
    assert len(main_outlets(plan)) == 1
    first, second = (parts[kind].spot for kind in pair)
    assert first.y != second.y or first.rect.overlap(second.rect) is None


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("align", ["front", "center", "back"])
def test_stated_fields_are_honoured_exactly(side, align):
    wanted = Attachment("balcony", "hall", side=side, align=align, level=1, width=5, depth=3)
    plan, parts = planned(house([wanted], levels=3))
    rect, wall = parts["balcony"].spot.rect, plan.masses[0].rect
    first, last = wall.along(side)
    low = {"front": first, "center": (first + last) // 2 - 2, "back": last - 4}[align]
    assert rect.along(side) == (low, low + 4)
    assert rect.edge(side) == wall.grown(3).edge(side)
    (door,) = [door for door in plan.doorways if door.kind == "outside"]
    assert (door.facing, door.storey.level) == (side, 1)
    assert ahead(door.column, side, -1) in door.storey.keep & door.storey.standing()


@pytest.mark.parametrize(
    ("attachment", "field", "words"),
    [
        (Attachment("porch", "hal"), "attachments/0/volume", "Did you mean 'hall'"),
        (Attachment("porch", "hall", width=30), "attachments/0", "round the entrance"),
        (Attachment("deck", "hall", depth=48), "attachments/0", "no room for this deck"),
        (Attachment("deck", "hall", depth=1), "attachments/0/depth", "at least 2"),
        (Attachment("balcony", "hall", level=5), "attachments/0/level", "from 0 to 1"),
        (Attachment("bay", "hall", cover="none"), "attachments/0/cover", "'roof'"),
        (Attachment("mine:dovecote", "hall"), "attachments/0/kind", "No component"),
    ],
)
def test_what_cannot_be_honoured_is_refused(attachment, field, words):
    with pytest.raises(DesignError, match=words) as refusal:
        planned(house([attachment]))
    assert field in refusal.value.fields


@pytest.mark.parametrize("seed", range(12))
def test_a_pergola_porch_fits_a_narrow_court(seed):
    def wing(name, align):
        join = Join("hall", "south", align)
        return Volume(name, width=9, depth=11, join=join, levels=(Level(),), roof=Roof(ridge="z", pitch=1))

    hall = Volume("hall", width=Choice(23, 25), depth=11, levels=(Level(), Level()))
    porch = Attachment("porch", "hall", width=5, depth=3, cover="pergola")
    design = Design("court", volumes=(hall, wing("a", "front"), wing("b", "back")), attachments=(porch,))
    plan, parts = planned(design, seed)
    assert [outlet.component for outlet in main_outlets(plan)] == ["porch"]
    assert (parts["porch"].spot.rect.width, parts["porch"].cover) == (5, "pergola")


def test_a_high_entrance_has_ground_held_for_its_stairs():
    plan, parts = planned(house([], entrance=Entrance(level=1)))
    (outlet,) = main_outlets(plan)
    x, y, z = outlet.place
    assert list(parts) == ["landing"]
    assert outlet.facing in ("east", "west")
    assert all(plan.taken[ahead((x, z), outlet.facing, step)] for step in range(y - 1 - plan.grade + 3))


def test_the_library_chooses_variously_and_records_what_it_kept():
    kinds = set()
    for seed in range(20):
        design = house(None, width=Between(9, 15))
        plan, parts = planned(design, seed)
        kept = plan.dice.resolved(design).attachments
        assert sorted(each.kind for each in kept) == sorted(set(parts) - {"landing"})
        assert 1 <= len(kept) <= 3
        assert any(each.side != "south" for each in kept)
        kinds |= set(parts)
    assert len(kinds) >= 5


def test_a_cottage_stays_restrained():
    for seed in range(10):
        _, parts = planned(house(None, width=7, depth=9, levels=1), seed)
        assert len(parts) <= 2


class Dovecote(Component):
    main = False

    def plan(self, plan):
        plan.outlets.append(Outlet(component=self.name, place=(5, 5, 5), facing="north", main=self.main))

    def build(self, scene):
        raise NotImplementedError


class Usurper(Dovecote):
    main = True


def test_a_component_of_ones_own_is_planned_but_cannot_add_a_second_way_in():
    design = house([Attachment("mine:dovecote", "hall")] * 2)
    plan, _ = planned(design, custom={"mine:dovecote": Dovecote})
    assert [outlet.component for outlet in plan.outlets] == ["landing", "mine:dovecote", "mine:dovecote-2"]
    with pytest.raises(DesignError, match="second main outlet"):
        planned(design, custom={"mine:dovecote": Usurper})


@pytest.mark.parametrize("central_bay", [False, True])
def test_posts_are_mirrored_and_evenly_spread(central_bay):
    for length in range(2, 48):
        posts = divisions(length, central_bay=central_bay)
        assert posts == [length - post for post in reversed(posts)]
        assert all(2 <= b - a <= 6 for a, b in pairwise(posts))
        assert not central_bay or length / 2 not in posts
