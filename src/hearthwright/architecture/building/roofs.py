"""Turns roof shells into blocks. Valleys and hips are simply where the shells meet."""

from __future__ import annotations

from collections.abc import Iterator

from hearthwright.architecture.palette import Material, Surface
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.sides import AXIS, OPPOSITE, SIDES, Cell, Column, ahead
from hearthwright.blocks.state import BlockState
from hearthwright.geometry.masks import Mask, columns_of
from hearthwright.geometry.shells import Cap, Shell

_CRESTS = ("plain", "toothed", "horned")
_SLIGHT_SPAN = 7


def _span(shell: Shell) -> int:
    """Across the ridge, wall to wall."""
    return int(shell.core.any(axis=int(shell.axis == "z")).sum())


def _column(shell: Shell, column: Column, material: Material, span: int) -> Iterator[tuple[int, BlockState]]:
    """The blocks of one column, top first. Heavy trim would swallow a narrow roof."""
    is_ridge, slight = _has_one_ridge_row(shell, column), shell.minor or span <= _SLIGHT_SPAN
    cap_y, soffit, cap = int(shell.cap_y[column]), int(shell.soffit[column]), int(shell.cap[column])
    uphill, overhangs = SIDES[shell.facing[column]], not shell.core[column]
    if cap == Cap.SLAB:
        yield cap_y, material.slab()
    elif is_ridge:
        yield cap_y, material.slab() if slight and shell.axis and cap == Cap.STAIR else material.cube
    elif cap == Cap.CUBE:
        yield cap_y, material.slab(top=True) if shell.eave[column] else material.cube
    else:
        yield cap_y, material.stairs(uphill)
    for y in range(cap_y - 1, soffit - 1, -1):
        yield y, material.slab(top=True) if cap == Cap.SLAB and overhangs and y == soffit else material.cube
    if (
        shell.verge[column]
        and cap == Cap.STAIR
        and (not slight or (is_ridge and span > 3))
        and not material.whole
    ):
        # A second step under each makes the verge one thick ribbon.
        yield soffit - 1, material.slab(top=True) if is_ridge else material.stairs(OPPOSITE[uphill], top=True)


def _has_one_ridge_row(shell: Shell, column: Column) -> bool:
    uphill = SIDES[shell.facing[column]]
    onward = ahead(column, uphill)
    return bool(shell.ridge[column]) and not (shell.mask[onward] and shell.top[onward] >= shell.top[column])


def _on_rim(shell: Shell, column: Column) -> bool:
    """Whether an eave column is the foot of a verge."""
    return any(shell.verge[ahead(column, side)] for side in SIDES)


def _hidden_under(shell: Shell, column: Column, shells: list[Shell]) -> bool:
    """Whether an overhang runs on beneath another roof's, past the valley."""
    return not shell.core[column] and any(
        other.mask[column]
        and other.top[column] > shell.top[column]
        and other.soffit[column] <= shell.cap_y[column] + 1
        for other in shells
    )


def _is_outline(shell: Shell, column: Column, span: int) -> bool:
    """Verge, eave and ridge contrast with the field. A dormer or a narrow gable has less outline."""
    if shell.verge[column] or (shell.eave[column] and _on_rim(shell, column)):
        return True
    melts_into_slope = shell.minor and shell.core.any()
    edged = shell.eave[column] and (span > 5 or not shell.axis or not shell.verge.any())
    return not melts_into_slope and bool(edged or (shell.ridge[column] and shell.axis))


def lay_roofs(scene: Scene, occupied: Mask) -> None:
    """`occupied` holds the walls, bodies and air that a roof must not cut into."""
    palette, canvas, shells = scene.palette, scene.canvas, scene.plan.shells
    edging = palette.trim.roofing
    laid: dict[Cell, tuple[float, BlockState, Surface]] = {}
    for shell in shells:
        others = [other for other in shells if other is not shell and (other.mask & shell.mask).any()]
        span = _span(shell)
        for column in columns_of(shell.mask):
            if _hidden_under(shell, column, others):
                continue
            outline = _is_outline(shell, column, span)
            material, surface = (edging, Surface.TRIM) if outline else (palette.roof, Surface.ROOF)
            rank = shell.top[column] - 0.5 * shell.minor
            for y, state in _column(shell, column, material, span):
                cell = column[0], y, column[1]
                if not occupied[cell] and rank > laid.get(cell, (0,))[0]:
                    laid[cell] = rank, state, surface
    for cell, (_, state, surface) in laid.items():
        canvas.put(cell, state, surface)
    crest = scene.dice.stream("roof crest").choice(_CRESTS)
    for shell in shells:
        if shell.axis is None:
            _finial(scene, shell)
        elif _span(shell) > 3:
            _crest(scene, shell, "slight" if shell.minor or _span(shell) <= _SLIGHT_SPAN else crest)


def _crest(scene: Scene, shell: Shell, style: str) -> None:
    canvas, trim = scene.canvas, scene.palette.trim
    ridge = columns_of(shell.mask & shell.ridge & (shell.top == shell.top[shell.mask].max()))
    for index, column in enumerate(ridge):
        x, y, z = column[0], int(shell.cap_y[column]), column[1]
        laid = canvas.tags[x, y, z] in (Surface.TRIM, Surface.ROOF)
        if shell.cap[column] != Cap.STAIR or not laid or not _has_one_ridge_row(shell, column):
            continue
        ends = [side for side in SIDES if AXIS[side] == shell.axis and not shell.mask[ahead(column, side)]]
        if not (ends and shell.verge[column]):
            if style == "toothed" and index % 2 == 0:
                canvas.add((x, y + 1, z), trim.slab(), tag=Surface.TRIM)
        elif style == "slight":
            canvas.put((x, y, z), trim.stairs(ends[0]), Surface.TRIM)
        else:
            tip_x, tip_z = ahead(column, ends[0])
            canvas.add((x, y + 1, z), trim.slab(), tag=Surface.TRIM)
            if canvas.add((tip_x, y, tip_z), trim.stairs(OPPOSITE[ends[0]], top=True), tag=Surface.TRIM):
                horn = trim.stairs(ends[0]) if style == "horned" else trim.slab()
                canvas.add((tip_x, y + 1, tip_z), horn, tag=Surface.TRIM)


def _finial(scene: Scene, shell: Shell) -> None:
    apex = columns_of(shell.mask & (shell.top == shell.top[shell.mask].max()))
    if len(apex) != 1 or shell.minor:
        return
    (x, z), y = apex[0], int(shell.cap_y[apex[0]])
    if scene.canvas.tags[x, y, z] == Surface.ROOF:
        scene.canvas.put((x, y, z), scene.palette.roof.cube, Surface.ROOF)
        crown(scene, (x, y + 1, z))


def crown(scene: Scene, cell: Cell) -> None:
    """The finial of a spire, dome or cupola."""
    x, y, z = cell
    palette = scene.palette
    stone = next((each for each in (palette.roof, palette.trim) if each.shapes.wall), None)
    spike = palette.timber.fence, BlockState("lightning_rod")
    for rise, state in enumerate((stone.wall, *spike) if stone else spike):
        scene.canvas.add((x, y + rise, z), state)
