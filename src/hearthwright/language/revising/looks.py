"""Changes to materials and to style. The composer's own code binds the words."""

from __future__ import annotations

from random import Random

from hearthwright.architecture.limits.materials import allows
from hearthwright.blocks.families import WOODS
from hearthwright.design.limits import Limits, blocks_called
from hearthwright.design.materials import PALETTES, ROLES, ramp_of
from hearthwright.design.parts import Materials
from hearthwright.language.brief import Brief
from hearthwright.language.composing.exclusions import limits_of
from hearthwright.language.composing.finishes import materials_of, stated_roles
from hearthwright.language.composing.traits import traits_of
from hearthwright.language.revising.draft import Draft, Table, cannot
from hearthwright.language.revising.roofs import set_roof, suits
from hearthwright.model.errors import DesignError

_DRAWS = 6
_OF_BASE = ("masonry", "arcade")


def _levels(volumes: list[Table]) -> list[tuple[str, Table]]:
    return [
        (f"{volume['name']}/levels/{index}", level)
        for volume in volumes
        for index, level in enumerate(volume.get("levels", ()))
        if level.get("kind") != "cellar"
    ]


def set_walls(draft: Draft, volumes: list[Table], style: str, *, firmly: bool = True) -> None:
    for path in (*(volume["name"] for volume in volumes), *(path for path, _ in _levels(volumes))):
        (draft.ask if firmly else draft.choose)(f"{path}/walls", style)


def _clad(draft: Draft, material: str) -> None:
    """Masonry is made of the base, and log walls of the frame."""
    draft.ask("materials/wall", material)
    styles = {level.get("walls") for _, level in _levels(draft.volumes)}
    if styles & set(_OF_BASE):
        draft.ask("materials/base", material)
    if "log" in styles and material in WOODS:
        draft.ask("materials/frame", material)
    for path, part in (*((each["name"], each) for each in draft.volumes), *_levels(draft.volumes)):
        if part.get("walls") == "log" and material not in WOODS:
            draft.choose(f"{path}/walls", "framed")


def refinish(draft: Draft, brief: Brief) -> None:
    roles = stated_roles(brief)
    if not roles:
        raise cannot("That part cannot be made of that.", "Doors and shutters are of wood.")
    if wall := roles.pop("wall", None):
        _clad(draft, wall)
    for role, material in roles.items():
        draft.ask(f"materials/{role}", material)


def _is_of(word: str, material: str) -> bool:
    stony = material == "stone" and word.endswith("stone") and "sand" not in ramp_of(word).main
    return word == material or stony or ramp_of(word).main in blocks_called(material)


def _suits(role: str, word: str) -> bool:
    try:
        Materials(**{role: word})
    except DesignError:
        return False
    return True


def swap_material(draft: Draft, old: str, new: str) -> None:
    """In every role. A log stays a log."""
    words = {role: draft.get(f"materials/{role}") for role in ROLES if role != "accent"}
    roles = [role for role, word in words.items() if word and _is_of(word, old)]
    if not roles:
        used = ", ".join(sorted(set(filter(None, words.values()))))
        raise cannot(f"No part is made of {old}.", f"This house is made of {used}.")
    for role in roles:
        alike = words[role].replace(old, new) if old in WOODS and old in words[role] else new
        word = next((each for each in (alike, new) if _suits(role, each)), None)
        if word is None:
            raise cannot(f"The {role} cannot be of {new}.", f"Name the parts, as in '{new} walls'.")
        draft.ask(f"materials/{role}", word)


def avoid(draft: Draft, words: tuple[str, ...]) -> None:
    limits = limits_of(Brief(avoid=words)) or Limits()
    draft.ask("limits/avoid", list(dict.fromkeys([*(draft.get("limits/avoid") or ()), *limits.avoid])))
    for role in ROLES:
        if (word := draft.get(f"materials/{role}")) and not allows(limits, role, word):
            draft.choose(f"materials/{role}", None)


def _repaint(draft: Draft, words: Table) -> None:
    limits = Limits(**(draft.get("limits") or {}))
    for role in ROLES:
        if draft.is_free(path := f"materials/{role}"):
            draft.choose(path, words[role] if allows(limits, role, words[role]) else None)


def other_materials(draft: Draft) -> None:
    now = draft.get("materials/palette")
    others = [name for name in PALETTES if name not in (now, "modern")]
    name = Random(f"{draft.seed}/{now}").choice(others)
    draft.choose("materials/palette", name)
    _repaint(draft, PALETTES[name])


def restyle(draft: Draft, volumes: list[Table], brief: Brief) -> None:
    """Materials, walls and roofs take the style. The plan, the rooms and whatever was stated stay."""
    said = Brief(styles=brief.styles)
    traits, random = traits_of(said), Random(draft.seed)
    drawn = [materials_of(said, random) for _ in range(_DRAWS)]
    schemes = [{role: getattr(each, role) for role in ROLES} for each in drawn]
    fresh = (each for each in schemes if not each.items() <= draft.get("materials").items())
    _repaint(draft, next(fresh, schemes[0]))
    for volume in volumes:
        name = volume["name"]
        if volume.get("walls") not in traits.walls and draft.is_free(f"{name}/walls"):
            set_walls(draft, [volume], traits.walls[0], firmly=False)
        kinds = [kind for kind in (*traits.roofs, *traits.tower_roofs) if suits(volume, kind)]
        kinds = kinds if volume.get("shape") else list(traits.roofs)
        if kinds and volume["roof"].get("kind") not in kinds and draft.is_free(f"{name}/roof/kind"):
            set_roof(draft, volume, kinds[0])
            draft.asked -= {f"{name}/roof/kind", f"{name}/roof/profile"}
