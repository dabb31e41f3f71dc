"""`headroom`: clear height over the floor or the treads of a region."""

from collections.abc import Iterator

import numpy as np

from hearthwright.checks.body import FAR
from hearthwright.checks.cells import Numbers, counted
from hearthwright.checks.contract.fields import Fields, UncheckableError
from hearthwright.checks.contract.obstructions import is_tread, no_stand
from hearthwright.checks.contract.survey import SET_THEM, Survey
from hearthwright.checks.scene import RUG, Fault
from hearthwright.geometry.masks import Mask
from hearthwright.model.boxes import as_cell

MOST_CLEAR = 64


def headroom(survey: Survey, row: Fields) -> Iterator[Fault]:
    asked, least = row.box("over_region"), row.whole("min_clear", 1, MOST_CLEAR)
    (x0, y0, z0), (x1, y1, z1) = box = survey.region(asked)
    obstacles, layers = survey.scene.obstacles, np.arange(survey.blocks.size[1])
    centres = np.s_[2 * x0 : 2 * x1 + 1 : 2, 2 * z0 : 2 * z1 + 1 : 2]
    columns = np.s_[x0 : x1 + 1, :, z0 : z1 + 1]
    # All indexed [x, z, y].
    tops, bottoms = obstacles.tops[centres] >> 1, obstacles.bottoms[centres]
    solid = tops >= 0
    solid[..., 1:] &= ~(solid[..., :-1] & (tops - 16 * layers <= RUG)[..., 1:])
    known = survey.known[columns].transpose(0, 2, 1)

    # The region may name the floor's own blocks or the cells over them. A wall's "floor" is its top there.
    within = (y0 - 1 <= layers) & (layers <= y1)
    surfaces = solid & within & (~np.roll(solid, -1, axis=2) | (layers == y1))
    floored, floor = surfaces.any(axis=2), surfaces.argmax(axis=2)
    treads = np.array([is_tread(state) for state in survey.blocks.states])[survey.blocks.grid[columns]]
    treads = treads.transpose(0, 2, 1) & within
    tread = treads.argmax(axis=2)
    covered = (solid & (layers > tread[..., None])).any(axis=2)
    on_stair = treads.any(axis=2) & (tread >= floor)
    if (on_stair & ~covered & (tread > floor)).any():
        on_stair &= covered | _joined(survey, (x0, z0), tread, floor)
    floor = np.where(on_stair, tread, floor)[..., None]

    feet = np.take_along_axis(tops, floor, axis=2)
    ceilings = np.where(solid & (layers > floor), bottoms, FAR)
    clear = (ceilings - feet).min(axis=2)
    region = f"the region {survey.span(box)}"
    if (low := floored & (clear < 16 * least)).any():
        x, z = np.argwhere(low & (clear == clear[low].min()))[0]
        under, over = (as_cell((x0 + x, y, z0 + z)) for y in (floor[x, z, 0], ceilings[x, z].argmin()))
        message = (
            f"The {survey.block_at(over)} leaves {max(0, clear[x, z]) / 16:.2g} of the "
            f"{counted(least, 'block')} of headroom asked for over the {survey.block_at(under)}. "
            f"Too low: {low.sum()} of {counted(low.size, 'column')} in {region}."
        )
        yield Fault(over, message, "Take that block out, or raise the ceiling.")
    reach = (feet + 16 * least - 1) // 16
    needed = np.where(floored[..., None], (floor < layers) & (layers <= reach), within)
    if len(unset := np.argwhere(needed & ~known & ~low[..., None])):
        x, z, y = unset[0]
        raise survey.unknown(as_cell((x0 + x, y, z0 + z)), "a cell that decides the headroom")
    if (floored & ~low & (reach[..., 0] >= len(layers))).any():
        message = f"the headroom over {region} reaches above the plan, which covers {survey.extent}."
        raise UncheckableError(message, remedy=SET_THEM, position=box[1])
    if not floored.all():
        x, z = np.argwhere(~floored)[0]
        why = no_stand(survey, as_cell((x0 + x, y0, z0 + z)))
        message = (
            f"There is no floor or stair to measure from in {(~floored).sum()} of "
            f"{counted(floored.size, 'column')} of {region}: {why.message}."
        )
        # A stairwell in a floor is no fault, but a region with no floor at all has missed its mark.
        yield Fault(why.position, message, why.remedy, severity="warning" if floored.any() else "error")


def _joined(survey: Survey, corner: tuple[int, int], tread: Numbers, floor: Numbers) -> Mask:
    """Which treads under the open sky lead to a floor of the region. The others are a roof."""
    walk, (width, height, depth) = survey.walk, survey.blocks.size
    parts = np.full((width, height + 2, depth), -1)
    parts[tuple(walk.cells[walk.centred].T)] = survey.hoped_parts[walk.centred]
    x, z = np.indices(floor.shape) + np.reshape(corner, (2, 1, 1))
    return np.isin(parts[x, tread + 1, z], np.setdiff1d(parts[x, floor + 1, z], [-1]))
