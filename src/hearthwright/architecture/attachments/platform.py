"""Any attachment that a player can stand on: a floor, its supports, a rail, a cover, and ways on and off."""

from __future__ import annotations

from typing import ClassVar

from hearthwright.architecture.attachments import floors
from hearthwright.architecture.attachments.access import (
    HIGH,
    find_door,
    find_exit,
    hang_door,
    keep_steps_clear,
    threshold,
)
from hearthwright.architecture.attachments.canopy import Canopy
from hearthwright.architecture.attachments.fixture import Fixture
from hearthwright.architecture.attachments.floors import Fabric
from hearthwright.architecture.attachments.hoods import dress_door, surround
from hearthwright.architecture.attachments.props import furnish
from hearthwright.architecture.attachments.spots import Spot
from hearthwright.architecture.attachments.stage import Stage
from hearthwright.architecture.attachments.survey import Survey
from hearthwright.architecture.attachments.works import Works
from hearthwright.architecture.palette import Palette
from hearthwright.architecture.plan import Doorway, Plan
from hearthwright.blocks.sides import Column
from hearthwright.geometry.masks import mask_of
from hearthwright.geometry.rect import Rect


class Platform(Fixture):
    needs = "free wall, free ground, and a door or steps to reach it by"
    usual_covers: ClassVar[tuple[str, ...]] = ("none",)
    """Tried in order where the design names none."""
    props: ClassVar[tuple[str, ...]] = ()
    gables: ClassVar[float] = 0
    """The chance that a roof which could be a gable is one."""

    stage: Stage
    door: Doorway | None = None
    entry = False
    """It takes the entrance in."""
    guest: Platform | None = None
    """A pergola that stands on it, and finishes its posts."""
    grounded = True
    canopy: Canopy | None = None

    def fabric(self, palette: Palette) -> Fabric:
        return Fabric.timber(palette).slender()

    @property
    def modern(self) -> bool:
        """Whether it is an open floor before glass walls."""
        return self.spot.storey.walls == "glass" and self.cover == "none"

    def outline(self, survey: Survey, spot: Spot) -> set[Column]:
        return spot.columns()

    def may_take_entrance(self, plan: Plan) -> bool:
        door, wish = plan.entrance, self.wish
        same_wall = wish.mass is door.storey.mass and wish.side in (None, door.facing)
        return same_wall and wish.level in (None, door.storey.level)

    def take_entrance(self, plan: Plan) -> bool:
        survey = Survey(plan)
        self.entry = True
        self.entry = self.take_first(survey, self.spots(survey, at_entrance=True))
        return self.entry

    def occupy(self, survey: Survey, spot: Spot) -> bool:
        plan, columns = survey.plan, self.outline(survey, spot)
        drop = survey.drop(columns, spot.y)
        self.grounded = self.needs_ground(spot)
        if not self._has_room(survey, spot, columns, drop):
            return False
        stepped = self.entry or (self.grounded and drop < HIGH and plan.setting.terrain != "water")
        stage = Stage.survey(
            survey, columns, spot.y, spot.side, gated=stepped and drop <= HIGH and self.centres_a_bay(spot)
        )
        door = plan.entrance if self.entry else find_door(plan, self.name, spot, stage)
        if door and threshold(door) not in stage.inner:
            return False
        near = threshold(door) if door else spot.rect.center
        way_down = find_exit(survey, stage, spot.side, near) if stepped else None
        if not (way_down if self.entry else door or way_down) or not self.choose_cover(survey, spot):
            return False

        self.stage, self.door = stage, door
        if door and not self.entry:
            hang_door(plan, door)
        if way_down:
            way_down.reserve(plan, self.name, stage, main=self.entry)
        if self.grounded:
            plan.taken |= mask_of(plan.area, columns)
        self.hold(plan, spot)
        return True

    def centres_a_bay(self, spot: Spot) -> bool:
        return True

    def needs_ground(self, spot: Spot) -> bool:
        return True

    def _has_room(self, survey: Survey, spot: Spot, columns: set[Column], drop: int) -> bool:
        xs, zs = map(list, zip(*columns, strict=True))
        if not survey.within(Rect(min(xs), min(zs), max(xs), max(zs))):
            return False
        low = spot.y - (max(drop, 0) if self.grounded else 1)
        if survey.built[xs, low : spot.y + 3, zs].any() or survey.held[xs, low : spot.y + 3, zs].any():
            return False
        if self.grounded and survey.plan.taken[xs, zs].any():
            return False
        return self.entry or drop >= 0  # it is not dug into the hill

    def choose_cover(self, survey: Survey, spot: Spot) -> bool:
        gable = survey.plan.dice.stream(f"{self.name}/roof").random() < self.gables
        for cover in [self.wish.cover] if self.wish.cover else self.usual_covers:
            self.cover = cover
            self.canopy = None if cover == "none" else Canopy.fit(survey, spot, cover, gable=gable)
            if self.canopy or cover == "none":
                return True
        return False

    def hold(self, plan: Plan, spot: Spot) -> None:
        plan.held.append((spot.rect, 0 if self.grounded else spot.y - 2, spot.y + 2))
        if self.canopy:
            self.canopy.hold(plan)

    def construct(self, works: Works) -> None:
        stage, fabric = self.stage, self.fabric(works.palette)
        (floors.lay_paving if fabric.masonry else floors.lay_boards)(works, stage, fabric)
        self.keep_routes(works)
        self.support(works, fabric)
        self.enclose(works, fabric)
        self.shelter(works, fabric)
        if self.door and self.entry:
            dress_door(works, self.door, hooded=self.cover == "none" and not self.guest)
        elif self.door:
            surround(works, self.door)
        if not self.guest:
            floors.cap_posts(works, stage, fabric)
        furnish(works, stage, dict.fromkeys(("table",) * (self.cover == "pergola") + self.furniture()))

    def furniture(self) -> tuple[str, ...]:
        return self.props

    def support(self, works: Works, fabric: Fabric) -> None:
        if self.grounded:
            (floors.stand_on_masonry if fabric.masonry else floors.stand_on_posts)(works, self.stage, fabric)
        elif not fabric.sleek:
            floors.stand_on_corbels(works, self.stage, fabric, self.spot.side)

    def enclose(self, works: Works, fabric: Fabric) -> None:
        floors.rail_in(works, self.stage, fabric)

    def keep_routes(self, works: Works) -> None:
        """Claims the ways from the door to the gate and the far ends, before anything stands in them."""
        stage = self.stage
        gate = stage.gate[len(stage.gate) // 2 :][:1]
        start = threshold(self.door) if self.door else gate[0]
        ways = stage.ways(
            start, (column for column in stage.columns if not works.canvas.empty(stage.place(column)))
        )
        goals = [start, *gate, *self.far_ends(ways)]
        works.access += [stage.place(goal) for goal in dict.fromkeys(goals)]
        walked = {column for goal in goals for column in ways.get(goal, ())} | set(stage.gate)
        works.route(map(stage.place, walked))
        if stage.gate:
            keep_steps_clear(works, stage)

    def far_ends(self, ways: dict[Column, list[Column]]) -> list[Column]:
        return []

    def shelter(self, works: Works, fabric: Fabric) -> None:
        if self.canopy:
            self.canopy.build(works, self.stage, fabric)
            self.canopy.light(works, self.stage, threshold(self.door) if self.door else self.spot.rect.center)
