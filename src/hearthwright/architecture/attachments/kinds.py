"""Porches, terraces and balconies: platforms that differ in size, fabric and cover."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from hearthwright.architecture.attachments.access import HIGH
from hearthwright.architecture.attachments.floors import SMOOTH, Fabric
from hearthwright.architecture.attachments.platform import Platform
from hearthwright.architecture.attachments.spots import Spot
from hearthwright.architecture.attachments.survey import Survey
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
        deep_eaves = self.wish.mass.roof.overhang > 1 and plan.entrance.storey.is_top
        return plan.dice.stream(f"search/{self.name}/size").choice(orders), (4, 3, 2) if deep_eaves else (
            3,
            4,
            2,
            5,
        )

    def fabric(self, palette: Palette) -> Fabric:
        storey = self.spot.storey
        fabric = Fabric.stone(palette, storey) if storey.walls in SMOOTH else Fabric.timber(palette)
        if self.spot.width > 5 and self.canopy and self.canopy.form == "gable":
            return fabric
        return fabric.slender() if fabric.masonry else replace(fabric.slender(), pedestal=palette.base.wall)


class Terrace(Platform):
    kind = "terrace"
    props = ("table", "pot", "bench", "flowers")
    liking = 0, 0.5, 1

    def sizes(self, plan: Plan) -> Sizes:
        return plan.dice.stream(f"search/{self.name}/size").choice([(9, 7, 5), (11, 9, 7, 5), (7, 9, 5)]), (
            5,
            4,
            3,
        )

    def fabric(self, palette: Palette) -> Fabric:
        if self.modern and not self.guest:
            return Fabric.modern(palette)
        ground = self.spot.storey.mass.ground_storey
        stone = Fabric.stone(palette, ground).slender()
        # Stone rails on stone arches would read as one slab of wall.
        return stone if self.spot.storey is ground else replace(stone, rail=palette.joinery.fence)


class Balcony(Platform):
    kind = "balcony"
    needs = "an upper wall that is clear of roofs, with standing room behind it for a door"
    props = ("bench", "flowers")
    gables = 0.7

    def sizes(self, plan: Plan) -> Sizes:
        return plan.dice.stream(f"search/{self.name}/size").choice([(5, 7, 3), (7, 5, 3)]), (2, 3)

    def storeys(self) -> list[Storey]:
        mass = self.wish.mass
        return [*mass.storeys[mass.ground_storey.level + 1 :], mass.ground_storey]

    def occupy(self, survey: Survey, spot: Spot) -> bool:
        """On the ground floor only where stilts or a slope lift that."""
        lofty = min(spot.y - survey.ground(column) for column in spot.row(1)) >= HIGH
        return (lofty or self.wish.level is not None) and super().occupy(survey, spot)

    def needs_ground(self, spot: Spot) -> bool:
        """Corbels need a wall right below."""
        below = spot.storey.mass.storeys[max(spot.storey.level - 1, 0)]
        flush = below is not spot.storey and below.rect.edge(spot.side) == spot.storey.rect.edge(spot.side)
        return self.entry or spot.depth > _CORBEL_REACH or (not flush and spot.depth > 2)

    def fabric(self, palette: Palette) -> Fabric:
        storey = self.spot.storey
        if self.modern:
            return Fabric.modern(palette)
        fabric = Fabric.stone(palette, storey) if storey.walls in SMOOTH else Fabric.timber(palette)
        if self.grounded:
            return replace(fabric, rail=palette.joinery.fence)
        return replace(fabric.slender(), pedestal=fabric.rail, rail=palette.joinery.fence)
