"""Glazed white boxes that step down a slope, with a cantilever, roof terraces and a pool."""

from hearthwright import Attachment, Choice, Design, Join, Level, Materials, Maybe, Roof, Room, Site, Volume
from hearthwright.cli import run

LIVING = Level((Room(("living", "dining")), "kitchen"), walls="glass", height=5)
BEDROOMS = Level(("sleeping", Choice("bath", "study")), height=4,
                 overhang=Choice(2, 3), overhang_sides=Choice("west", "east", link="hand"))

DESIGN = Design(
    "Modern hillside house",
    volumes=(
        Volume("house", width=Choice(13, 15), depth=9, levels=(LIVING, BEDROOMS), roof=Roof(kind="flat"), chimney=False),
        Volume("studio", width=Choice(7, 9), depth=9, walls="glass", roof=Roof(kind="terrace"), chimney=False,
               join=Join("house", Choice("east", "west", link="hand"), "back", offset=Choice(-3, -4)),
               levels=Level(Choice("study", "library", "sleeping"), height=5)),
        Maybe(Volume("core", width=7, depth=7, chimney=False, roof=Roof(kind="flat"),
                     join=Join("house", "north", Choice("front", "back"), offset=1),
                     levels=(Level("bath"), Level("sleeping"), Maybe(Level("study")))), chance=0.7),
    ),
    attachments=(Attachment("deck", "house", side="south"), Maybe(Attachment("pergola", "studio", level=1), chance=0.7)),
    materials=Materials(palette="modern"),
    site=Site(terrain="slope", downhill="south", fall=3, paving="stone", trees=Choice("birch", "cherry"), features=("pool",)),
)

if __name__ == "__main__":
    run(DESIGN)
