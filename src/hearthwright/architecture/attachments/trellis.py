"""The open top of a pergola, and what grows over it."""

from __future__ import annotations

from hearthwright.architecture.attachments.spots import Spot
from hearthwright.architecture.attachments.works import Works
from hearthwright.architecture.palette import Palette, Wood
from hearthwright.blocks.state import block


def trellis_wood(palette: Palette) -> Wood:
    """Thin birch is lost against the pale walls that it goes with."""
    return Wood.of("spruce") if palette.timber.species == "birch" else palette.timber


def rafters(works: Works, spot: Spot, y: int) -> None:
    """Thin beams every 2 with sky between them, `y` above the floor blocks, and a climber on one corner."""
    wood, last = trellis_wood(works.palette), spot.width - 1
    beams = {u for step in range(0, last // 2 + 1 - last % 2, 2) for u in (step, last - step)}
    works.add_each(
        spot.frame, {(u, y, w): wood.fence for u in sorted(beams) for w in range(1, spot.depth + 2)}
    )
    _climber(works, spot, y)


def _climber(works: Works, spot: Spot, y: int) -> None:
    frame, random, front = spot.frame, works.random, spot.depth
    root, inward = random.choice(((0, 1), (spot.width - 1, -1)))
    over = [(root + inward, y, front), (root + inward, y, front - 1)]
    down = [(root - inward, y, front), (root - inward, y, front - 1), (root - inward, y - 1, front - 1)]
    for shoot in over, down:
        for cell in shoot:  # each leaf holds the next, so none floats
            leaves = block(random.choice(("flowering_azalea_leaves", "azalea_leaves")), persistent=True)
            if not works.add(frame.cell(*cell), leaves):
                break
