"""Sandstone cubes at three heights, with roof terraces, a shaded arcade and a small dome."""

from hearthwright import Attachment, Choice, Design, Join, Level, Materials, Maybe, Roof, Site, Volume
from hearthwright.cli import run

UPSTAIRS = Level("sleeping", overhang=-4, overhang_sides=Choice("east", "west", link="hand"))

DESIGN = Design(
    "Desert house",
    volumes=(
        Volume("house", width=13, depth=9, walls="plaster", chimney=False, roof=Roof(kind=Choice("terrace", "flat")),
               levels=(Level(("living", "dining")), UPSTAIRS)),
        Volume("kitchen", width=7, depth=7, levels=Level("kitchen"), roof=Roof(kind="flat"),
               join=Join("house", Choice("east", "west", link="hand"), Choice("front", "back"), offset=-2)),
        Maybe(Volume("tower", shape="round", width=Choice(7, 9, link="girth"), depth=Choice(7, 9, link="girth"),
                     roof=Roof(kind="dome", pitch=Choice(1, 1.5)),
                     levels=(Level(Choice("bath", "pantry")), Level("library"), Level("study")),
                     join=Join("house", "north", Choice("front", "back"), offset=-2)), chance=0.85),
    ),
    attachments=(Attachment("loggia", "house", side="south", cover="none"), Attachment("pergola", "kitchen", level=1)),
    materials=Materials(palette="dune", base="adobe", wall=Choice("pale_stone", "whitewash"), trim="pale_stone",
                        roof=Choice("copper", "prismarine_bricks"), joinery="warped", floor="birch"),
    site=Site(soil="sand", paving="yard", planting="sparse", trees="palm", features=(Choice("well", "pool"), Maybe("stall"))),
)

if __name__ == "__main__":
    run(DESIGN)
