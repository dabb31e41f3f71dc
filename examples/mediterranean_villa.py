"""Offset white volumes under low tiled roofs, with terraces, a loggia, a pergola and a pool."""

from hearthwright import Attachment, Choice, Design, Join, Level, Materials, Maybe, Roof, Site, Volume
from hearthwright.cli import run

TILED = Roof(kind=Choice("hip", "gable", weights=(2, 1)), pitch=0.5, overhang=1)

DESIGN = Design(
    "Mediterranean villa",
    volumes=(
        Volume("house", width=11, depth=Choice(7, 9), roof=TILED,
               levels=(Level(("living", Maybe("dining")), height=5), Level(("sleeping", Maybe("bath")), height=5))),
        Volume("kitchen", width=7, depth=Choice(7, 9), levels=Level("kitchen"), roof=Roof(kind="terrace"),
               join=Join("house", Choice("east", "west", link="hand"), "back", offset=Choice(2, 3))),
        Volume("guest", width=7, depth=7, levels=Level(Choice("sleeping", "library"), height=4), roof=TILED,
               join=Join("house", Choice("west", "east", link="hand"), "back", offset=2)),
        Maybe(Volume("belvedere", width=7, depth=7, roof=Roof(kind="hip", pitch=0.5, overhang=1),
                     levels=(Level("pantry"), Level("study")),
                     join=Join("house", "north", Choice("back", "front", link="hand"), offset=2)), chance=0.7),
    ),
    attachments=(
        Attachment("loggia", "house", side="south"),
        Attachment("pergola", "guest"),
        Attachment("terrace", "kitchen"),
    ),
    materials=Materials(palette="whitewash"),
    site=Site(paving="stone", trees="cypress", planting="garden", features=("pool",)),
)

if __name__ == "__main__":
    run(DESIGN)
