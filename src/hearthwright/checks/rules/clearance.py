"""The cells that a component needs empty are empty."""

from collections.abc import Iterator

from hearthwright.blocks.kinds import EMPTY, named
from hearthwright.checks.cells import counted
from hearthwright.checks.scene import Fault, Scene


def check(scene: Scene) -> Iterator[Fault]:
    for part in scene.layout.components:
        if filled := [cell for cell in part.clear if not named(scene.blocks[cell], EMPTY)]:
            name = scene.blocks[filled[0]].name
            message = (
                f"This {name} is in space that {part.name} needs empty ({counted(len(filled), 'cell')})."
            )
            yield Fault(filled[0], message, f"Remove it, or move {part.name}.", part.name)
