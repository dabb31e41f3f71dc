"""What a user says about a district."""

from __future__ import annotations

from dataclasses import KW_ONLY
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from hearthwright.design.checked import checked
from hearthwright.design.fields import Listed, OneOf
from hearthwright.design.parts import Design, Materials
from hearthwright.design.vocabulary import Whole
from hearthwright.settlement.composition import Composition
from hearthwright.settlement.terrain.spec import Terrain
from hearthwright.settlement.works.areas import Area

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from hearthwright.model.build import Build
    from hearthwright.model.ground import Ground

FEWEST_BUILDINGS, MOST_BUILDINGS = 16, 200
LANDMARKS = ("town_hall", "church", "none")


@checked
class District(Composition):
    """An old town round a market square, closer and taller towards its middle."""

    buildings: Annotated[Whole, Field(ge=FEWEST_BUILDINGS, le=MOST_BUILDINGS)] = 40
    """Exactly so many, the landmarks among them."""
    _: KW_ONLY
    designs: Annotated[Listed[Design], Field(max_length=FEWEST_BUILDINGS - 1)] = ()
    """Used in turn. Their sites give way to the town's."""
    materials: Materials | None = None
    """For every building, wherever its design states none."""
    landmark: Annotated[str, OneOf("a landmark", *LANDMARKS)] = "town_hall"
    """What stands at the head of the market square."""
    terrain: Terrain | None = None
    boundary: Area | None = None
    keep_out: Annotated[tuple[Area, ...], Field(max_length=100)] = ()

    def _compose(self, seed: int, *, ground: Ground | None, game: str, executor: Executor | None) -> Build:
        from hearthwright.settlement.district.founding import found

        return found(self, seed, ground, game, executor)
