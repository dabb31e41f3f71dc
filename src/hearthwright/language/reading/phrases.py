"""Groups terms into phrases, each a noun with what describes it, and finds the scope of each negation."""

from dataclasses import dataclass, field

from hearthwright.language.reading.terms import Term

NOUNS = (
    "building", "kind", "named", "part", "surface", "room", "furniture", "feature", "terrain", "lacking",
    "vague",
)  # fmt: skip
FINISHES = ("material", "colour", "unfit")
_DESCRIBING = (
    *FINISHES, "style", "size", "plan", "walls", "roof", "pitch", "stair", "side", "facing", "stature",
    "number", "many", "measure", "crop", "species", "implied",
)  # fmt: skip
LISTING = ("and", "or", "comma")


@dataclass(eq=False)
class Phrase:
    link: str = ""
    """The kind of word that leads into it, such as `with`; empty if it follows directly."""
    article: str = ""
    run: int = 0
    """Shared by phrases with nothing between them, as in "red roof cottage"."""
    negation: str = ""
    """`no` or `without`, if it is negated."""
    said: list[Term] = field(default_factory=list)
    """The words that negate it."""
    describing: list[Term] = field(default_factory=list)
    noun: Term | None = None
    role: str = ""
    """The link of the list that it is in: `with` for the last phrase of "with a porch and a well"."""

    @property
    def terms(self) -> list[Term]:
        return [*self.describing, *([self.noun] if self.noun else [])]

    def names(self, *senses: str) -> bool:
        return self.noun is not None and self.noun.has(*senses)

    def described(self, *senses: str) -> list[Term]:
        return [term for term in self.describing if term.has(*senses)]


def _is_noun(term: Term, after: Term | None, link: str) -> bool:
    if not term.has(*NOUNS):
        return False
    if term.has("material") and link == "of":
        return False
    if after is None:
        return True
    if term.has("material") and after.has("building"):
        return False
    if after.has("surface") and term.has(*FINISHES, "roof"):
        return False
    if term.has("crop") and after.get("feature") == "field":
        return False
    return not (term.has("species") and after.get("feature") == "trees")


def _without_markers(terms: list[Term]) -> list[Term]:
    """Drops filler, and applies the negations that reach one word: "not too big", "copper free"."""
    kept: list[Term] = []
    pending = ""
    for term, after in zip(terms, [*terms[1:], None], strict=False):
        as_block = (after and after.has("surface")) or (len(kept) > 1 and kept[-2].get("link") == "of")
        if as_block and term.get("feature") == "stairs" and kept and kept[-1].has("material"):
            continue  # "spruce stairs roof" and "roof of spruce stairs" ask for no staircase.
        if term.get("unit") in ("width", "depth") and not term.has("plan"):
            term.senses = {}
        if term.get("negation") == "next":
            pending = term.words
        elif term.get("negation") == "last":
            if last := next((each for each in reversed(kept) if each.get("link") != "is"), None):
                last.negated, last.words = True, f"{last.words} {term.words}".strip()
        elif term.get("unit") == "blocks" and kept and not kept[-1].senses:
            kept[-1].senses = {"unfit": ""}
        elif not term.senses or term.has(*NOUNS, *_DESCRIBING, "link", "article", "negation", "foreign"):
            if pending and not term.has("article"):
                term.negated, term.words, pending = True, f"{pending} {term.words}", ""
            kept.append(term)
    return kept


def _takes_after(phrase: Phrase, term: Term, after: Term | None) -> bool:
    """Whether a word describes the noun before it, as in "roof red walls white"."""
    if term.has("number"):  # "bedrooms: 3", "chests x2"
        last = after is None or after.has("link")
        return (
            last and phrase.names("room", "furniture", "part", "feature") and not phrase.described("number")
        )
    if not phrase.names("surface") or not term.has(*FINISHES, "roof", "pitch") or phrase.described(*FINISHES):
        return False
    return not (after and after.has(*NOUNS)) or (not phrase.describing and after.has("surface"))


def phrases_of(terms: list[Term]) -> list[Phrase]:
    terms = _without_markers(terms)
    phrases = [Phrase()]
    for term, after in zip(terms, [*terms[1:], None], strict=False):
        phrase = phrases[-1]
        if term.has("link", "article", "negation"):
            if phrase.terms:
                phrases.append(phrase := Phrase(run=phrase.run + 1))
            _lead_in(phrase, term)
            continue
        if phrase.noun and _takes_after(phrase, term, after):
            phrase.describing.append(term)
            continue
        if phrase.noun or (term.has("number") and phrase.describing):
            phrases.append(phrase := Phrase(run=phrase.run))
        if _is_noun(term, after, phrase.link):
            phrase.noun = term
        else:
            phrase.describing.append(term)
    phrases = [phrase for phrase in phrases if phrase.terms]
    _carry_along_lists(phrases)
    return phrases


def _lead_in(phrase: Phrase, term: Term) -> None:
    if term.has("negation"):
        # Two cancel: "not without a porch". "no no porch" only stammers.
        twice = phrase.negation == "no" and term.get("negation") == "without" and term.words == "without"
        phrase.negation = "" if twice else term.get("negation")
        phrase.said.append(term)
    elif term.has("article"):
        phrase.article = term.get("article")
    elif (link := term.get("link")) in ("comma", "stop", "but"):
        phrase.link, phrase.negation, phrase.said, phrase.article = link, "", [], ""
    elif link not in LISTING or phrase.link in ("", "comma"):
        phrase.link = link


def _still_negated(before: Phrase, rest: list[Phrase]) -> bool:
    phrase = rest[0]
    if phrase.link == "or":
        return True
    if phrase.link not in LISTING or phrase.described("number", "many", "measure"):
        return False
    for each in rest:
        if each.link == "or" and not each.said:
            return True
        if each.link != "comma" or each.said:
            break
    if len(phrase.terms) > 1 or phrase.names("building", "vague") or phrase.described("size", "style"):
        return False
    if before.negation == "without":
        return not phrase.article or bool(before.article and phrase.link == "and")
    return phrase.link == "and" and not phrase.article


def _carry_along_lists(phrases: list[Phrase]) -> None:
    for index, phrase in enumerate(phrases):
        before = phrases[index - 1] if index else Phrase(run=-1)
        listed = phrase.link in ("and", "or") or phrase.run == before.run
        phrase.role = before.role if listed else phrase.link
        if before.negation and not phrase.said and _still_negated(before, phrases[index:]):
            phrase.negation, phrase.said = before.negation, before.said
        if any(term.get("number") == "0" for term in phrase.describing) or (
            phrase.noun and phrase.noun.negated
        ):
            phrase.negation = phrase.negation or "no"
