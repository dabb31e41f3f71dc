"""A request's words, each of which is taken once. What is left over is reported."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from hearthwright.language.brief import SIZES
from hearthwright.language.reading.measures import measured
from hearthwright.language.reading.phrases import phrases_of
from hearthwright.language.reading.spelling import mended
from hearthwright.language.reading.terms import Term, terms_of
from hearthwright.language.reading.vocabulary import spelt_out
from hearthwright.language.reading.words import singular, words_of

GRAMMAR = ("link", "article", "negation", "filler", "unit", "many", "vague")
_MOST_BETWEEN = 4
"""Words between a number and what it counts, as in "6 small red brick houses"."""


@cache
def _tables() -> dict[str, list[tuple[tuple[str, ...], str]]]:
    """Each table's phrases with their values, the longest first."""
    tables = tomllib.loads(files(__package__).joinpath("phrases.toml").read_text("utf-8"))
    return {
        name: sorted(
            ((tuple(map(singular, each)), value) for value in table for each in spelt_out(table[value])),
            key=lambda entry: -len(entry[0]),
        )
        for name, table in tables.items()
    }


def _pieces(text: str) -> list[str]:
    return [piece for word in words_of(text) for piece in mended(word)]


@dataclass(frozen=True)
class Mention:
    value: str
    places: range
    negated: bool


class Said:
    def __init__(self, text: str) -> None:
        self._words = _pieces(text)
        self.terms = measured(terms_of(text))
        ends = [*(term.place for term in self.terms[1:]), len(self._words)]
        self._places = {term: range(term.place, end) for term, end in zip(self.terms, ends, strict=False)}
        phrases = phrases_of(measured(terms_of(text)))
        negated = {term.place for each in phrases for term in each.terms if each.negation or term.negated}
        self._negated = {
            place for term in self.terms if term.place in negated for place in self._places[term]
        }
        self._taken: set[int] = set()
        self.understood: list[tuple[str, str]] = []
        self.unmet: list[str] = []
        """What was understood and will not be built."""

    def mentions(self, table: str) -> list[Mention]:
        """Of that table's phrases among the words not yet taken, in their order."""
        words, used, found = list(map(singular, self._words)), set(self._taken), []
        for phrase, value in _tables()[table]:
            for start in (at for at, word in enumerate(words) if word == phrase[0]):
                places = range(start, start + len(phrase))
                if tuple(words[start : places.stop]) == phrase and used.isdisjoint(places):
                    used.update(places)
                    found.append(Mention(value, places, places[-1] in self._negated))
        return sorted(found, key=lambda each: each.places.start)

    def take(self, what: Mention | Term, meaning: str = "") -> None:
        places = what.places if isinstance(what, Mention) else self._places[what]
        self._taken.update(places)
        if meaning:
            words = " ".join(self._words[place] for place in places)
            self.understood.append((f"no {words}" if places[-1] in self._negated else words, meaning))

    def take_name(self, name: str) -> None:
        words = _pieces(name)
        self._taken.update(place for place, word in enumerate(self._words) if word in words)

    def one(self, table: str, called: str = "") -> str | None:
        """The first that is wished for. Words for another value of the table stay."""
        wished = [each for each in self.mentions(table) if not each.negated]
        for each in (each for each in wished if each.value == wished[0].value):
            self.take(each, f"{called or table}: {each.value}".replace("_", " "))
        return wished[0].value if wished else None

    def every(self, table: str, *, negated: bool = False) -> list[str]:
        found = [each for each in self.mentions(table) if each.negated == negated]
        for each in found:
            self.take(each, f"{'no ' * negated}{each.value}".replace("_", " "))
        return list(dict.fromkeys(each.value for each in found))

    def flag(self, table: str) -> bool | None:
        """Whether the one thing of a table is wished for, ruled out or not spoken of."""
        return False if self.every(table, negated=True) else True if self.every(table) else None

    def left(self, *senses: str) -> Iterator[Term]:
        """The terms not yet taken that have one of the senses, and are wished for."""
        for term in self.terms:
            if term.has(*senses) and self.is_free(term) and term.place not in self._negated:
                yield term

    def is_free(self, term: Term) -> bool:
        return self._taken.isdisjoint(self._places[term])

    def mention_of(self, term: Term) -> Mention:
        return Mention(term.words, self._places[term], term.place in self._negated)

    def rest(self, subject: Term | None) -> list[Term]:
        """Takes all that is left. The small words that led to what was taken go with it."""
        kept: list[Term] = []
        for term in self.terms:
            if self.is_free(term) or term is subject:
                kept.append(term)
            else:
                while kept and kept[-1].has("negation", "article", "many"):
                    kept.pop()
        self._taken.update(range(len(self._words)))
        return kept

    def bare_number(self) -> Term | None:
        """One that counts no word, as in "a village of 8"."""
        for term, after in zip(self.terms, [*self.terms[1:], None], strict=False):
            if term.has("number") and self.is_free(term) and (after is None or after.has("link")):
                return term
        return None

    def number_of(self, mention: Mention) -> Term | None:
        """The number that counts it."""
        before = [term for term in self.terms if term.place < mention.places.start][-_MOST_BETWEEN - 1 :]
        for term in reversed(before):
            if term.has("number") and self.is_free(term):
                return term
            if term.has("link", "article") and term.get("link") != "of":
                break
        return None

    def size(self, before: int | None = None) -> int | None:
        """From 0 for tiny to 4 for huge."""
        for term in self.left("size"):
            if before is None or term.place < before:
                self.take(term, f"size: {term.get('size')}")
                return SIZES.index(term.get("size"))
        return None

    def measures(self, *names: str, before: int | None = None) -> dict[str, int]:
        found: dict[str, int] = {}
        for term in self.left("measure"):
            is_new = term.measures.keys() <= set(names) - found.keys()
            if is_new and (before is None or term.place < before):
                self.take(term, ", ".join(f"{name}: {number}" for name, number in term.measures.items()))
                found |= term.measures
        return found

    def unused(self) -> tuple[str, ...]:
        """Neighbouring words are kept together."""
        runs: list[list[int]] = []
        for term in self.terms:
            if not (term.senses and term.senses.keys() <= set(GRAMMAR)):
                for place in (each for each in self._places[term] if each not in self._taken):
                    runs += [[]] * (not runs or runs[-1][-1] != place - 1)
                    runs[-1].append(place)
        told = ("no " * (run[-1] in self._negated) + " ".join(self._words[at] for at in run) for run in runs)
        return tuple(dict.fromkeys(told))
