"""All that a language model is asked, for one request. pydantic-ai is imported at the first question."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from pydantic import Field

from hearthwright.blocks.games import DEFAULT_GAME, Game, game_named
from hearthwright.language.brief import Brief
from hearthwright.language.models.briefing import Interpretation, interpreted, wishes
from hearthwright.language.models.endpoint import Endpoint
from hearthwright.language.models.form import INSTRUCTIONS, Closed, Form
from hearthwright.language.models.repairs import REFUSALS, repair_question, repaired
from hearthwright.language.models.usage import Caps, Usage
from hearthwright.language.reading.result import Reading
from hearthwright.model.errors import RequestError

if TYPE_CHECKING:
    from pydantic_ai.models import Model

    from hearthwright.language.models.drafting import Drafted
    from hearthwright.language.models.line import Line
    from hearthwright.model.build import Build

LONGEST_REQUEST = 4_000

Made = TypeVar("Made")

_JUDGING = """\
You judge a Minecraft build. The first picture shows it from two corners. A second picture is the player's \
reference. Answer in JSON.
remarks: up to four short sentences on what most needs to change
score: from 0 to 10, for how well it answers the request and how skilfully it is built"""


class Verdict(Closed):
    remarks: list[Annotated[str, Field(max_length=300)]] = Field(max_length=4)
    score: int = Field(ge=0, le=10)


@dataclass(frozen=True)
class Critique:
    score: float
    """From 0 to 1. It is the model's opinion, and fails nothing."""
    remarks: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"remarks": list(self.remarks)}

    def __str__(self) -> str:
        return " ".join((f"The model scores the preview {self.score:g} of 1.", *self.remarks))


class Advisor:
    def __init__(self, endpoint: Endpoint, caps: Caps | None = None, *, model: Model | None = None) -> None:
        """`model` is asked in place of the endpoint's client."""
        self.endpoint, self.caps, self._model = endpoint, caps or Caps(), model
        self.notes: list[str] = []
        """What the user should know of the repairs, such as a wish that was given up."""

    @property
    def notice(self) -> str:
        """To show before the first question, which may cost money."""
        cost = "" if self.endpoint.protocol == "local" else f" or ${self.caps.dollars:g}"
        return (
            f"Using {self.endpoint}, chosen by {self.endpoint.chosen_by}, "
            f"for up to {self.caps.tokens:,} tokens{cost}. --model none builds without a model."
        )

    @property
    def usage(self) -> Usage:
        return self._line.usage

    def interpret(
        self, text: str, *, reading: Reading | None, picture: bytes | None = None
    ) -> Interpretation:
        """`reading` is the reader's, or None if it could make nothing of the text."""
        if reading and not reading.buildable:
            return Interpretation(text=text, kind=reading.kind)
        form = self._line.ask(Form, INSTRUCTIONS, f"Request: {_checked(text)}", [picture] if picture else [])
        return interpreted(text, form, reading, with_picture=bool(picture))

    def mended(
        self,
        interpretation: Interpretation,
        make: Callable[[Brief], Made],
        faults: Callable[[Made], Sequence[str]],
    ) -> tuple[Brief, Made]:
        """The best that `make` gives. If the model's part stays at fault, the reader's is tried alone."""
        first, sure = _brief_of(interpretation), interpretation.sure

        def ask(last: Interpretation, found: Sequence[str]) -> Interpretation | None:
            question = repair_question(f"Request: {last.text}", last.form or _brief_of(last), found)
            better = last.answered(self._line.ask(Form, INSTRUCTIONS, question))
            return None if better.brief == last.brief else better

        best: tuple[Brief, Made] | None = None
        has_fallback = bool(sure.model_fields_set) and sure != first
        try:
            last, made = repaired(
                interpretation,
                make=lambda each: make(_brief_of(each)),
                faults=faults,
                ask=ask,
                notes=self.notes,
            )
            best = _brief_of(last), made
        except REFUSALS as error:
            if not has_fallback:
                raise
            self.notes.append(f"The model's reading could not be built. {error.message}")
        if best is None:
            best = sure, make(sure)
        elif has_fallback and not interpretation.open_ended and faults(best[1]):
            best = min(best, (sure, make(sure)), key=lambda each: len(faults(each[1])))
        if lost := sorted(wishes(first) - wishes(best[0])):
            self.notes.append(f"Given up from the model's first reading: {', '.join(lost)}.")
        return best

    def blueprint(
        self,
        text: str,
        *,
        game: Game | str = DEFAULT_GAME,
        picture: bytes | None = None,
        minimum: float = 0.7,
        require_features: bool = True,
    ) -> Drafted:
        from hearthwright.language.models.drafting import draft

        return draft(
            self._line,
            _checked(text),
            game=game if isinstance(game, Game) else game_named(game),
            pictures=[picture] if picture else [],
            minimum=minimum,
            require_features=require_features,
            notes=self.notes,
        )

    def critique(self, text: str, build: Build, *, picture: bytes | None = None) -> Critique:
        from hearthwright.language.models.pictures import picture_of

        pictures = [picture_of(build), *([picture] if picture else [])]
        verdict = self._line.ask(Verdict, _JUDGING, f"Request: {_checked(text)}", pictures)
        remarks = ("".join(filter(str.isprintable, " ".join(each.split()))) for each in verdict.remarks)
        return Critique(verdict.score / 10, tuple(filter(None, remarks)))

    @cached_property
    def _line(self) -> Line:
        from hearthwright.language.models.line import Line

        return Line(self.endpoint, self.caps, self._model)


def _brief_of(interpretation: Interpretation) -> Brief:
    if interpretation.brief is None:
        raise RequestError(f"The request is for a {interpretation.kind}.", remedy="Ask for one building.")
    return interpretation.brief


def _checked(text: str) -> str:
    if len(text) > LONGEST_REQUEST:
        raise RequestError(f"The request is over {LONGEST_REQUEST:,} characters.", remedy="Shorten it.")
    return text
