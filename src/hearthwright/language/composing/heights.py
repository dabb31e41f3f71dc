"""Brings a building to a stated height, from the ground to the highest block of its roofs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from itertools import cycle, islice

from hearthwright.architecture.dice import Dice
from hearthwright.architecture.planning.levels import MOST_LEVELS
from hearthwright.architecture.planning.planner import plan_shape
from hearthwright.architecture.planning.roofs import peak
from hearthwright.design.parts import Design, Entrance, Site
from hearthwright.language.composing.sketch import Sketch
from hearthwright.model.errors import RequestError

_LOWEST, _HIGHEST = 4, 9
_PARAPETS = {"terrace": 1, "battlement": 2}


def _measure(sketch: Sketch) -> tuple[int, int]:
    """The height, and the storeys of the volume that reaches it."""
    entrance = Entrance(volume=sketch.entrance, side=sketch.front)
    design = Design("sketch", volumes=sketch.volumes(), entrance=entrance, site=Site(terrain="level"))
    plan = plan_shape(design, Dice(0, Counter()))
    tops = (
        peak(mass.roof.shell) if mass.roof.shell else mass.storeys[-1].top + _PARAPETS.get(mass.roof.kind, 0)
        for mass in plan.masses
    )
    top, storeys = max(zip(tops, (len(body.storeys) for body in sketch.bodies), strict=True))
    return top - plan.grade, storeys


def _raise(sketch: Sketch, storeys: int, blocks: int) -> None:
    """The same level of every volume rises, so that their floors stay in line."""
    for index in islice(cycle(range(storeys)), blocks):
        for body in sketch.bodies:
            for floor in body.storeys[index : index + 1]:
                floor.height += 1


def at_height(height: int, stated: int | None, draw: Callable[[int, int], Sketch]) -> Sketch:
    """`draw` takes the storeys and how squat to be. The most storeys that fit under the usual roof win."""
    least = most = 0
    for squat in range(3):
        storeys = stated or max(1, min(MOST_LEVELS - 2, (height - 1) // _LOWEST))
        while storeys:
            sketch = draw(storeys, squat)
            found, levels = _measure(sketch)
            least, most = found, found + levels * (_HIGHEST - _LOWEST)
            if least <= height <= most:
                _raise(sketch, levels, height - found)
                return sketch
            if found < height:
                raise RequestError(
                    f"With {storeys} storey{'s' * (storeys > 1)} it is at most {most} blocks high, "
                    f"not {height}.",
                    remedy="Ask for less height, or for more storeys.",
                )
            storeys = 0 if stated or storeys == 1 else max(1, storeys - (found - height + 3) // _LOWEST)
    raise RequestError(
        f"With all that was asked for, this building is at least {least} blocks high, not {height}.",
        remedy="Ask for more height, fewer storeys or a flat roof.",
    )
