"""Fits a building to its plot: sizes first, then the plot's place round it, then a claim on all beyond."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from hearthwright.architecture.dice import Dice, conflict
from hearthwright.architecture.limits.lot import Lot
from hearthwright.architecture.plan import Mass, Plan
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.sides import AXIS, OPPOSITE
from hearthwright.design.parts import Design, Entrance
from hearthwright.design.values import Choice
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.masks import Mask, bounds_of
from hearthwright.geometry.rect import Rect, outward
from hearthwright.model.errors import DesignError

PLOT = "limits/plot"

_EAVES = 2
_FORECOURT, _LEAST_FORECOURT = 5, 3
"""Columns before the door: for a doorstep with its steps straight on, and with them along the wall."""
_MOUND = 3
_LEAST_ROOMY = 7
_SHRINKING = 0.92
_PATIENCE = 4
_SIZED = ("width", "depth", "join", "levels", "roof/overhang")


@dataclass(frozen=True)
class Fit:
    """What the plot asks of the sizes that are drawn. Without a plot, nothing."""

    dice: Dice
    walls: dict[str, int] | None = None
    """The longest that a wall can comfortably be, along each axis."""

    @staticmethod
    def of(design: Design, dice: Dice) -> Fit:
        if design.limits is None or design.limits.plot is None:
            return Fit(dice)
        side = dice.pick("entrance/side", dice.pick("entrance", design.entrance, Entrance()).side, "south")
        return Fit(
            dice,
            {
                axis: length - _EAVES - (_FORECOURT if axis == AXIS[side] else _EAVES)
                for axis, length in zip("xz", design.limits.plot, strict=True)
            },
        )

    def allows(self, axis: str, length: int) -> bool:
        return self.walls is None or length <= self.walls[axis] + _EAVES

    def shortened(self, axis: str, usual: Choice) -> Choice:
        """The library's own lengths, cut down to odd ones that fit."""
        if self.walls is None:
            return usual
        # On the smallest plots, room to live in counts for more than room for deep eaves.
        snug = min(_LEAST_ROOMY, self.walls[axis] + _EAVES)
        most = max(5, (max(self.walls[axis], snug) - 1) | 1)
        return Choice(*(min(length, most) for length in usual.options), weights=usual.weights)

    def floor(self, wanted: float) -> float:
        """Each time that the building has been too large, the library asks for less."""
        return wanted * _SHRINKING ** self.dice.setbacks(f"{PLOT}/floor") if self.walls else wanted

    def spares_deep_eaves(self) -> bool:
        return self.walls is None or self.dice.setbacks(f"{PLOT}/eaves") < _PATIENCE


def _walls(masses: Sequence[Mass], margin: int) -> Rect:
    rects = (s.rect.grown(max(margin, _MOUND * (m.envelope != "none"))) for m in masses for s in m.storeys)
    return reduce(Rect.union, rects)


def _fields(masses: Sequence[Mass], names: Sequence[str]) -> list[str]:
    return [f"{mass.name}/{name}" for mass in masses for name in names]


def _tie_sizes(dice: Dice, masses: Sequence[Mass]) -> None:
    dice.tie(PLOT, ["volumes", "attachments", "site/margin", *_fields(masses, _SIZED)])


def _too_large(
    dice: Dice, masses: Sequence[Mass], needed: Rect, plot: tuple[int, int], what: str
) -> DesignError:
    """Names the sizes that the design states along the axis at fault. What it leaves open is drawn again."""
    _tie_sizes(dice, masses)
    sizes = [*["width"] * (needed.width > plot[0]), *["depth"] * (needed.depth > plot[1]), "roof/overhang"]
    stated = list(filter(dice.stated, [*_fields(masses, sizes), "site/margin"]))
    smaller = "make these smaller, or leave them out for the library to fit" if stated else "ask for less"
    return conflict(
        f"The building needs {needed.width}x{needed.depth} blocks with {what}, "
        f"and the plot is {plot[0]}x{plot[1]}.",
        *(PLOT, *stated),
        remedy=f"Give a larger plot, or {smaller}.",
    )


def refuse_oversize(design: Design, dice: Dice, masses: Sequence[Mass], margin: int) -> int | None:
    """Before any grid is made. Returns the border of canvas that the plot needs, or None without one."""
    if design.limits is None or design.limits.plot is None:
        return None
    (width, depth), least = design.limits.plot, margin if design.limits.site else 1
    eaves = (mass.storeys[-1].rect.grown(mass.roof.overhang * (mass.roof.kind != "shed")) for mass in masses)
    needed = reduce(Rect.union, eaves, _walls(masses, least))
    if needed.width > width or needed.depth > depth:
        raise _too_large(dice, masses, needed, (width, depth), "its eaves" + " and margin" * (least > 1))
    walls = _walls(masses, 0)
    spare = max(width - walls.width, depth - walls.depth)
    return min(spare, spare // 2 + 24) + 12


def float_lot(plan: Plan) -> None:
    """Sets `plan.lot` round the walls, the roofs and the least room before the door."""
    if plan.limits.plot is None:
        return
    least = plan.setting.margin if plan.limits.site else 1
    lot = Lot(*plan.limits.plot, _walls(plan.masses, least))
    before = Rect.around([plan.entrance.frame.column(0, _LEAST_FORECOURT)])
    lot.rect = lot.around([before, *(bounds_of(shell.mask) for shell in plan.shells if shell.mask.any())])
    if not lot.admits():
        raise _too_large(plan.dice, plan.masses, lot.rect, plan.limits.plot, "its eaves and doorstep")
    plan.lot = lot


def stake_out(plan: Plan) -> None:
    """Fixes the plot: with most of its spare ground at the front, or to one side if a feature found none."""
    if (lot := plan.lot) is None:
        return
    needed = lot.around([*(rect for rect, _, _ in plan.held), bounds_of(plan.taken | plan.footprint)])
    if not lot.admits(needed):
        raise _too_large(plan.dice, plan.masses, needed, (lot.width, lot.depth), "its attachments and steps")
    front, setbacks = plan.entrance.facing, plan.dice.setbacks(f"{PLOT}/place")
    corner = []
    for axis, length, whole in zip("xz", (lot.width, lot.depth), plan.area, strict=True):
        low, spare = needed.extent(axis)[0], length - needed.length(axis)
        share = 0.5 + 0.15 * outward(OPPOSITE[front]) * (axis == AXIS[front])
        if setbacks % 5:
            share = setbacks % 5 >> (axis == "z") & 1
        corner.append(min(max(low - round(share * spare), 1), whole - length - 1))
    lot.rect = Rect(corner[0], corner[1], corner[0] + lot.width - 1, corner[1] + lot.depth - 1)


def with_plot(plan: Plan, fault: DesignError, draft: Dice | None = None) -> DesignError:
    """The conflict, naming the plot too where that stood in the way."""
    lot = plan.lot
    outdoors = any(field.startswith("site") for field in fault.fields)
    _tie_sizes(draft or plan.dice, plan.masses)
    if lot is None or any(field.startswith("limits") for field in fault.fields):
        return fault
    if not (outdoors or (lot.pinched and _is_outside(fault))):
        return fault
    return conflict(
        f"{fault.message} The plot is {lot.width}x{lot.depth}.",
        *(*fault.fields, PLOT),
        remedy=f"{fault.remedy} Or give a larger plot.",
    )


def _is_outside(fault: DesignError) -> bool:
    return any(field.startswith(("attachments", "entrance")) for field in fault.fields)


def refuse_bedless(plan: Plan) -> None:
    """A house that the library has sized and filled must not shrink until nobody can sleep in it."""
    if plan.lot is None or any("sleeping" in wish.purposes for s in plan.storeys for wish in s.wishes):
        return
    rooms, sizes = (f"{s.path}/rooms" for s in plan.storeys), _fields(plan.masses, ("width", "depth"))
    if not all(map(plan.dice.stated, rooms)) and not any(map(plan.dice.stated, sizes)):
        message = f"No house with room for a bed fits a plot of {plan.lot.width}x{plan.lot.depth}."
        raise conflict(message, PLOT, remedy="Give a larger plot, or state the rooms that you want.")


def do_without_trees(plan: Plan) -> None:
    """After none found room on the plot."""
    if plan.lot and plan.dice.stated("site/trees"):
        raise conflict("There is no room for a tree beside the house.", "site/trees", remedy="Use 'none'.")
    if plan.lot:
        plan.dice.settle("site/trees", "none")


def claim_beyond(scene: Scene) -> None:
    scene.canvas.claims |= ~scene.plan.on_plot[:, None, :] * np.uint8(Claim.BEYOND.value)


def refuse_trespass(scene: Scene) -> None:
    """A pass that had no room to give way, such as a user's own component, ends the attempt."""
    plan = scene.plan
    built: Mask = np.asarray(scene.canvas.grid.any(axis=1))
    if plan.lot and built[~plan.on_plot].any():
        needed = plan.lot.around([bounds_of(built)])
        raise _too_large(plan.dice, plan.masses, needed, (plan.lot.width, plan.lot.depth), "all its parts")
