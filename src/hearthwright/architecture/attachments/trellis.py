"""The open top of a pergola, and what grows over it."""

from __future__ import annotations

from hearthwright.architecture.attachments.spots import Spot
from hearthwright.architecture.attachments.works import Works
from hearthwright.architecture.palette import Palette, Wood
from hearthwright.blocks.state import BlockState, block


def trellis_wood(palette: Palette) -> Wood:
    """Thin birch is lost against the pale walls that it goes with."""
    return Wood.of("spruce") if palette.timber.species == "birch" else palette.timber


def rafters(works: Works, spot: Spot, y: int) -> None:
    """Open beams every 2, `y` above the floor blocks, with a climber over one end."""
    frame, wood, last = spot.frame, trellis_wood(works.palette), spot.width - 1
    beams = {u for step in range(0, last // 2 + 1, 2) for u in (step, last - step)}
    works.add_each(frame, {(u, y, w): wood.slab() for u in sorted(beams) for w in range(1, spot.depth + 2)})
    _climber(works, spot, y, beams)
    purlin = wood.shelf("north", top=False)
    works.add_each(frame, {(u, y, spot.depth): purlin for u in range(-1, spot.width + 1)})


def _climber(works: Works, spot: Spot, y: int, beams: set[int]) -> None:
    frame, random = spot.frame, works.random
    root, beside = random.choice(((0, -1), (spot.width - 1, spot.width)))
    reach = 2.5 + spot.width * random.uniform(0.3, 0.5)

    def leaves() -> BlockState:
        return block(random.choice(("flowering_azalea_leaves", "azalea_leaves")), persistent=True)

    for u in range(spot.width):
        grown = False  # each run of leaves starts on the front beam, so none floats
        for w in range(spot.depth, 0, -1):
            far = abs(u - root) + 0.8 * (spot.depth - w) + random.uniform(0, 1.5)
            if u not in beams and far < reach and (grown or w == spot.depth):
                grown = works.add(frame.cell(u, y, w), leaves())
            else:
                grown = False
    # It spills over the corner.
    for up, w in (y, spot.depth - 1), (y - 1, spot.depth - 1), (y - 1, spot.depth - 2):
        if w < 1 or not works.add(frame.cell(beside, up, w), leaves()):
            break
