"""Joins every storey to the entrance, before any partition is drawn."""

from __future__ import annotations

from itertools import combinations, pairwise

from hearthwright.architecture.dice import conflict
from hearthwright.architecture.plan import Mass, Plan, Storey
from hearthwright.architecture.planning.links import MOST_STEPS, link, link_terrace
from hearthwright.architecture.planning.staircases import place_hatch, place_stair
from hearthwright.model.errors import DesignError


class _Groups:
    """Storeys that can be walked between."""

    def __init__(self, storeys: list[Storey]) -> None:
        self._group = {storey: index for index, storey in enumerate(storeys)}

    def joined(self, a: Storey, b: Storey) -> bool:
        return self._group[a] == self._group[b]

    def join(self, a: Storey, b: Storey) -> None:
        old, new = self._group[a], self._group[b]
        self._group = {storey: new if group == old else group for storey, group in self._group.items()}


def _no_stair(mass: Mass, lower: Storey) -> DesignError:
    name, what = mass.name, f"a {mass.stair!r} stair" if mass.stair else "a stair or ladder"
    return conflict(
        f"There is no room for {what} between levels {lower.level} and {lower.level + 1} of {name}.",
        *(f"{name}/{field}" for field in ("stair", "width", "depth", "levels", "roof")),
        remedy=f"Make {name} larger, or {'leave `stair` out' if mass.stair else 'list fewer rooms'}.",
    )


def _no_door(mass: Mass, parent: Mass) -> DesignError:
    return conflict(
        f"No door can join {mass.name} to {parent.name}.",
        *(f"{mass.name}/{field}" for field in ("join", "elevation", "width", "depth", "levels")),
        remedy=f"Let them share more wall, with floors at most {MOST_STEPS} apart and headroom for steps.",
    )


def _link_volumes(plan: Plan, groups: _Groups) -> None:
    apart = (pair for pair in combinations(plan.storeys, 2) if pair[0].mass is not pair[1].mass)
    pairs = [sorted(pair, key=lambda storey: storey.floor) for pair in apart]
    linked: set[frozenset[Mass]] = set()
    for lower, upper in sorted(pairs, key=lambda pair: pair[1].floor - pair[0].floor):
        masses = frozenset((lower.mass, upper.mass))
        # Steps cost floor, so two volumes get them only where nothing better joins them.
        if (lower.floor == upper.floor or masses not in linked) and link(plan, lower, upper):
            groups.join(lower, upper)
            linked.add(masses)


def _add_stairs(plan: Plan, groups: _Groups, masses: list[Mass]) -> list[Storey]:
    """Returns the storeys whose way up found no place."""
    missed = []
    for mass in masses:
        for lower, upper in pairwise(mass.storeys):
            if mass.stair or not groups.joined(lower, upper):
                if place_stair(plan, lower, upper):
                    groups.join(lower, upper)
                else:
                    missed.append(lower)
    return missed


def _open_terraces(plan: Plan) -> None:
    for terrace in plan.terraces:
        if terrace.kind == "flat" or link_terrace(plan, terrace):
            continue
        if not terrace.below.is_top:
            terrace.kind = "flat"  # a ledge too narrow to step out on
        elif not place_hatch(plan, terrace):
            name = terrace.below.mass.name
            raise conflict(
                f"There is no way up to the {terrace.kind} of {name}.",
                *(f"{name}/roof/kind", f"{name}/width", f"{name}/depth"),
                remedy=f"Make {name} larger, or its roof flat.",
            )


def plan_circulation(plan: Plan) -> None:
    groups = _Groups(plan.storeys)
    # A stair that is asked for, or that fills a tower, has fewer places than a door, so it chooses first.
    demanding = [mass for mass in plan.masses if mass.stair or mass.shape != "rectangle"]
    early = demanding if plan.dice.tries % 3 < 2 else []
    missed = _add_stairs(plan, groups, early)
    _link_volumes(plan, groups)
    late = [mass for mass in dict.fromkeys((*demanding, *plan.masses)) if mass not in early]
    for lower in missed + _add_stairs(plan, groups, late):
        if lower.mass.stair or not groups.joined(lower, lower.mass.storeys[lower.level + 1]):
            raise _no_stair(lower.mass, lower)
    for mass in plan.masses:
        if mass.parent and not groups.joined(mass.storeys[0], mass.parent.storeys[0]):
            raise _no_door(mass, mass.parent)
    _open_terraces(plan)
