"""One dimension of the sandbox: what the block commands do, without their syntax, limits or replies."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from hearthwright.blocks.block_entities import block_entity_id
from hearthwright.blocks.games import DEFAULT_GAME, Game, game_named
from hearthwright.blocks.sides import Cell, Column
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.geometry.masks import Mask
from hearthwright.model.boxes import between, moved, size_of
from hearthwright.model.build import Build
from hearthwright.model.errors import TranslationError
from hearthwright.model.layout import Box as Box
from hearthwright.sandbox import copying, ticking
from hearthwright.sandbox.block_data import Tags, as_tag, same_tags
from hearthwright.sandbox.chunks import INNER, Numbers, box_at, cells_of
from hearthwright.sandbox.level import Level
from hearthwright.sandbox.loot import Drop
from hearthwright.sandbox.natures import Nature, natures
from hearthwright.sandbox.reshaping import fitted
from hearthwright.sandbox.tags import Filter
from hearthwright.sandbox.terrain import generator

OVERWORLD, NETHER, END = "minecraft:overworld", "minecraft:the_nether", "minecraft:the_end"

TYPED_PROPERTIES_WIN = 4189
"""1.21.4: the properties that a command spells out are no longer refitted to the neighbours."""
STRICT_PLACING = 4325
"""1.21.5: commands take `strict`, and no longer empty a container that they leave standing."""

HEIGHTMAPS: dict[str, Callable[[Nature], bool]] = {
    "world_surface": lambda block: not block.air,
    "ocean_floor": lambda block: block.blocks_motion,
    "motion_blocking": lambda block: block.blocks_motion or bool(block.fluid),
    "motion_blocking_no_leaves": lambda block: (
        (block.blocks_motion or bool(block.fluid)) and not block.leaves
    ),
}
_FEW = 12
"""Up to this many cells are quicker placed one by one than as an array."""


class Dimension:
    """A state may leave out properties, as in a command. One that the game lacks raises ValueError."""

    def __init__(
        self,
        name: str = OVERWORLD,
        game: Game | str = DEFAULT_GAME,
        terrain: str = "flat",
        *,
        seed: int = 0,
        data_version: int | None = None,
    ) -> None:
        self.name = name if ":" in name else f"minecraft:{name}"
        self.game = game if isinstance(game, Game) else game_named(game)
        self.heights = (0, 255) if self.name in (NETHER, END) else (-64, 319)
        """The lowest and the highest y that can hold a block."""
        self._natures = natures(self.game.name)
        land = generator(terrain, self.name, self._natures, self.heights, seed)
        self.version = data_version or self.game.data_version
        self.level = Level(self._natures, self.heights, land, version=self.version, hot=self.name == NETHER)
        self.level.has_sky = self.name not in (NETHER, END)
        self._dice = np.random.default_rng(abs(seed))

    @property
    def drops(self) -> list[Drop]:
        """Every item that has fallen to the ground."""
        return self.level.drops

    @property
    def tile_drops(self) -> bool:
        return self.level.tile_drops

    @tile_drops.setter
    def tile_drops(self, value: bool) -> None:
        self.level.tile_drops = value

    def inside(self, cell: Cell) -> bool:
        x, y, z = cell
        return self.heights[0] <= y <= self.heights[1] and all(
            -30_000_000 <= at < 30_000_000 for at in (x, z)
        )

    def get(self, cell: Cell) -> BlockState:
        return self.level.at(cell).state

    def block_data(self, cell: Cell) -> Any:
        """A copy of the block entity as NBT, with its id and coordinates; None if there is none."""
        if cell not in self.level.data:
            return None
        place = dict(zip("xyz", cell, strict=True))
        return as_tag(self.level.data[cell] | place | {"id": block_entity_id(self.get(cell))})

    def set_block_data(self, cell: Cell, tags: Tags) -> None:
        """Replace the whole block entity with what the game would keep of these tags."""
        self.level.load(cell, tags)

    def matches(self, cell: Cell, wanted: Filter) -> bool:
        if not wanted.accepts(self.level.at(cell).state, self.game.name):
            return False
        return wanted.data is None or (cell in self.level.data and wanted.data(self.block_data(cell)))

    def where(self, box: Box, wanted: Filter) -> Mask:
        found = self._accepted(wanted, self.level.read(box))
        for cell in cells_of(found, box[0]) if wanted.data else ():
            found[between(box[0], cell)] = self.matches(cell, wanted)
        return found

    def count(self, box: Box, wanted: Filter) -> int:
        return int(np.count_nonzero(self.where(box, wanted)))

    def height(self, x: int, z: int, heightmap: str = "motion_blocking") -> int:
        """The first y above the highest block that the heightmap counts."""
        column = self.level.chunk((x >> 4, z >> 4))[x & 15, :, z & 15]
        counted = self._natures.table(heightmap, HEIGHTMAPS[heightmap])[column]
        return self.heights[0] + counted.tobytes().rfind(1) + 1

    def set(
        self,
        cell: Cell,
        state: BlockState,
        data: Tags | None = None,
        *,
        mode: str = "replace",
        strict: bool = False,
    ) -> bool:
        """Whether `setblock` would succeed. The mode is replace, keep or destroy."""
        level = self.level
        if mode == "keep" and not level.at(cell).air:
            return False
        if mode == "destroy":
            level.destroy(cell)
            if level.at(cell).air and self._natures.of(state).air:
                return True
        return self._place(cell, state, data, strict)

    def fill(
        self,
        box: Box,
        state: BlockState,
        data: Tags | None = None,
        *,
        mode: str = "replace",
        only: Filter | None = None,
        strict: bool = False,
    ) -> int:
        """How many blocks changed. The mode is replace, keep, destroy, hollow or outline."""
        level, size = self.level, size_of(box)
        where = self.where(box, only) if only else np.ones(size, bool)
        if mode == "keep":
            where &= level.having(box, "air")
        core = np.zeros(size, bool)
        core[INNER] = mode in ("hollow", "outline")
        if mode == "outline":
            where &= ~core
        count, left = 0, where
        if mode != "destroy" and where.size > _FEW:
            number = self._natures.of(state).number
            numbers = np.where(core, 0, number).astype(np.uint16) if mode == "hollow" else number
            count, left = level.put_quiet(box, numbers, where, updates=not strict)
            if only or mode == "keep":
                left = left | self._yet_to_break(box, where, strict)
        elif only or mode == "keep":
            left = where | ~core
        for cell, hollowed in zip(cells_of(left, box[0]), core.T[left.T].tolist(), strict=True):
            if (only and not self.matches(cell, only)) or (mode == "keep" and not level.at(cell).air):
                continue
            broken = mode == "destroy" and level.destroy(cell) and self.version >= STRICT_PLACING
            count += self._place(cell, AIR if hollowed else state, data, strict) or broken
        return count

    def clone(
        self,
        box: Box,
        corner: Cell,
        *,
        to: "Dimension | None" = None,
        only: Filter | None = None,
        masked: bool = False,
        move: bool = False,
        strict: bool = False,
    ) -> int:
        """How many blocks were copied, changed or not."""
        where = self.where(box, only) if only else np.ones(size_of(box), bool)
        if masked:
            where &= ~self.level.having(box, "air")
        return copying.clone(self.level, box, (to or self).level, corner, where, move=move, strict=strict)

    def compare(self, box: Box, corner: Cell, *, masked: bool = False) -> int | None:
        """How many cells were compared, or None if a state or a block entity differs."""
        return copying.compare(self.level, box, corner, masked=masked)

    def place_template(self, build: Build, corner: Cell, *, strict: bool = False) -> bool:
        """The blocks of `place template`; False if the template holds nothing. An unknown block is air."""
        listed = self._listed(build, corner)
        numbers = np.array([self._number_or_air(state) for state in build.palette], np.uint16)[build.grid]
        copying.place_template(self.level, corner, numbers, listed, build.block_entities, strict=strict)
        return bool(listed.any() or build.entities)

    def paste(self, build: Build, corner: Cell) -> None:
        """Set the scene: the Build's very blocks and block entities, with no updates."""
        try:
            palette = np.array([self._natures.of(state).number for state in build.palette], np.uint16)
        except ValueError as error:
            raise TranslationError(
                f"{error}.", remedy=f"Translate the build to {self.game.name} first."
            ) from None
        numbers, listed = palette[build.grid], self._listed(build, corner)
        copying.put_all(self.level, corner, numbers, listed, updates=False)
        for cell in cells_of(listed & self._natures.table("has_data")[numbers], (0, 0, 0)):
            self.level.load(moved(corner, cell), build.block_entities.get(cell, {}))

    def snapshot(self, box: Box) -> Build:
        numbers = self.level.read(box)
        used = np.union1d(np.flatnonzero(np.bincount(numbers.ravel())), [0])
        renumbered = np.zeros(used[-1] + 1, np.uint16)
        renumbered[used] = np.arange(len(used))
        data = {
            between(box[0], cell): as_tag(self.level.data[cell] | {"id": block_entity_id(self.get(cell))})
            for cell in cells_of(self._natures.table("has_data")[numbers], box[0])
        }
        return Build(
            grid=renumbered[numbers],
            palette=tuple(self._natures.numbered[number].state for number in used),
            name="Sandbox",
            block_entities=data,
            data_version=self.game.data_version,
        )

    def tick(self, count: int = 1, *, random_speed: int = 0, chunks: Iterable[Column] = ()) -> None:
        """Let time pass. Random ticks fall only in the `chunks`, `random_speed` a tick in each section."""
        ticking.run_booked(self.level, count)
        if random_speed > 0:
            ticking.run_random(self.level, chunks, random_speed * count, self._dice)

    def _place(self, cell: Cell, state: BlockState, data: Tags | None, strict: bool) -> bool:
        level, new = self.level, self._natures.of(state)
        if self.version < STRICT_PLACING:
            level.empty(cell)
        if new.watches and not strict:
            shaped = fitted(level, cell, new, self.version)
            if shaped is not new and not shaped.air:  # what cannot stay is placed all the same
                new = shaped
                if self.version >= TYPED_PROPERTIES_WIN and state.properties:
                    typed = {key: value for key, value in state.properties if shaped.state.get(key)}
                    new = self._natures.of(shaped.state.having(**typed))
        changed = level.put(cell, new, updates=not strict, hooks=not strict)
        if new.waits and not strict and level.at(cell) is new:
            level.wake(cell, new)
        if data is not None and cell in level.data and (changed or self.version >= STRICT_PLACING):
            before = level.data[cell]
            level.load(cell, data)
            return changed or not same_tags(before, level.data[cell])
        return changed

    def _yet_to_break(self, box: Box, where: Mask, strict: bool) -> Mask:
        """A filter is tested as each cell's turn comes, by when a plant may have broken and left air."""
        return ~where & self.level.having(box, "lively") & (not strict)

    def _accepted(self, wanted: Filter, numbers: Numbers) -> Mask:
        key = wanted.name, wanted.properties
        return self._natures.table(key, lambda block: wanted.accepts(block.state, self.game.name))[numbers]

    def _number_or_air(self, state: BlockState) -> int:
        try:
            return self._natures.of(state).number
        except ValueError:
            return 0

    def _listed(self, build: Build, corner: Cell) -> Mask:
        listed = np.ones(build.size, bool) if build.untouched is None else ~build.untouched
        (_, low, _), (_, high, _) = box_at(corner, build.size)
        y = np.arange(low, high + 1)
        listed[:, (y < self.heights[0]) | (y > self.heights[1])] = False
        return listed
