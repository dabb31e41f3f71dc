"""What holds for every Java format that can be written, and what is particular to each."""

import gzip
import json
import shutil
import subprocess
import zlib
from dataclasses import replace

import litemapy
import nbtlib
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from prerequisites import require
from test_files import cells, house, noise

from hearthwright import save
from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import AIR, BlockState, block
from hearthwright.formats import litematic, nbt, sponge, structure
from hearthwright.formats.files import load
from hearthwright.formats.writing import Options
from hearthwright.model.build import Build
from hearthwright.model.errors import FileError

WAYS = {"litematic": (litematic, 2), "sponge 2": (sponge, 2), "sponge 3": (sponge, 3), "nbt": (structure, 2)}
each_way = pytest.mark.parametrize("way", WAYS)


def written(build, way):
    module, version = WAYS[way]
    return module.write(build, Options(schem_version=version)).content


def through(build, way, *, tagged=True):
    """Untagged, it has only what other tools would see."""
    root = nbt.parse(written(build, way))
    if not tagged:
        del root.get("Schematic", root)["Hearthwright"]
    return WAYS[way][0].read(root, build.name)


def loaded(tmp_path, root):
    (tmp_path / "file").write_bytes(nbt.serialise(root))
    return load(tmp_path / "file")


def same_blocks(first, second):
    numbers = {state: number for number, state in enumerate(second.palette)}
    return np.array_equal(first.map(lambda state: numbers.get(state, -1), int), second.grid)


def typed(tags):
    """Equal only if the values and their NBT types are."""
    if isinstance(tags, dict):
        return {key: typed(value) for key, value in tags.items()}
    return nbt.serialise({"value": tags}) if not isinstance(tags, list | tuple) else list(map(typed, tags))


@each_way
def test_everything_comes_back(way):
    build = house()
    build = replace(build, entities=({**build.entities[0], "Rotation": [nbtlib.Float(9)] * 2},))
    again = through(build, way)
    assert cells(again) == cells(build)
    assert np.array_equal(again.untouched, build.untouched)
    for field in "name", "anchor", "layout", "block_entities", "entities", "data_version", "notes":
        assert getattr(again, field) == getattr(build, field)
    assert written(again, way) == written(build, way)


TAGS = st.recursive(
    st.integers(-128, 127).map(nbtlib.Byte)
    | st.integers(-(2**63), 2**63 - 1).map(nbtlib.Long)
    | st.floats(width=32, allow_nan=False).map(nbtlib.Float)
    | st.text(max_size=5).map(nbtlib.String)
    | st.lists(st.integers(-9, 9), max_size=3).map(nbtlib.IntArray),
    lambda inner: (
        st.dictionaries(st.text("aé\0", max_size=2), inner, max_size=3) | inner.map(lambda a: [a, a])
    ),
    max_leaves=4,
)


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(
    grid=arrays(np.uint16, st.tuples(*[st.integers(1, 5)] * 3), elements=st.integers(0, 199)),
    states=st.sampled_from([1, 3, 5, 129, 200]),
    anchor=st.tuples(*[st.integers(-(10**6), 10**6)] * 3),
    data=TAGS,
    way=st.sampled_from(list(WAYS)),
)
def test_any_build_comes_back(grid, states, anchor, data, way):
    held = {(0, 0, 0): {"id": "mod:box", "held": data}}
    build = replace(noise(states), grid=grid % states, anchor=anchor, block_entities=held)
    again = through(build, way, tagged=way == "nbt")
    assert (cells(again), again.anchor) == (cells(build), anchor)
    assert typed(again.block_entities) == typed(held)


@each_way
def test_real_files_keep_every_block_and_block_entity(shared, way):
    paths = [
        path for kind in ("litematic", "schem", "schematic", "nbt") for path in shared.glob(f"files/{kind}/*")
    ]
    assert len(paths) >= 15
    for path in paths:
        build = load(path)
        again = through(build, way)
        assert same_blocks(build, again), path
        assert np.array_equal(again.untouched, build.untouched), path
        assert again.block_entities.keys() == build.block_entities.keys(), path
        for cell in list(build.block_entities)[::7]:
            assert typed(again.block_entities[cell]) == typed(build.block_entities[cell]), path
        assert again.entities == () or [e["Pos"] for e in again.entities] == [
            e["Pos"] for e in build.entities
        ]
        assert (len(again.entities), again.anchor) == (len(build.entities), build.anchor), path


@each_way
def test_no_other_tool_sees_a_structure_void(way):
    build = Build(grid=np.uint16([[[0, 1, 2]]]), palette=(AIR, block("structure_void"), block("stone")))
    assert b"structure_void" not in gzip.decompress(written(build, way))
    assert through(build, way).untouched.ravel().tolist() == [False, True, False]


@pytest.mark.parametrize("way", ["sponge 2", "sponge 3", "nbt"])
def test_a_block_entity_without_an_id_gets_its_blocks(way):
    names = "oak_wall_hanging_sign", "oak_wall_sign", "spawner", "barrel", "player_wall_head"
    build = Build(
        grid=np.uint16([[range(5)]]),
        palette=tuple(map(block, names)),
        block_entities={(0, 0, z): {} for z in range(5)},
    )
    ids = [tags["id"].removeprefix("minecraft:") for tags in through(build, way).block_entities.values()]
    assert ids == ["hanging_sign", "sign", "mob_spawner", "barrel", "skull"]


@each_way
def test_hanging_entities_and_passengers_count_from_the_corner(way):
    rider = {"id": "minecraft:pig", "Pos": [900.5, 70.0, 900.5]}
    entities = (
        {"id": "minecraft:item_frame", "Pos": [1.5, 2.5, 3.03125], "block_pos": nbtlib.IntArray([900, 9, 9])},
        # Two blocks wide and high, facing south: its middle is on the far edges of its block.
        {"id": "minecraft:painting", "Pos": [3.0, 2.0, 0.03125], "facing": 0, "TileX": 900},
        {"id": "minecraft:boat", "Pos": [1.0, 0.0, 1.0], "Passengers": [rider]},
    )
    frame, painting, boat = through(replace(noise(), entities=entities, anchor=(5, 1, -3)), way).entities
    assert frame["block_pos"].tolist() == [1, 2, 3]
    assert [painting[f"Tile{axis}"] for axis in "XYZ"] == [2, 1, 0]
    assert boat["Passengers"][0]["Pos"] == boat["Pos"] == [1.0, 0.0, 1.0]


def test_real_item_frames_keep_their_places_among_each_other(shared):
    path = shared / "files" / "litematic" / "all_items.litematic"
    (region,) = nbtlib.load(path)["Regions"].values()
    shifts = {
        tuple(old[f"Tile{axis}"] - new[f"Tile{axis}"] for axis in "XYZ")
        for old, new in zip(region["Entities"], load(path).entities, strict=True)
        if "TileX" in old
    }
    assert len(shifts) == 1


@pytest.mark.parametrize(("data_version", "version"), [(2730, 5), (2860, 6), (3700, 6), (3837, 7), (5023, 7)])
def test_a_litematic_has_the_version_that_its_game_reads(data_version, version):
    build = replace(noise(), data_version=data_version)
    root = nbt.parse(written(build, "litematic"))
    assert (root["Version"], root["MinecraftDataVersion"]) == (version, data_version)
    assert list(root["Regions"]["Noise"]["BlockStatePalette"][0]) == ["id" if data_version > 5005 else "Name"]
    assert cells(through(build, "litematic")) == cells(build)


def test_a_palette_may_mix_bare_names_with_states(tmp_path):
    palette = ["minecraft:stone", {"id": "minecraft:oak_log", "properties": {"axis": "x"}}]
    blocks = [{"pos": [0, 0, 0], "state": 0}, {"state": 1, "pos": [1, 0, 0]}]
    build = loaded(tmp_path, {"size": [2, 1, 1], "palette": palette, "blocks": blocks, "DataVersion": 5023})
    assert (build[0, 0, 0], build[1, 0, 0]) == (block("stone"), block("oak_log", axis="x"))


def test_sponge_1_to_3_load_and_2_is_the_default(shared, tmp_path):
    first, second, third = (
        load(shared / "files" / "schem" / f"{name}.schem")
        for name in ("sponge-v1", "green-cottage", "sponge-v3")
    )
    assert (first.size, len(first.notes)) == ((1, 41, 9), 2)
    assert same_blocks(second, third)
    assert typed(second.block_entities) == typed(third.block_entities)
    save(third, tmp_path / "a.schem")
    root = nbtlib.load(tmp_path / "a.schem")
    assert (root.root_name, root["Version"], root["PaletteMax"]) == ("Schematic", 2, len(root["Palette"]))


def sponge_2(**changes):
    size = {key: nbtlib.Short(side) for key, side in {"Width": 2, "Height": 1, "Length": 1}.items()}
    palette = {"minecraft:stone": 0, "minecraft:dirt": 20_000}
    blocks = {"Palette": palette, "BlockData": nbtlib.ByteArray([-96, -100, 1, 0])}
    return {"Version": 2, "DataVersion": 3465, **size, **blocks, **changes}


def test_the_paste_offset_survives_sponge_3_and_back(tmp_path):
    offset = {"WEOffsetX": 10, "WEOffsetY": -9, "WEOffsetZ": -5}
    build = loaded(tmp_path, sponge_2(Metadata=offset, Offset=nbtlib.IntArray([111, -59, 123])))
    assert build.anchor == (-10, 9, 5)
    assert nbt.parse(written(build, "sponge 3"))["Schematic"]["Offset"].tolist() == [10, -9, -5]
    back = nbt.parse(written(through(build, "sponge 3", tagged=False), "sponge 2"))
    assert back["Metadata"].items() >= offset.items()


@pytest.mark.parametrize("position", [[101.5, 64.0, 0.5], [1.5, 0.0, 0.5]], ids=["world", "corner"])
def test_a_nested_sponge_2_with_an_entity_and_biomes(tmp_path, position):
    entities = [{"Id": "minecraft:cat", "Pos": position}]
    tags = sponge_2(Offset=nbtlib.IntArray([100, 64, 0]), Entities=entities, BiomeData=nbtlib.ByteArray([0]))
    build = loaded(tmp_path, {"Schematic": tags})
    assert (build[0, 0, 0].name, build[1, 0, 0].name) == ("dirt", "stone")
    assert build.entities == ({"id": "minecraft:cat", "Pos": [1.5, 0.0, 0.5]},)
    assert "biomes" in build.notes[0].message


def test_varints_of_three_bytes_cross_chunks(monkeypatch):
    monkeypatch.setattr(sponge, "_CHUNK", 101)
    palette = (AIR, *(BlockState(f"mod:b{number}") for number in range(16_500)))
    grid = np.random.default_rng(0).choice([0, 127, 128, 16_383, 16_384], (9, 9, 9)).astype(np.uint16)
    assert np.array_equal(through(Build(grid=grid, palette=palette), "sponge 2").grid, grid)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"Version": 4}, "version 4"),
        ({"BlockData": nbtlib.ByteArray([0])}, "fewer blocks"),
        ({"BlockData": nbtlib.ByteArray([0, 0, 0])}, "more blocks"),
        ({"BlockData": nbtlib.ByteArray([0, -1])}, "cut off"),
        ({"BlockData": nbtlib.ByteArray([0, 1])}, "not in the palette"),
        ({"Width": nbtlib.Short(-1), "Length": nbtlib.Short(-1)}, "65535x1x65535 is over the limit"),
    ],
)
def test_a_bad_sponge_file_names_the_cause(tmp_path, change, reason):
    with pytest.raises(FileError, match=reason):
        loaded(tmp_path, sponge_2(**change))


@each_way
@pytest.mark.parametrize("pack", [bytes, zlib.compress], ids=["unzipped", "zlib"])
def test_a_renamed_or_unzipped_download_loads(tmp_path, way, pack):
    (tmp_path / "a.litematic").write_bytes(pack(gzip.decompress(written(noise(), way))))
    assert cells(load(tmp_path / "a.litematic")) == cells(noise())


def test_a_structure_comes_with_its_command():
    build = replace(noise(), anchor=(3, 0, -2))
    assert structure.write(build, Options(stem="barn")).notes == ()
    renamed = structure.write(build, Options(stem="My Barn"))
    assert renamed.commands == ("/place template minecraft:my_barn ~-3 ~ ~2",)
    assert "my_barn.nbt" in renamed.notes[0].remedy


def test_what_could_not_be_read_back_is_not_written(tmp_path):
    with pytest.raises(FileError, match=r"3,000,000 blocks.*\.schem"):
        save(Build(grid=np.zeros((256, 64, 256), np.uint16), palette=(AIR,)), tmp_path / "a.nbt")
    with pytest.raises(FileError, match=r"4,194,304 cells.*\.mcpack"):
        save(Build(grid=np.zeros((256, 65, 256), np.uint16), palette=(AIR,)), tmp_path / "a.mcstructure")
    with pytest.raises(FileError, match="65,535"):
        save(Build(grid=np.zeros((70_000, 1, 1), np.uint16), palette=(AIR,)), tmp_path / "a.schem")
    assert not list(tmp_path.iterdir())


def test_litemapy_reads_our_structure(tmp_path):
    build = house()
    save(build, tmp_path / "a.nbt")
    region, data_version = litemapy.Region.from_structure_nbt(nbtlib.load(tmp_path / "a.nbt"))
    theirs = {
        cell: BlockState(region[cell].id, tuple(region[cell].properties())) for cell in np.ndindex(build.size)
    }
    assert theirs == {cell: build[cell] for cell in theirs}
    assert (data_version, len(region.entities)) == (registry().data_version, 1)
    assert [tuple(entity.position) for entity in region.tile_entities] == [(1, 2, 3)]


PRISMARINE = """
const { Schematic } = require("prismarine-schematic")
Schematic.read(require("fs").readFileSync(process.argv[1])).then(async file => {
    const blocks = []
    await file.forEach((block, at) => blocks.push([at.toArray(), block.name, block.getProperties()]))
    console.log(JSON.stringify(blocks))
})
"""


def test_prismarine_reads_our_schem(tmp_path):
    probe = ["node", "-e", "require.resolve('prismarine-schematic')"]
    found = shutil.which("node") and not subprocess.run(probe, capture_output=True).returncode
    require(found, "needs Node, with prismarine-schematic on NODE_PATH")

    # It takes every number in a state to count from 0, so leaves, candles and the like are left out.
    def counts_from_one(state):
        return any(values[0] == "1" for values in registry().records[state.name]["properties"].values())

    palette = tuple(state for state in noise(400).palette if not counts_from_one(state))
    build = replace(noise(300), palette=palette, anchor=(3, -1, 8))
    save(build, tmp_path / "a.schem")
    done = subprocess.run(["node", "-e", PRISMARINE, tmp_path / "a.schem"], capture_output=True, check=True)
    theirs = {
        tuple(np.add(at, build.anchor)): block(name, **rest) for at, name, rest in json.loads(done.stdout)
    }
    assert theirs == {cell: build[cell] for cell in np.ndindex(build.size)}
