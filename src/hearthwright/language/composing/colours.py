"""What materials look like, and which of them gives a part a colour."""

import re

from hearthwright.blocks.families import COLOURS, WOODS, log_of
from hearthwright.blocks.tones import Tone, tones
from hearthwright.design.materials import ramp_of
from hearthwright.language.brief import Brief
from hearthwright.language.composing.exclusions import permits

_STONY = re.compile("stone|brick|slate|tile|tuff|andesite|diorite|granite|basalt|prismarine|purpur|obsidian")

# The first that the limits allow is taken; after these come the dyed blocks, which have no stairs.
_SHAPED = {
    "white": "whitewash polished_diorite",
    "light_gray": "polished_andesite stone",
    "gray": "deepslate_bricks polished_tuff",
    "black": "polished_blackstone_bricks slate",
    "brown": "spruce dark_oak mud_bricks",
    "red": "red_tile red_nether_bricks",
    "orange": "smooth_red_sandstone acacia",
    "yellow": "bamboo_planks",
    "green": "dark_prismarine",
    "cyan": "warped prismarine_bricks",
    "pink": "cherry",
    "dark": "slate dark_oak polished_blackstone_bricks",
    "light": "birch pale_stone whitewash",
}
_WALLS = {
    "white": "white_concrete",
    "brown": "spruce",
    "yellow": "yellow_concrete",
    "pink": "pink_wool",
    "light_blue": "light_blue_wool",
    "dark": "dark_stone dark_oak gray_concrete",
    "light": "plaster birch pale_stone",
}
_DOORS = {"brown": "spruce", "red": "mangrove", "orange": "acacia", "cyan": "warped", "pink": "cherry"} | {
    "dark": "dark_oak",
    "light": "birch",
}
_NEAREST_DOORS = (
    dict.fromkeys(("white", "light_gray", "yellow"), "birch")
    | dict.fromkeys(("gray", "black"), "dark_oak")
    | dict.fromkeys(("lime", "green", "light_blue", "blue"), "warped")
    | dict.fromkeys(("purple", "magenta"), "crimson")
)
_STONES = {
    "white": "quartz_bricks",
    "light": "pale_stone",
    "light_gray": "stone",
    "gray": "stone",
    "dark": "dark_stone",
    "black": "polished_blackstone_bricks",
    "brown": "mud_bricks",
    "red": "red_nether_bricks",
    "green": "mossy_stone",
    "orange": "red_sandstone",
    "yellow": "sandstone",
    "cyan": "prismarine_bricks",
    "purple": "purpur_block",
}
_SORTS = {
    "stone": _STONES,
    "brick": _STONES | {"red": "brick", "orange": "brick", "dark": "deepslate_bricks"},
    "boards": _DOORS
    | {"white": "birch", "yellow": "bamboo_planks", "black": "dark_oak", "purple": "crimson"},
}
"""Materials that name a whole kind, and its member of each colour."""
_PAINTED = {"plaster": "wall", "daub": "wall", "tile": "roof", "shingle": "roof"}
"""Materials that come in any colour, as the part that they usually are."""


def block_of(role: str, material: str) -> str:
    return (
        log_of(material, stripped=True) if role == "frame" and material in WOODS else ramp_of(material).main
    )


def tone(role: str, material: str) -> Tone:
    return tones().get(block_of(role, material), (128, 128, 128))


def species_of(material: str) -> str | None:
    name = ramp_of(material).main.removeprefix("stripped_")
    return next((wood for wood in WOODS if name.startswith(f"{wood}_")), None)


def kind_of(material: str) -> str:
    """`wood`, `stone`, `glass`, or `smooth` for plaster and the like."""
    name = ramp_of(material).main
    if species_of(material) or "bamboo" in name:
        return "wood"
    return "glass" if name.endswith("glass") else "stone" if _STONY.search(name) else "smooth"


def dye_of(colour: str) -> str:
    return {"dark": "gray", "light": "white"}.get(colour, colour)


def is_door_colour(colour: str) -> bool:
    """Whether the game has a wooden door that is truly of it."""
    return colour in _DOORS


def options_for(role: str, colour: str) -> list[str]:
    """The materials that give a part this colour, the best first."""
    dye = dye_of(colour)
    if dye not in COLOURS:
        return []
    if role == "accent":
        return [dye]
    if role == "joinery":
        return [(_DOORS | _NEAREST_DOORS)[colour]]
    shaped, concrete, wool = _SHAPED.get(colour, "").split(), f"{dye}_concrete", f"{dye}_wool"
    if role in ("roof", "trim", "floor", "base"):
        return [*shaped, wool, concrete] if role == "roof" else [*shaped, concrete, wool]
    return [*_WALLS.get(colour, "").split(), concrete, wool, *shaped]


def coloured(brief: Brief, role: str, colour: str) -> str | None:
    """Where the limits rule out every option, the first, so that the design is refused with the reason."""
    options = options_for(role, colour)
    return next((each for each in options if permits(brief, role, each)), options[0] if options else None)


def dyed(material: str, colour: str) -> str | None:
    """As "blue" does to "concrete", or "black" to "stone". None if it comes in no such colour."""
    if material in _PAINTED:
        return next(iter(options_for(_PAINTED[material], colour)), None)
    if material in _SORTS:
        return _SORTS[material].get(colour)
    stem = "stained_glass" if material == "glass" else material.removeprefix("white_")
    name = f"{dye_of(colour)}_{stem}"
    return name if name in tones() else None


def wall_words(brief: Brief) -> tuple[str | None, str | None]:
    """The material and the colour said of the walls, or else of the whole. Of several, the first."""
    roles = "wall", "main"
    material = next((each.material for role in roles for each in brief.finishes if each.role == role), None)
    return material, next((each.colour for role in roles for each in brief.tints if each.role == role), None)


def stated_walls(brief: Brief) -> str | None:
    """A named material that takes no dye wins, unless only the colour is said of the walls themselves."""
    material, colour = wall_words(brief)
    if colour is None:
        return material
    painted = any(each.role == "wall" for each in brief.tints)
    if material is None or (painted and not any(each.role == "wall" for each in brief.finishes)):
        return (material and dyed(material, colour)) or coloured(brief, "wall", colour)
    return dyed(material, colour) or material
