"""Puts trunks and roots together, and turns them into bark."""

from __future__ import annotations

import numpy as np

from hearthwright.architecture.envelopes.openings import Clearance, lights_of
from hearthwright.architecture.envelopes.overgrowth import leaf_out
from hearthwright.architecture.envelopes.roots import Rooting
from hearthwright.architecture.envelopes.shapes import CUBE, Timber, forms_of, is_upright, state_of
from hearthwright.architecture.envelopes.swell import Swell
from hearthwright.architecture.envelopes.trunk import Trunk, boughs, burl, carve_trunk, flues
from hearthwright.architecture.palette import Surface, Wood
from hearthwright.architecture.scene import Scene
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import Mask, cells_of, grown, neighbour, prism

_LIKE_BARK = {"oak": "spruce", "spruce": "dark_oak", "jungle": "spruce", "mangrove": "dark_oak"}
"""The planks nearest in colour to a bark, where they are not its own."""
_THIN = 1.35
"""Limbs under this radius are softened with slabs and stairs."""


def _lay(scene: Scene, timber: Timber, clearance: Clearance, trunks: list[Trunk]) -> Mask:
    """Returns the cells of whole bark."""
    plan, canvas, box = scene.plan, scene.canvas, timber.box
    wood = scene.palette.timber if scene.palette.timber.species != "bamboo" else Wood.of("jungle")
    planks = Wood.of(_LIKE_BARK.get(wood.species, wood.species))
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

    for index, axis in enumerate("xyz"):
        grid[whole & (timber.grain == index)] = canvas.number(wood.log(axis, bark=True))
    outdoors = (grid == 0) & (canvas.claims[box] & Claim.ROOM.value == 0)
    heartwood = walls & ~grown(outdoors, corners=False)
    for trunk in trunks:
        (x, z), (middle_x, middle_z) = np.indices(plan.area), trunk.middle(np.array(trunk.hollow + 2.0))
        inner = np.hypot((x - middle_x) / (trunk.radii[0] - 1.7), (z - middle_z) / (trunk.radii[1] - 1.7)) < 1
        heartwood |= whole & prism(inner, trunk.hollow, trunk.top, plan.size[1])[box]
    grid[heartwood] = canvas.number(planks.log(stripped=True, bark=True))
    for cell in cells_of(soft & (forms != CUBE)):
        grid[cell] = canvas.number(state_of(int(forms[cell]), planks))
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
    chambers = sum(mass.envelope == "roots" for mass in plan.masses)
    living = boughs(plan, trunks[0])
    for trunk in trunks:
        rooting = Rooting(scene, swell, clearance, trunk)
        if door and trunk is nearest:
            rooting.frame_door(door)
        rooting.spread(min(4 + chambers, 7) if trunk is trunks[0] else 4)
        for limb in rooting.limbs:
            timber.add_limb(limb)
        carve_trunk(plan, timber, trunk, rooting.bearings)
    for limb in *living, *flues(plan), *(burl(light) for light in lights_of(scene) if light.in_trunk):
        timber.add_limb(limb)
    bark = _lay(scene, timber, clearance, trunks)
    leaf_out(scene, clearance, living)
    return bark
