"""The order in which an envelope is built."""

from __future__ import annotations

import numpy as np
from scipy import ndimage

from hearthwright.architecture.envelopes.doorway import hollow_porch, ring_door
from hearthwright.architecture.envelopes.face import build_eyebrow, build_face, plan_face, plant_sill
from hearthwright.architecture.envelopes.garden import lay_garden
from hearthwright.architecture.envelopes.mound import break_rock, crown_with_tree, heap
from hearthwright.architecture.envelopes.openings import Clearance, lights_of
from hearthwright.architecture.envelopes.overgrowth import Overgrowth
from hearthwright.architecture.envelopes.porch import build_porch
from hearthwright.architecture.envelopes.portholes import bore_windows, wall_up_windows
from hearthwright.architecture.envelopes.stump import grow_stumps
from hearthwright.architecture.envelopes.swell import Swell
from hearthwright.architecture.envelopes.trunk import plan_trunks
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.state import AIR
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.masks import Mask, cells_of, grown, mask_of
from hearthwright.model.boxes import box_around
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
    spared = wall_up_windows(scene, lights_of(scene))
    if way_in != "none":
        ring_door(scene, door.frame, way_in)
    arch, in_face = plan_face(scene, door) if way_in == "earth" else (None, [])
    bored = bore_windows(scene, in_face)

    clearance = Clearance(scene)
    clearance.spare_the_rest()
    if arch:
        build_porch(scene, arch.frame)
        build_face(scene, clearance, arch)
    if way_in == "roots":
        hollow_porch(scene, clearance, door.frame)
    for bore in in_face:
        plant_sill(scene, bore.light)
    for light in spared + bored:
        clearance.view_from(light)
    for light in bored:
        if light.envelope == "earth":
            build_eyebrow(scene, clearance, light)

    trunks = plan_trunks(plan)
    rooted = (column for mass in plan.masses if mass.envelope == "roots" for column in mass.rect.columns())
    mound = heap(scene, swell, clearance, mossy=grown(mask_of(plan.area, rooted), 9))
    if arch:
        lay_garden(scene, arch)
    bark = (
        grow_stumps(scene, swell, clearance, trunks, door.frame if way_in == "roots" else None)
        if trunks
        else None
    )
    break_rock(scene, mound, clearance)
    _drop_strays(scene, before)
    crown_with_tree(scene, mound)
    if bark is not None:
        overgrowth = Overgrowth(scene, clearance, bark)
        overgrowth.hangings()
        overgrowth.moss(trunks)
        overgrowth.climbers(trunks)
        overgrowth.mushrooms()
        overgrowth.keep_outlines()
    # The site plants shrubs along the foot of a wall, which here would draw the buried plan on the turf.
    x, z = np.nonzero(mound & grown(plan.footprint, 2) & ~plan.footprint)
    canvas.claims[x, scene.land.heights[x, z] + 1, z] |= Claim.VIEW.value
    box = box_around(cells_of((canvas.grid > 0) & ~before))
    scene.components.append(ComponentRecord(name="envelope", kind="envelope", box=box))
