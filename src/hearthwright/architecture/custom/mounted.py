"""A user's component as an attachment."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from hearthwright.architecture.attachments.fixture import Fixture
from hearthwright.architecture.attachments.spots import Spot
from hearthwright.architecture.attachments.survey import Survey
from hearthwright.architecture.attachments.works import Works
from hearthwright.architecture.custom.drawing import Component, drawn
from hearthwright.architecture.palette import Surface
from hearthwright.architecture.plan import Plan
from hearthwright.architecture.scene import Scene
from hearthwright.geometry.canvas import Claim


class Mounted(Fixture):
    part: ClassVar[type[Component]]
    least = 1, 1
    covers = ("none",)
    liking = 4, 0, 1

    def sizes(self, plan: Plan) -> tuple[Sequence[int], Sequence[int]]:
        return (self.part.width,), (self.part.depth,)

    def occupy(self, survey: Survey, spot: Spot) -> bool:
        plan = survey.plan
        random = plan.dice.stream(f"{self.name}/drawing")
        self.blocks, self.clear, self.access = drawn(
            self.part, self.name, plan.palette, random, spot.width, spot.depth
        )
        frame = self.frame = spot.frame.moved(0, 0, 1)
        cells = [frame.cell(*cell) for cell in (*self.blocks, *self.clear)]
        grounded = spot.storey is spot.storey.mass.ground_storey
        if any(survey.filled[cell] for cell in cells) or (grounded and plan.taken[spot.rect.slices].any()):
            return False
        plan.taken[spot.rect.slices] |= grounded
        plan.held.append((spot.rect, min(y for _, y, _ in cells), max(y for _, y, _ in cells)))
        self.cover = "none"
        return True

    def construct(self, works: Works) -> None:
        spot, frame = self.spot, self.frame
        if spot.storey is spot.storey.mass.ground_storey and spot.storey.mass.base == "plinth":
            works.excavate(spot.rect.columns(), spot.y)
            for x, y, z in self.blocks:
                if y == 0:
                    works.found(frame.column(x, z), spot.y - 1, works.palette.base.cube, Surface.BASE)
        for cell, state in frame.blocks(self.blocks).items():
            works.put(cell, state)
        works.access += [frame.cell(*place) for place in self.access]
        works.route(works.access)

    def build(self, scene: Scene) -> None:
        super().build(scene)
        clear = tuple(self.frame.cell(*cell) for cell in self.clear)
        scene.canvas.claim(clear, Claim.RESERVED)
        scene.components[-1] = replace(scene.components[-1], clear=clear)
