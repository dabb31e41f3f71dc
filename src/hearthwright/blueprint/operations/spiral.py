"""A spiral staircase that a player can walk up without jumping."""

from math import atan2, pi
from typing import Annotated

import numpy as np
from pydantic import Field

from hearthwright.blocks.families import family_of, log_of, wood_of
from hearthwright.blocks.sides import OPPOSITE, SIDES, Column, ahead
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.blueprint.operations.base import Based, Block, Length, Whole, is_cube, of_kind
from hearthwright.blueprint.workpiece import Workpiece
from hearthwright.geometry.masks import columns_of
from hearthwright.geometry.solids import stacked_discs
from hearthwright.model.boxes import moved


def _ring(disc: set[Column], radius: int) -> list[Column]:
    """The rim of a disc, clockwise from the east, each column sharing a face with the next."""
    quarter = [(radius, 0)]
    while quarter[-1] != (0, radius):
        x, z = quarter[-1]
        quarter.append((x, z + 1) if (x, z + 1) in disc else (x - 1, z))
    ring = quarter[:-1]
    for _ in range(3):
        ring += [(-z, x) for x, z in ring[-2 * radius :]]
    return ring


def _wedges(radius: int, clockwise: bool) -> list[list[Column]]:
    """For each column of the rim, itself and then the columns between it and the post."""
    disc = {(x - radius, z - radius) for x, z in columns_of(stacked_discs([radius])[:, 0])}
    ring = _ring(disc, radius)
    angles, wedges = np.array([atan2(z, x) for x, z in ring]), [[column] for column in ring]
    for x, z in sorted(disc - {*ring, (0, 0)}):
        wedges[np.abs((angles - atan2(z, x) + pi) % (2 * pi) - pi).argmin()].append((x, z))
    return [[(x, z if clockwise else -z) for x, z in wedge] for wedge in wedges]


class SpiralStaircase(Based):
    """Stairs round a post at `base`, starting on its east side. They cut their headroom through floors."""

    block: Annotated[Block, of_kind("stairs")]
    height: Length
    radius: Annotated[Whole, Field(ge=1, le=16)] = 2
    clockwise: bool = True

    def apply(self, work: Workpiece) -> None:
        base, radius, wood = self.cell(work), self.radius, wood_of(self.block.name)
        work.check((moved(base, (-radius, 0, -radius)), moved(base, (radius, self.height + 2, radius))))
        # A floor just above the last step would take a jump, so the stairs go on into it.
        rise = self.height + is_cube(work[moved(base, (0, self.height, 0))])
        cube, wedges = BlockState(family_of(self.block.name).cube), _wedges(radius, self.clockwise)

        def fill(column: Column, low: int, high: int, state: BlockState) -> None:
            x, z = column
            work.fill((moved(base, (x, low, z)), moved(base, (x, high, z))), state)

        fill(wedges[-1][0], 1, 2, AIR)
        for step in range(2 * rise):
            y, is_landing = divmod(step, 2)
            wedge, before = wedges[step % len(wedges)], wedges[(step - 1) % len(wedges)][0]
            uphill = next(side for side in SIDES if ahead(before, side) == wedge[0])
            tread = self.block.having(facing=uphill, half="bottom", shape="straight")
            for column in wedge:
                fill(column, y + 1, min(y + 3, rise + 1), AIR)
                fill(column, y, y, cube if is_landing else tread)
                # The tightest spiral has no headroom to spare for an underside.
                if y and not is_landing and radius > 1:
                    fill(column, y - 1, y - 1, tread.having(facing=OPPOSITE[uphill], half="top"))
        fill((0, 0), 0, rise - 1, BlockState(log_of(wood)) if wood else cube)
