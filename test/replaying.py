"""Runs placements on a grid, and fails at the first that leaves a block to drop."""

from dataclasses import replace

import numpy as np

from hearthwright.blocks.pairs import partner
from hearthwright.blocks.registry import all_blocks
from hearthwright.blocks.sides import beside
from hearthwright.blocks.state import AIR
from hearthwright.blocks.support import needs
from hearthwright.commands.differences import comparable, contents
from hearthwright.commands.placement import FILL_LIMIT, Stage
from hearthwright.model.build import Build


def built(size, changes, **more):
    return replace(Build(grid=np.zeros(size, np.uint16), palette=(AIR,)).edited(changes), **more)


class World:
    """The blocks that are not air, and for each cell the blocks that look at it."""

    def __init__(self, build=None):
        self.blocks, self.watchers, self.wants, self.data = {}, {}, {}, {}
        if build:
            for cell in np.argwhere(build.map(lambda state: state != AIR)).tolist():
                self.put(tuple(cell), build[tuple(cell)])
            self.data = dict(build.block_entities)

    def __getitem__(self, cell):
        return self.blocks.get(cell, AIR)

    def put(self, cell, state):
        if state.name != self[cell].name:
            self.data.pop(cell, None)
        if state not in self.wants:
            whole, other = all_blocks().complete(state), partner(state)
            other = other if other and "chest" not in state.name else None
            offsets = [offset for need in needs(state) for offset, _ in need.options]
            self.wants[state] = (
                whole,
                other,
                offsets + ([beside((0, 0, 0), other.direction)] if other else []),
            )
        self.blocks[cell], _, offsets = self.wants[state]
        self.wants[self.blocks[cell]] = self.wants[state]
        for offset in offsets:
            self.watchers.setdefault(moved(cell, offset), set()).add(cell)

    def supported(self, cell):
        return all(
            any(test(self[moved(cell, to)]) for to, test in need.options) for need in needs(self[cell])
        )

    def whole(self, cell):
        other = cell in self.blocks and self.wants[self[cell]][1]
        return not other or other.accepts(self[beside(cell, other.direction)])


def moved(cell, offset):
    return cell[0] + offset[0], cell[1] + offset[1], cell[2] + offset[2]


def replay(build, placements, existing=None, limit=FILL_LIMIT):
    """Only a block that lacks its support or partner in the Build itself, or on the old site, may do so."""
    world, start, goal = World(existing), World(existing), World(build)
    touched = np.ones(build.size, bool) if build.untouched is None else ~build.untouched
    writes = np.zeros(build.size, int)
    lone = set()

    def excused(cell, check):
        return any(world[cell] == end[cell] and not check(end, cell) for end in (start, goal))

    for placement in placements:
        if placement.stage == Stage.DATA:
            assert world[placement.low].name == placement.state.name
            world.data[placement.low] = {**world.data.get(placement.low, {}), **placement.data}
        if placement.stage >= Stage.DATA:
            continue
        assert placement.volume <= limit and touched[placement.slices].all(), placement
        assert not lone or placement.completes_pair, f"{lone} left without a partner before {placement}"
        if placement.state == AIR:
            assert not writes[placement.slices].any(), f"{placement} undoes an earlier one"
            box = list(zip(placement.low, placement.high, strict=True))
            cells = [c for c in world.blocks if all(a <= at <= b for at, (a, b) in zip(c, box, strict=True))]
        else:
            shape = writes[placement.slices].shape
            cells = [moved(placement.low, offset) for offset in np.ndindex(shape)]
        cells = [cell for cell in cells if existing is None or world[cell] != placement.state]
        for cell in cells:
            world.put(cell, placement.state)
            writes[cell] += placement.state != AIR
            if placement.state == AIR:
                del world.blocks[cell]
        near = {*cells, *lone, *(other for cell in cells for other in world.watchers.get(cell, ()))}
        for cell in near:
            assert world.supported(cell) or excused(cell, World.supported), (cell, world[cell], placement)
        lone = {cell for cell in near if not world.whole(cell) and not excused(cell, World.whole)}
        assert not (lone and placement.completes_pair), (lone, placement)

    assert not lone and writes.max() <= 1
    assert [each.stage for each in placements] == sorted(each.stage for each in placements)
    for cell in {*world.blocks, *goal.blocks, *start.blocks}:
        end = goal if touched[cell] else start
        assert world[cell] == end[cell], cell
        assert comparable(contents(world.data.get(cell))) == comparable(contents(end.data.get(cell))), cell
