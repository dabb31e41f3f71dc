"""What a blueprint was asked to be: B.O.B's design plan."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, ValidationError

from hearthwright.model.errors import StepError

_BUILDING = "house|cottage|cabin|hut|home|castle|fortress|keep|mansion|manor|villa|barn|church|building"
_NO_BUILDING = "statue|sculpture|monument|tree|pixel.?art|platform|bridge|ship|pyramid|organic|terrain|wall"
_OF_BUILDINGS = {"door", "window", "walls", "roof", "chimney", "balcony", "porch"}

_Length = Annotated[int, Field(ge=1, le=100_000)] | None


class Dimensions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    width: _Length = None
    height: _Length = None
    depth: _Length = None


class DesignPlan(BaseModel):
    """Style, materials and whatever else a plan holds are not graded."""

    model_config = ConfigDict(frozen=True)

    features: tuple[Annotated[str, Field(max_length=200)], ...] = Field((), max_length=200)
    dimensions: Dimensions = Dimensions()
    build_type: str = Field("", max_length=200, validation_alias=AliasChoices("build_type", "buildType"))

    def is_building(self, features: Collection[str]) -> bool:
        """By the type, or where that says nothing, by the kinds of feature asked for."""
        for words, verdict in (_BUILDING, True), (_NO_BUILDING, False):
            if re.search(rf"({words})(?![a-z])", self.build_type.lower()):
                return verdict
        return not _OF_BUILDINGS.isdisjoint(features)


def design_plan_from(data: Any) -> DesignPlan:
    """Raises StepError for a plan that is malformed or asks for nothing."""
    example = 'Write it like {"features": ["door"], "dimensions": {"width": 9, "height": 8, "depth": 7}}.'
    try:
        plan = DesignPlan.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"])) or "top"
        raise StepError(f"The design plan is wrong at {where}: {fault['msg']}.", remedy=example) from None
    graded = ("features", "dimensions")
    for key in data.keys() - graded:
        if near := get_close_matches(str(key).lower(), graded, cutoff=0.8):
            raise StepError(f"A design plan has no key {key!r}.", remedy=f"Did you mean {near[0]!r}?")
    if data.keys().isdisjoint(graded):
        raise StepError("The design plan has neither features nor dimensions.", remedy=example)
    return plan
