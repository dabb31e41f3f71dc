"""Flowers and shrubs on a settlement's grass."""

from __future__ import annotations

from collections.abc import Sequence

from hearthwright.blocks.kinds import named
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.masks import Mask, columns_of
from hearthwright.settlement.works.worksite import Worksite

TALL_FLOWERS = ("rose_bush", "lilac", "peony")


def plant(site: Worksite, where: Mask, words: Sequence[str], share: float) -> None:
    """On grass that nothing stands on."""
    country, s = site.country, site.sketch("plants")
    for x, z in columns_of(where):
        y, word = int(country.heights[x, z]), s.rng.choice(words)
        if s.rng.random() < share and named(country.canvas[x, y, z], "grass_block"):
            halves = (f"{word}[half=lower]", f"{word}[half=upper]") if word in TALL_FLOWERS else (word,)
            blocks = {(x, y + 1 + up, z): s.state(half, 1) for up, half in enumerate(halves)}
            country.canvas.add_all(blocks, despite=Claim.RESERVED)
