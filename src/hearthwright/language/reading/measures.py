"""Joins numbers with their units: "12 by 9", "20 blocks tall", "three storey", "sleeps 4"."""

import re
from collections.abc import Callable

from hearthwright.language.reading.terms import Term

_LETTERS = {
    "blocks": "b", "times": "x", "or": "r", "storeys": "s", "people": "p", "sleeps": "z", "half": "f",
    "height": "d", "width": "d", "depth": "d", "across": "d", "rooms": "m", "besides": "e",
    "rooms_a_floor": "M",
}  # fmt: skip
_SOME_ONLY = re.compile(r"(upstairs|downstairs|for|more|extra|(in|on|at) (the|each))\b")
"""After a number of rooms, what shows that they are not all of them."""


def _letter(term: Term) -> str:
    """One letter for each term, so that the grammar of measures is a few regular expressions."""
    if term.has("number"):
        return "n"
    if term.has("ordinal"):
        return "o"
    if term.has("dimension"):
        return "D"
    if term.get("link") in ("comma", "stop"):
        return ","
    if term.has("unit"):
        return _LETTERS[term.get("unit")]
    return "i" if term.get("link") in ("of", "is", "in") or term.has("filler") else "."


def _numbers(terms: list[Term]) -> list[int]:
    return [int(term.get("number")) for term in terms if term.has("number")]


def _box(terms: list[Term]) -> dict[str, int]:
    width, *rest = _numbers(terms)
    if len(rest) == 1:
        return {"width": width, "depth": rest[0]}
    # People write both x, y, z and width, depth, height. The height is the odd one out, or else the lesser.
    second, third = rest
    last = terms[-1].get("unit") == "height" or width == second or (width != third and third < second)
    depth, height = (second, third) if last else (third, second)
    return {"width": width, "depth": depth, "height": height}


def _length(terms: list[Term]) -> dict[str, int]:
    number = _numbers(terms)[0]
    unit = next(term.get("unit") or term.get("dimension") for term in terms if _letter(term) in "dD")
    if unit in ("across", "radius"):
        return dict.fromkeys(("width", "depth"), number if unit == "across" else 2 * number + 1)
    return {unit: number}


def _storeys(terms: list[Term]) -> dict[str, int]:
    loft = any(term.get("unit") == "half" for term in terms)
    return {"storeys": _numbers(terms)[0]} | ({"loft": 1} if loft else {})


def _beds(terms: list[Term]) -> dict[str, int]:
    return {"beds": _numbers(terms)[0] + (terms[0].get("unit") == "besides")}


_PATTERNS: tuple[tuple[str, Callable[[list[Term]], dict[str, int]]], ...] = (
    (r"nb?xnb?xnb?d?|nb?xn(?!b?d)b?", _box),
    (r"nf?sd?", _storeys),
    (r"nb?i?[dD]|Di*nb?d?", _length),
    (r"os", lambda terms: {"least_storeys": int(terms[0].get("ordinal"))}),
    (r"si?n(?=,|$)", _storeys),
    (r"nm", lambda terms: {"rooms": _numbers(terms)[0]}),
    (r"nM", lambda terms: {"rooms_a_floor": _numbers(terms)[0]}),
    (r"e?np|zi?np?", _beds),
)


def _joined(terms: list[Term], pattern: str, make: Callable[[list[Term]], Term]) -> list[Term]:
    joined = list(terms)
    for match in reversed(list(re.finditer(pattern, "".join(map(_letter, terms))))):
        joined[match.start() : match.end()] = [make(terms[match.start() : match.end()])]
    return joined


def _words(terms: list[Term]) -> str:
    return " ".join(term.words for term in terms)


def _whole_numbers(terms: list[Term]) -> list[Term]:
    """ "twenty five" is 25, and a range such as "2 or 3" is its first number."""
    joined: list[Term] = []
    for term in terms:
        spelt = joined and joined[-1].words.isalpha() and term.words.isalpha()
        pair = _numbers([joined[-1], term]) if spelt else []
        if len(pair) == 2 and pair[0] in range(20, 100, 10) and pair[1] < 10:
            term = Term(_words([joined.pop(), term]), {"number": str(sum(pair))}, term.place)
        joined.append(term)
    return _joined(joined, "nrn", lambda found: Term(_words(found), found[0].senses, found[0].place))


def measured(terms: list[Term]) -> list[Term]:
    terms = _whole_numbers(terms)
    for pattern, measure in _PATTERNS:

        def make(found: list[Term], measure: Callable[[list[Term]], dict[str, int]] = measure) -> Term:
            return Term(_words(found), {"measure": ""}, found[0].place, measures=measure(found))

        terms = _joined(terms, pattern, make)
    for place, term in enumerate(terms):
        if "rooms" in term.measures and _SOME_ONLY.match(_words(terms[place + 1 : place + 4])):
            term.measures["some_rooms"] = term.measures.pop("rooms")
    return terms
