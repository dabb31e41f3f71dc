"""No fire or lava can set light to anything that burns."""

from collections.abc import Iterator

from hearthwright.blocks.fire import caught_from_fire, caught_from_lava
from hearthwright.checks.cells import counted, groups
from hearthwright.checks.scene import Fault, Scene

_REMEDIES = {
    "fire": "Use a campfire, which does not spread, or keep what burns two blocks aside and six above.",
    "lava": "Cover it with glass or stone, or keep what burns four blocks away.",
}


def check(scene: Scene) -> Iterator[Fault]:
    blocks = scene.blocks
    present = {state.name for state in blocks.states}
    for name, caught_from in ("fire", caught_from_fire), ("lava", caught_from_lava):
        for group in groups(blocks.named(name)) if name in present else ():
            caught = {
                source: fuel for source in group if (fuel := [*caught_from(blocks.__getitem__, source)])
            }
            if caught:
                source, (first, *_) = next(iter(caught.items()))
                at_risk = counted(len({cell for fuel in caught.values() for cell in fuel}), "block")
                message = f"This {name} can set light to the {blocks[first].name} at {first} ({at_risk})."
                yield Fault(source, message, _REMEDIES[name])
