"""A tall, narrow brick house over a shop, with a bay window and a walled back garden."""

from hearthwright import Attachment, Choice, Design, Join, Level, Materials, Maybe, Roof, Site, Volume
from hearthwright.cli import run

LEVELS = (
    Level(("shop", Maybe("storage")), walls="arcade", height=5),
    Level(("living", Choice("dining", "library"))),
    Maybe(Level(("sleeping", "bath"))),
    Level(("sleeping", Maybe("study")), kind="loft"),
)

DESIGN = Design(
    "Brick townhouse",
    volumes=(
        Volume("house", width=9, depth=13, levels=LEVELS, stair=Choice("u", "l", "straight"), chimney=True,
               roof=Roof(kind=Choice("gable", "half_hip"), ridge="z", profile=Choice("gambrel", "straight"), dormers=2)),
        Volume("scullery", width=7, depth=7, walls="masonry", levels=Level("kitchen"),
               join=Join("house", "north", Choice("front", "back")), roof=Roof(kind=Choice("terrace", "shed", "gable"))),
    ),
    attachments=(Attachment(Choice("bay", "balcony"), "house", side="south", level=1), Maybe(Attachment("bay", "house"))),
    materials=Materials(palette="redbrick"),
    site=Site(margin=2, paving="stone", boundary=Choice("wall", "hedge"), trees="cherry", features=("garden",)),
)

if __name__ == "__main__":
    run(DESIGN)
