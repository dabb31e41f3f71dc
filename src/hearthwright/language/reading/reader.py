"""From a request's text to a Reading."""

from hearthwright.language.brief import Brief
from hearthwright.language.reading.binding import bound
from hearthwright.language.reading.draft import Draft
from hearthwright.language.reading.meanings import interpret, words_of
from hearthwright.language.reading.measures import measured
from hearthwright.language.reading.phrases import Phrase, phrases_of
from hearthwright.language.reading.qualities import check_one_roof, imply
from hearthwright.language.reading.result import Kind, Reading
from hearthwright.language.reading.subject import EXAMPLE, kind_of, subject_of
from hearthwright.language.reading.terms import Term, terms_of
from hearthwright.model.errors import RequestError

LONGEST_REQUEST = 2000


def _terms(text: str) -> list[Term]:
    if len(text) > LONGEST_REQUEST:
        raise RequestError(
            f"The request has {len(text):,} characters.", remedy=f"Shorten it to {LONGEST_REQUEST:,}."
        )
    return measured(terms_of(text))


def _reading(text: str, draft: Draft, subject: str = "") -> Reading:
    check_one_roof(draft)
    return Reading(
        text,
        "house",
        draft.brief(),
        understood=tuple(dict.fromkeys(draft.understood)),
        unused=tuple(dict.fromkeys(draft.unused)),
        lacking=tuple(dict.fromkeys(draft.lacking)),
        unknown_blocks=tuple(dict.fromkeys(draft.unknown_blocks)),
        subject=subject,
    )


def _routed(text: str, kind: Kind, subject: Phrase, phrases: list[Phrase]) -> Reading:
    """The details are left in the text, for whatever plans that kind."""
    run = [each for each in phrases[: phrases.index(subject) + 1] if each.run == subject.run]
    words = " ".join(map(words_of, run))
    return Reading(text, kind, Brief(), understood=((words, f"kind: {kind}"),), subject=words)


def read(text: str) -> Reading:
    """Reads a whole request. One for something other than a building is routed, and is not `buildable`.

    Raises RequestError if it is empty, too long or contradicts itself, and UnknownSubjectError if it names
    nothing to build.
    """
    phrases = phrases_of(_terms(text))
    if not phrases:
        raise RequestError("The request does not say what to build.", remedy=EXAMPLE)
    subject = subject_of(phrases, text)
    kind = kind_of(subject, phrases)
    if subject and kind != "house":
        return _routed(text, kind, subject, phrases)
    draft = Draft()
    if subject and subject.noun:
        draft.state("purpose", subject.noun.get("building"), subject.noun.words)
        imply(draft, subject.noun)
    interpret(draft, bound(phrases, subject), subject)
    return _reading(text, draft, subject.noun.words if subject and subject.noun else "")


def read_phrases(text: str) -> Reading:
    """Reads a revision or an answer, which needs no subject: here "a tower" is a part of the building."""
    return read_terms(_terms(text), text)


def read_terms(terms: list[Term], text: str = "", *, subject: Term | None = None) -> Reading:
    draft, phrases = Draft(), phrases_of(terms)
    head = next((each for each in phrases if subject and each.noun is subject), None)
    interpret(draft, bound(phrases, head), head)
    return _reading(text, draft)
