"""Placements in the words of Bedrock Edition, whose commands carry blocks and no data."""

import re
from collections.abc import Iterable
from functools import lru_cache

from hearthwright.blocks.bedrock import to_bedrock
from hearthwright.blocks.kinds import named
from hearthwright.blocks.state import BlockState
from hearthwright.commands.placement import Origin, Placement, Stage
from hearthwright.model.errors import CommandError
from hearthwright.model.finding import Finding

_WORD = re.compile(r"[a-z0-9_.:-]+")
# Java has these in the block's name or state, and Bedrock in a block entity.
_LOOKS_IN_DATA = {
    "(?!red_).*_bed": "the colour of a bed",
    ".*_banner": "the colour of a banner",
    "potted_.*": "the plant in a pot",
    "(?!piston|.*_wall_).*_(skull|head)": "the way a head faces",
}


def bedrock_commands(placement: Placement, origin: Origin) -> tuple[str, ...]:
    """One command, or none for data and entities. The state is one of `blocks.bedrock.JAVA_GAME`."""
    if placement.stage >= Stage.DATA:
        return ()
    return (f"{origin.filling(placement)} {state_text(placement.state)}",)


@lru_cache(maxsize=8192)
def state_text(state: BlockState) -> str:
    """Such as `minecraft:oak_log ["pillar_axis"="x"]`. Raises CommandError if Bedrock lacks the block."""
    block = to_bedrock(state)
    words = [block.name, *(str(word).lower() for pair in block.states for word in pair)] if block else []
    if block is None or not all(map(_WORD.fullmatch, words)):
        raise CommandError(
            f"Bedrock has no block {str(state)[:80]!r}.",
            remedy="Name a block to take its place, with --replace OLD=NEW.",
        )
    states = ",".join(
        f'"{key}"="{value}"' if isinstance(value, str) else f'"{key}"={str(value).lower()}'
        for key, value in block.states
    )
    return f"{block.id} [{states}]" if states else block.id


def not_carried(placements: Iterable[Placement]) -> tuple[Finding, ...]:
    """A warning for each kind of thing that these placements hold and Bedrock's commands cannot."""
    lost: dict[str, list[Placement]] = {}
    for placement in placements:
        for what in _losses(placement):
            lost.setdefault(what, []).append(placement)
    return tuple(
        Finding(
            rule="bedrock",
            severity="warning",
            position=found[0].low,
            message=f"Bedrock's commands leave out {what} ({sum(each.volume for each in found):,} in all).",
            remedy="Save as .mcpack or .mcstructure to keep it.",
        )
        for what, found in lost.items()
    )


def _losses(placement: Placement) -> list[str]:
    state = placement.state
    if placement.stage == Stage.ENTITIES:
        return ["entities, such as item frames and animals"]
    if placement.stage == Stage.DATA:
        return ["the data of a block, such as its items or its text"]
    flooded = state.get("waterlogged") == "true"
    looks = [what for names, what in _LOOKS_IN_DATA.items() if named(state, names)]
    return looks + ["the water in a waterlogged block"] * flooded
