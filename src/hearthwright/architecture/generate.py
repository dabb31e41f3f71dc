"""From a Design and a seed to a Build."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from hearthwright.architecture.attachments.planning import plan_attachments
from hearthwright.architecture.component import Component
from hearthwright.architecture.custom import drawing
from hearthwright.architecture.custom.adapters import adapted
from hearthwright.architecture.custom.mounted import Mounted
from hearthwright.architecture.dice import Dice
from hearthwright.architecture.limits.game import built_for
from hearthwright.architecture.limits.materials import refuse_unbuildable
from hearthwright.architecture.limits.plot import PLOT, with_plot
from hearthwright.architecture.limits.reroll import Roll, checked_paths, rerolled
from hearthwright.architecture.plan import Plan
from hearthwright.architecture.planning.planner import plan_interior, plan_shape
from hearthwright.blocks.games import DEFAULT_GAME
from hearthwright.design.limits import Limits
from hearthwright.design.parts import Design
from hearthwright.model.build import Build
from hearthwright.model.errors import DesignError
from hearthwright.model.ground import Ground

MOST_REDRAWS = 120
MOST_SEARCHES = 18
MOST_REPLANS = 4
_SEARCHES_PER_DRAW = 3
_MOST_PASSES = 4


class _Attempts:
    """Backtracking that is led by each conflict: only the fields that it names are drawn again."""

    def __init__(self, seed: int, rerolls: Sequence[str], *, searching: bool = True) -> None:
        self.seed = seed
        self.redraws = Counter(rerolls)
        self._last_search = self.redraws["search"] + MOST_SEARCHES * searching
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
        if self.redraws["search"] > self._last_search:
            raise self._refusal() from None
        if self.redraws["search"] % _SEARCHES_PER_DRAW == 0 or PLOT in conflict.fields:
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
            attempts.search_again(dice, with_plot(plan, conflict))
        else:
            return plan, attachments


def rehearse(design: Design, seed: int) -> Plan:
    """Plans the building without its site or any block. Raises DesignError as `generate` would."""
    return _next_plan(design, _Attempts(seed, design.rerolls), {})[0]


def _roll(
    seed: int,
    ground: Ground | None,
    custom: Mapping[str, object],
    design: Design,
    *,
    stated: frozenset[str] | None = None,
    searching: bool = True,
    wanted: Callable[[Design], bool] = lambda _: True,
) -> Roll | None:
    """Drafts a plan, and builds from the design that the draft resolves to.

    Planners treat a stated value differently from one that they chose, so only a build that is made from
    the resolved design is certain to come out of it again.
    """
    attempts, replans = _Attempts(seed, design.rerolls, searching=searching), 0
    while True:
        draft, attachments = _next_plan(design, attempts, custom)
        # These load scipy, which a refusal should not have to wait for.
        from hearthwright.architecture.cavities import spawn_proofed
        from hearthwright.architecture.construction import construct, plan_site
        from hearthwright.architecture.records import to_build
        from hearthwright.checks.validate import validate

        plan, source = draft, design
        try:
            site = plan_site(design, plan, ground, custom)
            first = resolution = plan.dice.resolution(design)
            if not wanted(first.design):
                return None
            authored = first.stated if stated is None else first.stated & stated
            for _ in range(_MOST_PASSES):
                if replace(resolution.design, rerolls=source.rerolls) != source:
                    source, plan = resolution.design, plan_shape(resolution.design, attempts.dice())
                    attachments = plan_attachments(source, plan, adapted(custom, Mounted))
                    plan_interior(plan)
                    site = plan_site(source, plan, ground, custom)
                plan.dice.restate(authored)
                scene = construct(plan, attachments, site)
                resolution = plan.dice.resolution(source)
                if replace(resolution.design, rerolls=source.rerolls) == source:
                    break
                authored = resolution.stated
            build = spawn_proofed(to_build(scene, source, replans))
        except DesignError as conflict:
            attempts.search_again(draft.dice, with_plot(plan, conflict, draft.dice))
            continue
        # A frozen design states more than its source did, so more is measured, which must not move a block.
        excused = {"requirements"} if source is design and stated is None else set()
        faults = (each.rule for each in validate(build).findings if each.severity == "error")
        if replans == MOST_REPLANS or set(faults) <= excused:
            return Roll(
                build=build,
                design=resolution.design,
                given=first.given,
                open=first.open,
                details=frozenset(draft.dice.details | plan.dice.details),
                parts={part.path: part.name for part in attachments if part.path in first.given}
                | {part.path: f"site/{part.name}" for part in site.features},
                stated=authored,
            )
        if not searching:
            return None
        replans += 1
        attempts.redraws["search"] += 1


def generate(
    design: Design,
    seed: int = 0,
    *,
    ground: Ground | None = None,
    components: Mapping[str, type[drawing.Component]] | None = None,
    reroll: Sequence[str] = (),
    game: str = DEFAULT_GAME,
) -> Build:
    """The building that this seed picks from the design. Raises DesignError if the design cannot be met.

    `ground` is real terrain to build on. `components` gives the classes for kinds such as `mine:dovecote`.
    `reroll` lists paths such as `hall/roof` to draw again, each leaving the rest as it was.
    `game` is the Java version to build for, such as `1.20.1`.
    """
    if not isinstance(design, Design):
        raise DesignError(
            f"A {type(design).__name__} is not a Design.", remedy="Pass Design(name, volumes=...)."
        )
    if not hasattr(seed, "__index__"):
        raise DesignError(f"{seed!r} is not a seed.", fields=["seed"], remedy="Use a whole number.")
    paths = checked_paths(reroll)
    roller = partial(_roll, operator.index(seed), ground, components or {})

    def build(design: Design) -> Build:
        refuse_unbuildable(design.limits or Limits())
        roll = roller(design)
        assert roll is not None
        return rerolled(roll, paths, roller).build

    return built_for(game, design, build)
