"""Each promised track is unbroken, keeps its shapes, has power, and carries a rider from end to end."""

from collections.abc import Iterator, Sequence

from hearthwright.blocks.kinds import named, wet
from hearthwright.blocks.light import BRIGHTEST, opacity
from hearthwright.blocks.rails import RAIL, rail_ends, shape_between
from hearthwright.blocks.registry import FULL_CUBE, all_blocks
from hearthwright.blocks.sides import OPPOSITE, SIDES, STEP, Cell, beside
from hearthwright.blocks.state import BlockState
from hearthwright.checks.blocks import Blocks
from hearthwright.checks.carts import Stretch, stall
from hearthwright.checks.scene import Fault, Scene

_POWER_REACH = 8
"""How many powered rails on from a source are still live."""

_Problem = tuple[Cell, str, str]


def check(scene: Scene) -> Iterator[Fault]:
    for track in scene.layout.tracks:
        for test in _laid, _clear, _powered, _ends, _ridden:  # each relies on those before it
            if problem := next(test(scene.blocks, track.rails), None):
                yield Fault(*problem, track.name)
                break


def _laid(blocks: Blocks, rails: Sequence[Cell]) -> Iterator[_Problem]:
    if len(rails) < 2:
        yield rails[0] if rails else (0, 0, 0), "This track has fewer than two rails.", "List all its rails."
    for cell in rails:
        if not named(blocks[cell], RAIL):
            yield cell, f"The track is broken: there is {blocks[cell].name} here.", "Lay a rail."
    for index, cell in enumerate(rails):
        neighbours = [*rails[max(index - 1, 0) : index], *rails[index + 1 : index + 2]]
        shape, found = shape_between(cell, neighbours), blocks[cell].get("shape")
        if shape is None:
            yield cell, "No rail can join its neighbours here.", "Keep curves off slopes, and close any gap."
        elif shape != found:
            yield cell, f"This rail is {found}, which does not lead along the track.", f"Make it {shape}."
        near = (beside(beside(cell, side), "up", rise) for side in SIDES for rise in (-1, 0, 1))
        for other in (other for other in near if other not in neighbours and named(blocks[other], RAIL)):
            yield other, "This rail touches the track, which may turn to join it.", "Move it a block away."


def _clear(blocks: Blocks, rails: Sequence[Cell]) -> Iterator[_Problem]:
    for cell in rails:
        sloped = blocks[cell].get("shape").startswith("ascending")
        for over in (beside(cell, "up", height) for height in range(2 + sloped)):
            if wet(blocks[over]) or all_blocks().shape(blocks[over]):
                what = "water" if wet(blocks[over]) else blocks[over].name
                yield (
                    over,
                    f"This {what} is in a rider's way.",
                    "Keep two blocks clear, and three on a slope.",
                )


def _conducts(state: BlockState) -> bool:
    solid = all_blocks().shape(state) == FULL_CUBE and opacity(state) == BRIGHTEST
    return solid and not named(state, "redstone_block|observer|tnt|glowstone|sea_lantern|(sticky_)?piston")


def _switches(blocks: Blocks, cell: Cell) -> Iterator[BlockState]:
    """The buttons and levers that are fixed to a block."""
    for direction in STEP:
        state = blocks[beside(cell, direction)]
        if named(state, ".*_button|lever"):
            outwards = {"floor": "up", "ceiling": "down"}.get(state.get("face"), state.get("facing"))
            if outwards == direction:
                yield state


def _burns(state: BlockState) -> bool:
    return named(state, "redstone_(wall_)?torch") and state.get("lit") == "true"


def _fed(blocks: Blocks, rail: Cell) -> bool:
    """By a redstone block, a torch or a lever that is on: beside the rail, or through a solid block."""
    for cell in (beside(rail, direction) for direction in STEP):
        state = blocks[cell]
        levers = [state, *(_switches(blocks, cell) if _conducts(state) else ())]
        if (
            state.name == "redstone_block"
            or _burns(state)
            or (_conducts(state) and _burns(blocks[beside(cell, "down")]))
            or any(lever.name == "lever" and lever.get("powered") == "true" for lever in levers)
        ):
            return True
    return False


def _powered(blocks: Blocks, rails: Sequence[Cell]) -> Iterator[_Problem]:
    golden = {index for index, cell in enumerate(rails) if blocks[cell].name == "powered_rail"}
    live = {index for index in golden if _fed(blocks, rails[index])}
    for _ in range(_POWER_REACH):
        live |= {index + step for index in live for step in (-1, 1)} & golden
    for index in sorted(golden):
        says = blocks[rails[index]].get("powered") == "true"
        if says and index not in live:
            message = "This powered rail has no source of power, and will turn into a brake."
            yield rails[index], message, "Put a redstone block under it."
        elif index in live and not says:
            yield rails[index], "This powered rail has a source but is set to off.", "Set powered=true on it."


def _ends(blocks: Blocks, rails: Sequence[Cell]) -> Iterator[_Problem]:
    for end, inner in (rails[0], rails[1]), (rails[-1], rails[-2]):
        state, ends = blocks[end], rail_ends(blocks[end], end[1])
        buffer = next(beside(end, OPPOSITE[side]) for side in ends if beside(end, side)[::2] == inner[::2])
        if state.name != "powered_rail" or state.get("powered") == "true" or len(set(ends.values())) > 1:
            yield (
                end,
                "Nothing holds a cart at this end.",
                "End the track with a level powered rail that is off.",
            )
        elif not _conducts(blocks[buffer]) or not any(_switches(blocks, buffer)):
            yield (
                buffer,
                "Nothing starts a cart from this end.",
                "Put a solid block here, with a button on it.",
            )


def _ridden(blocks: Blocks, rails: Sequence[Cell]) -> Iterator[_Problem]:
    for way in rails, rails[::-1]:
        track = [Stretch(0, "booster")]  # the button is pressed
        for cell, onward in zip(way[1:], [*way[2:], way[-1]], strict=True):
            state = blocks[cell]
            rise = state.get("shape").startswith("ascending") * (1 if onward[1] > cell[1] else -1)
            golden, on = state.name == "powered_rail", state.get("powered") == "true"
            track.append(Stretch(rise, "plain" if not golden else "booster" if on else "brake"))
        if (index := stall(track)) is not None:
            message = f"A ridden cart from {way[0]} stalls here."
            yield way[index], message, "Lay a powered rail on a redstone block here or just before."
