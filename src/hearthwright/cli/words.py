"""Requests in words: telling them from paths, and asking the planner's questions."""

from __future__ import annotations

import os
import re
import sys
from argparse import Namespace
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING

from hearthwright.cli import values
from hearthwright.cli.output import tell
from hearthwright.model.errors import HearthwrightError, RequestError

if TYPE_CHECKING:
    from hearthwright.language.interview import Interview, Question
    from hearthwright.workshop.words.requests import Request

_SUFFIXES = (
    "py", "json", "toml", "toon", "litematic", "schem", "schematic", "nbt", "mcstructure", "mcpack",
    "mcfunction", "zip", "glb", "txt", "md", "yaml", "yml", "png", "jpg", "jpeg", "obj", "stl", "ply",
)  # fmt: skip
_SUFFIX = re.compile(r"[^\s.]\.([a-z]\w{0,14})$")
_ROOTED = re.compile(r"(\.{0,2}|~|[a-z]:)[/\\]")
_FLAGS = "model", "model_url", "picture", "critique"


def path_in(words: Sequence[str]) -> Path | None:
    """The file that a SOURCE names, whether or not it exists. None if it is a request."""
    text = " ".join(words)
    # Path.is_file would raise for a sentence that is too long to be a name.
    if os.path.isfile(text) or _looks_like_a_path(text.strip()):  # noqa: PTH113
        return values.path(text)
    if file := next((word for word in text.split() if _suffix(word) in _SUFFIXES), None):
        raise HearthwrightError(
            f"{file} is a file, among other words.",
            remedy="Give one file or a request, not both. A picture or a 3D model goes after --picture.",
        )
    return None


def _looks_like_a_path(text: str) -> bool:
    if len(text.split()) == 1:
        return bool(_suffix(text)) or "/" in text or "\\" in text
    folder = text.rpartition("/")[0] or text.rpartition("\\")[0]
    is_file_name = get_close_matches(_suffix(text), _SUFFIXES, cutoff=0.8) and not re.search(
        r"\.(png|jpe?g)$", text
    )
    return bool(is_file_name or _ROOTED.match(text.lower()) or os.path.isdir(folder))  # noqa: PTH112


def _suffix(text: str) -> str:
    return found[1] if (found := _SUFFIX.search(text.lower())) else ""


def refuse_flags(flags: Namespace, source: object) -> None:
    """For a source that is not words."""
    if given := [name for name in (*_FLAGS, "interview") if getattr(flags, name, None)]:
        flag = "--" + given[0].replace("_", "-")
        raise HearthwrightError(
            f"{flag} is for a request in words, not for {source}.", remedy="Leave it out."
        )


def request(flags: Namespace) -> Request:
    """Says which model will be asked, since that may cost money."""
    from hearthwright.workshop.words.requests import Request

    if flags.param or flags.allow or flags.design_plan:
        raise HearthwrightError(
            "A request in words is not a blueprint.", remedy="Leave out --param, --allow and --design-plan."
        )
    asked = Request.of(
        " ".join(flags.source),
        model=flags.model,
        model_url=flags.model_url,
        picture=flags.picture,
        critique=flags.critique,
        min_quality=flags.min_quality,
    )
    if asked.advisor:
        tell(asked.advisor.notice)
    return asked


def interviewed(interview: Interview) -> Interview:
    if interview.questions():
        tell("A few questions. Answer in your own words, or leave a line blank to have it chosen for you.")
    while questions := interview.questions():
        tell("")
        for question in questions:
            if question in interview.questions():  # an earlier answer may have settled it
                interview = _asked(interview, question)
    return interview


def _asked(interview: Interview, question: Question) -> Interview:
    while True:
        answer = _reply(f"{question.text} (such as: {question.example})")
        try:
            now = interview.answered(question, answer)
        except RequestError as error:
            if not sys.stdin.isatty():  # the next line of a pipe answers the next question
                raise
            tell(f"  {error}")
            continue
        if unused := now.reading.unused[len(interview.reading.unused) :]:
            tell(f"  Not used: {', '.join(unused)}")
        return now


def agreed(plan: Sequence[str]) -> bool:
    tell("\n".join(["", "The plan:", *(f"  {sentence}" for sentence in plan)]))
    reply = _reply("Build it? [y/N]").strip(" .!\r\n").lower()
    return reply in (
        "y",
        "yes",
        "yes please",
        "yeah",
        "yep",
        "ok",
        "okay",
        "sure",
        "go",
        "go ahead",
        "build it",
    )


def _reply(question: str) -> str:
    tell(question)
    try:
        line = sys.stdin.readline() if sys.stdin else ""
    except (OSError, UnicodeError):
        line = ""
    if not line:
        raise HearthwrightError(
            "The input ended before the interview did. Nothing was built.",
            remedy="Give a line for each question, blank if you like, and then y. Or leave out --interview.",
        )
    return line.lstrip("\ufeff")
