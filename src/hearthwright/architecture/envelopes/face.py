"""Where a home in a hill shows itself: an arched face round the door, and an eyebrow over each window."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from hearthwright.architecture.envelopes.openings import Clearance, Light, lights_of, local
from hearthwright.architecture.envelopes.shapes import CUBE, forms_of, half_steps, is_upright, state_of
from hearthwright.architecture.palette import Palette, Surface
from hearthwright.architecture.plan import Doorway
from hearthwright.architecture.scene import Scene
from hearthwright.architecture.site.soil import masonry
from hearthwright.blocks.faces import sturdy
from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import BlockState, block
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import Mask, cells_of, columns_of, grown, prism
from hearthwright.model.layout import WindowRecord

_WIDEST = 6
"""Columns of face on each side of the door."""
_SHRUB = block("flowering_azalea_leaves", persistent=True)


@dataclass(frozen=True)
class Arch:
    """A curved band over the columns `first` to `last` of a frame. Heights are those of its underside."""

    frame: Frame
    first: int
    last: int
    spring: float
    crown: float

    def soffit(self, u: np.ndarray) -> np.ndarray:
        across = np.abs(u - (self.first + self.last) / 2) / ((self.last - self.first) / 2 + 0.5)
        heights: np.ndarray = self.crown - (self.crown - self.spring) * across**2.5
        return heights

    def band(self) -> dict[tuple[int, int], int]:
        """The form of each of its blocks, by u and y. It runs one column past each end."""
        u, y = half_steps(self.first - 1, self.last + 2)[:, None], half_steps(0, int(self.crown) + 3)
        under = self.soffit(u)
        slant = np.abs(self.soffit(u + 0.25) - self.soffit(u - 0.25))
        fine = (y > under) & (y < under + 1.0 + 0.9 * slant)
        forms = forms_of(np.stack([fine, fine], axis=2))
        return {(self.first - 1 + a, b): int(forms[a, b, 0]) for a, b, _ in cells_of(forms > 0)}


def _raise_arch(scene: Scene, clearance: Clearance, arch: Arch, depth: int) -> dict[int, int]:
    """Returns the lowest y of the band at each u. Turf lies on its first course, so that is flat on top."""
    canvas, frame, band = scene.canvas, arch.frame, arch.band()
    for (u, y), form in band.items():
        for w in range(1, depth + 1):
            turfed = w == 1 and depth > 1 and is_upright(np.array(form))
            state = state_of(CUBE if turfed else form, scene.palette.trim)
            canvas.add(frame.cell(u, y, w), frame.state(state), tag=Surface.TRIM)
    lowest = {u: min(y for at, y in band if at == u) for u, _ in band}
    across, out = local(scene, frame)
    for u in lowest:
        y = max(y for at, y in band if at == u)
        hump = frame.origin[1] + y + depth - 1 - np.hypot(across - u, np.maximum(-out - 1, 0))
        clearance.least = np.where(out < depth, np.maximum(clearance.least, hump), clearance.least)
    for u in range(arch.first, arch.last + 1):
        for y in range(1, lowest[u]):
            clearance.cells[frame.cell(u, y, 1)] = True
    return lowest


def _inlay(scene: Scene, cell: Cell, state: BlockState, tag: int = Surface.FRAME) -> None:
    """Swaps bare wall, or fills the gap where a round wall falls back from the face."""
    canvas = scene.canvas
    walled = scene.plan.footprint[cell[0], cell[2]]
    bare = canvas.tags[cell] in (Surface.WALL, Surface.BASE, Surface.FRAME) and sturdy(canvas[cell], "up")
    in_recess = walled and cell[1] <= scene.plan.entrance.y + 2
    if (walled and bare) or (canvas.free(cell) and not in_recess):
        canvas.put(cell, state, tag)


def _footing(scene: Scene, frame: Frame, u: int, w: int, top: int) -> None:
    """Stone from the ground up to a height."""
    x, z = frame.column(u, w)
    for y in range(int(scene.land.heights[x, z]) + 1, frame.origin[1] + top + 1):
        scene.canvas.add((x, y, z), scene.palette.base.cube, tag=Surface.BASE)


def _reach(scene: Scene, door: Doorway, hand: int) -> int:
    """How far the face can run to one side: along the door's volume, until another stands before it."""
    frame, plan = door.frame, scene.plan
    for u in range(3, _WIDEST + 1):
        backed = any(door.storey.footprint[frame.column(hand * (u - 1), -w)] for w in range(3))
        if not backed or any(plan.footprint[frame.column(hand * (u + 1), w)] for w in (1, 2)):
            return u - 1
    return _WIDEST


def _pierce(scene: Scene, door: Doorway, u: int) -> bool:
    """A window in the face, let in as far as the wall behind it lies."""
    canvas, frame = scene.canvas, door.frame
    w = next((w for w in (0, -1, -2) if door.storey.footprint[frame.column(u, w)]), None)
    if w is None:
        return False
    panes = tuple(frame.cell(u, y, w) for y in (2, 3))
    views = [frame.cell(u, y, at) for y in (2, 3) for at in range(w - 1, 2) if at != w]
    jambs = [frame.cell(u + hand, y, w) for hand in (-1, 1) for y in (2, 3)]
    if not (
        all(canvas.tags[cell] in (Surface.WALL, Surface.BASE) for cell in panes)
        and all(canvas.free(cell, Claim.ROOM) for cell in views)
        and all(canvas.claimed(frame.cell(u, y, w - 1), Claim.ROOM) for y in (2, 3))
        and all(canvas.free(cell) or sturdy(canvas[cell], frame.right) for cell in jambs)
    ):
        return False
    for cell in jambs:
        canvas.add(cell, scene.palette.wall.cube, tag=Surface.WALL)
    for cell in panes:
        canvas.put(cell, block("glass_pane"))
    canvas.claim(views, Claim.VIEW)
    scene.windows.append(WindowRecord(component=door.storey.mass.name, cells=panes, facing=frame.out))
    return True


def _lights_in(scene: Scene, arch: Arch) -> dict[int, Light]:
    """The windows that look out from under an arch, by u."""
    found = {}
    for light in lights_of(scene):
        u, w = arch.frame.local(light.frame.column(0, 0))
        level = 0 < light.frame.origin[1] - arch.frame.origin[1] < 4
        if light.frame.out == arch.frame.out and -2 <= w <= 0 and arch.first <= u <= arch.last and level:
            found[u] = light
    return found


def plan_face(scene: Scene, door: Doorway) -> tuple[Arch, list[WindowRecord]]:
    """The arch over the face, and the windows under it."""
    left, right = _reach(scene, door, -1), _reach(scene, door, 1)
    left, right = min(left, right + 2), min(right, left + 2)
    arch = Arch(door.frame, -left, right, 2.4, 4.6 + 0.9 * (left + right > 8))
    for hand, reach in (-1, left), (1, right):
        if not any(hand * u > 0 for u in _lights_in(scene, arch)):
            any(_pierce(scene, door, hand * u) for u in (4, 3, 5) if u < reach)
    return arch, [light.record for light in _lights_in(scene, arch).values()]


def _panel(palette: Palette, u: int, y: int) -> tuple[BlockState, Surface]:
    """The face's pattern: the door in a painted roundel, ringed with timber, in plaster on a stone course."""
    if abs(u) < 2 and y < 4:
        return block(f"{palette.accent}_terracotta"), Surface.FRAME
    if abs(u) + y < 6 and abs(u) < 3 and y < 5:
        return palette.timber.log("x" if y == 4 else "y", stripped=True), Surface.FRAME
    return (palette.base.cube, Surface.BASE) if y == 1 else (palette.wall.cube, Surface.WALL)


def build_face(scene: Scene, clearance: Clearance, arch: Arch) -> Mask:
    """Returns the court before it."""
    canvas, palette, frame = scene.canvas, scene.palette, arch.frame
    lowest = _raise_arch(scene, clearance, arch, 2)
    for u in range(arch.first - 1, arch.last + 2):
        _footing(scene, frame, u, 0, 0)
        for y in range(1, lowest[u] + 1):
            state, surface = _panel(palette, u, y)
            _inlay(scene, frame.cell(u, y, 0), frame.state(state), surface)
    for u in arch.first - 1, arch.last + 1:
        for w in 1, 2:
            _footing(scene, frame, u, w, lowest[u] - 1)
    for u, light in _lights_in(scene, arch).items():
        for at in range(u, u + light.width):
            canvas.add(frame.cell(at, light.frame.origin[1] - frame.origin[1] - 1, 1), _SHRUB)

    across, out = local(scene, frame)
    splay = 0.45 * np.maximum(out - 2, 0)
    court: Mask = (out >= 1) & (across >= arch.first - splay) & (across <= arch.last + splay)
    court &= ~grown(scene.plan.footprint, corners=False) | (out == 1)
    clearance.hold(court, 0, frame.origin[1] + 1)
    # Flowers may grow before the face, but no shrub or creeper is to hide it.
    forecourt = court & (out <= 3) & (np.abs(across) > 1)
    canvas.claims[prism(forecourt, frame.origin[1] + 1, frame.origin[1] + 4, canvas.size[1])] |= (
        Claim.VIEW.value
    )
    clearance.cap[court & (out > 1)] = 0
    # The banks beside it fall with the arch and then along the wings.
    aside = np.maximum(arch.first - splay - across, across - arch.last - splay)
    bank = frame.origin[1] + arch.spring + 0.9 * np.maximum(aside - 1, 0) - 0.45 * (out - 2)
    clearance.cap = np.where(out > 1, np.minimum(clearance.cap, bank), clearance.cap)
    return court


def retain(scene: Scene, clearance: Clearance, court: Mask, mound: Mask) -> None:
    """Stone wings that hold the mound back from the court, and end in a lantern."""
    canvas, land, frame = scene.canvas, scene.land, scene.plan.entrance.frame
    rng, (across, out) = scene.dice.stream("envelope/wings"), local(scene, frame)
    wings = mound & grown(court) & ~court & (out > 2) & ~scene.plan.footprint
    for hand in -1, 1:
        columns = sorted(columns_of(wings & (hand * across > 0)), key=lambda column: out[column])
        for x, z in columns:
            top = int(land.heights[x, z])
            for y in range(int(land.heights[x - 1 : x + 2, z - 1 : z + 2].min()), top + 1):
                if canvas.tags[x, y, z] == Surface.TERRAIN:
                    canvas.put((x, y, z), masonry(scene.palette, rng), Surface.TERRAIN)
            # The top of the ground here may be a window's arch, which would not bear a lantern.
            if not clearance.cells[x, top + 1, z] and sturdy(canvas[x, top, z], "up"):
                last = (x, z) == columns[-1]
                canvas.add((x, top + 1, z), block("lantern") if last else scene.palette.base.slab())


def build_eyebrow(scene: Scene, clearance: Clearance, light: Light) -> None:
    frame = light.frame.moved(0, -1, 0)
    arch = Arch(frame, -1, light.width, light.height - 0.2, light.height + 0.9)
    lowest = _raise_arch(scene, clearance, arch, 1)
    for u in range(-1, light.width + 1):
        for y in range(1, lowest[u] + 1):
            _inlay(scene, frame.cell(u, y, 0), scene.palette.wall.cube, Surface.WALL)
        _footing(scene, frame, u, 1, 0)
    for u in -2, light.width + 1:
        _footing(scene, frame, u, 1, lowest[u] - 1)
