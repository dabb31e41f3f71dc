"""What marks a front door: its surround, a hood over it and lanterns. Frames are at the sill, facing out."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product

from hearthwright.architecture.attachments.floors import SMOOTH, STONY
from hearthwright.architecture.attachments.works import HANGING_LANTERN, Works
from hearthwright.architecture.palette import Palette, Surface
from hearthwright.architecture.plan import Doorway
from hearthwright.blocks.faces import sturdy
from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import BlockState, block
from hearthwright.geometry.frame import Frame

Blocks = dict[Cell, BlockState]
_MIRRORED = {"east": "west", "west": "east"}


def _both_sides(half: Blocks) -> Blocks:
    """A design from its middle and its right half."""

    def mirrored(state: BlockState) -> BlockState:
        facing = _MIRRORED.get(state.get("facing"))
        return state.having(facing=facing) if facing else state

    return {(-u, y, w): mirrored(state) for (u, y, w), state in half.items()} | half


def _pent(palette: Palette) -> Blocks:
    """A strip of roof on two brackets."""
    roof, trim = palette.roof, palette.trim
    return {
        (0, 3, 1): block(roof.shapes.cube),
        (1, 3, 1): block(roof.shapes.cube),
        (2, 3, 1): trim.stairs("north"),
        (0, 3, 2): trim.slab(),
        (1, 3, 2): trim.slab(),
        (2, 3, 2): trim.slab(),
        (2, 2, 1): palette.timber.stairs("north", top=True),
    }


def _gablet(palette: Palette) -> Blocks:
    """A little gable on brackets."""
    trim, roof = palette.trim, palette.roof
    return {
        (0, 4, 1): block(roof.shapes.cube),
        (0, 4, 2): trim.stairs("north", top=True),
        (0, 5, 1): trim.slab(),
        (0, 5, 2): trim.slab(),
        (1, 4, 1): roof.stairs("west"),
        (1, 4, 2): trim.stairs("west"),
        (1, 3, 1): palette.timber.stairs("north", top=True),
        (1, 3, 2): palette.timber.shelf("south"),
        (2, 3, 1): roof.stairs("west"),
        (2, 3, 2): trim.stairs("west"),
    }


def _archway(palette: Palette) -> Blocks:
    """A stone arch on corbels."""
    stone = palette.base
    return {
        (0, 3, 1): stone.slab(top=True),
        (1, 3, 1): stone.stairs("east", top=True),
        (2, 3, 1): stone.stairs("west"),
        (0, 4, 1): stone.slab(),
        (1, 4, 1): stone.slab(),
    }


def _brow(palette: Palette) -> Blocks:
    """One shallow course, which fits under an eave."""
    trim = palette.trim
    return {
        (0, 3, 1): trim.slab(top=True),
        (1, 3, 1): trim.stairs("west"),
        (2, 3, 1): trim.slab(),
    }


def _awning(palette: Palette) -> Blocks:
    """Striped cloth over a frame of boards."""
    stripes = palette.accent if palette.accent != "white" else "red", "white"
    frame = {(u, 3, w): palette.joinery.shelf("south") for u in range(3) for w in (1, 2)}
    cloth = {(u, 4, w): block(f"{stripes[u % 2]}_carpet") for u in range(3) for w in (1, 2)}
    return frame | cloth | {(2, 3, 1): palette.joinery.stairs("north", top=True)}


def _blade(palette: Palette) -> Blocks:
    """One thin, flat sheet."""
    return {(u, 3, w): palette.trim.slab(top=True) for u in range(3) for w in (1, 2)}


_Hood = Callable[[Palette], Blocks]
_ON_TIMBER: tuple[_Hood, ...] = _gablet, _pent
_ON_STONE: tuple[_Hood, ...] = _gablet, _archway, _pent
_ON_PLASTER: tuple[_Hood, ...] = _pent, _awning


def _hood(works: Works, door: Doorway) -> None:
    walls, frame = door.storey.walls, door.frame
    designs = list(_ON_PLASTER if walls in SMOOTH else _ON_STONE if walls in STONY else _ON_TIMBER)
    if walls == "glass":
        designs = [_blade]
    elif door.recessed:  # it needs only a brow, unless a bare gable rises over it
        designs = [_gablet] if door.storey.is_top else []
    works.random.shuffle(designs)
    if door.storey.mass.envelope != "none":
        return  # the envelope arches over the door
    top = door.storey.mass.storeys[-1]
    eaves = top.mass.roof.shell
    if eaves and eaves.eave[frame.column(0, top.mass.roof.overhang)] and top.top - door.y < 5 + door.recessed:
        return  # the eave shelters it, and a hood would crowd that
    above = [storey.floor for storey in top.mass.storeys if storey.level == door.storey.level + 1]
    held = works.scene.plan.held
    if any(
        frame.column(0, 1) in rect and door.y < low <= y < high for rect, low, high in held for y in above
    ):
        return  # as does a balcony or a bay above
    lifts = (1, 0) if door.storey.height > 4 else (0,)
    for design, lift in product((*designs, _brow), lifts):
        if works.add_all(frame.moved(0, lift, 0), _both_sides(design(works.palette))):
            return


def surround(works: Works, door: Doorway) -> None:
    """Jambs and a lintel in the plane of the wall."""
    palette, frame, half = works.palette, door.frame, 1 + door.recessed
    stony = door.storey.walls in STONY
    smooth = door.storey.walls in SMOOTH
    # The wide jambs of a recess, in timber, would leave a narrow front with no stone.
    jamb = block(palette.base.shapes.cube) if smooth or (stony and door.recessed) else palette.post()
    lintel = jamb if smooth else palette.post("x")
    blocks = {(u, y, 0): jamb for u in (-half, half) for y in (1, 2, 3)}
    blocks |= {(u, 3, 0): lintel for u in range(1 - half, half)}
    for cell, state in frame.blocks(blocks).items():
        if works.canvas.tags[cell] in (Surface.WALL, Surface.BASE) and sturdy(works.canvas[cell], frame.out):
            works.put(cell, state, Surface.FRAME)


def _lamps(works: Works, frame: Frame) -> None:
    """One each side of the door, from whatever is overhead or else from a bracket."""
    bracket = works.palette.timber.fence
    for hand in -1, 1:
        if any(works.hang_lantern(frame.cell(2 * hand, y, w), 0) for w in (2, 1) for y in (3, 2)):
            continue
        for u in 2 * hand, hand:
            backed = not works.canvas.empty(frame.cell(u, 3, 0))
            if backed and works.add_all(frame, {(u, 3, 1): bracket, (u, 2, 1): HANGING_LANTERN}):
                break
        else:
            works.hang_lantern(frame.cell(hand, 2, 1))


def dress_door(works: Works, door: Doorway, *, hooded: bool) -> None:
    surround(works, door)
    if hooded:
        _hood(works, door)
    near = [cell for cell, state in works.placed.items() if state.name == "lantern"]
    sill = door.frame.cell(0, 1, 1)
    if hooded or not any(sum(abs(a - b) for a, b in zip(cell, sill, strict=True)) < 6 for cell in near):
        _lamps(works, door.frame)
