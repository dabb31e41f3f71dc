"""What each part of a house is made of, and its colour."""

import re
from collections.abc import Callable
from colorsys import rgb_to_hsv

import numpy as np

from hearthwright.blocks.families import COLOURS, WOODS, family, family_of
from hearthwright.blocks.kinds import DOOR, GLASS, LOG
from hearthwright.blocks.tones import tones
from hearthwright.checks.assessment.projections import WOODEN
from hearthwright.checks.cells import mask_of
from hearthwright.checks.scene import floor_cells
from hearthwright.design.materials import ramp_of
from hearthwright.geometry.masks import Mask, grown
from hearthwright.language.evidence.results import Request
from hearthwright.language.evidence.sight import Sight
from hearthwright.model.boxes import box_of

_LEAST_SHARE = {"main": 0.25, "wall": 0.25, "roof": 0.4, "floor": 0.4, "base": 0.3, "joinery": 0.5}
_LEAST_BLOCKS = {"frame": 8, "trim": 8, "accent": 1, "any": 16}
"""These parts are lines and spots, so they are counted."""

# Hue in degrees, then saturation and value from 0 to 1, each from and to. Neighbours overlap, as in speech.
_ANY = 0, 360
_SHADES = {
    "white": (_ANY, (0, 0.15), (0.72, 1)),
    "light_gray": (_ANY, (0, 0.12), (0.45, 0.8)),
    "gray": (_ANY, (0, 0.15), (0.2, 0.6)),
    "black": (_ANY, (0, 1), (0, 0.24)),
    "brown": ((10, 45), (0.3, 0.8), (0.2, 0.65)),
    "red": ((-30, 15), (0.42, 1), (0.25, 1)),
    "orange": ((14, 38), (0.5, 1), (0.6, 1)),
    "yellow": ((40, 65), (0.25, 1), (0.65, 1)),
    "lime": ((70, 160), (0.25, 1), (0.5, 1)),
    "green": ((70, 178), (0.2, 1), (0.2, 0.8)),
    "cyan": ((150, 195), (0.3, 1), (0.3, 1)),
    "light_blue": ((160, 215), (0.3, 1), (0.55, 1)),
    "blue": ((170, 250), (0.35, 1), (0.3, 1)),
    "purple": ((260, 340), (0.2, 1), (0.3, 0.75)),
    "magenta": ((285, 340), (0.2, 1), (0.35, 1)),
    "pink": ((-60, 12), (0.15, 0.55), (0.6, 1)),
    "dark": (_ANY, (0, 1), (0, 0.42)),
    "light": (_ANY, (0, 0.45), (0.65, 1)),
}


def made_of(material: str, *, dyed: bool = False) -> Callable[[str], bool]:
    """A test of block names: the material in any shape or state of wear."""
    if material in WOODS:
        return lambda name: name.removeprefix("stripped_").startswith(f"{material}_") and "leaves" not in name
    if re.fullmatch(GLASS, material):
        return lambda name: name.removesuffix("_pane").endswith(material.removesuffix("_pane"))
    ramp = ramp_of(material)
    if stuff := dyed and re.search("(concrete|wool|terracotta)$", ramp.main):
        return lambda name: name.endswith(stuff[1])
    families = [family(cube) for cube in (ramp.main, *ramp.low, *ramp.high, ramp.cut) if cube]
    names = {name for each in families for name in (each.cube, each.stairs, each.slab, each.wall)}
    return lambda name: bool(names & {name, name.removeprefix("stripped_")})


def coloured(colour: str) -> Callable[[str], bool]:
    (first, last), *ranges = _SHADES.get(colour, ((0, -1),))

    def test(name: str) -> bool:
        if any(name.startswith(f"{dye}_") for dye in COLOURS) and name.startswith(f"{colour}_"):
            return True
        cube = family_of(re.sub("_door$", "_planks", name)).cube
        if cube not in tones():
            return False
        hue, *rest = rgb_to_hsv(*(channel / 255 for channel in tones()[cube]))
        fits = all(low <= value <= high for value, (low, high) in zip(rest, ranges, strict=False))
        return fits and (360 * hue - first) % 360 <= last - first

    return test


def outer_walls(sight: Sight) -> Mask:
    """Blocks with a room on one side and the open air within two of the other, on the storeys."""
    survey, rooms = sight.survey, sight.survey.indoors & ~sight.shell
    outside = survey.beside(sight.outdoors)
    storeys = np.zeros_like(rooms)
    for body in sight.bodies:
        for floor in body.storeys or body.floors:
            storeys[:, floor.y : floor.y + 3] |= sight.columns(body.box)[:, None]
    walls = (survey.cube | survey.glass) & ~survey.soil & survey.beside(rooms)
    return np.asarray(walls & (outside | survey.beside(outside)) & storeys)


def _part(sight: Sight, role: str) -> Mask:
    survey, blocks = sight.survey, sight.blocks
    if role in ("main", "wall"):
        return outer_walls(sight)
    if role == "roof":
        # A deck is paved, so it counts only where the house has no other roof.
        sloped = survey.over_rooms.copy()
        for deck in sight.assessed("roof", "flat", "terrace", "battlement", "earth"):
            sloped &= ~sight.columns(deck)
        columns = sloped if sloped.sum() >= 9 else survey.over_rooms
        return np.asarray((survey.layers == survey.roof_y[:, None]) & columns[:, None])
    if role == "floor":
        laid = (cell for room in sight.rooms for cell in floor_cells(room))
        return mask_of(((x, y - 1, z) for x, y, z in laid), blocks.size)
    if role == "joinery":
        return blocks.named(DOOR)
    if role == "accent":
        return blocks.named(".*_(bed|carpet|wool|banner)")
    skin = survey.built & grown(survey.footprint, 2)[:, None] & survey.beside(sight.outdoors)
    if role == "base":
        foot = (sight.main.storeys or sight.main.floors)[0].y if sight.main else survey.lowest_floor
        return np.asarray(skin & survey.cube & (survey.layers <= foot) & grown(survey.footprint)[:, None])
    if role == "any":
        return np.asarray(skin | outer_walls(sight) | _part(sight, "floor"))
    return np.asarray(skin & (survey.cube if role == "frame" else survey.bulk))


def finish(sight: Sight, name: str, role: str, test: Callable[[str], bool]) -> Request:
    part, matching = _part(sight, role), sight.blocks.map(lambda state: test(state.name))
    if not (matching & sight.survey.glass).any():
        part = part & ~sight.survey.glass
    if role in ("main", "wall") and not (matching & sight.blocks.named(LOG)).any():
        part = part & ~sight.blocks.named(LOG)  # a frame is a part of its own
    cells = part & matching
    count, share = int(cells.sum()), cells.sum() / max(1, part.sum())
    where = box_of(cells) if count else None
    if role in _LEAST_BLOCKS:
        return Request(name, count >= _LEAST_BLOCKS[role], where, f"{count} blocks")
    return Request(name, bool(share >= _LEAST_SHARE[role]), where, f"{share:.0%} of it")


def wall_style(sight: Sight, style: str) -> Request:
    walls, name = outer_walls(sight), f"{style.replace('_', ' ')} walls"
    logs, wooden = sight.blocks.named(LOG), sight.blocks.named(WOODEN)
    mineral = ~wooden & ~sight.survey.glass
    needs = {
        "glass": [(sight.survey.glass, 0.3)],
        "log": [(sight.level_logs, 0.3)],
        "framed": [(logs, 0.05)],
        "half_timber": [(logs, 0.05), (~logs, 0.3)],
        "masonry": [(mineral, 0.5)],
        "plaster": [(mineral, 0.5)],
    }.get(style)
    if needs is None or not walls.any():
        return Request(name, None if needs is None else False)
    shares = [(float(cells[walls].mean()), least) for cells, least in needs]
    return Request(name, all(share >= least for share, least in shares), box_of(walls), f"{shares[0][0]:.0%}")
