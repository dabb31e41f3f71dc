"""Finds level ground for a footprint, with its way in towards a lane."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from hearthwright.architecture.site.features.sketch import Sketch
from hearthwright.blocks.sides import SIDES, Cell, Column, Side
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import Field, Heights, Mask, bounds_of, columns_of, neighbour
from hearthwright.geometry.rect import Rect
from hearthwright.settlement.works.worksite import Worksite

_FRONT_GARDEN = 7
"""A door faces a lane that lies no further than this straight before it."""
_OFF_THE_LANE = 7.0
"""The cost of a plot that needs a lane of its own."""
_MOST_TRIED = 12
_BANK = 6


@dataclass(frozen=True, eq=False)
class Footprint:
    mask: Mask
    landing: Column
    """Where a lane should arrive, on the mask's edge."""
    out: Side


@dataclass(frozen=True)
class Seat:
    option: int
    """Which of the footprints."""
    corner: Column
    level: int


def sums_under(layers: Field, mask: Mask) -> Field:
    """For each layer, the sum under the mask with its lowest corner at each column where it fits."""
    area = layers.shape[-2:]
    sums = np.fft.irfft2(np.fft.rfft2(layers) * np.fft.rfft2(mask, area).conj(), area)
    return np.rint(sums[..., : area[0] - mask.shape[0] + 1, : area[1] - mask.shape[1] + 1])


class _Frontage:
    """How the lanes planned so far lie from each column."""

    def __init__(self, site: Worksite) -> None:
        self.paved, self.open = site.lanes.mask & ~site.lanes.decks, site.free(0)
        self.levels = np.zeros(self.paved.shape, int)
        for column in columns_of(self.paved):
            self.levels[column] = site.lanes.place(column)[1] - 1
        self.distance, nearest = ndimage.distance_transform_edt(~self.paved, return_indices=True)
        self.nearest = self.levels[tuple(nearest)]

    def towards(self, side: Side) -> tuple[Field, Heights, Heights]:
        """For a landing that looks that way: its cost, the lane's level, and the leeway from that level."""
        cost, level = _OFF_THE_LANE + 0.35 * self.distance, self.nearest.copy()
        run = self.distance.astype(int)
        paved, levels, ahead, clear = self.paved, self.levels, self.open, np.ones(self.paved.shape, bool)
        for step in range(1, _FRONT_GARDEN + 1):
            paved, levels, ahead = (neighbour(grid, side) for grid in (paved, levels, ahead))
            met = clear & paved
            cost[met], level[met], run[met] = 0.45 * abs(step - 2), levels[met], step
            clear &= ahead
        return cost, level, np.maximum(run - 1, 0) // 2


def _easy_levels(site: Worksite, crop: Rect) -> tuple[Heights, Heights]:
    """The levels from which a bank can run out to the water, the lanes and the plots that are near."""
    wide, country = crop.grown(_BANK), site.country
    fixed = (country.taken | site.wet)[wide.slices]
    levels = np.where(site.lanes.mask, site.lanes.levels // 2 - 1, country.surface)[wide.slices]
    lowest, highest = np.where(fixed, levels, 0), np.where(fixed, levels, country.canvas.size[1])
    for _ in range(_BANK):
        lowest = np.maximum(lowest, ndimage.maximum_filter(lowest, 3) - 1)
        highest = np.minimum(highest, ndimage.minimum_filter(highest, 3) + 1)
    own = crop.shifted(-max(wide.x0, 0), -max(wide.z0, 0)).slices
    return lowest[own], highest[own]


def seats(
    site: Worksite, prints: Sequence[Footprint], cost: Field, room: Mask, *, give: float, fronting: bool
) -> Iterator[Seat]:
    """The best few in order. `cost` is for the middle, and `give` the most earthwork (root mean square)."""
    if not room.any():
        return
    crop = bounds_of(room)
    heights, frontage = site.country.heights[crop.slices], _Frontage(site) if fronting else None
    layers = np.stack([~room[crop.slices], heights, heights**2]).astype(float)
    found, (lowest, highest) = [], _easy_levels(site, crop)
    for option, each in enumerate(prints):
        (width, depth), count = each.mask.shape, each.mask.sum()
        if width > crop.width or depth > crop.depth:
            continue
        blocked, total, squares = sums_under(layers, each.mask)
        x, z = np.nonzero(blocked == 0)
        mean, square, x, z = total[x, z] / count, squares[x, z] / count, x + crop.x0, z + crop.z0
        level, price = np.rint(mean), cost[x + width // 2, z + depth // 2]
        if frontage:
            at = x + each.landing[0], z + each.landing[1]
            toll, lane, leeway = (grid[at] for grid in frontage.towards(each.out))
            level, price = level.clip(lane - leeway, lane + leeway), price + toll
        earthwork = np.sqrt(np.maximum(square - 2 * level * mean + level**2, 0))
        middle = x + width // 2 - crop.x0, z + depth // 2 - crop.z0
        plinth = level - ndimage.minimum_filter(highest, (width, depth))[middle]
        pit = ndimage.maximum_filter(lowest, (width, depth))[middle] - level
        cliff = (np.maximum(plinth, pit) - 1).clip(0)
        price = (price + earthwork + 0.9 * earthwork**2 + 0.7 * cliff**2).round(4)
        found.append(np.stack([price, np.full(len(x), option), x, z, level], axis=1)[earthwork <= give])
    ranked = np.concatenate(found) if found else np.zeros((0, 5))
    ranked = ranked[np.argsort(ranked[:, 0], kind="stable"), 1:].astype(int)
    for _ in range(_MOST_TRIED):
        if not len(ranked):
            return
        best = ranked[0]
        yield Seat(int(best[0]), (int(best[1]), int(best[2])), int(best[3]))
        ranked = ranked[(ranked[:, 0] != best[0]) | (np.abs(ranked[:, 1:3] - best[1:3]).max(axis=1) > 2)]


def joined(site: Worksite, mask: Mask, landing: Cell, width: int = 2) -> bool:
    """Takes the columns if a lane can reach the landing."""
    new = mask & ~site.country.taken
    site.country.taken |= new
    if site.lanes.join(landing, width=width) is None:
        site.country.taken &= ~new
        return False
    return True


def covered(area: Column, frame: Frame, rect: Rect) -> Mask:
    """The columns of a rectangle in a frame's own coordinates."""
    mask = np.zeros(area, bool)
    mask[Rect.around([frame.column(rect.x0, rect.z0), frame.column(rect.x1, rect.z1)]).slices] = True
    return mask


def footprints(sketch: Sketch, sides: Sequence[Side] = SIDES) -> tuple[list[Footprint], list[Rect]]:
    """A sketch facing each side, and where it then lies from its origin."""
    own, prints, rects = sketch.rect, [], []
    door = sketch.door[::2] if sketch.door else (own.center[0], own.z1)
    for side in sides:
        frame = Frame((0, 0, 0), side)
        rect = Rect.around([frame.column(own.x0, own.z0), frame.column(own.x1, own.z1)])
        x, z = frame.column(*door)
        prints.append(Footprint(np.ones((rect.width, rect.depth), bool), (x - rect.x0, z - rect.z0), side))
        rects.append(rect)
    return prints, rects


def settle(
    site: Worksite,
    kind: str,
    sketch: Sketch,
    cost: Field,
    room: Mask,
    *,
    give: float = 0.8,
    way: bool = False,
    sides: Sequence[Side] = SIDES,
) -> Mask | None:
    """Levels a place for a sketch and orders it. With `way`, a lane leads to its door."""
    prints, rects = footprints(sketch, sides)
    for seat in seats(site, prints, cost, room, give=give, fronting=way):
        rect = rects[seat.option]
        frame = Frame((seat.corner[0] - rect.x0, seat.level, seat.corner[1] - rect.z0), sides[seat.option])
        mask = covered(site.country.area, frame, sketch.rect)
        if not way or (sketch.door and joined(site, mask, frame.cell(*sketch.door), 1)):
            site.country.grade(mask, seat.level)
            site.order(kind, sketch, frame, joined=way)
            return mask
    return None
