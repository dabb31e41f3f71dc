"""A timber farmhouse under a steep red roof, on a working plot with fields, a well and a windmill."""

from hearthwright import Attachment, Between, Choice, Design, Feature, Join, Level, Materials, Maybe, Roof, Site, Volume
from hearthwright.cli import run

GROUND = Level(("living", "kitchen", Maybe("pantry", chance=0.3)), height=5)
LOFT = Level(("sleeping", Maybe(Choice("storage", "sleeping"))), kind="loft", height=2)

DESIGN = Design(
    "Red-roof farmstead",
    volumes=(
        Volume("house", width=Choice(13, 15), depth=9, levels=(GROUND, LOFT), walls=Choice("framed", "half_timber"), chimney=True,
               roof=Roof(kind="gable", pitch=1.5, profile=Choice("straight", "bellcast", "gambrel", weights=(3, 2, 1)),
                         dormers=Between(1, 3), cupola=Choice(True, False))),
        Maybe(Volume("barn", width=7, depth=7, levels=Level(Choice("workshop", "storage")),
                     join=Join("house", Choice("north", "east", "west")),
                     roof=Roof(kind=Choice("gable", "half_hip"), pitch=1)), chance=0.7),
    ),
    attachments=(Attachment("porch", "house", cover="roof"), Attachment("lean_to", "house")),
    materials=Materials(palette="red_farm"),
    site=Site(margin=3, paving="path", trees="oak", boundary="fence", features=(
        "well", "windmill", Feature("field", crop="wheat"), Feature("field"), Maybe(Choice("field", "pen")),
    )),
)

if __name__ == "__main__":
    run(DESIGN)
