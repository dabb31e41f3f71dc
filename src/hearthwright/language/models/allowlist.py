"""The blocks that a model may use."""

import re
from collections.abc import Iterable
from contextlib import suppress

from hearthwright.blocks.games import Game
from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import AIR_NAMES
from hearthwright.blueprint.limits import MODEL_LIMITS, material_of
from hearthwright.blueprint.names import resolve_block
from hearthwright.commands.privileges import PRIVILEGED_BLOCKS
from hearthwright.model.errors import StepError

_HARMFUL = "tnt|(soul_)?fire|bedrock|barrier|light|structure_void|moving_piston|.*_portal|end_gateway"


def is_barred(name: str) -> bool:
    """Whether a block can run commands, destroys what is round it, or cannot be removed by a player."""
    return re.fullmatch(f"{PRIVILEGED_BLOCKS}|{_HARMFUL}", name) is not None


def allowlist(wanted: Iterable[str], game: Game) -> tuple[str, ...]:
    """The first 15 usable materials among these words, in every shape that the game has."""
    blocks, named = registry(game), []
    for word in wanted:
        with suppress(StepError):
            state = resolve_block(word, game)[0]
            if (
                state.id.startswith("minecraft:")
                and not is_barred(state.name)
                and state.name not in AIR_NAMES
            ):
                named.append(state.name)
    materials = list(dict.fromkeys(map(material_of, named)))[: MODEL_LIMITS.families]
    return tuple(sorted(name for name in blocks.names if material_of(name) in materials))
