"""Timber decks, which wrap round the corners of a house on stilts."""

from __future__ import annotations

from collections.abc import Sequence

from hearthwright.architecture.attachments.floors import Fabric
from hearthwright.architecture.attachments.platform import Platform
from hearthwright.architecture.attachments.spots import Spot, stretches
from hearthwright.architecture.attachments.survey import Survey
from hearthwright.architecture.palette import Palette
from hearthwright.architecture.plan import Plan
from hearthwright.blocks.sides import Column, Side, turned
from hearthwright.geometry.rect import Rect


class Deck(Platform):
    kind = "deck"
    props = ("barrels", "bench", "flowers")
    liking = 0, 0, 0.5

    wings: tuple[Side, ...] = ()
    """The further sides that it wraps."""

    @property
    def wraps(self) -> bool:
        wish = self.wish
        return wish.mass.base == "stilts" and wish.side is None and wish.width is None and wish.align is None

    def fabric(self, palette: Palette) -> Fabric:
        return Fabric.modern(palette) if self.modern and not self.guest else Fabric.decking(palette)

    def furniture(self) -> tuple[str, ...]:
        """A narrow deck is a gangway, and has no room for a table."""
        return ("table", "bench", "pot") if self.modern else self.props + ("table",) * (self.spot.depth > 3)

    def sizes(self, plan: Plan) -> tuple[Sequence[int], Sequence[int]]:
        if self.wraps:
            rects = [storey.rect for storey in self.wish.mass.storeys]
            whole = sorted({length for rect in rects for length in (rect.width, rect.depth)}, reverse=True)
            return (*whole, *(width for width in (9, 7, 5) if width < whole[-1])), (3, 4, 2)
        return plan.dice.stream(f"search/{self.name}/size").choice([(9, 7, 5), (7, 9, 5)]), (4, 3, 2)

    def narrowing(self) -> float:
        """Only a deck as wide as its wall can turn the corner."""
        return 12 if self.wraps else super().narrowing()

    def occupy(self, survey: Survey, spot: Spot) -> bool:
        random = survey.plan.dice.stream(f"search/{self.name}/wings")
        hands = [turned(spot.side, hand) for hand in random.sample((1, -1), 2)]
        whole = (spot.low, spot.high) == spot.storey.rect.along(spot.side)
        free = [
            side for side in hands if stretches(survey, spot.storey, side) == [spot.storey.rect.along(side)]
        ]
        options = [tuple(free)] * (random.random() < 0.4) + [(side,) for side in free]
        for wings in (*(options if self.wraps and whole else ()), ()):
            self.wings = wings
            if super().occupy(survey, spot):
                return True
        return False

    def _around(self, spot: Spot) -> Rect:
        return spot.storey.rect.grown(spot.depth, (spot.side, *self.wings))

    def outline(self, survey: Survey, spot: Spot) -> set[Column]:
        if not self.wings:
            return spot.columns()
        return {column for column in self._around(spot).columns() if not spot.storey.footprint[column]}

    def hold(self, plan: Plan, spot: Spot) -> None:
        super().hold(plan, spot)
        for side in self.wings:
            inner = spot.storey.rect.grown(1, [side]).edge(side)
            plan.held.append((self._around(spot).with_edge(turned(side, 2), inner), 0, spot.y + 2))

    def far_ends(self, ways: dict[Column, list[Column]]) -> list[Column]:
        ends, back = [], turned(self.spot.side, 2)
        for side in self.wings:
            tip = self._around(self.spot).grown(-1)
            tip = tip.with_edge(turned(side, 2), tip.edge(side)).with_edge(self.spot.side, tip.edge(back))
            ends += [column for column in tip.columns() if column in ways]
        return ends

    def settle(self, plan: Plan) -> None:
        super().settle(plan)
        if self.wings:  # stating either would make it a plain rectangle
            plan.dice.settle(f"{self.path}/side", None)
            plan.dice.settle(f"{self.path}/width", None)
