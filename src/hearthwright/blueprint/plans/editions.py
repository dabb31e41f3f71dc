"""Which edition a plan's ids are from, and what they are in Java."""

import re
from collections.abc import Iterable

from hearthwright.blocks.bedrock import (
    JAVA_GAME,
    BedrockState,
    bedrock_names,
    tables,
    to_java,
    unknown_states,
)
from hearthwright.blocks.registry import all_blocks, registry
from hearthwright.blocks.state import BlockState
from hearthwright.blueprint.names import LONGEST_NAME, resolve_block
from hearthwright.blueprint.plans.document import shown
from hearthwright.model.errors import StepError, suggest
from hearthwright.translation.passage import bare
from hearthwright.translation.states import fitted, name_in

JAVA, BEDROCK = "java", "bedrock"

_BLOCK = re.compile(r"([\w:]++)\s*+(?:\[(.*)\])?")
_STATE = re.compile(r'\s*+"?([\w:]++)"?\s*+[=:]\s*+"?([\w.-]++)"?\s*+')


def bedrock_block(text: str) -> BedrockState | None:
    """From `oak_log["pillar_axis"="x"]`, with or without the quotes. None if Bedrock has no such name."""
    whole = _BLOCK.fullmatch(text) if len(text) <= LONGEST_NAME else None
    parts = whole[2].split(",") if whole and (whole[2] or "").strip() else []
    states = {found[1]: found[2] for part in parts if (found := _STATE.fullmatch(part))}
    if not whole or len(states) != len(parts):
        return None
    block = BedrockState.of(whole[1], states)
    return block if block.name in bedrock_names() else None


def editions_of(text: str, game: str) -> set[str]:
    """The editions that would take this block exactly as it is written."""
    block = bedrock_block(text)
    found = {BEDROCK} if block and not unknown_states(block) else set()
    try:
        state = BlockState.parse(text.lower())
    except ValueError:
        return found
    if all_blocks().problems(state) and registry(game).problems(state):
        return found
    return {JAVA} if state.properties else found | {JAVA}


def edition_by_vote(blocks: Iterable[str], entities: Iterable[str], game: str) -> str:
    """Bedrock if more of the ids are Bedrock's alone than Java's alone."""
    votes = [editions_of(text, game) for text in set(blocks)]
    renamed = {ours: theirs for ours, theirs in tables()["entities"].items() if ours != theirs}
    votes += [{BEDROCK} for name in set(entities) if bare(name.lower()) in renamed.values()]
    return BEDROCK if votes.count({BEDROCK}) > votes.count({JAVA}) else JAVA


def read_block(text: str, edition: str, game: str) -> tuple[BlockState, str | None]:
    """The Java block, and a sentence if it could have been meant otherwise.

    `edition` decides only for an id that both editions have.
    """
    block, editions = bedrock_block(text), editions_of(text, game)
    if block is None or (BEDROCK not in editions and '"' not in text):
        return resolve_block(text, game)
    if unknown := unknown_states(block):
        raise StepError(
            f"Bedrock has no state {', '.join(unknown)}.", remedy='Write it like oak_log["pillar_axis"="x"].'
        )
    theirs = to_java(block) or BlockState(block.name)
    name = name_in(theirs.name, game)
    if JAVA in editions:
        differs = name != name_in(block.name, game)
        if edition == JAVA:
            ours, remark = resolve_block(text, game)
            other = f"{block.name} was read as Java's, as the plan is; Bedrock's would be {name}."
            return ours, other if differs else remark
        remark = f"{block.name} was read as Bedrock's, as the plan is, and so is {name}." if differs else None
    else:
        remark = None if edition == BEDROCK else f"{shown(text)} is Bedrock's, and was read as {name}."
    resolve_block(f"minecraft:{name}", game)
    state = theirs if game == JAVA_GAME else fitted(theirs, name, game)
    # At the default distance of 7, leaves decay even beside a log.
    return state.having(distance=1) if state.get("persistent") == "false" else state, remark


def read_entity(text: str, game: str) -> str:
    """The Java id."""
    name = bare(text.lower())
    name = next((ours for ours, theirs in tables()["entities"].items() if theirs == name), name)
    known = registry(game).entity_names
    if ":" not in name and name not in known:
        raise StepError(f"{shown(text)} is not an entity of Java {game}.", remedy=suggest(name[:60], known))
    return BlockState(name).id
