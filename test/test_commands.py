import ast
import io
import json
import random
import re
import zipfile
from functools import reduce
from operator import getitem

import pytest
from example_houses import example
from nbtlib import Compound, List, String, parse_nbt
from replaying import built

from hearthwright.blocks.games import GAMES
from hearthwright.blocks.state import AIR, BlockState
from hearthwright.commands import bedrock, functions
from hearthwright.commands.differences import comparable
from hearthwright.commands.java import RCON_LONGEST, Target, java_commands
from hearthwright.commands.placement import Origin, Placement, Stage
from hearthwright.commands.privileges import privileged
from hearthwright.commands.snbt import Snbt
from hearthwright.formats.writing import Options
from hearthwright.model.errors import CommandError
from hearthwright.translation.text import sign_side
from hearthwright.workshop.files import command_files
from hearthwright.workshop.files.command_files import write_datapack, write_function

OLD, NEW = GAMES["1.21.1"], GAMES["1.21.8"]
HERE, THERE = Origin((0, 0, 0), relative=True), Origin((100, 64, -20))
CELL = (1, 2, 3)
STEP = r'\[(\d+)\]|"([^"]+)"|(\w+)'
TEXTS = ['say "hi"', "it's", "back\\", "a\nop Bob", "$(name)", "§cred", "🏠", "a   b", '"},x:{', "\\n"]


def said(placement, game=OLD, origin=THERE, **more):
    return java_commands(placement, Target(game=game, origin=origin, **more))


def data(tags):
    return Placement(CELL, CELL, BlockState("chest"), Stage.DATA, tags)


def entity(text):
    return Placement(CELL, CELL, AIR, Stage.ENTITIES, parse_nbt(text))


def unpacked(written):
    with zipfile.ZipFile(io.BytesIO(written.content)) as archive:
        assert {entry.date_time[0] for entry in archive.infolist()} == {1980}
        return {name: archive.read(name).decode() for name in archive.namelist()}


def stripes(count, game=OLD, **more):
    changes = {(x, 0, 0): ("stone", "dirt")[x % 2] for x in range(count)}
    return built((count, 1, 1), changes, data_version=game.data_version, **more)


def test_blocks_in_both_editions():
    log = Placement((0, 0, 0), CELL, BlockState.parse("oak_log[axis=x]"), Stage.SOLIDS)
    assert said(log) == ("fill 100 64 -20 101 66 -17 minecraft:oak_log[axis=x]",)
    assert said(log, NEW, HERE, dimension="the_nether") == (
        "execute in the_nether run fill ~ ~ ~ ~1 ~2 ~3 minecraft:oak_log[axis=x] strict",
    )
    water = Placement(CELL, CELL, BlockState("water"), Stage.FLUIDS)
    assert said(water, NEW) == ("setblock 101 66 -17 minecraft:water",)
    assert bedrock.bedrock_commands(log, HERE) == (
        'fill ~ ~ ~ ~1 ~2 ~3 minecraft:oak_log ["pillar_axis"="x"]',
    )


@pytest.mark.parametrize(
    "state",
    [
        BlockState("stone\nop Bob"),
        BlockState("mod:x destroy"),
        BlockState("mod:x\n"),
        BlockState("mod:x{a:1}"),
        BlockState("mod:x", (("a", "b] destroy"),)),
        BlockState("bedrock:x", (("a", 'b"]\nop Bob'),)),
        BlockState("stoen"),
    ],
)
def test_a_state_cannot_add_to_its_command(state):
    placement = Placement(CELL, CELL, state, Stage.SOLIDS)
    with pytest.raises(CommandError, match=r"At \(1, 2, 3\)"):
        said(placement)
    with pytest.raises(CommandError):
        bedrock.bedrock_commands(placement, HERE)


def test_other_words_are_checked_too():
    for more in ({"dimension": "overworld run op Bob"}, {"tag": "a]"}):
        with pytest.raises(CommandError, match="not a valid"):
            Target(game=OLD, origin=HERE, **more)
    for name in ("cow ~ ~ ~", "player", "coww"):
        with pytest.raises(CommandError):
            said(entity(f'{{id:"{name}",Pos:[0d,0d,0d]}}'))


@pytest.mark.parametrize("text", TEXTS)
def test_text_stays_text(text):
    [line] = said(data({"front_text": sign_side([text], OLD)}))
    assert "\n" not in line and "  " not in line
    assert json.loads(parse_nbt(line.split(" ", 6)[6])["front_text"]["messages"][0]) == text
    quoted = Snbt(NEW).of(text)
    assert quoted.isprintable() and "  " not in quoted and "§" not in quoted
    assert ast.literal_eval(quoted) == text  # these escapes are also Python's


def test_every_kind_of_value_keeps_its_type():
    text = '{a:1b,b:2s,c:3,d:4L,e:0.1f,f:1e-07d,g:[B;1b],h:[I;],i:[L;5L],"a b":[{"1":"true"}]}'
    assert Snbt(OLD).of(parse_nbt(text)) == text
    assert Snbt(NEW).of([{"": "plain"}, {"text": "rich"}]) == '["plain",{text:"rich"}]'
    for bad in (float("nan"), {"": 1}, None, "\0"):
        with pytest.raises(CommandError):
            Snbt(OLD).of(bad)


def test_a_line_break_that_an_old_game_cannot_escape_is_never_written_unasked():
    book = {"Book": {"pages": ["one\nop Bob"]}}
    with pytest.raises(CommandError, match="line break"):
        said(data(book))
    assert "one\nop" in said(data(book), line_breaks=True)[0]
    written = write_function(
        built((1, 1, 1), {(0, 0, 0): "lectern"}, block_entities={(0, 0, 0): book}), Options()
    )
    assert b'"one op Bob"' in written.content
    assert any("Line breaks" in note.message for note in written.notes)


def assembled(commands):
    """What the commands put into storage, by nbtlib's reading of the values."""
    storage = {}
    for command in commands:
        if found := re.fullmatch(r"data modify storage \S+ (.+?) (set|append) value (.*)", command):
            *steps, last = (int(n) if n else a or b for n, a, b in re.findall(STEP, found[1]))
            parent, value = reduce(getitem, steps, storage), parse_nbt(found[3])
            parent[last] = value if found[2] == "set" else [*parent[last], value]
    return storage["data"]


@pytest.mark.parametrize("seed", range(5))
def test_long_data_is_split_within_the_limit_and_adds_up(seed):
    dice = random.Random(seed)
    pages = [String("é🏠" * dice.randrange(150)) for _ in range(12)]
    book = Compound(id=String("book"), components=Compound({"minecraft:pages": List[String](pages)}))
    tags = {"Items": List[Compound]([parse_nbt("{Slot:1b}"), book, book]), "Lock": String("key")}
    commands = said(data(tags), longest=RCON_LONGEST, dimension="the_end")
    assert max(len(command.encode()) for command in commands) <= RCON_LONGEST
    assert comparable(assembled(commands)) == comparable(tags)
    assert commands[-2].startswith(
        "execute in the_end run data modify block 101 66 -17 {} merge from storage"
    )


def test_one_text_past_the_limit_is_refused():
    with pytest.raises(CommandError, match=r"Book\.title needs a command of 2,0\d\d bytes"):
        said(data({"Book": {"title": "x" * 2000}}), longest=RCON_LONGEST)


def test_entities_lose_their_identity_and_gain_our_tag():
    pig = entity('{id:"pig",Pos:[1d,2d,3.25d],UUID:[I;1,2,3,4],Passengers:[{id:"cat",UUID:[I;4,3,2,1]}]}')
    assert said(pig, tag="ours") == (
        'summon minecraft:pig 101.0 66.0 -16.75 {Passengers:[{id:"cat",Tags:["ours"]}],Tags:["ours"]}',
    )
    assert said(pig, origin=HERE)[0].startswith("execute align xyz run summon minecraft:pig ~1.0 ~2.0 ~3.25 ")


def test_a_wide_painting_hangs_in_its_own_block():
    painting = entity('{id:"painting",Pos:[2d,3d,3.03125d],facing:0b,TileX:900,TileY:9,TileZ:9}')
    start = "summon minecraft:painting 101.5 66.5 -16.5 {facing:0b,"
    assert said(painting) == (start + "TileX:101,TileY:66,TileZ:-17}",)
    assert said(painting, NEW) == (start + "block_pos:[I;101,66,-17]}",)


def test_a_long_entity_is_summoned_and_then_filled():
    items = ",".join(f'{{Slot:{slot}b,id:"{"x" * 90}"}}' for slot in range(27))
    cart = entity(f'{{id:"chest_minecart",Pos:[0d,0d,0d],Glowing:1b,Items:[{items}]}}')
    first, *middle, last = said(cart, longest=RCON_LONGEST)
    assert "Glowing:1b" in first and last.startswith("tag @e[")
    assert assembled(middle) == {"Items": cart.data["Items"]}


def test_what_can_run_commands_is_listed_kept_and_noted():
    click = '{"text":"x","click\\u0045vent":{"action":"run_command","value":"/op Bob"}}'
    blocks = ["command_block", "spawner", "oak_sign", "chest", "oak_sign"]
    build = built(
        (5, 1, 1),
        {(x, 0, 0): name for x, name in enumerate(blocks)},
        block_entities={
            (2, 0, 0): {"front_text": {"messages": [click]}},
            (3, 0, 0): {"Items": [{"components": {"block_entity_data": {"Command": "op Bob"}}}]},
            (4, 0, 0): {"front_text": sign_side(["Command"], OLD)},
        },
        entities=({"id": "pig", "Pos": [4.5, 0, 0], "Passengers": [{"id": "command_block_minecart"}]},),
    )
    found = [(each.cell[0], each.entity) for each in privileged(build)]
    assert found == [(0, None), (1, None), (2, None), (3, None), (4, 0)]
    written = write_function(build, Options())
    assert b"command_block[" in written.content and "as an operator" in written.notes[0].message


@pytest.mark.parametrize(
    ("game", "folder", "formats"),
    [
        ("1.20.4", "functions", {"pack_format": 26}),
        ("1.21.1", "function", {"pack_format": 48}),
        ("1.21.8", "function", {"pack_format": 81}),
        ("1.21.11", "function", {"min_format": [94, 1], "max_format": [94, 1]}),
    ],
)
def test_a_datapack_suits_its_game(game, folder, formats):
    written = write_datapack(
        stripes(2, GAMES[game], name='A "hut"', anchor=(1, 0, 0)), Options(stem="../My Hut")
    )
    files = unpacked(written)
    assert json.loads(files.pop("pack.mcmeta")) == {"pack": {"description": 'A "hut"', **formats}}
    [(path, text)] = files.items()
    assert path == f"data/hearthwright/{folder}/my_hut.mcfunction"
    assert written.commands == ("/reload", "/function hearthwright:my_hut")
    assert "setblock ~-1 ~ ~ minecraft:stone" in text
    assert ("doTileDrops false" in text) != (" strict" in text)


def test_a_datapack_with_a_place_loads_builds_over_ticks_and_releases(monkeypatch):
    monkeypatch.setattr(functions, "PART_LENGTH", 8)
    files = unpacked(write_datapack(stripes(20), Options(stem="wall", at=(-3, 70, 5))))
    name, ran = "wall", []
    while name:
        text = files.pop(f"data/hearthwright/function/{name}.mcfunction")
        ran += text.splitlines()
        name = (found := re.search(r"schedule function hearthwright:(\S+)", text)) and found[1]
    assert list(files) == ["pack.mcmeta"]
    verbs = [found[0] for line in ran if (found := re.search(r"forceload .*|setblock", line))]
    adds, removes = ([f"forceload {verb} {x} 0" for x in (-16, 0, 16)] for verb in ("add", "remove"))
    assert verbs == [*adds, *["setblock"] * 20, *removes]
    assert all(line.startswith("execute if data") for line in ran if "forceload remove" in line)


def test_limits_are_refused_with_a_way_out(monkeypatch):
    monkeypatch.setattr(functions, "CHAIN_LIMIT", 20)
    monkeypatch.setattr(command_files, "BEDROCK_LINES", 19)
    for write, options, words in [
        (write_function, Options(), "--at"),
        (write_datapack, Options(), "--at"),
        (write_function, Options(bedrock=True), "mcpack"),
        (write_datapack, Options(bedrock=True), "no datapacks"),
        (write_datapack, Options(at=(30_000_000, 0, 0)), "edge of the world"),
    ]:
        with pytest.raises(CommandError, match=words):
            write(stripes(20), options)
    assert "from y 400" in write_datapack(stripes(2), Options(at=(0, 400, 0))).notes[0].message


def test_bedrock_says_what_it_leaves_out():
    written = write_function(example("stone_cottage"), Options(stem="hut", bedrock=True))
    lines = written.content.decode().splitlines()
    assert all(re.fullmatch(r"(fill|setblock)( ~-?\d*)+ minecraft:\w+( \[\S+\])?", line) for line in lines)
    assert any("weirdo_direction" in line for line in lines) and written.commands[-1] == "/function hut"
    chest = built(
        (1, 1, 1), {(0, 0, 0): "chest[waterlogged=true]"}, block_entities={(0, 0, 0): {"Lock": "a"}}
    )
    water, lock = write_function(chest, Options(bedrock=True)).notes[:2]
    assert "waterlogged" in water.message and "the data of a block" in lock.message
