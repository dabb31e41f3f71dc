"""Purposes and styles as traits that combine. The tables are in traits.toml."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, TypeAlias

from hearthwright.design.materials import PALETTES, ROLES
from hearthwright.language.brief import Brief
from hearthwright.language.composing.colours import kind_of, stated_walls
from hearthwright.language.composing.exclusions import permits

_Layer: TypeAlias = dict[str, Any]

_GROUPS = {
    "walls": ("walls", "ground_walls", "jetty"),
    "roof": ("roofs", "tower_roofs", "pitches", "profiles", "eaves", "dormers"),
    "colours": ("schemes",),
    "grounds": ("trees", "planting", "paving", "soil", "terrain"),
}
_ADDED = ("attachments", "features")
_SHOWN_BY = {
    "wood": ("framed", "half_timber", "log", "glass", "plaster"),
    "stone": ("masonry", "arcade", "glass", "plaster"),
    "smooth": ("plaster", "half_timber", "glass", "masonry"),
    "glass": ("glass",),
}
"""The wall styles that show each kind of material, the plainest first."""
_SCHEMES = {"wood": ("lodge", "timber"), "stone": ("ashlar", "fieldstone"), "smooth": ("merchant", "minka")}
_SLOPING = ("gable", "hip", "half_hip", "gambrel", "shed")


@dataclass(frozen=True, kw_only=True)
class Traits:
    """A tuple holds options, the most typical first. None leaves the choice to the library."""

    walls: tuple[str, ...] = ("half_timber", "framed")
    ground_walls: str | None = None
    """Of the lowest storey, where there is another above it."""
    jetty: bool = False
    """Upper storeys overhang."""
    roofs: tuple[str, ...] = ("gable", "half_hip")
    tower_roofs: tuple[str, ...] = ("spire",)
    pitches: tuple[float, ...] = (1, 1.5)
    profiles: tuple[str, ...] = ("straight",)
    eaves: int | None = None
    dormers: bool = True
    stilts: bool = False
    chimney: bool | None = None
    storey_height: int | None = None
    tower_shapes: tuple[str, ...] = ("round", "octagon", "rectangle")
    schemes: tuple[str, ...] = ("merchant", "red_farm", "verdigris", "harvest", "burgher")
    dark: bool = False
    attachments: tuple[str, ...] = ("porch", "bay", "lean_to")
    features: tuple[str, ...] = ("garden", "woodpile")
    """These two are touches, which a building may go without."""
    implies: tuple[str, ...] = ()
    """What stands on the site of such a building, whatever its style."""
    trees: tuple[str, ...] = ("oak", "birch", "azalea")
    planting: str = "garden"
    paving: tuple[str, ...] = ("path", "gravel")
    soil: str | None = None
    terrain: str | None = None


@cache
def tables() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("traits.toml").read_text("utf-8"))


def scheme(name: str) -> dict[str, str]:
    """The material of each role, in a scheme of the tables or a palette of the library."""
    if name in PALETTES:
        return {role: PALETTES[name][role] for role in ROLES}
    return dict(zip(ROLES, tables()["schemes"][name].split(), strict=True))


def _layer(name: str) -> _Layer:
    row: _Layer = next(
        (tables()[kind][name] for kind in ("purposes", "styles", "moods") if name in tables()[kind]), {}
    )
    own: _Layer = {field: tuple(value) if isinstance(value, list) else value for field, value in row.items()}
    return _layer(own.pop("like")) | own if "like" in own else own


def _overlaid(traits: Traits, layer: _Layer, held: set[str]) -> Traits:
    """Options that both have are kept. `held` are the groups that an earlier word insists on."""
    changes = {field: value for field, value in layer.items() if field != "insists"}
    for group, fields in _GROUPS.items():
        if group in held and group not in layer.get("insists", ()):
            changes = {field: value for field, value in changes.items() if field not in fields}
        elif fields[0] in changes and group != "grounds":  # a new roof does not keep the old one's eaves
            changes = {field: getattr(Traits, field) for field in fields} | changes
    for field in ("walls", "paving"):
        if shared := tuple(option for option in changes.get(field, ()) if option in getattr(traits, field)):
            changes[field] = shared if traits != Traits() else changes[field]
    return replace(traits, **changes)


def _with_walls(traits: Traits, brief: Brief) -> Traits:
    if brief.walls:
        return replace(
            traits, walls=(brief.walls,), ground_walls=None, jetty=traits.jetty and "timber" in brief.walls
        )
    material = stated_walls(brief)
    if material is None and not permits(brief, "frame", "oak") and not permits(brief, "frame", "spruce"):
        material = "stone"
    if material is None:
        return traits
    kind = kind_of(material)
    showing = _SHOWN_BY[kind]
    if not set(brief.styles) & set(tables()["styles"]):  # the material is all the style that there is
        if kind == "glass":
            traits = _overlaid(traits, _layer("modern"), {"roof"} if brief.purpose != "house" else set())
        elif traits.schemes == Traits.schemes:
            traits = replace(traits, schemes=_SCHEMES[kind])
        showing = tuple(style for style in showing if style != "half_timber" or kind == "wood")
    walls = tuple(style for style in traits.walls if style in showing) or showing[:1]
    if kind == "smooth" and "plaster" in walls:  # buttresses and quoins do not suit concrete
        walls = tuple(style for style in walls if style != "masonry")
    mixed = kind == "wood" and any(
        kind_of(each.material) == "stone" for each in brief.finishes if each.role == "main"
    )
    return replace(
        traits,
        walls=walls,
        ground_walls="masonry" if mixed else None,
        jetty=traits.jetty and walls == traits.walls,
    )


def _with_roof(traits: Traits, brief: Brief) -> Traits:
    covered = any(each.role == "roof" for each in brief.finishes) or any(
        each.role == "roof" for each in brief.tints
    )
    if brief.roof:
        traits = replace(traits, roofs=(brief.roof,))
    elif (covered or brief.pitch) and not set(traits.roofs) <= set(_SLOPING):
        # A flat roof has no pitch, and from the ground shows nothing of what it is made of.
        low = "glass" in traits.walls or "plaster" in traits.walls
        sloping = tuple(roof for roof in traits.roofs if roof in _SLOPING)
        if sloping or brief.pitch or "battlement" not in traits.roofs:
            traits = replace(traits, roofs=sloping or ("hip",), pitches=(0.5,) if low else traits.pitches)
    if any(each.role == "roof" and kind_of(each.material) == "glass" for each in brief.finishes):
        roofs = traits.roofs if brief.roof else ("gable",)
        traits = replace(traits, roofs=roofs, pitches=(1,), dormers=False, chimney=False, attachments=())
    if covered:
        pointed = tuple(roof for roof in traits.tower_roofs if roof in ("spire", "dome", "hip"))
        traits = replace(traits, tower_roofs=pointed or ("spire",))
    if brief.pitch == "shallow":
        return replace(traits, pitches=(0.5,), profiles=("straight",))
    return replace(traits, pitches=(2,)) if brief.pitch else traits


@lru_cache(maxsize=32)
def traits_of(brief: Brief) -> Traits:
    """The purpose, then the styles in order, then the moods, then what the brief says outright."""
    traits, held = Traits(), set[str]()
    moods = [name for name in brief.styles if name in tables()["moods"]]
    for name in (brief.purpose, *(name for name in brief.styles if name not in moods)):
        layer = _layer(name)
        if name != brief.purpose and brief.purpose != "house":
            layer |= {
                field: _joined(traits, layer, field) for field in _ADDED if field in _layer(brief.purpose)
            }
        traits = _overlaid(traits, layer, held)
        held.update(layer.get("insists", ()))
    for layer in map(_layer, moods):
        layer.update({field: _joined(traits, layer, field) for field in _ADDED})
        traits = replace(traits, **layer)
    return _with_roof(_with_walls(traits, brief), brief)


def _joined(traits: Traits, layer: _Layer, field: str) -> tuple[str, ...]:
    """The first touch so far, which tells what the building is for, then the layer's. None stay none."""
    old = getattr(traits, field)
    return tuple(dict.fromkeys((old[0], *layer.get(field, old)))) if old else ()
