"""Doors, beds, tall plants and double chests have both their halves."""

from collections.abc import Iterator

from hearthwright.blocks.kinds import BED, DOOR, named
from hearthwright.blocks.pairs import partner
from hearthwright.blocks.sides import beside
from hearthwright.checks.scene import Fault, Scene
from hearthwright.geometry.masks import cells_of


def check(scene: Scene) -> Iterator[Fault]:
    blocks = scene.blocks
    partners = {state: wanted for state in blocks.states if (wanted := partner(state))}
    blamed = set()
    for cell in cells_of(blocks.map(partners.__contains__)):
        wanted = partners[blocks[cell]]
        other = beside(cell, wanted.direction)
        if cell not in blamed and not wanted.accepts(blocks[other]):
            if blocks[other].name == wanted.state.name:
                blamed.add(other)  # Two halves that disagree are one fault.
            message = f"This {wanted.state.name} lacks its other half: {other} holds {blocks[other]}."
            # In someone's garden, half a plant is a blemish and not a broken building.
            slight = not scene.declared and not named(wanted.state, f"{DOOR}|{BED}|.*chest")
            remedy = f"Put {wanted.state} there, or remove this half."
            yield Fault(cell, message, remedy, severity="warning" if slight else None)
