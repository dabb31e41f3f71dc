"""Every capability as one value of a factor, and a set of designs that holds each compatible pair of them."""

from itertools import combinations, product
from random import Random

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
    "second attachment": ("none", *ATTACHMENTS),
    "terrain": ("level", "slope", "hill", "shore", "water"),
    "feature": FEATURES,
    "second feature": ("none", *FEATURES),
    "boundary": ("none", "fence", "hedge", "wall"),
    "palette": tuple(PALETTES),
}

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
    (("levels", ("one", "cellar")), ("second attachment", ("balcony",))),
    (("standing", ("stilts",)), ("levels", ("cellar",))),
    *((("standing", ("stilts",)), (slot, ("lean_to",))) for slot in ("attachment", "second attachment")),
    *((("terrain", ("water",)), (slot, ("lean_to",))) for slot in ("attachment", "second attachment")),
    (("terrain", DRY), ("feature", ("jetty",))),
    (("terrain", DRY), ("second feature", ("jetty",))),
]


def clash(first, second):
    for (a, a_values), (b, b_values) in INCOMPATIBLE:
        for (x, x_value), (y, y_value) in (first, second), (second, first):
            if (x, y) == (a, b) and x_value in a_values and y_value in b_values:
                return True
    same_kind = first[1] == second[1] and first[0].split()[-1] == second[0].split()[-1]
    return same_kind and first[1] in ("moat", "curtain_wall")


def pairs_in(row):
    return set(combinations(sorted(row.items()), 2))


def compatible_pairs():
    return {
        pair
        for a, b in combinations(sorted(FACTORS), 2)
        for pair in product(((a, v) for v in FACTORS[a]), ((b, v) for v in FACTORS[b]))
        if not clash(*pair)
    }


def covering_rows():
    """Greedy: each row starts from a pair that is still missing and takes the values that add most."""
    missing, rng, rows = compatible_pairs(), Random(0), []
    while missing:
        row = dict(min(missing))
        for factor in rng.sample(list(FACTORS), len(FACTORS)):
            options = [
                v for v in FACTORS[factor] if not any(clash((factor, v), item) for item in row.items())
            ]
            if factor not in row and options:
                gains = [
                    sum(tuple(sorted(((factor, v), item))) in missing for item in row.items())
                    for v in options
                ]
                row[factor] = max(zip(gains, (rng.random() for _ in options), options, strict=True))[2]
        if len(row) == len(FACTORS):
            missing -= pairs_in(row)
            rows.append(row)
    return rows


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


def design_of(row):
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
        attachments=[
            Attachment(kind, "main") for kind in (row["attachment"], stated("second attachment")) if kind
        ],
        materials=Materials(palette=row["palette"]),
        site=Site(
            terrain=row["terrain"],
            boundary=row["boundary"],
            features=[kind for kind in (row["feature"], stated("second feature")) if kind],
        ),
    )
