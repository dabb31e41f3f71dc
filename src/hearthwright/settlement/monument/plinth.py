"""The plinth: a paved court, steps, a moulded base and, for a statue, a panelled pedestal."""

import textwrap
import unicodedata
from dataclasses import dataclass, field
from itertools import product
from math import ceil

import numpy as np

from hearthwright.blocks.sides import Cell, beside
from hearthwright.blocks.state import AIR, block
from hearthwright.geometry.canvas import Canvas
from hearthwright.model.errors import DesignError
from hearthwright.settlement.monument.masonry import course, stairs, stamp
from hearthwright.settlement.monument.subject import Subject
from hearthwright.translation.text import SIGN_LINES

_TERRACE, _COURT, _LAMP_SPACING = 3, 3, 14
_SIGN_WIDTH, _MOST_SIGNS = 15, 3


@dataclass
class Mounted:
    """Layer 0 replaces the top of the ground."""

    canvas: Canvas
    corner: Cell
    """Where the subject's lowest corner lies."""
    front: Cell
    """A visitor's place at the middle of the court's south edge."""
    terrace: tuple[Cell, ...]
    """The places along the top of the front steps."""
    signs: dict[Cell, list[str]] = field(default_factory=dict)


def signs_for(inscription: str, kind: str) -> list[list[str]]:
    written = unicodedata.normalize("NFC", inscription).strip().splitlines()
    lines = [part for line in written for part in textwrap.wrap(line, _SIGN_WIDTH) or [""]]
    if len(lines) > SIGN_LINES * _MOST_SIGNS:
        raise DesignError(
            f"The inscription takes {len(lines)} lines on signs; the most is {SIGN_LINES * _MOST_SIGNS}.",
            fields=[f"{kind}/inscription"],
            remedy="Shorten it.",
        )
    signs = [lines[first : first + SIGN_LINES] for first in range(0, len(lines), SIGN_LINES)]
    return [[""] * (len(sign) <= 2) + sign for sign in signs]


def _seat(subject: Subject) -> tuple[int, int, int, int]:
    """West, north, east and south of what the plinth must carry, in the subject's coordinates."""
    solid = subject.canvas.grid > 0
    if subject.mount == "base":
        width, _, depth = solid.shape
        return -(width < 3), 0, width - 1 + (width < 3), depth - 1
    feet, whole = (np.argwhere(part.any(axis=1)) for part in (solid[:, : 1 + solid.shape[1] // 8], solid))
    low, high = feet.min(axis=0), feet.max(axis=0)
    # A body on a point needs more than a point under it, and a pedestal is never a thin wall.
    least = np.maximum(np.ptp(whole, axis=0) * 0.3, max(2, 0.6 * max(high - low)))
    more = np.ceil((least - (high - low)) / 2).clip(0).astype(int)
    (west, north), (east, south) = (low - more).tolist(), (high + more).tolist()
    return west, north, east, south


class _Mason:
    def __init__(self, subject: Subject, rng: np.random.Generator) -> None:
        self.stone, self.rng = subject.stone, rng
        width, height, depth = subject.canvas.size
        pedestal = subject.mount == "pedestal"
        self.steps = 1 + (height >= (20 if pedestal else 32)) + (height >= 64)
        self.die = max(2, round(height / 7)) if pedestal else 0
        self.top = self.steps + (self.die + 3 if pedestal else 1 + (height > 9))
        self.court = _TERRACE + self.steps + _COURT
        west, north, east, south = _seat(subject)
        x, z = max(0, self.court - west), max(0, self.court - north)
        self.corner = x, self.top + 1, z
        self.west, self.north, self.east, self.south = west + x, north + z, east + x, south + z
        self.canvas = Canvas(
            (
                max(x + width, self.east + self.court + 1),
                max(self.top + 1 + height, self.steps + 4),
                max(z + depth, self.south + self.court + 1),
            )
        )

    def lay(self, y: int, out: int, name: str, edge: str | None = None, *, high: int = 1) -> None:
        """A course that stands `out` from the seat."""
        low = self.west - out, y, self.north - out
        course(self.canvas, low, (self.east + out, y + high - 1, self.south + out), name, edge)

    def corners(self, out: int) -> list[tuple[int, int]]:
        return list(product((self.west - out, self.east + out), (self.north - out, self.south + out)))

    def pave(self, y: int, out: int) -> None:
        floor = self.canvas.grid[
            self.west - out : self.east + out + 1, y, self.north - out : self.south + out + 1
        ]
        floor[:] = self.rng.choice(
            [self.canvas.number(block(name)) for name in self.stone.paving], floor.shape
        )

    def lay_court(self) -> None:
        self.lay(0, self.court, self.stone.foot)
        self.pave(0, self.court - 1)
        for x, z in self.corners(self.court):
            east, south = (1 if x < self.west else -1), (1 if z < self.north else -1)
            for along in range(4):
                for u, w in (x + east * along, z), (x, z + south * along):
                    self.canvas.put((u, 0, w), block("moss_block"))
                    leaves = "flowering_azalea_leaves" if along % 2 == 0 else "azalea_leaves"
                    self.canvas.put((u, 1, w), block(leaves, persistent=True))
            self.canvas.put((x, 2, z), block("azalea_leaves", persistent=True))

    def lay_steps(self) -> None:
        for y in range(1, self.steps + 1):
            self.lay(y, _TERRACE + self.steps - y + 1, self.stone.trim, "bottom")
        self.pave(self.steps, _TERRACE)
        out = _TERRACE + 1
        (west, north), *_, (east, south) = self.corners(out)
        lamps = {(x, z) for x in _spaced(west, east) for z in (north, south)}
        for x, z in lamps | {(x, z) for x in (west, east) for z in _spaced(north, south)}:
            self.canvas.fill((x, slice(1, self.steps + 1), z), block(self.stone.carving))
            tall = x in (west, east) and z in (north, south)
            for y in range(self.steps + 1, self.steps + 1 + tall * (1 + (self.top > self.steps + 3))):
                self.canvas.put((x, y, z), block(self.stone.post))
            top = int(np.flatnonzero(self.canvas.grid[x, :, z])[-1])
            self.canvas.put((x, top + 1, z), block("lantern"))

    def lay_base(self) -> None:
        self.lay(self.steps + 1, 1, self.stone.foot)
        if self.top > self.steps + 1:
            self.lay(self.steps + 2, 1, self.stone.foot, "bottom")

    def lay_pedestal(self) -> None:
        floor = self.steps + 3
        self.lay(floor, 0, self.stone.face, high=self.die)
        for x, z in self.corners(0):
            self.canvas.fill((x, slice(floor, self.top), z), block(self.stone.trim))
        across, deep = range(self.west + 1, self.east), range(self.north + 1, self.south)
        self._panel([(x, self.south) for x in across], "north")
        self._panel([(x, self.north) for x in across], "south")
        self._panel([(self.east, z) for z in deep], "west")
        self._panel([(self.west, z) for z in deep], "east")
        self.lay(self.top, 1, self.stone.trim, "top")

    def _panel(self, columns: list[tuple[int, int]], inwards: str) -> None:
        """Sunk between two mouldings, with a carved band where there is room."""
        floor, ceiling = self.steps + 3, self.top - 1
        quarter = len(columns) // 4
        for number, (x, z) in enumerate(columns):
            if len(columns) > 10 and number in (quarter, len(columns) - 1 - quarter):
                self.canvas.fill((x, slice(floor, self.top), z), block(self.stone.trim))
                continue
            self.canvas.put((x, floor, z), stairs(self.stone.trim, inwards))
            self.canvas.put((x, ceiling, z), stairs(self.stone.trim, inwards, "top"))
            if self.die > 2 and min(self.east - self.west, self.south - self.north) > 3:
                self.canvas.fill((x, slice(floor + 1, ceiling), z), AIR)
                u, _, w = beside((x, 0, z), inwards)
                self.canvas.put((u, (floor + ceiling + 1) // 2, w), block(self.stone.carving))


def _spaced(first: int, last: int) -> list[int]:
    """An odd number of bays, so that no lamp stands before the middle."""
    bays = ceil((last - first - 4) / _LAMP_SPACING) | 1
    half = [round(bay * (last - first) / bays) for bay in range(bays // 2 + 1)]
    return [at for step in half for at in (first + step, last - step)]


def mounted(subject: Subject, signs: list[list[str]], rng: np.random.Generator) -> Mounted:
    mason = _Mason(subject, rng)
    mason.lay_court()
    mason.lay_steps()
    mason.lay_base()
    if mason.die:
        mason.lay_pedestal()
    stamp(mason.canvas, subject.canvas, mason.corner)
    middle, y = (mason.west + mason.east) // 2, mason.steps + 1
    placed = {
        (middle - (len(signs) - 1) // 2 + n, y, mason.south + 2): lines for n, lines in enumerate(signs)
    }
    for cell in placed:
        mason.canvas.put(cell, block("birch_wall_sign", facing="south"))
    front = middle, 1, mason.south + mason.court
    terrace = tuple((x, y, mason.south + _TERRACE) for x in range(mason.west, mason.east + 1))
    return Mounted(mason.canvas, mason.corner, front, terrace, placed)
