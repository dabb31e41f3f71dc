"""Users' components are placed, kept clear and checked like our own."""

import pytest

from hearthwright import Attachment, Design, DesignError, Feature, Level, Site, Volume, generate, validate
from hearthwright.extension import Component


class Shrine(Component):
    def draw(self, drawing):
        drawing.place(range(drawing.width), 0, range(drawing.depth), drawing.material("base"))
        drawing.place(1, 1, 0, "gold_block")
        drawing.place(1, 1, 1, drawing.material("roof", "stairs", facing="north"))
        drawing.keep_clear(1, 2, 0)


class VisitedShrine(Shrine):
    def draw(self, drawing):
        super().draw(drawing)
        drawing.need_access(1, 1, drawing.depth - 1)


def home(attachments=(), features=()):
    house = Volume("house", width=11, depth=9, levels=Level(height=5))
    return Design("Home", volumes=house, attachments=attachments, site=Site(features=features))


def record(build):
    return next(part for part in build.layout.components if part.kind == "mine:shrine")


def gold(build):
    (cell,) = zip(*build.map(lambda state: state.name == "gold_block").nonzero(), strict=True)
    return tuple(map(int, cell))


@pytest.mark.parametrize(("side", "behind"), [("north", "south"), ("east", "west"), ("west", "east")])
def test_an_attachment_is_turned_to_its_wall(side, behind):
    design = home(attachments=Attachment("mine:shrine", "house", side=side))
    build = generate(design, components={"mine:shrine": Shrine})
    assert validate(build).ok
    x, y, z = gold(build)
    dx, dz = {"north": (0, -1), "east": (1, 0), "west": (-1, 0)}[side]
    assert build[x + dx, y, z + dz].get("facing") == behind


def test_a_feature_takes_the_stated_size_and_its_rules_are_checked():
    build = generate(
        home(features=Feature("mine:shrine", width=5, depth=4)), components={"mine:shrine": VisitedShrine}
    )
    assert validate(build).ok
    (x0, _, z0), (x1, _, z1) = record(build).box
    assert {x1 - x0 + 1, z1 - z0 + 1} == {4, 5}
    cluttered = build.edited({record(build).clear[0]: "stone"})
    assert "clearance" in {finding.rule for finding in validate(cluttered).findings}
    walled_up = build.edited(
        {(x, y + rise, z): "stone" for x, y, z in record(build).access for rise in (0, 1)}
    )
    assert "reach" in {finding.rule for finding in validate(walled_up).findings}


def drawing_that(action):
    return type("Faulty", (Component,), {"draw": lambda self, drawing: action(drawing)})


@pytest.mark.parametrize(
    ("component", "message"),
    [
        (drawing_that(lambda d: d.place(3, 0, 0, "stone")), "outside its 3x3 drawing"),
        (drawing_that(lambda d: d.place(0, 0, 0, "ston")), "Did you mean 'stone'"),
        (drawing_that(lambda d: d.place(0, 0, 0, "stone[")), "not a block state"),
        (drawing_that(lambda d: d.material("rof")), "Did you mean 'roof'"),
        (drawing_that(lambda d: d.material("roof", "stair")), "Did you mean 'stairs'"),
        (drawing_that(lambda d: None), "draws nothing"),
        (Shrine(), "not a component class"),
        (Component, "not a component class"),
    ],
)
def test_a_faulty_component_is_named(component, message):
    with pytest.raises(DesignError, match=message):
        generate(home(attachments=Attachment("mine:shrine", "house")), components={"mine:shrine": component})


def test_a_kind_without_a_component_is_refused():
    with pytest.raises(DesignError, match="mine:shrine"):
        generate(home(attachments=Attachment("mine:shrine", "house")))
