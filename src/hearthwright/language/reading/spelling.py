"""Mends typos. A real English word is never changed, since "horse" does not ask for a house."""

import re
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA
from spellchecker import SpellChecker

from hearthwright.language.reading.vocabulary import vocabulary

_dictionary = cache(SpellChecker)


def is_english(word: str) -> bool:
    return word in _dictionary()


def _nearest(word: str, slips: int) -> list[str] | None:
    known = vocabulary()
    forms = [*known.words, *(f"{each}s" for each in known.words if word.endswith("s"))]
    near = [
        (distance, each)
        for each, distance, _ in process.extract(
            word, forms, scorer=OSA.distance, score_cutoff=slips, limit=None
        )
        if each[0] == word[0] or sorted(each) == sorted(word) or (distance == 1 and len(word) > 5)
    ]

    def unlikeliness(found: tuple[float, str]) -> tuple[float, bool, bool, int]:
        distance, each = found
        place = known.words.get(each, known.words.get(each[:-1], 0))
        return distance, sorted(each) != sorted(word), set(each) != set(word), place

    return [min(near, key=unlikeliness)[1]] if near else None


def _run_together(word: str) -> list[str] | None:
    halves = ([word[:cut], word[cut:]] for cut in range(2, len(word) - 2))
    return next((pair for pair in halves if all(vocabulary().senses([half]) for half in pair)), None)


def _unstretched(word: str) -> list[str] | None:
    shorter = (re.sub(r"(.)\1{2,}", kept, word) for kept in (r"\1", r"\1\1"))
    return next(([each] for each in shorter if vocabulary().knows(each)), None)


def mended(word: str) -> list[str]:
    """The known word or words that were meant, or else the word itself."""
    known = vocabulary()
    if known.knows(word) or not (word.isascii() and word.isalpha()) or len(word) > 30:
        return [word]
    stem = word.removesuffix("less")
    if stem != word and {"feature", "part", "surface", "material"} & set(known.senses([stem]) or ()):
        return [stem, "free"]
    meant = _unstretched(word)
    if len(word) >= 4:
        meant = meant or _nearest(word, 1) or _run_together(word)
    if len(word) >= 7:
        meant = meant or _nearest(word, 2)
    return meant if meant and not is_english(word) else [word]
