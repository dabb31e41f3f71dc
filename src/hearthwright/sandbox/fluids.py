"""One step of water or lava."""

from hearthwright.blocks.faces import sturdy
from hearthwright.blocks.kinds import named
from hearthwright.blocks.sides import OPPOSITE, SIDES, Cell, beside
from hearthwright.sandbox.level import Level
from hearthwright.sandbox.natures import Nature

_FALLING = 8
_DAMS = (
    ".*_(door|sign)|ladder|sugar_cane|bubble_column|.*_portal|end_gateway|structure_void|kelp.*|.*seagrass"
)


def flow(level: Level, cell: Cell, own: Nature) -> None:
    fluid = own.fluid
    if own.level:
        depth = _level_at(level, cell, fluid)
        if depth is None:
            level.put(cell, level.natures.air)
            return
        own = _liquid(level, fluid, depth)
        level.put(cell, own)
    below = beside(cell, "down")
    under = level.at(below)
    if fluid == "lava" and under.name == "water":
        level.put(below, level.natures.named("stone"))
    elif _open(under) and not under.fluid and _passes(own, "down", under) and below[1] >= level.heights[0]:
        _pour(level, below, fluid)
        if sum(_is_source(level.at(beside(cell, side)), fluid) for side in SIDES) >= 3:
            _spread(level, cell, own)
    elif not own.level or not _hole(level, cell, fluid):
        _spread(level, cell, own)


def _spread(level: Level, cell: Cell, own: Nature) -> None:
    """Sideways, but only the ways that lead soonest to a drop."""
    fluid = own.fluid
    if own.level % _FALLING + _loss(level, fluid) >= _FALLING:
        return
    near = {side: level.at(beside(cell, side)) for side in SIDES}
    ways = [side for side, other in near.items() if _enters(own, side, other, fluid)]
    if all(near[side].fluid for side in ways):
        return
    steps = {side: _steps_to_drop(level, cell, side, fluid) for side in ways}
    for side in ways:
        if steps[side] == min(steps.values()) and not near[side].fluid:
            _pour(level, beside(cell, side), fluid)


def _steps_to_drop(level: Level, start: Cell, side: str, fluid: str) -> int:
    front = [beside(start, side)]
    seen = {start, *front}
    reach = 4 // _loss(level, fluid)
    for steps in range(reach + 1):
        if any(_hole(level, cell, fluid) for cell in front):
            return steps
        reached = {beside(cell, way) for cell in front for way in SIDES} - seen
        seen |= reached
        front = [cell for cell in reached if _open(level.at(cell)) and not _is_source(level.at(cell), fluid)]
    return reach + 1


def _level_at(level: Level, cell: Cell, fluid: str) -> int | None:
    """The level that its neighbours give a cell; None if they leave it dry."""
    own = level.at(cell)
    around = ((side, level.at(beside(cell, side))) for side in SIDES)
    feeders = [other for side, other in around if other.fluid == fluid and _passes(own, side, other)]
    if fluid == "water" and sum(not other.level for other in feeders) >= 2:
        under = level.at(beside(cell, "down"))
        if under.solid or _is_source(under, fluid):
            return 0
    above = level.at(beside(cell, "up"))
    if above.fluid == fluid and _passes(own, "up", above):
        return _FALLING
    depth = min((other.level % _FALLING for other in feeders), default=_FALLING) + _loss(level, fluid)
    return depth if depth < _FALLING else None


def _pour(level: Level, cell: Cell, fluid: str) -> None:
    depth, there = _level_at(level, cell, fluid), level.at(cell)
    if depth is None:
        return
    if there.state.get("waterlogged"):
        if depth == 0:
            level.put(cell, level.natures.of(there.state.having(waterlogged=True)))
            level.wake(cell, level.at(cell))
        return
    if fluid == "water":
        level.destroy(cell)
    level.put(cell, _liquid(level, fluid, depth))


def _liquid(level: Level, fluid: str, depth: int) -> Nature:
    return level.natures.named(f"{fluid}[level={depth}]")


def _loss(level: Level, fluid: str) -> int:
    return 2 if fluid == "lava" and not level.hot else 1


def _is_source(nature: Nature, fluid: str) -> bool:
    return nature.fluid == fluid and not nature.level


def _open(nature: Nature) -> bool:
    """Whether running fluid can take the cell, washing away what is there."""
    return not (nature.blocks_motion or nature.state.get("waterlogged") or named(nature.state, _DAMS))


def _enters(own: Nature, side: str, other: Nature, fluid: str) -> bool:
    holds = _open(other) or (fluid == "water" and other.state.get("waterlogged") == "false")
    return holds and not _is_source(other, fluid) and _passes(own, side, other)


def _passes(own: Nature, direction: str, other: Nature) -> bool:
    return not (
        own.cube or other.cube or sturdy(own.modern, direction) or sturdy(other.modern, OPPOSITE[direction])
    )


def _hole(level: Level, cell: Cell, fluid: str) -> bool:
    under = level.at(beside(cell, "down"))
    return (under.fluid == fluid or _open(under)) and _passes(level.at(cell), "down", under)
