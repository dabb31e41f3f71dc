"""Filling the air of a region with layers of ground."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from hearthwright.blocks.games import Game
from hearthwright.blocks.state import BlockState
from hearthwright.commands.java import state_text
from hearthwright.geometry.masks import Mask
from hearthwright.model.boxes import moved, volume
from hearthwright.model.errors import HearthwrightError, ServerError
from hearthwright.model.layout import Box
from hearthwright.server.clearing.choosing import block_named
from hearthwright.server.clearing.removing import found, is_air
from hearthwright.server.patches import Patch
from hearthwright.server.watching import Watcher
from hearthwright.server.world import World
from hearthwright.server.writers import Failure
from hearthwright.server.writers.tiles import tiles

DEFAULT_LAYERS = ("stone=0..49", "dirt=50..60", "grass_block=61..70")
MOST_REFUSALS = 32
"""In a row, after which what fails is no longer halved, for size is not the cause."""

_LAYER = re.compile(r"\s*(.+?)\s*[=: ]\s*(-?[0-9]{1,4})(?:\s*(?:\.\.|:|-|to)\s*(-?[0-9]{1,4}))?\s*")


@dataclass(frozen=True)
class Layer:
    block: BlockState
    bottom: int
    top: int


@dataclass(frozen=True, kw_only=True)
class Repaired:
    """The part of a layer that lies in the region."""

    block: str
    bottom: int
    top: int
    air: int
    """The cells that were empty. With none, the layer is skipped."""
    filled: int = 0
    """Of those, the cells that were then seen to hold a block."""
    failures: tuple[Failure, ...] = ()


def layers_named(texts: Iterable[str], game: Game) -> tuple[Layer, ...]:
    """From `stone=0..49`, lowest first."""
    layers = []
    for text in texts:
        if not (parts := _LAYER.fullmatch(text[:200])):
            raise HearthwrightError(f"{text[:60]!r} is not a layer.", remedy="Write it like stone=0..49.")
        bottom, top = sorted((int(parts[2]), int(parts[3] or parts[2])))
        name = "grass_block" if parts[1].lower() == "grass" else parts[1]
        layers.append(Layer(block_named(name, game), bottom, top))
    layers.sort(key=lambda layer: layer.bottom)
    for lower, upper in pairwise(layers):
        if upper.bottom <= lower.top:
            raise HearthwrightError(
                f"The layers of {lower.block.name} and {upper.block.name} overlap at y={upper.bottom}.",
                remedy="Give each height to one layer.",
            )
    return tuple(layers)


def layers_in(box: Box, layers: Sequence[Layer]) -> tuple[Layer, ...]:
    cut = (Layer(each.block, max(each.bottom, box[0][1]), min(each.top, box[1][1])) for each in layers)
    return tuple(layer for layer in cut if layer.bottom <= layer.top)


def holes(site: Patch, layer: Layer) -> Mask:
    heights = np.arange(site.build.size[1]) + site.corner[1]
    return site.holding(is_air) & ((layer.bottom <= heights) & (heights <= layer.top))[:, None]


def foreseen(site: Patch, layer: Layer) -> Repaired:
    return Repaired(
        block=layer.block.name, bottom=layer.bottom, top=layer.top, air=int(holes(site, layer).sum())
    )


def repair(world: World, site: Patch, layer: Layer, watcher: Watcher) -> tuple[Repaired, Patch]:
    """The counts, and the site afterwards. A reply counts nothing after a retry, so the world is asked."""
    if not (empty := holes(site, layer)).any():
        return foreseen(site, layer), site
    batches = [tile for tile in tiles(site.bounds(empty), world.fill_limit) if _any_in(site, empty, tile)]
    failures = tuple(_fill(world, batches, layer, watcher))
    ground = replace(
        site.build, grid=np.zeros_like(site.build.grid), palette=(layer.block,), block_entities={}
    )
    now = found(world, Patch(ground, site.corner).only(empty), watcher)
    filled = int(now.holding(lambda state: not is_air(state)).sum())
    return replace(foreseen(site, layer), filled=filled, failures=failures), site.overlaid(now)


def _any_in(site: Patch, cells: Mask, box: Box) -> bool:
    low, high = np.subtract(box, site.corner)
    return bool(cells[tuple(map(slice, low, high + 1))].any())


def _fill(world: World, batches: Sequence[Box], layer: Layer, watcher: Watcher) -> Iterator[Failure]:
    state, refusals = state_text(layer.block, world.game), 0
    for number, batch in enumerate(batches):
        waiting = [batch]
        while waiting:
            watcher.step(f"Filling with {layer.block.name}", number, len(batches))
            box = waiting.pop()
            try:
                # `keep` takes cave air too, which `replace air` would miss.
                world.run(f"fill {' '.join(map(str, (*box[0], *box[1])))} {state} keep")
                refusals = 0
            except ServerError as error:
                refusals += 1
                if volume(box) > 1 and refusals <= MOST_REFUSALS:
                    waiting += reversed(_halves(box))
                else:
                    yield Failure.of(box, error)


def _halves(box: Box) -> tuple[Box, Box]:
    low, high = box
    spans = np.subtract(high, low) + 1
    axis = np.arange(3) == spans.argmax()
    half = spans // 2 * axis
    return (low, moved(high, half - spans * axis)), (moved(low, half), high)
