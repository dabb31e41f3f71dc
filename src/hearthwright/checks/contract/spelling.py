"""A block as a row names it, in the words of Java or of Bedrock."""

import re
from dataclasses import dataclass

from hearthwright.blocks.bedrock import JAVA_GAME, BedrockState, bedrock_names, tables, to_bedrock, to_java
from hearthwright.blocks.games import DEFAULT_GAME
from hearthwright.blocks.registry import all_blocks
from hearthwright.blocks.state import AIR_NAMES, BlockState
from hearthwright.checks.contract.fields import UncheckableError
from hearthwright.model.errors import suggest
from hearthwright.translation.states import name_in, respelt


@dataclass(frozen=True)
class Wanted:
    """Properties that are left out match anything. With `bedrock` None, either edition's meaning will do."""

    written: BlockState
    bedrock: bool | None

    @staticmethod
    def read(text: str, bedrock: bool | None) -> "Wanted":
        # Bedrock quotes its states, and once wrote them with a colon.
        plain = re.sub(r'"\s*:', "=", text.lower()).replace('"', "")
        plain = re.sub(r"(?<=[\[,])\s*minecraft:", "minecraft__", plain)
        try:
            state = BlockState.parse(plain)
        except ValueError:
            remedy = "Write it like `oak_stairs` or `oak_stairs[facing=east]`."
            raise UncheckableError(f"{text[:80]!r} is not a block.", remedy=remedy) from None
        name = state.name
        if not (":" in name or name_in(name, DEFAULT_GAME) in all_blocks() or name in bedrock_names()):
            message = f"neither Java nor Bedrock has a block {name[:80]!r}."
            raise UncheckableError(message, remedy=suggest(name[:80], all_blocks().names))
        return Wanted(state, bedrock)

    def __str__(self) -> str:
        return str(self.written).removeprefix("minecraft:").replace("minecraft__", "minecraft:")

    def matches(self, found: BlockState) -> bool:
        name = name_in(self.written.name, DEFAULT_GAME)
        if name in AIR_NAMES:
            return found.name in AIR_NAMES
        as_java = name == found.name and set(self.written.properties) <= set(found.properties)
        if as_java or (self.bedrock is False and not all_blocks().problems(self.written)):
            return as_java
        return self._as_bedrock(respelt(found, JAVA_GAME))

    def _as_bedrock(self, found: BlockState) -> bool:
        states = {key.replace("__", ":"): value for key, value in self.written.properties}
        asked, there = BedrockState.of(self.written.name, states), to_bedrock(found)
        if there and there.name == asked.name and states.keys() <= dict(there.states).keys():
            return set(asked.states) <= set(there.states)
        # Older names and states: the Java properties that count are those that the given states decide.
        meant, bare = to_java(asked), to_java(BedrockState(asked.name))
        if meant is None or bare is None or meant.name != found.name:
            return False
        decided = set(meant.properties) - set(bare.properties)
        for key, value in asked.states:
            if value not in (values := tables()["values"].get(key, ())):
                return False
            for other in values:
                varied = to_java(BedrockState.of(asked.name, dict(asked.states) | {key: other}))
                if varied and varied.name == meant.name:
                    decided |= set(meant.properties) - set(varied.properties)
        return decided <= set(found.properties)
