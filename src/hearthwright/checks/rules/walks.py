"""A player walks each promised walk, there and back, without jumping, and its lit places are lit."""

from collections.abc import Iterator

from hearthwright.blocks.kinds import BED, named
from hearthwright.checks.cells import counted
from hearthwright.checks.rules.reach import OPEN_A_WAY
from hearthwright.checks.scene import Fault, Scene
from hearthwright.model.layout import WalkRecord


def check(scene: Scene) -> Iterator[Fault]:
    for promised in scene.layout.walks:
        yield from _walked(scene, promised)
        if dark := [cell for cell in promised.lit if not scene.light[cell]]:
            message = f"{counted(len(dark), 'place')} along {promised.name} will be pitch dark."
            yield Fault(dark[len(dark) // 2], message, "Add a lamp near this cell.", promised.name)


def _walked(scene: Scene, promised: WalkRecord) -> Iterator[Fault]:
    walk, name = scene.walk, promised.name
    starts = walk.at(promised.start)
    if not starts:
        yield Fault(promised.start, f"A player cannot stand where {name} starts.", OPEN_A_WAY, name)
        return
    usable = walk.spread(starts) & walk.spread(starts, backwards=True)
    missed = [
        goal
        for goal in promised.goals
        if not usable[scene.bedside(goal) if named(scene.blocks[goal], BED) else walk.at(goal)].any()
    ]
    if missed:
        message = (
            f"A player who does not jump cannot walk from {promised.start} to this place and back"
            f" ({len(missed)} of {counted(len(promised.goals), 'goal')} of {name})."
        )
        yield Fault(missed[0], message, OPEN_A_WAY, name)
