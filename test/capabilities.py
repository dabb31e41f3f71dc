"""Every capability as one value of a factor, and a set of designs that holds each compatible pair of them."""

from itertools import combinations, combinations_with_replacement
from random import Random

import numpy as np

from hearthwright import Attachment, Choice, Design, Entrance, Join, Level, Materials, Roof, Site, Volume
from hearthwright.design.materials import PALETTES
from hearthwright.design.vocabulary import ATTACHMENTS, FEATURES

FACTORS = {
    "plan": ("single", "l", "t", "u", "h", "courtyard", "split_level", "offset"),
    "tower": ("none", "rectangle", "octagon", "round"),
    "levels": ("one", "two", "loft", "cellar", "jetty", "overhang", "setback", "undercroft", "repeated"),
    "roof": ("gable", "hip", "half_hip", "shed", "flat", "terrace", "battlement", "spire", "dome"),
    "profile": ("none", "low", "steep", "bellcast", "gambrel"),
    "rooftop": ("none", "dormers", "cross_gables", "cupola"),
    "walls": ("framed", "half_timber", "masonry", "arcade", "plaster", "log", "glass"),
    "stair": ("none", "straight", "l", "u", "spiral", "ladder"),
    "standing": ("plinth", "stilts", "earth", "roots"),
    "entrance": ("hooded", "recessed"),
    "attachment": ATTACHMENTS,
    "terrain": ("level", "slope", "hill", "shore", "water"),
    "feature": FEATURES,
    "soil": ("grass", "sand"),
    "boundary": ("none", "fence", "hedge", "wall"),
    "palette": tuple(PALETTES),
}
TWICE = "attachment", "feature"
"""A row holds two of each, so that they also meet each other."""
SLOTS = (*FACTORS, *TWICE)
VALUES = sorted((factor, value) for factor, values in FACTORS.items() for value in values)

FLAT = ("flat", "terrace", "battlement")
RIDGELESS = (*FLAT, "shed", "spire", "dome")
DRY = ("level", "slope", "hill")

# docs/designs.md lists the same pairs, with the reasons.
INCOMPATIBLE = [
    (("roof", FLAT), ("levels", ("loft",))),
    (("roof", FLAT), ("profile", FACTORS["profile"][1:])),
    (("roof", RIDGELESS), ("rooftop", FACTORS["rooftop"][1:])),
    (("profile", ("low",)), ("rooftop", ("dormers",))),
    (("levels", ("one",)), ("stair", FACTORS["stair"][1:])),
    (("levels", ("one", "cellar")), ("attachment", ("balcony",))),
    (("standing", ("stilts",)), ("levels", ("cellar",))),
    (("standing", ("stilts",)), ("attachment", ("lean_to",))),
    (("terrain", ("water",)), ("attachment", ("lean_to",))),
    (("terrain", ("water",)), ("feature", ("moat",))),
    (("terrain", DRY), ("feature", ("jetty",))),
    *((("feature", (ring,)),) * 2 for ring in ("moat", "curtain_wall")),
]
_CANDIDATES = 12


def clash(first, second):
    if first[0] == second[0] and first[0] not in TWICE:
        return True
    return any(
        (x, y) == (a, b) and x_value in a_values and y_value in b_values
        for (a, a_values), (b, b_values) in INCOMPATIBLE
        for (x, x_value), (y, y_value) in ((first, second), (second, first))
    )


def contradicts(row):
    """Whether three or more values rule each other out, though any two of them combine."""
    chosen = dict(row)
    if chosen["levels"] != "loft" or ("attachment", "balcony") not in row:
        return False
    # A loft's only upright walls are its gable ends, and each balcony needs one that no volume takes.
    taken = (chosen["tower"] != "none") + (chosen["plan"] in ("split_level", "offset"))
    return chosen["roof"] != "gable" or row.count(("attachment", "balcony")) > 2 - taken


def pairs_in(row):
    return set(combinations(sorted(row), 2))


def compatible_pairs():
    return {pair for pair in combinations_with_replacement(VALUES, 2) if not clash(*pair)}


def covering_rows():
    """Greedy: each row is the best of a few. A row is a sorted list of (factor, value)."""
    allowed = np.array([[not clash(a, b) for b in VALUES] for a in VALUES])
    of_factor = {factor: [i for i, value in enumerate(VALUES) if value[0] == factor] for factor in FACTORS}
    kin = np.array([[a[0] == b[0] for b in VALUES] for a in VALUES], int)
    copies = np.array([SLOTS.count(factor) for factor, _ in VALUES])
    missing, rng, rows = allowed.astype(int), Random(0), []
    while missing.any():
        # A pair is worth most where its two factors still need the most rows.
        worth = missing * (4 * (kin @ missing @ kin) // np.outer(copies, copies)) ** 2
        starts = np.argwhere(worth == worth.max()).tolist()
        drafts = (_completed(rng.choice(starts), worth, allowed, of_factor, rng) for _ in range(_CANDIDATES))
        sound = [row for row in drafts if row and not contradicts([VALUES[i] for i in row])]
        if sound:
            best = max(sound, key=lambda row: sum(worth[pair] for pair in set(combinations(row, 2))))
            for a, b in combinations(best, 2):
                missing[a, b] = missing[b, a] = 0
            rows.append([VALUES[i] for i in best])
    return rows


def _completed(pair, worth, allowed, of_factor, rng):
    """Fills the other slots in a random order, each with the value that adds most. None at a dead end."""
    row, slots = list(pair), rng.sample(SLOTS, len(SLOTS))
    for i in pair:
        slots.remove(VALUES[i][0])
    gain, possible = worth[sorted(set(row))].sum(axis=0), allowed[row].all(axis=0)
    for factor in slots:
        options = [
            (worth[i, i] if i in row else gain[i], rng.random(), i) for i in of_factor[factor] if possible[i]
        ]
        if not options:
            return None
        row.append(max(options)[2])
        gain, possible = gain + worth[row[-1]], possible & allowed[row[-1]]
    return sorted(row)


LEVELS = {
    "one": (Level(),),
    "two": (Level(), Level()),
    "loft": (Level(), Level(kind="loft")),
    "cellar": (Level(kind="cellar"), Level()),
    "jetty": (Level(), Level(overhang=1)),
    "overhang": (Level(), Level(overhang=2)),
    "setback": (Level(), Level(overhang=-3, overhang_sides="east")),
    "undercroft": (Level("storage", walls="arcade"), Level()),
    "repeated": (Level(repeat=4),),
}
PROFILES = {
    "none": {},
    "low": {"pitch": 0.5},
    "steep": {"pitch": 2},
    "bellcast": {"profile": "bellcast"},
    "gambrel": {"profile": "gambrel"},
}
ROOFTOPS = {
    "none": {},
    "dormers": {"dormers": 1},
    "cross_gables": {"cross_gables": 1},
    "cupola": {"cupola": True},
}


def wing(name, side, align, **options):
    return Volume(name, width=7, depth=7, levels=Level(), join=Join("main", side, align), **options)


PLANS = {
    "single": (),
    "l": (wing("a", "north", "front"),),
    "t": (wing("a", "north", "center"),),
    "u": (wing("a", "north", "front"), wing("b", "north", "back")),
    "h": (
        wing("a", "north", "front"),
        wing("b", "north", "back"),
        wing("c", "south", "front"),
        wing("d", "south", "back"),
    ),
    "courtyard": (
        Volume("a", width=7, depth=9, levels=Level(), join=Join("main", "north", "front")),
        Volume("b", width=7, depth=9, levels=Level(), join=Join("main", "north", "back")),
        Volume("c", width=13, depth=7, levels=Level(), join=Join("a", "north", "front")),
    ),
    "split_level": (wing("a", "east", "center", elevation=1),),
    "offset": (Volume("a", width=7, depth=7, levels=Level(), join=Join("main", "east", "front", offset=-3)),),
}


def design_of(values):
    row = dict(values)

    def stated(factor):
        return None if row[factor] == "none" else row[factor]

    standing = row["standing"]
    main = Volume(
        "main",
        width=21 if row["plan"] in ("u", "h", "courtyard") else Choice(15, 17),
        depth=Choice(9, 11),
        levels=LEVELS[row["levels"]],
        roof=Roof(kind=row["roof"], **PROFILES[row["profile"]], **ROOFTOPS[row["rooftop"]]),
        walls=row["walls"],
        stair=stated("stair"),
        base="stilts" if standing == "stilts" else "plinth",
        envelope=standing if standing in ("earth", "roots") else None,
    )
    tower = Volume(
        "tower",
        width=7,
        depth=7,
        shape=stated("tower") or "round",
        levels=Level(repeat=3),
        join=Join("main", "west", "center"),
    )
    return Design(
        "Pairs",
        volumes=(main, *PLANS[row["plan"]], *[tower] * bool(stated("tower"))),
        entrance=Entrance(style=row["entrance"], level=1 if row["levels"] == "undercroft" else None),
        attachments=[Attachment(kind, "main") for factor, kind in values if factor == "attachment"],
        materials=Materials(palette=row["palette"]),
        site=Site(
            terrain=row["terrain"],
            soil=row["soil"],
            boundary=row["boundary"],
            features=[kind for factor, kind in values if factor == "feature"],
        ),
    )
