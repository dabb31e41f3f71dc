"""Finding where a room leaks: the smallest set of openings that would part its air from the sky."""

import numpy as np
from scipy.sparse import csgraph, csr_array

from hearthwright.blocks.sides import Cell
from hearthwright.checks.air import CUTS, OUTDOORS, Air
from hearthwright.checks.cells import groups, within
from hearthwright.geometry.masks import Mask
from hearthwright.model.layout import Box

_WIDE = 1 << 10


def find_holes(air: Air, inside: Mask, region: Box) -> list[list[Cell]]:
    """The cells of each hole between the cells `inside` and the sides or top of `region`: a minimum cut."""
    window = within(region)
    fine = tuple(slice(part.start * cuts, part.stop * cuts) for part, cuts in zip(window, CUTS, strict=True))
    draught = air.spaces[fine] == OUTDOORS
    count = int(draught.sum())
    numbers = np.zeros(draught.shape, np.int32)
    numbers[draught] = np.arange(count)
    room, sky = count, count + 1

    rim = np.ones(draught.shape, bool)
    rim[1:-1, :-1, 1:-1] = False
    seeds = np.zeros(draught.shape, bool)
    seeds[1::3, :, 1::3] = inside[window].repeat(2, axis=1)
    starts, ends = numbers[seeds & draught & ~rim], numbers[rim & draught]
    links = [(np.full_like(starts, room), starts, _WIDE), (ends, np.full_like(ends, sky), _WIDE)]
    for axis in range(3):
        free, along = np.moveaxis(draught, axis, 0), np.moveaxis(numbers, axis, 0)
        both = free[:-1] & free[1:]
        links += [(along[:-1][both], along[1:][both], 1), (along[1:][both], along[:-1][both], 1)]
    source = np.concatenate([link[0] for link in links])
    target = np.concatenate([link[1] for link in links])
    widths = np.concatenate([np.full(len(link[0]), link[2], np.int32) for link in links])
    network = csr_array((widths, (source, target)), shape=(count + 2, count + 2))

    spare = network - csgraph.maximum_flow(network, room, sky).flow
    spare.eliminate_zeros()
    indoor = np.zeros(count + 2, bool)
    indoor[csgraph.breadth_first_order(spare, room, return_predecessors=False)] = True
    beyond = target[indoor[source] & ~indoor[target] & (target < count)]
    holes = np.zeros(inside.shape, bool)
    holes[window][tuple((np.argwhere(draught)[beyond] // CUTS).T)] = True
    return groups(holes)
