"""A timber storey on braced posts round a recessed stone core, under a very steep roof."""

from hearthwright import Attachment, Between, Choice, Design, Join, Level, Materials, Maybe, Roof, Site, Volume
from hearthwright.cli import run

CORE = Level(Choice("hall", "workshop", "storage"), walls="masonry", height=6)
MAIN = Level(("living", "kitchen", Maybe(Choice("study", "dining"))), walls="half_timber", overhang=2, height=5)
LOFT = Level(("sleeping", Maybe(Choice("library", "sleeping"))), kind="loft")

DESIGN = Design(
    "Stilted manor",
    volumes=(
        Volume("manor", width=Choice(9, 11), depth=7, levels=(CORE, MAIN, LOFT),
               roof=Roof(kind="gable", pitch=2, profile="bellcast", dormers=Between(2, 4), cupola=True)),
        Maybe(Volume("annexe", width=7, depth=7, join=Join("manor", "north", Choice("front", "back"), offset=1),
                     levels=(Level(Choice("pantry", "workshop"), walls="masonry"), Level(Choice("bath", "study"), height=4)),
                     roof=Roof(kind="gable", pitch=1.5)), chance=0.4),
    ),
    attachments=(Attachment("balcony", "manor", level=1), Maybe(Attachment("bay", "manor", level=1))),
    materials=Materials(palette="verdigris", base="stone", roof=Choice("copper", "red_tile", "dark_prismarine")),
    site=Site(planting="garden", trees=Choice("spruce", "azalea", "cherry")),
)

if __name__ == "__main__":
    run(DESIGN)
