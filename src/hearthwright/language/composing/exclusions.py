"""What a brief does without, as Limits."""

from functools import lru_cache

from hearthwright.architecture.limits.materials import allows
from hearthwright.design.limits import Limits, blocks_called
from hearthwright.design.materials import ramp_of
from hearthwright.language.avoiding import kin_of
from hearthwright.language.brief import Brief


@lru_cache(maxsize=32)
def _limits(avoid: tuple[str, ...], used: tuple[str, ...]) -> Limits:
    words = []
    for word in avoid:
        kin = kin_of(word)
        words += [word] * bool(blocks_called(word) or not kin)
        words += [each for each in kin if not set(used) & set(blocks_called(each))]
    return Limits(avoid=tuple(dict.fromkeys(words)))


def limits_of(brief: Brief) -> Limits | None:
    """A word's kin are spared where the brief asks for one, as in "granite house, no stone"."""
    avoid = (*brief.avoid, *["flower"] * ("flowers" in brief.without))
    used = (
        *(ramp_of(each.material).main for each in brief.finishes),
        *(each.block for each in brief.furniture),
    )
    return _limits(avoid, used) if avoid else None


def permits(brief: Brief, role: str, material: str) -> bool:
    limits = limits_of(brief)
    return limits is None or allows(limits, role, material)
