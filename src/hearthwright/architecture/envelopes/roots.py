"""The courses of the roots: out from the trunk, over the mound and into the soil."""

from __future__ import annotations

from math import atan2, pi, remainder

import numpy as np
from scipy import ndimage

from hearthwright.architecture.envelopes.openings import Clearance
from hearthwright.architecture.envelopes.shapes import Points
from hearthwright.architecture.envelopes.swell import Swell
from hearthwright.architecture.envelopes.trunk import Trunk
from hearthwright.architecture.scene import Scene
from hearthwright.architecture.site.measures import Field, distance
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import prism

_STEP = 0.5
_TIP = 0.55
_LONGEST = 26
_TRIALS = 14
_BROW = (3.6, 3, 2, 1), (2.2, 4.7, 2, 0.95), (0, 5.3, 2, 0.9), (-2.2, 4.7, 2, 0.8), (-3.6, 3, 2, 0.75)
"""The u, y, w and radius along the root over the door."""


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
        wave = rng.uniform(0.35, 0.65) * np.sin(along / rng.uniform(1.7, 2.8) + rng.uniform(0, 2 * pi))
        headings = heading + (wave + rng.uniform(-0.05, 0.05) * along) * np.minimum(along / 4, 1)
        line: Points = start + _STEP * np.stack([np.cos(headings), np.sin(headings)], axis=1).cumsum(axis=0)
        off = (self._at(self.on_mound.astype(float), line) < 0.5).cumsum() * _STEP
        ended = (off > beyond) | (self._at(self.room, line) < 1.8)
        return line[: max(int(ended.argmax()), 6)] if ended.any() else line

    def _drape(self, line: Points, start: float, radius: float, arch: float) -> Points:
        """Lays a line on the ground: it comes down from `start`, may leap once, and dives at its end."""
        along = np.arange(len(line)) * _STEP
        share = along / along[-1]
        radii = _TIP + (radius - _TIP) * (1 - share) ** 0.95
        ground = ndimage.gaussian_filter1d(self._at(self.ground, line), 2, mode="nearest")
        y = ground + 0.85 + 0.6 * np.sin(share * pi) * np.sin(along / 1.4 + self.rng.uniform(0, 2 * pi))
        y += arch * np.exp(-(((share - self.rng.uniform(0.5, 0.65)) * along[-1] / 2.4) ** 2))
        y += (start - y[0]) * np.exp(-along / max(2.4, along[-1] / 5)) - 1.1 * np.exp(
            (along - along[-1]) / 1.0
        )
        return _smooth(np.stack([line[:, 0], y, line[:, 1], radii], axis=1))

    def _best(self, lines: list[Points], radius: float, aim: float | None = None) -> tuple[Points, float]:
        """The line that keeps furthest from windows, ways and other roots, and how much it still intrudes."""
        others = distance(self.wood, 4)

        def cost(line: Points) -> float:
            girth = np.linspace(radius, _TIP, len(line))
            blocked = np.maximum(girth + 0.5 - self._at(self.obstacles, line), 0).sum()
            crowded = np.maximum(2 * girth + 1 - self._at(others, line), 0)[7:].sum()
            astray = 0 if aim is None else abs(remainder(self._bearing_of(*line[-1]) - aim, 2 * pi))
            return float(blocked + 0.6 * crowded + 45 * astray**2)

        line = min(lines, key=cost)
        return line, cost(line)

    def _keep(self, limb: Points) -> None:
        self.limbs.append(limb)
        self.wood[tuple(np.rint(limb[:, [0, 2]]).astype(int).T)] = True

    def _fork(self, limb: Points) -> None:
        rng = self.rng
        at = int(len(limb) * rng.uniform(0.4, 0.62))
        (x, y, z, radius), (dx, _, dz, _) = limb[at], limb[at + 1] - limb[at - 1]
        turns = (rng.choice((-1, 1)) * rng.uniform(0.7, 1.15) for _ in range(_TRIALS // 2))
        lines = [
            self._wander(np.array([x, z]), atan2(dz, dx) + turn, rng.uniform(3, 5), 12) for turn in turns
        ]
        line, cost = self._best(lines, 0.75 * radius)
        if cost < 7:
            self._keep(self._drape(line, y, max(0.7 * radius, 0.75), 0))

    def _start(self, bearing: float) -> Points:
        trunk = self.trunk
        reach = np.array(trunk.radii) - 1.3
        start: Points = np.array([trunk.x, trunk.z]) + reach * (np.cos(bearing), np.sin(bearing))
        return start

    def _bearing_of(self, x: float, z: float) -> float:
        return atan2(z - self.trunk.z, x - self.trunk.x)

    def frame_door(self, door: Frame) -> None:
        """Two roots come down beside the door, and a third is flung across between them as a brow."""
        rng, trunk = self.rng, self.trunk
        right, out = (np.subtract(door.cell(*step), door.origin) for step in ((1, 0, 0), (0, 0, 1)))

        def knot(u: float, y: float, w: float, radius: float) -> list[float]:
            return [*(door.origin + u * right + w * out + (0, y, 0)), radius]

        def grounded(u: float, w: float, lift: float, radius: float) -> list[float]:
            x, _, z, _ = knot(u, 0, w, 0)
            return [x, float(self._at(self.ground, np.array([[x, z]]))[0]) + lift, z, radius]

        eaves, long_hand = self.scene.plan.entrance.storey.height, rng.choice((-1, 1))
        for hand in -1, 1:
            shoulder = knot(hand * 3.5, eaves + 0.9, 0.3, 1.4)
            bearing = self._bearing_of(*knot(hand * 5.0, 0, 0, 0)[:3:2])
            x, z = self._start(bearing)
            over = np.linspace((x, z), shoulder[:3:2], 6)[2:-1]
            far, splay = rng.uniform(0, 1) + 2 * (hand == long_hand), rng.uniform(-0.8, 1.6)
            knots = [
                [x, trunk.foot + 1.8, z, 1.7],
                *([a, h + 1.0, b, 1.5] for (a, b), h in zip(over, self._at(self.ground, over), strict=True)),
                shoulder,
                knot(hand * 3.8, 3.4, 2.1, 1.3),
                knot(hand * 4.0, 1.3, 3.4, 1.15),
                grounded(hand * (4.9 + splay / 2), 5.4 - splay / 2, 1.0, 1.0),
                grounded(hand * (6.2 + far / 2 + splay), 6.6 + far / 2 - splay, rng.uniform(0.9, 1.8), 0.8),
                grounded(hand * (7 + far + splay), 8.5 + far - splay, 0.1, _TIP),
            ]
            limb = _smooth(np.array(knots))
            self.bearings.append(bearing)
            self._keep(limb)
            self._fork(limb)
        self.limbs.append(_smooth(np.array([knot(long_hand * u, y, w, r) for u, y, w, r in _BROW])))

    def spread(self, count: int) -> None:
        """Brings the main roots up to a count, evenly round what is left of the trunk."""
        rng, left = self.rng, count - len(self.bearings)
        first, span = rng.uniform(0, 2 * pi), 2 * pi * (left + 1) / left
        if self.bearings:
            a, b = self.bearings
            first, span = (b, (a - b) % (2 * pi)) if (b - a) % (2 * pi) < pi else (a, (b - a) % (2 * pi))
        aims = [first + span * (number + 1) / (left + 1) for number in range(left)]
        for mass in self.scene.plan.masses:  # each chamber has a root over it
            if mass.envelope == "roots" and mass.name != self.trunk.name:
                bearing = self._bearing_of(*mass.rect.center)
                aims[min(range(left), key=lambda n: abs(remainder(aims[n] - bearing, 2 * pi)))] = bearing
        for number, aim in enumerate(aims):
            radius = rng.uniform(1.55, 1.85)
            bearings = (aim + rng.uniform(-0.4, 0.4) * span / (left + 1) for _ in range(_TRIALS))
            beyond = rng.uniform(2.5, 8)
            line, _ = self._best(
                [self._wander(self._start(b), b, beyond, _LONGEST) for b in bearings], radius, aim
            )
            arch = rng.uniform(2.0, 3.0) if number % 2 == 0 else 0
            self.bearings.append(self._bearing_of(*line[0]))
            self._keep(self._drape(line, self.trunk.foot + rng.uniform(1, 2.2), radius, arch))
        for limb in self.limbs[-left:]:
            self._fork(limb)
