"""What a user says about a village."""

from __future__ import annotations

from dataclasses import KW_ONLY
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from hearthwright.design.checked import checked
from hearthwright.design.fields import Listed, OneOf
from hearthwright.design.parts import Design, Materials
from hearthwright.design.vocabulary import Flag, Whole
from hearthwright.model.errors import DesignError
from hearthwright.settlement.composition import Composition
from hearthwright.settlement.terrain.spec import Terrain
from hearthwright.settlement.works.areas import Area

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from hearthwright.model.build import Build
    from hearthwright.model.ground import Ground

MOST_HOUSES = 15
TRADES = ("farming", "fishing")


@checked
class Village(Composition):
    """Houses round a green with a well and a bell, on lanes that follow the land."""

    houses: Annotated[Whole, Field(ge=2, le=MOST_HOUSES)] | None = None
    """Exactly so many buildings, the inn and the chapel among them."""
    _: KW_ONLY
    designs: Annotated[Listed[Design], Field(max_length=MOST_HOUSES)] = ()
    """Used in turn. Their sites give way to the village's."""
    materials: Materials | None = None
    """For every building, wherever its design states none."""
    trade: Annotated[str, OneOf("a trade", *TRADES)] = "farming"
    terrain: Terrain | None = None
    boundary: Area | None = None
    keep_out: Annotated[tuple[Area, ...], Field(max_length=100)] = ()
    villagers: Flag = False
    windmill: Flag | None = None
    """Left out, a farming village of six houses or more has one where there is room."""

    def __post_init__(self) -> None:
        if self.houses is not None and self.houses < len(self.designs):
            raise DesignError(
                f"{len(self.designs)} designs cannot all be among {self.houses} houses.",
                fields=["Village/houses", "Village/designs"],
                remedy="Ask for more houses, or give fewer designs.",
            )

    def _compose(self, seed: int, *, ground: Ground | None, game: str, executor: Executor | None) -> Build:
        from hearthwright.settlement.village.founding import found

        return found(self, seed, ground, game, executor)
