# A home in a huge old stump: a round hall, chambers among the roots, and rooms up the trunk.
from hearthwright import Choice, Design, Join, Level, Materials, Maybe, Room, Site, Volume
from hearthwright.cli import run

HEARTH = Choice(
    ("living", "kitchen"), (Room(("living", "kitchen")),), (Room(("living", "dining")), "kitchen")
)


def chamber(name: str, side: str | Choice, *purposes: str) -> Volume:
    size = Choice(7, 9, link=name)
    join = Join("hall", side, "center", offset=Choice(-2, 0, 2), sink=1)
    return Volume(
        name, shape="round", width=size, depth=size, join=join, levels=(Level((Choice(*purposes),)),)
    )


DESIGN = Design(
    "Root house",
    volumes=(
        Volume(
            "hall",
            shape="round",
            envelope="roots",
            width=Choice(11, 13, link="girth"),
            depth=Choice(11, 13, link="girth"),
            levels=(
                Maybe(Level((Choice("storage", "pantry"),), kind="cellar"), chance=0.25),
                Level(HEARTH, height=4),
                Level(("sleeping",), overhang=Choice(-2, -2, link="girth")),
                Maybe(Level((Choice("study", "library", "alchemy"),)), chance=0.4),
            ),
        ),
        Maybe(
            chamber("nook", Choice("east", "west", link="hand"), "sleeping", "library", "workshop"),
            chance=0.75,
        ),
        Maybe(
            chamber("store", Choice("west", "east", link="hand"), "pantry", "storage", "bath"), chance=0.35
        ),
        Maybe(chamber("den", "north", "alchemy", "study", "sleeping"), chance=0.35),
    ),
    materials=Materials(palette="rootwood"),
    site=Site(margin=4, planting="lush", paving="path", trees="none"),
)

if __name__ == "__main__":
    run(DESIGN)
