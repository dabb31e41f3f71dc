"""Tunnels: a vault between two portals, lined all round so that neither water nor gravel gets in."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from random import Random

from hearthwright.architecture.palette import Palette
from hearthwright.architecture.site.soil import masonry
from hearthwright.blocks.sides import OPPOSITE, SIDES, Column, ahead, turned
from hearthwright.blocks.state import AIR, block
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import Mask, mask_of
from hearthwright.settlement.country import Country
from hearthwright.settlement.lanes.bridges import dressed_stone
from hearthwright.settlement.lanes.levels import floor_y
from hearthwright.settlement.lanes.lines import heading, stroke
from hearthwright.settlement.transit.legs import Leg

_CLEAR = 4
_RIB_SPACING = 6
_WING = 6


@dataclass(frozen=True)
class Tunnel:
    leg: Leg
    span: range
    width: int
    area: Column

    @cached_property
    def bore(self) -> dict[Column, int]:
        return self._columns(self.width)

    @property
    def hill(self) -> Mask:
        """The land over it, which the cuttings at its ends must leave standing."""
        return mask_of(self.area, self._columns(self.width + 2 * _WING + 2))

    def _columns(self, width: int) -> dict[Column, int]:
        return {
            c: index for c, index in stroke(self.leg.line, width, self.area).items() if index in self.span
        }


def build_tunnel(country: Country, palette: Palette, tunnel: Tunnel, paved: Mask, rng: Random) -> None:
    canvas, stone, levels, span = country.canvas, dressed_stone(palette), tunnel.leg.levels, tunnel.span
    floors = [floor_y(level) for level in levels]
    roofs = [max(floors[max(index - 1, 0) : index + 2]) + _CLEAR + 1 for index in range(len(floors))]
    count = max(1, round(len(span) / _RIB_SPACING))
    ribs = {span.start + (2 * number + 1) * len(span) // (2 * count) for number in range(count)}
    for ((x, z), index), dx, dz in product(tunnel.bore.items(), (-1, 0, 1), (-1, 0, 1)):
        if (x + dx, z + dz) in tunnel.bore or not paved[x + dx, z + dz]:
            for y in range(floors[index] - 1, roofs[index] + 1):
                worn = stone.ramp.low and rng.random() < 0.15
                canvas.put((x + dx, y, z + dz), block(stone.ramp.low[0]) if worn else stone.cube)
    for (x, z), index in tunnel.bore.items():
        floor, top = floors[index], roofs[index] - 1
        canvas.fill((x, slice(floor + 1, top + 1), z), AIR)
        canvas.claim(((x, floor + up, z) for up in (1, 2, 3)), Claim.ROUTE)
        if levels[index] % 2:
            canvas.put((x, floor, z), stone.slab())
        walls = [side for side in SIDES if not paved[ahead((x, z), side)]]
        if (x, z) == tunnel.leg.line[index]:
            if index in ribs:
                canvas.put((x, top, z), block("lantern", hanging=True))
        elif walls:
            canvas.put((x, top, z), stone.stairs(walls[0], top=True))
    for index, outwards in (span.start, -1), (span.stop - 1, 1):
        onward, (x, z) = heading(tunnel.leg.line, index, 1), tunnel.leg.line[index]
        frame = Frame((x, floors[index], z), onward if outwards > 0 else turned(onward, 2))
        _portal(country, palette, frame, roofs[index] - floors[index], paved, rng)


def _portal(country: Country, palette: Palette, frame: Frame, crown: int, paved: Mask, rng: Random) -> None:
    """A headwall with a keystone and a cornice, two pilasters with lamps, and wing walls that step down."""
    canvas, stone = country.canvas, dressed_stone(palette)
    left, right = (_jamb(frame, paved, hand) for hand in (-1, 1))
    carved = block("chiseled_sandstone" if "sand" in stone.cube.name else "chiseled_stone_bricks")

    def free(u: int, w: int) -> bool:
        column = frame.column(u, w)
        inside = frame.cell(u, crown + 4, w) in canvas
        return inside and not (country.obstacles[column] or country.water[column] or paved[column])

    def wall(u: int, w: int, top: int) -> None:
        foot = min(int(country.heights[frame.column(u, w)]) - frame.origin[1], 0)
        for y in range(foot, top + 1):
            canvas.put(frame.cell(u, y, w), masonry(palette, rng))
        country.taken[frame.column(u, w)] = True

    for u in range(left, right + 1):
        outer = u in (left, right)
        canvas.put(frame.cell(u, crown, 0), masonry(palette, rng) if outer else stone.cube)
        for y in crown + 1, crown + 2:
            canvas.put(frame.cell(u, y, 0), masonry(palette, rng))
        canvas.put(frame.cell(u, crown + 3, 0), stone.slab() if outer else stone.stairs(OPPOSITE[frame.out]))
        canvas.add(frame.cell(u, crown + 2, 1), frame.state(stone.stairs("north", top=True)))
        country.taken[frame.column(u, 0)] = True
    canvas.put(frame.cell((left + right) // 2, crown, 0), carved)
    for jamb, hand in (left, -1), (right, 1):
        if free(jamb + hand, 0) and free(jamb + hand, 1):
            wall(jamb + hand, 0, crown + 2)
            wall(jamb + hand, 1, crown + 1)
            canvas.put(frame.cell(jamb + hand, crown + 2, 1), carved)
            canvas.put(frame.cell(jamb + hand, crown + 3, 1), block("lantern"))
        for u in range(jamb + 2 * hand, jamb + _WING * hand, hand):
            if not free(u, 0) or not free(u, 1):
                break
            behind, before = (int(country.heights[frame.column(u, w)]) - frame.origin[1] for w in (0, 1))
            if min(behind, crown + 1) > before:
                wall(u, 0, min(behind, crown + 1))
                canvas.add(frame.cell(u, min(behind, crown + 1) + 1, 0), stone.slab())


def _jamb(frame: Frame, paved: Mask, hand: int) -> int:
    return next((u for u in range(hand, 4 * hand, hand) if not paved[frame.column(u, 0)]), 3 * hand)
