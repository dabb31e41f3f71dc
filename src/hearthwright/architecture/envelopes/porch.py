"""The gabled porch that stands out of a burrow's face, so that the home shows above its hill."""

from __future__ import annotations

from itertools import product

from hearthwright.architecture.palette import Surface
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.state import block
from hearthwright.geometry.frame import Frame

_HALF, _EAVE = 4, 5
_FRONT, _BACK = 3, -4


def build_porch(scene: Scene, face: Frame) -> None:
    """`face` is at the floor before the door. Where anything else stands there, the arch alone serves."""
    canvas, palette = scene.canvas, scene.palette
    ridge, trim = _EAVE + _HALF, palette.trim.roofing
    room = product(range(-_HALF, _HALF + 1), range(_EAVE, ridge + 2), range(_FRONT + 1))
    if not all(canvas.free(face.cell(*place)) for place in room):
        return
    for u, w in product(range(-_HALF, _HALF + 1), range(_BACK, _FRONT + 1)):
        y, uphill = ridge - abs(u), "east" if u < 0 else "west"
        material, surface = (trim, Surface.TRIM) if w == _FRONT or not u else (palette.roof, Surface.ROOF)
        top = material.stairs(uphill) if u else material.stairs("south") if w == _FRONT else material.slab()
        canvas.add(face.cell(u, y, w), face.state(top), tag=surface)
        if w <= 0:
            for level in range(_EAVE, y):
                canvas.add(face.cell(u, level, w), palette.wall.cube, tag=Surface.WALL)
        elif w < _FRONT and abs(u) < _HALF:
            for level in range(_EAVE, y):
                arched = level == _EAVE and abs(u) < 2
                state = palette.wall.slab(top=True) if arched else palette.wall.cube
                canvas.add(face.cell(u, level, w), face.state(state), tag=Surface.FRAME)
        elif not u:
            canvas.add(face.cell(u, y - 1, w), material.cube, tag=surface)
    canvas.add(face.cell(0, ridge - 2, _FRONT), block("lantern", hanging=True))
    for u in 1 - _HALF, _HALF - 1:
        x, z = face.column(u, _FRONT - 1)
        foot = int(scene.land.heights[x, z]) + 1 - face.origin[1]
        post = {
            (u, y, _FRONT - 1): palette.timber.fence if y > 1 else palette.base.wall
            for y in range(foot, _EAVE)
        }
        if not scene.plan.taken[x, z] and foot >= -1:
            canvas.add_all(face.blocks(post))
