# A home dug into a green hill: a hall behind an arched face, and round chambers under the turf.
from hearthwright import Choice, Design, Join, Level, Materials, Maybe, Room, Site, Volume
from hearthwright.cli import run

HALL = Choice(("living", "kitchen"), ("living", "dining", "kitchen"), (Room(("living", "dining")), "kitchen"))


def chamber(name: str, side: str | Choice, *purposes: str) -> Volume:
    size = Choice(7, 9, link=name)
    join = Join("hall", side, "center", offset=Choice(-1, 0, 1))
    return Volume(
        name, shape="round", width=size, depth=size, join=join, levels=(Level((Choice(*purposes),)),)
    )


DESIGN = Design(
    "Hillside burrow",
    volumes=(
        Volume(
            "hall",
            shape=Choice("round", "octagon", "rectangle"),
            envelope="earth",
            width=Choice(13, 15),
            depth=Choice(9, 11),
            levels=(Maybe(Level(("pantry", "storage"), kind="cellar"), chance=0.25), Level(HALL, height=4)),
        ),
        chamber("bedroom", Choice("east", "west", "north", link="plan"), "sleeping"),
        Maybe(chamber("snug", Choice("west", "north", "east", link="plan"), "study", "library", "sleeping")),
        Maybe(chamber("larder", Choice("north", "east", "west", link="plan"), "pantry", "workshop", "bath")),
    ),
    materials=Materials(palette=Choice("harvest", "dune", "burgher"), trim=Choice("spruce", "dark_oak")),
    site=Site(terrain=Choice("level", "hill"), margin=3, planting="lush", trees=Choice("oak", "azalea")),
)

if __name__ == "__main__":
    run(DESIGN)
