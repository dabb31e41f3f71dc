"""Villages and districts: how many buildings, of what sorts, and what they share."""

from itertools import cycle, islice
from typing import Any

from hearthwright.design.vocabulary import ATTACHMENTS, FEATURES
from hearthwright.language.brief import Brief
from hearthwright.language.reading.reader import read_terms
from hearthwright.language.reading.terms import Term
from hearthwright.language.scenes.land import setting, wishes_of
from hearthwright.language.scenes.roll import roll_of
from hearthwright.language.scenes.said import Mention, Said
from hearthwright.language.scenes.scene import Scene
from hearthwright.model.errors import RequestError
from hearthwright.settlement.district.spec import MOST_BUILDINGS
from hearthwright.settlement.village.spec import MOST_HOUSES

_COUNTS = {
    "hamlet": (2, 3, 4, 5, 6),
    "village": (3, 5, 8, 12, 15),
    "town": (8, 16, 24, 40, 70),
    "city": (16, 30, 60, 100, 150),
    "metropolis": (40, 60, 100, 150, 200),
}
"""From tiny to huge."""
_OWN_STYLES = {"medieval", "tudor", "rustic", "cosy"}
"""Those of the buildings that a settlement has when it is given none."""
_STYLE_OF_CLIMATE = {"desert": "desert", "snowy": "alpine", "tropical": "tropical", "boreal": "nordic"}
_LAND_OF_STYLE: dict[str, dict[str, Any]] = {
    "desert": {"climate": "desert"},
    "nordic": {"climate": "boreal"},
    "alpine": {"climate": "boreal"},
    "tropical": {"climate": "tropical"},
    "japanese": {"trees": "cherry"},
    "mediterranean": {"trees": "cypress"},
    "swamp": {"trees": "willow"},
}
_SORTS = {
    "village": "house cottage house shop cottage inn house smithy hut house workshop cottage house shop",
    "district": "townhouse shop townhouse house inn townhouse cottage shop house workshop townhouse house",
}
_OF_THE_SITE = {*FEATURES, "fence", "hedge", "garden_wall", "trees", "flowers", "path"} - set(ATTACHMENTS)
_LEAST_AREA = 32
_COLOURING = {"styles", "finishes", "tints"}


def settlement_scene(said: Said) -> Scene:
    nouns, trades = said.mentions("settlement"), [each for each in said.mentions("trade") if not each.negated]
    sort, noun_at = (nouns[0].value, nouns[0].places.start) if nouns else ("village", 0)
    if len(nouns) > 1 and nouns[1].places.start == nouns[0].places.stop:
        sort = nouns[1].value  # "a harbour town" is a town
    size = said.size(before=noun_at)
    # Sizes after the noun are a building's, unless they are too large for one.
    is_area = any(max(term.measures.values()) >= _LEAST_AREA for term in said.left("measure"))
    area = said.measures("width", "depth", before=None if is_area else noun_at)
    for noun in nouns:
        said.take(noun, sort if noun.places.start == noun_at else noun.value)
    windmill = _windmill(said)
    roll = roll_of(said, trades)
    total = roll.total or max(_COUNTS[sort][2 if size is None else size], len(roll.named))
    if not 2 <= total <= MOST_BUILDINGS:
        raise RequestError(
            f"A settlement has 2 to {MOST_BUILDINGS} buildings, not {total}.",
            remedy="Ask for another number.",
        )
    scene = Scene("village" if total <= MOST_HOUSES else "district", unused=roll.unused)
    land = setting(said)
    if scene.kind == "village":
        _village(said, scene, trades)
        scene.fields["windmill"] = windmill
        scene.wishes += ["windmill"] * bool(windmill)
    else:
        scene.unused += ["windmill (only a village has one)"] * bool(windmill)
        _district(said, scene, roll.named)
        for each in (each for each in trades if each.value == "fishing" and each.places.start <= noun_at):
            said.take(each, "by the water")
            land.setdefault("water", ["coast"])
    scene.wishes += wishes_of(land)
    scene.look = look = _look(said, scene, land, roll.homes_term)
    for style in look.styles:
        land = _LAND_OF_STYLE.get(style, {}) | land
    if area:
        land |= {name: area.get(name) or max(area.values()) for name in ("width", "depth")}
    if scene.fields.get("trade") == "fishing" and land:
        land.setdefault("water", ["coast"])
    scene.fields["terrain"] = land or None
    scene.plain = not (set(look.styles) - _OWN_STYLES or look.model_fields_set - _COLOURING)
    if roll.homes or roll.named or not scene.plain:
        scene.buildings = _briefs(scene, look, total, roll.homes, roll.named)
    # A village that is given no number takes as many as its ground has room for.
    if scene.buildings or roll.total or size is not None or sort != "village":
        scene.fields["houses" if scene.kind == "village" else "buildings"] = total
        scene.wishes.insert(0, f"{total} buildings")
    return scene


def _windmill(said: Said) -> bool | None:
    """It has sails and no bed, so it is not among the buildings."""
    if any(
        term.plural and term.words.endswith(("windmills", "wind mills")) for term in said.left("building")
    ):
        said.unmet.append("more than one windmill")
    return said.flag("windmill")


def _village(said: Said, scene: Scene, trades: list[Mention]) -> None:
    wished = {each.value for each in trades}
    trade = "fishing" if "fishing" in wished else "farming" if wished else None
    for each in (each for each in trades if each.value == trade):
        said.take(each, f"trade: {trade}")
    scene.fields |= {"trade": trade, "villagers": said.flag("villagers")}
    scene.wishes += {"fishing": ["water", "jetty"], "farming": ["fields"]}.get(trade or "", [])
    scene.wishes += ["villagers"] * bool(scene.fields["villagers"]) + said.every("of_a_village")


def _district(said: Said, scene: Scene, named: list[str]) -> None:
    """Its landmark is taken from the buildings that are named."""
    scene.wishes += said.every("of_a_district")
    for purpose, landmark in ("chapel", "church"), ("town_hall", "town_hall"):
        if purpose in named:
            scene.fields["landmark"] = landmark
            named.remove(purpose)
            break


def _look(said: Said, scene: Scene, land: dict[str, Any], homes: Term | None) -> Brief:
    """The words that are left are read as those of one house."""
    reading = read_terms(terms := said.rest(homes), subject=homes)
    brief, outside = reading.brief, [each for each in reading.brief.features if each.name in _OF_THE_SITE]
    stated = {name: getattr(brief, name) for name in brief.model_fields_set - {"terrain", "soil"}}
    stated["features"] = tuple(each for each in brief.features if each not in outside)
    if style := not set(brief.styles) - _OWN_STYLES and _STYLE_OF_CLIMATE.get(land.get("climate", "")):
        stated["styles"] = brief.styles or (style,)
    stated["without"] = tuple(each for each in brief.without if each not in _OF_THE_SITE)
    dropped = {each.name.replace("_", " ") for each in outside}
    dropped |= {f"no {each}".replace("_", " ") for each in brief.without if each in _OF_THE_SITE}
    for words, meaning in reading.understood:
        what = meaning.split(",")[0].split(" x ")[-1]
        if what in dropped or what.startswith(("terrain:", "soil:", "not a ")):
            scene.unused.append(words)
        else:
            said.understood.append((words, meaning))
    scene.unused += (*reading.unused, *reading.lacking, *reading.unknown_blocks)
    told = " ".join((*scene.unused, *(words for words, _ in reading.understood)))
    scene.unused += (term.words for term in terms if term.has("surface") and term.words not in told)
    return Brief(**{name: value for name, value in stated.items() if value})


def _briefs(scene: Scene, look: Brief, total: int, homes: list[str], named: list[str]) -> tuple[Brief, ...]:
    """A district repeats its sorts, and a village has each building once."""
    most = total if scene.kind == "village" else MOST_HOUSES
    if scene.kind == "district" and named:
        scene.remarks.append(
            "A district repeats its buildings, so it may have several of each that is named."
        )
        named = list(dict.fromkeys(named))
    usual = [each for each in _SORTS[scene.kind].split() if each not in named]
    sorts = [*named, *islice(cycle(homes or usual), most)][:most]
    return tuple(look.model_copy(update={"purpose": purpose}) for purpose in sorts)
