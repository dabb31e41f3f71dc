"""Cuts and fills the land to the lanes' levels, and paves them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hearthwright.architecture.palette import Material, Palette, Surface
from hearthwright.architecture.site.measures import around
from hearthwright.architecture.site.paving import Paving, paving_style, worn
from hearthwright.architecture.site.soil import masonry
from hearthwright.architecture.site.ways import HEADROOM
from hearthwright.blocks.sides import Column
from hearthwright.blocks.state import block
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.masks import Heights, Mask, columns_of, grown, mask_of, prism
from hearthwright.settlement.country import Country

_BALLAST = Paving(
    ("andesite", "gravel", "gravel", "tuff"),
    ("cobblestone", "gravel", "gravel", "gravel", "andesite"),
    ("gravel", "coarse_dirt"),
    "cobblestone",
)


@dataclass(frozen=True)
class Patch:
    """Columns of one paving."""

    columns: list[Column]
    middle: set[Column]
    paving: str


def pave(
    country: Country, palette: Palette, levels: Heights, patches: Sequence[Patch], decks: Mask, path: str
) -> None:
    canvas, floors, rng = country.canvas, (levels - 1) // 2, country.random(f"{path}/paving")
    paved = mask_of(country.area, (column for patch in patches for column in patch.columns))
    ashore = paved & ~decks
    country.grade(ashore, floors)
    foot = around(country.surface, canvas.size[1]).min(axis=0)
    wear, desert = country.noise(f"{path}/wear", 2.5), country.climate.name == "desert"
    frays = np.zeros(country.area, int)
    styles = [
        _BALLAST if patch.paving == "ballast" else paving_style(patch.paving, palette, on_sand=desert)
        for patch in patches
    ]
    for number, (patch, style) in enumerate(zip(patches, styles, strict=True), 1):
        slab = Material.named(style.rises).slab()
        for x, z in (column for column in patch.columns if ashore[column]):
            y = int(floors[x, z])
            if not canvas.empty((x, y, z)) and canvas.tags[x, y, z] != Surface.TERRAIN:
                continue  # a doorstep
            names = style.middle if (x, z) in patch.middle else style.verge
            canvas.put((x, y, z), slab if levels[x, z] % 2 else worn(names, wear[x, z], rng), Surface.TERRAIN)
            if y - foot[x, z] > 1:  # a retaining wall
                for below in range(int(foot[x, z]), y):
                    canvas.put((x, below, z), masonry(palette, rng), Surface.TERRAIN)
            frays[max(x - 1, 0) : x + 2, max(z - 1, 0) : z + 2] = number
    canvas.claims[prism(paved, floors + 1, floors + HEADROOM, canvas.size[1])] |= Claim.ROUTE.value

    for x, z in columns_of(grown(ashore, corners=False) & (frays > 0) & ~country.taken & ~country.obstacles):
        top = x, int(country.heights[x, z]), z
        if canvas[top].name == "grass_block" and canvas.empty((x, top[1] + 1, z)) and rng.random() < 0.18:
            canvas.put(top, block(rng.choice(styles[frays[x, z] - 1].fray)), Surface.TERRAIN)
