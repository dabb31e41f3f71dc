"""The cells of a Build that go into structures: repeated parts, and what Bedrock's commands cannot place."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import floor

import numpy as np

from hearthwright.blocks.kinds import named, wet
from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import AIR
from hearthwright.blueprint.plans.repeats import Part, repeats_of
from hearthwright.commands.differences import may_hold_data
from hearthwright.commands.ordering import holds_in, pairs_in
from hearthwright.commands.placement import Placement, Stage
from hearthwright.formats.contents import entity_at, position_of
from hearthwright.formats.mcstructure import LARGEST
from hearthwright.geometry.masks import Mask
from hearthwright.model.boxes import as_cell, between
from hearthwright.model.build import Build
from hearthwright.translation.bedrock_block_entities import needs_block_entity

_REPEATABLE = (Stage.SOLIDS, Stage.LEAVES, Stage.CONNECTING, Stage.ATTACHMENTS)
_GROUND = "(coarse_|rooted_)?dirt|grass_block|dirt_path|podzol|stone|.*_ore"
_LONGEST_PART = 12


@dataclass(frozen=True)
class Module:
    """A structure, and the lowest corner of each place where it goes."""

    word: str
    build: Build
    places: tuple[Cell, ...]


def repeated(build: Build, placements: Sequence[Placement]) -> tuple[list[Module], list[Placement]]:
    """The repeated parts, which can go in as soon as the other solids stand, and the other placements."""
    chosen = [number for number, each in enumerate(placements) if _repeatable(each)]
    groups = repeats_of(_parts(build, placements, chosen))
    modules, taken = [], set[int]()
    for copies in groups:
        boxes = [[placements[chosen[number]] for number in copy] for copy in copies]
        taken.update(chosen[number] for copy in copies for number in copy)
        cells = np.zeros(build.size, bool)
        for box in boxes[0]:
            cells[box.slices] = True
        commonest = Counter(box.state.name for box in boxes[0]).most_common(1)[0][0]
        places = sorted(as_cell(np.min([box.low for box in copy], axis=0)) for copy in boxes)
        modules.append(Module(commonest, _cut(build, cells)[0], tuple(places)))
    return modules, [each for number, each in enumerate(placements) if number not in taken]


def _repeatable(box: Placement) -> bool:
    small = max(between(box.low, box.high)) < _LONGEST_PART
    return small and box.stage in _REPEATABLE and not (named(box.state, _GROUND) or may_hold_data(box.state))


def _parts(build: Build, placements: Sequence[Placement], chosen: Sequence[int]) -> list[Part]:
    """What rests on a block that goes in later rests on a part that does not exist, and so joins no group."""
    standing, later = -1, -2
    owner = np.full(build.size, standing)
    for box in placements:
        if Stage.SOLIDS < box.stage < Stage.DATA:
            owner[box.slices] = later
    for part, number in enumerate(chosen):
        owner[placements[number].slices] = part
    grid = build.grid.astype(np.intp, order="C")
    holds, rests = holds_in(grid, build.palette, owner >= 0, grid), defaultdict[int, set[int]](set)
    for part, holder in zip(owner.flat[holds.cell].tolist(), owner.flat[holds.holder].tolist(), strict=True):
        rests[part] |= {holder} - {part, standing}
    boxes = (placements[number] for number in chosen)
    return [Part(box.low, box.high, box.state, frozenset(rests[part])) for part, box in enumerate(boxes)]


def fitted_cells(build: Build) -> Mask:
    """Blocks with data or water in them, their other halves, and all that they hold up."""
    grid, everywhere = build.grid.astype(np.intp, order="C"), np.ones(build.size, bool)
    fitted = build.map(lambda state: needs_block_entity(state) or (wet(state) and state.name != "water"))
    for cell in build.block_entities:
        fitted[cell] = True
    holds, pairs = holds_in(grid, build.palette, everywhere, grid), pairs_in(grid, build.palette, everywhere)
    cells = np.concatenate([holds.cell, pairs.first, pairs.second])
    holders = np.concatenate([holds.holder, pairs.second, pairs.first])
    while (loose := fitted.flat[holders] & ~fitted.flat[cells]).any():
        fitted.flat[cells[loose]] = True
    return fitted


def fittings(build: Build, fitted: Mask) -> Iterator[Module]:
    """Those cells and the entities, in structures of a size that the game takes."""
    homes = [
        as_cell(np.clip([floor(at) for at in position_of(tags)], 0, np.subtract(build.size, 1)))
        for tags in build.entities
    ]
    for x in range(0, build.size[0], LARGEST[0]):
        for z in range(0, build.size[2], LARGEST[2]):
            tile = np.zeros(build.size, bool)
            tile[x : x + LARGEST[0], :, z : z + LARGEST[2]] = True
            within = {number: home for number, home in enumerate(homes) if tile[home]}
            if within or (fitted & tile).any():
                part, low = _cut(build, fitted & tile, within)
                yield Module("fittings", part, (low,))


def _cut(build: Build, cells: Mask, entities: dict[int, Cell] | None = None) -> tuple[Build, Cell]:
    """Those cells and entities alone, in the smallest box, and its lowest corner."""
    points = np.array([*np.argwhere(cells), *(entities or {}).values()])
    low = as_cell(points.min(axis=0))
    box = tuple(map(slice, low, points.max(axis=0) + 1))
    used, grid = np.unique(np.where(cells[box], build.grid[box].astype(int), -1), return_inverse=True)
    shift = int(used[0] >= 0)
    part = Build(
        grid=(grid.reshape(cells[box].shape) + shift).astype(np.uint16),
        palette=(AIR, *(build.palette[number] for number in used if number >= 0)),
        untouched=None if cells[box].all() else ~cells[box],
        block_entities={
            between(low, cell): tags for cell, tags in build.block_entities.items() if cells[cell]
        },
        entities=tuple(
            entity_at(build.entities[number], np.subtract(position_of(build.entities[number]), low))
            for number in entities or ()
        ),
        data_version=build.data_version,
    )
    return part, low
