"""From a Brief to a Design."""

from __future__ import annotations

from hearthwright.architecture.generate import rehearse
from hearthwright.design.parts import Design
from hearthwright.language.brief import Brief
from hearthwright.language.composing.fitting import first_that_works


def compose(brief: Brief, seed: int = 0) -> Design:
    """The first draft whose doors, stairs and rooms can be planned. Only `fit` proves the blocks."""

    def planned(design: Design, _: int) -> Design:
        rehearse(design, seed)
        return design

    return first_that_works(brief, seed, planned)
