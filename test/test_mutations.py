"""Damage at random places in generated houses is reported by the right rule there; harmless edits are not."""

from functools import cache
from itertools import chain, islice
from random import Random

import pytest
from damages import DAMAGES
from example_houses import EXAMPLES, example
from harmless import HARMLESS
from mutations import attempt, miss_distance

from hearthwright import Attachment, Design, Feature, Level, Roof, Site, Volume, generate, validate

TRIALS = 3

# Parts that the examples have only in some seeds.
SPARES = (
    Design(
        "Mill house",
        volumes=Volume(
            "hall",
            stair="ladder",
            levels=(Level("living"), Level("sleeping", overhang=3, overhang_sides="east", height=6)),
            roof=Roof(kind="gable", pitch=2),
        ),
        site=Site(features=(Feature("windmill"), Feature("field"))),
    ),
    Design(
        "Lake house",
        volumes=Volume("hall", levels=Level("sleeping")),
        site=Site(terrain="water"),
        attachments=Attachment("deck", "hall", depth=6),
    ),
)
spare = cache(lambda number: generate(SPARES[number]))


def trials(kind):
    """In the first few houses, in an order of the kind's own, that have a place for it."""
    names = Random(kind.__name__).sample(EXAMPLES, len(EXAMPLES))
    houses = chain(map(example, names), map(spare, range(len(SPARES))))
    results = list(islice(filter(None, (attempt(build, kind, build.name) for build in houses)), TRIALS))
    assert results, "no house has a place for it"
    return results


def test_the_houses_are_sound_before_any_edit():
    builds = chain(map(example, EXAMPLES), map(spare, range(len(SPARES))))
    assert [finding for build in builds for finding in validate(build).findings] == []


@pytest.mark.parametrize("kind", DAMAGES, ids=lambda kind: kind.__name__)
def test_damage_is_reported_by_its_rule_at_its_place(kind):
    rule, within = DAMAGES[kind]
    for edit, findings in trials(kind):
        assert miss_distance(edit, findings, rule) in range(within + 1), (edit.changes, findings)


@pytest.mark.parametrize("kind", HARMLESS, ids=lambda kind: kind.__name__)
def test_a_harmless_edit_is_not_reported(kind):
    for edit, findings in trials(kind):
        assert findings == (), edit.changes
