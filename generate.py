"""A timber-framed cottage with a workshop wing. `python generate.py` writes output.litematic from seed 0."""

from hearthwright import Attachment, Choice, Design, Join, Level, Materials, Roof, Site, Volume
from hearthwright.cli import run

DESIGN = Design(
    "Joiner's cottage",
    volumes=(
        Volume(
            "house",
            width=Choice(15, 17),
            depth=Choice(9, 11),
            levels=(Level(("living", "kitchen")), Level(("sleeping", "study"))),
            roof=Roof(ridge="x", pitch=1.0),
        ),
        Volume(
            "shop",
            width=7,
            depth=Choice(7, 9),
            join=Join("house", "south", Choice("front", "back")),
            levels=(Level(("workshop",)),),
            roof=Roof(ridge="z", pitch=1.0),
        ),
    ),
    materials=Materials(wall="plaster", frame=Choice("spruce", "dark_oak"), roof="slate"),
    site=Site(margin=4, planting="garden"),
    attachments=(Attachment("porch", "house", width=5, depth=3),),
)

if __name__ == "__main__":
    run(DESIGN)
