"""Seats, tables, pots and stores for outdoor floors. Each is written with its back to the north."""

from __future__ import annotations

from collections.abc import Iterable

from hearthwright.architecture.attachments.stage import Stage
from hearthwright.architecture.attachments.works import Works
from hearthwright.architecture.palette import Palette
from hearthwright.blocks.sides import SIDES, Cell
from hearthwright.blocks.state import BlockState, block
from hearthwright.geometry.frame import Frame

Prop = dict[Cell, BlockState]


def _catalogue(palette: Palette) -> dict[str, list[Prop]]:
    """The forms of each prop, largest first."""
    wood = palette.joinery
    seat, barrel = wood.stairs("north"), block("barrel", facing="up")
    arms = {(-1, 0, 0): wood.panel("west"), (2, 0, 0): wood.panel("east")}
    table = {(0, 0, 0): wood.fence, (0, 1, 0): block(f"{palette.accent}_carpet")}
    chairs = {(-1, 0, 0): wood.stairs("west"), (1, 0, 0): wood.stairs("east")}
    long_table = {(u, y, 0): state for u in (0, 1) for (_, y, _), state in table.items()}
    return {
        "bench": [
            {(0, 0, 0): seat, (1, 0, 0): seat, **arms},
            {(0, 0, 0): seat, (1, 0, 0): seat},
            {(0, 0, 0): seat},
        ],
        "table": [
            {**long_table, (-1, 0, 0): wood.stairs("west"), (2, 0, 0): wood.stairs("east")},
            table | chairs,
            {**table, (1, 0, 0): wood.stairs("east")},
        ],
        "barrels": [
            {(0, 0, 0): barrel, (1, 0, 0): block("barrel", facing="south"), (0, 1, 0): block("potted_fern")},
            {(0, 0, 0): barrel},
        ],
        "pot": [
            {(0, 0, 0): block("decorated_pot"), (0, 1, 0): block("flowering_azalea_leaves", persistent=True)}
        ],
        "flowers": [{(0, 0, 0): barrel, (0, 1, 0): block("potted_red_tulip")}],
    }


def furnish(works: Works, stage: Stage, wanted: Iterable[str]) -> None:
    """Sets props with their backs to a wall or a rail, as far as the routes leave room."""
    catalogue, free = _catalogue(works.palette), stage.inner
    backs = [
        frame
        for column in sorted(free)
        for side in SIDES
        if (frame := Frame(stage.place(column), side)).column(0, -1) not in stage.inner
        and frame.column(0, -1) not in stage.gate
        and frame.column(0, 1) in stage.inner
    ]
    works.random.shuffle(backs)
    for name in wanted:
        # Tall things stand by the rail or in corners, where they hide no window.
        by_wall = name in ("bench", "barrels")
        backs.sort(key=lambda frame: (frame.column(0, -1) in stage.walls) != by_wall)
        for prop, frame in ((prop, frame) for prop in catalogue[name] for frame in backs):
            columns = {frame.column(u, w) for u, _, w in prop}
            if columns <= free and works.add_all(frame, prop):
                free -= {
                    frame.column(u + du, w + dw) for u, _, w in prop for du, dw in ((-1, 0), (1, 0), (0, 1))
                }
                break
