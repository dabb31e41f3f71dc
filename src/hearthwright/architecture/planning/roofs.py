"""Chooses each volume's roof, and shapes its shell."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from hearthwright.architecture.dice import Dice, conflict
from hearthwright.architecture.limits.plot import Fit
from hearthwright.architecture.plan import Mass, Plan, RoofPlan
from hearthwright.blocks.sides import AXIS, OPPOSITE, SIDES
from hearthwright.design.parts import Roof, Volume
from hearthwright.design.values import Choice
from hearthwright.design.vocabulary import FLAT_ROOFS
from hearthwright.geometry.masks import Heights, outline_mask
from hearthwright.geometry.rect import Rect, crosswise
from hearthwright.geometry.shells import Shell, conical, pitched, rises

POINTED_KINDS = ("spire", "dome")
PROUD_WALLS = ("framed", "arcade")
_GABLED_KINDS = ("gable", "half_hip", "shed")


def _usual_kind(mass: Mass, roof: Roof) -> str | Choice:
    top = mass.storeys[-1]
    asks_for_slopes = roof != Roof(overhang=roof.overhang) or top.kind == "loft"
    if mass.envelope != "none" and not asks_for_slopes:
        return "flat"
    if mass.shape != "rectangle":
        return "spire"
    if (
        roof.ridge is not None
        or roof.dormers is not None
        or roof.cross_gables is not None
        or roof.cupola is not None
    ):
        return "gable"
    if top.walls == "glass" and not asks_for_slopes:
        return "flat"
    if mass.parent and top.rect.width == top.rect.depth and top.floor > mass.parent.storeys[-1].floor:
        return Choice("spire", "hip", weights=(3, 1))
    if top.walls == "plaster":
        return Choice("hip", "gable", weights=(2, 1))
    return Choice("gable", "half_hip", "hip", weights=(12, 3, 1 if top.kind == "loft" else 2))


def _usual_ridge(mass: Mass, kind: str) -> str | Choice:
    rect = mass.storeys[-1].rect
    if mass.side and kind == "shed":
        return crosswise(AXIS[mass.side])
    if (
        mass.side
        and kind != "hip"
        and rect.length(AXIS[mass.side]) + 2 >= rect.length(crosswise(AXIS[mass.side]))
    ):
        return AXIS[mass.side]
    return Choice("x", "z") if rect.width == rect.depth else "x" if rect.width > rect.depth else "z"


def _usual_pitch(dice: Dice, mass: Mass, roof: Roof, kind: str, span: int) -> float | Choice:
    top = mass.storeys[-1]
    if kind in POINTED_KINDS:
        return Choice(2.5, 3.0) if kind == "spire" else 1.0
    if top.kind == "loft" or roof.dormers is not None or roof.profile is not None:
        return Choice(1.0, 1.5, 2.0, weights=(1, 3, 2)) if span <= 11 else Choice(1.0, 1.5)
    if kind == "shed" or top.walls in ("plaster", "glass"):
        return 0.5
    if mass.parent and mass.parent.roof.kind not in (*FLAT_ROOFS, *POINTED_KINDS):
        # Lower each time that it has been in the way.
        return max(mass.parent.roof.pitch - 0.5 * dice.setbacks(f"{mass.name}/roof/crowding"), 0.5)
    return Choice(1.0, 1.5, 2.0, weights=(3, 3, 1)) if span <= 9 else Choice(1.0, 1.5) if span <= 11 else 1.0


def _refuse_unused(dice: Dice, mass: Mass, roof: Roof, kind: str, *fields: str) -> None:
    for field in fields:
        given, path = getattr(roof, field), f"{mass.name}/roof/{field}"
        if given is not None and dice.pick(path, given, None, allowed=lambda option: not option):
            raise conflict(
                f"A {kind} roof has no {field.replace('_', ' ')}.",
                *(path, f"{mass.name}/roof/kind"),
                remedy=f"Leave `{field}` out, or choose another kind.",
            )


def pick_roof(dice: Dice, mass: Mass, volume: Volume, fit: Fit) -> Roof:
    """Sets `mass.roof`, and returns the design's Roof for the fields that are decided later."""
    path, top = f"{mass.name}/roof", mass.storeys[-1]
    roof = dice.pick(path, volume.roof, Roof())
    kind = dice.pick(f"{path}/kind", roof.kind, _usual_kind(mass, roof))
    if kind in _GABLED_KINDS and mass.shape != "rectangle":
        raise conflict(
            f"A {kind} roof needs a rectangle, and {mass.name} is {mass.shape}.",
            *(f"{path}/kind", f"{mass.name}/shape"),
            remedy="Use a spire, dome, hip, flat, terrace or battlement roof.",
        )
    if kind in FLAT_ROOFS:
        _refuse_unused(
            dice,
            mass,
            roof,
            kind,
            "ridge",
            "pitch",
            "profile",
            "overhang",
            "dormers",
            "cross_gables",
            "cupola",
        )
        if top.kind == "loft":
            raise conflict(
                f"A loft lies within a pitched roof, and this one is {kind}.",
                *(f"{path}/kind", f"{top.path}/kind"),
                remedy="Make the level a storey, or pitch the roof.",
            )
        mass.roof = RoofPlan(kind=kind, ridge="x", pitch=0, profile="straight", overhang=0)
        return roof
    pointed = kind in POINTED_KINDS or mass.shape != "rectangle"
    if pointed or kind == "shed":
        _refuse_unused(dice, mass, roof, kind, "dormers", "cross_gables", "cupola", *["ridge"] * pointed)
    ridge = "x" if pointed else dice.pick(f"{path}/ridge", roof.ridge, _usual_ridge(mass, kind))
    span = top.rect.length(crosswise(ridge))
    if kind == "hip" and not pointed and span > top.rect.length(ridge):
        raise conflict(
            f"A hip roof's ridge runs the long way, and {mass.name} is shorter along {ridge}.",
            *(f"{path}/ridge", f"{path}/kind", f"{mass.name}/width", f"{mass.name}/depth"),
            remedy="Turn the ridge, or use a gable.",
        )
    pitch = dice.pick(f"{path}/pitch", roof.pitch, _usual_pitch(dice, mass, roof, kind, span))
    flared = kind == "spire" or (roof.pitch is None and pitch >= 1.5 and kind == "gable")
    usual_profile = (
        Choice("bellcast", "straight", weights=(9 if kind == "spire" else 1, 1)) if flared else "straight"
    )
    deep = top.walls in PROUD_WALLS or (
        pitch < 1 and min(top.rect.width, top.rect.depth) >= 7 and kind != "shed"
    )
    deep = deep and roof.overhang is None and fit.spares_deep_eaves()
    mass.roof = RoofPlan(
        kind=kind,
        ridge=ridge,
        pitch=pitch,
        profile=dice.pick(f"{path}/profile", roof.profile, usual_profile),
        overhang=dice.pick(f"{path}/overhang", roof.overhang, 1 + deep),
    )
    return roof


def eave_top(mass: Mass) -> int:
    """In half blocks. The eave hangs level with the wall's top beam, so it stays above the windows."""
    roof = mass.roof
    return 2 * (mass.storeys[-1].top + 1) - (
        roof.pitch < 1 and roof.profile == "straight" and roof.overhang > 1
    )


def _slopes(mass: Mass, run: int) -> dict[str, int]:
    roof = mass.roof
    eaves: list[str] = [side for side in SIDES if AXIS[side] != roof.ridge]
    if roof.kind == "shed":
        return {mass.side if mass.side in eaves else eaves[roof.ridge == "x"]: 0}
    starts = {"gable": None, "half_hip": max(2, run - 2)}.get(roof.kind, 0)
    ends: dict[str, int] = {side: starts for side in SIDES if side not in eaves and starts is not None}
    return dict.fromkeys(eaves, 0) | ends


def _shell(plan: Plan, mass: Mass, rect: Rect, open_ends: tuple[str, ...] = ()) -> Shell:
    roof, base = mass.roof, mass.storeys[-1].floor
    leans_on = (
        OPPOSITE[mass.side] if roof.kind == "shed" and mass.side and AXIS[mass.side] != roof.ridge else None
    )
    outer = rect.grown(roof.overhang, [side for side in SIDES if side != leans_on])
    core = outline_mask(plan.area, rect, mass.shape)
    span = (
        min(outer.width, outer.depth)
        if roof.kind not in _GABLED_KINDS
        else outer.length(crosswise(roof.ridge))
    )
    run = span - 1 if roof.kind == "shed" else (span - 1) // 2
    steps = rises(roof.pitch, "dome" if roof.kind == "dome" else roof.profile, run, roof.overhang)
    if span % 2 and roof.kind not in (*POINTED_KINDS, "shed") and mass.shape == "rectangle":
        steps[-1] = min(steps[-1], 2)  # a single ridge row that rose further would be a thin wall
    if mass.shape != "rectangle":
        mask = outline_mask(plan.area, outer, mass.shape)
        return conical(owner=mass.name, core=core, mask=mask, steps=steps, eave_top=eave_top(mass), base=base)
    return pitched(
        owner=mass.name,
        core=core,
        outer=outer,
        slopes={side: start for side, start in _slopes(mass, run).items() if side not in open_ends},
        steps=steps,
        eave_top=eave_top(mass),
        base=base,
        axis=None if roof.kind in POINTED_KINDS else roof.ridge,
    )


def peak(shell: Shell) -> int:
    return int(shell.cap_y[shell.mask].max())


def _runs_into(plan: Plan, mass: Mass, side: str) -> Mass | None:
    """The neighbour whose slope this end of the ridge meets, so that the two roofs form valleys."""
    rect, shell = mass.storeys[-1].rect, mass.roof.shell
    assert shell is not None
    end = rect.with_edge(OPPOSITE[side], rect.edge(side))
    for other in plan.masses:
        theirs = other.roof.shell
        if other is mass or theirs is None or theirs.axis is None:
            continue
        shared = end.overlap(other.storeys[-1].rect)
        facing_slope = theirs.axis != shell.axis or other.roof.kind == "hip"
        centred = shared and shared.along(side)[0] <= sum(rect.along(side)) // 2 <= shared.along(side)[1]
        if (
            centred
            and facing_slope
            and int(theirs.cap_y[theirs.mask].min()) < peak(shell) <= peak(theirs) + 1
        ):
            return other
    return None


def _extended(plan: Plan, mass: Mass) -> Shell:
    """The shell, carried on to the middle of each roof that its ridge runs into."""
    own, rect = mass.roof.shell, mass.storeys[-1].rect
    assert own is not None
    if own.axis is None or mass.roof.kind == "shed":
        return own
    ends: dict[str, Mass] = {
        s: other for s in SIDES if AXIS[s] == own.axis and (other := _runs_into(plan, mass, s))
    }
    if not ends:
        return own
    longer, keep = rect, own.mask.copy()
    for side, other in ends.items():
        longer = longer.union(longer.with_edge(side, sum(other.storeys[-1].rect.extent(own.axis)) // 2))
    shell = _shell(plan, mass, longer, tuple(ends))
    for other in ends.values():
        theirs = other.roof.shell
        assert theirs is not None
        keep |= theirs.mask & (shell.top >= theirs.top)
    # Past the other's ridge this one would break out of the far slope.
    mask = (
        shell.mask & keep & outline_mask(plan.area, longer.grown(mass.roof.overhang, set(SIDES) - set(ends)))
    )
    return replace(shell, mask=mask, core=shell.core & mask, verge=shell.verge & mask, eave=shell.eave & mask)


def shape_roofs(plan: Plan) -> None:
    covered = [mass for mass in plan.masses if mass.roof.kind not in FLAT_ROOFS]
    for mass in covered:
        mass.roof.shell = _shell(plan, mass, mass.storeys[-1].rect)
    plan.shells = [_extended(plan, mass) for mass in covered]
    for mass, shell in zip(covered, plan.shells, strict=True):
        mass.roof.shell = shell


def skyline(plan: Plan, without: Mass | None = None) -> Heights:
    """The y of the highest planned block over each column, or 0."""
    highest = np.zeros(plan.area, int)
    for storey in plan.storeys:
        if storey.mass is not without:
            highest = np.maximum(highest, storey.footprint * storey.top)
    for shell in plan.shells:
        if without is None or shell is not without.roof.shell:
            highest = np.maximum(highest, shell.mask * shell.cap_y)
    return highest
