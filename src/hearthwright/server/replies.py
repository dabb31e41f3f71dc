"""What a server's reply means, in the wording of Java 1.20 to 26.3. RCON has no flag for success."""

import re
from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    DONE = "done"
    UNCHANGED = "unchanged"
    """It was so already."""
    PASSED = "passed"
    FAILED = "failed"
    """A test's condition is false."""
    VALUE = "value"
    ABSENT = "absent"
    """No such entity, player, data or block entity."""
    SILENT = "silent"
    """No reply, where a false condition or a hidden error gives none."""
    NOT_LOADED = "not loaded"
    OUTSIDE = "outside the world"
    TOO_MANY = "too many"
    NOT_UNDERSTOOD = "not understood"
    REFUSED = "refused"
    LOST = "lost"
    """No reply where one is due, or the reply to someone else's command."""
    UNKNOWN = "unknown"


REMEDIES = {
    Kind.NOT_LOADED: "Something else unloaded these chunks. Run it again.",
    Kind.OUTSIDE: "Choose a place within the world's height and edge.",
    Kind.TOO_MANY: "Choose a smaller region, or raise the server's limit on changed blocks.",
    Kind.NOT_UNDERSTOOD: "Check the names in it, and the version that `hearthwright doctor` shows.",
    Kind.REFUSED: "The server's log may say why.",
    Kind.LOST: "Stop other RCON clients, which share one reply buffer on vanilla, and run it again.",
    Kind.UNKNOWN: "A plugin may have replaced this command. Run `hearthwright doctor`.",
}
"""The kinds that are errors."""


@dataclass(frozen=True)
class Reply:
    kind: Kind
    text: str
    count: int | None = None
    """Blocks changed, matches, entities or ticks. With TOO_MANY, the limit."""
    value: str = ""
    """A game rule's value, data as SNBT, or a list of chunks or players."""

    @property
    def is_error(self) -> bool:
        return self.kind in REMEDIES


_N, _REST = r"(?P<count>-?\d+)", r"(?P<value>.*)"
_TEST_COUNT = rf"(?:[,.] [Cc]ount: {_N})?"
_MOVED = {Kind.DONE: [rf"Teleported (?:{_N} entities|.+?) to "]}

_BY_VERB: dict[str, dict[Kind, list[str]]] = {
    "fill": {Kind.DONE: [rf"Successfully filled {_N} block"], Kind.UNCHANGED: ["No blocks were filled"]},
    "setblock": {Kind.DONE: ["Changed the block at "], Kind.UNCHANGED: ["Could not set the block"]},
    "clone": {
        Kind.DONE: [rf"Successfully cloned {_N} block"],
        Kind.UNCHANGED: ["No blocks were cloned"],
        Kind.REFUSED: ["The source and destination areas cannot overlap"],
    },
    "forceload": {
        Kind.DONE: [rf"(?:Marked|Unmarked) (?:chunk|{_N} chunks|all force loaded) "],
        Kind.UNCHANGED: ["No chunks were (?:marked for|removed from) force loading"],
        Kind.PASSED: [r"Chunk at .+? is marked for force loading"],
        Kind.FAILED: [r"Chunk at .+? is not marked for force loading"],
        Kind.VALUE: [
            rf"(?:A force loaded chunk was|{_N} force loaded chunks were) found in \S+ at: {_REST}",
            "No force loaded chunks were found",
        ],
    },
    "execute": {Kind.PASSED: [f"Test passed{_TEST_COUNT}"], Kind.FAILED: [f"Test failed{_TEST_COUNT}"]},
    "gamerule": {
        Kind.DONE: [r"Game ?rule \S+ is now set to:? (?P<value>\S+)"],
        Kind.UNCHANGED: [r"Game ?rule \S+ is already set to:? (?P<value>\S+)"],
        Kind.VALUE: [r"Game ?rule \S+ is currently set to:? (?P<value>\S+)"],
    },
    "time": {
        Kind.DONE: [rf"Set (?:the time|\S+) to (?:{_N}|time marker)", "(?:Paused|Resumed) clock "],
        Kind.UNCHANGED: [rf"Clock \S+ is already (?:set to {_N}|at time marker)"],
        Kind.VALUE: [rf"The (?:game )?time is {_N}", rf"(?:Clock|Timeline) \S+ is at {_N} tick"],
        Kind.REFUSED: ["There is no default clock in dimension", r"Time marker \S+ does not exist"],
    },
    "data": {
        Kind.DONE: ["Modified (?:storage|block data of|entity data of) "],
        Kind.UNCHANGED: [r"Nothing changed\. The specified properties"],
        Kind.ABSENT: ["Found no elements matching", "The target block is not a block entity"],
        Kind.REFUSED: [
            "This argument accepts a single NBT value",
            "Unable to modify player data",
            "Expected (?:an? )?(?:list|object|value)",
            "Invalid list index",
            "Can't get ",
        ],
        Kind.VALUE: [
            rf".+? has the following (?:contents|block data|entity data): {_REST}",
            rf".+? after scale factor of \S+ is {_N}",
        ],
    },
    "summon": {
        Kind.DONE: ["Summoned new "],
        Kind.UNCHANGED: ["Unable to summon entity due to duplicate UUIDs"],
        Kind.REFUSED: [
            "Unable to summon entity",
            "Invalid position for summon",
            "Monsters cannot be summoned",
        ],
    },
    "kill": {Kind.DONE: [rf"Killed (?:{_N} entities)?"]},
    "tp": _MOVED,
    "teleport": _MOVED,
    "tag": {
        Kind.DONE: [rf"(?:Added|Removed) tag '.*?' (?:to|from) (?:{_N} entities)?"],
        Kind.UNCHANGED: ["Target either already has the tag", "Target does not have this tag"],
    },
    "place": {
        Kind.DONE: ["Loaded template "],
        Kind.REFUSED: ["There is no template with (?:id|ID)", "Failed to place template"],
    },
    "function": {
        Kind.DONE: [rf"Executed {_N} command", "Running function "],
        Kind.REFUSED: ["Unknown function"],
    },
    "reload": {Kind.REFUSED: [".*Reload failed"], Kind.DONE: ["Reloading!"]},
    "save-all": {
        Kind.REFUSED: [".*Unable to save the game"],
        Kind.DONE: ["Saving the game", "Saved the game"],
    },
    "list": {Kind.VALUE: [rf"There are {_N} (?:of a max of|out of maximum) \d+ players online[:.] ?{_REST}"]},
}

_OF_ANY_VERB: dict[Kind, list[str]] = {
    Kind.NOT_LOADED: ["That position is not loaded"],
    Kind.OUTSIDE: ["That position is out of this world"],
    Kind.TOO_MANY: [rf"Too many (?:blocks|chunks) in the specified area \(maximum {_N}"],
    Kind.ABSENT: ["No (?:entity|player) was found"],
    Kind.NOT_UNDERSTOOD: ["Unknown (?:dimension|command)"],
    Kind.REFUSED: ["An unexpected error occurred", "Error executing: "],
}

_WITHOUT_REPLY = {"say", "tellraw"}
_COLOUR = re.compile("§.")
_FORK = re.compile(r" (?:as|at|on|if|unless|summon) ")
_DATA = " has the following "
_CURSOR = "<--[HERE]"


def plain(text: str) -> str:
    """Without plugins' colour codes and line end. Printed data keeps its codes, which are part of it."""
    return text if _DATA in text else _COLOUR.sub("", text).strip()


def verb_of(command: str) -> str:
    """The command that answers: for an `execute`, what it runs."""
    verb = command.partition(" ")[0].removeprefix("minecraft:")
    inner = command.partition(" run ")[2] if verb == "execute" else ""
    return verb_of(inner) if inner else verb


def may_be_silent(command: str) -> bool:
    """A fork in an `execute` swallows false conditions and errors. A lone final test does not fork."""
    if verb_of(command) in _WITHOUT_REPLY:
        return True
    if not command.startswith("execute "):
        return False
    clauses, run, inner = command.partition(" run ")
    forks = _FORK.findall(clauses)
    return bool(forks) or may_be_silent(inner) if run else len(forks) > 1


def parse(command: str, text: str) -> Reply:
    """Of several messages, which arrive joined, the first decides."""
    if not text:
        return Reply(Kind.SILENT if may_be_silent(command) else Kind.LOST, text)
    # This error echoes the command, whose text could pass for any other reply.
    if text.endswith(_CURSOR):
        return Reply(Kind.NOT_UNDERSTOOD, text)
    if reply := _matching(_OF_ANY_VERB, text) or _matching(_BY_VERB.get(verb_of(command), {}), text):
        return reply
    is_anothers = any(_matching(wordings, text) for wordings in _BY_VERB.values())
    return Reply(Kind.LOST if is_anothers else Kind.UNKNOWN, text)


def _matching(wordings: dict[Kind, list[str]], text: str) -> Reply | None:
    for kind, patterns in wordings.items():
        for pattern in patterns:
            if found := re.match(pattern, text, re.DOTALL):
                parts = found.groupdict()
                unsaid = 0 if kind in (Kind.UNCHANGED, Kind.ABSENT) else None
                count = int(parts["count"]) if parts.get("count") else unsaid
                return Reply(kind, text, count, parts.get("value") or "")
    return None
