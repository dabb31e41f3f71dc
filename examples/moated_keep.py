"""A battlemented keep with corner towers, behind a moat and its bridge."""

from hearthwright import Choice, Design, Entrance, Join, Level, Materials, Maybe, Roof, Site, Volume
from hearthwright.cli import run

UNDERCROFT = Level(("hall", "kitchen", "armoury"), walls="arcade")
FLOORS = (UNDERCROFT, Level(("living", "dining")), Level(("sleeping", Choice("study", "library"))))


def tower(name: str, side: str, align: str) -> Volume:
    hoarding = Level("study", walls="half_timber")
    levels = (Level("storage", walls="arcade"), Level(Choice("armoury", "sleeping"), repeat=3), hoarding)
    return Volume(name, shape=Choice("round", "octagon", link="towers"), width=7, depth=7, levels=levels,
                  join=Join("keep", side, align, offset=-2), roof=Roof(kind=Choice("spire", "battlement", weights=(2, 1))))


DESIGN = Design(
    "Moated keep",
    volumes=(
        Volume("keep", width=Choice(15, 17), depth=13, walls="masonry", levels=FLOORS,
               roof=Roof(kind=Choice("battlement", "hip", weights=(2, 1)))),
        tower("west tower", "west", "back"),
        tower("east tower", "east", Choice("back", "front")),
        Volume("gate", width=5, depth=5, join=Join("keep", "south", "center", sink=1), roof=Roof(kind="battlement"),
               levels=(Level("hall"), Level("hall"))),
        Maybe(Volume("chapel", width=7, depth=7, levels=Level("library"), join=Join("keep", "north", "center"),
                     roof=Roof(kind="gable", pitch=1.5))),
    ),
    entrance=Entrance(volume="gate"),
    attachments=(),
    materials=Materials(palette="merchant", base="dark_stone", wall="stone", roof=Choice("copper", "tile", "red_tile"),
                        trim="dark_stone",
                        accent=Choice("red", "blue")),
    site=Site(margin=2, paving="stone", planting="sparse", trees="none", features=(Maybe("well"), "moat")),
)

if __name__ == "__main__":
    run(DESIGN)
