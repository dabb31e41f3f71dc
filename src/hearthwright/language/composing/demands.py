"""What a brief binds the composer to, and the requests that contradict themselves."""

from __future__ import annotations

from collections.abc import Iterator

from hearthwright.architecture.planning.levels import MOST_LEVELS
from hearthwright.design.vocabulary import FLAT_ROOFS
from hearthwright.language.brief import Brief
from hearthwright.model.errors import RequestError, suggest
from hearthwright.model.purposes import PURPOSES

LEAST_SPAN, MOST_SPAN = 5, 48
LEAST_HEIGHT, MOST_HEIGHT = 5, 200
MOST_PARTS = 12
RIDGED = ("gable", "hip", "half_hip", "gambrel")
GABLED = ("gable", "half_hip", "gambrel", "shed")
ROUNDED = ("round", "octagon")
ON_RIDGES = ("dormers", "cross_gables", "cupola")
WINGS_OF_PLAN = {"l": 1, "t": 1, "u": 2, "h": 2, "courtyard": 2}


def spoken(word: str) -> str:
    return word.replace("_", " ")


def wants(brief: Brief, *names: str) -> bool:
    return any(feature.name in names for feature in brief.features)


def count_of(brief: Brief, name: str) -> int | None:
    return next((each.count for each in brief.features if each.name == name and each.count), None)


def bans(brief: Brief, *names: str) -> bool:
    return any(name in brief.without for name in names)


def needs_a_climb(brief: Brief) -> bool:
    return brief.stair is not None or wants(brief, "stairs")


def needs_upper_level(brief: Brief) -> bool:
    return wants(brief, "balcony", "overhang") or (needs_a_climb(brief) and not wants(brief, "cellar"))


def _sizes(brief: Brief) -> Iterator[tuple[str, str]]:
    for length, word in (brief.width, "wide"), (brief.depth, "deep"):
        if length is not None and length < LEAST_SPAN:
            yield (
                f"A building {length} blocks {word} has no room inside its walls.",
                f"Ask for at least {LEAST_SPAN}x{LEAST_SPAN}.",
            )
        if length is not None and length > MOST_SPAN:
            yield (
                f"A building {length} blocks {word} is too large.",
                f"Ask for at most {MOST_SPAN}x{MOST_SPAN}, and add wings or towers for more.",
            )
    if brief.storeys is not None and not 1 <= brief.storeys <= MOST_LEVELS - wants(brief, "cellar", "loft"):
        yield (
            f"A building cannot have {brief.storeys} storeys.",
            f"Ask for 1 to {MOST_LEVELS}, counting any cellar and loft.",
        )
    if brief.height is not None and not LEAST_HEIGHT <= brief.height <= MOST_HEIGHT:
        yield (
            f"A building cannot be {brief.height} blocks high.",
            f"Ask for {LEAST_HEIGHT} to {MOST_HEIGHT}.",
        )
    if brief.height and brief.storeys and brief.height < 4 * brief.storeys + 1:
        yield (
            f"{brief.storeys} storeys do not fit in a height of {brief.height}.",
            f"Ask for a height of at least {4 * brief.storeys + 1}, or for fewer storeys.",
        )
    if brief.plan == "square" and brief.width and brief.depth and brief.width != brief.depth:
        yield f"{brief.width}x{brief.depth} is not square.", "Give one size, or leave out 'square'."
    if sum(part.count or 1 for part in brief.parts) > MOST_PARTS:
        yield "That is too many wings and towers.", f"Ask for at most {MOST_PARTS} in all."


def _clashes(brief: Brief) -> Iterator[tuple[str, str]]:
    """Pairs of things that were both asked for."""
    roof = f"a {spoken(brief.roof or '')} roof"
    asked = [each.name for each in brief.features], [each.kind for each in brief.parts]
    for name in (*asked[0], *asked[1], *(each.purpose for each in brief.rooms)):
        if bans(brief, name):
            yield spoken(name), f"no {spoken(name)}"
    if brief.plan in ROUNDED and brief.roof in GABLED:
        yield f"a {brief.plan} plan", roof
    for part in brief.parts:
        if part.shape in ROUNDED and part.roof in GABLED:
            yield f"a {part.shape} {part.kind}", f"a {spoken(part.roof or '')} roof on it"
    if brief.plan in WINGS_OF_PLAN and bans(brief, "wing"):
        yield "a plan that is made of wings", "no wings"
    if brief.roof in FLAT_ROOFS and brief.pitch:
        yield roof, f"a {brief.pitch} pitch"
    if brief.roof in FLAT_ROOFS and brief.roof != "battlement":
        yield from ((roof, spoken(name)) for name in (*ON_RIDGES, "loft") if wants(brief, name))
    if brief.roof == "battlement" and bans(brief, "battlements"):
        yield roof, "no battlements"
    if brief.pitch == "shallow" and wants(brief, "dormers"):
        yield "a shallow roof", "dormers"
    if wants(brief, "stilts") and wants(brief, "cellar"):
        yield "stilts", "a cellar"
    if brief.terrain == "water":
        dry = {"lean_to": "a lean-to", "moat": "a moat"}
        yield from (("a site in the water", what) for name, what in dry.items() if wants(brief, name))
    if brief.purpose == "burrow" and brief.roof not in (None, "flat", "dome"):
        yield roof, "a home under the earth"
    if wants(brief, "stilts") and brief.purpose == "burrow":
        yield "stilts", "a home under the earth"
    if brief.stair not in (None, "ladder") and bans(brief, "stairs"):
        yield f"a {brief.stair} stair", "no stairs"
    if wants(brief, "chimney", "fireplace") and bans(brief, "chimney", "fireplace"):
        yield "a fireplace", "a chimney, one without the other"


def refuse_contradictions(brief: Brief) -> None:
    for message, remedy in _sizes(brief):
        raise RequestError(message, remedy=remedy)
    for one, other in _clashes(brief):
        raise RequestError(f"A building cannot have both {one} and {other}.", remedy="Leave one of them out.")
    for name in "door", "windows":
        if bans(brief, name):
            raise RequestError(
                f"A building with no {name} is not something that can be composed.",
                remedy=f"Leave out 'no {name}', or write it as a blueprint.",
            )
    for purpose in (*(each.purpose for each in brief.rooms), *(each.room for each in brief.furniture)):
        if purpose is not None and purpose not in PURPOSES:
            raise RequestError(
                f"There is no kind of room called {purpose!r}.", remedy=suggest(purpose, PURPOSES)
            )
