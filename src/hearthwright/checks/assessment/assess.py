"""Scoring a Build and listing its features."""

from hearthwright.checks.assessment.grounds import find_fields, find_waters
from hearthwright.checks.assessment.openings import find_doors, find_windows
from hearthwright.checks.assessment.projections import find_chimneys, find_platforms, find_towers
from hearthwright.checks.assessment.results import Assessment, FoundFeature
from hearthwright.checks.assessment.roofs import find_roofs
from hearthwright.checks.assessment.score import reasons_for
from hearthwright.checks.assessment.stairs import find_stairs
from hearthwright.checks.assessment.survey import Survey
from hearthwright.checks.validate import MOST_CELLS, refuse_malformed
from hearthwright.model.build import Build
from hearthwright.model.errors import HearthwrightError


def assess(build: Build) -> Assessment:
    """A quality score from 0 to 1 with its reasons, and the features found. The Layout plays no part."""
    survey = surveyed(build)
    features = find_features(survey)
    reasons = sorted(reasons_for(survey, features), key=lambda reason: reason.weight * (reason.score - 1))
    score = round(sum(reason.weight * reason.score for reason in reasons), 3)
    return Assessment(score=score, reasons=tuple(reasons), features=tuple(sorted(features)))


def surveyed(build: Build) -> Survey:
    refuse_malformed(build)
    if build.grid.size > MOST_CELLS:
        raise HearthwrightError(
            f"{build!r} has over {MOST_CELLS:,} cells.", remedy="Assess each building by itself."
        )
    return Survey(build)


def find_features(survey: Survey) -> list[FoundFeature]:
    doors, roofs = list(find_doors(survey)), list(find_roofs(survey))
    return [
        *doors,
        *roofs,
        *find_windows(survey),
        *find_stairs(survey),
        *find_platforms(survey, doors),
        *find_towers(survey, roofs),
        *find_chimneys(survey, roofs),
        *find_waters(survey),
        *find_fields(survey),
    ]
