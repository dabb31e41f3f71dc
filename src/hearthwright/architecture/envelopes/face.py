"""Where a home in a hill shows itself: an arched face round the door, and an eyebrow over each window."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from hearthwright.architecture.envelopes.openings import Clearance, Light, local
from hearthwright.architecture.envelopes.portholes import Bore, glaze, survey
from hearthwright.architecture.envelopes.shapes import CUBE, forms_of, half_steps, state_of
from hearthwright.architecture.palette import Surface
from hearthwright.architecture.plan import Doorway
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.state import block
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import Mask, cells_of, prism

_WIDEST = 9
"""Columns of face on each side of the door."""
_WIDEST_BLANK = 5
"""The same, where there is no window."""
_MOSS = block("moss_block")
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


def _raise_arch(scene: Scene, clearance: Clearance, arch: Arch) -> dict[int, int]:
    """An eave one block before the face, with turf on its back. Returns its lowest y at each u."""
    canvas, frame, band = scene.canvas, arch.frame, arch.band()
    for (u, y), form in band.items():
        for w in 0, 1:
            state = state_of(form if w else CUBE, scene.palette.trim)
            turf = not w and (u, y + 1) not in band
            canvas.add(frame.cell(u, y, w), _MOSS if turf else frame.state(state), tag=Surface.TRIM)
    lowest = {u: min(y for at, y in band if at == u) for u, _ in band}
    across, out = local(scene, frame)
    for u in lowest:
        y = max(y for at, y in band if at == u)
        hump = frame.origin[1] + y + 0.4 - 0.8 * np.hypot(across - u, np.maximum(-out - 2, 0))
        clearance.least = np.where(out < 0, np.maximum(clearance.least, hump), clearance.least)
    for u in range(arch.first, arch.last + 1):
        for y in range(1, lowest[u]):
            clearance.cells[frame.cell(u, y, 1)] = True
    return lowest


def _footing(scene: Scene, frame: Frame, u: int, w: int, top: int) -> None:
    """Stone from the ground up to a height."""
    x, z = frame.column(u, w)
    for y in range(int(scene.land.heights[x, z]) + 1, frame.origin[1] + top + 1):
        scene.canvas.add((x, y, z), scene.palette.base.cube, tag=Surface.BASE)


def _reach(scene: Scene, door: Doorway, hand: int) -> int:
    """How far the face can run to one side: before buried rooms, until something else stands there."""
    frame, plan = door.frame, scene.plan
    earthen = np.logical_or.reduce([s.footprint for s in plan.storeys if s.mass.envelope == "earth"])
    for u in range(4, _WIDEST + 1):
        backed = any(earthen[frame.column(hand * (u - 3), -w)] for w in range(5))
        if not backed or any(plan.footprint[frame.column(hand * (u + 1), w)] for w in (1, 2)):
            return u - 1
    return _WIDEST


def plan_face(scene: Scene, door: Doorway) -> tuple[Arch, list[Bore]]:
    """The arch over the face, which stands one block before the door, and the windows let into it."""
    frame, made = door.frame.moved(0, 0, 1), []
    rooms = [
        r
        for r in scene.plan.rooms
        if r.storey.floor == door.storey.floor and r.storey.mass.envelope == "earth"
    ]
    ends = []
    for hand in -1, 1:
        reach = _reach(scene, door, hand)
        spans = [(u, width) for width in (2, 1) for u in (5, 4, 6) if u + width <= reach]
        places = [(frame.moved(min(hand * u, hand * (u + width - 1)), 2, 0), width) for u, width in spans]
        bores = (survey(scene, room, place, width) for place, width in places for room in rooms)
        if bore := next(filter(None, bores), None):
            glaze(scene, bore)
            made.append(bore)
        ends.append(hand * (reach if bore else min(reach, _WIDEST_BLANK)))
    first, last = ends
    return Arch(frame, first, last, 2.9, 4.4 + 0.12 * (last - first)), made


def _plaster(scene: Scene, clearance: Clearance, arch: Arch, doorway: range = range(0)) -> None:
    """The wall under an arch, on a course of stone, with a pier at each end."""
    canvas, palette, frame = scene.canvas, scene.palette, arch.frame
    lowest = _raise_arch(scene, clearance, arch)
    for u in range(arch.first - 1, arch.last + 2):
        taken = u in doorway or scene.plan.taken[frame.column(u, 0)]
        if not taken:
            _footing(scene, frame, u, 0, 0)
        for y in range(4 if taken else 1, lowest[u]):
            if y == 1:
                canvas.add(frame.cell(u, y, 0), palette.base.cube, tag=Surface.BASE)
            canvas.add(frame.cell(u, y, 0), palette.wall.cube, tag=Surface.WALL)
    rng = scene.dice.stream(f"envelope/creeper/{frame.origin}")
    start = rng.choice((arch.first - 1, arch.last - 2))
    for u in range(start, start + 4):  # a creeper over one shoulder
        top = max(y for at, y in arch.band() if at == u)
        canvas.add(frame.cell(u, top + 1, 0), _SHRUB)
    for u in arch.first - 1, arch.last + 1:
        if not scene.plan.taken[frame.column(u, 1)]:
            _footing(scene, frame, u, 1, lowest[u] - 1)


def _open_court(scene: Scene, clearance: Clearance, arch: Arch) -> Mask:
    """Cuts the mound away before an arch, between banks that fall outwards from its feet."""
    canvas, floor = scene.canvas, arch.frame.origin[1]
    across, out = local(scene, arch.frame)
    aside = np.maximum(arch.first - across, across - arch.last) - 0.45 * np.maximum(out - 1, 0)
    court: Mask = (out >= 1) & (aside <= 0) & ~scene.plan.footprint
    # Flowers may grow before the face, but no shrub or creeper is to hide it.
    canvas.claims[prism(court & (out <= 3), floor + 1, floor + 4, canvas.size[1]) & (canvas.grid == 0)] |= (
        Claim.VIEW.value
    )
    bank = floor + np.maximum(2.4 - 0.6 * out, 0) + 0.8 * np.maximum(aside - 1, 0)
    clearance.cap = np.where(out > 0, np.minimum(clearance.cap, np.where(court, floor, bank)), clearance.cap)
    return court


def plant_sill(scene: Scene, light: Light) -> None:
    flower = scene.dice.stream("envelope/sills").choice(("poppy", "cornflower", "red_tulip"))
    for u in range(light.width):
        x, y, z = light.frame.cell(u, -1, 1)
        if scene.canvas[x, y - 1, z].name == "grass_block":
            scene.canvas.add((x, y, z), block(flower), Claim.VIEW)


def build_face(scene: Scene, clearance: Clearance, arch: Arch) -> None:
    _plaster(scene, clearance, arch, doorway=range(-1, 2))
    court = _open_court(scene, clearance, arch)
    clearance.hold(court, 0, arch.frame.origin[1] + 1)
    clearance.cap[court] = 0
    clearance.court = court


def build_eyebrow(scene: Scene, clearance: Clearance, light: Light) -> None:
    """A small face of its own for a window."""
    arch = Arch(light.frame.moved(0, -2, 0), -2, light.width + 1, 3.2, 5.5)
    _plaster(scene, clearance, arch)
    court, floor = _open_court(scene, clearance, arch), arch.frame.origin[1]
    no_trees = prism(court & (local(scene, arch.frame)[1] <= 7), floor + 3, floor + 5, scene.plan.size[1])
    scene.canvas.claims[no_trees] |= Claim.VIEW.value
    plant_sill(scene, light)
