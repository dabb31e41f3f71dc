"""A round stone tower whose timbered top rooms swell out under a spire, with a cottage at its foot."""

from hearthwright import Attachment, Between, Choice, Design, Join, Level, Materials, Maybe, Roof, Site, Volume
from hearthwright.cli import run

SHAFT = (Level("hall", walls="masonry"), Level(Choice("library", "storage"), walls="masonry", repeat=Between(2, 3)))
CROWN = (Level("alchemy", walls="half_timber", overhang=1), Maybe(Level(Choice("study", "sleeping"), walls="half_timber")))

DESIGN = Design(
    "Wizard's tower",
    volumes=(
        Volume("tower", shape=Choice("round", "octagon"), width=9, depth=9, stair="spiral",
               levels=(*SHAFT, *CROWN), roof=Roof(kind="spire", pitch=Choice(2, 2.5), profile="bellcast")),
        Volume("cottage", width=9, depth=7, walls="half_timber", chimney=True,
               join=Join("tower", Choice("east", "west", link="hand"), "center"),
               levels=(Level(Choice("kitchen", "living")), Level("sleeping", kind="loft")),
               roof=Roof(kind=Choice("gable", "half_hip"), pitch=1.5)),
        Maybe(Volume("still", width=7, depth=7, levels=Level(Choice("pantry", "workshop")), walls="masonry",
                     join=Join("cottage", "north", Choice("back", "front", link="hand")))),
    ),
    attachments=(Maybe(Attachment("balcony", "tower", level=3), chance=0.7),),
    materials=Materials(palette="verdigris", base="stone", roof=Choice("copper", "warped", "dark_prismarine")),
    site=Site(terrain=Choice("level", "slope"), trees=Choice("azalea", "spruce"), features=(Choice("pond", "garden"),)),
)

if __name__ == "__main__":
    run(DESIGN)
