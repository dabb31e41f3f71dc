"""Finds the vocabulary's phrases in a text, the longest first."""

from dataclasses import dataclass, field

from hearthwright.language.reading.spelling import mended
from hearthwright.language.reading.vocabulary import Senses, vocabulary
from hearthwright.language.reading.words import singular, words_of


@dataclass(eq=False)
class Term:
    words: str
    """As typed, typos and all."""
    senses: Senses
    """Empty for an unknown word."""
    place: int
    plural: bool = False
    negated: bool = False
    measures: dict[str, int] = field(default_factory=dict)

    def has(self, *senses: str) -> bool:
        return any(sense in self.senses for sense in senses)

    def get(self, sense: str) -> str:
        return self.senses.get(sense, "")


def _senses(words: list[str]) -> Senses | None:
    if len(words) == 1 and words[0] in (",", "."):
        return {"link": "comma" if words[0] == "," else "stop"}
    if len(words) == 1 and words[0].removeprefix("-").isdecimal():
        return {"number": str(int(words[0]))}
    return vocabulary().senses(words)


def terms_of(text: str) -> list[Term]:
    meant: list[str] = []
    typed: list[str] = []
    for word in words_of(text):
        pieces = mended(word)
        meant += pieces
        typed += pieces if "".join(pieces) == word else [word, ""][: len(pieces)]
    terms: list[Term] = []
    start = 0
    while start < len(meant):
        ends = range(min(len(meant), start + vocabulary().longest), start, -1)
        end = next((end for end in ends if _senses(meant[start:end])), start + 1)
        words, senses = " ".join(typed[start:end]).strip(), _senses(meant[start:end]) or {}
        terms.append(Term(words, dict(senses), start, plural=singular(meant[end - 1]) != meant[end - 1]))
        start = end
    return terms
