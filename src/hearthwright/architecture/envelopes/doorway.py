"""The round doorway that both envelopes have, and the hollow that leads to it between roots."""

from __future__ import annotations

from itertools import product

import numpy as np

from hearthwright.architecture.envelopes.openings import Clearance, is_bare, local
from hearthwright.architecture.palette import Surface
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.state import block
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import prism

_LANTERN = block("lantern", hanging=True)


def ring_door(scene: Scene, door: Frame, envelope: str) -> None:
    """A ring of wood one block before the wall, with a lantern each side and a glow over the door."""
    canvas, palette = scene.canvas, scene.palette
    wood = palette.joinery if envelope == "roots" else palette.timber  # whichever shows against the wall
    log = wood.log(stripped=True, bark=True)
    leaf = log if envelope == "roots" else block(f"{palette.accent}_terracotta")
    for u, y in product((-1, 0, 1), (1, 2, 3)):
        if is_bare(scene, cell := door.cell(u, y, 0)):
            canvas.put(cell, block("shroomlight") if (u, y) == (0, 3) else leaf, Surface.TRIM)
    ring = {(u, y, 1): log for u in (-2, 2) for y in (1, 2, 3)} | {(u, 4, 1): log for u in (-1, 0, 1)}
    placed = door.blocks(ring)
    lamps = [cell for cell in placed if canvas[cell] in (palette.timber.fence, _LANTERN)]
    if not all(cell in lamps or canvas.free(cell) for cell in placed):
        return  # a porch stands there
    for cell, state in placed.items():
        canvas.put(cell, state, Surface.TRIM)
    for hand, inward, outward in (-1, "east", "west"), (1, "west", "east"):
        canvas.add(door.cell(2 * hand, 0, 1), palette.base.cube, tag=Surface.BASE)
        canvas.add(door.cell(hand, 3, 1), door.state(wood.stairs(outward, top=True)), tag=Surface.TRIM)
        if envelope == "roots":
            canvas.add(door.cell(2 * hand, 4, 1), door.state(wood.stairs(inward)), tag=Surface.TRIM)
        u = hand * (3 if envelope == "earth" else 2)
        canvas.add_all(door.blocks({(u, 3, 2): wood.fence, (u, 2, 2): _LANTERN}))


def hollow_porch(scene: Scene, clearance: Clearance, door: Frame) -> None:
    """A gully through the mound, which widens so that the door is seen from the sides."""
    (u, w), floor = local(scene, door), door.origin[1]
    aside = np.abs(u) - 2 - 0.6 * np.clip(w - 2, 0, 4)
    clearance.hold((w >= 2) & (aside <= 0), 0, floor + 4)
    clearance.hold((w == 1) & (np.abs(u) <= 1), 0, floor + 3)
    court = prism((w >= 2) & (w <= 5) & (aside <= 0), floor + 1, floor + 2, scene.plan.size[1])
    scene.canvas.claims[court] |= Claim.VIEW.value  # no shrub or boulder is to hide it
    clearance.court = (w >= 2) & (aside <= 0)
    slope = np.where(aside <= 0, 0, floor + 0.8 * aside)
    clearance.cap = np.where(w > 1, np.minimum(clearance.cap, slope), clearance.cap)
