"""Puts trunks and roots together, and turns them into bark."""

from __future__ import annotations

from itertools import product

import numpy as np

from hearthwright.architecture.envelopes.openings import Clearance, Light, local
from hearthwright.architecture.envelopes.overgrowth import leaf_out
from hearthwright.architecture.envelopes.roots import Rooting
from hearthwright.architecture.envelopes.shapes import CUBE, Timber, forms_of, is_upright, state_of
from hearthwright.architecture.envelopes.swell import Swell
from hearthwright.architecture.envelopes.trunk import Trunk, boughs, carve_trunk, flues
from hearthwright.architecture.palette import Surface, Wood
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.faces import sturdy
from hearthwright.blocks.state import block
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import Mask, cells_of, grown, neighbour, prism
from hearthwright.geometry.noise import smooth_noise

_SECOND_BARK = {"dark_oak": "spruce", "spruce": "dark_oak", "oak": "spruce", "jungle": "oak"}
_THIN = 1.35
"""Limbs under this radius are softened with slabs and stairs."""


def hollow_porch(scene: Scene, clearance: Clearance, door: Frame) -> None:
    """A round-headed hollow before the door, opening into a gully through the mound."""
    (u, w), floor = local(scene, door), door.origin[1]
    gully = (w >= 1) & (np.abs(u) <= 2 + 0.3 * np.maximum(w - 3, 0))
    clearance.hold(gully & (np.abs(u) <= np.maximum(2, w - 5)), 0, floor + 3 + (np.abs(u) < 2) * (w > 1))
    slope = np.where(gully, 0, floor + 1.4 * (np.abs(u) - 2.5 - 0.3 * np.maximum(w - 3, 0)))
    clearance.cap = np.where(w > 1, np.minimum(clearance.cap, slope), clearance.cap)
    # Pale heartwood and a glow over the door, or it would be lost in the shade.
    canvas, heart = scene.canvas, scene.palette.joinery.log(stripped=True, bark=True)
    for across, y in product(range(-2, 3), (1, 2, 3)):
        cell = door.cell(across, y, 0)
        if canvas.tags[cell] in (Surface.WALL, Surface.BASE, Surface.FRAME) and sturdy(
            canvas[cell], door.out
        ):
            canvas.put(cell, block("shroomlight") if (across, y) == (0, 3) else heart, Surface.TRIM)


def dress_light(scene: Scene, light: Light) -> None:
    """Amber glass between pale jambs, over a glowing fungus for a sill."""
    canvas, wood, frame = scene.canvas, scene.palette.joinery, light.frame
    for cell in light.record.cells:
        canvas.put(cell, block("orange_stained_glass_pane"))
    for u, y in product((-1, light.width), range(light.height)):
        if canvas.tags[cell := frame.cell(u, y, 0)] in (Surface.WALL, Surface.BASE):
            canvas.put(cell, wood.log(stripped=True, bark=True), Surface.TRIM)
    for u in range(light.width):
        sill = frame.cell(u, -1, 0 if light.in_trunk else 1)
        if canvas.free(sill) or canvas.tags[sill] in (Surface.WALL, Surface.BASE):
            canvas.put(sill, block("shroomlight"), Surface.TRIM)


def _lay(scene: Scene, timber: Timber, clearance: Clearance, trunks: list[Trunk]) -> Mask:
    """Returns the cells of whole bark."""
    plan, canvas, box = scene.plan, scene.canvas, timber.box
    wood = scene.palette.timber if scene.palette.timber.species != "bamboo" else Wood.of("jungle")
    grid, tags = canvas.grid[box], canvas.tags[box]
    forms = forms_of(timber.fine)
    bulk = sum(timber.fine[x::2, y::2, z::2].astype(np.int8) for x, y, z in np.ndindex(2, 2, 2))
    usable = clearance.open_cells()[box]
    whole = usable & (timber.core | (bulk >= np.where(timber.girth < _THIN, 5, 4)))
    resting = neighbour(whole | (grid > 0), "down") & ~neighbour(whole, "up")
    soft = usable & ~whole & (grid == 0) & is_upright(forms) & resting & (timber.girth < _THIN)

    walls = np.zeros(plan.size, bool)
    for storey in (storey for trunk in trunks for storey in trunk.storeys):
        walls |= prism(storey.footprint & ~storey.interior, storey.floor, storey.top, plan.size[1])
    walls = walls[box] & np.isin(tags, (Surface.WALL, Surface.BASE, Surface.FLOOR))
    timber.grain[walls] = 1
    whole |= walls

    # Streaks of a second bark run with the trunk's grain.
    streaks = smooth_noise(
        scene.dice.generator("envelope/bark"), (grid.shape[0] * 3, *grid.shape[1:2], grid.shape[2] * 3), 6
    )
    second = streaks[::3, :, ::3] > 0.58
    for species, where in (wood, ~second), (Wood.of(_SECOND_BARK.get(wood.species, wood.species)), second):
        for index, axis in enumerate("xyz"):
            grid[whole & where & (timber.grain == index)] = canvas.number(species.log(axis, bark=True))
    worn = whole & (streaks[::3, :, ::3] < 0.3)
    for index, axis in enumerate("xyz"):
        grid[worn & (timber.grain == index)] = canvas.number(wood.log(axis, stripped=True, bark=True))
    outdoors = (grid == 0) & (canvas.claims[box] & Claim.ROOM.value == 0)
    heartwood = walls & ~grown(outdoors, corners=False)
    for trunk in trunks:
        (x, z), (middle_x, middle_z) = np.indices(plan.area), trunk.middle(np.array(trunk.hollow + 2.0))
        inner = np.hypot((x - middle_x) / (trunk.radii[0] - 1.7), (z - middle_z) / (trunk.radii[1] - 1.7)) < 1
        heartwood |= whole & prism(inner, trunk.hollow, trunk.top, plan.size[1])[box]
    grid[heartwood] = canvas.number(
        Wood.of(_SECOND_BARK.get(wood.species, wood.species)).log(stripped=True, bark=True)
    )
    for cell in cells_of(soft & (forms != CUBE)):
        grid[cell] = canvas.number(state_of(int(forms[cell]), wood))
    tags[whole | soft] = Surface.FRAME
    bark = np.zeros(plan.size, bool)
    bark[box] = whole & ~walls
    return bark


def grow_stumps(
    scene: Scene, swell: Swell, clearance: Clearance, trunks: list[Trunk], door: Frame | None
) -> Mask:
    """Returns the cells of bark. `door` is the entrance, if roots are to frame it."""
    plan = scene.plan
    (x0, z0), (x1, z1) = (end(np.argwhere(scene.land.plot), axis=0).tolist() for end in (np.min, np.max))
    timber = Timber((x0, 1, z0), (x1 + 1, plan.size[1], z1 + 1))
    nearest = door and min(trunks, key=lambda t: np.hypot(t.x - door.origin[0], t.z - door.origin[2]))
    living = boughs(plan, trunks[0])
    for trunk in trunks:
        rooting = Rooting(scene, swell, clearance, trunk)
        if door and trunk is nearest:
            rooting.frame_door(door)
        rooting.spread(rooting.rng.choice((6, 7, 7, 8)) if trunk is trunks[0] else 4)
        for limb in rooting.limbs:
            timber.add_limb(limb)
        carve_trunk(plan, timber, trunk, rooting.bearings)
    for limb in *living, *flues(plan):
        timber.add_limb(limb)
    bark = _lay(scene, timber, clearance, trunks)
    leaf_out(scene, clearance, living)
    return bark
