"""Places one attachment's blocks, and keeps the account that becomes its records."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping

from hearthwright.architecture.palette import Surface
from hearthwright.architecture.scene import Scene
from hearthwright.architecture.site.finishes import in_place_of
from hearthwright.blocks.faces import sturdy_centre
from hearthwright.blocks.sides import Cell, Column, beside
from hearthwright.blocks.state import AIR, BlockState, block
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.frame import Frame
from hearthwright.model.boxes import box_around
from hearthwright.model.layout import ComponentRecord, Requirement

LANTERN = block("lantern", hanging=False)
HANGING_LANTERN = block("lantern", hanging=True)


class Works:
    def __init__(self, scene: Scene, name: str) -> None:
        self.scene, self.name = scene, name
        self.canvas, self.palette = scene.canvas, scene.palette
        self.random = scene.dice.stream(f"{name}/details")
        self.placed: dict[Cell, BlockState] = {}
        self.access: list[Cell] = []
        self.posts: list[Cell] = []

    def add(self, cell: Cell, state: BlockState, tag: int = 0) -> bool:
        """Places a block where there is none."""
        if added := self.canvas.add(cell, state, tag=tag):
            self.placed[cell] = state
        return added

    def put(self, cell: Cell, state: BlockState, tag: int = 0) -> None:
        """Replaces soil, water or trim, but never a room's air or a route."""
        if cell in self.canvas and not self.canvas.claimed(cell, Claim.ROOM | Claim.ROUTE):
            self.canvas.put(cell, state, tag)
            self.placed[cell] = state

    def add_each(self, frame: Frame, blocks: Mapping[Cell, BlockState], tag: int = 0) -> None:
        for cell, state in frame.blocks(blocks).items():
            self.add(cell, state, tag)

    def add_all(self, frame: Frame, blocks: Mapping[Cell, BlockState]) -> bool:
        """Places all of a group or none of it."""
        cells = frame.blocks(blocks)
        if added := self.canvas.add_all(cells):
            self.placed |= cells
        return added

    def hang_lantern(self, cell: Cell, reach: int = 2) -> bool:
        """Hangs a lantern, on up to `reach` links of chain, from whatever is overhead."""
        for links in range(reach + 1):
            above = beside(cell, "up", links + 1)
            if not self.canvas.empty(above):
                chain = {(0, y, 0): block("chain", axis="y") for y in range(1, links + 1)}
                firm = sturdy_centre(self.canvas[above], "down") and "lantern" not in self.canvas[above].name
                return firm and self.add_all(Frame(cell, "south"), {(0, 0, 0): HANGING_LANTERN, **chain})
        return False

    def ground(self, column: Column) -> int:
        """The y of the soil, under any water."""
        return int(self.scene.land.heights[column])

    def surface(self, column: Column) -> int:
        return self.ground(column) + int(self.scene.land.water[column])

    def found(self, column: Column, top: int, state: BlockState, tag: int = 0) -> None:
        """Carries a post or a wall from `top` down into the soil."""
        x, z = column
        for y in range(min(self.ground(column) + 1, top), top + 1):
            self.put((x, y, z), in_place_of(self.canvas[x, y, z], state), tag)

    def excavate(self, columns: Iterable[Column], y: int) -> None:
        """Cuts rising ground down to `y`."""
        for x, z in columns:
            for above in range(y + 1, self.ground((x, z)) + 1):
                if self.canvas.tags[x, above, z] == Surface.TERRAIN:
                    self.canvas.put((x, above, z), AIR)
            self.scene.land.heights[x, z] = min(self.ground((x, z)), y)

    def route(self, places: Iterable[Cell]) -> None:
        self.canvas.claim((cell for place in places for cell in (place, beside(place, "up"))), Claim.ROUTE)

    def record(self, kind: str, required_by: str | None) -> None:
        """`required_by` is the design's path to an attachment that it asked for."""
        box = box_around(self.placed)
        self.scene.components.append(
            ComponentRecord(
                name=self.name, kind=kind, box=box, access=tuple(self.access), posts=tuple(self.posts)
            )
        )
        if required_by is None:
            return
        # Weathering swaps some blocks for others later, so only those that it leaves alone are counted.
        weathered = Surface.BASE, Surface.WALL, Surface.ROOF
        lasting = Counter(
            state.name for cell, state in self.placed.items() if self.canvas.tags[cell] not in weathered
        )
        expected = {"names": sorted(lasting), "least": max(1, lasting.total() * 3 // 4)}
        self.scene.requirements.append(
            Requirement(field=required_by, kind="blocks", component=self.name, expected=expected, box=box)
        )
