"""A house as its blocks show it. A room or a volume of the Layout counts only once it is seen there."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hearthwright.blocks.kinds import DOOR, EMPTY, LOG
from hearthwright.blueprint.evidence import Evidence
from hearthwright.checks.assessment.survey import highest, lies_towards
from hearthwright.checks.cells import Numbers, within
from hearthwright.checks.scene import Scene, floor_cells
from hearthwright.geometry.masks import Mask, bounds_of, grown
from hearthwright.geometry.rect import Rect
from hearthwright.model.boxes import box_around
from hearthwright.model.build import Build
from hearthwright.model.layout import Box, ComponentRecord, RoomRecord


@dataclass(frozen=True)
class Floor:
    kind: str
    y: int
    """The layer above the floor blocks."""
    walls: Rect
    """Measured from the air between them."""


@dataclass(frozen=True)
class Body:
    """A volume, with those of its levels that have a floor and are indoors."""

    name: str
    box: Box
    floors: tuple[Floor, ...]

    @property
    def storeys(self) -> list[Floor]:
        return [floor for floor in self.floors if floor.kind == "storey"]

    @property
    def walls(self) -> Rect:
        return (self.storeys or self.floors)[0].walls


def around(boxes: Iterable[Box]) -> Box | None:
    corners = [corner for box in boxes for corner in box]
    return box_around(corners) if corners else None


class Sight(Evidence):
    """Masks are indexed [x, y, z], or [x, z] for columns."""

    def __init__(self, build: Build) -> None:
        super().__init__(build)
        self.scene = Scene(build, build.layout)
        self.layout, self.blocks = self.scene.layout, self.survey.blocks

    def region(self, box: Box) -> Mask:
        mask = np.zeros(self.blocks.size, bool)
        mask[within(box)] = True
        return mask

    def columns(self, box: Box) -> Mask:
        return np.asarray(self.region(box).any(axis=1))

    def assessed(self, kind: str, *details: str) -> list[Box]:
        """What `assess` finds with no Layout at all."""
        return [f.box for f in self.features if f.kind == kind and (not details or f.detail in details)]

    def claimed(self, *kinds: str) -> list[Box]:
        return [part.box for part in self.layout.components if part.kind in kinds]

    @cached_property
    def empty(self) -> Mask:
        return self.blocks.named(EMPTY)

    @cached_property
    def shell(self) -> Mask:
        """What a wall can be made of."""
        return np.asarray(self.survey.bulk | self.survey.glass | self.blocks.named(DOOR))

    @cached_property
    def outdoors(self) -> Mask:
        return np.asarray(~self.survey.indoors & ~self.shell)

    @cached_property
    def covered(self) -> Mask:
        return lies_towards(self.survey.built & self.survey.bulk, 1, 1)

    @cached_property
    def ground(self) -> Numbers:
        """The y of each column's top soil, or -1."""
        return highest(self.survey.soil & ~self.survey.indoors)

    @cached_property
    def level_logs(self) -> Mask:
        lying: Mask = self.blocks.map(lambda state: state.get("axis") in ("x", "z"))
        return self.blocks.named(LOG) & lying

    @cached_property
    def rooms(self) -> list[RoomRecord]:
        return [room for room in self.layout.rooms if room.floor and self._is_built(room)]

    def _is_built(self, room: RoomRecord) -> bool:
        if not all(map(self.blocks.holds, floor_cells(room))):
            return False
        x, z = np.array(room.floor).T
        laid = self.survey.solid[x, room.y - 1, z].mean()
        return bool(laid >= 0.8 and self.survey.indoors[x, room.y : room.y + 3, z].any(axis=1).mean() >= 0.6)

    @cached_property
    def bodies(self) -> list[Body]:
        volumes = {volume["name"]: volume for volume in (self.layout.design or {}).get("volumes", ())}
        bodies = []
        for part in self.layout.components:
            levels = volumes.get(part.name, {}).get("levels", ())
            kinds = dict(
                enumerate(each.get("kind", "storey") for each in levels for _ in range(each.get("repeat", 1)))
            )
            heights = {room.level: room.y for room in self.rooms if room.volume == part.name}
            floors = tuple(
                Floor(kinds.get(level, "storey"), y, self._walls_at(part, y))
                for level, y in sorted(heights.items())
            )
            if part.kind == "volume" and floors:
                bodies.append(Body(part.name, part.box, floors))
        return bodies

    @cached_property
    def main(self) -> Body | None:
        first = self.claimed("volume")[:1]
        return next((body for body in self.bodies if body.box in first), None)

    def _walls_at(self, part: ComponentRecord, y: int) -> Rect:
        (x0, _, z0), (x1, _, z1) = part.box
        layers = slice(y, y + 3)
        inner = self.survey.indoors[:, layers] & ~self.survey.glass[:, layers] & ~self._doors[:, layers]
        air = inner.any(axis=1) & self.columns(((x0 + 1, 0, z0 + 1), (x1 - 1, 0, z1 - 1)))
        rooms = around(room.box for room in self.rooms if room.y == y and room.volume == part.name)
        roomed = air & self.columns(rooms or part.box)
        # A stair may take up a whole end, and is in no room. A doorway reaches into the wall, but narrowly.
        xs, zs = (
            roomed.any(axis=axis) | (air.sum(axis=axis) >= max(3, 0.6 * air.sum(axis=axis).max()))
            for axis in (1, 0)
        )
        return bounds_of(np.outer(xs, zs)).grown(1)

    @cached_property
    def _doors(self) -> Mask:
        return self.blocks.named(DOOR)

    @cached_property
    def yard(self) -> Mask:
        """Columns clear of the house and of everything that the Layout names."""
        taken = grown(self.survey.footprint, 2)
        for part in self.layout.components:
            if part.kind not in ("moat", "curtain_wall", "envelope"):
                taken = taken | self.columns(part.box)
        return ~taken

    def lies_on(self, box: Box, side: str) -> bool:
        """Whether something is on that side of the main volume."""
        axis, sign = (0 if side in ("east", "west") else 2), (1 if side in ("east", "south") else -1)
        house = self.main.box if self.main else ((0, 0, 0), self.blocks.size)
        offset = sign * (box[0][axis] + box[1][axis] - house[0][axis] - house[1][axis]) / 2
        return offset >= (house[1][axis] - house[0][axis]) / 3
