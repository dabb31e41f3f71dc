"""Keeps the palette to allowed materials, and refuses whatever the design states against its own limits."""

from __future__ import annotations

from collections.abc import Iterable
from math import dist

from hearthwright.architecture.dice import conflict
from hearthwright.architecture.limits.stand_ins import BUILDING_TONES, stand_in, tone_of, unlikeness
from hearthwright.blocks.families import COLOURS, WOODS, family, log_of
from hearthwright.design.limits import Limits, excluded
from hearthwright.design.materials import PALETTES, ROLES, ramp_of
from hearthwright.model.errors import DesignError

_NEIGHBOURS = (("wall", "frame"), ("wall", "roof"), ("wall", "base"), ("roof", "trim"), ("wall", "joinery"))
_CLEAR_CONTRAST = 70
"""A distance between colours beyond which two materials read as different."""
_LOST_CONTRAST_COST = 3
_STAPLES = ("oak_stairs", "oak_slab", "oak_door", "oak_fence", "glass_pane", "grass_block")
LIGHTS = ("wall_torch", "torch", "candle")
"""What can light a place that has lost its lantern."""


def contradiction(limits: Limits, name: str, what: str, *fields: str, remedy: str) -> DesignError:
    limit, reason = excluded(limits)[name]
    return conflict(f"{what} {name}, which {reason}.", *fields, limit, remedy=f"{remedy}, or ease {limit}.")


def first_excluded(limits: Limits, names: Iterable[str | None]) -> str | None:
    return next((name for name in names if name in excluded(limits)), None)


def refuse_unbuildable(limits: Limits) -> None:
    """No house can do without some kind of stair, door, window or light."""
    banned = excluded(limits)
    lacking = [name for name in _STAPLES if name in banned and not stand_in(name, banned)]
    if all(name in banned for name in ("lantern", *LIGHTS)):
        lacking.append("torch")
    if lacking:
        what = "Every house needs something like"
        raise contradiction(limits, lacking[0], what, "volumes", remedy="Allow one block of that kind")


def _blocks(role: str, word: str) -> list[str | None]:
    """Those that make the material what it is. Its weathering and its odd shapes can be stood in for."""
    if role == "accent":
        return [f"{word}_bed"]
    if role == "frame" and word in WOODS:
        return [log_of(word, stripped=True)]
    ramp = ramp_of(word)
    if role == "joinery":
        return [f"{word}_door"]
    return [ramp.main, family(ramp.cut or ramp.main).stairs if role in ("roof", "trim") else None]


def allows(limits: Limits, role: str, word: str) -> bool:
    return first_excluded(limits, _blocks(role, word)) is None


def allows_palette(limits: Limits, name: str) -> bool:
    return all(allows(limits, role, PALETTES[name][role]) for role in ROLES)


def _options(role: str) -> list[str]:
    if role == "accent":
        return list(COLOURS)
    cubes = [name.removesuffix("_planks") if name[:-7] in WOODS else name for name in BUILDING_TONES]
    shaped = [word for word in cubes if family(ramp_of(word).main).stairs]
    return {"joinery": list(WOODS), "frame": [*WOODS, *shaped], "wall": cubes}.get(role, shaped)


def within_limits(limits: Limits, words: dict[str, str], stated: Iterable[str]) -> dict[str, str]:
    """Each role that is ruled out takes the allowed material nearest in colour that keeps its contrasts."""
    woodless = not any(
        allows(limits, "joinery", wood) for wood in WOODS
    )  # then any wood's blocks are replaced
    for role in (role for role in stated if not (woodless and role == "joinery")):
        if name := first_excluded(limits, _blocks(role, words[role])):
            what = f"The {role} material {words[role]!r} is made of"
            raise contradiction(
                limits, name, what, f"materials/{role}", remedy="Choose another, leave it out"
            )

    def tone(role: str, word: str) -> tuple[int, ...]:
        return tone_of(str(_blocks(role, word)[0]))

    def cost(role: str, word: str) -> float:
        new, old = tone(role, word), tone(role, words[role])
        others = [a if b == role else b for a, b in _NEIGHBOURS if role in (a, b)]
        lost = (
            min(dist(old, tone(other, words[other])), _CLEAR_CONTRAST) - dist(new, tone(other, bound[other]))
            for other in others
        )
        stone_frame = role == "frame" and word not in WOODS and any(wood in words[role] for wood in WOODS)
        unlike = unlikeness(old, new, str(_blocks(role, word)[0]))
        return unlike + _LOST_CONTRAST_COST * sum(max(each, 0) for each in lost) + 200 * stone_frame

    bound = dict(words)
    for role in (role for role in ROLES if not allows(limits, role, words[role])):
        options = [word for word in _options(role) if allows(limits, role, word)]
        bound[role] = min(options, key=lambda word: cost(role, word), default=words[role])
    return bound
