"""The order in which an envelope is built."""

from __future__ import annotations

import numpy as np
from scipy import ndimage

from hearthwright.architecture.envelopes.face import build_eyebrow, build_face, plan_face, retain
from hearthwright.architecture.envelopes.mound import break_rock, heap
from hearthwright.architecture.envelopes.openings import Clearance, lights_of, thin_windows
from hearthwright.architecture.envelopes.overgrowth import Overgrowth
from hearthwright.architecture.envelopes.stump import dress_light, grow_stumps, hollow_porch
from hearthwright.architecture.envelopes.swell import Swell
from hearthwright.architecture.envelopes.trunk import plan_trunks
from hearthwright.architecture.scene import Scene, box_around
from hearthwright.blocks.state import AIR
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.masks import Mask, cells_of, grown, mask_of
from hearthwright.model.layout import ComponentRecord


def _drop_strays(scene: Scene, before: Mask) -> None:
    """Cutting views and ways through wood and leaves can leave crumbs in the air."""
    filled = scene.canvas.grid > 0
    labels, count = ndimage.label(filled, ndimage.generate_binary_structure(3, 2))
    held = np.zeros(count + 1, bool)
    held[labels[before]] = True
    scene.canvas.fill(filled & ~held[labels], AIR)


def build_envelopes(scene: Scene, swell: Swell | None) -> None:
    """Covers every volume that has an envelope. `swell` is what `reserve_envelopes` returned."""
    if swell is None:
        return
    plan, canvas, door = scene.plan, scene.canvas, scene.plan.entrance
    plan.taken &= ~swell.reserved  # from here on the mound is ground like any other
    before = canvas.grid > 0
    way_in = door.storey.mass.envelope if door.storey is door.storey.mass.ground_storey else "none"
    arch, in_face = plan_face(scene, door) if way_in == "earth" else (None, [])
    thin_windows(scene, in_face)

    clearance = Clearance(scene)
    clearance.spare_the_rest()
    court = build_face(scene, clearance, arch) if arch else None
    if way_in == "roots":
        hollow_porch(scene, clearance, door.frame)
    for light in lights_of(scene):
        if light.record in in_face:
            continue
        clearance.view_from(light)
        if light.envelope != "none" and not light.in_trunk:
            build_eyebrow(scene, clearance, light)
        if light.envelope == "roots":
            dress_light(scene, light)

    trunks = plan_trunks(plan)
    rooted = (column for mass in plan.masses if mass.envelope == "roots" for column in mass.rect.columns())
    mound = heap(scene, swell, clearance, mossy=grown(mask_of(plan.area, rooted), 9))
    if court is not None:
        retain(scene, clearance, court, mound)
    bark = (
        grow_stumps(scene, swell, clearance, trunks, door.frame if way_in == "roots" else None)
        if trunks
        else None
    )
    break_rock(scene, mound, clearance)
    _drop_strays(scene, before)
    if bark is not None:
        overgrowth = Overgrowth(scene, clearance, bark)
        overgrowth.hangings()
        overgrowth.moss(trunks)
        overgrowth.climbers(trunks)
        overgrowth.mushrooms()
    # The site plants shrubs along the foot of a wall, which here would draw the buried plan on the turf.
    x, z = np.nonzero(mound & grown(plan.footprint, 2) & ~plan.footprint)
    canvas.claims[x, scene.land.heights[x, z] + 1, z] |= Claim.VIEW.value
    box = box_around(cells_of((canvas.grid > 0) & ~before))
    scene.components.append(ComponentRecord(name="envelope", kind="envelope", box=box))
