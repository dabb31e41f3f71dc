"""Restates the design's explicit choices as things that the checks can measure on the blocks."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce

from hearthwright.architecture.palette import Material
from hearthwright.architecture.plan import Mass, Plan, Storey
from hearthwright.architecture.planning.air import side_by_side
from hearthwright.architecture.planning.roofs import peak, skyline
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.families import family
from hearthwright.blocks.sides import AXIS, OPPOSITE, SIDES
from hearthwright.geometry.rect import Rect
from hearthwright.model.layout import Box, Requirement


def box_of(rect: Rect, low: int, high: int) -> Box:
    return (rect.x0, low, rect.z0), (rect.x1, high, rect.z1)


def _names(material: Material) -> list[str]:
    ramp = material.ramp
    families = [material.shapes] * bool(ramp.cut) + [
        family(name) for name in (ramp.main, *ramp.low, *ramp.high)
    ]
    return sorted({name for each in families for name in (each.cube, each.stairs, each.slab) if name})


def _of_storey(storey: Storey) -> Iterator[Requirement]:
    name = storey.mass.name
    rooms = {"level": storey.level, "purposes": [list(wish.purposes) for wish in storey.wishes]}
    yield Requirement(field=f"{storey.path}/rooms", kind="rooms", component=name, expected=rooms)
    if not storey.is_top or storey.mass.roof.shell is None:
        clear = {"level": storey.level, "clear": storey.height - 1}
        yield Requirement(field=f"{storey.path}/height", kind="height", component=name, expected=clear)


def _runs_into_neighbour(plan: Plan, storey: Storey, axis: str) -> bool:
    """Whether a volume that is sunk into this one has taken an end wall, leaving nothing to measure to."""
    ends = (
        storey.rect.with_edge(OPPOSITE[side], storey.rect.edge(side)) for side in SIDES if AXIS[side] == axis
    )
    others = [other for other in plan.storeys if side_by_side(storey, other)]
    return any(other.interior[end.slices].any() for end in ends for other in others)


def _bare_roof(plan: Plan, mass: Mass) -> Rect | None:
    """The top level's outline, less any edge that lies under a neighbour's eave and cannot be measured."""
    shell, rect = mass.roof.shell, mass.storeys[-1].rect
    assert shell is not None
    covered = skyline(plan, without=mass) >= shell.cap_y
    for side in sorted(SIDES, key=lambda side: AXIS[side] != mass.roof.ridge):
        while covered[rect.with_edge(OPPOSITE[side], rect.edge(side)).slices].mean() > 0.5:
            rect = rect.grown(-1, [side])
            if rect.length(AXIS[side]) < 3 + (AXIS[side] != mass.roof.ridge):
                return None
    return rect


def _of_mass(plan: Plan, mass: Mass) -> Iterator[Requirement]:
    name, lowest, top, roof = mass.name, mass.storeys[0], mass.storeys[-1], mass.roof
    for axis, field in ("x", "width"), ("z", "depth"):
        if _runs_into_neighbour(plan, lowest, axis):
            continue
        size = {"axis": axis, "length": mass.rect.length(axis)}
        box = box_of(mass.rect, lowest.floor + 2, lowest.floor + 2)
        yield Requirement(field=f"{name}/{field}", kind="size", component=name, expected=size, box=box)
    for storey in mass.storeys:
        yield from _of_storey(storey)
    if mass.stair:
        yield Requirement(field=f"{name}/stair", kind="stair", component=name, expected={"kind": mass.stair})
    if mass.chimney:
        fire = {"names": ["campfire"], "least": 1}
        box = box_of(reduce(Rect.union, (s.rect for s in mass.storeys)), lowest.floor, top.top + 1)
        yield Requirement(field=f"{name}/chimney", kind="blocks", component=name, expected=fire, box=box)
    if roof.shell and roof.shell.axis and mass.envelope == "none" and (bare := _bare_roof(plan, mass)):
        measure = {"axis": roof.ridge, "blocks": _names(plan.palette.roof) + _names(plan.palette.trim)}
        box = box_of(bare, top.top + 1, peak(roof.shell))
        if roof.kind != "hip" or top.rect.width != top.rect.depth:
            yield Requirement(
                field=f"{name}/roof/ridge", kind="ridge", component=name, expected=measure, box=box
            )
        if roof.profile == "straight":
            slope = measure | {"rise": roof.pitch}
            yield Requirement(
                field=f"{name}/roof/pitch", kind="pitch", component=name, expected=slope, box=box
            )


def _of_materials(scene: Scene) -> Iterator[Requirement]:
    """A role that this building has no use for, such as the trim of a roof under earth, asks for nothing."""
    palette = scene.palette
    roles = {role: _names(getattr(palette, role)) for role in ("base", "wall", "roof", "trim", "floor")}
    roles |= {"frame": [palette.frame_block], "joinery": [palette.joinery.part("door").name]}
    pitched = any(mass.roof.shell and mass.envelope == "none" for mass in scene.plan.masses)
    styles = {
        storey.walls
        for storey in scene.plan.storeys
        if storey.kind != "cellar" and storey.mass.envelope == "none"
    }
    used = {
        "roof": pitched,
        "trim": pitched,
        "wall": bool(styles - {"masonry", "arcade", "log"}),
        "frame": bool(styles & {"half_timber", "framed"}),
        "base": any(mass.base == "plinth" for mass in scene.plan.masses),
    }
    for role, names in roles.items():
        if used.get(role, True):
            yield Requirement(field=f"materials/{role}", kind="blocks", expected={"names": names, "least": 1})


def stated_requirements(scene: Scene) -> list[Requirement]:
    plan = scene.plan
    possible = [
        *(requirement for mass in plan.masses for requirement in _of_mass(plan, mass)),
        *_of_materials(scene),
        Requirement(field="entrance/side", kind="entrance", expected={"side": plan.entrance.facing}),
    ]
    return [requirement for requirement in possible if plan.dice.stated(requirement.field)]
