"""Builds a brief. Where a choice of our own is refused we choose again; what was stated never changes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from hearthwright.architecture.generate import generate
from hearthwright.architecture.limits.plot import PLOT
from hearthwright.blocks.games import DEFAULT_GAME
from hearthwright.design.parts import Design
from hearthwright.language.brief import Brief
from hearthwright.language.composing.demands import refuse_contradictions
from hearthwright.language.composing.drafting import draft
from hearthwright.language.composing.sketch import Effort
from hearthwright.model.build import Build
from hearthwright.model.errors import DesignError, RequestError
from hearthwright.model.ground import Ground

MOST_TRIES = 8
_MOST_REPEATS = 4
_ROOMY_PLOT = 22
"""On a narrower plot, a first draft with wings and a garden is not worth planning."""
_SIZE_LIMITS = {PLOT, "limits/max_size", "limits/max_floor"}
_OUTSIDE = ("attachments", "site")
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Fitted:
    design: Design
    """As composed and amended. With the same seed, `generate` makes the same build of it."""
    build: Build
    tries: int


def _next_effort(effort: Effort, conflict: DesignError) -> Effort:
    number = effort.number + 1
    if _SIZE_LIMITS & set(conflict.fields):
        return Effort(number, min(effort.slack, 0) - 1, plain=True, touches=False)
    outside = any(field.startswith(_OUTSIDE) for field in conflict.fields)
    slack = effort.slack if effort.slack < 0 else min(3, number // 2)
    return Effort(number, slack, effort.plain or number > 3, effort.touches and not outside and number < 3)


def _refusal(conflicts: list[DesignError]) -> RequestError:
    """The conflict that stood in the way most often, without paths that the user never saw."""
    fields = Counter(conflict.fields for conflict in conflicts).most_common(1)[0][0]
    conflict = next(each for each in reversed(conflicts) if each.fields == fields)
    if _SIZE_LIMITS & set(fields):
        remedy = "Ask for a smaller building, or allow it more room."
    elif any(field.startswith(("limits", "materials")) for field in fields):
        remedy = "Leave one of the two out."
    else:
        remedy = "Ask for a larger building, or for less in and around it."
    message = conflict.message.replace("lean_to", "lean-to").replace("curtain_wall", "curtain wall")
    return RequestError(f"This cannot be built as asked. {message}", remedy=remedy)


def first_that_works(
    brief: Brief,
    seed: int,
    attempt: Callable[[Design, int], _Result],
    amend: Callable[[Design], Design] | None = None,
) -> _Result:
    """Gives `attempt` one draft after another, with the number of the try, until it raises no DesignError."""
    refuse_contradictions(brief)
    effort, limits = Effort(), None
    conflicts: list[DesignError] = []
    while True:
        try:
            design = draft(brief, seed, effort, limits)
            if amend:
                design = amend(design)
                limits = design.limits
            if not effort.number and limits and limits.plot and min(limits.plot) < _ROOMY_PLOT:
                effort = Effort(1, -1, plain=True, touches=False)
                continue
            return attempt(design, effort.number + 1)
        except DesignError as conflict:
            conflicts.append(conflict)
            effort = _next_effort(effort, conflict)
        except RequestError:
            if effort.plain:
                raise
            effort = replace(effort, number=effort.number + 1, plain=True)
            continue
        repeats = sum(each.message == conflicts[-1].message for each in conflicts)
        if effort.number >= MOST_TRIES or (repeats >= _MOST_REPEATS and effort.number > 4):
            raise _refusal(conflicts)


def fit(
    brief: Brief,
    seed: int = 0,
    *,
    game: str = DEFAULT_GAME,
    ground: Ground | None = None,
    amend: Callable[[Design], Design] | None = None,
    reroll: Sequence[str] = (),
) -> Fitted:
    """`amend` is applied to each draft, as for the limits that flags add. Raises RequestError."""

    def attempt(design: Design, tries: int) -> Fitted:
        build = generate(design, seed, ground=ground, game=game)
        # This loads scipy, which a refusal should not have to wait for.
        from hearthwright.checks.validate import validate

        for finding in validate(build).findings:
            if finding.severity == "error":
                raise DesignError(finding.message, fields=[f"checks/{finding.rule}"])
        return Fitted(design, build, tries)

    fitted = first_that_works(brief, seed, attempt, amend)
    if not reroll:
        return fitted
    return replace(fitted, build=generate(fitted.design, seed, ground=ground, game=game, reroll=reroll))
