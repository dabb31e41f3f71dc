"""Heaps the mound, turfs it and lets rock break through."""

from __future__ import annotations

import numpy as np

from hearthwright.architecture.envelopes.openings import Clearance
from hearthwright.architecture.envelopes.swell import Swell
from hearthwright.architecture.palette import Surface
from hearthwright.architecture.scene import Scene
from hearthwright.architecture.site.measures import around, distance, distance_from, patches
from hearthwright.architecture.site.tree_shapes import SPECIES
from hearthwright.architecture.site.trees import grow_tree
from hearthwright.blocks.sides import SIDES, ahead
from hearthwright.blocks.state import block
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.masks import Heights, Mask, columns_of, grown, mask_of, neighbour, prism
from hearthwright.geometry.noise import smooth_noise

_ROCKS = "mossy_cobblestone", "tuff", "andesite", "stone"
_COLUMNS_PER_OUTCROP = 400


def _levels(scene: Scene, swell: Swell, clearance: Clearance) -> Heights:
    """The y of the turf. Whatever is cut away, a block of it stays on every roof and against every wall."""
    least = np.where(clearance.court, 0, clearance.least)
    levels = np.rint(np.maximum(np.minimum(swell.surface, clearance.cap), least)).astype(int)
    beside = around(levels, 0)
    levels = np.clip(levels, np.sort(beside, axis=0)[1], np.sort(beside, axis=0)[2])  # no pimples or pits
    skin = np.maximum(swell.roofs + (swell.roofs > 0), around(swell.roofs, 0).max(axis=0))
    skin = np.maximum(skin, least.astype(int))
    turf: Heights = np.maximum(np.maximum(levels, skin), scene.land.heights)
    return turf


def heap(scene: Scene, swell: Swell, clearance: Clearance, mossy: Mask) -> Mask:
    """Returns the columns of the mound. Those in `mossy` are mostly moss, and the others mostly grass."""
    plan, canvas, land = scene.plan, scene.canvas, scene.land
    levels, sky = _levels(scene, swell, clearance), plan.size[1]
    heaped = (levels > land.heights) & land.plot & (~plan.footprint | (swell.roofs > 0))
    body = prism(heaped, np.maximum(land.heights, swell.roofs), levels, sky)
    earth = body & clearance.open_cells()
    canvas.fill(earth, block("dirt"), Surface.TERRAIN)

    # Moss is green all round, so it hides the soil wherever a side shows.
    empty = canvas.grid == 0
    top = earth & neighbour(empty, "up")
    shows = earth & grown(empty & (canvas.claims & Claim.ROOM.value == 0), corners=False)
    steep = levels - around(levels, sky).min(axis=0) > 1
    patchy = patches(plan, "mound/moss", 4) + 0.04 * (levels - land.heights).clip(0, 5)
    moss = steep | (patchy > np.where(mossy, 0.1, 0.5))
    canvas.fill(shows, block("moss_block"), Surface.TERRAIN)
    canvas.fill(top & ~moss[:, None, :], block("grass_block"), Surface.TERRAIN)
    bare_roof = prism(swell.roofs > 0, swell.roofs + 1, swell.roofs + 1, sky) & empty
    viewed = canvas.claims == Claim.VIEW.value
    canvas.fill(bare_roof & viewed & ~neighbour(empty, "down"), block("moss_carpet"))

    # Earth that arches over a way or a window, or lies on the eaves over one, is not the ground there.
    sheltered = (swell.roofs > 0) & ~plan.footprint & plan.taken
    solid = heaped & ~sheltered & ~(body & empty).any(axis=1)
    land.water = np.where(solid, np.maximum(land.heights + land.water - levels, 0), land.water)
    land.heights = np.where(solid, levels, land.heights)
    dry: Mask = solid & (land.water == 0)
    return dry


def break_rock(scene: Scene, mound: Mask, clearance: Clearance) -> None:
    """Outcrops on the steepest flanks: the slope turned to stone, with a ledge standing out of it."""
    plan, canvas, land = scene.plan, scene.canvas, scene.land
    rng = scene.dice.stream("envelope/rock")
    turf = np.take_along_axis(canvas.grid, land.heights[:, None, :] + 1, axis=1)[:, 0] == 0
    flank = mound & turf & ~plan.footprint & (clearance.cap > land.heights + 1)
    openings = [plan.entrance.column, *(window.cells[0][::2] for window in scene.windows)]
    flank &= distance(mask_of(plan.area, openings), 7) > 6
    score = np.ptp(around(land.heights, 0), axis=0).clip(0, 2) + 2 * patches(plan, "mound/rock", 2)
    veins = np.digitize(smooth_noise(scene.dice.generator("envelope/veins"), plan.size, 2), (0.42, 0.56, 0.7))
    stones = np.array([canvas.number(block(name)) for name in _ROCKS])
    usable, free = clearance.open_cells(), flank.copy()
    crags = 1.4 * patches(plan, "mound/crags", 1.5)
    for _ in range(1 + int(mound.sum()) // _COLUMNS_PER_OUTCROP):
        if not free.any():
            return
        middle = max(columns_of(free), key=lambda column: score[column])
        off = distance_from(plan.area, middle) + crags
        patch, ledge = flank & (off < rng.uniform(1.9, 2.5)), int(land.heights[middle])
        tops = np.where(patch & (off < 2.3), np.clip(ledge, land.heights, land.heights + 2), land.heights)
        for x, z in columns_of(patch):
            rock = x, [y for y in range(land.heights[x, z] - 1, tops[x, z] + 1) if usable[x, y, z]], z
            canvas.grid[rock], canvas.tags[rock] = stones[veins[rock]], Surface.TERRAIN
        land.heights = tops
        free &= off > 8
        for x, z in columns_of(patch):
            cell, uphill = (x, int(tops[x, z]) + 1, z), max(SIDES, key=lambda side: tops[ahead((x, z), side)])
            name = "mossy_cobblestone" if veins[cell] < 2 else _ROCKS[veins[cell]]
            if usable[cell] and tops[ahead((x, z), uphill)] > tops[x, z] and rng.random() < 0.6:
                stairs = rng.random() < 0.5
                canvas.add(cell, block(f"{name}_stairs", facing=uphill) if stairs else block(f"{name}_slab"))


def crown_with_tree(scene: Scene, mound: Mask) -> None:
    """One of the site's trees stands on the hill itself, behind its crest and clear of the chimney."""
    plan, kind = scene.plan, scene.plan.setting.trees
    if kind == "none" or not plan.limits.site:
        return
    hand = scene.dice.stream("envelope/tree").choice((-1, 1))
    off = distance_from(plan.area, plan.entrance.frame.column(4 * hand, -7))
    earthen = mask_of(plan.area, (c for m in plan.masses if m.envelope == "earth" for c in m.rect.columns()))
    earthen &= ~grown(mask_of(plan.area, (chimney.frame.column(0, 1) for chimney in plan.chimneys)), 5)
    for column in sorted(columns_of(mound & earthen & (off < 9)), key=lambda column: off[column])[::6]:
        if grow_tree(scene, column, kind, "envelope", height=SPECIES[kind].heights[0] + 1):
            return
