"""Woods, upholstery and rugs that stand out from one room's floor and walls."""

from __future__ import annotations

from math import dist
from random import Random

from hearthwright.architecture.palette import Material, Palette
from hearthwright.blocks.tones import Tone, lightness, tones

# Accents that would shout, or vanish, across a whole rug, and the colour that stands in for each.
_CALMER = {
    "yellow": "red",
    "orange": "red",
    "lime": "red",
    "green": "red",
    "gray": "cyan",
    "pink": "gray",
    "magenta": "gray",
    "white": "red",
    "brown": "red",
    "light_gray": "red",
}
_WOODS = ("spruce", "dark_oak", "oak", "birch")
_LOUD_WOODS = ("warped", "crimson", "bamboo")
_CLOTHS = {"smooth_quartz": "smooth_quartz", "mangrove": "mangrove_planks", "birch": "birch_planks"}
"""The stairs that pass for upholstery, and the cube that has the colour of each."""
_KINSHIP = 25
"""The contrast that is given up for a wood that the house has already."""
_PLAIN_TO_SEE = 95
_PALE = 190


def _tone(material: Material) -> Tone:
    return tones().get(material.ramp.main, (128, 128, 128))


def is_modern(palette: Palette) -> bool:
    return palette.walls == "glass"


def is_pale(material: Material) -> bool:
    return lightness(_tone(material)) > _PALE


def _woods(palette: Palette) -> tuple[str, str]:
    """For seats and for tables: unlike the floor, the walls and each other."""
    own = [wood for wood in (palette.joinery.species, palette.timber.species) if wood not in _LOUD_WOODS]

    def unlike(weight: float, *others: Tone) -> str:
        def contrast(wood: str) -> float:
            tone = tones()[f"{wood}_planks"]
            floor, wall = dist(tone, _tone(palette.floor)), dist(tone, _tone(palette.wall))
            least = min(weight * floor, wall + 60, *(dist(tone, other) for other in others))
            return least + _KINSHIP * (wood in own)

        return max((*own, *_WOODS), key=contrast)

    seats = unlike(1)
    return seats, unlike(2, tones()[f"{seats}_planks"])


def colours_of(palette: Palette, rng: Random, *, plain: bool) -> dict[str, str]:
    """The parts of block names that the kit's words leave open. A `plain` room has no white rugs."""
    seats, tables = _woods(palette)
    field = _CALMER.get(palette.accent, palette.accent)
    around = _tone(palette.floor), _tone(palette.wall), tones()[f"{field}_wool"]
    contrasts = {
        cloth: min(_PLAIN_TO_SEE, *(dist(tones()[cube], tone) for tone in around)) + 30 * rng.random()
        for cloth, cube in _CLOTHS.items()
    }
    joinery = palette.joinery.species
    return {
        "wood": seats,
        "table": tables,
        "shelving": seats if joinery in _LOUD_WOODS or joinery in palette.wall.ramp.main else joinery,
        "accent": palette.accent,
        "field": field,
        "border": rng.choice(("brown", "light_gray") if plain else ("white", "white", "light_gray")),
        "curtain": field if is_pale(palette.wall) else rng.choice((field, "white")),
        "upholstery": max(contrasts, key=lambda cloth: contrasts[cloth]),
    }
