"""Changing blocks as the game does: block entities, the neighbours' answers, drops and booked ticks."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np

from hearthwright.blocks.sides import OPPOSITE, SIDES, STEP, Cell, beside
from hearthwright.geometry.masks import Mask
from hearthwright.model.boxes import with_rim
from hearthwright.model.layout import Box
from hearthwright.sandbox.block_data import Data, Tags, contents, emptied, loaded
from hearthwright.sandbox.chunks import INNER, Chunks, Numbers, cells_of, touching
from hearthwright.sandbox.loot import Drop, loot
from hearthwright.sandbox.natures import Nature, Natures
from hearthwright.sandbox.reshaping import UPDATE_ORDER, reshaped

_AROUND = tuple((*STEP[direction], OPPOSITE[direction]) for direction in UPDATE_ORDER)
_DEEPEST = 200
"""The game stops a chain of updates at 512, which Python's stack would not hold."""
_CORAL_DIES = 60


class Level(Chunks):
    """Chunks in which blocks answer to each other."""

    def __init__(
        self,
        natures: Natures,
        heights: tuple[int, int],
        generate: Callable[[int, int], Numbers],
        *,
        version: int,
        hot: bool,
    ) -> None:
        super().__init__(natures, heights, generate)
        self.version = version
        self.hot = hot
        """Lava runs faster and further in the Nether."""
        self.data: dict[Cell, Data] = {}
        """Block entities. One is replaced, never edited, so two cells may share it."""
        self.drops: list[Drop] = []
        self.tile_drops = True
        self.time = 0
        self.agenda: defaultdict[int, list[Cell]] = defaultdict(list)
        self.booked: dict[Cell, int] = {}

    def put(
        self, cell: Cell, new: Nature, *, updates: bool = True, hooks: bool = True, depth: int = 0
    ) -> bool:
        """Whether the block changed. Without `hooks`, sand and water stay until a neighbour changes."""
        old = self.at(cell)
        if old is new or not self.heights[0] <= cell[1] <= self.heights[1]:
            return False
        self.store(cell, new)
        if old.name != new.name:
            if old.has_data:
                del self.data[cell]
            if new.has_data:
                self.load(cell, {})
        if new.waits and hooks and (new.liquid or new.falls or new.coral):
            self.wake(cell, new)
        if updates and depth < _DEEPEST:
            x, y, z = cell
            for dx, dy, dz, back in _AROUND:
                near = x + dx, y + dy, z + dz
                other = self.at(near)
                if other.watches or other.waits:
                    self.notify(near, other, back, depth + 1)
        return True

    def notify(self, cell: Cell, own: Nature, direction: str, depth: int = 0) -> None:
        """Tell a block that its neighbour in that direction has changed."""
        if own.waits and (direction == "up" or not own.tilled):
            self.wake(cell, own)
        if direction in own.watches:
            new = reshaped(self, cell, own, direction, self.version)
            if new.air:
                self.destroy(cell, depth)
            elif new is not own:
                self.put(cell, new, depth=depth)

    def destroy(self, cell: Cell, depth: int = 0) -> bool:
        old = self.at(cell)
        if old.air:
            return False
        if self.tile_drops and (item := loot(old.state)):
            self.drops.append(Drop(cell, item))
        self.spill(cell)
        left = old if old.liquid else self.natures.named("water") if old.fluid else self.natures.air
        return self.put(cell, left, depth=depth)

    def spill(self, cell: Cell) -> None:
        """A container's contents fall out, whatever the gamerule says of drops."""
        if cell in self.data and not self.at(cell).name.endswith("shulker_box"):
            for stack in contents(self.data[cell]):
                count = stack.get("count", stack.get("Count", 1))
                self.drops.append(Drop(cell, str(stack["id"]), int(count)))

    def wake(self, cell: Cell, own: Nature) -> None:
        """Book the tick at which the block will flow, fall, wither or count its way to a log."""
        if own.fluid == "lava":
            if any(self.at(beside(cell, side)).fluid == "water" for side in (*SIDES, "up")):
                self.put(cell, self.natures.named("cobblestone" if own.level else "obsidian"))
                return
            delay = 10 if self.hot else 30
        else:
            delay = 5 if own.fluid else 2 if own.falls else _CORAL_DIES if own.coral else 1
        self.book(cell, self.time + delay)

    def book(self, cell: Cell, due: int) -> None:
        if due < self.booked.get(cell, due + 1):
            self.booked[cell] = due
            self.agenda[due].append(cell)

    def load(self, cell: Cell, tags: Tags) -> None:
        own = self.at(cell)
        if own.has_data:
            self.data[cell] = loaded(own.state, tags, self.version)

    def empty(self, cell: Cell) -> None:
        if cell in self.data and contents(self.data[cell]):
            self.data[cell] = emptied(self.at(cell).state, self.data[cell], self.version)

    def put_quiet(
        self, box: Box, new: Numbers | int, where: Mask, *, updates: bool = True
    ) -> tuple[int, Mask]:
        """Write at once all those cells for which order cannot matter.

        Gives how many of them changed, and the cells that are left to be placed one by one.
        """
        table, wide = self.natures.table, with_rim(box)
        before = self.read(wide)
        after = before.copy()
        np.copyto(after[INNER], new, where=where)
        lively, has_data, waits = table("lively"), table("has_data"), table("waits")
        slow = has_data[before[INNER]] | has_data[after[INNER]]
        if updates and (restless := lively[before] | lively[after]).any():
            slow |= (touching(restless) & (restless | (before != after)))[INNER]
        slow &= where
        np.copyto(after[INNER], before[INNER], where=slow)
        changed = after != before
        self.write(box, new, changed[INNER])
        if updates and (waiting := waits[after]).any():
            for cell in cells_of(waiting & touching(changed), wide[0]):
                self.wake(cell, self.at(cell))
        return int(np.count_nonzero(changed)), slow
