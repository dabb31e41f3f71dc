"""The floor before a front door that no porch, deck, terrace or loggia takes in."""

from __future__ import annotations

from collections.abc import Sequence

from hearthwright.architecture.attachments import floors
from hearthwright.architecture.attachments.access import HIGH, exit_through
from hearthwright.architecture.attachments.fixture import Wish
from hearthwright.architecture.attachments.floors import STONY, Fabric
from hearthwright.architecture.attachments.platform import Platform
from hearthwright.architecture.attachments.spots import Spot
from hearthwright.architecture.attachments.stage import Stage
from hearthwright.architecture.attachments.survey import Survey
from hearthwright.architecture.attachments.works import Works
from hearthwright.architecture.dice import conflict
from hearthwright.architecture.palette import Palette
from hearthwright.architecture.plan import Plan
from hearthwright.geometry.masks import mask_of
from hearthwright.geometry.rect import position_along


class Landing(Platform):
    """A doorstep where the ground is near, and a small railed platform where it is not."""

    kind = "landing"
    railed = True
    stony = True
    high = False

    def sizes(self, plan: Plan) -> tuple[Sequence[int], Sequence[int]]:
        return (5, 4, 3), (4, 3, 2) if self.high else (3, 4, 2)  # a flight along the wall needs the depth

    def plan(self, plan: Plan) -> None:
        door, survey = plan.entrance, Survey(plan)
        self.wish = Wish(door.storey.mass)
        step = Spot(door.storey, door.facing, position_along(door.facing, door.column) - 1, 3, 2)
        drop = survey.drop(step.row(2), step.y)
        self.high = drop > HIGH
        masonry = door.storey.mass.ground_storey.walls in STONY or drop <= 2
        self.stony = masonry and door.storey.mass.base != "stilts"
        if not (drop <= 1 and self._doorstep(survey, step)) and not self.take_entrance(plan):
            raise conflict(
                "There is no room before the entrance for a landing and the steps down from it.",
                "entrance",
                *(f"{mass.name}/join" for mass in plan.masses if mass.parent),
                remedy="Move the entrance to a freer wall, or to a lower level.",
            )
        plan.held.append((step.roofed, step.y + 1, step.y + 2))  # for the lanterns

    def _doorstep(self, survey: Survey, spot: Spot) -> bool:
        plan = survey.plan
        columns = {(x, z) for x, z in spot.columns() if not survey.walls[x, spot.y + 1, z]}
        front = tuple(spot.row(2))
        gates = [gate for gate in (front, front[1:2]) if set(gate) <= columns]
        way_down = next(filter(None, (exit_through(survey, gate, spot.side, spot.y) for gate in gates)), None)
        if way_down is None:
            return False
        self.spot, self.door, self.cover, self.entry, self.railed = spot, plan.entrance, "none", True, False
        self.stage = Stage(columns, spot.y)
        way_down.reserve(plan, self.name, self.stage, main=True)
        plan.taken |= mask_of(plan.area, columns)
        self.hold(plan, spot)
        return True

    def settle(self, plan: Plan) -> None:
        """It is no item of the design."""

    def fabric(self, palette: Palette) -> Fabric:
        if self.modern and self.railed:
            return Fabric.modern(palette)
        if not self.stony:
            return Fabric.decking(palette)
        stone = palette.wall if self.modern else palette.base
        return Fabric(True, stone.cube, stone, palette.timber.fence, stone.cube)

    def support(self, works: Works, fabric: Fabric) -> None:
        if self.railed:
            super().support(works, fabric)
        else:
            floors.stand_on_masonry(works, self.stage, fabric)
