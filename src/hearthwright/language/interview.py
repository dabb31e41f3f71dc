"""What a request leaves open, as questions that any face can ask, and what the answers add to it."""

import re
from dataclasses import dataclass, replace
from math import floor
from typing import Literal, Self, TypeAlias

from hearthwright.blocks.sides import Cell
from hearthwright.language.merging import extended
from hearthwright.language.reading import Reading, read_phrases
from hearthwright.model.errors import RequestError

Topic: TypeAlias = Literal["location", "size", "style", "function", "scope"]

_NUMBER = r"(?:[xyz]\s*[:=]?\s*)?([-+]?\d{1,9}(?:\.\d+)?)"
_POINT = re.compile(rf"(?:\bat\s+)?(?<![\w.-]){_NUMBER}[\s,/]+{_NUMBER}[\s,/]+{_NUMBER}(?!\w)")
_DIMENSION = re.compile(r"\b(?:in\s+)?(?:the[\s_])?(overworld|nether|end)\b(?!\s+of)(?:\s+dimension)?")
_YOU_CHOOSE = re.compile(
    r"|-+|\?|no|nope|none|nothing( else| special)?|n/?a|skip|default|any(thing|where)?|whatever|idk|dunno"
    r"|(you|u) (choose|pick|decide)|up to you|your (choice|call)|surprise me|no preference"
    r"|(i )?(don'?t|do not|doesn'?t) (care|mind|know|matter)"
)
_NEGATION = re.compile(r"\b(no|not|nothing|without|avoid|skip|never|don'?t|leave out)\b")


@dataclass(frozen=True)
class Question:
    topic: Topic
    text: str
    example: str


_LOCATION = Question("location", "Where does it go, and in which dimension?", "120 64 -340, overworld")
_SIZE = Question("size", "How big is it?", "15x11, two storeys")
_FOOTPRINT = Question("size", "How much ground does it cover?", "15x11")
_HEIGHT = Question("size", "How tall is it?", "two storeys")
_LOOK = Question("style", "What style and materials?", "medieval, spruce with a red roof")
_STYLE = Question("style", "What style?", "medieval, nordic or modern")
_MATERIALS = Question("style", "What materials?", "spruce with a red roof")
_FUNCTION = Question("function", "Which rooms, furniture and details?", "2 bedrooms, a library and a porch")
_SCOPE = Question("scope", "What is left out?", "chimney, copper")
_ROUNDS = ("location", "size"), ("style", "function", "scope")


@dataclass(frozen=True)
class Interview:
    """Ask each of `questions()`, pass what is said to `answered`, and repeat until there are none."""

    reading: Reading
    at: Cell | None = None
    dimension: str | None = None
    located: bool = False
    """The place is known from elsewhere, as from a survey."""
    only_place: bool = False
    """The other questions are about one house, and this is none."""
    answers: tuple[tuple[Question, str], ...] = ()
    """An empty answer leaves the choice to the library."""

    def questions(self) -> tuple[Question, ...]:
        """The next few."""
        brief, asked = self.reading.brief, {question.topic for question, _ in self.answers}
        covers, rises = brief.width or brief.depth, brief.storeys or brief.height
        styled, finished = brief.styles, brief.finishes or brief.tints or brief.walls
        unsettled = (
            not (self.located or self.at) and _LOCATION,
            not (brief.size or (covers and rises))
            and (_HEIGHT if covers else _FOOTPRINT if rises else _SIZE),
            not (styled and finished) and (_MATERIALS if styled else _STYLE if finished else _LOOK),
            not (brief.rooms or brief.furniture) and _FUNCTION,
            not (brief.without or brief.avoid) and _SCOPE,
        )
        left = [
            each for each in unsettled[: 1 if self.only_place else None] if each and each.topic not in asked
        ]
        rounds = (tuple(each for each in left if each.topic in topics) for topics in _ROUNDS)
        return next(filter(None, rounds), ())

    def answered(self, question: Question, answer: str) -> Self:
        """Raises RequestError for an answer that cannot be read."""
        answer = " ".join(answer.split())
        if _YOU_CHOOSE.fullmatch(answer.lower().strip(".! ")):
            return replace(self, answers=(*self.answers, (question, "")))
        now, words = replace(self, answers=(*self.answers, (question, answer))), answer.lower()
        if question.topic == "location":
            now, words = now._placed(words)
        if question.topic == "scope":
            clauses = filter(None, map(str.strip, re.split(r"[,;]|\b(?:and|or|nor)\b", words)))
            words = ", ".join(each if _NEGATION.search(each) else f"no {each}" for each in clauses)
        if not re.search(r"\w", words):
            return now
        if self.only_place:
            return replace(
                now, reading=replace(self.reading, unused=(*self.reading.unused, words.strip(" ,")))
            )
        return replace(now, reading=extended(self.reading, read_phrases(words)))

    def _placed(self, words: str) -> tuple[Self, str]:
        """With the words that are left, such as "by a lake"."""
        now = self
        if point := _POINT.search(words):
            x, y, z = (floor(float(each)) for each in point.groups())
            now, words = replace(now, at=(x, y, z)), words.replace(point[0], " ")
        elif re.search(r"\d[\s,/]+-?\d", words):
            raise RequestError("A place has three coordinates.", remedy="Give x, y and z, as in 120 64 -340.")
        if named := _DIMENSION.search(words):
            dimension = named[1] if named[1] == "overworld" else f"the_{named[1]}"
            now, words = replace(now, dimension=dimension), words.replace(named[0], " ")
        return now, words
