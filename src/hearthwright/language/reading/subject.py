"""Finds the thing that a request asks for, and the kind of planning that it needs."""

from typing import cast

from hearthwright.language.reading.phrases import Phrase
from hearthwright.language.reading.result import Kind
from hearthwright.language.reading.terms import Term
from hearthwright.model.errors import RequestError

EXAMPLE = 'Name a building, as in "small stone cottage with a red roof".'
_THINGS = ("building", "kind", "named")
_SECONDARY = ("feature", "part", "room", "terrain", "surface", "furniture")
_OPENING = ("", "want", "comma", "stop", "but", "and", "or")
_LARGEST_VILLAGE = 15


class UnknownSubjectError(RequestError):
    """No word names anything that the reader knows. A model may still make sense of it."""


def _is_plain_house(phrase: Phrase) -> bool:
    noun = phrase.noun
    return noun is not None and noun.get("building") == "house" and not noun.has("implied")


def _head_of_compound(first: Phrase, phrases: list[Phrase]) -> Phrase:
    """The last noun is the thing, as in "garden shed", unless it only lists what a building has."""
    head = first
    for phrase in phrases[phrases.index(first) + 1 :]:
        if phrase.run != first.run:
            break
        if not phrase.names(*_THINGS) or (head.names("named") and not phrase.names("kind")):
            continue
        if head.names("building") and not head.names(*_SECONDARY):
            adjacent = phrases[phrases.index(phrase) - 1] is head and not phrase.describing
            listed = phrase.names(*_SECONDARY) and (_is_plain_house(head) or not phrase.names("building"))
            if not adjacent or listed:
                continue
        counted = head.names("room", "part") and head.described("number")
        generic = _is_plain_house(phrase) and not (counted or phrase.describing or head.names("surface"))
        if head.names("building") and generic:
            continue
        head = phrase
    return head


def _first_thing(phrases: list[Phrase]) -> Phrase | None:
    things = [each for each in phrases if each.names(*_THINGS) and not each.negation]
    asked = [each for each in things if each.role in _OPENING and each.article != "my"]
    if not asked:
        # "asking for a house" and "design my house", but not "a fence for my house" or "a bee with a hut".
        return next((each for each in things if not _follows_another(each, phrases)), None)
    head = _head_of_compound(asked[0], phrases)
    following = next((each for each in things if each.run == head.run + 1), None)
    if following and following.link == "want" and head.article == "the" and not head.names("building"):
        return _head_of_compound(following, phrases)  # "the village needs a smithy"
    # "a base for our server, like a fort"
    likeness = next((each for each in phrases if each.run > head.run and each.role != "for"), Phrase())
    if (
        likeness in things
        and likeness.link == "like"
        and _is_plain_house(head)
        and likeness.names("building")
    ):
        return likeness
    if not head.names("building", "named") and head.names(*_SECONDARY, "lacking"):
        # "a pond and a cabin" and "a hill with a castle on it" are buildings.
        later = things if head.names("terrain") else asked
        building = next((each for each in later if each.names("building") and each.run > head.run), None)
        return _head_of_compound(building, phrases) if building else head
    return head


def _follows_another(phrase: Phrase, phrases: list[Phrase]) -> bool:
    earlier = [each for each in phrases if each.run < phrase.run and not each.names("vague")]
    if phrase.role in ("for", "of", "like", "is", "in") and phrase.article != "my":
        others = [each for each in earlier if not (each.names("surface") and phrase.role == "of")]
        return any(each.noun or each.article == "a" for each in others)
    return bool(earlier) or phrase.role in ("by", "on", "over")


def subject_of(phrases: list[Phrase], text: str) -> Phrase | None:
    """None for a home that goes without saying, as in "3 bed 2 bath" or "something cosy"."""
    terms = [term for phrase in phrases for term in phrase.terms]
    foreign = [term for term in terms if term.has("foreign")]
    subject = _first_thing(phrases)
    if len(foreign) > (1 if subject else 0):
        raise UnknownSubjectError("Without a model, only English is read.", remedy=EXAMPLE)
    if subject:
        return subject
    for phrase, after in zip(phrases, [*phrases[1:], None], strict=True):
        if phrase.names("building") and phrase.negation and after and after.link == "with":
            # "I don't want a house with a porch" is about the porch.
            after.negation, after.said, phrase.negation, phrase.said = "no", phrase.said, "", []
            return phrase
        if phrase.names("building") and phrase.negation and phrase.describing:
            first = phrase.describing[0]  # "not a big house" is about the size.
            first.negated, first.words, phrase.negation = True, f"not {first.words}", ""
            return phrase
    if all(term.senses and not term.has(*_THINGS) for term in phrases[0].terms):
        counted = any(each.names("room") and each.described("number") for each in phrases)
        storeyed = any("storeys" in term.measures for term in terms)
        vague = phrases[0].names("vague") and any(term.senses and not term.has("vague") for term in terms)
        if vague or ((counted or storeyed) and all(term.senses for term in terms)):
            return None
    if yard := next((term for term in phrases[0].terms if term.get("plan") == "courtyard"), None):
        yard.senses = {"kind": "garden"}  # With no building round it, it is a square.
        phrases[0].noun, phrases[0].describing = yard, [t for t in phrases[0].terms if t is not yard]
        return phrases[0]
    if len(terms) <= 2 and terms[-1].has("material", "unfit", "furniture"):
        terms[-1].senses["kind"] = "monument"
        phrases[-1].noun, phrases[-1].describing = terms[-1], phrases[-1].terms[:-1]
        return phrases[-1]
    words = " ".join(text.split())
    shown = words if len(words) <= 60 else f"{words[:60]}..."
    raise UnknownSubjectError(f"{shown!r} does not ask for a kind of building that is known.", remedy=EXAMPLE)


def _count(subject: Phrase, noun: Term) -> int:
    if not noun.plural:
        return 1
    stated = [int(term.get("number") or term.get("many")) for term in subject.described("number", "many")]
    return stated[0] if stated else 2 if noun.words.endswith(("houses", "homes", "buildings")) else 1


def kind_of(subject: Phrase | None, phrases: list[Phrase]) -> Kind:
    if subject is None or (noun := subject.noun) is None:
        return "house"
    if noun.has("named"):
        return "landmark"
    if not noun.has("building"):
        return cast(Kind, noun.get("kind"))
    before = [
        each.noun for each in phrases[: phrases.index(subject)] if each.run == subject.run and each.noun
    ]
    if any(each.get("lacking") == "essence" for each in before):
        return "landmark"
    if noun.get("feature") == "field":  # A farm is a farmhouse, unless it is a farm of something.
        if any(each.get("kind") in ("machine", "monument") for each in before):
            return "machine"
        if subject.described("crop"):
            return "garden"
    count = _count(subject, noun)
    return "house" if count <= 1 else "village" if count <= _LARGEST_VILLAGE else "city"
