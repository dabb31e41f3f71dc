"""Ways onto an outdoor floor: a door from the house, and a gap in the rail with room for steps beyond it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from hearthwright.architecture.attachments.spots import Spot
from hearthwright.architecture.attachments.stage import Span, Stage
from hearthwright.architecture.attachments.survey import Survey
from hearthwright.architecture.attachments.works import Works
from hearthwright.architecture.plan import Doorway, Outlet, Plan
from hearthwright.blocks.sides import AXIS, SIDES, Column, Side, ahead, turned
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.rect import Rect, position_along

HIGH = 3
"""From this drop on, the way down is a flight of stairs and not a step or two."""
_NARROWNESS = {3: 0, 2: 1.5, 1: 4}


@dataclass(frozen=True)
class Exit:
    gate: tuple[Column, ...]
    facing: Side
    drop: int
    strip: Rect
    """The ground that its steps and their rails need."""

    @property
    def middle(self) -> Column:
        return self.gate[len(self.gate) // 2]

    def reserve(self, plan: Plan, component: str, stage: Stage, *, main: bool) -> None:
        stage.gate, stage.way_out = self.gate, self.facing
        place = stage.place(self.middle)
        plan.outlets.append(
            Outlet(component=component, place=place, facing=self.facing, width=len(self.gate), main=main)
        )
        plan.taken[self.strip.slices] |= ~plan.footprint[self.strip.slices]
        plan.held.append((self.strip, 0, stage.y + 2))


def threshold(door: Doorway) -> Column:
    """The first column out of doors."""
    return door.frame.column(0, 1)


def exit_through(survey: Survey, gate: tuple[Column, ...], facing: Side, y: int) -> Exit | None:
    """The way down from a gate, if nothing stands in it."""
    middle = gate[len(gate) // 2]
    drop = y - survey.ground(middle)
    drop = max(y - survey.ground(ahead(middle, facing, max(drop, 0) + 2)), 0)
    lane = Rect.around(ahead(column, facing, step) for column in gate for step in (1, drop + 2))
    strip = lane.grown(1, (turned(facing, 1), turned(facing, -1)))
    needed = strip if drop >= HIGH else lane
    if (
        not survey.clear(needed, y - drop + 1, y + 2)
        or not survey.clear(lane, y, y + 3, survey.built)
        or survey.plan.taken[needed.slices].any()
    ):
        return None
    # An overhang may stand on posts, which stairs alongside the wall would run into.
    if drop >= HIGH and survey.plan.footprint[lane.slices].any():
        return None
    return Exit(gate, facing, drop, strip)


def keep_steps_clear(works: Works, stage: Stage) -> None:
    """The steps are built last, so eaves, window boxes and lanterns must be kept out of their headroom."""
    for column in stage.gate:
        works.route([stage.place(ahead(column, stage.way_out), 2)])
        drop = stage.y - works.surface(column)
        for step in range(1, drop + 1) if drop >= HIGH else ():
            tread = ahead(column, stage.way_out, step)
            heights = range(1 - step, min(6 - step, 4))  # with a block to spare for a landing on the way
            works.canvas.claim((stage.place(tread, up) for up in heights), Claim.RESERVED)


def _gates(stage: Stage, span: Span) -> Iterator[tuple[Column, ...]]:
    usable = [column for column in span.columns if ahead(column, span.out, -1) in stage.inner]
    for width in 3, 2, 1:
        for first in range(len(usable) - width + 1):
            yield tuple(usable[first : first + width])


def find_exit(survey: Survey, stage: Stage, front: Side, near: Column) -> Exit | None:
    """Steps go straight ahead from `near`; a flight looks better alongside the wall."""
    inner, options = stage.inner, []
    random = survey.plan.dice.stream("search/steps")
    whims = {side: random.random() for side in SIDES}
    for span in stage.spans:
        centre = sum(position_along(span.out, column) for column in span.columns) / len(span.columns)
        for gate in _gates(stage, span) if inner else ():
            middle = gate[len(gate) // 2]
            drop = stage.y - survey.ground(ahead(middle, span.out, 3))
            cost = 0.6 * (abs(middle[0] - near[0]) + abs(middle[1] - near[1])) + 1.5 * drop
            midway = (position_along(span.out, gate[0]) + position_along(span.out, gate[-1])) / 2
            cost += abs(midway - centre) + _NARROWNESS[len(gate)] + whims[span.out]
            cost += 3 * (len(gate) > 2 and survey.plan.setting.terrain == "water")  # as wide as a boardwalk
            cost += 6 * ((AXIS[span.out] == AXIS[front]) == (drop > HIGH)) + 9 * any(map(stage.by_wall, gate))
            options.append((cost, gate, span.out))
    found = (exit_through(survey, gate, facing, stage.y) for _, gate, facing in sorted(options))
    return next(filter(None, found), None)


def find_door(plan: Plan, component: str, spot: Spot, stage: Stage) -> Doorway | None:
    """A door onto the stage, as near to the middle of a bay and of the stage as the room behind allows."""
    storey, side = spot.storey, spot.side
    standing, inner = storey.standing(), stage.inner
    posts = [*storey.mass.posts.get(side, ()), *storey.rect.along(side)]
    others = [door.frame.column(0, 0) for door in plan.doorways if door.storey is storey]

    def possible(column: Column) -> bool:
        jambs = ahead(column, turned(side, 1)), ahead(column, turned(side, -1))
        return (
            ahead(column, side) in inner
            and ahead(column, side, -1) in standing
            and all(storey.footprint[wall] and not storey.interior[wall] for wall in (column, *jambs))
            and all(abs(column[0] - x) + abs(column[1] - z) > 3 for x, z in others)
        )

    def cost(column: Column) -> float:
        along = position_along(side, column)
        from_post = min(abs(along - post) for post in posts)
        return abs(along - (spot.low + spot.high) / 2) + {0: 20, 1: 2.5}.get(from_post, 0)

    column = min(filter(possible, spot.row(0)), key=cost, default=None)
    if column is None:
        return None
    return Doorway(
        component=component, column=column, y=spot.y + 1, facing=side, kind="outside", storey=storey
    )


def hang_door(plan: Plan, door: Doorway) -> None:
    plan.doorways.append(door)
    door.storey.keep.add(ahead(door.column, door.facing, -1))
