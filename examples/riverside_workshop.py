"""A millwright's house on a river bank: a tall stone workshop, a timber home beside it and a landing."""

from hearthwright import Attachment, Choice, Design, Join, Level, Materials, Maybe, Roof, Room, Site, Volume
from hearthwright.cli import run

FORGE = Level((Room("workshop", furnishings=("anvil", "grindstone")), Maybe("storage")), walls="masonry", height=5)
HOIST = Level(Choice("storage", "workshop"), walls="half_timber")

DESIGN = Design(
    "Riverside workshop",
    volumes=(
        Volume("works", width=9, depth=Choice(11, 13), levels=(FORGE, HOIST), chimney=True,
               roof=Roof(kind=Choice("gable", "half_hip"), ridge="z", profile=Choice("gambrel", "straight"))),
        Volume("home", width=Choice(9, 11), depth=7, walls="half_timber",
               join=Join("works", Choice("west", "east", link="bank"), Choice("front", "center")),
               levels=(Level(Room(("living", "kitchen"))), Level("sleeping", kind="loft")), roof=Roof(kind="gable", pitch=1.5)),
    ),
    attachments=(Attachment("deck", "works", side=Choice("east", "west", link="bank")), Maybe(Attachment("lean_to", "home"))),
    materials=Materials(palette=Choice("burgher", "merchant", "verdigris")),
    site=Site(terrain="shore", downhill=Choice("east", "west", link="bank"), fall=2, trees="willow",
              features=("jetty", "woodpile", Maybe("cart"))),
)

if __name__ == "__main__":
    run(DESIGN)
