"""A timber storey on braced posts round a recessed stone core, under a very steep roof."""

from hearthwright import Attachment, Between, Choice, Design, Level, Materials, Maybe, Roof, Site, Volume
from hearthwright.cli import run

CORE = Level(Choice("hall", "workshop", "storage"), walls="masonry", height=5)
MAIN = Level(("living", "kitchen", Maybe(Choice("study", "dining"))), walls="half_timber", overhang=2, height=5)
LOFT = Level(("sleeping", Maybe(Choice("library", "sleeping"))), kind="loft")

DESIGN = Design(
    "Stilted manor",
    volumes=Volume(
        "manor",
        width=Choice(9, 11),
        depth=7,
        levels=(CORE, MAIN, LOFT),
        roof=Roof(kind="gable", pitch=Choice(1.5, 2), profile="bellcast", dormers=Between(2, 4), cupola=True),
    ),
    attachments=(Maybe(Attachment("balcony", "manor", level=1)), Maybe(Attachment("bay", "manor", level=1))),
    materials=Materials(palette=Choice("verdigris", "merchant", weights=(2, 1))),
    site=Site(planting="lush"),
)

if __name__ == "__main__":
    run(DESIGN)
