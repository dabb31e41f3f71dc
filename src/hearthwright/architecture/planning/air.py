"""The rooms' air, worked out before any wall: whatever surrounds it becomes the envelope."""

from __future__ import annotations

import numpy as np

from hearthwright.architecture.plan import Plan, Storey, Terrace
from hearthwright.architecture.planning.programme import crowded
from hearthwright.design.vocabulary import FLAT_ROOFS
from hearthwright.geometry.masks import Mask, columns_of, flood, grown, outline_mask, prism, shrunk


def side_by_side(a: Storey, b: Storey) -> bool:
    """Whether storeys of two volumes share some height."""
    return (
        a.mass is not b.mass and a.floor < b.floor + max(b.height, 3) and b.floor < a.floor + max(a.height, 3)
    )


def _inside(storey: Storey, footprint: Mask) -> Mask:
    return shrunk(footprint, corners=storey.mass.shape == "rectangle")


def draw_outlines(plan: Plan) -> None:
    """Where volumes overlap, a rounded one keeps its floor, else the later one. Overhangs give way."""
    storeys = plan.storeys
    ranks = {mass: (mass.shape != "rectangle", index) for index, mass in enumerate(plan.masses)}
    grounded = {}
    for storey in storeys:
        storey.footprint = outline_mask(plan.area, storey.rect, storey.mass.shape)
        grounded[storey] = storey.footprint & outline_mask(plan.area, storey.mass.rect, storey.mass.shape)
        plan.footprint |= storey.footprint
    neighbours = {storey: [other for other in storeys if side_by_side(storey, other)] for storey in storeys}
    for storey in storeys:
        storey.interior = _inside(storey, grounded[storey])
        for other in neighbours[storey]:
            if ranks[other.mass] > ranks[storey.mass]:
                storey.interior &= ~grounded[other]
    for storey in storeys:
        overhanging = _inside(storey, storey.footprint) & ~_inside(storey, grounded[storey])
        for other in neighbours[storey] if overhanging.any() else ():
            overhanging &= ~grown(other.interior)
        storey.interior |= overhanging


def measure_headroom(plan: Plan) -> None:
    """A top storey is open to its roof, so there is no dark attic."""
    for storey in plan.storeys:
        ceiling = np.full(plan.area, storey.top)
        if storey.is_top and (main := storey.mass.roof.shell):
            ceiling = main.soffit.copy()
            for shell in plan.shells:
                if shell.minor and shell.owner == storey.mass.name:
                    within = shrunk(shell.core, corners=False)
                    ceiling = np.where(within, np.maximum(ceiling, shell.soffit), ceiling)
        for gablet in (each for each in plan.gablets if each.storey is storey):
            for u in -1, 0, 1:  # a face that is set back needs a sill under it
                face = gablet.frame.column(u, 0)
                ceiling[face] = min(ceiling[face], gablet.frame.origin[1] - 1)
        for other in plan.storeys:
            if (
                other.mass is not storey.mass
                and other.floor > storey.floor
                and not side_by_side(storey, other)
            ):
                ceiling = np.where(other.footprint, np.minimum(ceiling, other.floor), ceiling)
        storey.headroom = np.maximum(ceiling - storey.floor - 1, 0) * storey.interior
        _wall_up_slivers(storey)


def _wall_up_slivers(storey: Storey) -> None:
    left, parts = storey.standing(), []
    while left:
        parts.append(flood(left, min(left)))
        left -= parts[-1]
    if not parts:
        raise crowded(storey, "Nobody can stand on this level.")
    for part in sorted(parts, key=len)[:-1]:
        storey.solid |= part


def find_terraces(plan: Plan) -> None:
    for storey in plan.storeys:
        if storey.is_top and storey.mass.roof.kind not in FLAT_ROOFS:
            continue
        if (
            not storey.is_top
            and storey.mass.storeys[storey.level + 1].rect.overlap(storey.rect) == storey.rect
        ):
            continue
        open_air = storey.interior.copy()
        for other in plan.storeys:
            if (
                other is not storey
                and other.floor <= storey.top + 2
                and other.top > storey.top - (other.kind == "loft")
            ):
                open_air &= ~other.footprint
        for shell in plan.shells:
            open_air &= ~(
                shell.mask & (shell.cap_y > storey.top) & ((shell.soffit <= storey.top + 3) | shell.core)
            )
        kind = storey.mass.roof.kind if storey.is_top else "terrace" if open_air.any() else "flat"
        if not storey.is_top and storey.mass.envelope != "none":
            kind = "flat"  # the ledge of a setback is buried
        plan.terraces.append(Terrace(below=storey, columns=set(columns_of(open_air)), kind=kind))


def air_of(plan: Plan) -> Mask:
    """Every room's air, partitions taken out."""
    air = np.zeros(plan.size, bool)
    for storey in plan.storeys:
        open_columns = storey.interior.copy()
        for column in storey.solid:
            open_columns[column] = False
        near = storey.rect.grown(4).slices
        top = storey.floor + storey.headroom[near]
        air[near[0], :, near[1]] |= prism(open_columns[near], storey.floor + 1, top, plan.size[1])
    return air
