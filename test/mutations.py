"""Picking places in a house to edit, and scoring what the validator then says."""

import re
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from hearthwright import validate
from hearthwright.blocks.registry import FULL_CUBE, registry


@dataclass(frozen=True)
class Edit:
    changes: dict
    site: tuple = ()
    """Where the harm is, if not at the changed cells."""
    layout: object = None


def up(cell, by=1):
    return cell[0], cell[1] + by, cell[2]


class House:
    """Answers from the blocks and the Layout alone, never from the checks. Lists come in a random order."""

    def __init__(self, build, seed):
        self.build, self.layout, self.random = build, build.layout, Random(seed)

    def __getitem__(self, cell):
        return self.build[cell]

    def any_of(self, things):
        things = list(things)
        self.random.shuffle(things)
        return things

    def holds(self, cell):
        return all(0 <= at < size for at, size in zip(cell, self.build.size, strict=True))

    def has(self, cell, pattern):
        return self.holds(cell) and re.fullmatch(pattern, self[cell].name) is not None

    def empty(self, *cells):
        return all(self.has(cell, "air") for cell in cells)

    def cube(self, *cells):
        return all(
            registry().shape(self[cell]) == FULL_CUBE and not self.has(cell, ".*(leaves|glass|roots)")
            for cell in cells
        )

    def above(self, cell):
        return [up(cell, by) for by in range(1, self.build.size[1] - cell[1])]

    def under_sky(self, cell):
        return self.empty(cell, *self.above(cell))

    def find(self, pattern, **properties):
        wanted = set(properties.items())
        mask = self.build.map(lambda s: bool(re.fullmatch(pattern, s.name)) and wanted <= set(s.properties))
        return self.any_of(map(tuple, np.argwhere(mask).tolist()))

    def floor(self, rooms=None):
        """Bare floor, with air for a player over it."""
        cells = self.any_of((x, room.y, z) for room in rooms or self.layout.rooms for x, z in room.floor)
        return (cell for cell in cells if self.empty(cell, up(cell)) and self.cube(up(cell, -1)))

    def doors(self):
        return self.any_of(door for door in self.layout.doors if door.kind != "opening")

    def steps(self):
        """Each place on a stair or ladder, between the places before and after it."""
        routes = (stair.route for stair in self.layout.stairs)
        return self.any_of(three for r in routes for three in zip(r, r[1:], r[2:], strict=False))

    def post(self, top):
        """Its blocks, from the top down."""
        cells = [top]
        while self.has(below := up(cells[-1], -1), ".*_(log|wood|fence|wall)"):
            cells.append(below)
        return cells

    def parts(self, *kinds):
        return self.any_of(part for part in self.layout.components if not kinds or part.kind in kinds)


def attempt(build, kind, seed):
    """The first edit that `kind` offers and the findings after it, or None if the house has no place."""
    edit = next(iter(kind(House(build, f"{kind.__name__} {seed}"))), None)
    if edit is None:
        return None
    edit = edit if isinstance(edit, Edit) else Edit(edit)
    edited = replace(build.edited(edit.changes), layout=edit.layout or build.layout)
    return edit, validate(edited).findings


def miss_distance(edit, findings, rule):
    """How many blocks lie between the harm and the nearest error of this rule; None if there is none."""
    site = np.array(edit.site or list(edit.changes))
    errors = (each for each in findings if each.rule == rule and each.severity == "error")
    return min((int(np.abs(site - each.position).max(axis=1).min()) for each in errors), default=None)
