"""What stands out from a house or above it: balconies, porches, towers and chimneys."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import ndimage

from hearthwright.blocks.families import WOODS
from hearthwright.blocks.kinds import FIRE, LOG
from hearthwright.checks.assessment.results import FoundFeature
from hearthwright.checks.assessment.survey import Survey, box_over, highest, lies_towards, parts_of, spread
from hearthwright.checks.cells import LEVEL, mask_of, within
from hearthwright.geometry.masks import Mask, grown, neighbour, shrunk
from hearthwright.model.boxes import box_of

WOODEN = f"{LOG}|({'|'.join(WOODS)}|bamboo)_.*"
_LOWEST_TOWER = 9
_TOWER_HEIGHT = 1.35
"""In widths, from the lowest floor to the eaves."""


def _is_balcony(survey: Survey, floor: Mask, y: int, has_door: bool) -> bool:
    """A railed floor in the air, with no steps down from it."""
    if y < 4 or not (has_door or y >= survey.lowest_floor + 3):
        return False
    edge = spread(floor) & ~floor & ~survey.footprint
    rails = survey.rail[:, y] | (survey.solid[:, y] & has_door)
    below = (survey.bulk | survey.water | survey.indoors)[:, y - 3 : y - 1].all(axis=1)
    steps = survey.blocks.map(lambda state: state.name.endswith("_stairs") and state.get("half") == "bottom")
    stair = survey.standing[:, y - 1] & edge & (steps[:, y - 2] | spread(floor & steps[:, y - 1]))
    railed = (rails & edge).sum() >= max(1 if has_door else 3, 0.6 * edge.sum())
    return bool(railed and below[floor].mean() <= 0.5 and not stair.any())


def find_platforms(survey: Survey, doors: Sequence[FoundFeature]) -> Iterator[FoundFeature]:
    outer = mask_of((door.box[0] for door in doors if door.detail == "outside"), survey.blocks.size)
    at_door = survey.beside(outer)
    places = survey.standing & ~survey.indoors & ~neighbour(survey.soil, "down", False)
    sheltered = lies_towards(survey.bulk & survey.built, 1, 1) & ~survey.indoors
    by_wall = survey.beside(survey.beside(survey.core))
    for y in np.flatnonzero((places & (at_door | by_wall)).any(axis=(0, 2))).tolist():
        for floor in parts_of(places[:, y]):
            has_door = bool((floor & at_door[:, y]).any())
            # Furniture may leave a single cell before the door.
            if not (has_door or (floor & by_wall[:, y]).sum() > 1):
                continue
            if _is_balcony(survey, floor, y, has_door):
                yield FoundFeature("balcony", box_over(grown(floor) & ~survey.footprint | floor, y - 1, y))
            elif has_door:
                # Eaves and hoods shelter a strip; a porch roof stands further out, on posts.
                roofed = grown(floor, 2) & sheltered[:, y] & ~survey.footprint
                posts = survey.built[:, y : y + 3].all(axis=1) & ~grown(survey.footprint)
                deep = ndimage.binary_opening(roofed, np.ones((3, 3), bool))
                if (posts & roofed).sum() >= 2 and deep.sum() >= 12:
                    yield FoundFeature("porch", box_over(roofed, y - 1, min(y + 2, len(survey.layers) - 1)))


def _tower(section: Mask, low: int, eaves: int, top: int) -> FoundFeature | None:
    box = box_over(section, low, top)
    narrow, wide = sorted(box[1][axis] - box[0][axis] + 1 for axis in (0, 2))
    if narrow < 4 or wide > 1.3 * narrow or eaves - low + 1 < max(_LOWEST_TOWER, _TOWER_HEIGHT * wide):
        return None
    corners = sum(bool(section[x, z]) for x, _, _ in box for _, _, z in box)
    return FoundFeature("tower", box, "square" if corners > 2 else "round")


def _is_annex(survey: Survey, section: Mask, low: int, top: int) -> bool:
    """A narrow wing or a gatehouse: of under three storeys, and lower than what it is built against."""
    inside = shrunk(section)
    if not inside.any():
        return False
    open_layers = survey.indoors.transpose(1, 0, 2)[low : top + 1, inside].mean(axis=1) >= 0.5
    storeys = np.count_nonzero(np.diff(open_layers.astype(int), prepend=0) > 0)
    beside = grown(section, 4) & ~grown(section) & survey.over_rooms
    return bool(0 < storeys < 3 and (survey.roof_y[beside] >= top - 1).any())


def find_towers(survey: Survey, roofs: Sequence[FoundFeature]) -> Iterator[FoundFeature]:
    taken = np.zeros_like(survey.footprint)
    for roof in roofs:
        under = np.zeros_like(taken)
        under[within(roof.box)[::2]] = True
        rooms = (survey.core & under[:, None]).sum(axis=(0, 2))
        if roof.detail == "earth" or not rooms.any():
            continue
        low, eaves = int((rooms >= rooms.max() / 3).argmax()) - 1, roof.box[0][1]
        top_room = int(np.flatnonzero(rooms >= 0.7 * rooms.max())[-1])
        section = grown(survey.core[:, top_room] & under & ~survey.solid[:, top_room])
        # A narrow gabled wing is often half as tall again as it is wide.
        eaves -= (eaves - low) // 3 * (roof.detail in ("gable", "half_hip"))
        if not section.any() or _is_annex(survey, section, low, roof.box[1][1]):
            continue
        if tower := _tower(section, max(low, 0), eaves, roof.box[1][1]):
            taken |= section
            yield tower
    # Solid and roofless towers have no rooms to go by.
    shafts = survey.mass & ~survey.blocks.named(LOG)
    taken |= survey.footprint & survey.indoors.any()
    for y in range(len(survey.layers) - 1, 5, -1):
        for section in parts_of(shafts[:, y], 12):
            if not (section & taken).any():
                whole = survey.mass.transpose(1, 0, 2)[y::-1, section].mean(axis=1) >= 0.75
                tower = _tower(section, y + 1 - int(np.logical_and.accumulate(whole).sum()), y, y)
                if tower:
                    taken |= section
                    yield tower


def find_chimneys(survey: Survey, roofs: Sequence[FoundFeature]) -> Iterator[FoundFeature]:
    """A slim stack of masonry that stands free above the roof. Without a fire it has to be 3 high."""
    blocks = survey.blocks
    fire = blocks.named(FIRE)
    body = survey.bulk | fire | blocks.named(".*_wall|flower_pot")
    labels = ndimage.label(body, LEVEL)[0]
    slim = body & (np.bincount(labels.ravel()) <= 6)[labels] & (fire | ~blocks.named(WOODEN)) & ~survey.soil
    ceiling = ndimage.maximum_filter(highest(survey.core), 5)
    lowest = ndimage.minimum_filter(np.where(survey.over_rooms, highest(survey.core), 1 << 20), 5)
    slim &= (survey.layers > lowest[:, None]) & (ceiling >= 0)[:, None] & ~survey.indoors
    points = [roof.box for roof in roofs if roof.detail in ("spire", "dome", "battlement")]
    for stack in parts_of(slim, 2):
        low, high = box = box_of(stack)
        tall, (xs, _, zs) = high[1] - low[1] + 1, within(box, margin=(1, 0, 1))
        if (
            tall < 2
            or max(high[0] - low[0], high[2] - low[2]) > 2
            or survey.bulk[:, high[1] + 1 :].any(axis=1)[stack.any(axis=1)].any()
        ):
            continue
        shaft = (survey.bulk | fire)[:, max(0, low[1] - 3) : low[1]].all(axis=1) & stack[:, low[1]]
        ornament = any(a[0] - 2 <= low[0] <= b[0] + 2 and a[2] - 2 <= low[2] <= b[2] + 2 for a, b in points)
        if (stack & fire).any():
            yield FoundFeature("chimney", box, "smoking")
        elif (fire[xs, : low[1], zs].any() and shaft.any()) or (tall >= 3 and not ornament):
            yield FoundFeature("chimney", box)
