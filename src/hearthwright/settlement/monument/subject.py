"""What stands on a plinth."""

from dataclasses import dataclass
from typing import Literal

from hearthwright.geometry.canvas import Canvas
from hearthwright.settlement.monument.masonry import Stonework


@dataclass(frozen=True)
class Subject:
    canvas: Canvas
    """It faces south and stands on its lowest layer."""
    stone: Stonework
    mount: Literal["pedestal", "base"]
    notes: tuple[str, ...] = ()
