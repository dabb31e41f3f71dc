"""A merchant's house: timber over an arched stone undercroft, with a tower and a stall."""

from hearthwright import Attachment, Between, Choice, Design, Entrance, Join, Level, Materials, Maybe, Roof, Site, Volume
from hearthwright.cli import run

UNDERCROFT = Level(("shop", "storage"), walls="arcade", height=5)
HALL = Level(("living", Choice("kitchen", "dining")), walls="half_timber", overhang=1, height=5)
ATTIC = Level(("sleeping", Maybe(Choice("study", "sleeping"))), kind="loft")
WING = (Level(Choice("storage", "workshop"), walls="masonry"), Level(Choice("kitchen", "library")))

DESIGN = Design(
    "Merchant manor",
    volumes=(
        Volume("house", width=Choice(13, 15), depth=9, levels=(UNDERCROFT, HALL, ATTIC),
               roof=Roof(kind=Choice("gable", "half_hip", weights=(3, 1)), pitch=Choice(1.5, 2), cross_gables=Between(1, 2))),
        Volume("wing", width=7, depth=7, levels=WING, roof=Roof(kind="gable", pitch=2),
               join=Join("house", Choice("south", "north"), Choice("front", "back", link="hand"))),
        Volume("tower", width=7, depth=7, shape=Choice("octagon", "round"), stair="spiral",
               join=Join("house", Choice("east", "west", link="hand"), "back", offset=Choice(-1, -2)),
               levels=(Level("hall", walls="masonry", repeat=Between(3, 4)), Level("study", walls="half_timber")),
               roof=Roof(kind="spire")),
    ),
    entrance=Entrance(volume="house", level=1),
    attachments=(Attachment("terrace", "house", side="south", level=1),),
    materials=Materials(palette="merchant"),
    site=Site(paving="stone", trees=Choice("oak", "birch"), features=("stall", Maybe("cart"))),
)

if __name__ == "__main__":
    run(DESIGN)
