"""Rooms, hearths, ladders, trees and features that cannot be had without a block that the limits rule out."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from hearthwright.architecture.limits.materials import contradiction, first_excluded
from hearthwright.architecture.plan import Plan, Storey
from hearthwright.architecture.site.tree_shapes import SPECIES
from hearthwright.blocks.registry import registry
from hearthwright.design.limits import Limits, excluded
from hearthwright.model.purposes import PURPOSES

_FEATURE_NEEDS = dict.fromkeys(("well", "pond", "pool", "moat"), ("water",)) | {
    "field": ("water", "farmland")
}
_SETTING_NEEDS = {
    ("terrain", "shore"): "water",
    ("terrain", "water"): "water",
    ("soil", "sand"): "sand",
    ("paving", "gravel"): "gravel",
    ("boundary", "hedge"): "(oak|spruce|birch|azalea)_leaves",
    ("boundary", "fence"): ".*_fence",
}


@lru_cache(maxsize=64)
def meeting(need: str) -> tuple[str, ...]:
    """The blocks that meet a need."""
    return tuple(filter(re.compile(need).fullmatch, registry().names))


def _unmet(limits: Limits, needs: Iterable[str]) -> str | None:
    banned = excluded(limits)
    options = (meeting(need) for need in needs if banned)
    return next((names[0] for names in options if all(name in banned for name in names)), None)


def lacking_for(limits: Limits, purpose: str) -> str | None:
    """A block that the purpose needs, if nothing allowed can take its place."""
    return _unmet(limits, PURPOSES[purpose].needs)


def lacking_for_tree(limits: Limits, kind: str) -> str | None:
    return None if kind == "none" else first_excluded(limits, [SPECIES[kind].wood, SPECIES[kind].leaves[0]])


def refuse_rooms(limits: Limits, storey: Storey) -> None:
    field = f"{storey.path}/rooms"
    for wish in storey.wishes:
        if name := first_excluded(limits, wish.furnishings):
            raise contradiction(limits, name, "This room is to hold", field, remedy="Leave that out")
        for purpose in wish.purposes:
            if name := lacking_for(limits, purpose):
                what = f"A room for {purpose} needs a block like"
                raise contradiction(limits, name, what, field, remedy="Give the level other rooms")


def lacking_for_crop(limits: Limits, crop: str) -> str | None:
    return first_excluded(limits, ("pumpkin", "pumpkin_stem") if crop == "pumpkins" else (crop,))


def refuse_crop(limits: Limits, crop: str, path: str) -> None:
    if name := lacking_for_crop(limits, crop):
        raise contradiction(limits, name, "This field grows", f"{path}/crop", remedy="Choose another crop")


def lacking_for_feature(limits: Limits, kind: str) -> str | None:
    return first_excluded(limits, _FEATURE_NEEDS.get(kind, ()))


def refuse_feature(limits: Limits, kind: str, path: str) -> None:
    if name := lacking_for_feature(limits, kind):
        raise contradiction(limits, name, f"A {kind} needs", path, remedy="Leave it out")


def settle_needs(plan: Plan) -> None:
    """Refuses what the design states. A hearth that it leaves open is given up."""
    limits = plan.limits
    for mass in plan.masses:
        for storey in mass.storeys:
            refuse_rooms(limits, storey)
        if "campfire" in excluded(limits):
            if mass.chimney:
                field = f"{mass.name}/chimney"
                raise contradiction(limits, "campfire", "A hearth needs a", field, remedy="Leave it out")
            mass.chimney = False
        if mass.stair == "ladder" and "ladder" in excluded(limits):
            raise contradiction(limits, "ladder", "This is a", f"{mass.name}/stair", remedy="Choose another")
    for (field, value), need in _SETTING_NEEDS.items():
        if limits.site and getattr(plan.setting, field) == value and (name := _unmet(limits, [need])):
            what = f"The {field} {value!r} needs a block like"
            raise contradiction(limits, name, what, f"site/{field}", remedy="Choose another")
    if limits.site and (name := lacking_for_tree(limits, plan.setting.trees)):
        raise contradiction(limits, name, "These trees are made of", "site/trees", remedy="Choose others")
