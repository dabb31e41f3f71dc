"""A landscape, as its user describes it."""

from __future__ import annotations

import operator
from dataclasses import KW_ONLY
from typing import TYPE_CHECKING, Annotated, TypeAlias

from pydantic import Field, Strict

from hearthwright.design.checked import checked
from hearthwright.design.fields import Listed, OneOf
from hearthwright.design.vocabulary import Trees, Whole
from hearthwright.model.errors import DesignError
from hearthwright.settlement.composition import Composition

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from hearthwright.model.build import Build
    from hearthwright.model.ground import Ground

DEFAULT_SIZE = 96, 96
LEAST_RELIEF = {"plains": 1, "hills": 3, "mountains": 12, "canyon": 8, "volcano": 12}


Landform: TypeAlias = Annotated[str, OneOf("a landform", *LEAST_RELIEF)]
Water: TypeAlias = Annotated[str, OneOf("a kind of water", "none", "river", "lake", "coast", "island")]
ClimateName: TypeAlias = Annotated[
    str, OneOf("a climate", "temperate", "boreal", "snowy", "desert", "tropical")
]
WildPlanting: TypeAlias = Annotated[str, OneOf("a planting", "none", "sparse", "groves", "forest")]
Side: TypeAlias = Annotated[Whole, Field(ge=32, le=256)]


@checked
class Terrain(Composition):
    """A landform with its waters. A field that is left out is chosen to suit the landform."""

    landform: Landform = "hills"
    _: KW_ONLY
    water: Listed[Water] | None = None
    width: Side | None = None
    depth: Side | None = None
    relief: Annotated[Whole, Field(ge=1, le=160)] | None = None
    """Blocks from the lowest surface, of land or water, to the highest."""
    roughness: Annotated[float, Strict(), Field(ge=0, le=1)] | None = None
    climate: ClimateName | None = None
    planting: WildPlanting = "groves"
    trees: Trees | None = None

    def __post_init__(self) -> None:
        if self.water and "none" in self.water and set(self.water) != {"none"}:
            raise DesignError(
                "The water is both none and some.", fields=["Terrain/water"], remedy="Leave out 'none'."
            )
        if self.relief and self.relief < (least := LEAST_RELIEF[self.landform]):
            raise DesignError(
                f"A relief of {self.relief} is too low for the landform {self.landform!r}.",
                fields=["Terrain/relief", "Terrain/landform"],
                remedy=f"Give at least {least}, or choose 'plains'.",
            )

    @property
    def title(self) -> str:
        return self.name or self.landform.capitalize()

    def ground(self, seed: int = 0) -> Ground:
        """The same land that `generate` gives for this seed, for something else to be built on."""
        from hearthwright.settlement.terrain.landscape import ground_of

        return ground_of(self, operator.index(seed))

    def _compose(self, seed: int, *, ground: Ground | None, game: str, executor: Executor | None) -> Build:
        from hearthwright.settlement.terrain.landscape import landscape

        return landscape(self, seed, ground, game)
