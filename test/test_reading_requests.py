"""The reader of requests, on what players type."""

import random
import subprocess
import sys
from typing import get_args

import pytest

from hearthwright.blocks.families import COLOURS
from hearthwright.blocks.registry import registry
from hearthwright.design.materials import check_material
from hearthwright.language import brief as words
from hearthwright.language.reading import Kind, UnknownSubjectError, read, read_phrases
from hearthwright.language.reading.vocabulary import vocabulary
from hearthwright.model.errors import RequestError
from hearthwright.model.purposes import PURPOSES


def said(reading):
    """The brief as a set of `field=value`, with one for each item of a list."""
    found = set()
    for name, value in reading.to_dict()["brief"].items():
        for item in value if isinstance(value, list) else [value]:
            found.add(f"{name}={':'.join(map(str, item.values())) if isinstance(item, dict) else item}")
    return found - {"purpose=house"}


def rows(table):
    return [tuple(map(str.strip, line.split("=>"))) for line in table.strip().splitlines()]


BRIEFS = """
oak house 10x10 => width=10 depth=10 finishes=main:oak
thatched hut => purpose=hut finishes=roof:thatch
house with a copper dome => roof=dome finishes=roof:copper
greenhouse => walls=glass storeys=1 finishes=roof:glass
greenhouse with a slate roof => walls=glass storeys=1 finishes=roof:slate
a house for our server, like a stone fort => purpose=castle finishes=main:stone
house with 5 rooms => room_count=5
three-storey house with two rooms a floor => storeys=3 rooms_a_floor=2
inn with 5 rooms => purpose=inn rooms=sleeping:5
house with balconies => features=balcony:2
house with a hedge round it => features=hedge
house with somewhere to stash things => rooms=storage:1
hut, no need for windows => purpose=hut
12 by 9 cabin => purpose=cabin width=12 depth=9
house 15x10x12 => width=15 height=10 depth=12
house 10x10x5 => width=10 depth=10 height=5
house width 10 depth 12 height 9 => width=10 depth=12 height=9
twenty-five blocks tall tower => purpose=tower height=25
tall 3 bedroom house => storeys=3 rooms=sleeping:3
2-story house => storeys=2
a bungalow with a couple of chests => storeys=1 furniture=chest:2
3 bed 2 bath => rooms=sleeping:3 rooms=bath:2
4br house => rooms=sleeping:4
house with 3 beds => furniture=bed:3
house. bedrooms: 3, chests x4 => rooms=sleeping:3 furniture=chest:4
house for me and 2 friends => furniture=bed:3
house with a roof of slate => finishes=roof:slate
house, the roof should be copper => finishes=roof:copper
house, walls made of birch and a dark oak roof => finishes=wall:birch finishes=roof:dark_oak
house walls birch roof slate => finishes=wall:birch finishes=roof:slate
house with oak and stone walls => finishes=wall:oak finishes=wall:stone
house with walls and roof of spruce => finishes=wall:spruce finishes=roof:spruce
cobblestone for the walls, small house => size=small finishes=wall:cobblestone
house with a cobblestone base => finishes=base:cobblestone
stone base => finishes=main:stone
small red roof house => size=small tints=roof:red
house with light grey concrete walls => finishes=wall:light_gray_concrete
house of minecraft:mud_bricks => finishes=main:mud_bricks
house with a roof made of dark oak stairs => finishes=roof:dark_oak
modern glass skyscraper => purpose=skyscraper styles=modern walls=glass
house with a glass roof => finishes=roof:glass
house with two chests in the workshop => rooms=workshop:1 furniture=chest:2:workshop
house, a loom and a bell in the hall => rooms=hall:1 furniture=loom:1:hall furniture=bell:1:hall
house with enchanting and brewing => furniture=enchanting_table:1 furniture=brewing_stand:1
house with wheat and carrot fields => features=field:wheat features=field:carrots
house with cherry trees => features=trees:cherry
house with a porch on the east, facing north => facing=north features=porch:east
east-facing house with back porch => facing=east features=porch:west
house by the lake => terrain=shore
house over water => terrain=water
castle on a mountain => purpose=castle terrain=hill
mountain with a castle on top => purpose=castle terrain=hill
castle with towers and moat => purpose=castle parts=tower:True features=moat
house with two round towers with pointed roofs => parts=tower:2:round:spire
house with spiral staircase => stair=spiral
house with a tower => parts=tower
tower with a spire => purpose=tower roof=spire
garden shed => purpose=hut
house with a garden => features=garden
library => purpose=library
house with a library => rooms=library:1
a house that looks like a castle => purpose=castle
not a castle, a cottage => purpose=cottage
something cozy => styles=cosy
house, nothing copper => avoid=copper
house without a balcony or chimney but with a porch => without=balcony without=chimney features=porch
house with no porch, balcony or chimney => without=porch without=balcony without=chimney
house with no porch, red roof => without=porch tints=roof:red
house with no porch and a balcony => without=porch features=balcony
I don\u2019t want a house with a porch => without=porch
house, don't forget the chimney => features=chimney
porchless house w/o chimney => without=porch without=chimney
house, a porch is not needed => without=porch
copper-free house => avoid=copper
a house, not too big => size=medium
small house, not too big => size=small
house with no upstairs => storeys=1
!build smol house w/ red roof n garden pls => size=small tints=roof:red features=garden
BUILD ME A HUGE CH\u00c2TEAU!!! \U0001f3f0 => purpose=palace size=huge
medeival hosue with chimny and balcny => styles=medieval features=chimney features=balcony
biiiig oakhouse => size=large finishes=main:oak
"""

KINDS = """
village house => house
the village needs a blacksmith => house
a fishing village with 6 houses => village
3 houses => village
40 houses => city
Eiffel Tower => landmark
underwater base => landmark
iron farm => machine
automatic wheat farm => machine
statue of a castle => monument
house boat => monument
a horse => monument
a single block of stone => monument
a garden with a shed => garden
a road to my house => transit
volcano => terrain
"""


@pytest.mark.parametrize(("text", "expected"), rows(BRIEFS))
def test_a_request_gives_exactly_what_it_says(text, expected):
    reading = read(text)
    assert said(reading) == set(expected.split())
    assert reading.understood
    assert not (reading.unused or reading.lacking or reading.unknown_blocks)


@pytest.mark.parametrize(("text", "kind"), rows(KINDS))
def test_a_request_is_routed_with_its_text(text, kind):
    reading = read(text)
    assert (reading.kind, reading.text, reading.buildable) == (kind, text, kind == "house")


def test_a_refusal_offers_a_model_only_where_a_blueprint_could_help():
    assert "--model" in str(read("pirate ship").refusal())
    assert "--model" not in str(read("iron farm").refusal())


@pytest.mark.parametrize(
    "text",
    [
        "asdf qwer",
        "mouse",
        "flower",
        "a towel",
        "una casa con jard\u00edn",
        "\u0434\u043e\u043c",
        "a fence for my house",
    ],
)
def test_what_names_no_building_is_not_given_one(text):
    with pytest.raises(UnknownSubjectError):
        read(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "does not say"),
        ("pls \U0001f3e0", "does not say"),
        pytest.param("house " * 100_000, "Shorten", id="too long"),
        ("house, no porch, with a porch", "'no porch' and 'porch'"),
        ("small huge house", "'small' and 'huge'"),
        ("10x10 house 12x12", "both"),
        ("house with a red roof and a blue roof", "both"),
        ("copper roof house, no copper", "both"),
        ("house with 100 bedrooms", "at most 24"),
        ("0x0 house", "above 0"),
    ],
)
def test_a_bad_request_is_told_why(text, message):
    with pytest.raises(RequestError, match=message):
        read(text)


def test_what_had_no_effect_is_named():
    reading = read("please build a quirky house of unobtainium with a ruby roof, a garage and a big porch")
    assert said(reading) == {"features=porch"}
    assert reading.unused == ("quirky", "big")
    assert reading.lacking == ("garage",)
    assert reading.unknown_blocks == ("unobtainium", "ruby")


def test_rooms_in_one_place_are_not_the_count_of_all_and_a_shell_is_still_a_house():
    reading = read("a shell of a house with 2 rooms upstairs")
    assert (reading.brief.room_count, reading.lacking) == (None, ("shell of",))
    assert "2 rooms" in reading.unused


def test_an_english_word_is_not_mended_into_another():
    assert said(read("castle with a boat and a mote")) == {"purpose=castle"}


def test_phrases_need_no_subject():
    reading = read_phrases("add a tower, slate roof, no porch")
    assert reading.brief.model_fields_set == {"parts", "finishes", "without"}


def test_the_vocabulary_covers_the_brief_and_means_nothing_else():
    values = {}
    for senses in vocabulary().exact.values():
        for sense, value in senses.items():
            values.setdefault(sense, set()).add(value)
    closed = {
        "building": words.Purpose, "style": words.Style, "size": words.Size, "plan": words.Plan,
        "stair": words.Stair, "feature": words.FeatureName, "facing": words.Side,
    }  # fmt: skip
    for sense, allowed in closed.items():
        assert values[sense] >= set(get_args(allowed)) - {"l"}, sense
        assert values[sense] <= set(get_args(allowed)), sense
    assert values["kind"] | {"house"} == set(get_args(Kind))
    assert values["room"] == set(PURPOSES)
    assert values["colour"] == {*COLOURS, "dark", "light"}
    assert values["furniture"] - {"bed"} <= registry().names
    assert {check_material(name) for name in values["material"]} == values["material"]


def test_any_jumble_of_known_words_is_read_or_refused():
    by_sense = {"marks": [",", ".", "3", "0", "12"]}
    for phrase, senses in vocabulary().exact.items():
        for sense in senses:
            by_sense.setdefault(sense, []).append(" ".join(phrase))
    dice, groups, built = random.Random(0), list(by_sense.values()), 0
    for _ in range(500):
        text = " ".join(["house", *(dice.choice(dice.choice(groups)) for _ in range(dice.randint(1, 8)))])
        try:
            built += read(text).buildable
        except RequestError as error:
            assert error.remedy
    assert built > 250


def test_reading_loads_no_numerical_library():
    code = (
        "import sys; from hearthwright.language.reading import read; read('oak house, no copper');"
        "sys.exit('scipy' in sys.modules or 'numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_what_it_is_made_of_comes_before_a_material_that_only_describes():
    finishes = read("nether themed house made of blackstone and oak").brief.finishes
    assert [finish.material for finish in finishes] == ["blackstone", "oak", "nether_bricks"]
