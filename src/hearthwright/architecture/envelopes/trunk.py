"""The stump: leaning, fluted, flared where the roots leave it, and broken off at the top."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from math import cos, pi, sin

import numpy as np

from hearthwright.architecture.envelopes.shapes import Points, Timber
from hearthwright.architecture.envelopes.swell import buried
from hearthwright.architecture.plan import Mass, Plan, Storey
from hearthwright.architecture.site.measures import Field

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
        share = np.clip((y - self.foot) / (self.top - self.foot), 0, 1) ** 1.4
        return self.x + self.lean[0] * share, self.z + self.lean[1] * share


def _trunk_of(plan: Plan, mass: Mass, tallest: bool) -> Trunk:
    rng, ground = plan.dice.stream(f"{mass.name}/trunk"), mass.ground_storey
    storeys = [storey for storey in mass.storeys if storey not in buried(mass)]
    rect = max((storey.rect for storey in storeys), key=lambda r: r.width * r.depth, default=mass.rect)
    radius = rng.uniform(3.7, 4.4)
    corners = 1.0 if mass.shape != "rectangle" else 1.22
    radii = (corners * rect.width / 2, corners * rect.depth / 2) if storeys else (radius, radius)
    roof = mass.storeys[-1].top
    top = max(roof + rng.randint(5, 6), ground.floor + rng.choice((16, 17, 18, 18)) * tallest)
    top = min(top, plan.size[1] - 7)
    bearing, lean = rng.uniform(0, 2 * pi), rng.uniform(1.8, 3.0)
    return Trunk(
        name=mass.name,
        storeys=storeys,
        x=(rect.x0 + rect.x1) / 2,
        z=(rect.z0 + rect.z1) / 2,
        radii=radii,
        foot=ground.top + 1,
        hollow=max(roof + 1, top - 7),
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
    waist = 0.14 * trunk.radius * np.clip((y - trunk.hollow) / 3, 0, 1) * (trunk.radius > 4)
    edge = max(trunk.radius - 0.1, 3.5) - waist + 1.1 * rib + (0.2 + 1.3 * rib) * np.exp(-up / 2)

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


def boughs(plan: Plan, trunk: Trunk) -> list[Points]:
    """None, one or two limbs that still live, reaching out and up from under the break."""
    rng = plan.dice.stream(f"{trunk.name}/boughs")
    front = plan.entrance.frame.column(0, 9)
    away = np.arctan2(trunk.z - front[1], trunk.x - front[0])
    limbs, hand, share = [], rng.choice((-1, 1)), np.linspace(0, 1, 26)
    for number in range(rng.choices((0, 1, 2), (1, 3, 3))[0]):
        bearing = away + hand * (-1) ** number * rng.uniform(0.7, 1.7) + rng.uniform(-0.5, 0.5) * share
        start = trunk.hollow + rng.uniform(-0.5, 1) - 1.5 * number
        out = trunk.radius - 1.2 + (rng.uniform(5.5, 7.5) - number) * np.sin(share * pi / 2.3)
        y = np.minimum(start + rng.uniform(3, 6) * share**1.7, plan.size[1] - 5)
        x, z = trunk.middle(np.array(start))
        limbs.append(
            np.stack([x + out * np.cos(bearing), y, z + out * np.sin(bearing), 1.3 - 0.75 * share], 1)
        )
    return limbs
