"""Which cells of the world differ from a Build. Nothing here changes the world."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from hearthwright.blocks.games import Game
from hearthwright.blocks.registry import registry
from hearthwright.blocks.sides import Cell
from hearthwright.commands.differences import may_hold_data
from hearthwright.commands.java import state_text
from hearthwright.geometry.masks import Mask, neighbour
from hearthwright.model.boxes import moved, slices_of
from hearthwright.model.build import Build
from hearthwright.model.layout import Box
from hearthwright.server.air import air_boxes, halves
from hearthwright.server.block_data import shows
from hearthwright.server.drifting import accepted, buries, covers, pattern_of, restless
from hearthwright.server.questions import Questions, holds, repeats
from hearthwright.server.repeats import UNIQUE, repeats_in
from hearthwright.server.watching import UNWATCHED, Watcher
from hearthwright.server.world import World

_WORTH_HALVING = 8
_HOPELESS_SHARE = 0.25
_FAIR_SAMPLE = 40
_CLAUSE_BYTES = len(" if block ~10 ~10 ~10 ")
_LAYER_SIDE = 181


def differing(
    world: World,
    build: Build,
    corner: Cell,
    *,
    watcher: Watcher = UNWATCHED,
    exact: bool = False,
    data: bool = True,
    stage: str = "verifying",
) -> Mask:
    """The cells that are not as in a Build whose lowest cell is at `corner`. Their chunks must be loaded.

    Untouched cells are not looked at. What the game changes by itself counts only if `exact`.
    With `data`, a block also differs if it lacks the text or the items that the Build gives it.
    """
    specified = np.ones(build.size, bool) if build.untouched is None else ~build.untouched
    total = int(specified.sum())
    questions = Questions(world, corner, watcher, stage, total)
    wrong = _Proof(questions, build, specified, exact).wrong_cells()
    for cell, tags in build.block_entities.items() if data else ():
        if specified[cell] and not wrong[cell] and may_hold_data(build[cell]):
            questions.report()
            wrong[cell] = not shows(world, moved(corner, cell), build[cell], tags, build.data_version)
    watcher.step(stage, total, total)
    return wrong


def _kinds(build: Build, game: Game, exact: bool) -> tuple[NDArray[np.int32], list[tuple[str, ...]]]:
    """A number for each cell, and for each number the patterns that will do."""
    setting = neighbour(build.map(covers), "up") + 2 * neighbour(build.map(buries), "up").astype(np.int32)
    codes = build.grid.astype(np.int32) * 4 + setting
    numbers: dict[tuple[object, tuple[str, ...]], int] = {}
    table = np.zeros(len(build.palette) * 4, np.int32)
    for code in np.flatnonzero(np.bincount(codes.ravel())).tolist():
        state = registry(game).complete(build.palette[code // 4])
        state_text(state, game)  # refuses what must not reach a command
        loose = accepted(state, covered=bool(code & 1), buried=bool(code & 2))
        table[code] = numbers.setdefault((state, (pattern_of(state),) if exact else loose), len(numbers))
    return table[codes], [patterns for _, patterns in numbers]


class _Proof:
    """Each cell is tested alone, or repeats an earlier cell, or is air in a box whose blocks are counted."""

    def __init__(self, questions: Questions, build: Build, specified: Mask, exact: bool) -> None:
        self.questions, self.specified = questions, specified
        self.kinds, self.patterns = _kinds(build, questions.world.game, exact)
        self.air = specified & np.array([each[0] == "air" for each in self.patterns])[self.kinds]
        self.alone = ~specified | build.map(
            lambda state: may_hold_data(state) or (not exact and restless(state))
        )
        self.wrong = np.zeros(build.size, bool)
        self.open = specified.copy()
        """The cells that have no verdict yet."""
        self.empty = np.zeros(build.size, bool)
        self.taken = np.zeros(build.size, bool)
        """The cells known to hold plain air, and those known to hold anything else."""

    def wrong_cells(self) -> Mask:
        boxes = air_boxes(self.air, self.specified)
        counted = np.zeros_like(self.air)
        for box in boxes:
            counted[slices_of(box)] = self.air[slices_of(box)]
        sources = np.arange(counted.size)
        if self._mostly_wrong():
            self._settle_empty_layers()
        else:
            sources = self._compare(self.open & ~counted)
        self._test(self.open & ~counted)
        self._inherit(sources)
        for box in boxes:
            self._count(box)
        self._test(self.open)
        self._inherit(sources)
        return self.wrong

    def _mostly_wrong(self) -> bool:
        """By a sample. Repeats would then mostly fail, at a trip or more for each."""
        solid, sample = np.flatnonzero(self.specified & ~self.air), np.zeros_like(self.air)
        if len(solid):
            sample.flat[np.random.default_rng(0).choice(solid, _FAIR_SAMPLE)] = True
        self._test(sample)
        return bool(self.wrong.sum() > _HOPELESS_SHARE * sample.sum())

    def _compare(self, wanted: Mask) -> NDArray[np.intp]:
        """Settles what repeats earlier cells. Gives for each cell the first that it is proven to equal."""
        costs = [_CLAUSE_BYTES + len(patterns[0]) for patterns in self.patterns]
        planned = repeats_in(np.where(self.alone, UNIQUE, self.kinds), wanted, costs)
        answers = self.questions.each([repeats(each.box, each.source) for each in planned])
        sources, failed = np.arange(wanted.size), 0
        strides = np.array(sources.reshape(wanted.shape).strides) // sources.itemsize
        for number, (repeat, passed) in enumerate(zip(planned, answers, strict=True)):
            if passed:
                sources[repeat.cells] += np.subtract(repeat.source, repeat.box[0]) @ strides
                self._settle(repeat.cells)
            elif (failed := failed + 1) > _FAIR_SAMPLE + _HOPELESS_SHARE * number:
                break
        while not np.array_equal(further := sources[sources], sources):
            sources = further
        return sources

    def _inherit(self, sources: NDArray[np.intp]) -> None:
        """A cell that equals another has its verdict."""
        for mask in (self.wrong, self.empty, self.taken):
            mask.flat[:] = mask.ravel()[sources]

    def _settle(self, cells: NDArray[np.intp]) -> None:
        self.open.flat[cells] = False
        self.questions.done += len(cells)

    def _ask(self, cells: NDArray[np.intp], patterns: Sequence[str], expecting: bool) -> Mask:
        places = np.transpose(np.unravel_index(cells, self.kinds.shape)).tolist()
        clauses = [holds(cell, pattern) for cell, pattern in zip(places, patterns, strict=True)]
        return np.fromiter(self.questions.each(clauses, expecting=expecting), bool, len(clauses))

    def _test(self, mask: Mask) -> None:
        """Cell by cell, those of one kind and layer together, since they tend to be wrong together."""
        cells = np.flatnonzero(mask)
        heights = np.unravel_index(cells, mask.shape)[1]
        cells = cells[np.lexsort((heights, self.kinds.flat[cells]))]
        for start in range(0, len(cells), 2000):
            batch = left = cells[start : start + 2000]
            self.wrong.flat[batch] = True
            for turn in range(max(map(len, self.patterns))):
                left = left[np.array([len(each) > turn for each in self.patterns])[self.kinds.flat[left]]]
                patterns = [self.patterns[kind][turn] for kind in self.kinds.flat[left].tolist()]
                matched = self._ask(left, patterns, turn == 0)
                plain = self.air.flat[left] & (turn == 0)
                self.wrong.flat[left[matched]] = False
                self.empty.flat[left[matched & plain]] = True
                self.taken.flat[left[matched != plain]] = True
                left = left[~matched]
            self._settle(batch)

    def _settle_empty_layers(self) -> None:
        width, height, depth = self.kinds.shape
        for x, y, z in product(range(0, width, _LAYER_SIDE), range(height), range(0, depth, _LAYER_SIDE)):
            box = (x, y, z), (min(x + _LAYER_SIDE, width) - 1, y, min(z + _LAYER_SIDE, depth) - 1)
            within = slices_of(box)
            if (left := self.open[within]).sum() > _FAIR_SAMPLE and not self.questions.filled(box):
                self.wrong[within] |= left & ~self.air[within]
                self.empty[within] = True
                self.questions.done += int(left.sum())
                self.open[within] = False

    def _count(self, box: Box, filled: int | None = None) -> None:
        """Settles the air of a box by the number of blocks in it. What is left open is tested singly."""
        within = slices_of(box)
        if not (left := self.open[within].copy()).any():
            return
        if filled is None:
            filled = self.questions.filled(box)
            self._learn_emptiness(box, filled)
        strays, suspects = filled - int(self.taken[within].sum()), int(left.sum())
        if strays == 0:
            self.empty[within] |= left
            self.open[within] = False
            self.questions.done += suspects
        elif 0 < strays < suspects / 2 and suspects > _WORTH_HALVING:
            first, second = halves(box, left)
            some = self.questions.filled(first)
            self._count(first, some)
            self._count(second, filled - some)

    def _learn_emptiness(self, box: Box, filled: int) -> None:
        """A wrong block may be air or not, and a count means nothing until that is known."""
        unknown = np.zeros_like(self.open)
        unknown[slices_of(box)] = ~(self.open | self.empty | self.taken)[slices_of(box)]
        cells = np.flatnonzero(unknown)
        cells = cells[np.argsort(np.unravel_index(cells, unknown.shape)[1], kind="stable")]
        plain = self._ask(cells, ["air"] * len(cells), True) if filled else np.ones(len(cells), bool)
        self.empty.flat[cells], self.taken.flat[cells] = plain, ~plain
