"""Any attachment that a player can stand on: a floor, its supports, a rail, a cover, and ways on and off."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from hearthwright.architecture.attachments import covers, floors
from hearthwright.architecture.attachments.access import HIGH, find_door, find_exit, hang_door, threshold
from hearthwright.architecture.attachments.covers import PLATE
from hearthwright.architecture.attachments.fixture import Fixture
from hearthwright.architecture.attachments.floors import Fabric
from hearthwright.architecture.attachments.hoods import dress_door
from hearthwright.architecture.attachments.props import furnish
from hearthwright.architecture.attachments.spots import Spot
from hearthwright.architecture.attachments.stage import Stage
from hearthwright.architecture.attachments.survey import Survey
from hearthwright.architecture.attachments.works import Works
from hearthwright.architecture.palette import Palette
from hearthwright.architecture.plan import Doorway, Plan
from hearthwright.blocks.sides import Column
from hearthwright.geometry.masks import mask_of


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
    gabled = False
    levels: list[int]
    """Of a lean-to roof."""

    def fabric(self, palette: Palette) -> Fabric:
        return Fabric.timber(palette)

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
        stage = Stage.survey(survey, columns, spot.y, spot.side, gated=stepped)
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

    def needs_ground(self, spot: Spot) -> bool:
        return True

    def _has_room(self, survey: Survey, spot: Spot, columns: set[Column], drop: int) -> bool:
        xs, zs = map(list, zip(*columns, strict=True))
        low = spot.y - (max(drop, 0) if self.grounded else 1)
        if survey.built[xs, low : spot.y + 3, zs].any() or survey.held[xs, low : spot.y + 3, zs].any():
            return False
        if self.grounded and survey.plan.taken[xs, zs].any():
            return False
        return self.entry or drop >= 0  # it is not dug into the hill

    def choose_cover(self, survey: Survey, spot: Spot) -> bool:
        for cover in [self.wish.cover] if self.wish.cover else self.cover_options(survey.plan, spot):
            if cover == "none" or self.sky_is_free(survey, spot):
                self.cover = cover
                self.levels = covers.lean_levels(survey, spot, 2 * PLATE + 2)
                wanted = survey.plan.dice.stream(f"{self.name}/roof").random() < self.gables
                wanted |= self.gables > 0 and self.levels[1] < 2 * PLATE + 5  # too low for a lean-to to slope
                narrow = spot.width % 2 == 1 and spot.width <= 7
                self.gabled = wanted and narrow and covers.gable_fits(survey, spot, low=low_pitched(spot))
                return True
        return False

    def cover_options(self, plan: Plan, spot: Spot) -> Sequence[str]:
        return self.usual_covers

    def sky_is_free(self, survey: Survey, spot: Spot) -> bool:
        """Eaves and overhangs may reach over it, but not over the whole of its front."""
        low, high = spot.y + PLATE, spot.y + PLATE + 1
        open_air = any(survey.ceiling([column], low, high) is None for column in spot.row(spot.depth))
        return open_air and survey.clear(spot.rect, low, high + 1, survey.held)

    def hold(self, plan: Plan, spot: Spot) -> None:
        low = 0 if self.grounded else spot.y - 2
        plan.held.append((spot.rect, low, spot.y + 2))
        if self.cover != "none":
            gabled = self.gabled and self.cover == "roof"
            top = covers.gable_height(spot.width, low=low_pitched(spot)) if gabled else PLATE + 2
            plan.held.append((spot.roofed, spot.y + PLATE, spot.y + top))

    def construct(self, works: Works) -> None:
        stage, fabric = self.stage, self.fabric(works.palette)
        (floors.lay_paving if fabric.masonry else floors.lay_boards)(works, stage, fabric)
        self.support(works, fabric)
        self.keep_routes(works)
        self.enclose(works, fabric)
        self.shelter(works, fabric)
        if self.door and self.entry:
            dress_door(works, self.door, hooded=self.cover == "none" and not self.guest)
        if not self.guest:
            floors.cap_posts(works, stage, fabric)
        furnish(
            works, stage, self.props + ("table",) * (self.cover == "pergola" and "table" not in self.props)
        )

    def support(self, works: Works, fabric: Fabric) -> None:
        if not self.grounded:
            floors.stand_on_corbels(works, self.stage, fabric, self.spot.side)
        else:
            (floors.stand_on_masonry if fabric.masonry else floors.stand_on_posts)(works, self.stage, fabric)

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

    def far_ends(self, ways: dict[Column, list[Column]]) -> list[Column]:
        return []

    def shelter(self, works: Works, fabric: Fabric) -> None:
        spot = self.spot
        if self.cover == "none":
            return
        if self.cover == "pergola":
            self.frame_up(works, fabric, spot, dict.fromkeys(range(spot.depth + 1), PLATE + 1))
            covers.rafters(works, spot, PLATE + 1)
        elif self.gabled:
            layers = covers.gable_roof(works, spot.frame, spot.width, spot.depth + 1, low=low_pitched(spot))
            self.frame_up(works, fabric, spot, dict.fromkeys(range(spot.depth + 1), PLATE + 1))
            covers.tympanum(works, spot, layers, fabric)
        else:
            covers.lean_roof(works, spot, self.levels, self.stage.rim)
            tops = {w: covers.lean_layer(self.levels, w) for w in range(spot.depth + 1)}
            self.frame_up(works, fabric, spot, tops)
        self.light(works, spot)

    def frame_up(self, works: Works, fabric: Fabric, spot: Spot, tops: dict[int, int]) -> None:
        """Raises the posts within `spot` to the cover, whose layer in each row is given, and braces them."""
        stage, frame, under = self.stage, spot.frame, spot.rect

        def top(column: Column) -> int:
            return tops[frame.local(column)[1]]

        for span in stage.spans:
            if all(column in under and top(column) > PLATE for column in span.columns):
                floors.arch(works, span, stage.y + PLATE, fabric.shapes)
        for column in sorted(stage.rim):
            if column in under:
                post = column in stage.posts
                for up in range(1 if post else PLATE + 1, top(column)):
                    works.add(stage.place(column, up), fabric.post if post or fabric.masonry else fabric.rail)

    def light(self, works: Works, spot: Spot) -> None:
        """Lanterns under the cover: by the door first, and never low enough to be walked into."""
        stage = self.stage
        near = threshold(self.door) if self.door else spot.rect.center
        front = spot.frame.column(spot.frame.local(near)[0], spot.depth - 1)
        lit: list[Column] = []
        for column in sorted(stage.inner, key=lambda c: (abs(c[0] - front[0]) + abs(c[1] - front[1]), c)):
            if column in spot.rect and floors.spaced([*lit, column])[-1] == column:
                lit += [column] * works.hang_lantern(stage.place(column, PLATE))
        # Where the roof is too low for that, they hang from its eaves beside the corner posts.
        for u in (-1, spot.width) if not lit or self.entry else ():
            any(works.hang_lantern(spot.frame.cell(u, y, spot.depth), 0) for y in (PLATE, PLATE - 1))


def low_pitched(spot: Spot) -> bool:
    roof = spot.storey.mass.roof
    return roof.shell is None or roof.pitch < 1
