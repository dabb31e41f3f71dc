"""Stills a pond before it is taken away. Drained box by box, it would refill and then burst its banks."""

from dataclasses import replace

import numpy as np

from hearthwright.blocks.kinds import WATER, named, wet
from hearthwright.blocks.state import BlockState
from hearthwright.commands.boxes import boxes_over
from hearthwright.commands.placement import Placement, Stage
from hearthwright.server.patches import Patch
from hearthwright.server.watching import Watcher
from hearthwright.server.world import World
from hearthwright.server.writers.fills import Filler

_PLUG = BlockState("structure_void")
"""No fluid enters it, and it harms nobody if the work is cut short."""


def _is_lava(state: BlockState) -> bool:
    return state.name == "lava"


def dammed(world: World, wanted: Patch, site: Patch, watcher: Watcher) -> Patch:
    """Plugs the fluid that has to go, and gives the site as it then is. Both Patches are of one box."""
    doomed = site.holding(lambda state: named(state, WATER)) & wanted.holding(lambda state: not wet(state))
    doomed |= site.holding(_is_lava) & wanted.holding(lambda state: not _is_lava(state))
    if not doomed.any():
        return site
    boxes = boxes_over(np.array(np.nonzero(doomed)), world.fill_limit, None, overlap=True)
    Filler(world, site.corner, None, watcher).write([Placement(*box, _PLUG, Stage.REMOVE) for box in boxes])
    plugs = replace(Patch.whole(site.box, site.build.data_version).build, palette=(_PLUG,))
    return site.overlaid(Patch(plugs, site.corner), doomed)
