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
    "purple": "purpur_block",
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
    """As "blue" does to "concrete". None if it takes no dye."""
    stem = {"glass": "stained_glass", "white_wool": "wool", "white_concrete": "concrete"}.get(
        material, material
    )
    name = f"{dye_of(colour)}_{stem}"
    return name if name in tones() else None


def stated_walls(brief: Brief) -> str | None:
    """The wall material that the brief names, or gives by a colour. Of several, the first."""
    for role in "wall", "main":
        material = next((each.material for each in brief.finishes if each.role == role), None)
        colour = next((each.colour for each in brief.tints if each.role == role), None)
        if material:
            return (dyed(material, colour) if colour else None) or material
        if colour and not any(each.role == "main" for each in brief.finishes):
            return coloured(brief, "wall", colour)
        if colour:  # "a stone house with blue walls"
            main = next(each.material for each in brief.finishes if each.role == "main")
            return dyed(main, colour) or coloured(brief, "wall", colour)
    return None
