"""A thatched cottage that brings a component of its own: a dovecote."""

from hearthwright import Choice, Design, Feature, Join, Level, Materials, Maybe, Roof, Site, Volume
from hearthwright.cli import run
from hearthwright.extension import Component, Drawing


class Dovecote(Component):
    width = depth = 5

    def draw(self, drawing: Drawing) -> None:
        core, top = range(1, 4), drawing.random.randint(5, 6)
        drawing.place(core, range(1, 3), core, drawing.material("base"))
        drawing.place(core, range(3, top + 1), core, drawing.material("wall"))
        drawing.place(range(5), top + 1, range(5), drawing.material("trim", "slab"))
        drawing.place(core, top + 1, core, drawing.material("roof"))
        drawing.place(2, top + 2, 2, drawing.material("roof", "slab"))
        for x, z, side in (core, 0, "north"), (4, core, "east"), (core, 4, "south"), (0, core, "west"):
            drawing.place(x, 3, z, drawing.material("joinery", "trapdoor", facing=side))
            drawing.place(x, (4, 5), z, f"dark_oak_button[face=wall,facing={side}]")
        drawing.need_access(2, 1, 4)


COMPONENTS = {"garden:dovecote": Dovecote}
DESIGN = Design(
    "Dovecote cottage",
    volumes=(
        Volume("cottage", width=Choice(11, 13), depth=7, roof=Roof(kind=Choice("half_hip", "gable"), pitch=1.5),
               levels=(Level(("living", "kitchen"), height=5), Level(("sleeping", Maybe("study")), kind="loft", height=2))),
        Maybe(Volume("dairy", width=7, depth=7, levels=Level("pantry", height=4), join=Join("cottage", "north")), chance=0.7),
    ),
    materials=Materials(palette="harvest"),
    site=Site(planting="lush", trees="birch", features=(Feature("garden:dovecote", side="east"), "garden")),
)

if __name__ == "__main__":
    run(DESIGN, components=COMPONENTS)
