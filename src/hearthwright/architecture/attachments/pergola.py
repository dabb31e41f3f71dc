"""Pergolas, which stand on a terrace or a flat roof if there is one, or else on a floor of their own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from hearthwright.architecture.attachments import floors
from hearthwright.architecture.attachments.canopy import Canopy
from hearthwright.architecture.attachments.covers import PLATE
from hearthwright.architecture.attachments.floors import SMOOTH, Fabric
from hearthwright.architecture.attachments.platform import Platform
from hearthwright.architecture.attachments.props import furnish
from hearthwright.architecture.attachments.spots import Spot, lows
from hearthwright.architecture.attachments.stage import Stage
from hearthwright.architecture.attachments.survey import Survey
from hearthwright.architecture.attachments.works import Works
from hearthwright.architecture.palette import Palette
from hearthwright.architecture.plan import Mass, Plan, Terrace
from hearthwright.blocks.sides import AXIS, SIDES
from hearthwright.geometry.rect import outward


class Pergola(Platform):
    kind = "pergola"
    covers = ("pergola",)
    usual_covers = ("pergola",)
    props = ("table", "pot")
    liking = 2, 0, 0.5

    host: Platform | Terrace | None = None

    def sizes(self, plan: Plan) -> tuple[Sequence[int], Sequence[int]]:
        return plan.dice.stream(f"search/{self.name}/size").choice([(7, 5), (9, 7, 5), (5, 7)]), (4, 5, 3)

    def level_count(self, mass: Mass) -> int:
        return len(mass.storeys) + (mass.roof.shell is None)

    def fabric(self, palette: Palette) -> Fabric:
        if isinstance(self.host, Platform):
            return self.host.fabric(palette)
        ground = self.wish.mass.ground_storey
        stony = ground.walls in SMOOTH or (self.spot.storey is not ground and not self.host)
        return (Fabric.stone(palette, ground) if stony else Fabric.timber(palette)).slender()

    def plan(self, plan: Plan) -> None:
        self.read(plan)
        if any(self._stand_on_roof(plan, roof) for roof in plan.terraces):
            return
        if self.wish.level == len(self.wish.mass.storeys):
            raise self.refusal(plan)
        super().plan(plan)

    def stand_on(self, plan: Plan, host: Platform) -> bool:
        """Covers the whole depth of an open platform, from one end to a post if it can."""
        wish, floor = self.wish, host.spot
        raised = floor.storey is not wish.mass.ground_storey
        if wish.mass is not host.wish.mass or host.cover != "none" or host.guest:
            return False
        if wish.side not in (None, floor.side) or wish.depth not in (None, floor.depth):
            return False
        if wish.level not in (None, floor.storey.level) or not (raised or wish.side):
            return False
        survey = Survey(plan)
        posts = [u for u, column in enumerate(floor.row(floor.depth)) if column in host.stage.posts]
        widths = sorted((u + 1 for u in posts if u >= 4), key=lambda width: abs(width - 6))
        for width in [wish.width] if wish.width else widths:
            for low, along in lows([(floor.low, floor.high)], width, wish.align):
                spot = replace(floor, low=low, width=width)
                ends = spot.row(spot.depth)[:: width - 1]
                flush = wish.align or along in (0, 1) or width == floor.width
                if flush and not set(ends) & set(host.stage.gate) and self.choose_cover(survey, spot):
                    host.guest, self.door = self, host.door
                    self._alight(plan, host, spot, host.stage)
                    return True
        return False

    def _roof_spots(self, plan: Plan, roof: Terrace) -> Iterator[Spot]:
        """Rectangles that reach the parapet, each standing against a wall that need not be there."""
        wish, whole = self.wish, roof.below.rect
        widths, depths = self.sizes(plan)
        sides = plan.dice.stream(f"search/{self.name}/place").sample(SIDES, 4)
        for side in [wish.side] if wish.side else sides:
            half = whole.length(AXIS[side]) // 2 + 1
            sizes = [wish.width] if wish.width else (*widths, 3), [wish.depth] if wish.depth else (*depths, 2)
            for width, depth in product(*sizes):
                behind = whole.with_edge(side, whole.edge(side) - depth * outward(side))
                level = replace(roof.below, rect=behind, floor=roof.below.top, level=roof.below.level + 1)
                for low, along in lows([whole.along(side)], width, wish.align):
                    if (along in (0, 0.5, 1) and depth <= half) or wish.width or wish.depth:
                        yield Spot(level, side, low, width, depth)

    def _stand_on_roof(self, plan: Plan, roof: Terrace) -> bool:
        below, y = roof.below, roof.below.top
        if below.mass is not self.wish.mass or below.level + 1 != self.wish.level:
            return False
        survey = Survey(plan)

        def fits(spot: Spot) -> bool:
            rect = spot.rect
            return (
                bool(below.footprint[rect.slices].all())
                and survey.clear(rect, y + 1, y + PLATE)
                and Canopy.fit(survey, spot, "pergola") is not None
            )

        def cost(spot: Spot) -> float:
            backed = sum(survey.walls[x, y + 1, z] for x, z in spot.row(0)) / spot.width
            return -round(float(backed)) * 100 - min(spot.width, 7) * min(spot.depth, 5)

        spot = min(filter(fits, self._roof_spots(plan, roof)), key=cost, default=None)
        if spot is None:
            return False
        stage = Stage.survey(survey, set(spot.rect.columns()), y, spot.side, gated=False)
        roof.columns -= set(stage.posts)
        self.choose_cover(survey, spot)
        self._alight(plan, roof, spot, stage)
        return True

    def _alight(self, plan: Plan, host: Platform | Terrace, spot: Spot, stage: Stage) -> None:
        self.host, self.spot, self.stage = host, spot, stage
        plan.held.append((spot.roofed, spot.y + 1, spot.y + PLATE + 3))
        self.settle(plan)

    def enclose(self, works: Works, fabric: Fabric) -> None:
        floors.rail_where_high(works, self.stage, fabric)

    def construct(self, works: Works) -> None:
        if self.host is None:
            super().construct(works)
            return
        spot, stage, fabric = self.spot, self.stage, self.fabric(works.palette)
        ends = spot.row(spot.depth)[:: spot.width - 1]
        if isinstance(self.host, Platform):
            stage = replace(stage, posts=sorted({*stage.posts, *ends}))
        for column in stage.posts:
            if column in spot.rect:  # in place of a rail or a parapet
                works.put(stage.place(column), fabric.post)
                works.put(stage.place(column, 2), fabric.shaft)
        self.stage = stage
        self.shelter(works, fabric)
        if isinstance(self.host, Platform):
            floors.cap_posts(works, stage, fabric)
        elif len(stage.inner) >= 9:
            furnish(works, stage, ("table",))
