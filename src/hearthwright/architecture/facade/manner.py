"""The few habits that one builder keeps to all round a house."""

from __future__ import annotations

from dataclasses import dataclass

from hearthwright.architecture.dice import Dice

_FLOWERS = (
    ("poppy", "red_tulip", "oxeye_daisy"),
    ("cornflower", "oxeye_daisy", "azure_bluet"),
    ("allium", "pink_tulip", "lily_of_the_valley"),
    ("dandelion", "orange_tulip", "poppy"),
)


@dataclass(frozen=True)
class Manner:
    below_windows: str
    """`planter`, `hedge` or `sill`."""
    round_windows: str
    """`shutters` or `hood`."""
    flowers: tuple[str, ...]
    tall_windows: bool
    stone_course: bool
    """The plinth rises a second course, to the sills."""
    timber_corners: bool
    """Masonry has posts at its corners, not stone piers."""

    @staticmethod
    def drawn(dice: Dice) -> Manner:
        rng = dice.stream("facade")
        return Manner(
            below_windows=rng.choices(("planter", "hedge", "sill"), (6, 2, 1))[0],
            round_windows=rng.choices(("shutters", "hood"), (5, 1))[0],
            flowers=rng.choice(_FLOWERS),
            tall_windows=rng.random() < 0.7,
            stone_course=rng.random() < 0.7,
            timber_corners=rng.random() < 0.75,
        )
