"""The stump: leaning, fluted, flared where the roots leave it, and broken off at the top."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from math import cos, pi, sin

import numpy as np

from hearthwright.architecture.envelopes.openings import Light
from hearthwright.architecture.envelopes.shapes import Points, Timber
from hearthwright.architecture.envelopes.swell import buried
from hearthwright.architecture.plan import Mass, Plan, Storey
from hearthwright.blocks.sides import SIDES
from hearthwright.geometry.masks import Field

_SPLINTERS = 22


@dataclass(frozen=True)
class Trunk:
    name: str
    storeys: list[Storey]
    """Those inside it."""
    x: float
    z: float
    radii: tuple[float, float]
    foot: int
    """The y at which it leaves the mound."""
    hollow: int
    """The y of the floor of its broken top."""
    top: int
    lean: tuple[float, float]
    """How far its top lies from over its foot."""

    @property
    def radius(self) -> float:
        return sum(self.radii) / 2

    def middle(self, y: Field) -> tuple[Field, Field]:
        share = np.clip((y - self.foot) / (self.top - self.foot), 0, 1) ** 1.7
        return self.x + self.lean[0] * share, self.z + self.lean[1] * share


def _trunk_of(plan: Plan, mass: Mass, tallest: bool) -> Trunk:
    rng, ground = plan.dice.stream(f"{mass.name}/trunk"), mass.ground_storey
    storeys = [storey for storey in mass.storeys if storey not in buried(mass)]
    rect = max((storey.rect for storey in storeys), key=lambda r: r.width * r.depth, default=mass.rect)
    radius = rng.uniform(3.7, 4.4)
    corners = 1.0 if mass.shape != "rectangle" else 1.22
    radii = (corners * rect.width / 2, corners * rect.depth / 2) if storeys else (radius, radius)
    roof = mass.storeys[-1].top
    top = max(roof + rng.randint(7, 8), ground.floor + rng.randint(18, 19) * tallest)
    top = min(top, plan.size[1] - 7)
    across = SIDES.index(plan.entrance.facing) * pi / 2  # a lean shows best across the way in
    bearing, lean = across + rng.choice((0, pi)) + rng.uniform(-0.6, 0.6), rng.uniform(3.6, 5.0)
    return Trunk(
        name=mass.name,
        storeys=storeys,
        x=(rect.x0 + rect.x1) / 2,
        z=(rect.z0 + rect.z1) / 2,
        radii=radii,
        foot=ground.top + 1,
        hollow=max(roof + 1, top - 6),
        top=top,
        lean=(lean * cos(bearing), lean * sin(bearing)),
    )


def plan_trunks(plan: Plan) -> list[Trunk]:
    """One over the tallest volume, and a lesser one round each other that has upper storeys."""
    masses = [mass for mass in plan.masses if mass.envelope == "roots"]
    masses.sort(key=lambda mass: -mass.storeys[-1].top * (buried(mass) != mass.storeys))
    return [
        _trunk_of(plan, mass, tallest=not rank)
        for rank, mass in enumerate(masses)
        if not rank or buried(mass) != mass.storeys
    ]


def carve_trunk(plan: Plan, timber: Timber, trunk: Trunk, bearings: list[float]) -> None:
    """A rib runs up from each root's bearing, twisting as it goes."""
    rng = plan.dice.generator(f"{trunk.name}/bark")
    reach = max(trunk.radii) + 6
    low, high = (
        (trunk.x - reach, trunk.foot - 1, trunk.z - reach),
        (trunk.x + reach, trunk.top, trunk.z + reach),
    )
    blocks, halves, (x, y, z) = timber.near(np.array(low), np.array(high))
    x, z = np.rint(x), np.rint(z)  # whole columns, so that the bark is not pocked with stairs
    middle_x, middle_z = trunk.middle(y)
    # Round the rooms it cannot lean away from them, so there it only swells to the other side.
    walls = y < (trunk.storeys[-1].top + 1.5 if trunk.storeys else 0)
    behind = walls & ((x - trunk.x) * trunk.lean[0] + (z - trunk.z) * trunk.lean[1] < 0)
    middle_x, middle_z = np.where(behind, trunk.x, middle_x), np.where(behind, trunk.z, middle_z)
    dx, dz = (x - middle_x) / trunk.radii[0], (z - middle_z) / trunk.radii[1]
    out, bearing = np.hypot(dx, dz) * trunk.radius, np.arctan2(dz, dx)

    up = np.maximum(y - trunk.foot, 0)
    turns = np.linspace(-pi, pi, 180)
    ribs = np.exp((np.cos(turns[:, None] - np.array(bearings)) - 1) / 0.035).max(axis=1, initial=0)
    rib = np.interp(bearing + rng.uniform(-0.045, 0.045) * up, turns, ribs, period=2 * pi)
    roof = trunk.storeys[-1].top if trunk.storeys else trunk.foot + 3
    waist = 0.25 * trunk.radius * np.clip((y - roof - 1.5) / 4, 0, 1)
    edge = max(trunk.radius - 0.2, 3.5) - waist + 0.8 * rib + 0.7 * rib * np.exp(-up / 2)

    # It snapped on a slant, and left splinters of uneven length.
    turns = np.linspace(-pi, pi, _SPLINTERS, endpoint=False)
    slant = (1 - np.cos(turns - rng.uniform(0, 2 * pi))) / 2
    depth = trunk.top - trunk.hollow
    lengths = (
        depth
        * (1 - 0.65 * slant)
        * np.where(rng.random(_SPLINTERS) < 0.4, 1, rng.uniform(0.45, 0.8, _SPLINTERS))
    )
    lengths[slant.argmin()] = depth
    rim_x, rim_z = trunk.middle(np.array(trunk.top - depth / 2))
    splinter = np.rint((np.arctan2(z - rim_z, x - rim_x) + pi) / (2 * pi) * _SPLINTERS).astype(int)
    rim = trunk.hollow + np.rint(lengths[splinter % _SPLINTERS]) + 0.5
    walled = out > trunk.radius - waist - 1.9 + 0.12 * (y - trunk.hollow)
    timber.fine[halves] |= (out <= edge) & (y < np.where(walled, rim, trunk.hollow + 0.5))
    inside = (out <= edge + 0.5)[::2, ::2, ::2]
    timber.grain[blocks][inside], timber.girth[blocks][inside] = 1, trunk.radius


def flues(plan: Plan) -> Iterator[Points]:
    """A rib of wood round each chimney that climbs a trunk."""
    for chimney in plan.chimneys:
        mass, (x, z) = chimney.room.storey.mass, chimney.frame.column(0, 1)
        top = mass.storeys[-1]
        if mass.envelope == "roots" and top not in buried(mass) and top.footprint[chimney.frame.column(0, 0)]:
            y = np.arange(mass.ground_storey.top, top.top + 1, 0.5)
            yield np.stack(np.broadcast_arrays(x, y, z, np.linspace(1.9, 1.2, len(y))), axis=1)


def burl(light: Light) -> Points:
    """A swelling behind a window in a trunk, so that its ring sits in the bark."""
    left, right = (np.array(light.frame.cell(u, 0, -2), float) for u in (0, light.width - 1))
    x, y, z = (left + right) / 2
    return np.array([[x, y + up, z, radius] for up, radius in ((-1.5, 2.0), (0.5, 2.9), (1.2, 2.6))])


def boughs(plan: Plan, trunk: Trunk) -> list[Points]:
    """Four or five limbs that still live: low and long at the sides, high behind, and none over the door."""
    rng = plan.dice.stream(f"{trunk.name}/boughs")
    front = plan.entrance.frame.column(0, 9)
    away = np.arctan2(trunk.z - front[1], trunk.x - front[0])
    limbs, share = [], np.linspace(0, 1, 30)
    count, hand = rng.randint(4, 5), rng.choice((-1, 1))
    for number, turn in enumerate(np.linspace(-1, 1, count).tolist()):
        bearing = away + hand * 1.7 * turn + rng.uniform(-0.15, 0.15) + rng.uniform(-0.35, 0.35) * share
        low = abs(turn) if number else 1.4
        start = trunk.hollow + 1 - 2.5 * low + rng.uniform(-0.5, 0.5)
        end = min(trunk.top + 4.5 - 4 * low + rng.uniform(-1, 1), plan.size[1] - 5)
        out = 1.5 + (trunk.radius * 0.7 + 1 + 3.6 * low + rng.uniform(0, 1)) * np.sin(share * pi / 2.2)
        y = start + (end - start) * (0.45 * share + 0.55 * share**2.5)
        x, z = trunk.middle(np.array(start + 1.5))
        limbs.append(np.stack([x + out * np.cos(bearing), y, z + out * np.sin(bearing), 1.5 - share], 1))
    return limbs
