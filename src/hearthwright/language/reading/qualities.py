"""What describing words say about the building as a whole, or about one of its surfaces."""

from hearthwright.design.limits import blocks_called
from hearthwright.language.avoiding import words_against
from hearthwright.language.brief import SIZES
from hearthwright.language.reading.draft import Draft, contradiction
from hearthwright.language.reading.terms import Term
from hearthwright.language.reading.vocabulary import vocabulary
from hearthwright.model.errors import RequestError

TOWERING = ("tower", "watchtower", "wizard_tower", "lighthouse", "keep", "skyscraper", "apartments")
# What is chosen when a value is ruled out: (as a rule, if that itself is ruled out).
_OTHERWISE = {
    "size": ("medium", "small"),
    "plan": ("square", "l"),
    "roof": ("gable", "hip"),
    "pitch": ("shallow", "steep"),
    "stair": ("straight", "u"),
    "walls": ("framed", "masonry"),
}


def _meaning(name: str, item: str | dict[str, str]) -> str:
    shown = item if isinstance(item, str) else ", ".join(map(str, item.values()))
    return f"{name}: {shown}".replace("_", " ")


def imply(draft: Draft, term: Term) -> None:
    """Adds what a word carries with it, as "bungalow" does one storey."""
    for name, value in vocabulary().implied.get(term.get("implied"), {}).items():
        if not isinstance(value, list):
            draft.assume(name, value, term.words)
            continue
        draft.implying.add(term.words)
        for item in value:
            draft.add(name, item if isinstance(item, str) else dict(item), term.words, _meaning(name, item))


def avoid(draft: Draft, name: str, words: str) -> None:
    listed = words_against(name)
    for word in filter(blocks_called, listed):
        draft.listed.setdefault("avoid", []).append((word, words))
    draft.note(words, f"no blocks of {', '.join(listed)}")


def rule_out(draft: Draft, term: Term, words: str) -> None:
    implied = vocabulary().implied.get(term.get("implied"), {})
    sense = next((each for each in _OTHERWISE if term.has(each)), "")
    if term.has("material", "unfit", "colour") and term.get("colour") not in ("dark", "light"):
        name = term.get("material") or term.get("unfit") or term.get("colour")
        if name:
            avoid(draft, name.removesuffix("_block"), words)
        else:
            draft.note(words, "never used")
    elif sense:
        usual, other = _OTHERWISE[sense]
        draft.assume(sense, other if term.get(sense) == usual else usual, words)
    elif term.has("style"):
        draft.note(words, f"not {term.get('style')}")
    elif term.get("stature") == "tall" or "least_storeys" in term.measures or "storeys" in implied:
        low = term.measures.get("least_storeys", 2) - 1
        if draft.value("purpose") in TOWERING and term.has("stature"):
            draft.assume("size", "small", words)
        else:
            draft.assume("storeys", max(low, 1), words)
    else:
        draft.unused.append(words)


def _size(draft: Draft, term: Term) -> None:
    """ "tiny little" agrees with itself, and means the more extreme."""
    if "size" in draft.stated:
        new, old = (SIZES.index(each) - 2 for each in (term.get("size"), draft.value("size")))
        if new * old > 0:
            if abs(new) <= abs(old):
                return
            draft.withdraw("size")
    draft.state("size", term.get("size"), term.words)


def _measure(draft: Draft, term: Term) -> None:
    for name, number in term.measures.items():
        if number < 1:
            raise RequestError(f"{term.words!r} leaves nothing to build.", remedy="Give numbers above 0.")
        if name == "least_storeys":
            draft.assume("storeys", max(number, draft.assumed.get("storeys", 0), 2), term.words)
        elif name in ("rooms", "some_rooms") and draft.value("purpose") == "inn":
            rooms = {"purpose": "sleeping", "count": number}
            draft.add("rooms", rooms, term.words, f"{number} x sleeping room")
        elif name == "some_rooms":
            draft.unused.append(term.words)
        elif name == "rooms":
            draft.state("room_count", number, term.words)
        elif name == "loft":
            draft.add("features", {"name": "loft"}, term.words, "loft")
        elif name == "beds":
            draft.add("furniture", {"block": "bed", "count": number}, term.words, f"{number} x bed")
        else:
            draft.state(name, number, term.words)


def finish(draft: Draft, term: Term, role: str, words: str) -> None:
    material = term.get("material")
    if term.has("unfit") or not term.senses:
        draft.unknown_blocks.append(term.words)
    elif role in ("main", "wall") and term.has("walls"):
        draft.state("walls", term.get("walls"), words)
    elif material:
        draft.add("finishes", {"role": role, "material": material}, words, f"{role} material: {material}")
        if role in ("main", "wall") and material.endswith("_log"):
            draft.assume("walls", "log", words)
    else:
        colour = term.get("colour")
        draft.add("tints", {"role": role, "colour": colour}, words, f"{role} colour: {colour}")


def check_one_roof(draft: Draft) -> None:
    for name in ("finishes", "tints"):
        roofs = [(item, words) for item, words in draft.listed.get(name, ()) if item["role"] == "roof"]
        if stated := [each for each in roofs if each[1] not in draft.implying]:
            for entry in (each for each in roofs if each not in stated):
                draft.listed[name].remove(entry)
                draft.understood.remove((entry[1], _meaning(name, entry[0])))
            roofs = stated
        for item, words in roofs[1:]:
            if item != roofs[0][0] and words != roofs[0][1]:
                raise contradiction(roofs[0][1], words)


def describe(draft: Draft, term: Term) -> None:
    """Takes a word as being about the whole building."""
    plain = next(
        (each for each in ("plan", "walls", "roof", "pitch", "stair", "facing") if term.has(each)), ""
    )
    if term.negated:
        rule_out(draft, term, term.words)
        return
    imply(draft, term)
    if term.has("style"):
        draft.add("styles", term.get("style"), term.words, f"style: {term.get('style')}")
    elif term.has("size"):
        _size(draft, term)
    elif term.has("measure"):
        _measure(draft, term)
    elif plain == "plan" and term.get("plan") in ("square", "long"):
        draft.assume("plan", term.get("plan"), term.words)
    elif plain and term.get(plain) not in ("front", "back", "left", "right"):
        draft.state(plain, term.get(plain), term.words)
    elif term.has("material", "colour", "unfit"):
        finish(draft, term, "roof" if term.has("covering") else "main", term.words)
    elif term.has("stature"):
        tall = term.get("stature") == "tall"
        if draft.value("purpose") in TOWERING:
            draft.assume("size", "large" if tall else "small", term.words)
        else:
            draft.assume("storeys", 3 if tall else 1, term.words)
    elif not term.has("implied"):
        draft.unused.append(term.words)
