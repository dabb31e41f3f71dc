"""A fishing cabin on posts over shallow water, with a railed deck and a mooring."""

from hearthwright import Attachment, Choice, Design, Join, Level, Materials, Maybe, Roof, Room, Site, Volume
from hearthwright.cli import run

ROOMS = Choice(
    (Room(("fishing", "sleeping")),),
    (Room(("fishing", "sleeping", "living")),),
    ("fishing", "sleeping"),
)

DESIGN = Design(
    "Stilt water cabin",
    volumes=(
        Volume("cabin", width=Choice(7, 9, link="turn"), depth=Choice(9, 7, link="turn"),
               base="stilts", elevation=3, levels=Level(ROOMS, height=5),
               roof=Roof(kind="gable", pitch=0.5, overhang=2)),
        Maybe(Volume("store", width=5, depth=5, levels=Level(Choice("storage", "workshop", "pantry"), height=4),
                     join=Join("cabin", Choice("north", "west"), "center"), roof=Roof(kind=Choice("gable", "hip"), pitch=0.5)),
              chance=0.7),
    ),
    attachments=(Attachment("deck", "cabin"), Maybe(Attachment("bay", "cabin"), chance=0.25)),
    materials=Materials(palette="marsh", roof=Choice("oak", "tile", "thatch", "copper")),
    site=Site(terrain="water", trees="willow", features=("jetty",)),
)

if __name__ == "__main__":
    run(DESIGN)
