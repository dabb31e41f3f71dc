"""The buildings that a request for a settlement counts or names."""

from dataclasses import dataclass, field
from itertools import takewhile

from hearthwright.language.reading.terms import Term
from hearthwright.language.scenes.said import GRAMMAR, Mention, Said

_DWELLINGS = "house", "hut", "cottage", "cabin", "townhouse", "villa", "lodge"
_MOST_ALIKE = 1000


@dataclass
class Roll:
    total: int = 0
    """0 if no number is given."""
    homes: list[str] = field(default_factory=list)
    """The purposes of the ordinary buildings, if they are more than just houses."""
    homes_term: Term | None = None
    named: list[str] = field(default_factory=list)
    """A purpose for each building that is asked for besides."""
    unused: list[str] = field(default_factory=list)


def roll_of(said: Said, trades: list[Mention]) -> Roll:
    roll, terms = Roll(), [term for term in said.left("building") if not _is_a_trade(said, term, trades)]
    several = [term for term in terms if term.plural or _number(said, term)]
    homes = [term for term in several if term.get("building") in _DWELLINGS]
    homes = homes or [term for term in several if _link_before(said, term) != "with"]
    for term in terms:
        purpose, number = term.get("building"), _number(said, term)
        many = int(number.get("number")) if number else 0
        words = f"{number.words} {term.words}" if number else term.words
        said.understood.append((words, f"{many} x " * bool(many) + purpose.replace("_", " ")))
        if term in homes[:1]:
            roll.total, roll.homes, roll.homes_term = many, [purpose], term
        elif term in homes and not many:
            roll.homes.append(purpose)
        else:
            roll.named += [purpose] * min(many or 1 + term.plural, _MOST_ALIKE)
            for word in _describing(said, term):  # or "a big church" would make every house big
                said.take(word)
                roll.unused.append(f"{word.words} ({term.words})")
        for taken in filter(None, (term, number)):
            said.take(taken)
    if roll.total and homes[0].words != "buildings":
        roll.total += len(roll.named)
    if not roll.total and (bare := said.bare_number()):
        roll.total = int(bare.get("number"))
        said.take(bare, f"{roll.total} buildings")
    roll.total = roll.total and max(roll.total, len(roll.named))
    roll.homes = [] if roll.homes == ["house"] else roll.homes
    return roll


def _number(said: Said, term: Term) -> Term | None:
    return said.number_of(said.mention_of(term))


def _is_a_trade(said: Said, term: Term, trades: list[Mention]) -> bool:
    """As in "a farm village" and "with farms"."""
    return not _number(said, term) and any(said.mention_of(term).places == each.places for each in trades)


def _link_before(said: Said, term: Term) -> str:
    links = [each.get("link") for each in said.terms if each.place < term.place and each.has("link")]
    return next((link for link in reversed(links) if link not in ("and", "comma")), "")


def _describing(said: Said, term: Term) -> list[Term]:
    before = (each for each in reversed(said.terms) if each.place < term.place)
    return list(takewhile(lambda each: said.is_free(each) and not each.has(*GRAMMAR, "number"), before))
