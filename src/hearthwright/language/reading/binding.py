"""Gives words that stand apart to the noun that they describe: "roof of slate", "porch on the east"."""

from itertools import pairwise

from hearthwright.language.reading.phrases import FINISHES, LISTING, Phrase

_OF_A_SURFACE = (*FINISHES, "roof", "pitch", "walls")


def _describes_back(phrase: Phrase, target: Phrase, chained: bool) -> bool:
    if phrase.negation != target.negation:
        return False
    if target.names("feature", "part") and all(term.has("side", "facing") for term in phrase.describing):
        return phrase.link not in (*LISTING, "stop", "but", "is")
    if phrase.link in LISTING:
        return chained and phrase.link != "comma" and bool(phrase.described(*FINISHES))
    if target.names("surface"):
        fits = phrase.described(*_OF_A_SURFACE) or not phrase.describing[0].senses
        return bool(fits) and phrase.link in ("of", "is", "in", "with", "want", "")
    if target.names("feature", "part"):
        crop = target.noun and target.noun.get("feature") == "field" and phrase.described("crop")
        return phrase.link in ("of", "is") or bool(crop)
    return False


def _describes_ahead(phrase: Phrase, after: Phrase) -> bool:
    """As the first word of "oak and stone walls" does."""
    if after.link not in LISTING or after.article or after.said or phrase.role in ("of", "in"):
        return False
    if after.link == "comma" and len(after.described(*FINISHES, "species")) < 2:
        return False
    if after.names("feature"):
        return bool(after.described("species")) and all(term.has("species") for term in phrase.describing)
    return after.names("surface") and all(term.has(*FINISHES) for term in phrase.describing)


def _share_finishes(phrases: list[Phrase]) -> None:
    """Both "spruce walls and roof" and "walls and roof of spruce" name two surfaces."""
    pairs = [
        (first, second)
        for first, second in pairwise(phrases)
        if first.names("surface") and second.names("surface") and second.link in LISTING
        if first.negation == second.negation
    ]
    for first, second in pairs:
        if first.noun and not second.describing and second.article != "a":
            second.describing += [
                each for each in first.described(*FINISHES) if each.place < first.noun.place
            ]
    for first, second in reversed(pairs):
        if second.noun and not first.describing:
            first.describing += [
                each for each in second.described(*FINISHES) if each.place > second.noun.place
            ]


def _turn_round(phrases: list[Phrase], subject: Phrase | None) -> list[Phrase]:
    """ "slate for the roof" is "slate roof"."""
    kept: list[Phrase] = []
    for phrase in phrases:
        before = kept[-1] if kept else None
        bare = phrase is not subject and phrase.names("surface") and not phrase.described(*FINISHES)
        if before and bare and not before.noun and phrase.link in ("for", "on", "in"):
            before.noun = phrase.noun
            before.describing += phrase.describing
        else:
            kept.append(phrase)
    return kept


def bound(phrases: list[Phrase], subject: Phrase | None) -> list[Phrase]:
    backwards: list[Phrase] = []
    chained = False
    for phrase in _turn_round(phrases, subject):
        target = backwards[-1] if backwards and backwards[-1] is not subject else None
        chained = bool(target and not phrase.noun and _describes_back(phrase, target, chained))
        if target and chained:
            target.describing += phrase.describing
        else:
            backwards.append(phrase)
    kept: list[Phrase] = []
    for phrase in reversed(backwards):
        follows_subject = subject is not None and phrase.run == subject.run
        if kept and not phrase.noun and not follows_subject and _describes_ahead(phrase, kept[0]):
            kept[0].describing[:0] = phrase.describing
            kept[0].link, kept[0].article = phrase.link, phrase.article
        else:
            kept.insert(0, phrase)
    _share_finishes(kept)
    return kept
