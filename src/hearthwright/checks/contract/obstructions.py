"""Saying what keeps a player from a place, or from the next one."""

import numpy as np
from scipy.spatial import KDTree

from hearthwright.blocks.kinds import DOOR, FURNITURE, named
from hearthwright.blocks.sides import Cell, beside
from hearthwright.blocks.state import BlockState
from hearthwright.checks.cells import Numbers, counted
from hearthwright.checks.contract.survey import Survey
from hearthwright.checks.scene import Fault
from hearthwright.geometry.masks import Mask

CLEAR_IT = "Clear the way two blocks high, and three over stairs, or correct the coordinates."

_ADD_A_STEP = "Level it, or put a stair or a slab there: the player never jumps."
_CHOICES = 8
_HALF_BLOCK = 8
_WAYS = f"{DOOR}|.*_stairs|.*_slab|ladder|.*_fence_gate"


def is_tread(state: BlockState) -> bool:
    return named(state, ".*_stairs") and state.get("half") == "bottom"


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
    rises = is_tread(survey.blocks[onward]) or 0 < _top(survey, onward) <= _HALF_BLOCK
    if _top(survey, onward) and not rises:
        if survey.walk.at(up, above=0) and not named(survey.blocks[onward], FURNITURE):
            return Fault(onward, f"{survey.block_at(onward)} stands a whole block high", _ADD_A_STEP)
        if not survey.walk.at(onward):
            return no_stand(survey, onward)
    falls = not _top(survey, onward) and not _top(survey, down) and not _top(survey, up)
    on_stairs = is_tread(survey.blocks[beside(place, "down")])
    target = up if is_tread(survey.blocks[onward]) else down if falls and on_stairs else onward
    if falls and not on_stairs and survey.walk.at(down):
        return Fault(down, f"the floor drops a whole block at {survey.world(onward)}", _ADD_A_STEP)
    if not survey.walk.at(target):
        return no_stand(survey, target)
    low, high = sorted((place, target), key=lambda cell: cell[1])
    tread = beside(high, "down")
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

    def at_a_way(cells: Numbers) -> Mask:
        x, y, z = cells.T
        return np.asarray(ways[x, y.clip(0, ways.shape[1] - 1), z] | ways[x, (y - 1).clip(0), z])

    choices = min(_CHOICES, len(far))
    closest = np.ravel(KDTree(far).query(near, k=choices, p=1)[1])
    near, far = np.repeat(near, choices, axis=0), far[closest]
    detour = np.abs(near - ends[0]).sum(axis=1) + np.abs(far - ends[1]).sum(axis=1)
    askew = (near[:, ::2] != far[:, ::2]).sum(axis=1) != 1
    cost = np.abs(near - far).sum(axis=1) + askew + detour / 1000
    best = np.argmin(cost - 1.5 * at_a_way(near) - 1.5 * at_a_way(far))
    (x0, y0, z0), (x1, y1, z1) = near[best].tolist(), far[best].tolist()
    return (x0, y0, z0), (x1, y1, z1)
