"""What a user says about a road or a railway."""

from __future__ import annotations

import textwrap
import unicodedata
from collections.abc import Mapping
from dataclasses import KW_ONLY
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from hearthwright.design.checked import checked
from hearthwright.design.fields import OneOf, refusal
from hearthwright.design.parts import Materials
from hearthwright.design.vocabulary import Whole
from hearthwright.model.errors import DesignError
from hearthwright.settlement.composition import Composition
from hearthwright.settlement.terrain.spec import Terrain

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from hearthwright.model.build import Build
    from hearthwright.model.ground import Ground

MOST_SITES = 8
SITE_NAMES = ("Ashford", "Highcombe", "Millbrook", "Foxhollow", "Westmere", "Thornbury", "Oakhurst", "Rye")
_SIGN_WIDTH, _NAME_LINES = 15, 3


def sign_lines(name: str) -> list[str]:
    return textwrap.wrap(name, _SIGN_WIDTH)


def _legible(name: str) -> str:
    name = " ".join(name.split())
    if not name or "§" in name or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise refusal(f"{name!r} cannot be written on a sign.", "Use plain text, without § codes.")
    if len(sign_lines(name)) > _NAME_LINES:
        raise refusal(
            f"{name!r} does not fit on a sign.", f"Keep to {_NAME_LINES} lines of {_SIGN_WIDTH} letters."
        )
    return name


@checked
class Stop:
    """One of a route's sites."""

    name: Annotated[str, Field(max_length=200), AfterValidator(_legible)]
    at: tuple[Whole, Whole] | None = None
    """Its x and z, from the north-west corner of the land. Left out, a good place is chosen."""


def _as_stops(given: Any) -> Any:
    """From a list of names, or names with their coordinates."""
    if isinstance(given, Mapping):
        return [{"name": name, "at": at} for name, at in given.items()]
    if isinstance(given, set | frozenset | str):
        raise refusal(
            "A route needs two sites or more, in order.", 'Give a list, such as ["Ashford", "Rye"].'
        )
    if isinstance(given, list | tuple):
        return [{"name": each} if isinstance(each, str) else each for each in given]
    return given


@checked
class Route(Composition):
    """A lit road or railway that calls at each site in turn."""

    kind: Annotated[str, OneOf("a kind of route", "road", "railway")] = "road"
    _: KW_ONLY
    sites: (
        Annotated[tuple[Stop, ...], Field(min_length=2, max_length=MOST_SITES), BeforeValidator(_as_stops)]
        | None
    ) = None
    terrain: Terrain | None = None
    materials: Materials | None = None
    """For the stations, bridges and lamps."""
    width: Annotated[Whole, Field(ge=2, le=5)] | None = None
    """Of a road."""
    paving: Annotated[str, OneOf("a paving", "path", "gravel", "stone")] | None = None
    """Of a road."""

    def __post_init__(self) -> None:
        for field in "width", "paving":
            if self.kind == "railway" and getattr(self, field) is not None:
                raise DesignError(
                    f"A railway has no {field}.",
                    fields=[f"Route/{field}"],
                    remedy="Leave it out, or make a road.",
                )
        names = [stop.name for stop in self.sites or ()]
        if twice := [name for name in names if names.count(name) > 1]:
            raise DesignError(
                f"Two sites are called {twice[0]!r}.",
                fields=["Route/sites"],
                remedy="Give each its own name.",
            )

    @property
    def title(self) -> str:
        return self.name or self.kind.capitalize()

    def _compose(self, seed: int, *, ground: Ground | None, game: str, executor: Executor | None) -> Build:
        from hearthwright.settlement.transit.compose import compose_route

        return compose_route(self, seed, ground, game)
