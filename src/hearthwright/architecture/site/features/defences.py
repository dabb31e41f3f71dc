"""A curtain wall and a moat: rings round the house and its yard."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from hearthwright.architecture.dice import conflict
from hearthwright.architecture.palette import Surface
from hearthwright.architecture.plan import Plan
from hearthwright.architecture.scene import Land, Scene
from hearthwright.architecture.site.features import battlements
from hearthwright.architecture.site.features.erection import Erection
from hearthwright.architecture.site.features.feature import SiteComponent, Sizes
from hearthwright.architecture.site.features.placement import (
    edge_mask,
    house_mask,
    in_world,
    lanes,
    level_ground,
    rect_mask,
)
from hearthwright.architecture.site.features.sketch import Sketch, square
from hearthwright.architecture.site.measures import distance, main_outlet, patches
from hearthwright.architecture.site.outline import Tract, tract_of
from hearthwright.blocks.sides import AXIS, SIDES, Column, Side, turned
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import Mask, columns_of, grown
from hearthwright.geometry.rect import Rect, column_at, position_along

_BAY = 4
_WALK = 3
"""From the last thing in the yard to the line of the wall."""
_MOST_SPARE = 16
"""How much longer than it must be a long wall may be."""
_GATEHOUSE = Rect(-4, -2, 4, 2)


def _barred(land: Land) -> Mask:
    return land.barred if isinstance(land, Tract) else np.zeros_like(land.plot)


def _yard(plan: Plan, land: Land) -> Rect:
    """Round the house, its steps and the features planned so far."""
    return Rect.around(columns_of(house_mask(plan) | lanes(plan, land) | (plan.taken & ~_barred(land))))


def _opposite_door(plan: Plan, rect: Rect, side: Side, inset: int) -> Column:
    """The column on a side of a rectangle that the way out makes for, at least `inset` from its corners."""
    low, high = rect.along(side)
    along = position_along(side, main_outlet(plan).place[::2])
    return column_at(side, min(max(along, low + inset), high - inset), rect.edge(side))


class CurtainWall(SiteComponent):
    """`width` runs along x and `depth` along z, wall to wall. `side` has the gate."""

    def plan(self, plan: Plan) -> None:
        self.refuse_field("crop")
        land, side = self.land, self.stated_side(plan)
        rect = self.rect = self._sized(plan, _yard(plan, land).grown(_WALK))
        front = plan.entrance.facing
        gates = [
            Frame((x, 0, z), out)
            for out in ([side] if side else [turned(front, turn) for turn in (0, 1, -1, 2)])
            for x, z in [_opposite_door(plan, rect, out, _GATEHOUSE.x1 + 4)]
        ]
        gate = min(gates, key=lambda frame: bool(land.water[in_world(frame, _GATEHOUSE).slices].any()))
        gatehouse, outer, inner = rect_mask(plan, in_world(gate, _GATEHOUSE)), rect.grown(1), rect.grown(-1)
        pieces = [in_world(gate, _GATEHOUSE)]
        pieces += [outer.with_edge(turned(out, 2), inner.edge(out)) for out in SIDES]
        pieces += [square(battlements.TURRET).shifted(x, z) for x, z in self._corners()]
        ring = np.any([rect_mask(plan, piece) for piece in pieces], axis=0)
        if (ring & (edge_mask(plan) | _barred(land))).any():
            raise self.no_room(None)
        y = round(float((land.heights + land.water)[gatehouse].mean()))
        level_ground(plan, land, gatehouse, y)
        plan.taken |= ring
        plan.held += [(piece, 0, plan.size[1] - 1) for piece in pieces]  # keeps roots and boughs out
        self.gate = gate.moved(0, y, 0)
        for field, value in ("side", gate.out), ("width", rect.width), ("depth", rect.depth):
            plan.dice.settle(f"{self.path}/{field}", value)

    def _sized(self, plan: Plan, rect: Rect) -> Rect:
        for field, low, high in ("width", "west", "east"), ("depth", "north", "south"):
            least = max(rect.length(AXIS[low]), 2 * _GATEHOUSE.x1 + 9)
            size = self.size(plan, field, Sizes(least, max(least + _MOST_SPARE, 48), (least,)))
            spare = size - rect.length(AXIS[low])
            rect = rect.grown(spare // 2, [low]).grown(spare - spare // 2, [high])
        return rect

    def _corners(self) -> list[Column]:
        return [(x, z) for x in self.rect.extent("x") for z in self.rect.extent("z")]

    def build(self, scene: Scene) -> None:
        erection, rng = Erection(scene, self.name, self.path), scene.dice.stream(f"site/{self.name}/design")
        surface = scene.land.heights + scene.land.water
        for side in SIDES:
            x, z = column_at(side, self.rect.along(side)[0], self.rect.edge(side))
            line = Frame((x, 0, z), side)
            ends = sorted(line.local(corner)[0] for corner in self._corners() if not line.local(corner)[1])
            stops = [ends[0] + 2, ends[1] - 2]
            if side == self.gate.out:
                middle = line.local(self.gate.column(0, 0))[0]
                stops[1:1] = middle + _GATEHOUSE.x0, middle + _GATEHOUSE.x1
            for start, stop in zip(stops[::2], stops[1::2], strict=True):
                count = max(round((stop - start) / _BAY), 1)
                piers = [start + (stop - start) * number // count for number in range(count + 1)]
                # Each bay stands on its own highest ground, so the wall steps down a slope.
                for first, last in pairwise(piers):
                    ground = int(surface[in_world(line, Rect(first, -1, last, 1)).slices].max())
                    bay = Sketch(scene.palette, rng, last - first - (last == stop))
                    battlements.bay(bay, pier=last != stop, odd=first % 2)
                    erection.add(bay, line.moved(first, ground, 0))
        roofed = rng.random() < 0.5
        for x, z in self._corners():
            turret = Sketch(scene.palette, rng)
            battlements.turret(turret, roofed=roofed)
            ground = int(surface[square(battlements.TURRET).shifted(x, z).slices].max())
            erection.add(turret, Frame((x, ground, z), "south"))
        gatehouse = Sketch(scene.palette, rng)
        battlements.gatehouse(gatehouse)
        erection.add(gatehouse, self.gate)
        erection.record(self.kind)


class Moat(SiteComponent):
    """`width` is across the water, and `depth` down to its bed."""

    def plan(self, plan: Plan) -> None:
        self.refuse_field("crop")
        self.refuse_field("side")
        land = self.land
        width = self.size(plan, "width", Sizes(2, 8, (4, 5, 5)))
        depth = self.size(plan, "depth", Sizes(1, 4, (2,)))
        if land.water[plan.footprint].any():
            raise conflict(
                "A house that stands in water cannot have a moat.",
                self.path,
                "site/terrain",
                remedy="Give the site a dry terrain or a `shore`, or leave the moat out.",
            )
        wall = next((feature for feature in self.earlier if isinstance(feature, CurtainWall)), None)
        yard = _yard(plan, land)
        if wall:  # the water laps the wall, and bulges round its turrets
            island = rect_mask(plan, wall.rect) | (plan.taken & ~_barred(land))
            out, gate = wall.gate.out, wall.gate.column(0, 0)
        else:
            island = distance(rect_mask(plan, yard.grown(-1))) < 3.2
            out = main_outlet(plan).facing
            gate = _opposite_door(plan, yard, out, 3)
        away = distance(island)
        self.bridge = Frame((gate[0], 0, gate[1]), out)
        self.span = range(width + 7)
        self.crossing = rect_mask(plan, in_world(self.bridge, Rect(-1, 0, 1, self.span[-1])))
        wander = 1.6 * patches(plan, "moat", 6) * (distance(self.crossing, 4) / 4)
        ring = ~island & (away < width + 0.5 + np.maximum(wander - 0.5, 0))
        if (grown(ring) & (edge_mask(plan) | _barred(land))).any():
            raise self.no_room(None)

        # It takes the level of any water that it meets. Otherwise it lies two under its lowest bank.
        surface, wet = land.heights + land.water, land.water > 0
        met = grown(ring) & wet
        lowest = int(surface[grown(ring)].min())
        self.level = int(surface[met].min()) if met.any() else lowest - 1 - (lowest - depth > 3)
        abutments = grown(self.crossing)
        # The outer bank stays low, so that the water shows over it.
        rise = np.where(island | abutments, distance(ring) + ~met.any(), np.maximum(distance(ring) - 3, 1))
        bank = self.level + np.ceil(rise).astype(int)
        fixed = plan.taken | wet | house_mask(plan) | lanes(plan, land)
        land.heights[:] = np.where(fixed, land.heights, np.minimum(land.heights, bank))
        self.ring = ring & ~wet
        land.water[self.ring] = depth
        land.heights[self.ring] = self.level - depth
        self.banks = grown(self.ring) & ~ring & ~wet & ~plan.taken
        self.quay = grown(self.ring) & island & ~wet
        plan.taken |= ring
        middle = rect_mask(plan, in_world(self.bridge, Rect(0, 0, 0, self.span[-1])))
        tract_of(land).tolls += self.ring * np.where(middle, 0, np.where(self.crossing, 3, 30))

    def build(self, scene: Scene) -> None:
        land, rng = scene.land, scene.dice.stream(f"site/{self.name}/design")
        s, weedy = Sketch(scene.palette, rng), patches(scene.plan, "moat/weed", 4)
        by_bridge = grown(self.crossing, 2)
        for x, z in columns_of(self.ring & ~by_bridge):
            if weedy[x, z] > 0.55 and rng.random() < 0.22 and scene.canvas.free((x, self.level + 1, z)):
                s.put(x, 1, z, "lily_pad")
            elif weedy[x, z] < 0.4 and land.water[x, z] > 1 and rng.random() < 0.4:
                s.put(x, 1 - int(land.water[x, z]), z, "seagrass")
        for x, z in columns_of(self.quay & ~self.crossing):
            top = int(land.heights[x, z])
            ys = range(self.level - 1, top + 1)
            s.put(
                x, [y - self.level for y in ys if scene.canvas.tags[x, y, z] == Surface.TERRAIN], z, "stone"
            )
        self._span(scene, s)
        self._light(scene, s)
        s.water, s.vital = dict.fromkeys(columns_of(self.ring), 1), ["water"]
        erection = Erection(scene, self.name, self.path)
        erection.add(s, Frame((0, self.level, 0), "south"))
        erection.record(self.kind)

    def _span(self, scene: Scene, s: Sketch) -> None:
        """A boarded bridge level with the inner bank, between stone arches that spring from lit piers."""
        bridge, heights = self.bridge, scene.land.heights
        rows = [w for w in self.span if self.ring[bridge.column(0, w)]]
        if not rows:
            return
        y = max(int(heights[bridge.column(0, rows[0] - 1)]) - self.level, 1)
        for x, z in columns_of(self.ring & self.crossing):
            s.put(x, y, z, "boards.top")
            scene.canvas.claim(((x, self.level + y + up, z) for up in (1, 2)), Claim.ROUTE)
        for u in -2, 2:
            wet = [column for w in self.span if self.ring[column := bridge.column(u, w)]]
            for number, (x, z) in enumerate(wet):
                if number in (0, len(wet) - 1):
                    s.footings[x, y, z] = "stone"
                    s.stack(x, z, "stone stone lantern", y=y)
                    continue
                s.stack(x, z, "stone.top stone.wall", y=y)
                if number in (1, len(wet) - 2):
                    pier = bridge.out if number > 1 else turned(bridge.out, 2)
                    s.blocks[x, y, z] = scene.palette.base.stairs(pier, top=True)

    def _light(self, scene: Scene, s: Sketch) -> None:
        """Lanterns on stone posts along the outer bank."""
        to_bridge, posts = distance(self.crossing, 60), list[Column]()
        for x, z in sorted(columns_of(self.banks & ~self.quay & (to_bridge > 9)), key=lambda c: to_bridge[c]):
            ground = int(scene.land.heights[x, z])
            apart = all(abs(x - a) + abs(z - b) > 22 for a, b in posts)
            if apart and all(scene.canvas.free((x, ground + up, z)) for up in (1, 2)):
                posts.append((x, z))
                s.stack(x, z, "stone stone.wall lantern", y=ground - self.level)
