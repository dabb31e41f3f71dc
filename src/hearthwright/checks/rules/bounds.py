"""The Layout lies inside the grid, and the grid cuts nothing off."""

from collections.abc import Iterator

from hearthwright.checks.scene import Fault, Scene
from hearthwright.model.boxes import as_cell

_REMEDY = "Enlarge the grid, or move the Layout together with the blocks."


def check(scene: Scene) -> Iterator[Fault]:
    size = "x".join(map(str, scene.blocks.size))
    for name, cell in scene.strays.items():
        yield Fault(cell, f"{name} reaches outside the {size} blocks of the build.", _REMEDY, name)
    for room in scene.layout.rooms:
        for corner, outwards in zip(room.box, (-1, 1), strict=True):
            shell = as_cell(at + outwards for at in corner)
            if room.name not in scene.strays and not scene.blocks.holds(shell):
                message = f"The edge of the build cuts off a wall, the floor or the ceiling of {room.name}."
                yield Fault(corner, message, _REMEDY, room.name)
