"""Turns a design's site features into components, and plans them from the house outwards."""

from __future__ import annotations

from hearthwright.architecture.component import Component, Components
from hearthwright.architecture.dice import conflict
from hearthwright.architecture.limits.needs import refuse_feature
from hearthwright.architecture.makers import make_components
from hearthwright.architecture.plan import Plan
from hearthwright.architecture.scene import Land
from hearthwright.architecture.site.features.defences import CurtainWall, Moat
from hearthwright.architecture.site.features.farm import Field, Orchard, Pen
from hearthwright.architecture.site.features.feature import SiteComponent
from hearthwright.architecture.site.features.garden import Garden
from hearthwright.architecture.site.features.jetty import Jetty, check_for_water
from hearthwright.architecture.site.features.props import Cart, Stall, Woodpile
from hearthwright.architecture.site.features.waters import Pond, Pool
from hearthwright.architecture.site.features.well import Well
from hearthwright.architecture.site.features.windmill import Windmill
from hearthwright.design.parts import Design, Feature, Site
from hearthwright.model.errors import DesignError

KINDS: dict[str, type[SiteComponent]] = {
    "stall": Stall,
    "pool": Pool,
    "well": Well,
    "garden": Garden,
    "woodpile": Woodpile,
    "cart": Cart,
    "curtain_wall": CurtainWall,
    "moat": Moat,
    "jetty": Jetty,
    "windmill": Windmill,
    "pond": Pond,
    "field": Field,
    "pen": Pen,
    "orchard": Orchard,
}
"""In the order in which they choose their places, so those before the wall and moat end up inside them."""

_RINGS = ("curtain_wall", "moat")
_RUSTIC = {"woodpile": 4, "cart": 3, "garden": 3, "well": 3}
_SUITED = {"glass": {"garden": 1}, "plaster": {"garden": 2, "well": 1}}
"""How likely each small feature is by each style of wall."""


def plan_features(design: Design, plan: Plan, land: Land, custom: Components) -> list[Component[Feature]]:
    site = plan.dice.pick("site", design.site, Site())
    invited = site.features is not None
    listed = plan.dice.items("site/features", site.features, () if invited else _suitable(plan, land))
    items = [(path, Feature(item) if isinstance(item, str) else item) for path, item in listed]
    for path, spec in items:  # in place of a bare word, so that the resolved design can hold its fields
        plan.dice.settle(path, spec)
    parts = make_components(plan, items, {**custom, **KINDS}, "site feature")
    kinds = {part: plan.dice.pick(f"{part.path}/kind", part.spec.kind, "") for part in parts}
    for part, kind in kinds.items():
        if isinstance(part, SiteComponent):
            part.kind, part.land, part.invited = kind, land, invited
        if isinstance(part, Jetty):
            check_for_water(part)
        if kind in _RINGS and len(rivals := [p.path for p in parts if kinds[p] == kind]) > 1:
            raise conflict(f"A site can have only one {kind}.", *rivals, remedy="List it once.")

    order = list(KINDS)
    ringed = any(kind in _RINGS for kind in kinds.values())

    def turn(part: Component[Feature]) -> tuple[int, bool, int]:
        """Inside, wall, moat, outside; and within each, those bound to a side first."""
        rank = order.index(kinds[part]) if kinds[part] in order else 0
        zone = sum((rank > order.index(ring)) + (rank >= order.index(ring)) for ring in _RINGS) * ringed
        return zone, part.spec.side is None and not isinstance(part, Jetty), rank

    planned: list[Component[Feature]] = []
    for part in sorted(parts, key=turn):
        if isinstance(part, SiteComponent):
            part.earlier = tuple(planned)
        try:
            refuse_feature(plan.limits, kinds[part], part.path)
            part.plan(plan)
        except DesignError:
            if invited:
                raise
            plan.dice.settle(part.path, None)
        else:
            planned.append(part)
    return planned


def _suitable(plan: Plan, land: Land) -> tuple[Feature, ...]:
    """None to two small things for a design that names none."""
    rng = plan.dice.stream("site/features/suitable")
    count, weights = rng.choices((0, 1, 2), (1, 4, 3))[0], dict(_SUITED.get(plan.palette.walls, _RUSTIC))
    kinds = ["jetty"] if count and land.water.any() else []
    if plan.setting.planting == "none":
        weights.pop("garden", None)
    while len(kinds) < count and weights:
        kinds += rng.choices(list(weights), list(weights.values()))
        del weights[kinds[-1]]
    return tuple(map(Feature, kinds))
