"""The buildings that a district has when it is given no designs. Narrow fronts face south, to the street."""

# mypy: disable-error-code="arg-type"
# A list of one is written without its tuple, as in any design.

from __future__ import annotations

from dataclasses import replace
from random import Random

from hearthwright.design.materials import PALETTES
from hearthwright.design.parts import Design, Entrance, Join, Level, Materials, Roof, Room, Volume
from hearthwright.design.values import Choice

_GABLED = Choice("gable", "half_hip", weights=(4, 1))
_HOME = Room(("living", "kitchen"))
_TRADE = Choice("shop", "shop", "workshop", "tavern", "alchemy")
_FOOTING = Choice("masonry", "arcade", weights=(4, 1))
_ATTIC = Level("sleeping", kind="loft", height=Choice(1, 2))
_DOOR = Entrance(style=Choice("recessed", "hooded"))


def _storey(*purposes: str, jetty: bool = False) -> Level:
    """A jetty hangs over the street alone, so that neighbours can stand close."""
    if jetty:
        return Level(Choice(*purposes), height=4, overhang=1, overhang_sides=("south",))
    return Level(Choice(*purposes), height=4, overhang=0)


def _house(name: str, plans: list[tuple[int, int]], levels: tuple[Level, ...], roof: Roof) -> Design:
    widths, depths = (Choice(*sizes, link="plan") for sizes in zip(*plans, strict=True))
    body = Volume("house", width=widths, depth=depths, levels=levels, roof=roof, elevation=0)
    return Design(name, volumes=body, entrance=_DOOR, attachments=())


_GABLE_FRONT = Roof(kind=_GABLED, ridge="z", pitch=Choice(1.5, 2), overhang=1, dormers=0, cross_gables=0)
_EAVES_FRONT = Roof(kind=_GABLED, ridge="x", pitch=1.5, overhang=1)
_SHOP = Level(_TRADE, walls=_FOOTING, height=5)
_LOW_SHOP = Level(_TRADE, walls="masonry", height=4)
_PARLOUR = _storey("living", "dining", jetty=True)

MERCHANT = _house(
    "Merchant's house",
    [(9, 9), (7, 9), (7, 9)],
    (_SHOP, _PARLOUR, _storey("study", "library", "sleeping"), _ATTIC),
    _GABLE_FRONT,
)
GUILDHOUSE = _house(
    "Guild house",
    [(11, 7), (11, 9)],
    (_SHOP, _PARLOUR, _storey("sleeping")),
    Roof(kind=_GABLED, ridge="x", pitch=1.5, overhang=1, cross_gables=Choice(0, 2)),
)
TOWNHOUSE = _house("Town house", [(7, 9), (7, 9), (7, 8)], (_LOW_SHOP, _PARLOUR, _ATTIC), _GABLE_FRONT)
SHOP = _house("Shop", [(9, 7), (8, 7)], (_LOW_SHOP, _storey("sleeping", jetty=True)), _EAVES_FRONT)
COTTAGE = _house(
    "Cottage", [(7, 8), (7, 7)], (Level(_HOME, height=4), _ATTIC), replace(_GABLE_FRONT, pitch=Choice(1, 1.5))
)
ALMSHOUSE = _house(
    "Almshouse",
    [(9, 7), (9, 6)],
    (Level(Room(("living", "kitchen", "sleeping")), height=4),),
    replace(_EAVES_FRONT, pitch=1),
)

TOWN_HALL = Design(
    "Town hall",
    volumes=(
        Volume(
            "hall",
            width=Choice(17, 19),
            depth=9,
            levels=(
                Level(("hall", "storage"), walls="arcade", height=6),
                Level(("dining", "library"), height=5),
                Level(("sleeping", "study"), kind="loft", height=2),
            ),
            roof=Roof(kind=Choice("gable", "half_hip"), ridge="x", pitch=1.5, overhang=1),
        ),
        Volume(
            "belfry",
            width=7,
            depth=7,
            walls="masonry",
            stair="spiral",
            join=Join("hall", "south", "center", sink=3),
            levels=(
                Level("hall", height=6),
                Level("study", height=5),
                Level("storage", height=6, repeat=2),
                Level("armoury", height=5),
                Level(Room("hall", furnishings="bell"), walls="half_timber", overhang=1, height=5),
            ),
            roof=Roof(kind="spire", pitch=3),
            chimney=False,
        ),
    ),
    entrance=Entrance(volume="belfry"),
    attachments=(),
)
CHURCH = Design(
    "Church",
    volumes=(
        Volume(
            "nave",
            width=9,
            depth=Choice(13, 15),
            walls="masonry",
            levels=Level(Room("hall", furnishings="lectern"), height=9),
            roof=Roof(kind="gable", ridge="z", pitch=2, dormers=0, cross_gables=2),
            chimney=False,
        ),
        Volume(
            "steeple",
            width=7,
            depth=7,
            stair="spiral",
            join=Join("nave", "south", "center", sink=1),
            levels=(
                Level("hall", height=7),
                Level("sleeping", height=6),
                Level("study", height=6),
                Level(Room("hall", furnishings="bell"), height=7),
            ),
            roof=Roof(kind="spire", pitch=3),
            chimney=False,
        ),
    ),
    entrance=Entrance(volume="steeple"),
    attachments=(),
)
LANDMARKS = {"town_hall": TOWN_HALL, "church": CHURCH}

_RINGS = (
    (0.26, (MERCHANT, MERCHANT, GUILDHOUSE)),
    (0.68, (TOWNHOUSE, TOWNHOUSE, SHOP)),
    (1.0, (COTTAGE, COTTAGE, ALMSHOUSE)),
)
"""Up to what share of the town, counted from its middle, each set of houses is built."""

_KIN = {
    "roof": {"tile": ("red_tile", "slate"), "slate": ("tile", "red_tile"), "red_tile": ("tile", "slate")},
    "wall": {"daub": ("plaster", "sandstone"), "plaster": ("daub", "brick"), "brick": ("plaster", "daub")},
}
_DYES = ("red", "blue", "green", "yellow", "cyan", "orange")


def repertoire(count: int, shared: Materials, rng: Random, *, mottled: bool) -> list[Design]:
    """From the middle outwards. In a `mottled` town, some were roofed or rendered in a kindred material."""
    designs = []
    for number in range(count):
        kinds = next(kinds for share, kinds in _RINGS if number < share * count)
        own: dict[str, str] = {} if shared.accent else {"accent": rng.choice(_DYES)}
        for role, kin in _KIN.items() if mottled else ():
            if (others := kin.get(PALETTES[str(shared.palette)][role])) and rng.random() < 0.36:
                own[role] = rng.choices(others, (2, 1))[0]
        designs.append(replace(kinds[number % len(kinds)], materials=Materials(**own)))
    return designs
