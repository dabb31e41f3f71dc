"""One room while it is furnished: what is placed, and which floor must stay free and connected."""

from __future__ import annotations

from math import dist
from random import Random

from hearthwright.architecture.interior.board import Board
from hearthwright.architecture.interior.drawing import LEVELS, Pose
from hearthwright.architecture.interior.kit import MOUNTED, OPEN_ABOVE, SMALL, Kit
from hearthwright.architecture.plan import RoomPlan
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.faces import sturdy
from hearthwright.blocks.kinds import named
from hearthwright.blocks.registry import registry
from hearthwright.blocks.sides import OPPOSITE, Cell, Column, beside
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.blocks.support import needs
from hearthwright.geometry.canvas import Claim

_ROOFLIKE = ".*_(stairs|slab|trapdoor)"
"""Under the eaves, these pass for roof and not for a chair or a table."""
_PLATFORM = 9
_LAMP_SPACING = 5
_NO_WALL = "air|ladder|.*_door|.*campfire|.*_fence"


class Room:
    """Blocks gather in `blocks` until `commit`, so a failed arrangement is simply dropped."""

    def __init__(self, scene: Scene, plan: RoomPlan, rng: Random) -> None:
        storey, canvas = plan.storey, scene.canvas
        self.plan, self.canvas, self.rng = plan, canvas, rng
        self.kit = Kit(scene.palette, plan, scene.dice.stream(f"{plan.name}/colours"))
        self.y = storey.floor + 1
        self.board = board = Board(plan.columns)
        self.blocks: dict[Cell, BlockState] = {}
        """Air here marks a cell that must stay empty."""
        self.within_reach: list[BlockState] = []
        self.seatings: list[int] = []
        """The columns of each group that has chairs and no rug."""
        self.soffits: dict[Cell, BlockState] = {}
        """The lining of the roof, and the cube that each piece becomes if a chain hangs from it."""

        xs, zs = board.rect.slices
        layers = range(self.y, min(self.y + LEVELS, canvas.size[1]))
        inside = board.of(plan.columns - storey.solid - storey.blocked - storey.well)
        inside &= board.packed(canvas.grid[xs, storey.floor, zs] != 0)

        def layer(y: int, despite: Claim) -> int:
            if y not in layers:
                return 0
            unclaimed = canvas.claims[xs, y, zs] | despite.value == despite.value
            roofed = storey.headroom[xs, zs] > y - self.y
            return inside & board.packed((canvas.grid[xs, y, zs] == 0) & unclaimed & roofed)

        self.clear = [layer(self.y + up, Claim.ROOM) for up in range(LEVELS)]
        """For each level, where any block may go."""
        self.glazed = [layer(self.y + up, Claim.ROOM | Claim.VIEW) & ~self.clear[up] for up in range(LEVELS)]
        empty = [layer(self.y + up, ~Claim.NONE) for up in (0, 1)]
        self.tall = standing = empty[0] & empty[1]
        self.low = empty[0] & ~empty[1]
        """Under the eaves."""

        self.keep = board.of(storey.keep) & standing
        parts = list(board.parts(standing))
        if not self.keep and parts:
            largest = max(parts, key=int.bit_count)
            self.keep = largest & -largest
        self._parts = [part for part in parts if part & self.keep]
        self.free = sum(self._parts)
        """Floor that a player can walk to."""
        self.area = self.free.bit_count()
        self.needed = self.keep
        """Free floor that has to stay so."""
        self.vacant = (self.clear[0] | self.glazed[0] & self.glazed[1]) & ~self.keep
        """Where the floor is bare. Under a tall window counts; before a low one does not."""
        self.furniture = 0
        self._tops = {
            up + 1: inside & board.packed((canvas.grid[xs, y, zs] != 0) & (storey.headroom[xs, zs] > up + 2))
            for up, y in enumerate(layers)
            if up > 1
        }
        """For each level over head height, the columns where a player could stand on a beam or a cupboard."""
        rim = board.columns(board.spread(inside) & ~inside)
        self.walls = self.low | board.of(c for c in rim if not named(canvas[self.cell(c)], _NO_WALL))
        self.stranded = standing & ~self.free
        """Floor that the stairs cut off before anything was placed."""

    def cell(self, column: Column, level: int = 0) -> Cell:
        return column[0], self.y + level, column[1]

    def __getitem__(self, cell: Cell) -> BlockState:
        return self.blocks.get(cell) or self.canvas[cell]

    @property
    def taken(self) -> int:
        return self.area - self.free.bit_count()

    def admits(self, cell: Cell, state: BlockState) -> bool:
        """Whether a cell is this room's air, and free for such a block."""
        column = cell[0], cell[2]
        if cell in self.blocks or column not in self.plan.columns:
            return False
        through = Claim.ROOM | Claim.VIEW if cell[1] == self.y or named(state, SMALL) else Claim.ROOM
        return 0 <= cell[1] - self.y < self.plan.storey.headroom[column] and self.canvas.free(cell, through)

    def supports(self, cell: Cell, state: BlockState, also: dict[Cell, BlockState]) -> bool:
        """Whether the game would let the block stay, once `also` is placed."""

        def at(offset: Cell) -> BlockState:
            other = cell[0] + offset[0], cell[1] + offset[1], cell[2] + offset[2]
            return also.get(other) or self[other]

        return all(any(test(at(offset)) for offset, test in need.options) for need in needs(state))

    def has_wall(self, cell: Cell, side: str) -> bool:
        return sturdy(self.canvas[beside(cell, side)], OPPOSITE[side])

    def cut_off(self, body: int, stands: int = 0) -> int | None:
        """The floor that would be cut off by filling `body`, or None if any of that is needed."""
        free, needed = self.free & ~body, self.needed | stands
        reached = sum(self.board.flood(free, part & self.keep) for part in self._parts)
        return None if needed & ~reached else free & ~reached

    def occupy(self, body: int) -> None:
        self.free &= ~body
        self.vacant &= ~body
        self.furniture |= body

    def plug(self, nooks: int) -> None:
        """Fills floor that nobody can get to, as a player fills a dead corner."""
        for column in self.board.columns(nooks & self.vacant):
            self.blocks[self.cell(column)] = self.kit.state("cask", self.rng)
            if self.admits(top := self.cell(column, 1), trinket := self.kit.state("trinket", self.rng)):
                self.blocks[top] = trinket
        self.occupy(nooks & self.vacant)

    def place(self, pose: Pose, shift: int, most_nooks: int = 1) -> bool:
        """Places a group whose columns fit, unless it cuts the floor or a vital block cannot stay."""
        body, stands = pose.body << shift, pose.stands << shift
        nooks = self.cut_off(body, stands)
        if nooks is None or nooks.bit_count() > most_nooks or nooks & ~self.vacant:
            return False
        blocks = self._blocks(pose, self.board.column(shift))
        if blocks is None:
            return False
        tops = self._tops_with(blocks)
        if any(map(self._is_platform, tops.values())):
            return False
        self._tops = tops
        self.blocks |= blocks
        near = self.board.grown(self.board.grown(stands))
        self.within_reach += [
            state
            for (x, y, z), state in blocks.items()
            if y <= self.y + 1
            and self.board.bit((x, z)) & near & (self.tall if named(state, _ROOFLIKE) else -1)
        ]
        if not pose.rugs and sum(item.word == "seat" for item in pose.items) > 1:
            self.seatings.append(body)
        self.occupy(body)
        self.needed |= stands
        self.vacant &= ~(pose.rugs << shift)
        self.plug(nooks)
        return True

    def _tops_with(self, blocks: dict[Cell, BlockState]) -> dict[int, int]:
        tops = dict(self._tops)
        highest = {(x, z): (y, state) for (x, y, z), state in blocks.items() if not named(state, SMALL)}
        for column, (y, state) in highest.items():
            height = 16 * (y - self.y) + max((int(box[4]) for box in registry().shape(state)), default=0)
            for level in height // 16, (height + 8) // 16:
                if 2 <= level < self.plan.storey.headroom[column]:
                    tops[level] = tops.get(level, 0) | self.board.bit(column)
        return tops

    def _is_platform(self, tops: int) -> bool:
        """Whether high tops join up into what passes for a floor that no stair leads to."""
        pairs = tops & tops >> 1
        broad = pairs & pairs >> self.board.stride
        return bool(broad) and any(p & broad and p.bit_count() >= _PLATFORM for p in self.board.parts(tops))

    def _word(self, word: str, cell: Cell, also: dict[Cell, BlockState]) -> str:
        """Candles take the place of a lamp that would stand close to another."""
        if word != "lamp":
            return word
        lamps = (other for other, state in (self.blocks | also).items() if state.name == "lantern")
        return "candles" if any(dist(cell, other) < _LAMP_SPACING for other in lamps) else word

    def _blocks(self, pose: Pose, corner: Column) -> dict[Cell, BlockState] | None:
        blocks: dict[Cell, BlockState] = {}
        vital = []
        for item in pose.items:
            x, level, z = pose.offset(item.cell)
            cell = self.cell((corner[0] + x, corner[1] + z), level)
            state = pose.state(self.kit.state(self._word(item.word, cell, blocks), self.rng), item.turns)
            if item.vital:
                vital.append(cell)
                fits = self.admits(cell, state)
            elif item.word in MOUNTED or not item.resting:
                fits = self.admits(cell, state) and self.has_wall(cell, OPPOSITE[pose.frame.out])
            else:
                fits = self.admits(cell, state) and beside(cell, "down") in blocks
            if fits and (item.vital or self.supports(cell, state, blocks)):
                blocks[cell] = state
            elif item.vital:
                return None
        if not all(self.supports(cell, blocks[cell], blocks) for cell in vital):
            return None
        for item in pose.items:
            if item.word in OPEN_ABOVE and not item.cell[1]:
                x, _, z = pose.offset(item.cell)
                blocks.setdefault(self.cell((corner[0] + x, corner[1] + z), 1), AIR)
        return blocks

    def commit(self) -> None:
        for cell, state in self.blocks.items():
            self.canvas.put(cell, state)
