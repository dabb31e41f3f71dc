"""Small roofs against a wall. Heights named `level` count half blocks from the floor blocks."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from hearthwright.architecture.attachments.floors import Fabric
from hearthwright.architecture.attachments.spots import Spot
from hearthwright.architecture.attachments.survey import Survey
from hearthwright.architecture.attachments.works import Works
from hearthwright.architecture.palette import Material, Surface
from hearthwright.blocks.sides import Cell, Column, beside
from hearthwright.blocks.state import BlockState, block
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.frame import Frame

PLATE = 3
"""The least height of the beam that carries a cover, so that two blocks stay clear under it."""
_FURTHEST_BACK = 8


def _sheet(material: Material, level: int, *, thick: bool = False) -> BlockState:
    """The block of a half-pitch roof whose upper surface lies at `level`."""
    if level % 2:
        return material.slab()
    return block(material.shapes.cube) if thick else material.slab(top=True)


def layer(level: int) -> int:
    return (level - 1) // 2


def lean_levels(survey: Survey, spot: Spot, eave: int, *, lowest: int) -> tuple[int, ...]:
    """A lean-to's level in each row from the wall out. It stops under the sills above, or at an eave."""
    limit = 2 * max(spot.storey.height, PLATE + 1) + 4
    overhead = survey.ceiling(spot.row(1)[1:-1], spot.y + PLATE, spot.y + layer(limit))
    if overhead is not None:
        limit = 2 * (overhead - spot.y) + 1
    eave = max(min(eave, limit - min(spot.depth, 3)), lowest)
    return tuple(min(eave + spot.depth + 1 - w, max(limit, eave + 1)) for w in range(spot.depth + 2))


def _lay(works: Works, cell: Cell, state: BlockState, material: Material, surface: Surface) -> None:
    """An eave lifts like an eyebrow over steps, which need more headroom than a floor."""
    if works.canvas.claimed(cell, Claim.ROUTE | Claim.RESERVED):
        cell, state = beside(cell, "up"), material.slab()
    works.add(cell, state, surface)


def lean_roof(works: Works, spot: Spot, levels: Sequence[int], rim: Iterable[Column]) -> None:
    """A half-pitch roof falling from the wall, outlined in the trim."""
    palette, frame, carried = works.palette, spot.frame, set(rim)
    for w in range(1, spot.depth + 2):
        for u in range(-1, spot.width + 1):
            edge = u in (-1, spot.width) or (w == spot.depth + 1 and min(spot.width - 3, spot.depth) > 2)
            material, surface = (palette.trim.roofing, Surface.TRIM) if edge else (palette.roof, Surface.ROOF)
            state = _sheet(material, levels[w], thick=frame.column(u, w) in carried)
            _lay(works, frame.cell(u, layer(levels[w]), w), state, material, surface)


def _low_pitched(spot: Spot) -> bool:
    roof = spot.storey.mass.roof
    return roof.shell is None or roof.pitch < 1


def gable_height(spot: Spot, plate: int) -> int:
    """The layer of the ridge above the floor blocks."""
    steps = (spot.width + 1) // 2
    return layer(2 * plate + 2 + steps) if _low_pitched(spot) else plate + steps


def gable_fits(survey: Survey, spot: Spot, plate: int) -> bool:
    """Whether a gable would be free at its front, and its ridge would end in a wall or a roof."""
    frame, ridge = spot.frame, gable_height(spot, plate)
    if not survey.clear(spot.roofed, spot.y + plate, spot.y + ridge, survey.held):
        return False
    if survey.ceiling(spot.row(spot.depth), spot.y + plate, spot.y + ridge) is not None:
        return False
    return any(survey.built[frame.cell(spot.width // 2, ridge, -back)] for back in range(_FURTHEST_BACK))


def _run_back(works: Works, frame: Frame, u: int, y: int) -> list[int]:
    """The rows behind the wall's plane that a course crosses before it dies into the main roof."""
    rows: list[int] = []
    for w in range(0, -_FURTHEST_BACK, -1):
        cell = frame.cell(u, y, w)
        if not works.canvas.free(cell):
            return rows
        if all(works.canvas.empty(beside(cell, "down", depth)) for depth in range(1, y)):
            break
        rows.append(w)
    return []


def gable_roof(works: Works, spot: Spot, plate: int) -> list[int]:
    """A gable with a verge, pitched like the house. Returns its layer over each column of the front."""
    palette, frame, low, layers = works.palette, spot.frame, _low_pitched(spot), []
    for u in range(-1, spot.width + 1):
        step, ridge = min(u + 1, spot.width - u), u + 1 == spot.width - u
        uphill, downhill = ("east", "west") if u + 1 < spot.width - u else ("west", "east")
        level = 2 * plate + 2 + step
        y = layer(level) if low else plate + step
        layers.append(y)
        for w in (*_run_back(works, frame, u, y - (ridge and not low)), *range(1, spot.depth + 2)):
            verge = w > spot.depth
            edge = verge or (ridge and spot.width > 3) or (step == 0 and spot.width > 7)
            material, surface = (palette.trim.roofing, Surface.TRIM) if edge else (palette.roof, Surface.ROOF)
            under = None
            if low:
                state = _sheet(material, level, thick=step > 0 and not verge)
            elif ridge:
                state = material.stairs("south") if verge else material.slab()
                under = material.stairs("north", top=True) if verge else block(material.shapes.cube)
            else:
                state = material.stairs(uphill)
                under = material.stairs(downhill, top=True) if verge and step and spot.width > 7 else None
            _lay(works, frame.cell(u, y, w), frame.state(state), material, surface)
            if under:
                works.add(frame.cell(u, y - 1, w), frame.state(under), surface)
    return layers[1:-1]


def tympanum(works: Works, spot: Spot, plate: int, layers: list[int], fabric: Fabric) -> None:
    """Fills a gable's front above its braces: a tie beam, then the wall of the house."""
    frame, palette = spot.frame, works.palette
    tie = fabric.post if fabric.masonry else frame.state(fabric.post.having(axis="x"))
    for u, top in enumerate(layers):
        for y in range(plate + 1, top):
            beam = y == plate + 1 and spot.width > 5
            works.add(frame.cell(u, y, spot.depth), tie if beam else palette.wall.cube)
