"""The mound as it would lie if nothing were cut into it, and the ground that it needs."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from hearthwright.architecture.plan import Mass, Plan, Storey
from hearthwright.architecture.scene import Land
from hearthwright.architecture.site.measures import distance, patches
from hearthwright.geometry.masks import Field, Heights, Mask, mask_of

_RUN = {"earth": 1.3, "roots": 1.35}
"""How far a mound spreads for each block that it falls."""
_CROWN = {"earth": 2.4, "roots": 0.3}
"""How far its middle rises over its shoulders."""
_LONGEST_RUN = 16
GARDEN_DEPTH = 8
"""From a burrow's face to its fence."""


@dataclass(frozen=True, eq=False)
class Swell:
    surface: Field
    """The y of the top block, not yet rounded."""
    roofs: Heights
    """The y of each buried roof, and 0 elsewhere."""
    reserved: Mask
    """What it added to `plan.taken`."""


def buried(mass: Mass) -> list[Storey]:
    """The storeys under the mound. Roots leave the upper ones to a trunk."""
    if mass.envelope == "roots":
        return mass.storeys[: mass.ground_storey.level + 1]
    return mass.storeys if mass.envelope == "earth" else []


def _roofs(plan: Plan, mass: Mass) -> Heights:
    roofs = np.zeros(plan.area, int)
    for storey in buried(mass):
        roofs[storey.footprint] = storey.top
    if mass.storeys[-1] in buried(mass):
        for shell in plan.shells:
            if shell.owner == mass.name:
                roofs = np.maximum(roofs, shell.cap_y * shell.mask)
    return roofs


def _dome(plan: Plan, kind: str, roof: Mask, top: int, ground: Field) -> Field:
    fall = np.maximum(top + 1 - ground, 0)
    run = np.minimum(_RUN[kind] * fall * (0.75 + 0.6 * patches(plan, "mound/spread", 8)) + 1, _LONGEST_RUN)
    share = np.minimum(distance(roof, _LONGEST_RUN) / run, 1)
    dome: Field = ground + fall * (0.55 * np.cos(share * np.pi / 2) ** 2 + 0.45 * (1 - share))
    return dome


def reserve_envelopes(plan: Plan, land: Land) -> Swell | None:
    """Marks the mound in `plan.taken`, so that the plot holds it and features keep off it."""
    masses = [mass for mass in plan.masses if mass.envelope != "none"]
    if not masses:
        return None
    ground = land.heights.astype(float)
    surface, roofs, crown = ground.copy(), np.zeros(plan.area, int), np.zeros(plan.area)
    for mass in masses:
        own = _roofs(plan, mass)
        roofs = np.maximum(roofs, own)
        crown[own > 0] = _CROWN[mass.envelope]
        for top in np.unique(own[own > 0]).tolist():
            surface = np.maximum(surface, _dome(plan, mass.envelope, own == top, top, ground))
    heaped = np.clip((surface - ground) / 2, 0, 1)
    lumps = 0.7 * (patches(plan, "mound/lumps", 5) - 0.5)
    rounded = ndimage.gaussian_filter(surface, 1.1) + ndimage.gaussian_filter(crown, 2.6) + lumps
    surface = np.maximum(surface + heaped * (rounded - surface), ground)
    if plan.lot:  # steeper where it must be, to come down within the plot
        surface = np.minimum(surface, ground + 2.5 * np.maximum(distance(~plan.on_plot) - 1, 0))
    wanted = surface - ground > 1
    if plan.entrance.storey.mass.envelope == "earth":
        yard = (plan.entrance.frame.column(u, w) for u in range(-8, 9) for w in range(GARDEN_DEPTH + 1))
        wanted |= mask_of(plan.area, yard) & plan.on_plot & (land.water == 0)
    reserved = wanted & ~plan.taken & ~plan.footprint
    plan.taken |= reserved
    return Swell(surface, roofs, reserved)
