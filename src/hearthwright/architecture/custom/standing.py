"""A user's component as a site feature."""

from __future__ import annotations

from typing import ClassVar

from hearthwright.architecture.custom.drawing import Component, drawn
from hearthwright.architecture.plan import Plan
from hearthwright.architecture.site.features.feature import SiteFeature, Sizes
from hearthwright.architecture.site.features.sketch import Sketch


class Standing(SiteFeature):
    part: ClassVar[type[Component]]

    def size(self, plan: Plan, field: str, sizes: Sizes) -> int:
        return super().size(plan, field, Sizes(1, 24, (getattr(self.part, field),)))

    def draw(self, sketch: Sketch) -> None:
        blocks, clear, access = drawn(
            self.part, self.name, sketch.palette, sketch.rng, sketch.width, sketch.depth
        )
        sketch.blocks, sketch.clear, sketch.access = blocks, clear, access
        sketch.door = next((place for place in access if place[2] == sketch.depth - 1), None)
