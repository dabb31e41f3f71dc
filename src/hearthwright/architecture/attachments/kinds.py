"""Porches, terraces, balconies and pergolas: platforms that differ in size, fabric and cover."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from hearthwright.architecture.attachments import covers, floors
from hearthwright.architecture.attachments.covers import PLATE
from hearthwright.architecture.attachments.floors import SMOOTH, STONY, Fabric
from hearthwright.architecture.attachments.platform import Platform
from hearthwright.architecture.attachments.spots import Spot
from hearthwright.architecture.attachments.survey import Survey
from hearthwright.architecture.attachments.works import Works
from hearthwright.architecture.palette import Palette
from hearthwright.architecture.plan import Plan, Storey

Sizes = tuple[Sequence[int], Sequence[int]]
_CORBEL_REACH = 3


class Porch(Platform):
    kind = "porch"
    usual_covers = ("roof", "none")
    props = ("bench", "flowers")
    gables = 0.65

    def sizes(self, plan: Plan) -> Sizes:
        wall = self.wish.mass.rect.length("x" if plan.entrance.facing in ("north", "south") else "z")
        orders = [(5, 7, 3, 4)] + [(7, 5, 3, 4)] * (wall >= 9) + [(9, 7, 5, 3, 4)] * (wall >= 11)
        return plan.dice.stream(f"{self.name}/size").choice(orders), (3, 2, 4, 5)

    def fabric(self, palette: Palette) -> Fabric:
        storey = self.spot.storey
        return Fabric.stone(palette, storey) if storey.walls in SMOOTH else Fabric.timber(palette)


class Terrace(Platform):
    kind = "terrace"
    props = ("table", "pot", "pot", "bench")
    liking = 0, 0.5, 1

    def sizes(self, plan: Plan) -> Sizes:
        return plan.dice.stream(f"{self.name}/size").choice([(9, 7, 5), (11, 9, 7, 5), (7, 9, 5)]), (5, 4, 3)

    def fabric(self, palette: Palette) -> Fabric:
        return Fabric.stone(palette, self.spot.storey.mass.ground_storey)


class Balcony(Platform):
    kind = "balcony"
    needs = "an upper wall that is clear of roofs, with standing room behind it for a door"
    props = ("bench", "flowers")
    gables = 0.7

    def sizes(self, plan: Plan) -> Sizes:
        return plan.dice.stream(f"{self.name}/size").choice([(5, 7, 3), (7, 5, 3)]), (2, 3)

    def storeys(self) -> list[Storey]:
        mass = self.wish.mass
        raised = mass.storeys[mass.ground_storey.level + 1 :]
        return raised or [mass.ground_storey] * (mass.base == "stilts")

    def needs_ground(self, spot: Spot) -> bool:
        """Corbels need a wall right below."""
        below = spot.storey.mass.storeys[max(spot.storey.level - 1, 0)]
        flush = below is not spot.storey and below.rect.edge(spot.side) == spot.storey.rect.edge(spot.side)
        return self.entry or spot.depth > _CORBEL_REACH or (not flush and spot.depth > 2)

    def fabric(self, palette: Palette) -> Fabric:
        storey = self.spot.storey
        if storey.walls not in STONY:
            return Fabric.timber(palette)
        stone = Fabric.stone(palette, storey)
        return replace(stone, post=stone.post if self.grounded else stone.rail, rail=palette.joinery.fence)


class Pergola(Platform):
    """Stands on a terrace or deck that is already there, or else on a floor of its own."""

    kind = "pergola"
    covers = ("pergola",)
    usual_covers = ("pergola",)
    props = ("table", "pot")
    liking = 2, 0, 0.5

    host: Platform | None = None

    def sizes(self, plan: Plan) -> Sizes:
        return plan.dice.stream(f"{self.name}/size").choice([(7, 5), (9, 7, 5), (5, 7)]), (4, 5, 3)

    def fabric(self, palette: Palette) -> Fabric:
        storey = self.spot.storey
        stony = storey.walls in SMOOTH or storey is not storey.mass.ground_storey
        return Fabric.stone(palette, storey.mass.ground_storey) if stony else Fabric.timber(palette)

    def stand_on(self, plan: Plan, host: Platform) -> bool:
        """Takes the part of an uncovered platform that lies between two of its posts."""
        wish, floor = self.wish, host.spot
        if wish.mass is not host.wish.mass or host.cover != "none" or host.guest:
            return False
        if wish.side not in (None, floor.side) or wish.depth not in (None, floor.depth):
            return False
        if wish.level != floor.storey.level and (
            wish.level is not None or floor.storey is wish.mass.ground_storey
        ):
            return False
        survey, frame = Survey(plan), floor.frame
        posts = [u for u in range(floor.width) if frame.column(u, floor.depth) in host.stage.posts]
        widths = (
            [wish.width] if wish.width else sorted((u + 1 for u in posts if u >= 4), key=lambda w: abs(w - 6))
        )
        for width in (width for width in widths if width <= floor.width):
            ends = {"front": floor.low, "back": floor.high - width + 1}
            for low in [ends.get(wish.align, sum(ends.values()) // 2)] if wish.align else ends.values():
                spot = replace(floor, low=low, width=width)
                row = spot.row(spot.depth)
                if {row[0], row[-1]}.isdisjoint(host.stage.gate) and self.choose_cover(survey, spot):
                    self.spot, self.host, host.guest = spot, host, self
                    self.stage, self.door = host.stage, host.door
                    plan.held.append((spot.roofed, spot.y + PLATE, spot.y + PLATE + 2))
                    self.settle(plan)
                    return True
        return False

    def construct(self, works: Works) -> None:
        if self.host is None:
            super().construct(works)
            return
        spot, stage, fabric = self.spot, self.stage, self.host.fabric(works.palette)
        for column in spot.row(spot.depth)[:: spot.width - 1]:
            for up in range(1, PLATE + 1):
                works.put(stage.place(column, up), fabric.post)
        self.frame_up(works, fabric, spot, dict.fromkeys(range(spot.depth + 1), PLATE + 1))
        covers.rafters(works, spot, PLATE + 1)
        self.light(works, spot)
        floors.cap_posts(works, stage, fabric)
