"""The plan of a formal garden: bands across its axis, from the gate inwards, each with a level and a use."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from random import Random

import numpy as np
from numpy.typing import NDArray

from hearthwright.settlement.garden.labyrinth import SMALLEST
from hearthwright.settlement.garden.spec import Garden

LEAST_BAND, CROSS_WALK, MOST_RISE = 11, 3, 6
OUTER_STRIP = 7
_USUAL_BAND = 27
_APPETITE = {"fountain": 3.0, "pool": 2.2, "maze": 2.5, "gazebo": 0.7, "plaza": 0.8}
"""Shares of the spare depth."""


@dataclass(frozen=True)
class Band:
    z0: int
    z1: int
    level: int
    centre: str | None
    beds: str
    """What lies on either side of the centre."""
    outer: str
    """What fills the strips along the side walls, in a garden that is wide enough for them."""


@dataclass(frozen=True)
class Programme:
    """What a garden of some size has room for."""

    garden: Garden
    shape: str
    across: int
    along: int

    @property
    def edge(self) -> int:
        """The wall, and in all but the smallest gardens a border and a walk inside it."""
        return 4 if min(self.across, self.along) >= 35 or self.wants("maze") else 1

    @property
    def reach(self) -> int:
        """From the axis to the last column of the beds."""
        return (self.across - 1) // 2 - self.edge

    @property
    def has_strips(self) -> bool:
        return self.reach >= 24

    def wants(self, *elements: str) -> list[str]:
        return [element for element in elements if element in self.garden.elements]

    def allows(self, *elements: str) -> list[str]:
        return [element for element in elements if element not in self.garden.without]

    def stated(self) -> tuple[list[str], list[str], list[str]]:
        """The centres, beds and strips that must be. A parterre brings topiary with it."""
        centres = self.wants("plaza", "fountain", "pool")
        beds = self.wants("parterre") or self.wants("topiary")
        if self.has_strips:
            return centres, beds, self.wants("allee", "pergola")
        return centres + self.wants("pergola"), beds + self.wants("allee"), []

    @property
    def fewest_bands(self) -> int:
        centres, beds, strips = self.stated()
        count = max(len(centres) + len(self.wants("gazebo")), len(beds), len(strips)) + len(
            self.wants("maze")
        )
        return max(count, 1 + len(self.wants("terrace")))

    def spare(self, count: int) -> int:
        """The depth that is left when so many bands are at their least."""
        maze = (SMALLEST[self.shape] - LEAST_BAND) * len(self.wants("maze"))
        steps = (joint(2) - CROSS_WALK) * len(self.wants("terrace"))
        return self.along - 2 * self.edge - count * LEAST_BAND - (count - 1) * CROSS_WALK - maze - steps

    @property
    def fits(self) -> bool:
        wide = not self.wants("maze") or 2 * self.reach + 1 >= SMALLEST[self.shape]
        return wide and self.spare(self.fewest_bands) >= 0


def joint(rise: int) -> int:
    """The rows between two bands: a walk, or a flight of steps between two."""
    return 4 + abs(rise) if rise else CROSS_WALK


def planned(p: Programme, profile: NDArray[np.float64], rng: Random) -> list[Band]:
    """`profile` is the land's height in each row, from the gate inwards. Rows count from the far wall."""
    count = p.fewest_bands
    fall = float(np.ptp(profile)) if p.allows("terrace") else 0
    wished = max(round(p.along / (_USUAL_BAND + rng.uniform(-7, 3))), int(fall / 4.5) + 1 + (fall > 2))
    while count < wished and p.spare(count + 1) >= 5 * count:
        count += 1
    centres, beds, strips = _uses(p, count, rng)
    rises = _rises(p, profile, count, rng)

    depths = [SMALLEST[p.shape] if centre == "maze" else LEAST_BAND for centre in centres]
    spare = p.along - 2 * p.edge - sum(depths) - sum(map(joint, rises))
    shares = [_APPETITE.get(centre or "", 1) * rng.uniform(0.6, 1.6) for centre in centres]
    given = [0] * count
    for _ in range(spare // 2):
        given[max(range(count), key=lambda band: shares[band] / (given[band] + 2))] += 2

    bands, near = [], p.along - 1 - p.edge - spare % 2
    for number, level in enumerate(accumulate(rises, initial=0)):
        far = near - depths[number] - given[number] + 1
        bands.append(Band(far, near, level, centres[number], beds[number], strips[number]))
        near = far - 1 - joint([*rises, 0][number])
    return bands


def _rises(p: Programme, profile: NDArray[np.float64], count: int, rng: Random) -> list[int]:
    """Terraces follow the land. On the flat they may be raised, so that the head looks over the rest."""
    rises = [0] * (count - 1)
    if not p.allows("terrace"):
        return rises
    budget = p.spare(count) + (joint(2) - CROSS_WALK) * len(p.wants("terrace"))
    heights = [float(part.mean()) for part in np.array_split(profile, count)]
    flat = max(heights) - min(heights) < 2
    raised = flat and (bool(p.wants("terrace")) or rng.random() < 0.75)
    for number in range(count - 1):
        rise = round(heights[number + 1] - heights[0] - sum(rises))
        if flat:
            rise = 2 * (raised and (number == count - 2 or (count < 4 and rng.random() < 0.3)))
        elif number == count - 2 and p.wants("terrace") and not any(rises):
            rise = rise or 2
        most = max(0, min(MOST_RISE, budget - 1))
        rises[number] = max(-most, min(rise, most))
        budget -= joint(rises[number]) - CROSS_WALK
    return rises


def _uses(p: Programme, count: int, rng: Random) -> tuple[list[str | None], list[str], list[str]]:
    centres, beds, strips = p.stated()
    maze, head = p.wants("maze"), p.wants("gazebo")
    free = count - len(maze)
    if not head and not maze and free > max(len(centres), 1) and rng.random() < 0.85:
        head = p.allows("gazebo")
    liked = rng.sample(["fountain", "pool", "plaza", "pergola"], 9, counts=[5, 2, 1, 1])
    liked = liked if free - len(head) > 1 else [centre for centre in liked if centre != "pergola"]
    more = [centre for centre in dict.fromkeys(p.allows(*liked)) if centre not in centres]
    middle: list[str | None] = [*centres, *more, None, *p.allows("fountain"), *[None] * count]
    middle = middle[: free - len(head)]
    rng.shuffle(middle)
    order = [*middle, *head, *maze]

    def filled(stated: Sequence[str], liked: dict[str | None, tuple[str, ...]]) -> list[str]:
        uses = [rng.choice(p.allows(*liked.get(centre, liked[None])) or ["lawn"]) for centre in order]
        open_bands = list(range(free))
        for use in stated:
            band = next((band for band in open_bands if uses[band] == use), open_bands[-1])
            uses[band] = use
            open_bands.remove(band)
        return uses

    grove = ("topiary", "parterre") if p.has_strips else ("allee", "allee", "topiary")
    by_centre = {None: ("parterre", "parterre", "topiary"), "fountain": ("parterre",), "maze": ("topiary",)}
    return (
        order,
        filled(beds, by_centre | {"gazebo": grove, "pool": (*grove, "parterre")}),
        filled(strips, {None: ("allee", "allee", "pergola", "topiary"), "maze": ("topiary",)}),
    )
