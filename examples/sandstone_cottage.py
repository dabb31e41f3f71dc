"""A broad, pale-roofed cottage on a bank, its lower floor half buried, with a stair up from a jetty."""

from hearthwright import Attachment, Choice, Design, Entrance, Join, Level, Materials, Maybe, Roof, Site, Volume
from hearthwright.cli import run

LOWER = Level((Choice("storage", "fishing"), Maybe("workshop")), kind="cellar")
LOFT = Level("sleeping", kind="loft")
UPHILL_END = Choice("front", "back", link="bank")

DESIGN = Design(
    "Sandstone cottage",
    volumes=(
        Volume("house", width=Choice(13, 15), depth=9, walls=Choice("half_timber", "framed", weights=(2, 1)),
               levels=Choice((LOWER, Level(("living", "kitchen", "sleeping"))), (LOWER, Level(("living", "kitchen")), LOFT)),
               roof=Roof(kind=Choice("gable", "half_hip", weights=(3, 1)), pitch=1)),
        Volume("entry", width=5, depth=5, join=Join("house", "south", Choice(UPHILL_END, "center"), sink=1),
               levels=Level("hall"), roof=Roof(kind="gable", ridge="z")),
    ),
    entrance=Entrance(volume="entry"),
    attachments=(Maybe(Attachment(Choice("bay", "balcony"), "house")), Maybe(Attachment("lean_to", "house"))),
    materials=Materials(palette="dune"),
    site=Site(terrain="shore", downhill=Choice("east", "west", link="bank"), fall=Choice(4, 5), features=("jetty",)),
)

if __name__ == "__main__":
    run(DESIGN)
