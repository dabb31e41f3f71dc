"""The materials that a settlement's buildings share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from hearthwright.architecture.dice import Dice
from hearthwright.architecture.palette import Palette, bind_palette
from hearthwright.design.materials import ROLES
from hearthwright.design.parts import Design, Materials, Volume
from hearthwright.design.values import Choice, possibilities


def shared_materials(
    stated: Materials | Choice | None, seed: int, *, usual: Sequence[str]
) -> tuple[Materials, Palette]:
    """Decides every choice once for all buildings. With nothing stated, the palette is one of `usual`."""
    dice = Dice(seed, Counter())
    asked = stated if stated and stated != Materials() else Materials(palette=Choice(*usual))
    design = Design("Settlement", volumes=(Volume("house"),), materials=asked)
    palette, decided = bind_palette(design, dice), dice.resolved(design).materials
    assert isinstance(decided, Materials)
    # A role that merely follows from the palette stays open, so that a design's limits can replace it.
    roles = {role: getattr(decided, role) for role in ROLES if dice.stated(f"materials/{role}")}
    return Materials(palette=decided.palette, **roles), palette


def in_materials(design: Design, shared: Materials) -> Design:
    """The design with the shared materials wherever it states none of its own."""
    return replace(design, materials=_merged(design.materials or Materials(), shared))


def _merged(own: Materials | Choice, shared: Materials) -> Materials | Choice:
    if isinstance(own, Choice):
        options = (_merged(option, shared) for option in own.options)
        return Choice(*options, weights=own.weights, link=own.link)
    if own.palette is not None and not _permits(own.palette, shared.palette):
        return own
    fields = {name: (getattr(own, name), getattr(shared, name)) for name in ("palette", *ROLES)}
    return Materials(
        **{name: ours if its is None or _permits(its, ours) else its for name, (its, ours) in fields.items()}
    )


def _permits(value: object, word: object) -> bool:
    """A linked choice moves with other fields, so it is not ours to narrow."""
    return word in possibilities(value) and not (isinstance(value, Choice) and value.link)
