"""What each phrase adds to the draft, by the sense that its noun has where it stands."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from hearthwright.blocks.sides import SIDES
from hearthwright.language.reading.draft import Draft
from hearthwright.language.reading.phrases import FINISHES, LISTING, Phrase
from hearthwright.language.reading.qualities import TOWERING, avoid, describe, finish, imply, rule_out
from hearthwright.language.reading.spelling import is_english
from hearthwright.language.reading.terms import Term

_WISHING = ("with", "want", "comma", "stop", "but", "")
_TOWER_SHAPES = ("square", "round", "octagon")


def words_of(phrase: Phrase, terms: list[Term] | None = None) -> str:
    chosen = sorted(phrase.terms if terms is None else terms, key=lambda term: term.place)
    return " ".join(term.words for term in (*phrase.said, *chosen))


@dataclass
class Mention:
    """A phrase that is being read. Each describing word is taken once, and the rest is the building's."""

    draft: Draft
    phrase: Phrase
    noun: Term
    earlier: list[Phrase]
    later: list[Phrase]
    attributive: bool
    """It runs on with the subject, as in "small red roof cottage"."""

    def __post_init__(self) -> None:
        self.left = list(self.phrase.describing)
        self.taken = [self.noun]

    @property
    def words(self) -> str:
        return words_of(self.phrase, self.taken)

    def take(self, *senses: str, among: tuple[str, ...] = ()) -> str:
        for term in self.left:
            value = next(filter(None, map(term.get, senses)), "")
            if value and not term.negated and (not among or value in among):
                self.left.remove(term)
                self.taken.append(term)
                return value
        return ""

    def count(self) -> int | None:
        number = self.take("number", "many")
        return int(number) if number else None

    def add(self, name: str, called: str, /, **fields: Any) -> None:
        item = {key: value for key, value in fields.items() if value}
        count = f"{item['count']} x " if item.get("count", 1) > 1 else ""
        details = [key if value is True else value for key, value in item.items() if key != "count"]
        meaning = ", ".join([f"{count}{called}", *details[1:]])
        self.draft.add(name, item, self.words, meaning)


def _surface(mention: Mention) -> None:
    draft, noun, role = mention.draft, mention.noun, mention.noun.get("surface")
    finishes = [term for term in mention.left if not term.negated and _is_finish(term, mention.phrase)]
    if mention.attributive and len(finishes) > 1 and not finishes[-2].has("colour"):
        finishes = finishes[-1:]  # "stone red roof cottage"
    mention.left = [term for term in mention.left if term not in finishes]
    for term in finishes:
        finish(draft, term, role, words_of(mention.phrase, [*finishes, noun]))
    if role in ("floor", "base") and not finishes:
        draft.unused.append(noun.words)
    if role == "roof":
        if mention.take("plan", among=("round",)):
            draft.state("roof", "dome", mention.words)
        if mention.take("stature", among=("tall",)):
            draft.state("pitch", "steep", mention.words)
    if noun.has("feature"):
        if side := mention.take("side", "facing", among=SIDES):
            draft.state("facing", side, mention.words)
        mention.take("side", among=("front",))
        _feature(mention)


def _is_finish(term: Term, phrase: Phrase) -> bool:
    if term.senses:
        return term.has(*FINISHES)
    return (phrase.noun is not None and term.place > phrase.noun.place) or not is_english(term.words)


def _part(mention: Mention) -> None:
    noun, count = mention.noun, mention.count()
    if noun.has("roof") and mention.draft.value("purpose") in TOWERING and not (count or noun.plural):
        mention.draft.state("roof", noun.get("roof"), mention.words)
        return
    roof = mention.take("roof") or noun.get("roof")
    if mention.later and (after := mention.later[0]).link == "with" and not after.negation:
        if after.noun and after.noun.has("roof") and after.noun.has("part"):
            roof = mention.later.pop(0).terms[-1].get("roof")
        elif shapes := after.described("roof"):
            roof = shapes[0].get("roof")
            after.describing.remove(shapes[0])
    shape, side = mention.take("plan", among=_TOWER_SHAPES), mention.take("side", "facing")
    count = count or int(noun.get("count") or 0)
    kind = noun.get("part")
    several = noun.plural and not count
    mention.add("parts", kind, kind=kind, count=count, several=several, shape=shape, side=side, roof=roof)


def _feature(mention: Mention) -> None:
    draft, noun, name = mention.draft, mention.noun, mention.noun.get("feature")
    if name == "stairs":
        kind = noun.get("stair") or mention.take("stair") or mention.take("plan", among=("l", "u", "round"))
        if kind:
            draft.state("stair", "spiral" if kind == "round" else kind, mention.words)
            return
    if name == "garden_wall" and draft.value("purpose") in ("castle", "keep"):
        name = "curtain_wall"
    if name == "windows":
        mention.take("walls", among=("glass",))
    sense = {"field": "crop", "trees": "species"}.get(name, "")
    kind = sense and (mention.take(sense) or noun.get(sense))
    count = None if mention.take("many") else mention.count()
    if name == "balcony" and noun.plural:
        count = count or 2
    side = mention.take("side", "facing")
    side = "" if (name, side) == ("porch", "front") else side
    mention.add("features", name, name=name, count=count, side=side, kind=kind)


def _room(mention: Mention) -> None:
    purpose = mention.noun.get("room")
    count = mention.count() or (2 if mention.noun.plural and not mention.noun.has("building") else 1)
    mention.add("rooms", f"{purpose} room", purpose=purpose, count=count)


def _room_holding(mention: Mention) -> str:
    """The room of "an anvil and a chest in the workshop", or of "a workshop with an anvil and a chest"."""
    for phrase in mention.later:
        if phrase.link == "in" and phrase.noun and phrase.noun.has("room"):
            return phrase.noun.get("room")
        if phrase.link not in LISTING or not phrase.names("furniture"):
            break
    link = mention.phrase.link
    for phrase in reversed(mention.earlier):
        if link == "with" and phrase.noun and phrase.noun.has("room"):
            return phrase.noun.get("room")
        if link not in LISTING or not phrase.names("furniture"):
            break
        link = phrase.link
    return ""


def _furniture(mention: Mention) -> None:
    noun, block = mention.noun, mention.noun.get("furniture")
    listing = mention.attributive or any(each.names("room") for each in mention.later[:1] if not each.article)
    if noun.has("room") and mention.phrase.described("number") and (listing or not noun.plural):
        _room(mention)  # "3 bed 2 bath"
        return
    count = (mention.count() or (2 if noun.plural else 1)) * int(noun.get("count") or 1)
    room = _room_holding(mention)
    room = "" if block.endswith("bed") and room != "sleeping" and mention.phrase.link != "with" else room
    mention.add("furniture", block, block=block, count=count, room=room)


def _terrain(mention: Mention) -> None:
    terrain, link = mention.noun.get("terrain"), mention.phrase.link
    if terrain == "waters":
        afloat = link in ("over", "in") or (link == "on" and mention.noun.words == "water")
        terrain = "water" if afloat else "shore"
    if mention.draft.stated.get("terrain", (terrain,))[0] == terrain:
        mention.draft.state("terrain", terrain, mention.words)
    elif terrain in ("shore", "water"):  # A site has one terrain, and water shows most.
        mention.draft.unused.append(mention.draft.withdraw("terrain"))
        mention.draft.state("terrain", terrain, mention.words)
    else:
        mention.draft.unused.append(mention.words)


def _other(mention: Mention) -> None:
    """Something that the library cannot add: a wish if it is asked for, and otherwise only scenery."""
    building = mention.noun.get("building")
    if mention.noun.has("vague") or (
        building in ("house", mention.draft.value("purpose")) and _is_the_same(mention)
    ):
        mention.attributive = True
        return
    if mention.noun.get("lacking") == "always":
        mention.draft.note(mention.noun.words, "every room is furnished and lit")
        return
    existing = mention.phrase.article in ("my", "the")
    wished = mention.phrase.role in _WISHING and not existing and not mention.attributive
    if mention.noun.has("lacking") or wished:
        if not mention.attributive:
            mention.taken, mention.left = mention.phrase.terms, []
        mention.draft.lacking.append(mention.words)
    elif not mention.noun.has("implied"):
        mention.draft.unused.append(mention.noun.words)


def _is_the_same(mention: Mention) -> bool:
    """As in "a cottage. The house should be small"."""
    phrase = mention.phrase
    return not phrase.described("number") and not (phrase.article == "a" and phrase.link in ("and", "with"))


_READERS: dict[str, Callable[[Mention], None]] = {
    "surface": _surface,
    "part": _part,
    "furniture": _furniture,
    "room": _room,
    "feature": _feature,
    "terrain": _terrain,
}


def _negated(draft: Draft, phrase: Phrase) -> None:
    noun, words = phrase.noun, words_of(phrase)
    qualities = [term for term in phrase.describing if term.has(*FINISHES, "roof", "pitch", "stair", "plan")]
    if noun is None or (noun.has("vague", "building") and not noun.has(*_READERS)):
        for term in phrase.describing:
            rule_out(draft, term, words_of(phrase, [term]))
        if noun and not noun.has("vague"):
            draft.note(words, f"not a {noun.get('building')}")
    elif qualities and (noun.has("surface") or noun.get("feature") == "stairs"):
        for term in qualities:
            rule_out(draft, term, words)
    elif noun.has("stair"):
        rule_out(draft, noun, words)
    elif noun.get("feature") == "stairs" and draft.value("stair") == "ladder":
        draft.note(words, "stair: ladder")
    elif noun.has("furniture"):
        avoid(draft, noun.get("furniture"), words)
    elif name := noun.get("part") or noun.get("room") or noun.get("feature"):
        draft.add("without", name, words, f"no {name}")
    elif noun.get("surface") == "wall" and draft.value("purpose") in ("castle", "keep"):
        draft.add("without", "curtain_wall", words, "no curtain wall")
    elif noun.has("surface") or noun.get("lacking") == "always":
        draft.lacking.append(words)
    else:
        draft.note(words, "left out")


def _loose(draft: Draft, phrase: Phrase) -> None:
    # "a copper dome" is a roof, though it lacks the word.
    last = phrase.terms[-1]
    roof = last if not phrase.noun and last.has("roof") and not last.has("implied") else None
    for term in phrase.describing:
        if not term.senses and phrase.role == "of" and not phrase.article:
            draft.unknown_blocks.append(term.words)
        elif roof and term.has(*FINISHES) and not term.negated:
            finish(draft, term, "roof", words_of(phrase, [*phrase.described(*FINISHES), roof]))
        else:
            describe(draft, term)
            if phrase.role == "of" and not phrase.noun:
                draft.made_of.add(term.words)


def interpret(draft: Draft, phrases: list[Phrase], subject: Phrase | None) -> None:
    for term in (term for phrase in phrases for term in phrase.describing):
        if re.fullmatch(r"[a-z:]+_\w+", term.words):
            term.senses = {"unfit": ""}
    earlier: list[Phrase] = []
    later = list(phrases)
    while later:
        phrase = later.pop(0)
        if phrase.negation:
            _negated(draft, phrase)
        elif phrase.noun is None or phrase is subject:
            _loose(draft, phrase)
        else:
            attributive = subject is not None and phrase.run == subject.run
            _read(Mention(draft, phrase, phrase.noun, earlier, later, attributive))
        earlier += [] if phrase is subject else [phrase]


def _read(mention: Mention) -> None:
    draft, noun = mention.draft, mention.noun
    next((reader for sense, reader in _READERS.items() if noun.has(sense)), _other)(mention)
    if mention.attributive or not noun.has("building"):
        imply(draft, noun)
    for term in mention.left:
        # "a big stone chimney" says nothing of the house, but "a modern flat roof" does.
        general = term.has("measure") and (noun.has("surface", "terrain") or mention.phrase.link == "comma")
        general |= noun.has("surface") and term.has("roof", "pitch", "walls", "style")
        general |= not mention.phrase.link and not mention.phrase.article
        if mention.attributive or general or term.negated:
            describe(draft, term)
        elif term.has("unfit"):
            draft.unknown_blocks.append(term.words)
        else:
            draft.unused.append(term.words)
