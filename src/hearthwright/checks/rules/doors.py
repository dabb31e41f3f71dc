"""Every door is there, and can be walked through from both sides."""

from collections.abc import Iterator

from hearthwright.blocks.kinds import DOOR, named
from hearthwright.blocks.sides import AXIS, OPPOSITE, SIDES, Cell, beside
from hearthwright.checks.scene import Fault, Scene


def check(scene: Scene) -> Iterator[Fault]:
    blocks = scene.blocks
    for door in scene.layout.doors:
        state = blocks[door.position]
        hung = named(state, DOOR) and state.get("half") == "lower"
        if door.kind != "opening" and not (hung and AXIS[state.get("facing")] == AXIS[door.facing]):
            message = f"The doorway holds {state}, not the lower half of a door across the way."
            yield Fault(door.position, message, f"Hang a door that faces {door.facing}.", door.component)
        else:
            yield from _passage(scene, door.position, door.facing, door.component)
    recorded = {door.position for door in scene.layout.doors}
    for cell in blocks.find(DOOR, half="lower"):
        # Builders hang doors sideways, so a door without a record may lead either way.
        if cell not in recorded and all(_blocked_sides(scene, cell, side) for side in SIDES[:2]):
            yield from _passage(scene, cell, blocks[cell].get("facing"), None)


def _blocked_sides(scene: Scene, cell: Cell, facing: str) -> list[str]:
    stands = scene.walk.at(cell)
    sides = [side for side in (facing, OPPOSITE[facing]) if scene.declared or not _excused(scene, cell, side)]
    return [side for side in sides if not any(scene.walk.crosses(stand, side) for stand in stands)]


def _excused(scene: Scene, door: Cell, side: str) -> bool:
    """Whether someone else's door shuts a cupboard, or their file has no ground beyond it."""
    x, y, z = beside(door, side)
    if not scene.blocks.holds((x, y, z)) or named(scene.blocks[x, y, z], "barrel|.*chest|.*bookshelf"):
        return True
    return not any(scene.obstacles.span(x, at, z) for at in range(y + 2))


def _passage(scene: Scene, cell: Cell, facing: str, component: str | None) -> Iterator[Fault]:
    if not scene.walk.at(cell):
        message = "A player cannot stand in this doorway."
        yield Fault(cell, message, "Clear it two blocks high, over a firm floor.", component)
        return
    for side in _blocked_sides(scene, cell, facing):
        message = f"The {side} side of the doorway at {cell} is blocked, or drops away."
        remedy = "Keep this cell and the one above it free, level with the sill or half a block lower."
        yield Fault(beside(cell, side), message, remedy, component)
