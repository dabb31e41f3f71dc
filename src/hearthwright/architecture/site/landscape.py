"""Builds everything outside the walls: features, the ways that join them, and what grows between."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from hearthwright.architecture.component import Component
from hearthwright.architecture.dice import conflict
from hearthwright.architecture.limits.plot import do_without_trees
from hearthwright.architecture.plan import Outlet
from hearthwright.architecture.scene import Scene
from hearthwright.architecture.site.boundary import enclose
from hearthwright.architecture.site.desert import parch
from hearthwright.architecture.site.lamps import dispel_dark, place_lamps
from hearthwright.architecture.site.measures import all_outlets, distance, distance_from, sheltered, towards
from hearthwright.architecture.site.outline import tract_of, tree_places
from hearthwright.architecture.site.paving import pave
from hearthwright.architecture.site.planting import plant
from hearthwright.architecture.site.routing import Router
from hearthwright.architecture.site.soil import ledge_cliffs
from hearthwright.architecture.site.steps import descend
from hearthwright.architecture.site.tree_shapes import SPECIES
from hearthwright.architecture.site.trees import grow_tree
from hearthwright.architecture.site.ways import Ways
from hearthwright.blocks.sides import Column, ahead
from hearthwright.design.parts import Feature
from hearthwright.geometry.masks import columns_of, grown, mask_of, shrunk
from hearthwright.model.boxes import box_around
from hearthwright.model.layout import ComponentRecord

_TALL_HOUSE = 19
"""Beside a lower house, trees are smaller in proportion."""
_TREE_GAPS = 2, 0
"""Clear columns between a crown and the eaves: the second only where no tree has room for the first."""


def build_site(scene: Scene, features: Iterable[Component[Feature]]) -> None:
    for feature in features:
        feature.build(scene)
    ways = _connect(scene)
    pave(ways)
    enclose(ways)
    branches = [tread.place(column) for column, tread in reversed(ways.centre.items())]
    place_lamps(scene, list(dict.fromkeys([*scene.approach, *branches])))
    _see_to_trees(ways)
    if not tract_of(scene.land).given and not scene.plan.lot:
        ledge_cliffs(scene)
    if scene.plan.setting.soil == "sand":
        parch(scene)
    plant(scene)
    dispel_dark(scene)


def _connect(scene: Scene) -> Ways:
    """Stairs come first, as they have the least choice of where to go."""
    ways, outlets = Ways(scene), all_outlets(scene.plan)
    descents = [
        descend(ways, o, {c for other in outlets if other != o for c in _threshold(other)}) for o in outlets
    ]
    router = Router(ways)
    for number, (outlet, (foot, _)) in enumerate(zip(outlets, descents, strict=True)):
        afloat = bool(grown(ways.wet)[outlet.place[::2]]) and scene.plan.setting.terrain == "shore"
        if not (router.join(foot, from_water=afloat) if number else router.lead_out(foot)):
            raise conflict(
                f"No path can reach {outlet.component} without a jump.",
                "site",
                remedy="Give the site a larger margin, fewer features or flatter ground.",
            )
        _record(scene, outlet)
    scene.approach[:] = [
        *(ways.centre[column].place(column) for column in ways.main[::-1]),
        *descents[0][1][::-1],
    ]
    return ways


def _threshold(outlet: Outlet) -> list[Column]:
    return [ahead((outlet.place[0], outlet.place[2]), outlet.facing, step) for step in range(3)]


def _record(scene: Scene, outlet: Outlet) -> None:
    """Has the checks prove that the outlet can be reached."""
    for index, record in enumerate(scene.components):
        if record.name == outlet.component:
            scene.components[index] = replace(
                record, access=tuple(dict.fromkeys((*record.access, outlet.place)))
            )
            return
    box, access = box_around([outlet.place]), (outlet.place,)
    scene.components.append(ComponentRecord(name=outlet.component, kind="landing", box=box, access=access))


def _see_to_trees(ways: Ways) -> None:
    plan, grew = ways.scene.plan, 0
    for gap in _TREE_GAPS if plan.setting.trees != "none" else ():
        grew = grew or _grow_trees(ways, gap)
    if grew < (plan.setting.tree_count or 0):
        raise conflict(
            f"There is room for {grew} of the {plan.setting.tree_count} trees.",
            "site/tree_count",
            "site",
            remedy="Ask for fewer, or give the site a larger margin.",
        )
    if plan.setting.trees != "none" and not grew:
        do_without_trees(plan)


def _grow_trees(ways: Ways, gap: int) -> int:
    """Each as near its place as it fits; smaller, if it must be. Returns how many grew."""
    scene = ways.scene
    plan, kind = scene.plan, scene.plan.setting.trees
    keep_off = distance(sheltered(plan), 4) < gap + 0.9 if gap else None
    species, door = SPECIES[kind], plan.entrance.frame
    along, across = (towards(plan.area, side) for side in (door.out, door.right))
    at = door.column(0, 0)
    in_front = (along > along[at] - 2) & (np.abs(across - across[at]) < species.reach + 4)
    paved = grown(mask_of(plan.area, [*ways.centre, *ways.verges, *ways.flights]))
    to_house = distance(sheltered(plan) if gap else plan.footprint)
    ground = shrunk(scene.land.plot) & ~ways.wet & ~paved & ~plan.taken & ~in_front
    ground &= to_house > species.reach - 1
    places = tree_places(plan, scene.land) or [at]
    grew, house = (
        0,
        int(np.nonzero(scene.canvas.grid.transpose(0, 2, 1)[plan.footprint])[1].max()) - plan.grade,
    )
    low, high = (round(height * np.clip(house / _TALL_HOUSE, 0.7, 1)) for height in species.heights)
    for number, place in enumerate(places):
        off = distance_from(plan.area, place)
        needed = not grew or bool(plan.setting.tree_count)
        near = sorted(columns_of(ground & ((off < 5) | needed)), key=lambda column: off[column])
        height = high - number % 3 * (high - low + 1) // 3
        for attempt, column in enumerate(near[: 60 if needed else 12 : 2]):
            tall = max(height - attempt // 2, min(low, 7))
            if grow_tree(scene, column, kind, f"{number}/{attempt}", height=tall, keep_off=keep_off):
                ground &= distance_from(plan.area, column) > species.reach
                grew += 1
                break
    return grew
