"""What a Build's blocks show of the features that a design plan can ask for."""

import re
from collections.abc import Callable
from functools import cached_property

import numpy as np
from scipy import ndimage

from hearthwright.blocks.kinds import BED, DOOR, EMPTY, FURNITURE, LANTERN, LOG
from hearthwright.blocks.light import emission
from hearthwright.checks.assessment.assess import find_features, surveyed
from hearthwright.checks.assessment.survey import lies_towards
from hearthwright.geometry.masks import Mask, neighbour
from hearthwright.model.boxes import box_of
from hearthwright.model.build import Build

_MOST = 0.8
"""The share of the walled columns that a floor or a roof has to cover."""
_LEAST_ROOM = 4
_THICKEST_ARCH = 4

# Words for a feature, without a plural's s, and what is looked for. The longest phrase wins.
_WORDS = {
    "door|doorway|entrance": "door",
    "window": "window",
    "wall": "walls",
    "foundation|floor": "foundation",
    "roof": "roof",
    "gabled?( roof)?|a frame( roof)?": "roof:gable",
    "(hip|hipped|pyramid|pyramidal) roof": "roof:hip|half_hip|spire",
    "(pitched|peaked|sloped|sloping) roof": "roof:gable|hip|half_hip|spire|shed",
    "flat roof": "roof:flat|terrace|battlement",
    "shed roof": "roof:shed",
    "dome|domed? roof": "roof:dome",
    "spire|(cone|conical) roof": "roof:spire",
    "battlement|crenell?ation": "battlements",
    "roof(top)? terrace": "roof:terrace",
    "stair(case|way)?": "stair:straight|l|u|spiral",
    "(spiral|winding) stair(case|way)?": "stair:spiral",
    "ladder": "stair:ladder",
    "balcony|balconie": "balcony",
    "porch|porche|verandah?": "porch",
    "tower|turret|watchtower": "tower",
    "(round|circular|cylindrical) (tower|turret)": "tower:round",
    "square (tower|turret)": "tower:square",
    "arch|arche|archway|arched (doorway|entrance|gateway)": "arch",
    "chimney": "chimney",
    "moat": "moat",
    "pool": "pool",
    "pond": "pond",
    "field|farmland": "field",
    "light|lighting": "light",
    "lantern": "lantern",
    "torch|torche": "torch",
    "fence|fencing|railing": "railing",
    "bed": "bed",
    "furniture": "furniture",
    "leave|foliage": "leaves",
    "trunk": "log",
}
_BLOCKS = {
    "lantern": f"{LANTERN}|sea_lantern",
    "torch": ".*torch",
    "railing": ".*_(fence|wall|bars)",
    "bed": BED,
    "furniture": FURNITURE,
    "leaves": ".*_leaves",
    "log": LOG,
}
# These change what the last word means, or ask for something that the last word does not stand for.
_OTHER_THINGS = re.compile(
    r"\b(no|without|and|with|or|on|in|around|trap|flower|garden|second|third|upper|\d+(st|nd|rd|th))\b"
)


def understood(feature: str) -> tuple[str, str] | None:
    """What to look for, and the words before it that are not checked; None if nothing here can find it."""
    words = re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", feature).lower())
    for start in range(len(words)):
        before, phrase = " ".join(words[:start]), " ".join(words[start:]).removesuffix("s")
        for pattern, target in _WORDS.items():
            if re.fullmatch(pattern, phrase) and not _OTHER_THINGS.search(before):
                return target, before
    return None


class Evidence:
    def __init__(self, build: Build) -> None:
        self.survey = survey = surveyed(build)
        self.features = find_features(survey)
        self._placed = ~survey.blocks.named(EMPTY)
        wall = survey.cube | survey.glass | survey.blocks.named(DOOR)
        sides = [lies_towards(wall, axis, step) for axis in (0, 2) for step in (1, -1)]
        within = np.logical_and.reduce(sides) & ~wall & ~survey.bulk
        self._walled: Mask = within & neighbour(within, "up", False)
        """Where a player could stand with a wall on every side, roofed or not."""

    def shows(self, target: str) -> bool:
        """`target` is one that `understood` gives."""
        measures: dict[str, Callable[[], bool]] = {
            "walls": self._has_walls,
            "foundation": self._has_foundation,
            "roof": self._has_roof,
            "arch": self._has_arch,
            "battlements": self._has_battlements,
            "light": lambda: bool(self.survey.blocks.map(lambda state: emission(state) > 3).any()),
        }
        if target in measures:
            return measures[target]()
        if target in _BLOCKS:
            return bool(self.survey.blocks.named(_BLOCKS[target]).any())
        kind, _, details = target.partition(":")
        return any(
            found.kind == kind and (not details or found.detail in details.split("|"))
            for found in self.features
        )

    @cached_property
    def extents(self) -> list[tuple[int, ...]]:
        """The size along x, y and z of all the blocks, and of the part between the outer walls."""
        if not self._placed.any():
            return [(0, 0, 0)]
        whole = tuple(high - low + 1 for low, high in zip(*box_of(self._placed), strict=True))
        if not self._has_walls():
            return [whole]
        low, high = box_of(self._walled)
        return [whole, (high[0] - low[0] + 3, whole[1], high[2] - low[2] + 3)]

    def _has_walls(self) -> bool:
        return bool(self._walled.any(axis=1).sum() >= _LEAST_ROOM)

    def _has_foundation(self) -> bool:
        solid = self.survey.solid
        if self._has_walls():
            unfloored = (self._walled & ~lies_towards(solid, 1, -1)).any(axis=1)
            return bool(unfloored.sum() <= (1 - _MOST) * self._walled.any(axis=1).sum())
        lowest = int(solid.any(axis=(0, 2)).argmax())
        return bool(solid[:, lowest : lowest + 2].any(axis=1).sum() > self._placed.any(axis=1).sum() / 2)

    def _has_roof(self) -> bool:
        """Over a room, which leaves a courtyard free to be open, or else over most of what the walls hold."""
        survey = self.survey
        cover = lies_towards(survey.bulk | survey.glass, 1, 1)
        if not self._has_walls():
            return bool((cover & survey.standing).any(axis=1).sum() >= _LEAST_ROOM)
        covered = (self._walled & cover).any(axis=1).sum()
        roofed_room = survey.indoors.any() and any(found.kind == "roof" for found in self.features)
        return bool(roofed_room or covered >= _MOST * self._walled.any(axis=1).sum())

    def _has_battlements(self) -> bool:
        """Along a roof, or as four merlons in a row on a bare wall."""
        cube = self.survey.cube
        sill = neighbour(cube, "down", False) & (self.survey.layers >= 3)
        merlon = cube & sill & ~neighbour(cube, "up", False)
        gap = sill & ~self.survey.solid & ~neighbour(cube, "up", False)
        for side in "east", "south":
            row = merlon
            for cells in (gap, merlon) * 3:
                row = neighbour(row, side, False) & cells
            if row.any():
                return True
        return self.shows("roof:battlement")

    def _has_arch(self) -> bool:
        survey = self.survey
        haunches = survey.blocks.map(lambda state: state.get("half") == "top") & survey.bulk
        masonry = survey.cube & ~survey.glass | haunches
        return _arched(masonry) or _arched(masonry.transpose(2, 1, 0))


def _arched(masonry: Mask) -> bool:
    """Whether a wall that faces along z has a way through whose head narrows from both sides."""
    flat = ndimage.generate_binary_structure(3, 1) & np.array([False, True, False])
    grounded = np.pad(masonry, ((0, 0), (1, 0), (0, 0)), constant_values=True)
    labels = ndimage.label(ndimage.binary_fill_holes(grounded, flat)[:, 1:] & ~masonry, flat)[0]
    for number, (xs, ys, zs) in enumerate(filter(None, ndimage.find_objects(labels)), 1):
        z = zs.start
        opening = labels[xs, ys, z] == number
        if min(opening.shape) < 3 or not opening[:, :2].all() or opening[[0, -1], -1].any():
            continue
        # Under a gable the section is an arch too, but it does not open out on both sides.
        upper = masonry[xs, ys.start + 1 : ys.stop]
        if _opens_out(upper[:, :, z:]) and _opens_out(upper[:, :, z::-1]):
            return True
    return False


def _opens_out(ahead: Mask) -> bool:
    """Whether the masonry soon ends, with the way clear until then. `ahead` starts at the arch."""
    thickness = int(np.logical_and.accumulate(ahead.any(axis=(0, 1))).sum())
    return thickness <= _THICKEST_ARCH and not ahead[:, 0, :thickness].all(axis=0).any()
