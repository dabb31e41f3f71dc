"""What is said to a player: short lines, in the terms of the chat."""

import re
from collections.abc import Iterable

from hearthwright.model.errors import FileError, HearthwrightError, UnreachableError
from hearthwright.model.finding import Finding
from hearthwright.workshop.live.changed import Changed
from hearthwright.workshop.memory.history import Record
from hearthwright.workshop.studio import Piece
from hearthwright.workshop.words.accounts import Account

HELP = (
    "!build stone cottage with a porch builds it in front of you. "
    "You can add --at X,Y,Z, --seed N, --dry-run, or --export schem (or litematic, nbt, function).",
    "Also: !build status, cancel, list, undo [number] and resume [number].",
)

_LONGEST = 230
"""With a name before it, it fits in the game's 256."""
_LISTED = 5
_TYPED_INSTEAD = (
    (r"A model can try it as a blueprint\.", "Ask for a house, an inn or a tower."),
    (r"(?:run )?hearthwright place --resume", "!build resume"),
    (r"(?:run )?hearthwright undo", "!build undo"),
    (r",? (?:or|and) add --(?:force|move-players)", ""),
    (r"^Save what is worth keeping\.$", "An admin can force it."),
)
_FOR_THE_ADMIN = re.compile(r"hearthwright |--(?!at|seed|dry-run|export)[a-z]|[A-Z]+_[A-Z]+")


def plain(text: str) -> str:
    """One short line, without what would colour it or get a bot kicked."""
    line = " ".join(
        "".join(c if c.isprintable() and c != "§" and c <= "\uffff" else " " for c in text).split()
    )
    return line if len(line) <= _LONGEST else f"{line[: _LONGEST - 3]}..."


def trouble(fault: HearthwrightError | Finding) -> str:
    """Addresses and paths are not for the players' eyes."""
    remedy = fault.remedy
    for command_line, chat in _TYPED_INSTEAD:
        remedy = re.sub(command_line, chat, remedy)
    advice = [each for each in re.split(r"(?<=[.?]) ", remedy) if not _FOR_THE_ADMIN.search(each)]
    if isinstance(fault, UnreachableError | FileError):
        lack = "A file cannot be written" if isinstance(fault, FileError) else "A connection failed"
        return " ".join([f"{lack}; the admin can see why.", *(each for each in advice if "!build" in each)])
    return " ".join([fault.message, *advice]).strip()


def first_fault(findings: Iterable[Finding]) -> str:
    return next((trouble(each) for each in findings if each.severity == "error"), "")


def left_out(account: Account | None) -> list[str]:
    reading = account and account.reading
    words = [*reading.unused, *reading.lacking, *reading.unknown_blocks] if reading else []
    told = [f"Left out: {', '.join(words)}."] if words else []
    return [*told, account.unchecked] if account and account.unchecked else told


def described(piece: Piece) -> str:
    verdict = "passes its checks." if piece.report.ok else f"fails. {first_fault(piece.report.findings)}"
    return f"{piece.name}, seed {piece.seed}, {'x'.join(map(str, piece.build.size))}, {verdict}"


def changed(told: Changed) -> str:
    where = f"from {_cell(told.low)} to {_cell(told.high)}"
    fault = first_fault(told.findings)
    match told.status:
        case "placed":
            return f"Built as number {told.id}, {where}. {fault or '!build undo takes it back.'}"
        case "undone":
            return f"Build {told.id} is undone."
        case "unchanged":
            return "It is so already. Nothing was changed."
        case "planned" if not fault:
            return f"Dry run: {told.cells:,} blocks would change, {where}, in about {told.seconds:,.0f} s."
        case "planned":
            return f"Dry run: it would be refused. {fault}"
        case "partial":
            return f"Build {told.id} is only partly changed: use !build resume or !build undo. {fault}"
    return f"Nothing was changed. {fault}"


def listed(records: list[Record]) -> list[str]:
    lines = [f"Build {each.title} at {_cell(each.low)}: {each.status}." for each in records[:_LISTED]]
    if len(records) > _LISTED:
        lines.append(f"And {len(records) - _LISTED} older.")
    return lines or ["You have no builds standing."]


def _cell(cell: Iterable[int]) -> str:
    return ",".join(map(str, cell))
