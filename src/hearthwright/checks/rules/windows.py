"""Windows are glazed, and nothing bulky stands against either side."""

from collections.abc import Iterator

from hearthwright.blocks.kinds import EMPTY, GLASS, named
from hearthwright.blocks.registry import FULL_CUBE, all_blocks
from hearthwright.blocks.sides import OPPOSITE, Cell, beside
from hearthwright.blocks.state import BlockState
from hearthwright.checks.cells import counted
from hearthwright.checks.scene import Fault, Scene
from hearthwright.model.layout import WindowRecord

_BULKY = ".*_(stairs|slab|wall)|dirt_path|farmland|mud|soul_sand"


def check(scene: Scene) -> Iterator[Fault]:
    blocks = scene.blocks
    for window in scene.layout.windows:
        if bare := [cell for cell in window.cells if not named(blocks[cell], GLASS)]:
            message = (
                f"This window has {blocks[bare[0]].name} in place of glass ({counted(len(bare), 'cell')})."
            )
            yield Fault(bare[0], message, "Glaze it.", window.component)
        outside = [beside(cell, window.facing) for cell in window.cells]
        inside = [beside(cell, OPPOSITE[window.facing]) for cell in window.cells]
        inside = [cell for cell in inside if not _under_the_view(scene, window, cell)]
        for where, cells in ("outside", outside), ("inside", inside):
            if hiding := [cell for cell in cells if _hides(blocks[cell])]:
                name = blocks[hiding[0]].name
                message = f"This {name} blocks a window from the {where} ({counted(len(hiding), 'pane')})."
                yield Fault(
                    hiding[0], message, "Move the window or what stands against it.", window.component
                )


def _hides(state: BlockState) -> bool:
    return named(state, _BULKY) or (all_blocks().shape(state) == FULL_CUBE and not named(state, GLASS))


def _under_the_view(scene: Scene, window: WindowRecord, cell: Cell) -> bool:
    """Whether a thing in this cell would stand on the floor and hide only the foot of a tall window."""
    rows = {y for _, y, _ in window.cells}
    return cell[1] == min(rows) < max(rows) and not named(scene.blocks[beside(cell, "down")], EMPTY)
