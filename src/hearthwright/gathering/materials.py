"""What a survival player must gather for a Build."""

from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np

from hearthwright.blocks.games import Game, game_of
from hearthwright.blocks.items import items
from hearthwright.blocks.kinds import named
from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import BlockState
from hearthwright.gathering.listing import SHULKER_SLOTS, Flag, MaterialList, MaterialRow
from hearthwright.gathering.placing import (
    LIT,
    UNOBTAINABLE,
    block_items,
    entity_items,
    holds_water,
    is_second_half,
)
from hearthwright.gathering.recipes import commonest_wood, reduced
from hearthwright.model.build import Build
from hearthwright.translation.states import spelt_for

_CELLS_AT_ONCE = 1 << 20  # counting widens each to eight bytes
_CONTENTS = ("Items", "Item", "item", "Book", "RecordItem", "equipment", "ArmorItems", "HandItems")
_FLAG_NOTES: dict[Flag, str] = {
    "unobtainable": "Items flagged unobtainable cannot be gathered and placed in survival.",
    "unknown": "Items flagged unknown are not in Java {}. Each is taken to be its own item, in stacks of 64.",
}


def materials(build: Build, *, raw: bool = False) -> MaterialList:
    """The items that place the Build's blocks and fittings; with `raw`, what is found to make them from."""
    game = game_of(build.data_version)
    states = _count_states(build, game)
    entities = Counter(found for tags in build.entities for found in entity_items(tags))
    wanted = _items_for(states)
    wanted.update({name: count for (name, placed), count in entities.items() if placed})

    notes = list(_left_out(build, states, entities))
    if wanted["water_bucket"] > 2:
        boxes = wanted["water_bucket"] // SHULKER_SLOTS
        saving = f", which saves {boxes:,} of the boxes" * bool(boxes)
        notes.append(f"Each source of water counts as a bucket. Two make a pool that never runs dry{saving}.")
    if raw:
        wood = commonest_wood(wanted, game)
        wanted = reduced(wanted, game, wood)
        notes.append("Yields are a crafting table's, not a stonecutter's. Fuel and tools are not counted.")
        notes.append(f"Where any wood will do, as for sticks, it is {wood.replace('_', ' ')}.")
    rows = sorted((_row(*each, game) for each in wanted.items()), key=lambda row: (-row.count, row.item))
    flags = {row.flag for row in rows}
    notes += [note.format(game.name) for flag, note in _FLAG_NOTES.items() if flag in flags]
    return MaterialList(rows=tuple(rows), game=game.name, raw=raw, notes=tuple(notes))


def _count_states(build: Build, game: Game) -> Counter[BlockState]:
    cells, counts = build.grid.ravel("K"), np.zeros(len(build.palette), np.int64)
    for start in range(0, cells.size, _CELLS_AT_ONCE):
        counts += np.bincount(cells[start : start + _CELLS_AT_ONCE], minlength=len(counts))
    states: Counter[BlockState] = Counter()
    for state, count in zip(build.palette, counts.tolist(), strict=True):
        if count:
            states[registry(game).complete(spelt_for(state, build.data_version, game))] += count
    return states


def _items_for(states: Counter[BlockState]) -> Counter[str]:
    """Of two halves the more numerous counts, so that a door cut by the edge of the box is not lost."""
    wanted: Counter[str] = Counter()
    halves: dict[str, tuple[Counter[str], Counter[str]]] = {}
    for state, count in states.items():
        half = halves.setdefault(state.name, (Counter(), Counter()))[is_second_half(state)]
        half.update({item: each * count for item, each in block_items(state).items()})
        if holds_water(state):
            wanted["water_bucket"] += count
    for first, second in halves.values():
        wanted.update(first | second)
    return wanted


def _left_out(
    build: Build, states: Counter[BlockState], entities: Counter[tuple[str, bool]]
) -> Iterator[str]:
    if any(named(state, LIT) for state in states):
        yield "Fire and portals need flint and steel, which is not listed."
    holders = (*build.block_entities.values(), *build.entities)
    if any(_holds_item(tags.get(key)) for tags in holders for key in _CONTENTS):
        yield "What lies in containers, frames and stands is not counted."
    if others := [f"{name} ({count})" for (name, placed), count in sorted(entities.items()) if not placed]:
        yield f"These entities are not counted: {', '.join(others)}."


def _holds_item(tag: object) -> bool:
    return any(isinstance(slot, Mapping) and slot for slot in (tag if isinstance(tag, list) else [tag]))


def _row(name: str, count: int, game: Game) -> MaterialRow:
    block, item = BlockState(name), items(game).get(name)
    flag: Flag | None = "unobtainable" if named(block, UNOBTAINABLE) else None
    if item:
        return MaterialRow(item=block.id, name=item.title, count=count, stack_size=item.stack_size, flag=flag)
    title = name.rpartition(":")[2].replace("_", " ").title()
    flag = flag if name in registry(game) else None
    return MaterialRow(item=block.id, name=title, count=count, stack_size=64, flag=flag or "unknown")
