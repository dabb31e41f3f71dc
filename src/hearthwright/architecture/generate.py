"""From a Design and a seed to a Build."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from hearthwright.architecture.attachments.planning import plan_attachments
from hearthwright.architecture.component import Component
from hearthwright.architecture.custom import drawing
from hearthwright.architecture.custom.adapters import adapted
from hearthwright.architecture.custom.mounted import Mounted
from hearthwright.architecture.dice import Dice
from hearthwright.architecture.plan import Plan
from hearthwright.architecture.planning.planner import plan_interior, plan_shape
from hearthwright.design.parts import Design
from hearthwright.model.build import Build
from hearthwright.model.errors import DesignError
from hearthwright.model.ground import Ground

MOST_REDRAWS = 120
MOST_SEARCHES = 18
MOST_REPLANS = 4
_SEARCHES_PER_DRAW = 3


class _Attempts:
    """Backtracking that is led by each conflict: only the fields that it names are drawn again."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.redraws: Counter[str] = Counter()
        self.conflicts: list[DesignError] = []

    def dice(self) -> Dice:
        return Dice(self.seed, self.redraws.copy())

    def redraw(self, dice: Dice, conflict: DesignError) -> None:
        """After a contradiction between the values drawn."""
        self.conflicts.append(conflict)
        streams = dice.streams_behind(conflict.fields)
        if not streams or len(self.conflicts) > MOST_REDRAWS:
            raise self._refusal() from None
        self.redraws.update(streams)

    def search_again(self, dice: Dice, conflict: DesignError) -> None:
        """After doors, stairs or rooms found no place, which other places for them may cure."""
        self.conflicts.append(conflict)
        self.redraws["search"] += 1
        if self.redraws["search"] > MOST_SEARCHES:
            raise self._refusal() from None
        if self.redraws["search"] % _SEARCHES_PER_DRAW == 0:
            self.redraws.update(dice.streams_behind(conflict.fields))

    def _refusal(self) -> DesignError:
        """The conflict that stood in the way most often."""
        fields = Counter(conflict.fields for conflict in self.conflicts).most_common(1)[0][0]
        return next(conflict for conflict in reversed(self.conflicts) if conflict.fields == fields)


def _next_plan(
    design: Design, attempts: _Attempts, custom: Mapping[str, object]
) -> tuple[Plan, Sequence[Component[Any]]]:
    while True:
        dice = attempts.dice()
        try:
            plan = plan_shape(design, dice)
        except DesignError as conflict:
            attempts.redraw(dice, conflict)
            continue
        try:
            attachments = plan_attachments(design, plan, adapted(custom, Mounted))
            plan_interior(plan)
        except DesignError as conflict:
            attempts.search_again(dice, conflict)
        else:
            return plan, attachments


def generate(
    design: Design,
    seed: int = 0,
    *,
    ground: Ground | None = None,
    components: Mapping[str, type[drawing.Component]] | None = None,
) -> Build:
    """The building that this seed picks from the design. Raises DesignError if the design cannot be met.

    `ground` is real terrain to build on. `components` gives the classes for kinds such as `mine:dovecote`.
    """
    if not isinstance(design, Design):
        raise DesignError(
            f"A {type(design).__name__} is not a Design.", remedy="Pass Design(name, volumes=...)."
        )
    if not hasattr(seed, "__index__"):
        raise DesignError(f"{seed!r} is not a seed.", fields=["seed"], remedy="Use a whole number.")
    attempts, custom = _Attempts(operator.index(seed)), components or {}
    replans = 0
    while True:
        plan, attachments = _next_plan(design, attempts, custom)
        # These load scipy, which a refusal should not have to wait for.
        from hearthwright.architecture.construction import construct
        from hearthwright.architecture.records import to_build
        from hearthwright.checks.validate import validate

        try:
            build = to_build(construct(design, plan, attachments, ground, custom), design, replans)
        except DesignError as conflict:
            attempts.search_again(plan.dice, conflict)
            continue
        if replans == MOST_REPLANS or validate(build).ok:
            return build
        replans += 1
        attempts.redraws["search"] += 1
