"""The slab of soil, rock and water that the house stands on."""

from __future__ import annotations

from random import Random

import numpy as np

from hearthwright.architecture.palette import Palette, Surface
from hearthwright.architecture.scene import Scene
from hearthwright.architecture.site.measures import around, distance, distance_from, patches
from hearthwright.blocks.kinds import named
from hearthwright.blocks.sides import Column
from hearthwright.blocks.state import AIR, BlockState, block
from hearthwright.geometry.masks import Heights, Mask, cells_of, columns_of, grown, indices_of, prism, shrunk

WEEDS = "short_grass|fern|moss_carpet|lily_pad|pink_petals"
"""Small growth that a way may clear."""

_STRATA = ("stone", "stone", "andesite", "stone", "tuff", "andesite", "stone", "cobblestone")


def masonry(palette: Palette, rng: Random) -> BlockState:
    """A block of the house's base stone, now and then a worn one."""
    worn = palette.base.ramp.low
    return block(rng.choice(worn)) if worn and rng.random() < 0.3 else palette.base.cube


def clear_down_to(scene: Scene, column: Column, y: int) -> None:
    """Cuts away the soil over `y`, with the weeds on it."""
    (x, z), canvas, land = column, scene.canvas, scene.land
    top = int(land.heights[column] + land.water[column])
    for level in range(min(y, top) + 1, max(y + 3, top + 1) + 1):
        cell = x, level, z
        if cell in canvas and (canvas.tags[cell] == Surface.TERRAIN or named(canvas[cell], WEEDS)):
            canvas.put(cell, AIR)
    land.heights[column] = min(land.heights[column], y)


def lay_soil(scene: Scene) -> None:
    plan, canvas, land = scene.plan, scene.canvas, scene.land
    plot, heights, wet = land.plot, land.heights, land.water > 0
    lowest = min(int((heights - 1 + wet)[plot].min()), *(storey.floor for storey in plan.storeys))
    bottom = max(lowest, 0)

    def lay(name: str, where: Mask, low: Heights | int, high: Heights) -> None:
        canvas.fill(prism(where & plot, low, high, plan.size[1]), block(name), Surface.TERRAIN)

    lay("dirt", plot, bottom, heights)
    rock = prism(plot, bottom, heights - 2 - (patches(plan, "topsoil", 4) * 2.4).astype(int), plan.size[1])
    _lay_rock(scene, rock)
    lay("grass_block", ~wet, heights, heights)

    if (wet & plot).any():
        grain = patches(plan, "strand", 4)
        level = around(np.where(grown(wet), heights + land.water, plan.size[1]), plan.size[1]).min(axis=0)
        if plan.setting.terrain in ("shore", "water"):
            strand = ~wet & shrunk(plot) & (heights <= level) & (distance(wet & plot, 5) < 4 * grain + 0.2)
            lay("sand" if plan.setting.terrain == "shore" else "moss_block", strand, heights, heights)
        for name, start in ("mud", 0), ("clay", 0.25), ("gravel", 0.4), ("sand", 0.58):
            loose = name in ("gravel", "sand")  # these would fall out of the lowest layer
            lay(name, wet & (grain >= start) & (heights >= bottom + loose), heights, heights)
        lay("water", wet, heights + 1, heights + land.water)
    _break_slopes(scene)
    _retain(scene)


def _lay_rock(scene: Scene, where: Mask) -> None:
    """In beds that dip and swell."""
    x, y, z = cells = indices_of(where)
    beds = (y + 4 * patches(scene.plan, "strata", 5)[x, z]).astype(int)
    scene.canvas.grid[cells] = np.take(
        [scene.canvas.number(block(name)) for name in _STRATA], beds, mode="wrap"
    )
    scene.canvas.tags[cells] = Surface.TERRAIN


def ledge_cliffs(scene: Scene) -> None:
    """Where the slab is thick, its cut side is stepped out in mossy ledges. The path's end is left clear."""
    plan, canvas, land = scene.plan, scene.canvas, scene.land
    bottom = int(np.flatnonzero(canvas.grid[plan.bounds.center[0]].any(axis=1))[0])
    x, _, z = scene.approach[0]
    room = ~land.plot & ~canvas.grid[:, : plan.grade + 2].any(axis=1) & (distance_from(plan.area, (x, z)) > 3)
    rise = np.where(land.plot, land.heights + land.water - bottom, 0)
    for number, least in enumerate((5, 3)):
        behind = around(rise, 0).max(axis=0)
        ledge = room & (behind >= least)
        share = 0.3 + 0.6 * patches(plan, f"ledges/{number}", 2.5)
        rise, room = np.where(ledge, (behind * share).astype(int), 0), room & ~ledge
        _lay_rock(scene, prism(ledge, bottom, bottom + rise, plan.size[1]))
        green = prism(
            ledge & (patches(plan, "ledges/moss", 2) > 0.5), bottom + rise, bottom + rise, plan.size[1]
        )
        canvas.fill(green, block("moss_block"), Surface.TERRAIN)


def _break_slopes(scene: Scene) -> None:
    """A steep bank is all risers of bare dirt, so moss and bedrock show through it in patches."""
    plan, land = scene.plan, scene.land
    heights = land.heights + land.water
    riser = land.plot & (land.water == 0) & (around(heights, plan.size[1]).min(axis=0) < heights)
    steep = riser & (around(heights, 0).max(axis=0) > heights) & ~grown(plan.footprint | plan.taken)
    bedding, rng = patches(plan, "outcrops", 3), plan.dice.stream("site/outcrops/stone")
    for x, z in columns_of(steep & (bedding > 0.7)):
        stone = block(rng.choice(("stone", "stone", "andesite", "mossy_cobblestone")))
        scene.canvas.put((x, int(heights[x, z]), z), stone, Surface.TERRAIN)
    mossy = riser & shrunk(land.plot) & grown(steep) & (bedding > 0.42) & (bedding <= 0.7)
    scene.canvas.fill(prism(mossy, heights, heights, plan.size[1]), block("moss_block"), Surface.TERRAIN)


def _retain(scene: Scene) -> None:
    """Faces every step of two or more: with masonry by the house, and with bare rock elsewhere."""
    plan, land = scene.plan, scene.land
    foot = around(np.where(land.plot, land.heights + land.water, plan.size[1]), plan.size[1]).min(axis=0)
    dry, drop = land.plot & (land.water == 0) & ~plan.footprint, land.heights - foot
    near = grown(plan.footprint | plan.taken, 3)
    wall = dry & near & (drop >= 2)
    wall |= dry & near & (drop >= 1) & grown(wall, corners=False) & ~plan.taken
    rng = plan.dice.stream("site/retaining")
    for cell in cells_of(prism(wall, foot, land.heights - plan.taken, plan.size[1])):
        scene.canvas.put(cell, masonry(scene.palette, rng), Surface.TERRAIN)
    for cell in cells_of(prism(dry & ~near & (drop >= 2), foot, land.heights - 1, plan.size[1])):
        scene.canvas.put(cell, block(rng.choice(("stone", "stone", "andesite"))), Surface.TERRAIN)
