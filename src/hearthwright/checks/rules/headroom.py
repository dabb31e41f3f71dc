"""Two blocks are clear over free floor and over stairs."""

from collections.abc import Iterator

from hearthwright.blocks.sides import Cell
from hearthwright.checks.cells import counted, groups, mask_of
from hearthwright.checks.scene import RUG, Fault, Scene, floor_cells


def check(scene: Scene) -> Iterator[Fault]:
    span = scene.obstacles.span

    def taken(place: Cell) -> bool:
        found = span(*place)
        return found is not None and found[1] > RUG

    for room in scene.layout.rooms:
        low = [(x, y + 1, z) for x, y, z in floor_cells(room) if span(x, y + 1, z) and not taken((x, y, z))]
        yield from _faults(scene, low, f"the floor of {room.name}", room.name)
    for stair in scene.layout.stairs:
        low = [(x, y + 1, z) for x, y, z in stair.route if span(x, y + 1, z)]
        yield from _faults(scene, low, "a stair", stair.component)


def _faults(scene: Scene, cells: list[Cell], over: str, component: str) -> Iterator[Fault]:
    for group in groups(mask_of(cells, scene.blocks.size)):
        name = scene.blocks[group[0]].name
        message = (
            f"This {name} leaves under two blocks of headroom over {over} ({counted(len(group), 'cell')})."
        )
        yield Fault(group[0], message, "Raise it, or move it over furniture.", component)
