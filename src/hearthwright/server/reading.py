"""The exact blocks of a region, read over commands alone."""

from collections.abc import Iterable
from itertools import product

import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.geometry.masks import Mask, cells_of
from hearthwright.model.boxes import box_of, moved, size_of, slices_of, volume
from hearthwright.model.build import Build
from hearthwright.model.errors import ServerError
from hearthwright.model.layout import Box
from hearthwright.server.drifting import pattern_of
from hearthwright.server.markers import Markers, NoMarkersError, markers
from hearthwright.server.naming import Naming
from hearthwright.server.questions import COMPARED_AT_MOST, Questions, holds
from hearthwright.server.verifying import differing
from hearthwright.server.watching import UNWATCHED, Watcher
from hearthwright.server.world import World

MOST_CELLS = 2**24

_TILE = 64
_MARKED_AT_ONCE = 12_000
_FEW = 12
_EXACT_ROUNDS, _ROUNDS = 2, 5


def read_region(
    world: World,
    box: Box,
    *,
    wanted: Mask | None = None,
    likely: Iterable[BlockState] = (),
    watcher: Watcher = UNWATCHED,
) -> Build:
    """The complete states in a box of loaded chunks, verified, without their block data.

    Cells outside the mask `wanted` are left untouched. `likely` blocks are tried early, which saves trips.
    Raises ServerError for a block that cannot be named, and for a site that will not hold still.
    """
    if volume(box) > MOST_CELLS:
        message = f"The region has {volume(box):,} cells, and at most {MOST_CELLS:,} can be read at once."
        raise ServerError(message, remedy="Take it in smaller parts.")
    wanted = np.ones(size_of(box), bool) if wanted is None else wanted
    questions = Questions(world, box[0], watcher, "reading", int(wanted.sum()))
    reader, left = _Reader(questions, Naming(questions, likely), size_of(box)), wanted
    for turn in range(_ROUNDS):
        with markers(world) as made:
            reader.read(left, made)
        # Crops and fire change while they are read. After two tries, any age of theirs will do.
        exact = turn < _EXACT_ROUNDS
        left = differing(
            world, reader.build(left), box[0], watcher=watcher, exact=exact, stage="checking the backup"
        )
        if not left.any():
            return reader.build(wanted)
    x, y, z = moved(box[0], cells_of(left)[0])
    raise ServerError(
        f"The site keeps changing while it is read: {int(left.sum()):,} cells, the first at {x} {y} {z}.",
        remedy="Wait for water, fire or machines there to come to rest, and try again.",
    )


class _Reader:
    """Uniform slabs first. In other layers, whatever is not the commonest block is marked and then named."""

    def __init__(self, questions: Questions, naming: Naming, size: Cell) -> None:
        self.questions, self.naming = questions, naming
        self.grid = np.zeros(size, np.uint16)
        self.numbers = {AIR: 0}
        self.left = np.zeros(size, bool)
        self.common = AIR
        self.markers_work = True

    def build(self, wanted: Mask) -> Build:
        grid = np.where(wanted, self.grid, 0)
        used = np.bincount(grid.ravel(), minlength=len(self.numbers)) > 0
        used[0] = True
        return Build(
            name="Site",
            grid=(used.cumsum() - 1).astype(np.uint16)[grid],
            palette=tuple(state for state, kept in zip(self.numbers, used, strict=True) if kept),
            untouched=None if wanted.all() else ~wanted,
            data_version=self.questions.world.game.data_version,
        )

    def read(self, wanted: Mask, made: Markers) -> None:
        self.left = wanted.copy()
        width, height, depth = wanted.shape
        for x, z in product(range(0, width, _TILE), range(0, depth, _TILE)):
            tile = (x, 0, z), (x + _TILE - 1, height - 1, z + _TILE - 1)
            layers = self._mixed_layers(tile)
            if layers and self.markers_work and self.left[slices_of(tile)].sum() > _FEW:
                try:
                    self._by_markers(layers, made)
                    continue
                except NoMarkersError:
                    self.markers_work = False
            self._by_chains(tile)

    def _number(self, state: BlockState) -> int:
        return self.numbers.setdefault(state, len(self.numbers))

    def _state(self, cell: Cell) -> BlockState:
        if (state := self.naming.state_at(cell)) is None:
            raise self.naming.unknown(cell)
        return state

    def _cover(self, box: Box, state: BlockState) -> None:
        left = self.left[slices_of(box)]
        self.grid[slices_of(box)][left] = self._number(state)
        self.questions.done += int(left.sum())

    def _mixed_layers(self, box: Box) -> list[Box]:
        """Settles the slabs that hold one state, and gives the other layers from the bottom up."""
        if not self.left[slices_of(box)].any():
            return []
        low, high = (moved(box[0], corner) for corner in box_of(self.left[slices_of(box)]))
        box = low, high
        if volume(box) <= COMPARED_AT_MOST and self.questions.uniform(box):
            same = next(self.questions.each([holds(low, pattern_of(self.common))]))
            self.common = self.common if same else self._state(low)
            self._cover(box, self.common)
            self.left[slices_of(box)] = False
            return []
        if low[1] == high[1]:
            return [box]
        middle = (low[1] + high[1]) // 2
        lower, upper = (low, (high[0], middle, high[2])), ((low[0], middle + 1, low[2]), high)
        return self._mixed_layers(lower) + self._mixed_layers(upper)

    def _by_chains(self, box: Box) -> None:
        """Without entities: name one cell, and ask all the others whether they hold the same."""
        cells = [moved(box[0], cell) for cell in cells_of(self.left[slices_of(box)])]
        cells.sort(key=lambda cell: cell[1])
        while cells:
            state, rest = self._state(cells[0]), cells[1:]
            same = [True, *self.questions.each([holds(cell, pattern_of(state)) for cell in rest])]
            self.grid[tuple(np.array(cells)[same].T)] = self._number(state)
            self.questions.done += sum(same)
            cells = [cell for cell, found in zip(cells, same, strict=True) if not found]

    def _in_world(self, box: Box) -> Box:
        return moved(self.questions.corner, box[0]), moved(self.questions.corner, box[1])

    def _by_markers(self, layers: list[Box], made: Markers) -> None:
        corners = np.array(layers).reshape(-1, 3)
        (x0, y, z0), (x1, _, z1) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
        made.spread(self._in_world(((x0, y, z0), (x1, y, z1))))
        marked = 0
        for layer in layers:
            self.common = self._commonest(layer)
            self._cover(layer, self.common)
            marked += made.mark(self._in_world(layer), pattern_of(self.common))
            if marked >= _MARKED_AT_ONCE or layer is layers[-1]:
                self._name_marked(made, marked)
                marked = 0

    def _commonest(self, layer: Box) -> BlockState:
        """A guess, on which only the number of markers depends."""
        if self.questions.filled(layer) < volume(layer) * 0.6:
            return AIR
        (x0, y, z0), (x1, _, z1) = layer
        spots = [(x0 + (x1 - x0) * i // 4, y, z0 + (z1 - z0) * k // 4) for i, k in ((2, 2), (1, 3), (3, 1))]
        if self.common != AIR and any(
            self.questions.each([holds(at, pattern_of(self.common)) for at in spots])
        ):
            return self.common
        return self.naming.state_at(spots[0]) or AIR

    def _local(self, cells: NDArray[np.intp]) -> NDArray[np.intp]:
        """Without the cells outside the region, which only another reader's markers can be in."""
        cells = cells - self.questions.corner
        return cells[((cells >= 0) & (cells < self.grid.shape)).all(axis=1)]

    def _name_marked(self, made: Markers, marked: int) -> None:
        """Block by block. What a lost command leaves wrong here, the verification finds."""
        choosy, named = False, list[str]()
        for _ in range(2 * marked + 2):
            samples = self._local(made.matching(None) if choosy else made.any())
            if not len(samples := samples[self.left[tuple(samples.T)]] if choosy else samples):
                break
            x, y, z = samples[0].tolist()
            if (name := self.naming.name_at((x, y, z))) is None:
                if self.left[x, y, z]:
                    raise self.naming.unknown((x, y, z))
                choosy = True  # a mod's block that nobody asked for: from now on, sample only the wanted
            elif named.count(name) > _ROUNDS:
                break
            else:
                named.append(name)
                self._read_block(made, name)
        else:
            choosy = True
        if choosy or len(samples):
            made.unmark_all()

    def _read_block(self, made: Markers, name: str) -> None:
        """All marked cells of one block, a property at a time."""
        if not len(cells := self._local(made.matching(name))):
            return
        places = np.unique(np.ravel_multi_index(tuple(cells.T), self.grid.shape))
        choices = self.naming.choices(name)
        chosen = np.full((len(places), len(choices) + 1), -1)
        for column, (key, values) in enumerate(choices.items()):
            for index, value in enumerate(values[:-1]):
                if (chosen[:, column] >= 0).all():
                    break
                self.questions.report()
                some = self._local(made.matching(f"{name}[{key}={value}]"))
                chosen[np.isin(places, np.ravel_multi_index(tuple(some.T), self.grid.shape)), column] = index
        rows, inverse = np.unique(chosen, axis=0, return_inverse=True)
        states = (
            BlockState(
                name,
                tuple((key, values[at]) for (key, values), at in zip(choices.items(), row, strict=False)),
            )
            for row in rows.tolist()
        )
        numbers = np.array([self._number(state) for state in states])[inverse.ravel()]
        asked = self.left.flat[places]
        self.grid.flat[places[asked]] = numbers[asked]
        made.unmark(name)
