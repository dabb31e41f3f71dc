"""The ground, its planting, its boundary and its path."""

import numpy as np
from scipy import ndimage

from hearthwright.architecture.site.tree_shapes import SPECIES
from hearthwright.blocks.kinds import LOG, SAND, named
from hearthwright.checks.assessment.survey import parts_of, spread
from hearthwright.geometry.masks import TOUCHING, Mask, grown, neighbour
from hearthwright.language.evidence.sight import Body, Sight, around
from hearthwright.model.boxes import box_of
from hearthwright.model.layout import Box

FLOWERS = (
    "poppy|dandelion|(?!potted).*_tulip|allium|azure_bluet|oxeye_daisy|cornflower|lily_of_the_valley"
    "|blue_orchid|rose_bush|lilac|peony|sunflower|pink_petals"
)
BOUNDARIES = {"fence": ".*_fence", "hedge": ".*_leaves", "garden_wall": ".*_wall"}
_UNPAVED = f"air|water|grass_block|dirt|moss_block|{SAND}"
_LEAST_BOUNDARY = 24
_LEAST_LAKE = 30


def trees(sight: Sight, species: str | None = None) -> list[Box]:
    """Trunks that stand on soil and carry a crown."""
    blocks, kind = sight.blocks, SPECIES.get(species or "")
    leaves = blocks.named("|".join(kind.leaves) if kind else f"{species or '.*'}_leaves")
    wood = blocks.named(LOG) & ~sight.survey.indoors & ~sight.blocks.named("stripped_.*")
    bark = wood & (blocks.named(".*_wood") | ~grown(sight.survey.footprint, 2)[:, None])
    rooted, leafy = neighbour(sight.survey.soil, "down", False), spread(leaves)
    return [
        box
        for trunk in parts_of(bark, 3, TOUCHING)
        if (trunk & rooted).any() and (trunk & leafy).any()
        if (box := box_of(trunk))[1][1] - box[0][1] >= 2 and (spread(trunk, 3) & leaves).sum() >= 12
    ]


def flowers(sight: Sight) -> list[Box]:
    planted = sight.blocks.named(FLOWERS) & ~sight.survey.indoors
    return [box_of(planted)] if planted.sum() >= 3 else []


def boundary(sight: Sight, kind: str) -> list[Box]:
    """Straight lengths on the ground, away from the house."""
    low = sight.survey.layers <= sight.ground[:, None] + 2
    cells = sight.blocks.named(BOUNDARIES[kind]) & low & sight.yard[:, None]
    columns = np.asarray(cells.any(axis=1))
    thin = columns & ~ndimage.binary_opening(columns, np.ones((2, 2), bool))
    run = np.ones((1, 5 if kind == "hedge" else 3), bool)
    lengths = ndimage.binary_opening(thin, run) | ndimage.binary_opening(thin, run.T)
    return [box_of(cells & lengths[:, None])] if lengths.sum() >= _LEAST_BOUNDARY else []


def path(sight: Sight) -> list[Box]:
    steps, blocks = sight.layout.approach, sight.blocks
    paved = [
        (x, y, z)
        for x, y, z in steps
        if not named(blocks[x, y - 1, z], _UNPAVED) or named(blocks[x, y, z], "dirt_path|.*_slab")
    ]
    box = around((cell, cell) for cell in paved)
    return [box] if box and len(paved) >= 0.7 * len(steps) else []


def _open_water(sight: Sight) -> Mask:
    water = np.asarray(sight.survey.water.any(axis=1))
    for box in sight.claimed("pond", "pool", "well", "field"):
        water = water & ~sight.columns(box)
    return water & (not sight.assessed("moat"))


def terrains_of(sight: Sight, main: Body) -> set[str]:
    house, ground, water = sight.columns(main.box), sight.ground, _open_water(sight)
    found = set()
    if water.sum() >= _LEAST_LAKE:
        found.add("shore")
    if water[house].mean() >= 0.3:
        return found | {"water"}
    built = sight.survey.footprint
    land = (ground >= 0) & ~built & ~sight.survey.water.any(axis=1)
    near, far = (ground[grown(built, reach) & land] for reach in (3, 8))
    if near.size:
        fall = np.percentile(near, 90) - np.percentile(near, 10)
        found.add("level" if fall <= 1 else "slope")
        if np.percentile(far, 95) - np.percentile(far, 10) >= 3:
            found |= {"hill", "slope"}
    return found


def soil_share(sight: Sight, soil: str) -> float:
    """Of the ground that is grass or sand."""
    bare = neighbour(~sight.survey.bulk & ~sight.survey.water, "up", True)
    sand, grass = (
        int((sight.blocks.named(names) & bare).sum()) for names in (SAND, "grass_block|moss_block")
    )
    return (sand if soil == "sand" else grass) / max(1, sand + grass)
