"""The fenced garden before a burrow's face."""

from __future__ import annotations

from itertools import product

from hearthwright.architecture.envelopes.face import Arch
from hearthwright.architecture.envelopes.swell import GARDEN_DEPTH
from hearthwright.architecture.palette import Surface
from hearthwright.architecture.scene import Scene
from hearthwright.blocks.state import BlockState, block
from hearthwright.geometry.canvas import Claim
from hearthwright.geometry.masks import grown, shrunk

_CROPS = "wheat", "carrots", "potatoes"
_FLOWERS = "poppy", "cornflower", "oxeye_daisy", "allium", "orange_tulip", "dandelion"


def lay_garden(scene: Scene, arch: Arch) -> None:
    """Vegetables on one side of the path and flowers on the other, wherever the ground is level and free."""
    plan, canvas, land, frame = scene.plan, scene.canvas, scene.land, arch.frame
    if not plan.limits.site or plan.setting.planting == "none":
        return
    rng, wood = scene.dice.stream("envelope/garden"), scene.palette.joinery
    level = abs(land.heights - frame.origin[1]) <= 1
    usable = shrunk(land.plot) & level & (land.water == 0) & ~grown(plan.taken | plan.footprint)

    def stand(u: int, w: int, *states: BlockState, soil: BlockState | None = None) -> None:
        x, z = frame.column(u, w)
        y = int(land.heights[x, z])
        stack = {(x, y + 1 + up, z): state for up, state in enumerate(states)}
        if usable[x, z] and canvas.add_all(stack, Claim.VIEW) and soil:
            canvas.put((x, y, z), soil, Surface.TERRAIN)

    kitchen, post = rng.choice((-1, 1)), scene.palette.timber.log(stripped=True)
    for hand, reach in (-1, -arch.first), (1, arch.last):
        if plan.setting.boundary == "none":
            stand(2 * hand, GARDEN_DEPTH, post, block("lantern"))
            stand((reach + 1) * hand, GARDEN_DEPTH, post)
            for u, w in (
                *product(range(3, reach + 1), [GARDEN_DEPTH]),
                *product([reach + 1], range(3, GARDEN_DEPTH)),
            ):
                stand(u * hand, w, wood.fence)
        crops, flowers = rng.sample(_CROPS, 2), rng.sample(_FLOWERS, 2)
        if hand == kitchen:
            stand(reach * hand, GARDEN_DEPTH - 1, block("composter"))
            stand(reach * hand, GARDEN_DEPTH - 2, block("pumpkin"))
        for u, w in product(range(3, reach), range(GARDEN_DEPTH - 3, GARDEN_DEPTH)):
            if hand == kitchen:
                stand(u * hand, w, block(crops[u > 5], age=7), soil=block("farmland", moisture=7))
            elif rng.random() < 0.75:
                stand(u * hand, w, block(flowers[u > 5]), soil=block("grass_block"))
