"""A wall for a picture or for words, between pilasters and under a pediment."""

from hearthwright.blocks.state import block
from hearthwright.geometry.canvas import Canvas
from hearthwright.settlement.monument.masonry import Stonework, course, slab, stairs, stamp

_BUTTRESS_SPACING = 10


def on_wall(face: Canvas, stone: Stonework, *, margin: int = 0, inlaid: bool = False) -> Canvas:
    """`face` is one block deep, and is set on the front of the wall, `margin` clear of its stonework."""
    width, height = face.size[0] + 2 * margin, face.size[1] + 2 * margin
    pier = 1 + (height >= 14) + (height >= 40)
    rise = min(1 + width // 10, 2 + height // 6)
    left, right = 1 + pier, pier + width  # The field's first and last columns.
    east, cornice = right + pier, height + 2
    wall = Canvas((east + 2, cornice + rise + 2, 5))
    course(wall, (1, 0, 1), (east, cornice, 1 + inlaid), stone.face)
    for y in 0, cornice - 1:
        course(wall, (1, y, 1), (east, y, 2), stone.trim)
    bays = max(1, round(width / _BUTTRESS_SPACING))
    for x in (left + bay * width // bays for bay in range(1, bays)):
        course(wall, (x, 0, 0), (x, cornice, 0), stone.trim)
    for west in 1, right + 1:
        course(wall, (west, 0, 0), (west + pier - 1, cornice, 3), stone.trim)
        for y in 0, cornice - 1:
            course(wall, (west, y, 0), (west + pier - 1, y, 3), stone.carving)
    wall.fill((slice(left, right + 1), 0, 3), stairs(stone.trim, "north"))
    course(wall, (0, cornice, 0), (east + 1, cornice, 4), stone.trim, "top")
    _pediment(wall, stone, cornice + 1, rise)
    stamp(wall, face, (left + margin, 1 + margin, 2))
    return wall


def _pediment(wall: Canvas, stone: Stonework, floor: int, rise: int) -> None:
    width = wall.size[0]
    reach = (width - 1) // 2
    for x in range(width):
        whole, half = divmod(1 + round(2 * rise * min(x, width - 1 - x) / reach), 2)
        course(wall, (x, floor, 1), (x, floor + whole - 1, 2), stone.face)
        if half:
            wall.fill((x, floor + whole, slice(None)), slab(stone.trim))
        if whole:
            coping = slab(stone.trim).having(type="top") if half else block(stone.trim)
            wall.fill((x, floor + whole - 1, slice(None)), coping)
            wall.fill((x, floor + whole - 1, slice(1, 3)), block(stone.trim))
    if rise >= 3:
        course(wall, (reach, floor + rise // 2 - 1, 3), (width // 2, floor + rise // 2 - 1, 3), stone.carving)
