"""The habit of each kind of tree, as cells of wood and leaves."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from math import atan2, ceil, cos, hypot, pi, sin, tau
from random import Random

from hearthwright.blocks.sides import SIDES, STEP, Cell, Column, ahead, beside


@dataclass
class Growth:
    """A tree being drawn. Dicts stand for ordered sets."""

    base: Cell
    rng: Random
    away: float
    """The bearing that it leans towards, in radians from east to south."""
    wood: dict[Cell, str] = field(default_factory=dict)
    """With the axis of the grain."""
    leaves: dict[Cell, None] = field(default_factory=dict)
    roots: dict[Column, int] = field(default_factory=dict)
    """Buttresses round the foot, with their heights."""

    def flare(self, *heights: int) -> None:
        for side, height in zip(self.rng.sample(SIDES, len(heights)), heights, strict=True):
            self.roots[ahead((self.base[0], self.base[2]), side)] = height

    def trunk(self, height: int, lean: int) -> list[Cell]:
        """Returns a cell for each level. Where it shifts, the two lengths overlap."""
        shifts = {max(2, height * (step + 1) // (lean + 1)) for step in range(lean)}
        (x, foot, z), spine = self.base, []
        for level in range(height):
            if level in shifts:
                self.wood[x, foot + level, z] = "y"
                bearing = self.away + self.rng.uniform(-0.9, 0.9)
                quarter = round(bearing / (pi / 2)) * pi / 2
                x, z = x + round(cos(quarter)), z + round(sin(quarter))
            spine.append((x, foot + level, z))
            self.wood[spine[-1]] = "y"
        return spine

    def limb(self, start: Cell, bearing: float, reach: float, rise: int) -> Cell:
        """A branch that goes out first and then up. Returns its tip."""
        steps, tip = ceil(reach), start
        for step in range(1, steps + 1):
            out, up = reach * step / steps, rise * (step / steps) ** 1.5
            tip = (
                round(start[0] + out * cos(bearing)),
                round(start[1] + up),
                round(start[2] + out * sin(bearing)),
            )
            self.wood.setdefault(tip, "x" if abs(cos(bearing)) > abs(sin(bearing)) else "z")
        return tip

    def disc(self, centre: Cell, radius: float, ragged: float = 0.45, lobes: int = 0) -> list[Cell]:
        """One layer of leaves. Returns its rim."""
        reach, turn, rim = ceil(radius + ragged), self.rng.uniform(0, tau), []
        for dx, dz in product(range(-reach, reach + 1), repeat=2):
            edge = radius * (0.82 + 0.22 * cos(lobes * atan2(dz, dx) + turn)) if lobes else radius
            if hypot(dx, dz) <= max(edge + self.rng.uniform(-ragged, ragged), 0):
                cell = centre[0] + dx, centre[1], centre[2] + dz
                self.leaves[cell] = None
                rim += [cell] * (hypot(dx, dz) > edge - 1)
        return rim

    def crown(self, tip: Cell, radius: float, droop: tuple[float, int]) -> None:
        """A flattened cushion of leaves. `droop` is the share of its rim that hangs, and how far."""
        for cell in self.disc(tip, radius):
            if self.rng.random() < droop[0]:
                for down in range(1, self.rng.randint(ceil(droop[1] / 3), droop[1]) + 1):
                    if cell[1] - down > self.base[1] + 1:
                        self.leaves[beside(cell, "down", down)] = None
        self.disc(beside(tip, "up"), max(radius - 0.6, 1.3), 0.3)
        if radius > 2.2:
            self.disc(beside(tip, "up", 2), radius - 1.6)


def attached_leaves(leaves: set[Cell], wood: list[Cell]) -> list[Cell]:
    """The leaves that hang together with the wood."""
    found = list(wood)
    for x, y, z in found:
        for dx, dy, dz in STEP.values():
            if (cell := (x + dx, y + dy, z + dz)) in leaves:
                leaves.remove(cell)
                found.append(cell)
    return found[len(wood) :]


def _spreading(tree: Growth, height: int, *, spread: float, droop: tuple[float, int]) -> None:
    rng, small = tree.rng, height < 8
    spine = tree.trunk(height - 2, 1 if height < 10 else rng.randint(1, 2))
    tree.flare(*((1,) if small else (2, 1, 1)))
    tree.crown(spine[-1], 0.13 * height + 1.2, droop)
    count, first = 3 if small else 4, tree.away + rng.uniform(-0.5, 0.5)
    for number in range(count):
        bearing = first + number * tau / count + rng.uniform(-0.3, 0.3)
        # Limbs are longest away from the house, and alternate low and high to layer the crowns.
        reach = spread * height * (0.9 + 0.2 * cos(bearing - tree.away))
        fork = spine[max(2, round(len(spine) * (0.42, 0.6)[number % 2]) - small)]
        tip = tree.limb(fork, bearing, reach, 1 if small else 1 + (number % 2 or height > 10))
        tree.crown(tip, 0.1 * height + rng.uniform(0.9, 1.4), droop)


def _slender(tree: Growth, height: int) -> None:
    spine = tree.trunk(height - 2, 0)
    tree.flare(1)
    tree.crown(spine[-1], 1.7, (0.5, 1))
    tree.leaves[beside(spine[-1], "up", 2)] = None
    bearing = tree.away
    for level in range(max(2, height * 2 // 5), len(spine) - 1):
        # Twigs this thin show only as their leaves.
        (x, y, z), reach = spine[level], 2.3 if level < len(spine) - 3 else 1.4
        for out in 1, reach:
            tip = round(x + out * cos(bearing)), y, round(z + out * sin(bearing))
            tree.leaves[tip[0], y, z] = tree.leaves[tip] = None
        tree.crown(tip, tree.rng.uniform(1.3, 1.8), (0.35, 2))
        bearing += 2.4  # the golden angle, as real shoots grow


def _tiered(tree: Growth, height: int) -> None:
    spine = tree.trunk(height - 3, 0)
    tree.flare(2, 1, 1)
    skirt = 3 if height > 8 else 2
    for level in range(skirt, height):
        centre, left = beside(tree.base, "up", level), (height - 2 - level) / (height - 2 - skirt)
        if level >= height - 2:
            tree.leaves[centre] = None
        elif (len(spine) - level) % 2:
            tree.disc(centre, 1.2 + 0.07 * height * left, 0.2)
        else:
            for cell in tree.disc(centre, 1.3 + 0.22 * height * left, 0.2, lobes=5 * (left > 0.15)):
                if left > 0.4 and tree.rng.random() < 0.25:
                    tree.leaves[beside(cell, "down")] = None


def _spindle(tree: Growth, height: int) -> None:
    tree.trunk(height // 2, 0)
    for level in range(1, height):
        share = level / height
        radius = 0 if share > 0.78 else 1.5 if 0.15 < share < 0.48 else 1.25 if share < 0.66 else 1
        tree.disc(beside(tree.base, "up", level), radius, 0.15)


def _palm(tree: Growth, height: int) -> None:
    """A bare, leaning stem under four arching fronds, with shorter ones between them."""
    x, y, z = tree.trunk(height - 1, 1 + (height > 8))[-1]
    tree.leaves[x, y + 1, z] = tree.leaves[x, y + 2, z] = None
    arch = ((1, 1), (2, 1), (3, 1), (3, 0), (4, 0), (4, -1))
    for side in SIDES:
        for out, up in arch[: tree.rng.randint(5, 6)]:
            tree.leaves[beside((x, y + up, z), side, out)] = None
        tree.leaves[beside((x, y, z), side)] = None
    for dx, dz in product((1, -1), repeat=2):
        for a, up, b in (1, 0, 1), (2, 0, 1), (2, 0, 2), (2, -1, 2):
            tree.leaves[x + a * dx, y + up, z + b * dz] = None


@dataclass(frozen=True)
class Species:
    grow: Callable[[Growth, int], None]
    wood: str
    leaves: tuple[str, ...]
    heights: tuple[int, int]
    reach: int
    """About how far the crown stands out from the trunk."""


_AZALEA = ("azalea_leaves", "azalea_leaves", "flowering_azalea_leaves")
SPECIES = {
    "oak": Species(
        partial(_spreading, spread=0.35, droop=(0.25, 1)), "oak_wood", ("oak_leaves",), (10, 13), 5
    ),
    "cherry": Species(
        partial(_spreading, spread=0.38, droop=(0.3, 2)), "cherry_wood", ("cherry_leaves",), (10, 12), 5
    ),
    "azalea": Species(partial(_spreading, spread=0.36, droop=(0.25, 1)), "oak_wood", _AZALEA, (8, 10), 4),
    "willow": Species(
        partial(_spreading, spread=0.29, droop=(0.42, 5)), "dark_oak_wood", ("mangrove_leaves",), (10, 12), 5
    ),
    "birch": Species(_slender, "birch_wood", ("birch_leaves",), (12, 15), 4),
    "spruce": Species(_tiered, "spruce_wood", ("spruce_leaves",), (12, 17), 4),
    "cypress": Species(_spindle, "spruce_wood", ("spruce_leaves",), (8, 12), 2),
    "palm": Species(_palm, "jungle_wood", ("jungle_leaves",), (10, 14), 4),
}
