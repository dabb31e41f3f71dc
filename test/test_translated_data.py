"""Signs, items, banners, heads and entities, carried between versions."""

import io

import numpy as np
import pytest
from nbtlib import Compound, parse_nbt

from hearthwright import load
from hearthwright.blocks.games import GAMES
from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import BlockState
from hearthwright.model.build import Build
from hearthwright.translation.java import translate
from hearthwright.translation.text import sign_side


def holding(block, data, version):
    grid, palette = np.zeros((1, 1, 1), np.uint16), (BlockState(block),)
    if block == "air":
        return Build(grid=grid, palette=palette, entities=(parse_nbt(data),), data_version=version)
    return Build(
        grid=grid, palette=palette, block_entities={(0, 0, 0): parse_nbt(data)}, data_version=version
    )


def held(build):
    """As written and read again, which tells a byte from an int, with the keys in order."""
    (data,), file = (*build.block_entities.values(), *build.entities), io.BytesIO()
    Compound(data).write(file)
    return typed(Compound.parse(io.BytesIO(file.getvalue())))


def typed(tag):
    if isinstance(tag, dict):
        return {key: typed(value) for key, value in tag.items()}
    return [typed(each) for each in tag] if isinstance(tag, list) else tag.snbt()


def warnings(build):
    return " ".join(note.message for note in build.notes if note.severity == "warning")


# The same data in 1.20.1, 1.21.1 and 26.1.
ALIKE = {
    "oak_sign": (
        """{front_text:{messages:['"Hé"','{"text":"b","bold":true}','""','""']}}""",
        """{front_text:{messages:['"Hé"','{"text":"b","bold":true}','""','""']}}""",
        None,
    ),
    "white_banner": (
        """{CustomName:'"Flag"',Patterns:[{Pattern:"rud",Color:14}]}""",
        """{CustomName:'"Flag"',patterns:[{pattern:"minecraft:diagonal_right",color:"red"}]}""",
        """{CustomName:"Flag",patterns:[{pattern:"minecraft:diagonal_right",color:"red"}]}""",
    ),
    "player_head": (
        """{SkullOwner:{Name:"Ann",Id:[I;1,2,3,4],Properties:{textures:[{Value:"e30="}]}}}""",
        *["""{profile:{name:"Ann",id:[I;1,2,3,4],properties:[{name:"textures",value:"e30="}]}}"""] * 2,
    ),
    "chest": (
        """{Items:[{Slot:2b,id:"minecraft:iron_sword",Count:1b,tag:{Damage:5,display:{Name:'"Sting"',
        Lore:['"Old"']},Enchantments:[{id:"minecraft:sweeping",lvl:2s}]}}]}""",
        """{Items:[{Slot:2b,id:"minecraft:iron_sword",count:1,components:{"minecraft:damage":5,
        "minecraft:custom_name":'"Sting"',"minecraft:lore":['"Old"'],
        "minecraft:enchantments":{levels:{"minecraft:sweeping_edge":2}}}}]}""",
        """{Items:[{Slot:2b,id:"minecraft:iron_sword",count:1,components:{"minecraft:damage":5,
        "minecraft:custom_name":"Sting","minecraft:lore":["Old"],
        "minecraft:enchantments":{"minecraft:sweeping_edge":2}}}]}""",
    ),
    "barrel": (
        """{Items:[{id:"minecraft:shulker_box",Count:1b,tag:{BlockEntityTag:{Items:[
        {Slot:3b,id:"minecraft:chain",Count:9b}]}}}]}""",
        """{Items:[{id:"minecraft:shulker_box",count:1,components:{"minecraft:container":[
        {slot:3,item:{id:"minecraft:chain",count:9}}]}}]}""",
        """{Items:[{id:"minecraft:shulker_box",count:1,components:{"minecraft:container":[
        {slot:3,item:{id:"minecraft:iron_chain",count:9}}]}}]}""",
    ),
    "lectern": (
        """{Book:{id:"minecraft:written_book",Count:1b,tag:{title:"T",author:"A",pages:['"One"']}}}""",
        """{Book:{id:"minecraft:written_book",count:1,components:{"minecraft:written_book_content":
        {title:"T",author:"A",pages:[{raw:'"One"'}]}}}}""",
        """{Book:{id:"minecraft:written_book",count:1,components:{"minecraft:written_book_content":
        {title:"T",author:"A",pages:[{raw:"One"}]}}}}""",
    ),
    "beacon": ("{Primary:3}", *['{primary_effect:"minecraft:haste"}'] * 2),
    "air frame": (
        """{id:"minecraft:item_frame",TileX:1,TileY:2,TileZ:3,Item:{id:"minecraft:grass",Count:1b}}""",
        """{id:"minecraft:item_frame",TileX:1,TileY:2,TileZ:3,Item:{id:"minecraft:short_grass",count:1}}""",
        """{id:"minecraft:item_frame",block_pos:[I;1,2,3],Item:{id:"minecraft:short_grass",count:1}}""",
    ),
    "air stand": (
        """{id:"minecraft:armor_stand",HandItems:[{},{}],ArmorItems:[{},{},{},
        {id:"minecraft:leather_helmet",Count:1b,tag:{display:{color:255}}}]}""",
        """{id:"minecraft:armor_stand",HandItems:[{},{}],ArmorItems:[{},{},{},
        {id:"minecraft:leather_helmet",count:1,components:{"minecraft:dyed_color":{rgb:255}}}]}""",
        """{id:"minecraft:armor_stand",equipment:{head:
        {id:"minecraft:leather_helmet",count:1,components:{"minecraft:dyed_color":255}}}}""",
    ),
    "air raft": (*['{id:"minecraft:chest_boat",Type:"bamboo"}'] * 2, '{id:"minecraft:bamboo_chest_raft"}'),
}


@pytest.mark.parametrize("case", ALIKE)
def test_data_goes_both_ways_without_loss(case):
    forms = {game: data for game, data in zip(("1.20.1", "1.21.1", "26.1"), ALIKE[case], strict=True) if data}
    for source, old in forms.items():
        for target, new in forms.items():
            made = translate(holding(case.split()[0], old, GAMES[source].data_version), target)
            assert (held(made), warnings(made)) == (typed(parse_nbt(new)), ""), (source, target)


def test_an_old_sign_gets_four_lines_of_one_type():
    old = """{Text1:'"Hi"',
    Text2:'{"text":"Go","bold":true,"clickEvent":{"action":"run_command","value":"/x"}}',
    Text3:'not json',Text4:'null',Color:"red"}"""
    made = translate(holding("oak_sign", old, 2586), "26.1")
    lines = """[{text:"Hi"},{text:"Go",bold:1b,click_event:{action:"run_command",command:"/x"}},
    {text:"not json"},{text:""}]"""
    assert held(made)["front_text"] == typed(
        parse_nbt(f'{{messages:{lines},color:"red",has_glowing_text:0b}}')
    )
    assert held(made)["back_text"]["messages"] == ['""'] * 4
    again = translate(made, "1.20.1").block_entities[0, 0, 0]["front_text"]["messages"][1]
    assert again == '{"text":"Go","bold":true,"clickEvent":{"action":"run_command","value":"/x"}}'


def test_words_on_a_sign_stay_words():
    assert list(sign_side(['{"a"'], GAMES["1.21.4"])["messages"]) == ['"{\\"a\\""', '""', '""', '""']
    assert list(sign_side(['{"a"'], GAMES["26.1"])["messages"]) == ['{"a"', "", "", ""]


@pytest.mark.parametrize(
    ("block", "data", "version", "game", "word"),
    [
        ("chest", '{Items:[{id:"mace",count:1}]}', 3955, "1.20.1", "mace"),
        ("chest", '{Items:[{id:"mod:gem",Count:1b}]}', 3465, "26.1", "mod:gem"),
        ("chest", '{Items:[{id:"apple",components:{food:{}}}]}', 3955, "26.1", "food"),
        ("chest", '{Items:[{id:"apple",Count:1b,tag:{HideFlags:1}}]}', 3465, "26.1", "HideFlags"),
        ("chest", '{Items:"apples"}', 3465, "26.1", "not as the game writes it"),
        ("chest", '{Lock:"key"}', 3465, "26.1", "Lock"),
        ("command_block", '{Command:"say hi"}', 3465, "26.1", "Command"),
        ("red_banner", '{patterns:[{pattern:"flow",color:"red"}]}', 3955, "1.20.1", "flow"),
        ("air", '{id:"creaking"}', 4189, "1.21.1", "creaking"),
        ("air", '{id:"painting",variant:"minecraft:orb"}', 3955, "1.20.1", "orb"),
        ("oak_shelf", '{Items:[{id:"apple"}]}', 4786, "1.21.1", "contents of oak_shelf"),
    ],
)
def test_what_is_not_converted_is_reported(block, data, version, game, word):
    assert word in warnings(translate(holding(block, data, version), game, substitute=True))


def test_a_replaced_container_keeps_its_items():
    build = holding("chest", '{id:"minecraft:chest",Items:[{id:"minecraft:apple",count:2}]}', 3955)
    made = translate(build, "1.21.1", replace={"chest": "barrel"})
    assert held(made) == held(build) | {"id": '"minecraft:barrel"'}


@pytest.mark.parametrize("game", ["1.20.1", "26.1"])
@pytest.mark.parametrize("name", ["all_items", "mansion"])
def test_other_peoples_files_keep_every_block_and_its_data(shared, name, game):
    build = load(shared / "files" / "litematic" / f"{name}.litematic")
    made = translate(build, game, substitute=True)
    assert not [problem for state in made.palette for problem in registry(game).problems(state)]
    assert np.array_equal(*(each.map(lambda state: state.name == "air") for each in (build, made)))
    assert "not as the game writes it" not in warnings(made)
    assert set(made.block_entities) == set(build.block_entities)
