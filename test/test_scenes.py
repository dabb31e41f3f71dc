"""Words for villages, gardens, routes, terrain and monuments."""

from pathlib import Path

import pytest

from hearthwright import (
    District,
    Garden,
    Lettering,
    Mural,
    RequestError,
    Route,
    Statue,
    Terrain,
    Village,
    from_words,
)
from hearthwright.language.scenes.composing import composition_of
from hearthwright.language.scenes.evidence import graded
from hearthwright.workshop.words.requests import Request

MEANT = {
    "a fishing village with 6 houses": Village(6, trade="fishing"),
    "pls build a 7 house vilage by the sea": Village(7, terrain=Terrain(water="coast")),
    "a village of 8 named Oak Vale, no villagers": Village(8, name="Oak Vale"),
    "a village of 3 houses with a windmill": Village(3, windmill=True),
    "a harbour": Village(trade="fishing"),
    "a road through mountains": Route(terrain=Terrain("mountains")),
    "a WELCOME sign": Lettering("WELCOME"),
    'build "a volcano" please': Terrain("volcano"),
    '"HI" in giant letters': Lettering("HI", height=24),
    "three houses": Village(3),
    "a city of 10 houses": Village(10),
    "a medieval town of 40 houses": District(40),
    "a city of 100 buildings with a cathedral": District(100, landmark="church"),
    "a hedge maze": Garden("maze"),
    "a courtyard": Garden(elements="plaza", width=33, depth=33),
    "a round 41x41 labyrinth with a gazebo in the middle": Garden(
        "maze", shape="round", width=41, depth=41, elements="gazebo"
    ),
    "a formal garden with a fountain": Garden(elements="fountain"),
    "a park with a maze, red flowers and no fountain": Garden(
        elements="maze", without="fountain", colours="red"
    ),
    "a cobblestone road connecting three towns": Route(
        sites=["Ashford", "Highcombe", "Millbrook"], paving="stone"
    ),
    "a road between Rye and Ely, 5 wide": Route(sites=["Rye", "Ely"], width=5),
    "a dirt path through a birch forest": Route(
        paving="path", terrain=Terrain(planting="forest", trees="birch")
    ),
    "a valley with a railway": Route("railway", terrain=Terrain("hills")),
    "a rose garden": Garden(elements="parterre", colours="red"),
    "a fountain": Garden(elements="fountain", width=33, depth=33),
    "a knight statue on a hill": Statue(form="figure", terrain=Terrain(water="none")),
    'the words "Happy Birthday" in pink wool': Lettering("Happy Birthday", material="pink_wool"),
    "a sign: Welcome to Oakvale": Lettering("Welcome to Oakvale"),
    "my name STEVE in gold": Lettering("STEVE", material="gold"),
    "a small harbour town": District(16, terrain=Terrain(water="coast")),
    "a fjord": Terrain("mountains", water="coast"),
    "a sandy beach": Terrain("plains", water="coast", climate="tropical", planting="sparse", relief=5),
    "a volcano": Terrain("volcano"),
    "a desert": Terrain(climate="desert", water="none"),
    "snowy mountains 90 blocks high with pine trees": Terrain(
        "mountains", climate="snowy", relief=90, trees="spruce"
    ),
    "a railway through the hills": Route("railway", terrain=Terrain("hills")),
    "a gravel road from Greenhill to the mill via Port Royal": Route(
        sites=["Greenhill", "Port Royal", "Mill"], paving="gravel"
    ),
    'a sign that says "WELCOME"': Lettering("WELCOME"),
    "a sign saying “my house, no entry” in red wool": Lettering("my house, no entry", material="red_wool"),
    "write HELLO in gold, 12 blocks tall": Lettering("HELLO", material="gold", height=12),
    "a bronze statue of a knight inscribed 'For Steve'": Statue(
        form="figure", material="bronze", inscription="For Steve"
    ),
}


def source(text, **options):
    return Request.of(text, model="none", **options).source()


@pytest.mark.parametrize("text", MEANT)
def test_words_give_exactly_what_they_say(text):
    found = source(text)
    assert composition_of(found.scene, 0) == MEANT[text]
    assert found.reading.understood
    assert not found.reading.unused


@pytest.mark.parametrize(
    "text",
    [
        "a house with a garden",
        "a village house",
        '"stone cottage"',
        "a mountain cabin",
        "a town house",
        'an inn called "The Maze"',
    ],
)
def test_a_house_stays_a_house(text):
    assert not source(text).is_composition()


@pytest.mark.parametrize(
    ("text", "unused"),
    [
        ("mountains with a waterfall", "waterfall"),
        ("a village with a moat", "moat"),
        ("a village without a well", "without well"),
        ("a walled town", "walled"),
        ("a village with a big church", "big (church)"),
        ("a maze with a minotaur", "minotaur"),
    ],
)
def test_words_that_change_nothing_are_told_of(text, unused):
    assert source(text).reading.unused == (unused,)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("a mural", "--picture"),
        ("a sign", "Quote the words"),
        ("giant pikachu statue", "3D model"),
        ("a zoo", "A model can try"),
        ("an iron farm", "A model can try"),
        ("a city of 900 houses", "2 to 200"),
        ("a 500x500 maze", "128"),
    ],
)
def test_a_refusal_says_what_would_do(text, advice):
    with pytest.raises(RequestError, match=advice):
        from_words(text)


def test_a_picture_is_a_murals_and_needs_no_model():
    found = source("pixel art 20 wide in wool, dithered", picture=Path("a.png"))
    assert composition_of(found.scene, 0) == Mural("a.png", width=20, blocks="wool", dither=True)
    with pytest.raises(RequestError, match="needs a model"):
        source("a village", picture=Path("a.png"))


def test_a_style_and_its_materials_reach_every_building():
    village = composition_of(source("a desert village of 2 brick houses and a smithy").scene, 0)
    assert (village.houses, village.terrain.climate, village.materials.wall) == (3, "desert", "brick")
    assert [each.name for each in village.designs] == ["Desert smithy", "Desert house", "Desert cottage"]


def test_a_fishing_village_is_graded_on_its_blocks():
    made = from_words("a fishing village with 2 houses")
    assert made.report.ok
    assert made.features == {"2 buildings": True, "water": True, "jetty": True}
    assert made.design == Village(2, trade="fishing")
    grade = graded(["3 buildings", "rails"], made.build, minimum=0.7, require_features=True)
    assert (grade.ok, set(grade.features.values())) == (False, {False})
