""".mcstructure and .mcpack."""

import io
import json
import random
import re
from dataclasses import replace
from zipfile import ZipFile

import numpy as np
import pytest
from bedrock_files import foreign, node, tags_of
from builds import built, has
from example_houses import example
from nbtlib import parse_nbt

from hearthwright import load, save, validate
from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import BlockState
from hearthwright.formats import mcpack, mcstructure
from hearthwright.formats.writing import Options
from hearthwright.geometry.finishing import finished
from hearthwright.model.errors import FileError, TranslationError
from hearthwright.translation.java import translate

STONE = '{name: "minecraft:stone", states: {}}'


@pytest.fixture
def opened(tmp_path):
    def opened(content):
        (tmp_path / "x.mcstructure").write_bytes(content)
        return load(tmp_path / "x.mcstructure")

    return opened


def written(build):
    return mcstructure.write(build, Options())


def same_blocks(a, b):
    return (a.map(str, object) == b.map(str, object)).all()


def said(notes):
    return " ".join(note.message for note in notes)


def test_files_saved_by_the_game(shared, opened, tmp_path):
    beds, tent, wet = map(load, sorted((shared / "files" / "mcstructure").iterdir()))
    assert has(beds[0, 0, 1], "brown_bed[facing=west,part=head]") and "jigsaw" in said(beds.notes)
    assert json.loads(tent.block_entities[1, 1, 1]["front_text"]["messages"][1]) == "Tent"
    assert sorted(wet[x, 0, 0].get("waterlogged") for x in (0, 1)) == ["false", "true"]
    for build in beds, tent, wet:
        save(build, tmp_path / "x.litematic")
        assert same_blocks(opened(written(load(tmp_path / "x.litematic")).content), build)


@pytest.mark.parametrize("suffix", [".mcstructure", ".mcpack"])
def test_a_house_arrives_whole(tmp_path, suffix):
    house, path = example("riverside_workshop"), tmp_path / f"house{suffix}"
    save(house, path)
    first, again = path.read_bytes(), load(path)
    assert same_blocks(again, house) and not again.notes and validate(again).ok
    assert again.anchor == house.anchor and again.layout.rooms == house.layout.rooms
    assert np.array_equal(again.untouched, house.untouched)
    save(house, path)
    assert path.read_bytes() == first


@pytest.mark.parametrize("seed", range(3))
def test_random_blocks_keep_their_names_and_write_the_same_again(opened, seed):
    rng, records = random.Random(seed), registry().records
    # Bedrock has one air, and one block for a vine and its tip.
    names = [
        name for name in records if not re.fullmatch(r"\w+_air|(kelp|\w+_vines)_plant|structure_void", name)
    ]
    blocks = {
        (2 * x, 0, 2 * z): BlockState(
            name, tuple((k, rng.choice(v)) for k, v in records[name]["properties"].items())
        )
        for (x, z), name in zip(np.ndindex(20, 20), rng.sample(names, 400), strict=True)
    }
    build = finished(
        built(
            (40, 1, 40),
            {
                c: s.having(type="single") if s.name.endswith("chest") and s.get("type") else s
                for c, s in blocks.items()
            },
        )
    )
    content = written(build).content
    again = opened(content)
    for cell in blocks:
        assert again[cell].name == build[cell].name
        for key in ("waterlogged", "half", "axis", "part", "note", "hinge"):
            assert again[cell].get(key) == build[cell].get(key)
    first, second = (tags_of(each)["structure"] for each in (content, written(again).content))
    for layer in (0, 1):
        states = [
            [
                tags["palette"]["default"]["block_palette"][n] if n >= 0 else None
                for n in tags["block_indices"][layer]
            ]
            for tags in (first, second)
        ]
        assert states[0] == states[1]


def furnished():
    data = {
        (0, 0, 0): """{id: "minecraft:chest", CustomName: '"Larder"', Items: [
            {Slot: 3b, id: "minecraft:oak_door", count: 5}, {Slot: 4b, id: "minecraft:lime_bed", count: 1},
            {Slot: 5b, id: "minecraft:stone_stairs", count: 9}]}""",
        (2, 0, 0): """{id: "minecraft:sign", front_text: {color: "red", has_glowing_text: 1b,
            messages: ['{"text":"Café ","extra":["🏠"]}', '""', '"three"', '""']}}""",
        (3, 0, 0): '{id: "minecraft:banner", patterns: [{pattern: "minecraft:creeper", color: "lime"}]}',
        (4, 0, 0): """{id: "minecraft:lectern", Book: {id: "minecraft:written_book", count: 1, components: {
            "minecraft:written_book_content": {
                title: {raw: "Log"}, author: "A", pages: [{raw: '"Day 1"'}]}}}}""",
    }
    row = (
        "chest[facing=north,type=left] chest[facing=north,type=right] oak_sign[rotation=3,waterlogged=true] "
        "red_wall_banner[facing=east] lectern[has_book=true] potted_azalea_bush creeper_head[rotation=6] "
        "note_block[note=7] water_cauldron[level=2] blue_shulker_box[facing=west]"
    )
    entities = (
        """{id: "minecraft:villager", Pos: [1.5d, 1d, 0.5d], Rotation: [90f, 0f], CustomName: '"Smith"'}""",
        """{id: "minecraft:item_frame", Pos: [3.5d, 1.5d, 0.03125d], Facing: 3b, ItemRotation: 2b,
            Item: {id: "minecraft:clock", count: 1}}""",
    )
    build = finished(built((10, 2, 1), {(x, 0, 0): state for x, state in enumerate(row.split())}))
    tags = {cell: parse_nbt(text) for cell, text in data.items()}
    return replace(build, block_entities=tags, entities=tuple(map(parse_nbt, entities)))


def test_prismarine_reads_what_bedrock_expects(tmp_path):
    save(furnished(), tmp_path / "x.mcstructure")
    script = """const nbt = require('prismarine-nbt'), bytes = require('fs').readFileSync(process.argv[1])
        console.log(JSON.stringify(nbt.simplify(nbt.parseUncompressed(bytes, 'little'))))"""
    root = json.loads(node(script, tmp_path / "x.mcstructure"))
    body, palette = root["structure"], root["structure"]["palette"]["default"]
    first, second = (
        [palette["block_palette"][n]["name"][10:] if n >= 0 else None for n in layer]
        for layer in body["block_indices"]
    )
    data = {int(key): tags["block_entity_data"] for key, tags in palette["block_position_data"].items()}
    assert root["size"] == [10, 2, 1] and root["format_version"] == 1
    assert first[4:8] == ["standing_sign", "air", "wall_banner", "frame"]
    assert second == [None] * 4 + ["water"] + [None] * 15
    assert [
        (item["Name"][10:], item["Damage"], item["Count"], item["Slot"]) for item in data[0]["Items"]
    ] == [
        ("wooden_door", 0, 5, 3),
        ("bed", 5, 1, 4),
        ("normal_stone_stairs", 0, 9, 5),
    ]
    assert [(data[n]["pairx"], data[n]["pairlead"]) for n in (0, 2)] == [(1, 0), (0, 1)]
    assert data[4]["FrontText"]["Text"] == "Café 🏠\n\nthree"
    assert (data[6]["Base"], data[6]["Patterns"]) == (1, [{"Pattern": "cre", "Color": 10}])
    assert data[8]["book"]["tag"]["pages"][0]["text"] == "Day 1"
    assert data[10]["PlantBlock"]["name"] == "minecraft:azalea"
    assert (data[12]["Rotation"], data[14]["note"], data[7]["ItemRotation"]) == (135, 7, 90)
    assert [(e["identifier"], e["CustomName"]) for e in body["entities"]] == [
        ("minecraft:villager_v2", "Smith")
    ]


def test_contents_come_back(opened):
    build = furnished()
    out = written(build)
    again = opened(out.content)
    assert same_blocks(again, build) and not out.notes and not again.notes
    for cell, key in (
        ((0, 0, 0), "Items"),
        ((0, 0, 0), "CustomName"),
        ((3, 0, 0), "patterns"),
        ((4, 0, 0), "Book"),
    ):
        assert again.block_entities[cell][key] == build.block_entities[cell][key]
    front = again.block_entities[2, 0, 0]["front_text"]
    assert list(map(json.loads, front["messages"])) == ["Café 🏠", "", "three", ""]
    assert front["color"] == "red" and front["has_glowing_text"]
    for before, after in zip(build.entities, reversed(again.entities), strict=True):
        assert {key: after[key] for key in before} == before


def test_what_bedrock_cannot_hold_is_named():
    chest = """{id: "minecraft:chest", LootTable: "x", Items: [
        {Slot: 0b, id: "minecraft:debug_stick", count: 1},
        {Slot: 1b, id: "minecraft:bow", count: 1, components: {"minecraft:repair_cost": 3}}]}"""
    entities = tuple({"id": f"minecraft:{name}", "Pos": [0.5] * 3} for name in ("painting", "item_frame"))
    build = replace(
        built((1, 1, 1), {(0, 0, 0): "chest"}),
        block_entities={(0, 0, 0): parse_nbt(chest)},
        entities=entities,
    )
    notes = written(build).notes
    assert all(
        word in said(notes) for word in ("LootTable", "debug_stick", "repair_cost", "painting", "item frame")
    )
    assert {note.severity for note in notes} == {"warning"}
    modded = built((1, 1, 1), {(0, 0, 0): "create:shaft"})
    with pytest.raises(TranslationError, match="Bedrock lacks create:shaft"):
        written(modded)
    assert (
        b"minecraft:stone" in written(translate(modded, "1.21.1", replace={"create:shaft": "stone"})).content
    )


def test_odd_java_data_is_reported_once_and_in_bedrocks_terms():
    bat = parse_nbt('{id: "minecraft:bat", Pos: [0d, 0d, 0d], Odd: 1}')
    sign = {(0, 0, 0): parse_nbt('{id: "minecraft:sign", front_text: "words"}')}
    notes = written(
        replace(built((1, 1, 1), {(0, 0, 0): "oak_sign"}), block_entities=sign, entities=(bat,))
    ).notes
    assert (
        len(notes) == 2 and "oak_sign" in said(notes) and "bat" in said(notes) and "Java" not in said(notes)
    )


def test_halves_and_neighbours_as_an_old_game_saved_them(opened):
    palette = """{name: "minecraft:wooden_door", states: {
            direction: 1, open_bit: 1b, door_hinge_bit: 0b, upper_block_bit: 0b}},
        {name: "minecraft:wooden_door", states: {
            direction: 0, open_bit: 0b, door_hinge_bit: 1b, upper_block_bit: 1b}},
        {name: "minecraft:fence", states: {wood_type: "birch"}},
        {name: "minecraft:skull", states: {facing_direction: 1}},
        {name: "minecraft:chest", states: {facing_direction: 2}},
        {name: "minecraft:kelp", states: {kelp_age: 2}},
        {name: "minecraft:wall_sign", states: {facing_direction: 2}}"""
    data = """3: {block_entity_data: {id: "Skull", SkullType: 4b, Rotation: -90f}},
        5: {block_entity_data: {id: "Sign", Text: "§lOld\nsign"}},
        6: {block_entity_data: {id: "Chest", x: 103, z: -200, pairx: 104, pairz: -200}}"""
    cow = """{identifier: "minecraft:cow", Pos: [101.5f, 61f, -199.5f]},
        {identifier: "x:y", Pos: [100f, 60f, -200f]}"""
    build = opened(
        foreign((6, 2, 1), palette, [0, 1, 2, 3, 2, 6, 4, -1, 4, -1, 5, 5], data=data, entities=cow)
    )
    expected = {
        (0, 0, 0): "oak_door[facing=south,open=true,hinge=right,half=lower]",
        (0, 1, 0): "oak_door[facing=south,open=true,hinge=right,half=upper]",
        (1, 0, 0): "birch_fence[east=true,north=false]",
        (1, 1, 0): "creeper_head[rotation=12]",
        (3, 0, 0): "chest[type=left]",
        (4, 0, 0): "chest[type=right]",
        (5, 0, 0): "kelp_plant",
        (5, 1, 0): "kelp",
    }
    assert [cell for cell, text in expected.items() if not has(build[cell], text)] == []
    assert np.argwhere(build.untouched).tolist() == [[3, 1, 0], [4, 1, 0]]
    assert build.block_entities[2, 1, 0]["front_text"]["messages"][:2] == ['"Old"', '"sign"']
    assert [entity["Pos"] for entity in build.entities] == [[1.5, 1, 0.5]]
    assert "x:y" in said(build.notes) and "formatting" in said(build.notes)


def test_unknown_and_newer_blocks_are_kept(opened):
    palette = """{name: "decor:lamp", states: {"decor:lit": 1b}},
        {name: "minecraft:pale_oak_planks", states: {}},
        {name: "minecraft:water", states: {liquid_depth: 0}}"""
    build = opened(foreign((2, 1, 1), palette, [0, 1], [-1, 2]))
    assert [build[x, 0, 0].name for x in (0, 1)] == ["bedrock:decor/lamp", "pale_oak_planks"]
    assert build.data_version == registry("1.21.4").data_version
    assert "decor:lamp" in said(build.notes) and "water that shares" in said(build.notes)
    lamp = tags_of(written(build).content)["structure"]["palette"]["default"]["block_palette"][0]
    assert (lamp["name"], lamp["states"].snbt()) == ("decor:lamp", '{"decor:lit": 1b}')


def test_wild_leaves_do_not_arrive_decaying(opened):
    leaves = '{name: "minecraft:leaves", states: {old_leaf_type: "birch", persistent_bit: 0b}}'
    assert has(opened(foreign((1, 1, 1), leaves, [0]))[0, 0, 0], "birch_leaves[persistent=false,distance=1]")


def test_version_2_has_arrays_and_may_have_one_layer(opened):
    build = opened(foreign((2, 1, 1), STONE, [-1, 0], version=2))
    assert build[1, 0, 0].name == "stone" and build.untouched[0, 0, 0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (foreign((2, 1, 1), STONE, [0]), "do not match its size"),
        (foreign((9999, 9999, 9999), STONE, [0]), "over the limit"),
        (foreign((1, -1, 1), STONE, [0]), "holds no block"),
        (foreign((1, 1, 1), STONE, [1]), "not in the palette"),
        (foreign((1, 1, 1), STONE, [-2]), "not in the palette"),
        (foreign((1, 1, 1), STONE, [0], data="7: {block_entity_data: {}}"), "damaged"),
        (foreign((1, 1, 1), STONE, [0], version=3), "format_version is 3"),
        (foreign((1, 1, 1), STONE, [0])[:-9], "damaged"),
        (b"PK\x03\x04 and no more", "zip cannot be opened"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damage_is_named(opened, content, cause):
    with pytest.raises(FileError, match=cause):
        opened(content)


def test_changed_bytes_open_or_give_a_file_error(opened):
    rng, refused = random.Random(0), 0
    for write in mcstructure.write, mcpack.write:
        whole = write(furnished(), Options()).content
        for _ in range(100):
            content = bytearray(whole)
            content[rng.randrange(len(content))] = rng.randrange(256)
            try:
                opened(content)
            except FileError:
                refused += 1
    assert 0 < refused < 200


def test_tiles_put_the_build_together_again(opened):
    blocks = {(63, 0, 0): "red_bed[facing=east,part=foot]", (64, 0, 0): "red_bed[facing=east,part=head]"}
    blocks |= {(0, 0, 63): "chest[facing=east,type=left]", (0, 0, 64): "chest[facing=east,type=right]"}
    cow = {"id": "minecraft:cow", "Pos": [66.5, 0.0, 65.5]}
    build = finished(built((70, 1, 66), blocks | {(69, 0, 65): "stone"}, anchor=(5, 0, 63), entities=(cow,)))
    assert ".mcpack" in written(build).notes[0].remedy
    pack = mcpack.write(build, Options(stem="My Hall"))
    archive, world, cows = ZipFile(io.BytesIO(pack.content)), np.full(build.size, None), []
    assert pack.commands[0] == "/structure load hearthwright:my_hall_0_0_0 ~-5 ~ ~-63"
    for command in pack.commands:
        _, _, name, *offsets = command.split()
        tile = opened(archive.read(f"structures/{name.replace(':', '/')}.mcstructure"))
        low = np.add([int(offset[1:] or 0) for offset in offsets], build.anchor)
        assert max(tile.size) <= 64
        world[tuple(map(slice, low, low + tile.size))] = tile.map(str, object)
        cows += [(low + entity["Pos"]).tolist() for entity in tile.entities]
    assert (world == build.map(str, object)).all() and cows == [cow["Pos"]]
    assert [note.severity for note in pack.notes] == ["note"]
    function = archive.read("functions/hearthwright/my_hall.mcfunction").decode()
    assert function.splitlines() == [command[1:] for command in pack.commands]
    with pytest.raises(FileError, match="zip with 4 Bedrock structures"):
        opened(pack.content)


def test_a_cut_that_must_break_a_bed_is_reported():
    parts = {
        (x + n, 0, x % 2): f"red_bed[facing=east,part={part}]"
        for x in range(69)
        for n, part in enumerate(("foot", "head"))
    }
    assert "across two tiles" in said(mcpack.write(built((70, 1, 2), parts), Options()).notes)


def test_packs_have_safe_names_and_their_own_uuids():
    names, uuids = set(), set()
    stems = ("Château 2", "家", "城", "a\n/op @a", "../..", "x" * 200)
    for stem, block in [*((stem, "stone") for stem in stems), ("家", "dirt")]:
        pack = mcpack.write(built((1, 1, 1), {(0, 0, 0): block}), Options(stem=stem))
        names.add(re.fullmatch(r"/structure load hearthwright:([a-z0-9_]{1,24}) ~ ~ ~", *pack.commands)[1])
        manifest = json.loads(ZipFile(io.BytesIO(pack.content)).read("manifest.json"))
        uuids |= {manifest["header"]["uuid"], manifest["modules"][0]["uuid"]}
    assert "chateau_2" in names and len(names) == 6 and len(uuids) == 14
