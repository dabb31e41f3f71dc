"""What an envelope must leave open: the views from windows, the ways to doors, and whatever else is built."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from hearthwright.architecture.building.shell import wall_material
from hearthwright.architecture.envelopes.swell import buried
from hearthwright.architecture.palette import Surface
from hearthwright.architecture.plan import Storey
from hearthwright.architecture.scene import Scene
from hearthwright.architecture.site.measures import distance, towards
from hearthwright.blocks.faces import sturdy
from hearthwright.blocks.sides import OPPOSITE, Cell, beside
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import Field, Heights, Mask, grown, mask_of, prism
from hearthwright.model.layout import WindowRecord

_BANK = 1.25
"""The rise of a cut's sides for each column."""
_SMOKE = 5


def local(scene: Scene, frame: Frame) -> tuple[Heights, Heights]:
    """The u and w of every column."""
    u, w = (towards(scene.plan.area, side) for side in (frame.right, frame.out))
    return u - u[frame.column(0, 0)], w - w[frame.column(0, 0)]


@dataclass(frozen=True)
class Light:
    """A window, with its frame at the lowest pane on the left."""

    frame: Frame
    width: int
    height: int
    storey: Storey
    record: WindowRecord

    @property
    def envelope(self) -> str:
        """An attachment's windows have none."""
        mass = self.storey.mass
        return mass.envelope if mass.name == self.record.component else "none"

    @property
    def middle(self) -> tuple[float, ...]:
        return tuple(np.mean(self.record.cells, axis=0).tolist())

    @property
    def in_trunk(self) -> bool:
        return self.envelope == "roots" and self.storey not in buried(self.storey.mass)


def lights_of(scene: Scene) -> list[Light]:
    lights, masses = [], {mass.name: mass for mass in scene.plan.masses}
    for record in scene.windows:
        frame = Frame(record.cells[0], record.facing)
        across, rows = {frame.local((x, z))[0] for x, _, z in record.cells}, {y for _, y, _ in record.cells}
        frame = frame.moved(min(across), min(rows) - frame.origin[1], 0)
        storeys = masses.get(record.component, scene.plan.masses[0]).storeys
        storey = next((each for each in reversed(storeys) if each.floor < min(rows)), storeys[0])
        lights.append(Light(frame, len(across), len(rows), storey, record))
    return lights


def is_bare(scene: Scene, cell: Cell) -> bool:
    """Whether it is a whole block of plain wall, and no part of a chimney."""
    canvas, (x, _, z) = scene.canvas, cell
    flues = (chimney.frame.local((x, z)) for chimney in scene.plan.chimneys)
    walled = canvas.tags[cell] in (Surface.WALL, Surface.BASE, Surface.FRAME)
    whole = walled and sturdy(canvas[cell], "up") and sturdy(canvas[cell], "down")
    return whole and not any(abs(u) <= 1 and 0 <= w <= 1 for u, w in flues)


def wall_up(scene: Scene, light: Light) -> None:
    canvas, record = scene.canvas, light.record
    material, surface = wall_material(scene.palette, light.storey)
    for cell in record.cells:
        canvas.put(cell, material.cube, surface)
        for side in record.facing, OPPOSITE[record.facing]:
            canvas.claims[beside(cell, side)] &= 0xFF ^ Claim.VIEW.value
    scene.windows.remove(record)


@dataclass(eq=False)
class Clearance:
    scene: Scene
    cells: Mask = field(init=False)
    """Where neither earth nor wood may go."""
    least: Field = field(init=False)
    """The lowest that it may lie, so that it covers the backs of the arches."""
    cap: Field = field(init=False)
    """The highest that the mound should lie, so that it slopes down to those cells."""
    court: Mask = field(init=False)
    """Before the door, where the back of no window may spill."""

    def __post_init__(self) -> None:
        self.cells = self.scene.canvas.claims > 0
        self.cap = np.full(self.scene.plan.area, np.inf)
        self.least = np.zeros(self.scene.plan.area)
        self.court = np.zeros(self.scene.plan.area, bool)

    def hold(self, columns: Mask, low: Heights | int, high: Heights | int) -> None:
        self.cells |= prism(columns, low, high, self.scene.plan.size[1])

    def slope_to(self, columns: Mask, level: Heights | int, bank: float = _BANK) -> None:
        self.cap = np.minimum(self.cap, level + bank * distance(columns, 16))

    def view_from(self, light: Light) -> None:
        """A funnel that widens outwards, with the mound falling to it."""
        (u, w), sill = local(self.scene, light.frame), light.frame.origin[1]
        aside = np.maximum(-u, u - light.width + 1)
        funnel = (w >= 1) & (w <= (2 if light.in_trunk else 4)) & (aside <= 1)
        self.hold(funnel, sill - (light.envelope == "roots" and not light.in_trunk), sill + light.height)
        bed = sill - 2 + (light.envelope == "none")
        slope = bed + 0.9 * np.hypot(np.maximum(aside - 1 - 0.5 * w, 0), np.maximum(w - 6, 0))
        self.cap = np.where(w > 0, np.minimum(self.cap, slope), self.cap)
        if light.envelope != "none" and not light.in_trunk:
            hump = sill + light.height + 1 - np.maximum(aside, 0) - np.maximum(-w - 3, 0)
            self.least = np.where(w < 0, np.maximum(self.least, hump), self.least)

    def spare_the_rest(self) -> None:
        """Attachments, roof terraces, chimneys, the plot's edge and the volumes that have no envelope."""
        scene = self.scene
        plan, land, sky = scene.plan, scene.land, scene.plan.size[1]
        breasts = (chimney.frame.column(u, 1) for chimney in plan.chimneys for u in (-1, 0, 1))
        used = plan.taken & ~mask_of(plan.area, breasts) & ~plan.footprint
        self.hold(used, 0, plan.entrance.y + 2)
        self.slope_to(used, land.heights, 2.5)
        for rect, low, high in plan.held:
            if high > plan.entrance.y + 2:
                self.hold(mask_of(plan.area, rect.columns()) & ~plan.footprint, low, high)
        for door in plan.doorways:
            if door.kind == "outside" or (door.kind == "entrance" and door.storey.level):
                u, w = local(scene, door.frame)
                self.hold((np.abs(u) <= 1) & (w >= 1) & (w <= 2), door.y, door.y + 2)
        for terrace in plan.terraces:
            if terrace.kind != "flat":
                self.hold(mask_of(plan.area, terrace.columns), terrace.below.top + 1, sky)
        for record in scene.components:
            if record.kind == "chimney":
                (x0, _, z0), (x1, top, z1) = record.box
                self.cells[x0 : x1 + 1, top : top + _SMOKE, z0 : z1 + 1] = True
        ours, theirs = np.zeros(plan.area, bool), np.zeros(plan.area, bool)
        for storey in plan.storeys:
            (theirs if storey.mass.envelope == "none" else ours)[storey.footprint] = True
        if (theirs := theirs & ~grown(ours, 3)).any():
            self.slope_to(grown(theirs), land.heights)
            self.hold(grown(theirs), 0, sky)
        self.slope_to(grown(~land.plot), land.heights, 1.5)
        self.hold(~land.plot, 0, sky)

    def open_cells(self) -> Mask:
        """Cells that an envelope may fill: empty, or holding only soil or water."""
        canvas = self.scene.canvas
        usable: Mask = ~self.cells & ((canvas.grid == 0) | (canvas.tags == Surface.TERRAIN))
        return usable
