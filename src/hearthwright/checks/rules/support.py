"""Nothing breaks, falls, decays or floats once the blocks are in a world."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy import ndimage

from hearthwright.blocks.faces import sturdy_centre
from hearthwright.blocks.kinds import BED, CHAIN, DOOR, EMPTY, LANTERN, LOG, TERRAIN, WATER, named
from hearthwright.blocks.registry import all_blocks
from hearthwright.blocks.sides import SIDES, Cell, beside
from hearthwright.blocks.state import AIR
from hearthwright.blocks.support import LEAF_REACH, needs
from hearthwright.checks.blocks import Blocks
from hearthwright.checks.cells import counted, groups, mask_of
from hearthwright.checks.overhangs import overhangs
from hearthwright.checks.scene import Fault, Scene
from hearthwright.geometry.masks import TOUCHING, Mask
from hearthwright.model.boxes import as_cell

MOST_OVERHANG, MOST_BALCONY = 2, 3
"""How far brackets and corbels carry a floor, and a balcony."""


def check(scene: Scene) -> Iterator[Fault]:
    # A Layout's author chose what to leave untouched; in a foreign file the world may be anywhere there.
    world = scene.blocks.buried if scene.declared else scene.blocks.untouched
    yield from _attachments(scene.blocks, world)
    yield from _leaves(scene.blocks)
    floating = list(_floating(scene.blocks, world, scene.declared))
    yield from floating
    if not scene.declared and world.any():
        yield from _left_to_the_world(scene.blocks, {fault.position for fault in floating})
    if scene.declared:
        yield from _loose_chains(scene.blocks, {fault.position for fault in floating})
    for component in scene.layout.components:
        for top in component.posts:
            if component.name not in scene.strays and (gap := _gap_under(scene.blocks, top)):
                message = (
                    f"The post under {top} is broken by {scene.blocks[gap].name} before it meets the ground."
                )
                yield Fault(
                    gap, message, "Carry the post down to the ground or the water's bed.", component.name
                )
    balconies = {part.name for part in scene.layout.components if part.kind == "balcony"}
    for name, cell, distance in overhangs(scene) if scene.declared and not scene.strays else ():
        if distance > (MOST_BALCONY if name in balconies else MOST_OVERHANG):
            how = f"stands {distance:.2g} blocks out from" if np.isfinite(distance) else "rests on none of"
            message = f"The floor of {name} {how} the walls and posts below it."
            yield Fault(cell, message, "Put a post under its outer edge.", name)


def _attachments(blocks: Blocks, world: Mask) -> Iterator[Fault]:
    for (name, wording), places in _unheld(blocks, world).items():
        for group in groups(mask_of(places, blocks.size)):
            message = f"This {name} will not stay: it needs {wording} ({counted(len(group), 'block')})."
            yield Fault(group[0], message, f"Give it {wording}, or remove it.")


def _left_to_the_world(blocks: Blocks, floating: set[Cell]) -> Iterator[Fault]:
    """What stays only if the world happens to have the right block in a cell that the Build leaves alone."""
    surely = _unheld(blocks, blocks.untouched)
    for (name, wording), places in _unheld(blocks, blocks.buried).items():
        if unsure := sorted(set(places) - set(surely.get((name, wording), ()))):
            message = (
                f"This {name} needs {wording}, and the build leaves that cell untouched, so it stays only if "
                f"the world has one there ({counted(len(unsure), 'block')})."
            )
            yield Fault(unsure[0], message, f"Give it {wording}.", severity="warning")
    # Untouched cells that reach the bottom may well be a hill. Over one of the Build's blocks they are not.
    for fault in _floating(blocks, np.logical_and.accumulate(blocks.untouched, axis=1), declared=False):
        if fault.position not in floating:
            message = f"{fault.message} The cells under it are untouched, so only the world can hold it."
            yield replace(fault, message=message, severity="warning")


def _unheld(blocks: Blocks, world: Mask) -> dict[tuple[str, str], list[Cell]]:
    """By the block's name and what it lacks. A cell of the `world` is taken to hold anything."""
    air, unknown = len(blocks.states), len(blocks.states) + 1
    around = np.pad(np.where(world, unknown, blocks.grid), 1, constant_values=air)
    around[:, 0] = unknown
    states = [*blocks.states, AIR]
    needy = np.argwhere(blocks.map(lambda state: bool(needs(state))))
    numbers = blocks.grid[tuple(needy.T)]
    loose: dict[tuple[str, str], list[Cell]] = {}
    for number in np.unique(numbers).tolist():
        cells = needy[numbers == number]
        for need in needs(states[number]):
            met = np.zeros(len(cells), bool)
            for offset, test in need.options:
                kinds, which = np.unique(around[tuple((cells + offset + 1).T)], return_inverse=True)
                held = [n == unknown or states[n].name not in all_blocks() or test(states[n]) for n in kinds]
                met |= np.array(held)[which]
            if not met.all():
                loose.setdefault((states[number].name, need.wording), []).extend(map(as_cell, cells[~met]))
    return loose


def _leaves(blocks: Blocks) -> Iterator[Fault]:
    natural = blocks.map(lambda state: state.get("persistent") == "false")
    if not natural.any():
        return
    fed = ndimage.binary_dilation(blocks.named(LOG), iterations=LEAF_REACH, mask=blocks.named(".*_leaves"))
    for group in groups(natural & ~fed):
        message = f"These leaves are too far from a log and will decay ({counted(len(group), 'block')})."
        yield Fault(group[0], message, "Set persistent=true on them.")


def _floating(blocks: Blocks, world: Mask, declared: bool) -> Iterator[Fault]:
    matter = ~blocks.named(f"{EMPTY}|{WATER}|lily_pad|frogspawn")
    labels, count = ndimage.label(matter, TOUCHING)
    if count < 2:
        return
    lowest = int(matter.any(axis=(0, 2)).argmax())
    held = np.zeros(count + 1, bool)
    held[labels[ndimage.binary_dilation(blocks.named(WATER))]] = True  # A boat may float,
    held[labels[blocks.named(f"{DOOR}|{BED}")]] = False  # but a house may not.
    held[labels[:, lowest]] = True
    held[labels[:, 1:][world[:, :-1]]] = True
    for group in groups(matter & ~held[labels]):
        first = min(group, key=lambda cell: cell[1])
        if len(group) == 1 and needs(blocks[first]):
            continue  # Already reported as a loose attachment.
        if not declared and all(named(blocks[cell], ".*_leaves|vine") for cell in group):
            continue  # Builders scatter leaves round a crown.
        message = (
            f"This {blocks[first].name} floats, cut off from the ground ({counted(len(group), 'block')})."
        )
        yield Fault(first, message, "Join it to the building or the ground, or remove it.")


def _loose_chains(blocks: Blocks, reported: set[Cell]) -> Iterator[Fault]:
    """Lanterns on a chain that ends in the air, though it may touch something at its side."""
    for lantern in blocks.find(LANTERN, hanging="true"):
        top = lantern
        while named(blocks[beside(top, "up")], CHAIN):
            top = beside(top, "up")
        if top != lantern and lantern not in reported and named(blocks[beside(top, "up")], EMPTY):
            yield Fault(
                top, "This chain and its lantern hang from nothing.", "Carry the chain up to a block."
            )


def _gap_under(blocks: Blocks, top: Cell) -> Cell | None:
    x, highest, z = top
    for y in range(highest, -1, -1):
        cell, state = (x, y, z), blocks[x, y, z]
        # A post may itself be of stone, so ground is terrain with more terrain beside it.
        bedded = (
            named(state, TERRAIN) and sum(named(blocks[beside(cell, side)], TERRAIN) for side in SIDES) > 1
        )
        if bedded or blocks.buried[cell]:
            return None
        if not (sturdy_centre(state, "down") and (y == highest or sturdy_centre(state, "up"))):
            return cell
    return None
