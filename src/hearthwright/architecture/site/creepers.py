"""A creeper that climbs a corner of a low house and spreads over the eave, where the slope is barest."""

from __future__ import annotations

from hearthwright.architecture.palette import Surface
from hearthwright.architecture.plan import Mass
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.kinds import CHAIN, LANTERN, named
from hearthwright.blocks.sides import AXIS, SIDES, Cell, beside
from hearthwright.blocks.state import block
from hearthwright.geometry.canvas import Canvas, Claim
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.rect import column_at

_HIGHEST_EAVE = 7
_REACH = (3, 3, 2, 1)
"""How many rows up the slope it has grown, in each column from the corner on."""


def _spread(scene: Scene, mass: Mass, corner: Frame, hand: int) -> list[Cell]:
    """The cells that it would lie in, if the slope from this corner is bare."""
    canvas, shell = scene.canvas, mass.roof.shell
    assert shell is not None
    rng, cells = scene.dice.stream(f"{mass.name}/creeper/{corner.out}"), list[Cell]()
    for u, reach in enumerate(_REACH):
        for row in range(reach + rng.randrange(2)):
            x, z = corner.column(hand * u, mass.roof.overhang - row)
            y = int(shell.cap_y[x, z])
            roofed = shell.mask[x, z] and canvas.tags[x, y, z] in (Surface.ROOF, Surface.TRIM)
            leaps = row > 0 and y > cells[-1][1]  # on a steep slope it would break up
            if not roofed or leaps or shell.ridge[x, z] or not canvas.free((x, y + 1, z)):
                break
            if not row and u < 3 and not shell.core[x, z]:  # it smothers the end of the eave
                cells.append((x, y, z))
            cells.append((x, y + 1, z))
    return cells


def _is_needed(canvas: Canvas, eave: Cell) -> bool:
    """Whether a lantern hangs from this block, or it helps to close a wing's room."""
    near = canvas.claims[tuple(slice(max(0, at - 1), at + 2) for at in eave)]
    return bool((near & Claim.ROOM.value).any()) or named(canvas[beside(eave, "down")], f"{LANTERN}|{CHAIN}")


def _grow(scene: Scene, mass: Mass) -> None:
    canvas, rect, rng = scene.canvas, mass.storeys[-1].rect, scene.dice.stream(f"{mass.name}/creeper")
    options = []
    for side in (side for side in SIDES if AXIS[side] != mass.roof.ridge):
        for at in rect.along(side):
            x, z = column_at(side, at, rect.edge(side))
            corner = Frame((x, 0, z), side)
            cells = _spread(scene, mass, corner, 1 if corner.column(1, 0) in rect else -1)
            options.append(
                (len(cells) + 4 * (side == scene.plan.entrance.facing) + 3 * rng.random(), cells, corner)
            )
    _, cells, corner = max(options, key=lambda option: option[0])
    if len(cells) < 6:
        return

    def leaf() -> str:
        return "flowering_azalea_leaves" if rng.random() < 0.4 else "azalea_leaves"

    for cell in cells:
        state = block(leaf(), persistent=True)
        if canvas.empty(cell) or not _is_needed(canvas, cell):
            canvas.put(cell, state)
    if mass.base == "stilts":  # daylight stays under the floor
        return
    x, y, z = cells[0]
    for level in range(y - 1, int(scene.land.heights[x, z]), -1):
        if not canvas.add((x, level, z), block(leaf(), persistent=True)):
            break


def grow_creepers(scene: Scene) -> None:
    plan, setting = scene.plan, scene.plan.setting
    if not plan.limits.site or setting.planting in ("none", "sparse") or setting.soil != "grass":
        return
    for mass in plan.masses:
        top = mass.storeys[-1]
        low = top.top - mass.ground_storey.floor <= _HIGHEST_EAVE
        rustic = mass.envelope == "none" and top.walls not in ("glass", "plaster")
        if (
            low
            and rustic
            and mass.parent is None
            and mass.roof.kind in ("gable", "half_hip", "hip")
            and mass.shape == "rectangle"
        ):
            _grow(scene, mass)
