"""The order in which a plan becomes blocks. Each pass gives way to those before it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from hearthwright.architecture.building.chimneys import build_chimneys
from hearthwright.architecture.building.rooftops import build_rooftops
from hearthwright.architecture.building.shell import build_shell, reseal
from hearthwright.architecture.building.supports import build_supports
from hearthwright.architecture.building.ways import build_ways
from hearthwright.architecture.building.weathering import weather
from hearthwright.architecture.component import Component
from hearthwright.architecture.custom.adapters import adapted
from hearthwright.architecture.custom.standing import Standing
from hearthwright.architecture.envelopes.cover import build_envelopes
from hearthwright.architecture.envelopes.swell import Swell, reserve_envelopes
from hearthwright.architecture.facade.facades import dress_facades
from hearthwright.architecture.interior.furnish import furnish
from hearthwright.architecture.limits.plot import claim_beyond, refuse_trespass
from hearthwright.architecture.limits.siteless import build_steps, lift_ground
from hearthwright.architecture.limits.substitution import substitute
from hearthwright.architecture.plan import Plan
from hearthwright.architecture.scene import Land, Scene
from hearthwright.architecture.site.creepers import grow_creepers
from hearthwright.architecture.site.features.planning import plan_features
from hearthwright.architecture.site.landscape import build_site
from hearthwright.architecture.site.terrain import lay_ground, make_land
from hearthwright.design.parts import Design
from hearthwright.geometry.canvas import Canvas
from hearthwright.model.ground import Ground


class SitePlan(NamedTuple):
    land: Land
    swell: Swell | None
    features: Sequence[Component[Any]]


def plan_site(design: Design, plan: Plan, ground: Ground | None, custom: Mapping[str, object]) -> SitePlan:
    land = make_land(plan, ground)
    swell = reserve_envelopes(plan, land)
    features = plan_features(design, plan, land, adapted(custom, Standing)) if plan.limits.site else []
    return SitePlan(land, swell, features)


def construct(plan: Plan, attachments: Sequence[Component[Any]], site: SitePlan) -> Scene:
    land, swell, features = site
    scene = Scene(plan=plan, canvas=Canvas(plan.size), land=land)
    claim_beyond(scene)
    lay_ground(scene)
    natural = land.heights.copy()
    build_shell(scene)
    build_ways(scene)
    build_chimneys(scene)
    build_rooftops(scene)
    for attachment in attachments:
        attachment.build(scene)
    build_supports(scene)
    dress_facades(scene)
    build_envelopes(scene, swell)
    weather(scene)
    if plan.limits.site:
        build_site(scene, features)
    else:
        build_steps(scene)
    grow_creepers(scene)
    furnish(scene)
    reseal(scene)
    if not plan.limits.site:
        lift_ground(scene, np.minimum(natural, land.heights))
    substitute(scene)
    refuse_trespass(scene)
    return scene
