"""The parts of the quality score. Each measures shape or order, so that speckle earns next to nothing."""

import re
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from hearthwright.blocks.kinds import FURNITURE, named
from hearthwright.blocks.light import emission
from hearthwright.blocks.sides import SIDES
from hearthwright.blocks.state import BlockState
from hearthwright.checks.assessment.openings import outlooks
from hearthwright.checks.assessment.results import FoundFeature, Reason
from hearthwright.checks.assessment.roofs import roof_heights
from hearthwright.checks.assessment.survey import FOLIAGE, Survey, lies_towards, spread
from hearthwright.geometry.masks import Mask, grown

_SHAPE_WORDS = re.compile(r"(_(planks|stairs|slab|wall|fence|fence_gate|trapdoor|door|pane|block)|s)$")
_PLANTS = (
    f"{FOLIAGE}|potted_.*|(short_|tall_)?grass|(large_)?fern|.*vines?(_plant)?|.*(tulip|bush|flower|orchid)"
    "|poppy|dandelion|allium|azure_bluet|oxeye_daisy|lily_of_the_valley|lilac|peony|pink_petals|sugar_cane"
    "|wheat|carrots|potatoes|beetroots|.*_(eyeblossom|dry_grass)|golden_dandelion|wildflowers|leaf_litter"
)


def _ramp(value: float, nothing: float, full: float) -> float:
    return float(np.clip((value - nothing) / (full - nothing), 0, 1))


def _share(part: Mask, whole: Mask) -> float:
    return float((part & whole).sum() / max(1, int(whole.sum())))


class _Measures:
    def __init__(self, survey: Survey, features: Sequence[FoundFeature]) -> None:
        self.survey, self.features = survey, features
        self.near = grown(survey.footprint, 3)[:, None] & (survey.layers >= survey.lowest_floor)
        self.outdoors = ~survey.indoors & ~survey.cube & ~survey.soil & ~survey.blocks.buried
        exposed = ndimage.binary_dilation(self.outdoors & ~survey.solid, border_value=1)
        self.skin: Mask = survey.built & self.near & exposed

    @cached_property
    def elevations(self) -> list[tuple[NDArray[np.float64], Mask]]:
        """From each side, indexed [along, y]: the depth of what is seen, and whether that is wall."""
        survey, views = self.survey, []
        seen = survey.solid & self.near
        # Panes, fences and shutters lie back from the face of their cell.
        recess = np.where(survey.bulk, 0, 0.5)
        for turns in range(4):
            solid, back, soil, core = (
                np.rot90(each, turns, (0, 2)) for each in (seen, recess, survey.soil, survey.core)
            )
            first = solid.argmax(axis=2)[..., None]
            depth = (first + np.take_along_axis(back, first, 2))[..., 0]
            before_room = ndimage.binary_dilation(np.asarray(core.any(axis=2)), np.ones((3, 1), bool))
            views.append(
                (depth, solid.any(axis=2) & before_room & ~np.take_along_axis(soil, first, 2)[..., 0])
            )
        return views

    def relief(self) -> float:
        """Steps in depth along the wall that carry on upwards, as a post's do and noise does not."""
        lined = pairs = 0
        for depth, wall in self.elevations:
            both = wall[1:] & wall[:-1]
            step = np.where(both, np.sign(depth[1:] - depth[:-1]), 0)
            lined += int((step[:, 1:] * step[:, :-1]).sum())
            pairs += int((both[:, 1:] & both[:, :-1]).sum())
        return _ramp(lined / max(1, pairs), 0.03, 0.24)

    def panels(self) -> float:
        """How little of the wall lies in flat stretches of 3 by 3, whatever their colours."""
        flat = walls = 0
        for depth, wall in self.elevations:
            whole = np.floor(depth)
            level = ndimage.maximum_filter(whole, 3) == ndimage.minimum_filter(whole, 3)
            middles = level & ndimage.binary_erosion(wall, np.ones((3, 3), bool))
            flat += int(ndimage.binary_dilation(middles, np.ones((3, 3), bool)).sum())
            walls += int(wall.sum())
        return _ramp(flat / walls, 0.65, 0.1) if walls else 0

    def trim(self) -> float:
        """Sills, shutters, brackets and rails: shaped blocks before the walls, but not the roof's slopes."""
        survey = self.survey
        sheltered = np.roll(lies_towards(survey.bulk, 1, 1) & (survey.layers > 0), -1, axis=1)
        shaped = ~survey.cube & ~survey.glass & (sheltered | ~survey.bulk) & ~survey.footprint[:, None]
        return _ramp(_share(shaped, self.skin), 0.02, 0.18)

    def roof(self) -> float:
        """Half for slopes or a parapet, and half for an edge that stands out from the wall."""
        survey = self.survey
        if not survey.footprint.any():
            return 0
        heights = np.nan_to_num(roof_heights(survey))
        lowest = ndimage.minimum_filter(np.where(survey.over_rooms, heights, np.inf), 3)
        sloping = ndimage.maximum_filter(np.where(survey.over_rooms, heights, 0), 3) > lowest
        edged = any(
            each.kind == "roof" and each.detail in ("terrace", "battlement") for each in self.features
        )
        top = ndimage.minimum_filter(np.where(survey.footprint, heights, np.inf), 3)
        eaves = survey.solid & (survey.layers >= top[:, None] - 4) & (survey.layers > survey.lowest_floor + 1)
        outline = spread(survey.footprint) & ~survey.footprint
        # A build that is cropped to its walls has no room for eaves.
        around = spread(np.pad(survey.footprint, 1)).sum() - survey.footprint.sum()
        overhang = (eaves.any(axis=1) & outline).sum() / around
        return (
            max(_ramp(_share(sloping, survey.over_rooms), 0.1, 0.7), 0.8 * edged) + _ramp(overhang, 0.1, 0.8)
        ) / 2

    def silhouette(self) -> float:
        """How far the house is from one cross-section drawn out along its length, or run round its sides."""
        survey = self.survey
        if not survey.footprint.any():
            return 0
        tops = np.where(survey.bulk & self.near, survey.layers + 1, 0).max(axis=1) - survey.lowest_floor
        xs, zs = (np.flatnonzero(survey.footprint.any(axis=axis)) for axis in (1, 0))
        plan = np.maximum(tops, 0)[xs[0] : xs[-1] + 1, zs[0] : zs[-1] + 1]
        x, z = np.indices(plan.shape)
        rings = np.minimum.reduce([x, x[::-1], z, z[:, ::-1]])
        hipped = np.array([np.median(plan[rings == ring]) for ring in range(rings.max() + 1)])[rings]
        simple = hipped, np.median(plan, 0, keepdims=True), np.median(plan, 1, keepdims=True)
        return _ramp(float(min((abs(plan - form) >= 1).mean() for form in simple)), 0.02, 0.35)

    def palette(self) -> float:
        """Materials that keep to bands, frames or patches. Each counts by how far beyond chance it does."""
        blocks = self.survey.blocks
        names = [_SHAPE_WORDS.sub("", _SHAPE_WORDS.sub("", state.name)) for state in blocks.states]
        material = np.where(self.skin, np.unique(names, return_inverse=True)[1][blocks.grid], -1)
        met, matched = np.zeros((2, len(names)))
        for axis in range(3):
            lined = np.moveaxis(material, axis, 0)
            both = (lined[1:] >= 0) & (lined[:-1] >= 0)
            first, second = lined[1:][both], lined[:-1][both]
            met += np.bincount(np.concatenate([first, second]), minlength=len(names))
            matched += 2 * np.bincount(first[first == second], minlength=len(names))
        share = met / max(1, met.sum())
        order = np.clip((matched / np.maximum(met, 1) - share) / np.maximum(1 - share, 1e-9), 0, None)
        return _ramp(
            float((np.minimum(order / 0.5, 1) * np.minimum(share / 0.04, 1) * (order > 0.2)).sum()), 1.5, 4.5
        )

    def openings(self) -> float:
        door = any(each.kind == "door" and each.detail == "outside" for each in self.features)
        looks = outlooks(self.survey)
        return 0.4 * door + 0.2 * min(3, sum(bool(looks[side].any()) for side in SIDES))

    def interior(self) -> float:
        survey = self.survey
        inside = spread(survey.indoors)

        def kind(state: BlockState) -> str:
            return state.name.rpartition("_")[2] if named(state, ".*_(bed|carpet)") else state.name[:7]

        present = [survey.blocks.states[number] for number in np.unique(survey.blocks.grid[inside])]
        kinds = {kind(state) for state in present if named(state, FURNITURE)}
        return 0.8 * _ramp(len(kinds), 0, 8) + 0.2 * any(emission(state) >= 7 for state in present)

    def setting(self) -> float:
        """Plants and lamps outside, for the length of wall that they dress."""
        survey = self.survey
        close = grown(survey.footprint, 4)[:, None] & ~survey.indoors
        plants = (survey.blocks.named(_PLANTS) & close).any(axis=1).sum()
        lamps = (survey.blocks.map(lambda state: emission(state) >= 7) & close).any()
        return 0.7 * _ramp(plants / max(1, 4 * np.sqrt(survey.footprint.sum())), 0, 0.5) + 0.3 * bool(lamps)


_PARTS = (
    (
        _Measures.relief,
        0.18,
        "Set posts, piers or bays a block in front of the wall, and recess the windows.",
    ),
    (_Measures.panels, 0.10, "Break up flat stretches of wall with a beam, a sill or a change of plane."),
    (_Measures.trim, 0.16, "Add sills, shutters, brackets and rails of stairs, slabs, trapdoors and fences."),
    (_Measures.roof, 0.10, "Give the roof a slope or a parapet, and carry its edge out beyond the walls."),
    (_Measures.silhouette, 0.14, "Add a wing, a dormer or a tower, so that the cross-section changes."),
    (
        _Measures.palette,
        0.12,
        "Use four or five materials, each in its own place: base, frame, wall, roof, trim.",
    ),
    (_Measures.openings, 0.06, "Give it an outside door, and windows on at least three sides."),
    (_Measures.interior, 0.08, "Light the rooms, and furnish them with eight or more kinds of thing."),
    (_Measures.setting, 0.06, "Plant along the foot of the walls, and hang a lamp outside."),
)


def reasons_for(survey: Survey, features: Sequence[FoundFeature]) -> list[Reason]:
    measures = _Measures(survey, features)
    return [
        Reason(name=measure.__name__, score=round(float(measure(measures)), 3), weight=weight, advice=advice)
        for measure, weight, advice in _PARTS
    ]
