"""What all site features share, and the base class for a user's own."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from hearthwright.architecture.component import Component
from hearthwright.architecture.dice import conflict
from hearthwright.architecture.plan import Outlet, Plan
from hearthwright.architecture.scene import Land, Scene
from hearthwright.architecture.site.features.erection import Erection
from hearthwright.architecture.site.features.placement import (
    Liking,
    find_place,
    middle_of,
    occupy,
    offsets,
    sides_of,
)
from hearthwright.architecture.site.features.sketch import Sketch
from hearthwright.blocks.sides import SIDES, Side
from hearthwright.design.parts import Feature
from hearthwright.design.values import Choice
from hearthwright.geometry.frame import Frame
from hearthwright.model.errors import DesignError

_UNINVITED_REACH = 8
"""What the library adds by itself must not stretch the plot."""


@dataclass(frozen=True)
class Sizes:
    """The limits of a width or a depth, and what to choose from when the design gives none."""

    least: int
    most: int
    usual: tuple[int, ...]


class SiteComponent(Component[Feature]):
    """A feature that knows the land. The planner sets the attributes below before it calls `plan`."""

    kind: str
    land: Land
    earlier: Sequence[Component[Feature]] = ()
    """The features planned before it."""
    invited: bool = True
    """Whether the design asked for it."""

    def size(self, plan: Plan, field: str, sizes: Sizes) -> int:
        path, allowed = f"{self.path}/{field}", range(sizes.least, sizes.most + 1)
        size: int = plan.dice.pick(
            path, getattr(self.spec, field), Choice(*sizes.usual), allowed=allowed.__contains__
        )
        if size not in allowed:
            limits = f"{sizes.least} to {sizes.most}" if len(allowed) > 1 else f"{sizes.least}"
            raise conflict(
                f"The {self.kind} cannot have a {field} of {size}.",
                path,
                remedy=f"Give {limits}, or leave the {field} out.",
            )
        return size

    def stated_side(self, plan: Plan) -> Side | None:
        side: Side | None = plan.dice.pick(f"{self.path}/side", self.spec.side, None)
        return side

    def refuse_field(self, field: str) -> None:
        if getattr(self.spec, field) is not None:
            raise conflict(f"The {self.kind} has no {field}.", f"{self.path}/{field}", remedy="Leave it out.")

    def no_room(self, side: Side | None) -> DesignError:
        return conflict(
            f"There is no room for the {self.name} {f'{side} of' if side else 'round'} the house.",
            self.path,
            remedy="Make it smaller, give it another side, or ask for fewer features.",
        )


class SiteFeature(SiteComponent):
    """Something that stands on a level patch near the house. A subclass only has to draw itself."""

    widths: ClassVar[Sizes] = Sizes(3, 15, (5,))
    """Across its front."""
    depths: ClassVar[Sizes] = Sizes(3, 15, (5,))
    liking: Liking = Liking()

    sketch: Sketch
    frame: Frame

    @abstractmethod
    def draw(self, sketch: Sketch) -> None:
        """Draws it to the sketch's width and depth, with its front to the south."""

    def read(self, plan: Plan) -> None:
        """Decides whatever else `draw` needs to know."""
        self.refuse_field("crop")

    def plan(self, plan: Plan) -> None:
        self.read(plan)
        rng, side = plan.dice.stream(f"site/{self.name}/design"), self.stated_side(plan)
        width, depth = self.size(plan, "width", self.widths), self.size(plan, "depth", self.depths)
        sketch = self.sketch = Sketch(plan.palette, rng, width, depth)
        self.draw(sketch)
        if not sketch.blocks:
            raise conflict(f"The {self.name} draws nothing.", self.path, remedy="Put blocks in its sketch.")
        if rng.random() < 0.5:
            sketch.mirror()
        frame = self.frame = self.settle(plan, side)
        sides = sides_of(plan, middle_of(offsets(frame.out, sketch.rect)))
        plan.dice.settle(f"{self.path}/side", SIDES[sides[frame.column(0, 0)]])
        for column, sunk in sketch.water.items():
            self.land.heights[frame.column(*column)] -= sunk
            self.land.water[frame.column(*column)] = sunk
        if sketch.door:
            plan.outlets.append(Outlet(component=self.name, place=frame.cell(*sketch.door), facing=frame.out))

    def settle(self, plan: Plan, side: Side | None) -> Frame:
        """Finds the finished sketch a place, and takes it."""
        sketch = self.sketch
        door = sketch.door[::2] if sketch.door else None
        twins = (
            f.frame for f in reversed(self.earlier) if isinstance(f, SiteFeature) and f.kind == self.kind
        )
        frame = find_place(
            plan,
            self.land,
            self.name,
            sketch.rect,
            height=sketch.height,
            liking=self.liking,
            side=side,
            door=door,
            beside=next(twins, None),
            within=float("inf") if self.invited else _UNINVITED_REACH,
        )
        if frame is None:
            raise self.no_room(side)
        occupy(plan, self.land, frame, sketch.rect, door)
        return frame

    def build(self, scene: Scene) -> None:
        erection = Erection(scene, self.name, self.path)
        erection.add(self.sketch, self.frame)
        erection.reserve(self.sketch, self.frame)
        erection.record(self.kind)
