"""Sets sketches on the canvas, and records them for the checks."""

from __future__ import annotations

from collections import Counter

import numpy as np

from hearthwright.architecture.dice import conflict
from hearthwright.architecture.palette import Surface
from hearthwright.architecture.scene import Scene
from hearthwright.architecture.site.features.sketch import Sketch
from hearthwright.architecture.site.finishes import in_place_of
from hearthwright.blocks.kinds import DIRT, named
from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import BlockState, block
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.frame import Frame
from hearthwright.model.boxes import box_around
from hearthwright.model.layout import ComponentRecord, Requirement

_WALKING_HEIGHT = 3
_SUNK = 4
"""How far footings go into the ground, so that no path is dug under them."""
_LEAST_SHARE = 0.85
"""Paths may clear a feature's weeds, so the checks ask for most of its blocks and not for all."""


class Erection:
    """One feature going up, from one sketch or several."""

    def __init__(self, scene: Scene, name: str, path: str) -> None:
        self.scene, self.name, self.path = scene, name, path
        self.placed: dict[Cell, BlockState] = {}
        self.access: list[Cell] = []
        self.posts: list[Cell] = []
        self.clear: list[Cell] = []
        self.vital: list[str] = []

    def add(self, sketch: Sketch, frame: Frame) -> None:
        blocks = frame.blocks(sketch.blocks)
        for (u, top, w), word in sketch.footings.items():
            x, y, z = frame.cell(u, top, w)
            bed = int(self.scene.land.heights[x, z])
            sunk = np.flatnonzero(self.scene.canvas.tags[x, : bed + 1, z] == Surface.TERRAIN)[1:][-_SUNK:]
            for level in (*sunk.tolist(), *range(bed + 1, y + 1)):
                blocks.setdefault((x, level, z), frame.state(sketch.state(word, level - bed)))
            self.posts.append((x, y, z))
        for cell, state in blocks.items():
            self._put(cell, state, sketch.wild)
        self.placed |= {frame.cell(u, 0, w): block("water") for u, w in sketch.water}
        self.access += [frame.cell(*cell) for cell in (*filter(None, [sketch.door]), *sketch.access)]
        self.clear += [frame.cell(*cell) for cell in sketch.clear]
        self.vital += sketch.vital
        self.scene.canvas.claim(self.clear, Claim.RESERVED)

    def reserve(self, sketch: Sketch, frame: Frame) -> None:
        """Keeps paths, lamps and trees out of the sketch's box."""
        heights = range(_WALKING_HEIGHT if sketch.wild else 1, max(sketch.height, _WALKING_HEIGHT) + 1)
        cells = (frame.cell(u, y, w) for u, w in sketch.rect.columns() for y in heights)
        self.scene.canvas.claim(cells, Claim.RESERVED)

    def _put(self, cell: Cell, state: BlockState, wild: bool) -> None:
        canvas = self.scene.canvas
        ours = cell in self.placed or (cell in canvas and canvas.tags[cell] == Surface.TERRAIN)
        if canvas.claimed(cell, Claim.ROOM) or not (ours or canvas.free(cell, Claim.RESERVED)):
            raise conflict(
                f"The {self.name} would run into the house.",
                self.path,
                remedy="Put it on another side, make it smaller, or leave it out.",
            )
        state = in_place_of(canvas[cell], state)
        bare_soil = wild and named(state, DIRT) and cell[1] == self.scene.land.heights[cell[0], cell[2]]
        canvas.put(cell, state, Surface.TERRAIN if bare_soil else 0)
        self.placed[cell] = state

    def record(self, kind: str) -> None:
        scene, box = self.scene, box_around([*self.placed, *self.clear, *self.access])
        scene.components.append(
            ComponentRecord(
                name=self.name,
                kind=kind,
                box=box,
                access=tuple(self.access),
                posts=tuple(self.posts),
                clear=tuple(self.clear),
            )
        )
        counts = Counter(
            scene.canvas[cell].name for cell, state in self.placed.items() if not named(state, DIRT)
        )
        for names in sorted(counts), *([name] for name in dict.fromkeys(self.vital)):
            least = max(1, int(_LEAST_SHARE * sum(counts[name] for name in names)))
            scene.requirements.append(
                Requirement(
                    field=self.path,
                    kind="blocks",
                    component=self.name,
                    expected={"names": names, "least": least},
                    box=box,
                )
            )
