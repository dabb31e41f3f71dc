"""A brief's materials and colours bound to roles, and the other roles chosen to go with them."""

import re
from math import dist
from random import Random

from hearthwright.blocks.families import COLOURS, family, log_of
from hearthwright.blocks.tones import chroma, lightness
from hearthwright.design.materials import ROLES, ramp_of
from hearthwright.design.parts import Materials
from hearthwright.language.brief import Brief
from hearthwright.language.composing import colours
from hearthwright.language.composing.colours import kind_of, species_of, tone
from hearthwright.language.composing.exclusions import permits
from hearthwright.language.composing.outside import site_remarks
from hearthwright.language.composing.traits import Traits, scheme, traits_of

_COMPANIONS = {
    ".*nether.*|crimson.*": {"base": "blackstone", "frame": "red_nether_bricks", "joinery": "crimson"}
    | {"roof": "warped", "trim": "polished_blackstone_bricks"},
    ".*blackstone.*|.*obsidian|.*basalt": {"base": "dark_stone", "frame": "polished_basalt"}
    | {"roof": "red_tile", "trim": "slate", "joinery": "dark_oak"},
    ".*deepslate.*": {"base": "blackstone", "frame": "spruce"},
    "bricks": {"roof": "slate", "trim": "stone"},
    ".*sandstone": {"base": "sandstone"},
    ".*quartz.*": {"base": "polished_diorite", "frame": "quartz_pillar"},
    ".*mud.*|terracotta": {"base": "mud_bricks"},
    "snow_block": {"base": "polished_diorite", "frame": "spruce", "joinery": "spruce"},
    ".*prismarine.*": {"base": "dark_prismarine", "frame": "whitewash", "joinery": "warped"},
    "purpur.*|end_stone.*": {"base": "end_stone_bricks", "frame": "purpur_pillar"},
    "(gold|diamond|emerald|lapis|amethyst)_block": {"base": "whitewash", "frame": "quartz_pillar"}
    | {"trim": "whitewash"},
}
"""By the wall's block: what builders set beside it."""
_DARKER = {"wood": "dark_oak", "stone": "dark_stone", "smooth": "gray_concrete", "glass": "tinted_glass"}
_DARK = {
    "base": "blackstone",
    "roof": "polished_blackstone_bricks",
    "trim": "red_tile",
    "joinery": "dark_oak",
}
_SPARES = {
    "wall": "plaster pale_stone birch stone spruce brick adobe",
    "roof": "slate dark_oak tile spruce birch whitewash stone mud_bricks",
    "trim": "dark_oak spruce dark_stone whitewash stone birch pale_stone mud_bricks",
    "frame": "dark_oak spruce oak whitewash birch polished_deepslate polished_andesite mud_bricks",
    "base": "stone dark_stone brick mud_bricks sandstone spruce",
    "floor": "spruce oak birch polished_andesite pale_stone",
    "joinery": "spruce dark_oak oak birch jungle",
    "accent": "red blue green white",
}
"""In the order in which the roles are settled: what to try where the scheme's own will not do."""
_BESIDE = {"wall": ("roof", "frame"), "roof": ("wall", "trim"), "trim": ("roof",), "frame": ("wall",)}
_CONTRAST, _VIVID = 55, 88


def _as(role: str, material: str) -> str | None:
    """None for what the part cannot be made of."""
    if role == "joinery":
        return species_of(material)
    if role == "accent":
        return next((dye for dye in COLOURS if material.startswith(f"{dye}_")), None)
    return material


def stated_roles(brief: Brief) -> dict[str, str]:
    """The roles that the brief's own words settle."""
    stated: dict[str, str | None] = {"wall": colours.stated_walls(brief)}
    for finish in brief.finishes:
        if finish.role not in ("main", "wall") and not stated.get(finish.role):
            stated[finish.role] = _as(finish.role, finish.material)
    for tint in (tint for tint in brief.tints if tint.role not in ("main", "wall")):
        material = stated.get(tint.role)
        stated[tint.role] = (
            colours.dyed(material, tint.colour) or material
            if material
            else colours.coloured(brief, tint.role, tint.colour)
        )
    shown = {role: material for role, material in stated.items() if material}
    # "Oak and stone": each further material takes the part that suits it.
    for finish in (each for each in brief.finishes if each.role in ("main", "wall", "accent")):
        material, wooden = finish.material, kind_of(finish.material) == "wood"
        dyed = (colours.dyed(material, tint.colour) for tint in brief.tints)
        if {material, *dyed}.isdisjoint(shown.values()) and kind_of(material) != "glass":
            roles = ["frame", "roof", "trim", "floor"] if wooden else ["base", "frame", "trim", "roof"]
            roles = ["trim", "frame"] if finish.role == "accent" else roles
            shown.setdefault(next((role for role in roles if role not in shown), "wall"), material)
    if (colour := _stray_colour(brief)) and (paint := colours.coloured(brief, "trim", colour)):
        shown.setdefault("trim", paint)
    return shown


def _stray_colour(brief: Brief) -> str | None:
    """One that the walls' named material does not come in, as in "blue oak house"."""
    material, colour = colours.wall_words(brief)
    stray = (
        material and colour and colours.stated_walls(brief) == material and not colours.dyed(material, colour)
    )
    return colour if stray and colour not in ("dark", "light") else None


def _has_stairs(material: str) -> bool:
    ramp = ramp_of(material)
    return family(ramp.cut or ramp.main).stairs is not None


def _companions(traits: Traits, stated: dict[str, str]) -> dict[str, str]:
    """The roles that follow from a stated one."""
    words: dict[str, str] = {}
    if wall := stated.get("wall"):
        if chroma(tone("wall", wall)) > _VIVID and kind_of(wall) == "smooth":
            words["trim"] = "whitewash"
        for pattern, companions in _COMPANIONS.items():
            words |= companions if re.fullmatch(pattern, ramp_of(wall).main) else {}
        if (species := species_of(wall)) and "glass" in traits.walls:
            words |= {"joinery": species, "frame": "concrete", "trim": "whitewash"}
        elif species:  # the ends of log walls are in the frame's wood
            words |= {"joinery": species, "frame": log_of(species)}
    if not _has_stairs(stated.get("trim", "stone")) and "log" not in traits.walls:
        words["frame"] = stated["trim"]  # a flat roof has no outline to show it
    return words


def _suggested(brief: Brief, traits: Traits, random: Random) -> dict[str, str]:
    words = scheme(random.choice(traits.schemes))
    if traits.dark:
        wall = _DARKER[kind_of(words["wall"])]
        frame = "polished_blackstone" if wall == "dark_oak" and "log" not in traits.walls else "dark_oak"
        words |= _DARK | {"wall": wall, "frame": frame, "accent": "red"}
    if brief.walls in ("masonry", "arcade") and kind_of(words["wall"]) != "stone":
        words["wall"] = "stone"
    dyes = (tint.colour for tint in brief.tints if tint.colour in COLOURS)
    return words | {"accent": next(dyes, words["accent"])}


def _goes_with(role: str, material: str, settled: dict[str, str]) -> bool:
    """It stands out from its neighbours, and leaves a strong colour among them to itself."""
    own = tone(role, material)
    for other in (tone(each, settled[each]) for each in _BESIDE.get(role, ()) if each in settled):
        if dist(own, other) < _CONTRAST or (
            chroma(other) > _VIVID and chroma(own) > 50 and lightness(own) > 60
        ):
            return False
    return True


def materials_of(brief: Brief, random: Random) -> Materials:
    traits, stated = traits_of(brief), stated_roles(brief)
    companions, settled = _companions(traits, stated), dict(stated)
    words = _suggested(brief, traits, random) | companions
    shunned = {each for word in brief.avoid for role in ROLES for each in colours.options_for(role, word)}
    changed = set(stated)
    for role, spares in _SPARES.items():
        options = [each for each in (words[role], *spares.split()) if permits(brief, role, each)]
        options = [each for each in options if each not in shunned] or options
        if role in settled or not options:
            continue
        fixed = role == "frame" and ("log" in traits.walls or options[0] == companions.get(role))
        if not fixed and (changed & set(_BESIDE.get(role, ())) or options[0] != words[role]):
            options = [each for each in options if _goes_with(role, each, settled)] or options
        settled[role] = options[0]
        changed |= {role} if options[0] != words[role] else set()
    if "wall" in stated and kind_of(stated["wall"]) == "smooth" and "masonry" in traits.walls:
        settled["wall"] = ramp_of(stated["wall"]).main  # masonry is not plastered, but is laid in any block
    return Materials(**settled)


def remarks_of(brief: Brief) -> tuple[str, ...]:
    """Where the game has nothing that is exactly what was asked for, what was used."""
    stated, remarks = stated_roles(brief), []
    for role in "roof", "trim":
        if not _has_stairs(stated.get(role, "stone")):
            remarks.append(f"The game has no stairs of {stated[role]}, so the {role} is laid in full blocks.")
    for tint in brief.tints:
        if tint.role == "joinery" and "joinery" in stated and not colours.is_door_colour(tint.colour):
            remarks.append(f"The game has no {tint.colour} door. The nearest is {stated['joinery']}.")
    for finish in brief.finishes:
        if finish.role == "joinery" and not species_of(finish.material):
            remarks.append(f"Doors and shutters are of wood, so they cannot be of {finish.material}.")
    if colour := _stray_colour(brief):
        remarks.append(f"The walls are of {stated['wall']}, which does not come in {colour}.")
    if "wood" in brief.avoid:
        remarks.append("Without wood the doors are copper. Beds, chests and workstations have no other kind.")
    return tuple(remark.replace("_", " ") for remark in (*remarks, *site_remarks(brief)))
