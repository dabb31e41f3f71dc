"""What each purpose tends to be: its proportions, the volumes beside it, and its rooms."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class Form:
    """A tuple of numbers or of plans holds options, and one that is repeated is likelier."""

    spans: tuple[int, ...] = (7, 9, 9)
    lengths: tuple[int, ...] = (11, 13)
    storeys: tuple[int, ...] = (1, 2, 2)
    loft: float = 0.6
    """The chance of a loft, which is halved over two storeys or more."""
    gable_front: float = 0.3
    """The chance that the short side faces the way in."""
    plans: tuple[str, ...] = ("free",)
    wings: tuple[int, ...] = (1, 1, 2)
    towers: tuple[int, ...] = (0,)
    annex: Literal["none", "steeple", "aisles", "gatehouse"] = "none"
    profile: Literal["plain", "shaft", "swelling", "tapering", "lantern", "stepped"] = "plain"
    """How the levels stand on each other. All but `plain` and `stepped` are towers."""
    ground_height: int | None = None
    ground_walls: str | None = None
    envelope: Literal["earth", "roots"] | None = None
    cupola: float = 0.0
    floor_per_room: int = 34
    rooms: tuple[str, ...] = ("living", "sleeping", "kitchen")
    """What it always has, the most telling first."""
    spare: tuple[str, ...] = (
        "dining",
        "study",
        "sleeping",
        "pantry",
        "bath",
        "workshop",
        "library",
        "storage",
    )
    """What fills the floor that is left."""

    @property
    def upright(self) -> bool:
        return self.profile not in ("plain", "stepped")


_GRAND = ("library", "sleeping", "study", "bath", "sleeping", "pantry", "living", "armoury", "storage")
_MARTIAL = ("storage", "sleeping", "study", "armoury", "pantry", "library", "smithy", "living")
_STORES = ("storage", "workshop", "pantry", "storage")
_SMALL = Form(spans=(7,), lengths=(9, 11), storeys=(1,), loft=0.85, wings=(1,), gable_front=0.4)
_HALL = Form(spans=(9, 11), lengths=(15, 17), storeys=(2,), loft=0.3, gable_front=0, floor_per_room=48)
_SHED = Form(spans=(9,), lengths=(13, 15), storeys=(1,), loft=0.7, gable_front=1, wings=(1,),
             ground_height=5, floor_per_room=70, rooms=("storage", "workshop"), spare=_STORES)  # fmt: skip
_TOWER = Form(spans=(9, 9, 11), lengths=(9,), storeys=(4, 5), loft=0, wings=(0,), profile="shaft",
              floor_per_room=70, spare=("storage", "study", "library", "armoury"))  # fmt: skip
_STREET = Form(spans=(9,), lengths=(11, 13), storeys=(2,), loft=1, gable_front=0.7, wings=(1,))
_STRONG = Form(spans=(13, 15), lengths=(15, 17), storeys=(3, 3, 4), loft=0, gable_front=0, wings=(0, 1),
               towers=(1, 2), ground_height=5, floor_per_room=50, spare=_MARTIAL,
               rooms=("hall", "sleeping", "dining", "kitchen", "armoury"))  # fmt: skip
_BLOCK = Form(spans=(11,), lengths=(15, 17), storeys=(4, 5), loft=0.3, gable_front=0, ground_height=5,
              rooms=("hall", "sleeping", "living", "kitchen"), floor_per_room=42,
              spare=("sleeping", "living", "kitchen", "bath", "study"))  # fmt: skip
_DUG = Form(spans=(9, 11), lengths=(15, 17), storeys=(1,), loft=0, gable_front=0, wings=(1, 2, 3),
            plans=("round", "octagon"), envelope="earth", ground_height=4)  # fmt: skip

# fmt: off
FORMS: dict[str, Form] = {
    "house": Form(),
    "hut": replace(_SMALL, lengths=(7, 9), loft=0.2, wings=(0,), ground_height=4),
    "cottage": replace(_SMALL, spans=(7, 7, 9), lengths=(11, 11, 13), gable_front=0.2),
    "cabin": replace(_SMALL, loft=0.5, gable_front=0.6),
    "lodge": Form(spans=(11,), lengths=(13, 15), storeys=(1, 1, 2), loft=1, gable_front=0.7, ground_height=5),
    "townhouse": replace(_STREET, storeys=(2, 3, 3), gable_front=0.9),
    "villa": Form(storeys=(2,), loft=0, gable_front=0, wings=(2, 2, 3), ground_height=5,
                  rooms=("living", "sleeping", "kitchen", "dining", "bath")),
    "manor": replace(_HALL, spans=(9,), lengths=(17, 19), loft=1, plans=("free", "free", "h", "l"),
                     wings=(2,), towers=(0, 1, 1), floor_per_room=38, ground_height=5, spare=_GRAND,
                     rooms=("living", "sleeping", "kitchen", "dining", "hall")),
    "palace": replace(_HALL, spans=(11,), lengths=(23, 25), storeys=(3,), loft=0, plans=("u", "h"),
                      towers=(2,), cupola=0.8, ground_height=6, ground_walls="arcade", spare=_GRAND,
                      rooms=("hall", "sleeping", "living", "dining", "kitchen")),
    "farmhouse": Form(spans=(9,), lengths=(13, 15), storeys=(1, 1, 2), loft=1, gable_front=0.1, cupola=0.2,
                      rooms=("kitchen", "sleeping", "living", "pantry")),
    "barn": replace(_SHED, spans=(9, 11), loft=1, ground_height=6, wings=(0,), annex="aisles", cupola=0.7),
    "stable": replace(_SHED, spans=(7, 9), lengths=(15, 17), gable_front=0, cupola=0.6, ground_height=4),
    "mill": replace(_TOWER, spans=(11,), storeys=(3,), wings=(1,), profile="tapering", plans=("octagon",),
                    rooms=("workshop", "storage", "sleeping"), spare=("pantry", "kitchen", "storage")),
    "boathouse": replace(_SHED, spans=(7, 9), lengths=(11, 13), rooms=("fishing", "storage", "workshop")),
    "warehouse": replace(_SHED, spans=(11,), lengths=(17, 19), storeys=(2,), gable_front=0.5, wings=(1,),
                         ground_walls="arcade"),
    "inn": replace(_HALL, spans=(9,), lengths=(17, 19), loft=0.8, plans=("l", "free", "u"), floor_per_room=30,
                   ground_height=5, rooms=("tavern", "sleeping", "kitchen", "sleeping", "sleeping"),
                   spare=("pantry", "sleeping", "dining", "bath", "sleeping", "storage")),
    "shop": replace(_STREET, storeys=(1, 2, 2), ground_height=5, rooms=("shop", "storage", "sleeping"),
                    spare=("living", "kitchen", "study", "workshop")),
    "smithy": Form(spans=(7, 9), storeys=(1,), loft=0.7, wings=(1,), ground_height=5,
                   rooms=("smithy", "armoury", "sleeping"), spare=("storage", "workshop", "kitchen")),
    "workshop": replace(_STREET, storeys=(1, 2), wings=(1,), ground_height=5, rooms=("workshop", "storage"),
                        spare=("study", "sleeping", "smithy", "workshop")),
    "library": replace(_HALL, plans=("t", "free"), towers=(0, 1), ground_height=6, cupola=0.5,
                       rooms=("library", "study", "library"), spare=("library", "study", "hall")),
    "school": replace(_HALL, spans=(9,), storeys=(1, 2), plans=("t", "h"), cupola=1, ground_height=5,
                      rooms=("study", "hall", "library"), spare=("study", "dining", "study", "storage")),
    "town_hall": replace(_HALL, lengths=(21, 23), annex="steeple", wings=(0, 1), ground_height=5,
                         ground_walls="arcade", rooms=("hall", "study", "dining"),
                         spare=("library", "study", "storage")),
    "chapel": replace(_SHED, lengths=(15, 17), loft=0, wings=(0, 0, 2), annex="steeple", ground_height=7,
                      floor_per_room=200, rooms=("hall", "study"), spare=("library", "hall", "storage")),
    "barracks": replace(_HALL, spans=(9,), lengths=(17, 19), plans=("l", "free"), towers=(0, 1),
                        rooms=("armoury", "sleeping", "dining", "sleeping", "kitchen"), spare=_MARTIAL),
    "tower": _TOWER,
    "watchtower": replace(_TOWER, spans=(7,), profile="swelling", rooms=("armoury", "sleeping", "study")),
    "wizard_tower": replace(_TOWER, spans=(9,), storeys=(5, 6), wings=(0, 1, 1), profile="swelling",
                            rooms=("alchemy", "library", "sleeping", "study"),
                            spare=("kitchen", "storage", "living")),
    "lighthouse": replace(_TOWER, spans=(9,), storeys=(6, 7), wings=(1,), profile="lantern", plans=("round",),
                          spare=("storage", "study", "fishing", "pantry")),
    "keep": _STRONG,
    "castle": replace(_STRONG, spans=(15, 17), lengths=(23, 25), storeys=(2, 2, 3), towers=(4, 4, 3),
                      annex="gatehouse"),
    "apartments": _BLOCK,
    "skyscraper": replace(_BLOCK, spans=(13, 15), lengths=(17, 19), storeys=(9, 10, 11), loft=0,
                          profile="stepped", floor_per_room=90,
                          spare=("study", "living", "sleeping", "dining", "library")),
    "burrow": _DUG,
    "treehouse": replace(_DUG, spans=(11, 13), lengths=(11,), storeys=(2, 3), wings=(1, 1, 2),
                         plans=("round",), envelope="roots"),
}
# fmt: on

PERCHED = replace(_SMALL, spans=(7,), lengths=(7, 9), wings=(1,))
"""A treehouse that stands on posts, for a request that roots cannot hold."""
