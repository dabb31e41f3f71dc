"""What time does to blocks: the ticks that they booked, and the random ones."""

from collections.abc import Iterable

import numpy as np

from hearthwright.blocks.kinds import LOG, named
from hearthwright.blocks.light import BRIGHTEST, opacity
from hearthwright.blocks.sides import STEP, Cell, Column, beside
from hearthwright.blocks.state import BlockState
from hearthwright.blocks.support import LEAF_REACH
from hearthwright.model.boxes import moved
from hearthwright.sandbox.fluids import flow
from hearthwright.sandbox.level import Level
from hearthwright.sandbox.loot import Drop
from hearthwright.sandbox.natures import Nature
from hearthwright.sandbox.reshaping import supported
from hearthwright.sandbox.tags import tag_members

_ADRIFT = LEAF_REACH + 1
_MOST_DRAWS = 20 * 16**3
"""By twenty ticks to a cell, all that would wither has."""
_KEEPS_FARMLAND = "wheat|carrots|potatoes|beetroots|.*_crop|.*(melon|pumpkin)_stem|torchflower"
_ANSWERS = ("grass_block", "mycelium", "farmland")


def run_booked(level: Level, count: int) -> None:
    end = level.time + count
    while level.agenda and (now := min(level.agenda)) <= end:
        level.time = now
        for cell in level.agenda.pop(now):
            if level.booked.get(cell) == now:
                del level.booked[cell]
                _booked_tick(level, cell, level.at(cell))
    level.time = end


def run_random(level: Level, chunks: Iterable[Column], draws: int, dice: np.random.Generator) -> None:
    """`draws` cells in each section get a tick. Nothing grows or spreads here: things only wither."""
    layers = level.heights[1] - level.heights[0] + 1
    for chunk_x, chunk_z in sorted(chunks):
        grid = level.chunk((chunk_x, chunk_z))
        places = dice.integers(grid.size, size=min(draws, _MOST_DRAWS) * layers // 16)
        for place in places[level.natures.table("withers", _withers)[grid.take(places)]].tolist():
            x, y = divmod(place >> 4, layers)
            cell = chunk_x * 16 + x, level.heights[0] + y, chunk_z * 16 + (place & 15)
            if _withers(own := level.at(cell)):
                _random_tick(level, cell, own)


def _booked_tick(level: Level, cell: Cell, own: Nature) -> None:
    if own.leaves:
        distance = min(_ADRIFT, 1 + min(_distance(level.at(beside(cell, way))) for way in STEP))
        if distance != _distance(own):
            level.put(cell, level.natures.of(own.state.having(distance=distance)))
    elif own.tilled:
        above = level.at(beside(cell, "up"))
        if above.solid and not above.name.endswith("_fence_gate"):
            level.put(cell, level.natures.named("dirt"))
    elif own.coral and not own.fluid:
        if not any(level.at(beside(cell, way)).fluid == "water" for way in STEP):
            level.put(cell, level.natures.of(BlockState(f"dead_{own.name}", own.state.properties)))
    elif own.falls and not supported(level, cell, own):
        _fall(level, cell, own)
    elif own.breaks_later and not supported(level, cell, own):
        level.destroy(cell)
    if own.fluid and level.at(cell).fluid:
        flow(level, cell, level.at(cell))


def _distance(nature: Nature) -> int:
    if nature.leaves:
        return int(nature.state.get("distance"))
    return 0 if named(nature.state, LOG) else _ADRIFT


def _fall(level: Level, cell: Cell, own: Nature) -> None:
    """It lands in the same tick. Where something is in its way, such as a torch or a slab, it breaks."""
    level.put(cell, level.natures.air)
    while not (under := level.at(beside(cell, "down"))).solid:
        if under is level.natures.void and cell[1] <= level.heights[0]:
            return
        cell = beside(cell, "down")
    there = level.at(cell)
    gives_way = there.name in (tag_members("replaceable", level.natures.game) or ())
    if gives_way and not (under.name.endswith("_slab") and under.state.get("type") == "bottom"):
        hardens = there.fluid == "water" and own.name.endswith("_powder")
        level.put(cell, level.natures.named(own.name.removesuffix("_powder")) if hardens else own)
    else:
        level.drops.append(Drop(cell, own.state.id))


def _withers(nature: Nature) -> bool:
    adrift = nature.leaves and nature.state.get("persistent") == "false" and _distance(nature) == _ADRIFT
    return adrift or nature.name in _ANSWERS


def _random_tick(level: Level, cell: Cell, own: Nature) -> None:
    above, dirt = level.at(beside(cell, "up")), level.natures.named("dirt")
    if own.leaves:
        level.destroy(cell)
    elif own.name != "farmland":
        if above.air:
            return
        drowned = above.fluid and above.level in (0, 8)
        shaded = opacity(above.modern) >= BRIGHTEST or (
            named(above.state, ".*_(slab|stairs)")
            and "bottom" in (above.state.get("type"), above.state.get("half"))
        )
        if drowned or shaded:
            level.put(cell, dirt)
    else:
        around = level.read((moved(cell, (-4, 0, -4)), moved(cell, (4, 1, 4))))
        watered = level.natures.table("watery", lambda nature: nature.fluid == "water")[around].any()
        moisture = int(own.state.get("moisture"))
        if watered or moisture:
            level.put(cell, level.natures.of(own.state.having(moisture=7 if watered else moisture - 1)))
        elif not named(above.state, _KEEPS_FARMLAND):
            level.put(cell, dirt)
