"""A coaching inn: a jettied taproom range, and two wings that enclose a paved court."""

from hearthwright import Attachment, Choice, Design, Entrance, Join, Level, Materials, Maybe, Roof, Site, Volume
from hearthwright.cli import run

TAPROOM = Level(("tavern", "kitchen", Maybe("pantry")), walls="masonry", height=5)
CHAMBERS = Level(("sleeping", "sleeping", "sleeping", Choice("bath", "study"), Maybe("library")), walls="half_timber", height=4)

DESIGN = Design(
    "Courtyard inn",
    volumes=(
        Volume("inn", width=Choice(23, 25), depth=9, levels=(TAPROOM, CHAMBERS),
               roof=Roof(kind=Choice("gable", "half_hip"), pitch=1.5, cupola=Choice(True, False))),
        Volume("lodgings", width=7, depth=Choice(9, 11), walls="half_timber",
               join=Join("inn", "south", Choice("front", "back", link="hand")),
               levels=(Level(Choice("dining", "living")), Level("sleeping")), roof=Roof(kind="gable", ridge="z", pitch=1.5)),
        Volume("stores", width=7, depth=Choice(9, 11), walls="framed",
               join=Join("inn", "south", Choice("back", "front", link="hand")),
               levels=Level(Choice("storage", "workshop")), roof=Roof(kind=Choice("gable", "half_hip"), ridge="z")),
    ),
    entrance=Entrance(volume="inn", align="center"),
    attachments=(Attachment("porch", "inn", side="south", width=5), Maybe(Attachment("lean_to", "stores"))),
    materials=Materials(palette=Choice("burgher", "harvest", "merchant", weights=(2, 1, 1))),
    site=Site(paving="yard", trees="oak", features=("well", "cart")),
)

if __name__ == "__main__":
    run(DESIGN)
