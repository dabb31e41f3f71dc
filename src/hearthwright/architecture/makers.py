"""Makes a named Component for each attachment or site feature of a design."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import cast

from hearthwright.architecture.component import Component, Components, Spec
from hearthwright.architecture.dice import conflict
from hearthwright.architecture.plan import Plan


def make_components(
    plan: Plan, items: Iterable[tuple[str, Spec]], makers: Components, noun: str, *reserved: str
) -> list[Component[Spec]]:
    """Each is named after its kind, with a number if a volume, a `reserved` name or another has that name."""
    parts: list[Component[Spec]] = []
    seen = Counter([*reserved, *(mass.name for mass in plan.masses)])
    for path, spec in items:
        kind: str = plan.dice.pick(f"{path}/kind", spec.kind, "")
        if kind not in makers:
            raise conflict(
                f"No component was given for the {noun} {kind!r}.",
                f"{path}/kind",
                remedy=f"Pass one, as in generate(design, components={{{kind!r}: YourComponent}}).",
            )
        seen[kind] += 1
        name = kind if seen[kind] == 1 else f"{kind}-{seen[kind]}"
        parts.append(cast(type[Component[Spec]], makers[kind])(name, path, spec))
    return parts
