"""Small roofs and pergolas against a wall. Heights named `level` count half blocks from the floor blocks."""

from __future__ import annotations

from collections.abc import Iterable

from hearthwright.architecture.attachments.floors import Fabric
from hearthwright.architecture.attachments.spots import Spot
from hearthwright.architecture.attachments.survey import Survey
from hearthwright.architecture.attachments.works import Works
from hearthwright.architecture.palette import Material, Surface
from hearthwright.blocks.faces import sturdy
from hearthwright.blocks.sides import Cell, Column, beside, turned
from hearthwright.blocks.state import BlockState, block
from hearthwright.geometry.frame import Frame

PLATE = 3
"""Height above the floor blocks of the beam or arch that carries a cover; two blocks stay clear under it."""
_FURTHEST_BACK = 8


def _sheet(material: Material, level: int, *, thick: bool = False) -> BlockState:
    """The block of a half-pitch roof whose upper surface lies at `level`."""
    if level % 2:
        return material.slab()
    return block(material.shapes.cube) if thick else material.slab(top=True)


def _layer(level: int) -> int:
    return (level - 1) // 2


def lean_levels(survey: Survey, spot: Spot, eave: int, lowest: int = 2 * PLATE + 1) -> list[int]:
    """A lean-to's level in each row from the wall out. It stops under the sills above, or at an eave."""
    limit = 2 * max(spot.storey.height, PLATE + 1) + 3
    overhead = survey.ceiling(spot.row(1)[1:-1], spot.y + PLATE, spot.y + _layer(limit))
    if overhead is not None:
        limit = 2 * (overhead - spot.y) + 1
    eave = max(min(eave, limit - 2), lowest)
    return [min(eave + spot.depth + 1 - w, max(limit, eave + 1)) for w in range(spot.depth + 2)]


def lean_roof(works: Works, spot: Spot, levels: list[int], rim: Iterable[Column]) -> None:
    """A half-pitch roof falling from the wall, outlined in the trim."""
    palette, frame, carried = works.palette, spot.frame, set(rim)
    for w in range(1, spot.depth + 2):
        for u in range(-1, spot.width + 1):
            edge = u in (-1, spot.width) or w == spot.depth + 1
            thick = frame.column(u, w) in carried
            state = _sheet(palette.trim if edge else palette.roof, levels[w], thick=thick)
            works.add(frame.cell(u, _layer(levels[w]), w), state, Surface.TRIM if edge else Surface.ROOF)


def lean_layer(levels: list[int], w: int) -> int:
    return _layer(levels[max(w, 1)])


def gable_height(width: int, *, low: bool) -> int:
    """The layer of the ridge above the floor blocks."""
    steps = (width + 1) // 2
    return _layer(2 * PLATE + 2 + steps) if low else PLATE + steps


def gable_fits(survey: Survey, spot: Spot, *, low: bool) -> bool:
    """Whether a gable would be free at its sides, and its ridge would end in a wall or a roof."""
    frame, ridge = spot.frame, gable_height(spot.width, low=low)
    if not survey.clear(spot.roofed, spot.y + PLATE, spot.y + ridge, survey.held):
        return False
    if any(
        survey.built[frame.cell(u, y, spot.depth)] for u in range(spot.width) for y in range(PLATE, ridge)
    ):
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


def gable_roof(works: Works, frame: Frame, width: int, front: int, *, low: bool, lift: int = 0) -> list[int]:
    """A gable over u from 0 to `width - 1`, with its verge in row `front`. Returns each column's layer."""
    palette, layers = works.palette, []
    for u in range(-1, width + 1):
        step = min(u + 1, width - u)
        uphill, downhill = ("east", "west") if u + 1 < width - u else ("west", "east")
        ridge = u + 1 == width - u
        level = 2 * (PLATE + lift) + 2 + step
        y = _layer(level) if low else PLATE + lift + step
        layers.append(y)
        for w in (*_run_back(works, frame, u, y - (ridge and not low)), *range(1, front + 1)):
            edge = w == front or step == 0 or ridge
            material = palette.trim if edge else palette.roof
            blocks: dict[Cell, BlockState] = {}
            if low:
                blocks[u, y, w] = _sheet(material, level, thick=step > 0 and w < front)
            elif ridge:
                under = material.stairs("north", top=True) if w == front else block(material.shapes.cube)
                blocks = {(u, y - 1, w): under, (u, y, w): material.slab()}
                if w == front:
                    blocks[u, y, w] = material.stairs("south")
            else:
                blocks[u, y, w] = material.stairs(uphill)
                if w == front and step:
                    blocks[u, y - 1, w] = material.stairs(downhill, top=True)
            works.add_each(frame, blocks, Surface.TRIM if edge else Surface.ROOF)
    return layers[1:-1]


def rafters(works: Works, spot: Spot, y: int) -> None:
    """Open beams every 2, `y` above the floor blocks, with a climber over one end."""
    frame, wood = spot.frame, works.palette.timber
    last = spot.width - 1
    beams = {u for step in range(0, last // 2 + 1, 2) for u in (step, last - step)}
    for u in sorted(beams):
        for w in range(1, spot.depth + 2):
            works.add(frame.cell(u, y, w), wood.slab())
    for u in range(-1, spot.width + 1):
        works.add(frame.cell(u, y, spot.depth), wood.shelf("north", top=False))
    _climber(works, spot, y, beams)


def _climber(works: Works, spot: Spot, y: int, beams: set[int]) -> None:
    frame, random = spot.frame, works.random
    root = random.choice((0, spot.width - 1))
    reach = 2.5 + spot.width * random.uniform(0.3, 0.5)

    def leaves() -> BlockState:
        return block(
            "flowering_azalea_leaves" if random.random() < 0.55 else "azalea_leaves", persistent=True
        )

    for u in range(spot.width):
        for w in range(spot.depth + 1, 0, -1):
            far = abs(u - root) + 0.8 * abs(spot.depth - w) + random.uniform(0, 1.5)
            if u not in beams and far < reach:
                works.add(frame.cell(u, y, w), leaves())
    # It comes up the corner post, on whichever face is free.
    outward = -1 if root == 0 else 1
    for u, w in (root + outward, spot.depth), (root, spot.depth + 1):
        if works.add(frame.cell(u, y - 1, w), leaves()):
            towards = frame.side("north") if w > spot.depth else turned(frame.right, 0 if root == 0 else 2)
            for height in range(y - 2, 0, -1):
                cell = frame.cell(u, height, w)
                if not sturdy(works.canvas[beside(cell, towards)], turned(towards, 2)):
                    break
                works.add(cell, block("vine", **{towards: True}))
            return


def tympanum(works: Works, spot: Spot, layers: list[int], fabric: Fabric) -> None:
    """Closes a gable's front above its beam: a tie, a king post and open studs."""
    frame, palette = spot.frame, works.palette
    for u, layer in enumerate(layers):
        for y in range(PLATE + 1, layer):
            tie = palette.post("x") if not fabric.masonry and y == PLATE + 1 else None
            state = tie or (fabric.post if fabric.masonry else fabric.rail)
            works.add(frame.cell(u, y, spot.depth), frame.state(state))
