# A home in a huge old tree: a round hall, chambers among the roots, and rooms up the trunk.
from hearthwright import Choice, Design, Join, Level, Materials, Maybe, Room, Site, Volume
from hearthwright.cli import run

GIRTH, HAND = Choice(11, 13, link="girth"), Choice("east", "west", link="hand")
HALL = Choice(("living", "kitchen"), (Room(("living", "kitchen")),), (Room(("living", "dining")), "kitchen"))
LEVELS = (
    Maybe(Level((Choice("storage", "pantry"),), kind="cellar"), chance=0.2),
    Level(HALL, height=4),
    Level(("sleeping",), height=5, overhang=Choice(-2, -3, link="girth")),
    Maybe(Level((Choice("study", "library", "alchemy"),), height=4), chance=0.65),
)


def chamber(name: str, side: str | Choice, *purposes: str) -> Volume:
    size, levels = Choice(7, 9, weights=(2, 1), link=name), (Level((Choice(*purposes),)),)
    join = Join("hall", side, "center", offset=Choice(-2, 0, 2), sink=Choice(1, 2, weights=(2, 1), link=name))
    return Volume(name, shape="round", width=size, depth=size, join=join, levels=levels)


DESIGN = Design(
    "Root house",
    volumes=(
        Volume("hall", shape="round", envelope="roots", width=GIRTH, depth=GIRTH, levels=LEVELS),
        chamber("nook", HAND, "sleeping", "library", "workshop"),
        Maybe(chamber("store", Choice("west", "east", link="hand"), "pantry", "bath"), chance=0.3),
        Maybe(chamber("den", "north", "alchemy", "study", "sleeping"), chance=0.35),
    ),
    materials=Materials(palette="rootwood"),
    site=Site(margin=6, planting="garden", paving="path", trees="none", features=()),
)

if __name__ == "__main__":
    run(DESIGN)
