"""A brief's features as Attachments and a Site. Those asked for are certain; touches are Maybes."""

from collections.abc import Iterator, Sequence
from random import Random

from hearthwright.architecture.limits.needs import lacking_for_feature, lacking_for_tree
from hearthwright.design.limits import Limits, excluded
from hearthwright.design.parts import Attachment, Feature, Level, Site, Volume
from hearthwright.design.values import Maybe, possibilities
from hearthwright.design.vocabulary import ATTACHMENTS, FEATURES
from hearthwright.language.brief import Brief, Wanted
from hearthwright.language.composing.exclusions import limits_of
from hearthwright.language.composing.traits import traits_of

BOUNDARIES = {"fence": "fence", "hedge": "hedge", "garden_wall": "wall"}
_ROOM_FOR = {"tiny": 1, "small": 2}
"""How many attachments, or things on the site, a building of a size has before touches stop."""
_CHANCES = (0.85, 0.6, 0.45)
_ALL_BUT_SURE = 0.99
_HOLDS = {"garden": ("flowers", "fence", "hedge", "garden_wall"), "pen": ("fence",), "loggia": ("porch",)}
"""Touches that would bring in, or pass for, something that the brief does without."""


def _asked(brief: Brief, names: Sequence[str]) -> list[Wanted]:
    return [wanted for wanted in brief.features if wanted.name in names]


def _touches(brief: Brief, kinds: Sequence[str], asked: int) -> Iterator[tuple[str, float]]:
    named = {*brief.without, *(wanted.name for wanted in brief.features)}
    free = [
        kind for kind in kinds if kind not in named and set(_HOLDS.get(kind, ())).isdisjoint(brief.without)
    ]
    return zip(free, _CHANCES[asked : _ROOM_FOR.get(brief.size or "", 3)], strict=False)


def _storeys(volume: Volume) -> int:
    """The fewest that it may have."""
    levels = [
        level for each in possibilities(volume.levels) for level in each or () if isinstance(level, Level)
    ]
    return sum(min(possibilities(level.repeat)) for level in levels if level.kind == "storey")


def _hosts(kind: str, volumes: Sequence[Volume]) -> list[Volume]:
    """The volumes that can carry it, the main one first."""
    stilted = volumes[0].base == "stilts"
    hosts = [volume for volume in volumes if volume.envelope in (None, "none")]
    if kind == "balcony":
        return [volume for volume in hosts if _storeys(volume) > 1]
    if stilted and kind not in ("deck", "porch", "bay"):
        return []
    return [volume for volume in hosts if volume.shape == "rectangle"]


def attachments_of(
    brief: Brief, volumes: Sequence[Volume], random: Random, *, touches: bool = True
) -> tuple[Attachment | Maybe, ...]:
    """Without `touches`, only those that were asked for, on volumes that are drawn anew."""
    certain = []
    for wanted in _asked(brief, ATTACHMENTS):
        hosts = _hosts(wanted.name, volumes) or list(volumes[:1])
        count = wanted.count or 1
        first = 0 if touches or wanted.name == "porch" else random.choice((0, 0, 1))
        for index in range(count):
            host = hosts[(first + index // 2) % len(hosts)]
            certain.append(Attachment(wanted.name, host.name, side=wanted.side))
    if not touches or volumes[0].envelope not in (None, "none"):
        return tuple(certain)
    kinds = ("deck",) if volumes[0].base == "stilts" else traits_of(brief).attachments
    if any(each.kind in ("loggia", "terrace", "deck") for each in certain):
        kinds = tuple(kind for kind in kinds if kind not in ("porch", "loggia", "terrace", "deck"))
    fitting = [kind for kind in kinds if volumes[0] in _hosts(kind, volumes)]
    optional = (
        Maybe(Attachment(kind, volumes[0].name), chance=chance)
        for kind, chance in _touches(brief, fitting, len(certain))
    )
    return (*certain, *optional)


def terrain_of(brief: Brief) -> str | None:
    names = {wanted.name for wanted in brief.features}
    if "jetty" in names and brief.terrain != "water":
        return "shore"
    dry = "water" in brief.avoid or names & {"moat", "curtain_wall", "cellar"}
    return brief.terrain or (None if dry else traits_of(brief).terrain)


def _trees(brief: Brief, limits: Limits, soil: str | None, random: Random) -> str:
    asked = _asked(brief, ["trees"])
    if kind := next((wanted.kind for wanted in asked if wanted.kind), None):
        return kind
    suited = ("palm",) if soil == "sand" else traits_of(brief).trees
    for options in suited, ("oak", "birch", "spruce"):
        if "trees" not in brief.without and (grow := [k for k in options if not lacking_for_tree(limits, k)]):
            return random.choice(grow)
    return suited[0] if asked else "none"


def _features(brief: Brief, limits: Limits, touches: bool) -> tuple[Feature | Maybe, ...]:
    certain = [
        Feature(
            wanted.name,
            side=None if wanted.name == "moat" else wanted.side,
            crop=wanted.kind if wanted.name == "field" else None,
        )
        for wanted in _asked(brief, FEATURES)
        for _ in range(wanted.count or 1)
    ]
    terrain = terrain_of(brief)
    kinds = ("jetty",) if terrain == "water" else traits_of(brief).features
    watery = terrain in ("shore", "water") or any(each.kind in ("pond", "pool", "moat") for each in certain)
    fitting = [
        kind
        for kind in kinds * touches
        if not lacking_for_feature(limits, kind)
        and kind not in traits_of(brief).implies
        and (kind != "jetty" or terrain in ("shore", "water"))
        and not (kind in ("pond", "pool") and (watery or brief.size in ("tiny", "small")))
        and not (kind in ("woodpile", "cart", "pen", "stall") and "wood" in brief.avoid)
    ]
    optional = (
        Maybe(Feature(kind), chance=chance) for kind, chance in _touches(brief, fitting, len(certain))
    )
    implied = [
        Maybe(Feature(kind), chance=_ALL_BUT_SURE) for kind, _ in _touches(brief, traits_of(brief).implies, 0)
    ]
    return (*certain, *implied * touches, *optional)


def site_of(brief: Brief, random: Random, *, touches: bool = True) -> Site:
    traits, limits = traits_of(brief), limits_of(brief) or Limits()
    green = _asked(brief, ["flowers"]) or "sand" in excluded(limits)
    soil = brief.soil or (None if green else traits.soil)
    bare = {"garden", "flowers"} & set(brief.without)
    planting = "lush" if _asked(brief, ["flowers"]) else "sparse" if bare else traits.planting
    paving = [kind for kind in traits.paving if kind not in excluded(limits)] or ["stone"]
    return Site(
        terrain=terrain_of(brief),
        downhill=next((wanted.side for wanted in _asked(brief, ["jetty"])), None),
        soil=soil,
        planting=planting,
        trees=_trees(brief, limits, soil, random),
        tree_count=next((wanted.count for wanted in _asked(brief, ["trees"])), None),
        paving="stone" if soil == "sand" else random.choice(paving),
        boundary=next((BOUNDARIES[wanted.name] for wanted in _asked(brief, list(BOUNDARIES))), None),
        features=_features(brief, limits, touches),
    )


def site_remarks(brief: Brief) -> Iterator[str]:
    """What a site cannot have."""
    if len(kinds := list(dict.fromkeys(wanted.name for wanted in _asked(brief, list(BOUNDARIES))))) > 1:
        yield f"A plot has one boundary, so it has the {kinds[0]} and no {' or '.join(kinds[1:])}."
    if (
        len(species := list(dict.fromkeys(wanted.kind for wanted in _asked(brief, ["trees"]) if wanted.kind)))
        > 1
    ):
        yield f"A plot has one kind of tree, so all of them are {species[0]}."
    if "path" in brief.without:
        yield "The path is kept, since a plot always has a way to the door. --no-site builds the house alone."
