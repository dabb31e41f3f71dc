"""A house for ground that the player already has: soil is laid to build on, then left to the world."""

from __future__ import annotations

import numpy as np

from hearthwright.architecture.dice import conflict
from hearthwright.architecture.limits.substitution import clear_mushrooms
from hearthwright.architecture.palette import Surface
from hearthwright.architecture.scene import Scene
from hearthwright.architecture.site.lamps import dispel_dark
from hearthwright.architecture.site.measures import all_outlets
from hearthwright.architecture.site.soil import clear_down_to
from hearthwright.architecture.site.steps import descend
from hearthwright.architecture.site.ways import Ways
from hearthwright.blocks.kinds import DIRT, named
from hearthwright.blocks.sides import ahead
from hearthwright.geometry.masks import Heights, prism

_BEDROCK = "stone|andesite|tuff|cobblestone"


def build_steps(scene: Scene) -> None:
    """From every outlet down to the ground, where the approach then begins."""
    ways, outlets = Ways(scene), all_outlets(scene.plan)
    for outlet in outlets:
        others = {
            ahead((other.place[0], other.place[2]), other.facing, step)
            for other in outlets
            if other != outlet
            for step in range(3)
        }
        foot, places = descend(ways, outlet, others)
        tread = ways.centre[foot]
        if not places or scene.land.heights[foot] < tread.y:
            raise conflict(
                f"No steps lead from {outlet.component} down to the ground.",
                *("entrance", "attachments", "limits/site"),
                remedy="Move it to a freer wall or a lower level, or let the library build the site.",
            )
        clear_down_to(scene, foot, tread.y)
        scene.footings.append((foot[0], tread.y, foot[1]))
        if outlet is outlets[0]:
            scene.approach[:] = [tread.place(foot), *places[::-1]]
    dispel_dark(scene)


def lift_ground(scene: Scene, heights: Heights) -> None:
    """Takes the soil up to `heights` off the canvas and records it as the world's. A mound stays."""
    canvas = scene.canvas
    under = prism(np.ones(scene.plan.area, bool), 0, heights, canvas.size[1])
    soil = (canvas.tags == Surface.TERRAIN) & canvas.where(lambda state: named(state, f"{DIRT}|{_BEDROCK}"))
    soil |= (canvas.tags == Surface.TERRAIN) & ~scene.land.plot[:, None, :]
    # The ground goes on under the slab that was laid, and beside it.
    unlaid = ~np.logical_or.accumulate(canvas.grid > 0, axis=1)
    scene.ground = under & (soil | unlaid)
    canvas.grid[scene.ground] = 0
    clear_mushrooms(canvas, scene.ground)
