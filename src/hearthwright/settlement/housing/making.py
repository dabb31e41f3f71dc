"""Generates a settlement's houses, through an executor if there is one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import replace
from random import Random

from hearthwright.architecture.generate import generate
from hearthwright.blocks.games import DEFAULT_GAME
from hearthwright.checks.validate import validate
from hearthwright.design.limits import Limits
from hearthwright.design.parts import Design, Materials
from hearthwright.model.build import Build
from hearthwright.model.errors import DesignError
from hearthwright.settlement.housing.house import House
from hearthwright.settlement.housing.likeness import alike
from hearthwright.settlement.housing.materials import in_materials
from hearthwright.translation.java import translate

_TRIES = 4
"""Seeds for each design, before the next one stands in."""


def make_houses(
    orders: Sequence[Sequence[Design]],
    materials: Materials,
    seed: int,
    *,
    game: str = DEFAULT_GAME,
    executor: Executor | None = None,
    unlike: float | None = None,
) -> list[House]:
    """One house that passes its checks for each order, which is a design and those that may stand in for it.

    With `unlike`, no two houses have a greater `likeness` than that. Blocks have the default game's names,
    but are all ones that `game` has.
    """
    houses: dict[int, House] = {}
    refusals, turn = Counter[tuple[int, int]](), 0
    while waiting := [number for number in range(len(orders)) if number not in houses]:
        if spent := [orders[number][0] for number in waiting if turn >= _TRIES * len(orders[number])]:
            raise DesignError(
                f"The design {spent[0].name!r} gives no further building that is unlike the rest.",
                fields=["designs"],
                remedy="Leave more of it open, give more designs, or ask for fewer buildings.",
            )
        designs = [in_materials(_siteless(orders[n][turn // _TRIES]), materials) for n in waiting]
        seeds = [Random(f"{seed:x}/house/{number}/{turn}").getrandbits(31) for number in waiting]
        made = (executor.map if executor else map)(_sound, designs, seeds, [game] * len(waiting))
        for number, build in zip(waiting, made, strict=True):
            if isinstance(build, DesignError):
                refusals[number, turn // _TRIES] += 1
                if refusals[number, turn // _TRIES] == _TRIES:
                    raise build
                continue
            house = House(build)
            if not (unlike and any(alike(house.skyline, it.skyline, unlike) for it in houses.values())):
                houses[number] = house
        turn += 1
    return [houses[number] for number in range(len(orders))]


def _siteless(design: Design) -> Design:
    return replace(design, site=None, limits=replace(design.limits or Limits(), site=False))


def _sound(design: Design, seed: int, game: str) -> Build | DesignError:
    """Runs in a worker. A refusal is returned, as another seed may do."""
    try:
        build = generate(design, seed, game=game)
    except DesignError as error:
        return DesignError(f"In {design.name!r}: {error.message}", fields=error.fields, remedy=error.remedy)
    if faults := [each for each in validate(build).findings if each.severity == "error"]:
        message = f"{design.name!r} fails its checks: {faults[0].message}"
        return DesignError(message, fields=["designs"], remedy=faults[0].remedy)
    return build if game == DEFAULT_GAME else translate(build, DEFAULT_GAME)
