"""Attachments and site features: what the blocks in each one's box must amount to."""

from collections.abc import Callable

import numpy as np

from hearthwright.blocks.kinds import LOG, wet
from hearthwright.checks.assessment.survey import lies_towards
from hearthwright.checks.cells import within
from hearthwright.geometry.masks import Mask, neighbour
from hearthwright.language.evidence.landscape import FLOWERS
from hearthwright.language.evidence.sight import Sight
from hearthwright.model.layout import Box

CROPS = {"pumpkins": "pumpkin|(attached_)?pumpkin_stem"}
"""Other crops are called as their blocks are."""


class _Plot:
    """The blocks in one box."""

    def __init__(self, sight: Sight, box: Box) -> None:
        self.sight, self.survey, self.at = sight, sight.survey, within(box)

    def count(self, cells: Mask | str) -> int:
        return int((self.sight.blocks.named(cells) if isinstance(cells, str) else cells)[self.at].sum())

    def holds(self, *needs: tuple[Mask | str, int]) -> bool:
        return all(self.count(cells) >= least for cells, least in needs)

    @property
    def floor(self) -> Mask:
        """Open air over a laid floor."""
        outdoors, survey = self.sight.outdoors, self.survey
        laid = neighbour(survey.bulk & survey.built, "down", False)
        return np.asarray(outdoors & neighbour(outdoors, "up", True) & laid)

    def under(self, cells: Mask) -> Mask:
        """Cells with one of these over them in the box."""
        inside = np.zeros_like(cells)
        inside[self.at] = cells[self.at]
        return lies_towards(inside, 1, 1) & ~inside

    def platform(self, least: int = 4) -> bool:
        return bool(self.floor[self.at].sum(axis=(0, 2)).max() >= least)

    def roofed(self) -> bool:
        return (
            self.count(self.floor & self.under(self.survey.built & ~self.sight.blocks.named(".*lantern")))
            >= 4
        )

    def balcony(self) -> bool:
        aloft = np.roll(self.sight.outdoors | self.survey.indoors, 3, axis=1)
        return self.holds((self.floor & aloft, 3), (self.floor & self.survey.rail | self.survey.glass, 3))

    def loggia(self) -> bool:
        haunches = self.sight.blocks.map(lambda state: state.get("half") == "top") & self.survey.bulk
        return self.roofed() and self.count(haunches) >= 2

    def pergola(self) -> bool:
        beams = self.sight.blocks.named(".*_fence") & neighbour(self.sight.empty, "down", False)
        return self.holds((beams & np.roll(~self.survey.bulk, 2, axis=1), 3))

    def bay(self) -> bool:
        beyond = self.survey.indoors.copy()
        for body in self.sight.bodies:
            for floor in body.floors:
                xs, zs = floor.walls.slices
                beyond[xs, floor.y : floor.y + 3, zs] = False
        return self.holds((beyond, 2), (self.survey.glass & beyond, 1))

    def lean_to(self) -> bool:
        shelter = self.sight.outdoors & self.under(self.survey.bulk & self.survey.built)
        return bool(shelter[self.at].any(axis=1).sum() >= 6) and self.holds((f"{LOG}|hay_block|barrel", 2))

    def well(self) -> bool:
        return self.holds((self.survey.water & self.under(self.survey.built), 1), (self.survey.built, 12))

    def windmill(self) -> bool:
        sails = self.sight.blocks.map(lambda state: state.get("open") == "true")
        return self.holds((sails & np.roll(self.sight.outdoors, 2, axis=1), 8), (self.survey.cube, 40))

    def jetty(self) -> bool:
        afloat = lies_towards(self.sight.blocks.map(wet), 1, -1)
        return self.holds((afloat & self.survey.bulk & self.survey.built, 4))

    def curtain_wall(self) -> bool:
        """Masonry at least 3 high on every side of the house."""
        cube, house = self.survey.cube & self.survey.built, self.survey.over_rooms
        high = cube & (self.survey.layers > self.sight.ground[:, None])
        wall = np.zeros_like(house)
        wall[self.at[::2]] = (high.sum(axis=1) >= 3)[self.at[::2]]
        wall &= self.sight.yard
        return all(lies_towards(wall, axis, step)[house].mean() > 0.6 for axis in (0, 1) for step in (1, -1))


_TESTS: dict[str, Callable[[_Plot], bool]] = {
    "porch": _Plot.roofed,
    "deck": _Plot.platform,
    "terrace": _Plot.platform,
    "balcony": _Plot.balcony,
    "loggia": _Plot.loggia,
    "pergola": _Plot.pergola,
    "bay": _Plot.bay,
    "lean_to": _Plot.lean_to,
    "well": _Plot.well,
    "windmill": _Plot.windmill,
    "jetty": _Plot.jetty,
    "curtain_wall": _Plot.curtain_wall,
    "garden": lambda plot: plot.holds((FLOWERS, 3), (".*_(leaves|fence|slab)", 8)),
    "orchard": lambda plot: plot.holds((LOG, 3), (".*_leaves", 20)),
    "stall": lambda plot: plot.holds((".*_(wool|carpet)", 8), (".*_fence", 4)),
    "pen": lambda plot: plot.holds((plot.survey.rail, 10), (".*_fence_gate", 1)),
    "woodpile": lambda plot: plot.holds((plot.sight.level_logs, 2)),
    "cart": lambda plot: plot.holds((plot.sight.level_logs, 2), (".*_slab", 4)),
    "pool": lambda plot: plot.holds((plot.survey.water, 4), (plot.survey.built, 10)),
    "pond": lambda plot: plot.holds((plot.survey.water, 6)),
    "field": lambda plot: plot.holds(("farmland", 4)),
}
KINDS = tuple(_TESTS)


def outbuildings(sight: Sight, kind: str) -> list[Box]:
    """Those where the Layout points, or failing that, any that `assess` knows without it."""
    places = sight.claimed(kind, *["roof_terrace"] * (kind == "terrace"))
    return [box for box in places if _TESTS[kind](_Plot(sight, box))] or sight.assessed(kind)


def is_sown(sight: Sight, field: Box, crop: str) -> bool:
    return bool(sight.blocks.named(CROPS.get(crop, crop))[within(field, margin=(0, 1, 0))].sum() >= 3)
