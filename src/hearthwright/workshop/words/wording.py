"""A building from words, for a Python script."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from hearthwright.blocks.games import DEFAULT_GAME
from hearthwright.checks.validate import validate
from hearthwright.design.document import design_from_dict
from hearthwright.design.parts import Design
from hearthwright.model.build import Build
from hearthwright.model.errors import RequestError
from hearthwright.model.finding import Report
from hearthwright.model.ground import Ground
from hearthwright.settlement.composition import Composition
from hearthwright.workshop.amendments import Amendments
from hearthwright.workshop.words.requests import Request


@dataclass(frozen=True, kw_only=True)
class Requested:
    build: Build
    design: Design | Composition | None
    """A house's has every choice made. None for a model's blueprint."""
    report: Report
    score: float
    features: Mapping[str, bool | None]
    """Whether each thing asked for is in the blocks; None where that cannot be detected."""
    understood: tuple[tuple[str, str], ...]
    unused: tuple[str, ...]
    """Words that had no effect, and wishes that the library cannot grant."""
    usage: Mapping[str, Any] | None
    """A model's tokens and cost."""


def from_words(
    text: str,
    seed: int = 0,
    *,
    ground: Ground | None = None,
    game: str = DEFAULT_GAME,
    model: str | None = None,
    model_url: str | None = None,
    picture: str | PathLike[str] | None = None,
) -> Requested:
    """As `hearthwright build TEXT`, but no model is asked unless it is named here. Raises RequestError."""
    if not isinstance(text, str):
        raise RequestError(
            f"A {type(text).__name__} is not a request.", remedy='Give words: "stone cottage".'
        )
    request = Request.of(
        text,
        model=model or (None if model_url else "none"),
        model_url=model_url,
        picture=None if picture is None else Path(picture),
    )
    source = request.source()
    made = source.make(seed, Amendments(game=game, ground=ground))
    account, layout = made.account, made.build.layout
    assert account
    reading = account.reading
    return Requested(
        build=made.build,
        design=design_from_dict(layout.design) if layout and layout.design else source.last_composition(),
        report=validate(made.build),
        score=account.grade.score,
        features=account.grade.features,
        understood=reading.understood,
        unused=(*reading.unused, *reading.lacking, *reading.unknown_blocks),
        usage=account.usage.to_dict() if account.usage else None,
    )
