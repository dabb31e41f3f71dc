"""An arcade against the wall, under a roof, a pergola or a balcony."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from hearthwright.architecture.attachments import floors
from hearthwright.architecture.attachments.access import find_door, hang_door, threshold
from hearthwright.architecture.attachments.canopy import Canopy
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
    props = ("bench", "pot", "flowers")
    liking = 0, 1, 2

    top: Stage
    upper_door: Doorway | None = None

    def sizes(self, plan: Plan) -> tuple[Sequence[int], Sequence[int]]:
        return (13, 11, 10, 9, 7, 5), (3, 4, 2)  # three arches need 10

    def narrowing(self) -> float:
        return 5

    def centres_a_bay(self, spot: Spot) -> bool:
        """Two arches are better than one between two slots."""
        return spot.width not in (7, 9)

    def fabric(self, palette: Palette) -> Fabric:
        return Fabric.stone(palette, self.spot.storey)

    def choose_cover(self, survey: Survey, spot: Spot) -> bool:
        plan, storey = survey.plan, spot.storey
        self.upper_door = None
        wants_balcony = plan.dice.stream(f"{self.name}/cover").random() < 0.6
        if self.wish.cover == "none" or (self.wish.cover is None and wants_balcony):
            self.cover, self.canopy = "none", Canopy.fit(survey, spot, "none")
            if self.canopy and not storey.is_top:
                upper = replace(spot, storey=storey.mass.storeys[storey.level + 1])
                if upper.rect == spot.rect and survey.clear(spot.rect, upper.y, upper.y + 2):
                    self.top = Stage.survey(survey, spot.columns(), upper.y, spot.side, gated=True)
                    self.upper_door = find_door(plan, self.name, upper, self.top)
            if self.canopy and not self.upper_door:
                y = spot.y + self.canopy.plate + 1
                self.top = Stage.survey(survey, spot.columns(), y, spot.side, gated=True)
            if self.upper_door or self.wish.cover:
                return self.canopy is not None
        self.cover = self.wish.cover or "roof"
        self.canopy = Canopy.fit(survey, spot, self.cover)
        return self.canopy is not None

    def hold(self, plan: Plan, spot: Spot) -> None:
        super().hold(plan, spot)
        if self.cover == "none":
            self.top.posts, self.top.spans = self.stage.posts, self.stage.spans
            plan.held.append((spot.roofed, self.top.y, self.top.y + 2))
        if self.upper_door:
            hang_door(plan, self.upper_door)

    def enclose(self, works: Works, fabric: Fabric) -> None:
        floors.rail_where_high(works, self.stage, fabric)

    def shelter(self, works: Works, fabric: Fabric) -> None:
        if self.canopy is None or self.cover != "none":
            super().shelter(works, fabric)
            return
        spot, top = self.spot, self.top
        self.canopy.frame_up(works, self.stage, fabric, top.y - spot.y)
        floors.lay_paving(works, top, fabric, kerb=fabric.shapes)
        self.canopy.light(works, self.stage, threshold(self.door) if self.door else spot.rect.center)
        if self.upper_door:
            works.access.append(top.place(threshold(self.upper_door)))
            floors.rail_in(works, top, replace(fabric, rail=works.palette.joinery.fence))
            floors.cap_posts(works, top, fabric)
            furnish(works, top, ("table", "pot"))
        else:
            for column in sorted(top.rim):
                works.add(top.place(column), fabric.post if column in top.corners else fabric.shapes.slab())
