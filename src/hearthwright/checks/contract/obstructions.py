"""Saying what keeps a player from a place, or from the next one."""

import numpy as np
from scipy.spatial import KDTree

from hearthwright.blocks.kinds import DOOR, named
from hearthwright.blocks.sides import Cell, beside
from hearthwright.checks.cells import Mask, counted
from hearthwright.checks.contract.survey import Survey
from hearthwright.checks.scene import Fault

CLEAR_IT = "Clear the way two blocks high, and three over stairs, or correct the coordinates."

_HALF_BLOCK = 8
_WAYS = f"{DOOR}|.*_stairs|.*_slab|ladder|.*_fence_gate"


def _top(survey: Survey, cell: Cell) -> int:
    span = survey.scene.obstacles.span(*cell) if survey.blocks.holds(cell) else None
    return span[1] if span else 0


def no_stand(survey: Survey, place: Cell) -> Fault:
    """Why a player cannot stand here, as a clause. Raises UncheckableError if the plan does not say."""
    floor, head = beside(place, "down"), beside(place, "up")
    for cell, allowed in (place, _HALF_BLOCK), (head, 0):
        if _top(survey, cell) > allowed:
            if named(survey.blocks[cell], "iron_door"):
                remedy = "Use a wooden door, or end the route on each side of this one."
                return Fault(cell, f"{survey.block_at(cell)} does not open by hand", remedy)
            return Fault(cell, f"{survey.block_at(cell)} is in the way", CLEAR_IT)
    survey.require(place)
    survey.require(floor, "the floor")
    if not _top(survey, floor) and not _top(survey, place):
        x, y, z = floor
        ground = next((at for at in range(y, -1, -1) if _top(survey, (x, at, z))), None)
        drop = "" if ground is None else f", {counted(y - ground, 'block')} above the "
        below = "" if ground is None else survey.block_at((x, ground, z))
        remedy = "Build the floor or the stair that belongs there, or correct the coordinates."
        return Fault(place, f"{survey.world(place)} is in mid-air{drop}{below}", remedy)
    if _top(survey, over := beside(head, "up")) and _top(survey, place):
        return Fault(over, f"{survey.block_at(over)} is too low overhead", CLEAR_IT)
    footing = place if _top(survey, place) else floor
    return Fault(footing, f"{survey.block_at(footing)} is no safe footing", "Lay a firm, dry floor there.")


def no_step(survey: Survey, place: Cell, side: str) -> Fault:
    """Why a player cannot walk from a place to the next column and back."""
    onward = beside(place, side)
    up, down = beside(onward, "up"), beside(onward, "down")
    on_stairs = named(survey.blocks[beside(place, "down")], ".*_stairs")
    rises = named(survey.blocks[onward], ".*_stairs") and survey.blocks[onward].get("half") == "bottom"
    target = up if rises or survey.walk.at(up, below=7) else onward
    if target == onward and (on_stairs or survey.walk.at(down)) and not _top(survey, down):
        target = down
    if not survey.walk.at(target):
        return no_stand(survey, target)
    low, high = sorted((place, target), key=lambda cell: cell[1])
    tread = beside(high, "down")
    if low[1] < high[1] and not named(survey.blocks[tread], ".*_stairs|.*_slab"):
        remedy = "Put a stair or a slab there: the player never jumps."
        return Fault(
            tread, f"{survey.block_at(tread)} is a step of a whole block, which takes a jump", remedy
        )
    for cell in beside(low, "up", 2), beside(high, "up", 2):
        if low[1] < high[1] and _top(survey, cell):
            return Fault(cell, f"{survey.block_at(cell)} is too low over the step", CLEAR_IT)
    # What is left stands at a cell's edge, as a trapdoor or the back of a stair does.
    edges = (onward, up, place, beside(place, "up"), tread)
    cell = next((cell for cell in edges if survey.blocks[cell].name != "air"), tread)
    return Fault(cell, f"{survey.block_at(cell)} bars the way", CLEAR_IT)


def nearest_gap(survey: Survey, here: Mask, there: Mask, ends: tuple[Cell, Cell]) -> tuple[Cell, Cell]:
    """Where two sets of stands were most likely meant to join: close together, and at a door or a stair."""
    walk, ways = survey.walk, survey.blocks.named(_WAYS)
    near, far = (walk.cells[stands & walk.centred] for stands in (here, there))

    def at_a_way(cells: np.ndarray) -> Mask:
        x, y, z = cells.T
        return np.asarray(ways[x, y.clip(0, ways.shape[1] - 1), z] | ways[x, (y - 1).clip(0), z])

    distance, closest = KDTree(far).query(near, p=1)
    far = far[closest]
    detour = np.abs(near - ends[0]).sum(axis=1) + np.abs(far - ends[1]).sum(axis=1)
    stacked = (near[:, ::2] == far[:, ::2]).all(axis=1)
    best = np.argmin(distance + stacked - 1.5 * at_a_way(near) - 1.5 * at_a_way(far) + detour / 1000)
    (x0, y0, z0), (x1, y1, z1) = near[best].tolist(), far[best].tolist()
    return (x0, y0, z0), (x1, y1, z1)
