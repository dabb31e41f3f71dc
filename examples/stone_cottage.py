"""A small stone cottage under one pale gable, with a recessed door and perhaps a loft."""

from hearthwright import Attachment, Choice, Design, Entrance, Level, Materials, Maybe, Roof, Room, Site, Volume
from hearthwright.cli import run

ONE_ROOM = (Level(Room(("living", "kitchen", "sleeping")), height=5),)
WITH_LOFT = (
    Level(Choice(Room(("living", "kitchen")), Room(("dining", "kitchen")), Room(("living", "workshop"))), height=4),
    Level(Choice("sleeping", Room(("sleeping", "study")), Room(("sleeping", "storage"))), kind="loft", height=2),
)

DESIGN = Design(
    "Stone cottage",
    volumes=Volume(
        "cottage",
        width=Choice(7, 9, link="turn"),
        depth=Choice(9, 7, link="turn"),
        levels=Choice(ONE_ROOM, WITH_LOFT, weights=(1, 3), link="loft"),
        roof=Roof(kind="gable", pitch=1, cross_gables=0, dormers=Choice(0, 1, weights=(1, 3), link="loft")),
        chimney=True,
    ),
    entrance=Entrance(style="recessed"),
    attachments=(Maybe(Attachment("lean_to", "cottage"), chance=0.8), Maybe(Attachment("bay", "cottage"), chance=0.35)),
    materials=Materials(palette="fieldstone"),
    site=Site(margin=3, planting="garden", trees=Choice("oak", "birch", "azalea"), features=("woodpile",)),
)

if __name__ == "__main__":
    run(DESIGN)
