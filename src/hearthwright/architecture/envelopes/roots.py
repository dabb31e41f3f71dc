"""The courses of the roots: out from the trunk, over the mound and into the soil."""

from __future__ import annotations

from math import atan2, pi

import numpy as np
from scipy import ndimage

from hearthwright.architecture.envelopes.openings import Clearance
from hearthwright.architecture.envelopes.shapes import Points
from hearthwright.architecture.envelopes.swell import Swell
from hearthwright.architecture.envelopes.trunk import Trunk
from hearthwright.architecture.scene import Scene
from hearthwright.architecture.site.measures import distance
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import Field, prism

_STEP = 0.5
_TIP = 0.45
_LONGEST = 26
_GAP = 3
"""Blocks of turf wanted between roots."""
_TRIALS = 16


def _smooth(knots: Points) -> Points:
    """A curve near some points, sampled every half block."""
    along = np.concatenate([[0], np.linalg.norm(np.diff(knots[:, :3], axis=0), axis=1).cumsum()])
    places = np.arange(0, along[-1] + _STEP, _STEP)
    line = np.stack([np.interp(places, along, values) for values in knots.T], axis=1)
    curve: Points = ndimage.gaussian_filter1d(line, 1.6, axis=0, mode="nearest")
    return curve


class Rooting:
    """Grows the roots of one trunk. Each takes the least obstructed of several courses."""

    def __init__(self, scene: Scene, swell: Swell, clearance: Clearance, trunk: Trunk) -> None:
        self.scene, self.trunk = scene, trunk
        self.rng = scene.dice.stream(f"{trunk.name}/roots")
        land = scene.land
        self.ground = ndimage.gaussian_filter(np.maximum(land.heights, swell.roofs).astype(float), 0.9)
        self.on_mound = swell.reserved | (swell.roofs > 0)
        self.room = distance(~land.plot, 6) - 2 * (scene.plan.setting.boundary != "none")
        turf = np.maximum(land.heights, swell.roofs)
        in_reach = prism(land.plot, turf + 1, turf + 3, scene.plan.size[1])
        outdoors = scene.canvas.claims & Claim.ROOM.value == 0
        self.obstacles = distance((clearance.cells & in_reach & outdoors).any(axis=1), 4)
        self.wood = np.zeros(scene.plan.area, bool)
        self.limbs: list[Points] = []
        self.bearings: list[float] = []
        """Where the main roots leave the trunk."""

    def _at(self, grid: Field, line: Points) -> Field:
        values: Field = ndimage.map_coordinates(grid, [line[:, 0], line[:, -1]], order=1, mode="nearest")
        return values

    def _wander(self, start: Points, heading: float, beyond: float, longest: float) -> Points:
        """A winding line in plan, ending some way past the mound's foot."""
        rng, along = self.rng, np.arange(0, longest, _STEP)
        wave = rng.uniform(0.35, 0.7) * np.sin(along / rng.uniform(2.4, 3.6) + rng.uniform(0, 2 * pi))
        headings = heading + (wave + rng.uniform(-0.05, 0.05) * along) * np.minimum(along / 4, 1)
        line: Points = start + _STEP * np.stack([np.cos(headings), np.sin(headings)], axis=1).cumsum(axis=0)
        off = (self._at(self.on_mound.astype(float), line) < 0.5).cumsum() * _STEP
        ended = (off > beyond) | (self._at(self.room, line) < 1.8)
        return line[: max(int(ended.argmax()), 6)] if ended.any() else line

    def _drape(self, line: Points, start: float, radius: float, arch: float) -> Points:
        """Lays a line on the ground: it comes down from `start`, may leap once, and dives at its end."""
        along = np.arange(len(line)) * _STEP
        share = along / along[-1]
        radii = _TIP + (radius - _TIP) * (1 - share) ** 1.0
        ground = ndimage.gaussian_filter1d(self._at(self.ground, line), 2, mode="nearest")
        y = ground + 0.8 + 0.25 * radii
        y += arch * np.exp(-(((share - 0.55) * along[-1] / 3.4) ** 2))
        y += (start - y[0]) * np.exp(-along / 2.2) - 0.9 * np.exp((along - along[-1]) / 0.7)
        return _smooth(np.stack([line[:, 0], y, line[:, 1], radii], axis=1))

    def _best(self, lines: list[Points], radius: float, least: int) -> tuple[Points, float]:
        """The line of `least` points or more that keeps best away from openings and roots, and its cost."""
        others = distance(self.wood, 9)

        def cost(line: Points) -> float:
            girth = np.linspace(radius, _TIP, len(line))
            blocked = np.maximum(girth + 0.5 - self._at(self.obstacles, line), 0).sum()
            gap = self._at(others, line)
            crowded = np.maximum(2 * girth + _GAP - gap, 0)[5:].sum()
            return float(2 * blocked + 0.5 * crowded - 0.5 * gap.mean() + max(least - len(line), 0))

        line = min(lines, key=cost)
        return line, cost(line)

    def _keep(self, limb: Points) -> None:
        self.limbs.append(limb)
        self.wood[tuple(np.rint(limb[:, [0, 2]]).astype(int).T)] = True

    def _fork(self, limb: Points) -> None:
        rng = self.rng
        at = int(len(limb) * rng.uniform(0.42, 0.6))
        (x, y, z, radius), (dx, _, dz, _) = limb[at], limb[at + 1] - limb[at - 1]
        turns = (rng.choice((-1, 1)) * rng.uniform(0.7, 1.15) for _ in range(_TRIALS))
        lines = [
            self._wander(np.array([x, z]), atan2(dz, dx) + turn, rng.uniform(3, 5), 12) for turn in turns
        ]
        line, cost = self._best(lines, 0.6 * radius, 12)
        if cost < 6:
            self._keep(self._drape(line, y, max(0.8 * radius, 0.7), 0))

    def _start(self, bearing: float) -> Points:
        trunk = self.trunk
        reach = np.array(trunk.radii) - 1.3
        start: Points = np.array([trunk.x, trunk.z]) + reach * (np.cos(bearing), np.sin(bearing))
        return start

    def _bearing_of(self, x: float, z: float) -> float:
        return atan2(z - self.trunk.z, x - self.trunk.x)

    def frame_door(self, door: Frame) -> None:
        """Two roots come down beside the door, and sweep apart."""
        rng, trunk = self.rng, self.trunk
        right, out = (np.subtract(door.cell(*step), door.origin) for step in ((1, 0, 0), (0, 0, 1)))

        def knot(u: float, y: float, w: float, radius: float) -> list[float]:
            return [*(door.origin + u * right + w * out + (0, y, 0)), radius]

        def grounded(u: float, w: float, lift: float, radius: float) -> list[float]:
            x, _, z, _ = knot(u, 0, w, 0)
            return [x, float(self._at(self.ground, np.array([[x, z]]))[0]) + lift, z, radius]

        eaves, long_hand = self.scene.plan.entrance.storey.height, rng.choice((-1, 1))
        for hand in -1, 1:
            shoulder = knot(hand * 3.9, eaves + 0.8, -0.5, 1.35)
            bearing = self._bearing_of(*knot(hand * 5.5, 0, 0, 0)[:3:2])
            x, z = self._start(bearing)
            over = np.linspace((x, z), shoulder[:3:2], 6)[2:-1]
            far, splay = rng.uniform(0, 1) + 2 * (hand == long_hand), rng.uniform(-1, 1.5)
            knots = [
                [x, trunk.foot + 2, z, 1.5],
                *([a, h + 1.0, b, 1.4] for (a, b), h in zip(over, self._at(self.ground, over), strict=True)),
                shoulder,
                knot(hand * 4.2, 2.9, 1.4, 1.2),
                grounded(hand * 5.2, 3.0, 0.9, 1.05),
                grounded(hand * (7.2 + splay / 2), 4.6 - splay / 2, 0.9, 0.85),
                grounded(hand * (8 + splay), 7 + far / 2 - splay, 0.9, 0.6),
                grounded(hand * (7.5 + far * splay / 2 + splay), 9.5 + far - splay, 0.6, _TIP),
            ]
            limb = _smooth(np.array(knots))
            self.bearings.append(bearing)
            self._keep(limb)

    def spread(self, count: int) -> None:
        """Brings the main roots up to a count, each where there is most room. The first two leap."""
        rng, mains = self.rng, self.limbs[: len(self.bearings)]
        for number in range(count - len(self.bearings)):
            radius, beyond = rng.uniform(1.55, 1.75) - 0.08 * number, rng.uniform(5, 9)
            bearings = np.linspace(0, 2 * pi, 6 * _TRIALS, endpoint=False).tolist()
            lines = [self._wander(self._start(b), b, beyond, _LONGEST) for b in bearings]
            line, _ = self._best(lines, radius, 22)
            arch = rng.uniform(2.8, 3.4) if number < 2 else 0
            self.bearings.append(self._bearing_of(*line[0]))
            mains.append(self._drape(line, self.trunk.foot + rng.uniform(1.6, 2.6), radius, arch))
            self._keep(mains[-1])
        for limb in mains:
            self._fork(limb)
