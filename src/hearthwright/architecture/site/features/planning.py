"""Finds a place on the site for each feature."""

from hearthwright.architecture.component import Component, Components
from hearthwright.architecture.plan import Plan
from hearthwright.architecture.scene import Land
from hearthwright.design.parts import Design, Feature


def plan_features(design: Design, plan: Plan, land: Land, custom: Components) -> list[Component[Feature]]:
    return []
