"""A hunters' lodge of crossed logs, with deep eaves, a long porch and a balcony in the gable."""

from hearthwright import Attachment, Choice, Design, Join, Level, Materials, Maybe, Roof, Site, Volume
from hearthwright.cli import run

HALL = Level(("living", Choice("kitchen", "dining")), height=5)
BUNKS = Level(("sleeping", Maybe(Choice("sleeping", "study"))), kind="loft", height=2)

DESIGN = Design(
    "Log lodge",
    volumes=(
        Volume("lodge", width=11, depth=Choice(13, 15), walls="log", levels=(HALL, BUNKS), chimney=True,
               roof=Roof(kind="gable", ridge="z", pitch=1, overhang=2)),
        Volume("wing", width=Choice(7, 9), depth=7, levels=Level(Choice("kitchen", "bath", "armoury")),
               join=Join("lodge", Choice("east", "west"), Choice("front", "center")), roof=Roof(kind="gable", pitch=1)),
    ),
    attachments=(Attachment("porch", "lodge", width=Choice(7, 9)), Maybe(Attachment("balcony", "lodge", side="north"))),
    materials=Materials(palette="nordic", frame="spruce_log", wall="oak", roof=Choice("slate", "red_tile", "dark_prismarine")),
    site=Site(trees="spruce", paving="gravel", features=("woodpile", Maybe("pond"))),
)

if __name__ == "__main__":
    run(DESIGN)
