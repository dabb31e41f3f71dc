"""Looks in a composition's blocks for what its words asked for."""

import re

import numpy as np

from hearthwright.blueprint.quality import Grade, remark, score_of, shortfall
from hearthwright.model.build import Build

_BLOCKS = {
    "water": "water",
    "trees": ".*_leaves",
    "fields": "farmland",
    "bell": "bell",
    "lamps": ".*lantern|.*torch|glowstone",
    "rails": ".*rail",
    "flowers": ".*tulip|poppy|peony|lilac|rose_bush|allium|cornflower|dandelion|oxeye_daisy|azure_bluet"
    "|.*orchid|lily_of_the_valley|sunflower|pink_petals",
}
_COMPONENTS = {
    "stops": {"station", "shelter"},
    "square": {"stall"},
    "a way to its centre": {"maze"},  # `validate` walks it
}
_WATERS = "river", "lake", "coast", "island"


def graded(wishes: list[str], build: Build, *, minimum: float, require_features: bool) -> Grade:
    """What the blocks alone cannot tell, such as a lake from a river, is left unchecked."""
    wishes = ["water" if each in _WATERS else each for each in wishes]
    features = {wish: _shows(build, wish) for wish in wishes}
    missing = [wish for wish, found in features.items() if found is False]
    findings = [
        remark(
            "error" if require_features else "warning",
            f"The request asks for {wish}, and the blocks do not show that.",
            "Try another seed, or other ground.",
        )
        for wish in missing
    ]
    score = score_of(len(missing), ())
    return Grade(
        score=score, minimum=minimum, features=features, findings=(*findings, *shortfall(score, minimum))
    )


def _shows(build: Build, wish: str) -> bool | None:
    assert build.layout
    if counted := re.fullmatch(r"(\d+) buildings", wish):
        return len(build.layout.buildings) == int(counted[1])
    if wish == "villagers":
        return any(str(each.get("id")).endswith("villager") for each in build.entities)
    if wish in _BLOCKS:
        names = (build.palette[number].name for number in np.unique(build.grid))
        found = any(re.fullmatch(_BLOCKS[wish], name) for name in names)
        return found or (None if build.untouched is not None and build.ground_corner else False)
    kinds = _COMPONENTS.get(wish, {wish})
    if any(kinds & {each.kind, each.name} for each in build.layout.components):
        return True
    return None
