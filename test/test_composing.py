from typing import get_args

import pytest

from hearthwright.design.limits import Limits
from hearthwright.language.brief import Brief, Furniture, Part, Purpose, Rooms, Wanted
from hearthwright.language.composing.compose import compose
from hearthwright.language.composing.drafting import draft
from hearthwright.language.composing.fitting import fit
from hearthwright.language.composing.sketch import Effort
from hearthwright.language.evidence.auditing import audit
from hearthwright.model.errors import RequestError
from hearthwright.workshop.amendments import Amendments


def having(*names):
    return [Wanted(name=name) for name in names]


def purposes(design):
    rooms = (room for volume in design.volumes for level in volume.levels for room in level.rooms)
    return [each for room in rooms for each in getattr(room, "purposes", (room,))]


def lacking(brief, build):
    return [each.name for each in audit(brief, build) if each.found is False]


@pytest.mark.parametrize("purpose", get_args(Purpose))
def test_every_purpose_can_be_planned_and_has_rooms_on_every_level(purpose):
    design = compose(Brief(purpose=purpose), 1)
    assert all(level.rooms for volume in design.volumes for level in volume.levels)


@pytest.mark.parametrize(
    "brief",
    [
        Brief(stair="spiral", features=having("balcony", "cellar"), without=["chimney"]),
        Brief(width=10, depth=10, storeys=1, stair="spiral", facing="east"),
        Brief(purpose="castle", size="small", parts=[Part(kind="tower", count=3)], features=having("moat")),
        Brief(purpose="tower", height=30, furniture=[Furniture(block="bed", count=3)]),
    ],
    ids=["balcony", "ten by ten", "castle", "tall tower"],
)
def test_what_is_stated_is_found_in_the_blocks(brief):
    assert lacking(brief, fit(brief).build) == []


def test_a_skyscraper_steps_back_and_has_a_stair():
    tower = compose(Brief(purpose="skyscraper")).volumes[0]
    assert sum(level.height for level in tower.levels) > 20
    assert sum(level.overhang < 0 for level in tower.levels) >= 2
    assert tower.stair in ("l", "u", "spiral")


@pytest.mark.parametrize("count", [1, 5, 12])
def test_a_house_grows_to_exactly_the_bedrooms_asked_for(count):
    design = compose(Brief(rooms=[Rooms(purpose="sleeping", count=count)], without=["kitchen"]))
    assert purposes(design).count("sleeping") == count
    assert "kitchen" not in purposes(design)


def test_a_stated_size_gets_no_wings_of_our_own():
    (house,) = compose(Brief(width=12, depth=9)).volumes
    assert (house.width, house.depth) == (12, 9)


def test_a_seed_gives_one_design_and_seeds_give_different_masses():
    designs = [draft(Brief(), seed, Effort()) for seed in range(12)]
    assert designs[0] == draft(Brief(), 0, Effort())
    masses = {tuple((v.width, v.depth, len(v.levels), v.join) for v in design.volumes) for design in designs}
    assert len(masses) >= 10


def test_a_house_shrinks_to_a_plot():
    fitted = fit(Brief(), amend=Amendments(plot=(15, 17)).applied)
    assert fitted.design.limits == Limits(plot=(15, 17))
    assert fitted.build.size[0] <= 15
    assert fitted.build.size[2] <= 17


@pytest.mark.parametrize(
    ("brief", "words"),
    [
        (Brief(width=100, depth=100, height=100), "100 blocks wide is too large"),
        (Brief(width=3, depth=3), "no room inside"),
        (Brief(storeys=5, height=10), "5 storeys do not fit"),
        (Brief(storeys=1, height=60), "at most"),
        (Brief(features=having("stilts", "cellar")), "stilts and a cellar"),
        (Brief(plan="round", roof="gable"), "round plan and a gable roof"),
        (Brief(roof="flat", features=having("dormers")), "flat roof and dormers"),
        (Brief(width=5, depth=5, storeys=1, rooms=[Rooms(purpose="sleeping", count=20)]), "20 rooms"),
        (Brief(width=48, depth=48, storeys=30), "limit is"),
    ],
)
def test_what_cannot_be_built_is_refused_in_the_users_terms(brief, words):
    with pytest.raises(RequestError, match=words):
        fit(brief)


@pytest.mark.parametrize("seed", range(3))
def test_rooms_are_as_many_as_were_asked_for(seed):
    def counts(**fields):
        design = draft(Brief(**fields), seed, Effort(plain=True))
        return [len(level.rooms) for volume in design.volumes for level in volume.levels]

    assert [sum(counts(room_count=count)) for count in (1, 4, 9)] == [1, 4, 9]
    assert counts(storeys=3, rooms_a_floor=2) == [2, 2, 2]
    with pytest.raises(RequestError, match="at least 3 rooms"):
        counts(storeys=3, room_count=2)


def test_the_audit_counts_the_rooms_that_were_built():
    build = fit(Brief(purpose="hut", room_count=2)).build
    assert [lacking(Brief(room_count=count), build) for count in (2, 3)] == [[], ["3 rooms"]]
