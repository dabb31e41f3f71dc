# A home dug into a green hill: a hall behind an arched face, and round chambers under the turf.
from hearthwright import Choice, Design, Join, Level, Materials, Maybe, Room, Site, Volume
from hearthwright.cli import run

SHAPE, WIDTH = Choice("round", "octagon", "rectangle"), Choice(15, 17)
EAVES, PAINT = Choice("dark_oak", "dark_stone"), Choice("red", "yellow", "lime")
PARLOUR = Choice("living", Room(("living", "dining")), Room(("living", "library")))
LEVELS = (
    Maybe(Level(("pantry", Choice("storage", "workshop")), kind="cellar"), chance=0.2),
    Level((PARLOUR, "kitchen", Maybe("dining", chance=0.25)), height=4),
)


def chamber(name: str, sides: tuple[str, ...], *purposes: str) -> Volume:
    size, levels = Choice(7, 9, link=name), (Level((Choice(*purposes),)),)
    join = Join("hall", Choice(*sides, link="plan"), "center", offset=Choice(-1, 0, 1))
    return Volume(name, shape="round", width=size, depth=size, join=join, levels=levels)


DESIGN = Design(
    "Hillside burrow",
    volumes=(
        Volume("hall", shape=SHAPE, envelope="earth", width=WIDTH, depth=Choice(9, 11), levels=LEVELS),
        chamber("bedroom", ("east", "west", "north"), "sleeping"),
        Maybe(chamber("snug", ("west", "north", "east"), "study", "alchemy", "sleeping"), chance=0.6),
        Maybe(chamber("larder", ("north", "east", "west"), "pantry", "workshop", "bath"), chance=0.6),
    ),
    materials=Materials(palette=Choice("harvest", "dune", "burgher"), frame="spruce", trim=EAVES, accent=PAINT),
    site=Site(terrain="level", margin=3, trees=Choice("oak", "cherry"), features=()),
)

if __name__ == "__main__":
    run(DESIGN)
