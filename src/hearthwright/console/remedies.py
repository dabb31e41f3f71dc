"""Remedies in the page's own terms. They are written for the command line, whose flags nobody has here."""

import re

from hearthwright.model.errors import HearthwrightError

_CLICKED_INSTEAD = (
    (r",? (?:or|and) add --(?:force|move-players)", ""),
    (r"run hearthwright place --resume, or hearthwright undo", "place it again, or undo it"),
    (r"run hearthwright undo (\d+)", r"undo build \1"),
    (r"(?:with|there with) --at X Y Z", 'with "Exactly at"'),
    (r"Add --trust .*", "Only the command line can allow that: hearthwright place --trust."),
    (r"Give it with --picture FILE, or open", "Open"),
    (r"; `hearthwright survey` [^.]*", ""),
    (r", or give a local server with --model-url", " before the console starts"),
    (r",? or (?:raise the limit|name a block to take its place) with --[^.]*(?:\.\.\.\))?", ""),
    (r"(?:Use --substitute, or|Use|Name a block[^.]* with) --replace OLD=NEW", "Choose another game"),
)
_BARE_FLAG = re.compile(r"(?!.*hearthwright ).*(?<![\w-])--[a-z]")
"""A whole command is still advice that can be followed."""


def in_our_terms(remedy: str) -> str:
    for typed, clicked in _CLICKED_INSTEAD:
        remedy = re.sub(typed, clicked, remedy)
    return " ".join(each for each in re.split(r"(?<=[.?]) ", remedy) if not _BARE_FLAG.match(each))


def explained(error: HearthwrightError) -> tuple[str, str]:
    """The cause, and what to do about it."""
    remedy = error.remedy.strip()
    return str(error).removesuffix(remedy).strip(), in_our_terms(remedy)
