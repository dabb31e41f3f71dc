"""An arcade against the wall, under a roof, a pergola or a balcony."""

from __future__ import annotations

from collections.abc import Sequence

from hearthwright.architecture.attachments import covers, floors
from hearthwright.architecture.attachments.access import find_door, hang_door, threshold
from hearthwright.architecture.attachments.covers import PLATE
from hearthwright.architecture.attachments.floors import Fabric
from hearthwright.architecture.attachments.platform import Platform
from hearthwright.architecture.attachments.props import furnish
from hearthwright.architecture.attachments.spots import Spot
from hearthwright.architecture.attachments.stage import Stage
from hearthwright.architecture.attachments.survey import Survey
from hearthwright.architecture.attachments.works import Works
from hearthwright.architecture.palette import Palette
from hearthwright.architecture.plan import Doorway, Plan


class Loggia(Platform):
    """With the cover `none` its top is flat, and is a balcony if the storey above can have a door."""

    kind = "loggia"
    least = 5, 2
    props = ("bench", "pot", "pot")
    liking = 0, 1, 2

    top: Stage
    upper_door: Doorway | None = None

    def sizes(self, plan: Plan) -> tuple[Sequence[int], Sequence[int]]:
        return (13, 11, 10, 9, 7, 5), (3, 4, 2)

    def fabric(self, palette: Palette) -> Fabric:
        return Fabric.stone(palette, self.spot.storey)

    def cover_options(self, plan: Plan, spot: Spot) -> Sequence[str]:
        flat = not spot.storey.is_top and plan.dice.stream(f"{self.name}/cover").random() < 0.6
        return ("none", "roof") if flat else ("roof", "none")

    def choose_cover(self, survey: Survey, spot: Spot) -> bool:
        if not self.sky_is_free(survey, spot):
            return False
        self.cover = self.wish.cover or self.cover_options(survey.plan, spot)[0]
        self.levels = covers.lean_levels(survey, spot, 2 * PLATE + 3, lowest=2 * PLATE + 2)
        storey, y = spot.storey, spot.y + PLATE + 1
        self.upper_door = None
        if self.cover == "none" and not storey.is_top:
            above = storey.mass.storeys[storey.level + 1]
            upper = Spot(above, spot.side, spot.low, spot.width, spot.depth)
            if upper.rect == spot.rect and survey.clear(spot.rect, y, above.floor + 2):
                self.top = Stage.survey(survey, spot.columns(), above.floor, spot.side, gated=True)
                self.upper_door = find_door(survey.plan, self.name, upper, self.top)
        if self.upper_door is None:
            self.top = Stage.survey(survey, spot.columns(), y, spot.side, gated=True)
            self.cover = self.wish.cover or "roof"
        return True

    def hold(self, plan: Plan, spot: Spot) -> None:
        super().hold(plan, spot)
        self.top.posts, self.top.spans = self.stage.posts, self.stage.spans
        plan.held.append((spot.rect, spot.y + PLATE, self.top.y + 2))
        if self.upper_door:
            hang_door(plan, self.upper_door)

    def enclose(self, works: Works, fabric: Fabric) -> None:
        """Near the ground its arches stay open."""
        if self.stage.y - min(map(works.surface, self.stage.rim)) > 1:
            super().enclose(works, fabric)

    def shelter(self, works: Works, fabric: Fabric) -> None:
        spot, top = self.spot, self.top
        if self.cover != "none":
            super().shelter(works, fabric)
            return
        self.frame_up(works, fabric, spot, dict.fromkeys(range(spot.depth + 1), top.y - spot.y))
        floors.lay_paving(works, top, fabric)
        frame = spot.frame.moved(0, top.y - spot.y, 0)
        cornice = {
            (u, 0, spot.depth + 1): fabric.shapes.stairs("north", top=True) for u in range(-1, spot.width + 1)
        }
        for u, facing in (-1, "east"), (spot.width, "west"):
            cornice |= {(u, 0, w): fabric.shapes.stairs(facing, top=True) for w in range(1, spot.depth + 1)}
        works.add_each(frame, cornice)
        self.light(works, spot)
        if self.upper_door:
            works.access.append(top.place(threshold(self.upper_door)))
            works.route(works.access[-1:])
        floors.rail_in(works, top, fabric)
        floors.cap_posts(works, top, fabric)
        if self.upper_door:
            furnish(works, top, ("table", "pot"))
