"""A straight run of wall in its own frame: u along it, y up from the floor blocks, w out from it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby, pairwise

from hearthwright.architecture.palette import Surface
from hearthwright.architecture.plan import Storey
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.faces import sturdy
from hearthwright.blocks.sides import AXIS, SIDES, Cell
from hearthwright.blocks.state import BlockState
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import columns_of, neighbour, outline_mask
from hearthwright.geometry.rect import column_at, position_along

_PLAIN = (Surface.WALL, Surface.BASE)


@dataclass(frozen=True, eq=False)
class Wall:
    scene: Scene
    storey: Storey
    frame: Frame
    length: int
    posts: tuple[int, ...] = ()
    """Between the corners."""

    @property
    def height(self) -> int:
        return self.storey.height

    @property
    def last(self) -> int:
        return self.length - 1

    @property
    def mullions(self) -> tuple[int, ...]:
        """The posts that a glass wall keeps: every other one, and any that hides a partition's end."""
        solid = self.storey.solid
        return tuple(u for n, u in enumerate(self.posts) if n % 2 or self.frame.column(u, -1) in solid)

    def bays(self, proud: bool = False) -> list[tuple[int, int]]:
        """The first and last u of each panel. Proud corner posts stand beyond the wall's ends."""
        lines = [-proud, *(self.mullions if self.storey.walls == "glass" else self.posts), self.last + proud]
        return [(a + 1, b - 1) for a, b in pairwise(lines) if b - a > 1]

    def plain(self, u: int, y: int) -> bool:
        """Whether the wall here is still bare infill or stone."""
        return self.scene.canvas.tags.item(self.frame.cell(u, y, 0)) in _PLAIN and self.solid(u, y)

    def solid(self, u: int, y: int, w: int = 0) -> bool:
        return sturdy(self.scene.canvas[self.frame.cell(u, y, w)], self.frame.out)

    def outdoors(self, u: int, y: int, w: int = 1) -> bool:
        cell = self.frame.cell(u, y, w)
        return self.scene.canvas.empty(cell) and not self.scene.canvas.claimed(cell, Claim.ROOM)

    def indoors(self, u: int, y: int) -> bool:
        """Whether empty room air lies right behind the wall."""
        cell = self.frame.cell(u, y, -1)
        return self.scene.canvas.empty(cell) and self.scene.canvas.claimed(cell, Claim.ROOM)

    def tag(self, u: int, y: int, w: int) -> int:
        return int(self.scene.canvas.tags[self.frame.cell(u, y, w)])

    def inlay(self, u: int, y: int, state: BlockState, surface: Surface = Surface.FRAME) -> bool:
        """Swaps a bare block of the wall for another full block."""
        if plain := self.plain(u, y):
            self.scene.canvas.put(self.frame.cell(u, y, 0), self.frame.state(state), surface)
        return plain

    def add(
        self, u: int, y: int, state: BlockState, w: int = 1, surface: int = 0, despite: Claim = Claim.NONE
    ) -> bool:
        return self.scene.canvas.add(self.frame.cell(u, y, w), self.frame.state(state), despite, surface)

    def mount(self, u: int, y: int, state: BlockState, surface: int = 0) -> bool:
        """Fixes something to the face of the wall, if there is wall there."""
        return self.solid(u, y) and self.add(u, y, state, surface=surface)

    def add_all(
        self, written: Mapping[Cell, BlockState], despite: Claim = Claim.NONE, surface: int = 0
    ) -> bool:
        return self.scene.canvas.add_all(self.frame.blocks(written), despite, surface)

    def ground(self, u: int, w: int = 1) -> int:
        """The y of the ground's top block in front of the wall."""
        return int(self.scene.land.heights[self.frame.column(u, w)]) - self.frame.origin[1]

    def rise(self, u: int) -> int:
        """The highest y to which the wall runs unbroken, into a gable if there is one."""
        y = self.height
        while (
            self.storey.is_top and self.tag(u, y + 1, 0) in (*_PLAIN, Surface.FRAME) and self._own(u, y + 1)
        ):
            y += 1
        return y

    def _own(self, u: int, y: int) -> bool:
        shell, column = self.storey.mass.roof.shell, self.frame.column(u, 0)
        return shell is not None and y + self.storey.floor < shell.soffit[column]

    @property
    def lofty(self) -> bool:
        """Whether this is the stonework of a tower or keep, too tall or stern for a cottage's trim."""
        mass = self.storey.mass
        stone_storeys = sum(each.walls == "masonry" and each.kind == "storey" for each in mass.storeys)
        towering = stone_storeys >= 3 and mass.roof.kind not in ("gable", "half_hip")
        return self.storey.walls == "masonry" and (towering or mass.roof.kind == "battlement")

    @property
    def jetty(self) -> int:
        """How far the storey above stands out over this wall."""
        if self.storey.is_top:
            return 0
        above = self.storey.mass.storeys[self.storey.level + 1].rect
        return abs(above.edge(self.frame.out) - self.storey.rect.edge(self.frame.out)) * (
            self.frame.column(self.length // 2, 1) in above
        )

    @property
    def under_eave(self) -> bool:
        """Whether a pitched roof comes down over this wall, not a gable up from it."""
        roof = self.storey.mass.roof
        gabled = roof.kind in ("gable", "half_hip", "shed") and AXIS[self.frame.out] == roof.ridge
        return (
            self.storey.is_top
            and roof.shell is not None
            and not gabled
            and self.rise(self.length // 2) < self.height + 4
        )


def walls_of(scene: Scene, storey: Storey) -> Iterator[Wall]:
    mass = storey.mass
    outline = outline_mask(scene.plan.area, storey.rect, mass.shape)
    for side in SIDES:
        face = columns_of(outline & ~neighbour(outline, side, False))
        across = int(AXIS[side] == "z")
        places = sorted((column[across], position_along(side, column)) for column in face)
        for (line, _), run in groupby(enumerate(places), key=lambda each: (each[1][0], each[1][1] - each[0])):
            along = [at for _, (_, at) in run]
            x, z = column_at(side, along[0 if side in ("south", "west") else -1], line)
            frame = Frame((x, storey.floor, z), side)
            inner = (at for at in mass.posts[side] if along[0] + 1 < at < along[-1] - 1)
            posts = sorted(frame.local(column_at(side, at, line))[0] for at in inner)
            yield Wall(scene, storey, frame, len(along), tuple(posts))
