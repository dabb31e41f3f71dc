import gzip
import json
import os
import struct
import subprocess
import sys
from dataclasses import replace

import litemapy
import nbtlib
import numpy as np
import pytest

from hearthwright import save
from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import AIR, BlockState, block
from hearthwright.formats import files, nbt, nbt_reader
from hearthwright.formats.files import load
from hearthwright.model.build import Build
from hearthwright.model.errors import FileError
from hearthwright.model.layout import DoorRecord, Layout, Requirement, RoomRecord


def noise(states=40, size=(7, 5, 9)):
    names = [name for name in registry().names if name not in ("air", "structure_void")][: states - 1]
    palette = (AIR, *(registry().complete(BlockState(name)) for name in names))
    grid = np.random.default_rng(states).integers(states, size=size).astype(np.uint16)
    return Build(grid=grid, palette=palette, name="Noise")


def cells(build):
    return build.map(str, object).tolist()


def house():
    build = noise().edited({(1, 2, 3): block("chest", facing="east")})
    floor = tuple((x, z) for x in range(120) for z in range(120))  # longer than an NBT string
    box = ((0, 0, 0), (6, 4, 8))
    layout = Layout(
        seed=-(10**30),
        design={"name": "Café 🏠", "volumes": [{"pitch": 0.5, "join": None}]},
        rooms=(RoomRecord(name="é", purposes=("hall",), volume="v", level=0, y=1, floor=floor, box=box),),
        doors=(DoorRecord(component="v", position=(np.int64(1), 1, 0), facing="north", kind="entrance"),),
        requirements=(Requirement(field="v/width", kind="size", expected={"x": [7, 8]}, box=box),),
    )
    return replace(
        build,
        name="Café 🏠\0",
        untouched=(build.grid == 0) & (np.arange(9) > 3),
        block_entities={(1, 2, 3): {"id": "minecraft:chest", "Items": [{"Slot": nbtlib.Byte(3)}], "é": "🔥"}},
        entities=({"id": "minecraft:cat", "Pos": [1.5, 1, 2.25], "Sitting": True},),
        anchor=(3, -1, 8),
        layout=layout,
    )


def rewritten(tmp_path, change, build=None):
    path = tmp_path / "changed.litematic"
    save(build or noise(), path)
    with nbtlib.load(path) as root:
        change(root)
    return path


def litemapy_cells(path):
    """State by cell, counted from the lowest corner of all regions."""
    found = {}
    for region in litemapy.Schematic.load(str(path)).regions.values():
        for x, y, z in region.block_positions():
            state = region[x, y, z]
            found[region.x + x, region.y + y, region.z + z] = BlockState(state.id, tuple(state.properties()))
    lowest = np.min(list(found), axis=0).tolist()
    return {(x - lowest[0], y - lowest[1], z - lowest[2]): state for (x, y, z), state in found.items()}


def test_everything_comes_back(tmp_path):
    build, path = house(), tmp_path / "new folder" / "château.LITEMATIC"
    save(build, path)
    again = load(str(path))
    assert cells(again) == cells(build)
    assert build.untouched.any()
    assert np.array_equal(again.untouched, build.untouched)
    for field in "name", "anchor", "layout", "block_entities", "entities", "data_version":
        assert getattr(again, field) == getattr(build, field)
    assert type(again.block_entities[1, 2, 3]["Items"][0]["Slot"]) is nbtlib.Byte
    assert list(path.parent.iterdir()) == [path]
    save(again, tmp_path / "again.litematic")
    assert (tmp_path / "again.litematic").read_bytes() == path.read_bytes()


def test_text_is_written_as_java_reads_it(tmp_path):
    save(house(), tmp_path / "a.litematic")
    assert b"Caf\xc3\xa9 \xed\xa0\xbc\xed\xbf\xa0\xc0\x80" in gzip.decompress(
        (tmp_path / "a.litematic").read_bytes()
    )


@pytest.mark.parametrize("states", [1, 2, 4, 5, 33, 257, 1000])
def test_litemapy_sees_the_same_blocks(tmp_path, states):
    build = noise(states)
    save(build, tmp_path / "a.litematic")
    assert litemapy_cells(tmp_path / "a.litematic") == {cell: build[cell] for cell in np.ndindex(build.size)}


def test_other_tools_see_air_in_untouched_cells_and_first_in_the_palette(tmp_path):
    grid = np.arange(3, dtype=np.uint16).reshape(3, 1, 1)
    build = Build(grid=grid, palette=(block("stone"), AIR, block("stone")), untouched=grid == 1)
    save(build, tmp_path / "a.litematic")
    assert [state.name for state in litemapy_cells(tmp_path / "a.litematic").values()] == [
        "stone",
        "air",
        "stone",
    ]
    assert load(tmp_path / "a.litematic").palette == (AIR, block("stone"))


def test_a_grid_of_several_chunks_comes_back(tmp_path):
    build = noise(70, (83, 61, 107))
    save(build, tmp_path / "a.litematic")
    assert np.array_equal(load(tmp_path / "a.litematic").grid, build.grid)


def test_bytes_do_not_depend_on_the_process(tmp_path):
    save(house(), tmp_path / "a.litematic")
    script = "import sys; from hearthwright import load, save; save(load(sys.argv[1]), sys.argv[2])"
    for seed in "12":
        command = [sys.executable, "-c", script, tmp_path / "a.litematic", tmp_path / "b.litematic"]
        subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": seed})
        assert (tmp_path / "b.litematic").read_bytes() == (tmp_path / "a.litematic").read_bytes()


def test_regions_with_negative_sizes_share_one_box(tmp_path):
    first, second = litemapy.Region(0, 0, 0, 2, 2, 2), litemapy.Region(6, 2, -1, -3, -2, 2)
    first[1, 0, 1] = litemapy.BlockState("minecraft:stone")
    second[-2, 0, 1] = litemapy.BlockState("minecraft:chest", facing="west")
    chest = {"id": nbtlib.String("minecraft:chest")} | dict(
        zip("xyz", map(nbtlib.Int, (0, 1, 1)), strict=True)
    )
    second.tile_entities.append(litemapy.TileEntity(nbtlib.Compound(chest)))
    cat = litemapy.Entity("minecraft:cat")
    cat.position = (-1.5, -1.0, 0.5)
    second.entities.append(cat)
    litemapy.Schematic(regions={"a": first, "b": second}).save(str(tmp_path / "two.litematic"))
    build = load(tmp_path / "two.litematic")
    assert build.size == (7, 3, 3)
    assert (build[1, 0, 2], build[4, 2, 1]) == (block("stone"), block("chest", facing="west"))
    assert build.block_entities == {(4, 2, 1): {"id": "minecraft:chest"}}
    assert build.entities[0]["Pos"] == [4.5, 1.0, 0.5]
    assert np.count_nonzero(~build.untouched) == 8 + 12


def structure(**changes):
    blocks = [
        {"pos": [0, 0, 0], "state": 0, "nbt": {"id": "minecraft:barrel"}},
        {"pos": [1, 0, 0], "state": 1},
        {"pos": [2, 0, 0], "state": 2},
    ]
    palette = [{"Name": f"minecraft:{name}"} for name in ("barrel", "structure_void", "air")]
    entities = [{"pos": [0.5, 0.0, 0.5], "nbt": {"id": "minecraft:cat", "Pos": [900.5, 64.0, 0.5]}}]
    root = {"size": [4, 1, 1], "blocks": blocks, "palettes": [palette], "entities": entities}
    return nbt.serialise(root | {"DataVersion": 3465} | changes)


@pytest.mark.parametrize("content", [structure(), gzip.decompress(structure())], ids=["gzip", "plain"])
def test_a_structure_is_known_by_its_content(tmp_path, content):
    (tmp_path / "shed.litematic").write_bytes(content)
    build = load(tmp_path / "shed.litematic")
    assert [build[x, 0, 0].name for x in range(4)] == ["barrel", "air", "air", "air"]
    assert build.untouched.ravel().tolist() == [False, True, False, True]
    assert (build.name, build.data_version) == ("shed", 3465)
    assert build.block_entities == {(0, 0, 0): {"id": "minecraft:barrel"}}
    assert build.entities == ({"id": "minecraft:cat", "Pos": [0.5, 0.0, 0.5]},)


@pytest.mark.parametrize("name", ["3x2x3", "all_items", "demo", "mansion", "simple"])
def test_real_litematics_agree_with_litemapy(shared, name):
    path = shared / "files" / "litematic" / f"{name}.litematic"
    build = load(path)
    theirs = litemapy_cells(path)
    assert len(theirs) == build.grid.size
    assert all(build[cell] == state or state.name == "structure_void" for cell, state in theirs.items())
    assert all(build[cell] != AIR for cell in build.block_entities)


def test_real_files_survive_conversion(shared, tmp_path):
    paths = [
        *shared.glob("files/litematic/*"),
        *shared.glob("files/nbt/*"),
        *shared.glob("craft/houses/*.nbt"),
    ]
    assert paths
    for path in paths:
        build = load(path)
        save(build, tmp_path / "a.litematic")
        again = load(tmp_path / "a.litematic")
        assert (again.name, again.palette) == (build.name, build.palette), path
        assert np.array_equal(again.grid, build.grid), path
        assert np.array_equal(again.untouched, build.untouched), path
        assert again.block_entities.keys() == build.block_entities.keys(), path
        assert len(again.entities) == len(build.entities), path


def list_header(kind, length):
    return struct.pack(">bhbhbi", 10, 0, 9, 0, kind, length)


BAD_FILES = {
    "empty": (b"", "empty"),
    "picture": (b"\x89PNG\r\n", "not in a format"),
    "other nbt": (nbt.serialise({"Data": {}}), "not in a format"),
    "bad gzip": (b"\x1f\x8b" + bytes(30), "damaged"),
    "endless list": (list_header(10, 2**31 - 1), "over the limit"),
    "short list": (list_header(10, 9), "ends too early"),
    "list of nothing": (list_header(0, 10**5), "no type"),
    "deep nesting": (b"\x0a\0\0" * 5000, "levels of nesting"),
    "huge": (structure(size=[2**31 - 1] * 3), "over the limit"),
    "flat": (structure(size=[4, 0, 1]), "holds no block"),
    "stray block": (structure(blocks=[{"pos": [-1, 0, 0], "state": 0}]), "outside"),
    "stray state": (structure(blocks=[{"pos": [0, 0, 0], "state": -1}]), "palette"),
    "huge bedrock": (
        nbt.serialise({"format_version": 1, "size": [256, 65, 256], "structure": {}}, bedrock=True),
        "cells in a Bedrock structure",
    ),
    "no regions": (nbt.serialise({"Version": 6, "Regions": {}}), "no region"),
    "old": (nbt.serialise({"Version": 3, "Regions": {}}), "version 3"),
}


@pytest.mark.parametrize(("content", "reason"), BAD_FILES.values(), ids=BAD_FILES)
def test_bad_files_are_refused_with_a_remedy(tmp_path, content, reason):
    (tmp_path / "bad.nbt").write_bytes(content)
    with pytest.raises(FileError, match=rf"bad\.nbt\. .*{reason}") as raised:
        load(tmp_path / "bad.nbt")
    assert raised.value.remedy


def test_a_file_cut_anywhere_is_refused(tmp_path):
    path = tmp_path / "a.litematic"
    save(noise(3, (2, 2, 2)), path)
    for whole in path.read_bytes(), gzip.decompress(path.read_bytes()):
        for length in range(len(whole)):
            path.write_bytes(whole[:length])
            with pytest.raises(FileError):
                load(path)


def test_a_changed_byte_loads_or_is_refused(tmp_path):
    path = tmp_path / "a.litematic"
    save(replace(noise(3, (2, 2, 2)), layout=Layout()), path)
    whole, refused = gzip.decompress(path.read_bytes()), 0
    for at in range(len(whole)):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ (3, 0x80)[at % 2]]) + whole[at + 1 :])
        try:
            load(path)
        except FileError:
            refused += 1
    assert 0 < refused < len(whole)


@pytest.mark.parametrize(
    ("module", "limit", "content"),
    [
        (files, "MAX_BYTES", bytes(2000)),
        (nbt, "MAX_BYTES", gzip.compress(bytes(2000))),
        (nbt_reader, "MAX_TAGS", list_header(10, 1500) + bytes(2000)),
    ],
    ids=["on disk", "unpacked", "tags"],
)
def test_limits(tmp_path, monkeypatch, module, limit, content):
    monkeypatch.setattr(module, limit, 1000)
    (tmp_path / "big").write_bytes(content)
    with pytest.raises(FileError, match="over the limit"):
        load(tmp_path / "big")


def test_a_newer_tag_or_layout_asks_for_an_upgrade(tmp_path):
    newer_tag = rewritten(tmp_path, lambda root: root["Hearthwright"].update(format_version=nbtlib.Int(2)))
    with pytest.raises(FileError, match=r"format_version 2.*Upgrade"):
        load(newer_tag)
    save(replace(noise(), layout=Layout(format_version=99)), tmp_path / "a.litematic")
    with pytest.raises(FileError, match=r"format_version 99.*Upgrade"):
        load(tmp_path / "a.litematic")


def test_blocks_of_the_wrong_type_are_refused(tmp_path):
    floats = nbtlib.List[nbtlib.Double]([float("nan")] * 99)
    with pytest.raises(FileError, match="array of longs"):
        load(rewritten(tmp_path, lambda root: root["Regions"]["Noise"].update(BlockStates=floats)))


def test_a_damaged_layout_names_its_field(tmp_path):
    text = json.dumps({"format_version": 1, "rooms": [{}]}).encode()
    path = rewritten(tmp_path, lambda root: root["Hearthwright"].update(layout=nbtlib.ByteArray(list(text))))
    with pytest.raises(FileError, match="rooms/0/name"):
        load(path)


def test_bad_paths(tmp_path):
    (tmp_path / "folder.litematic").mkdir()
    with pytest.raises(FileError, match=r"missing\.nbt"):
        load(tmp_path / "missing.nbt")
    with pytest.raises(FileError, match="is a folder"):
        load(tmp_path)
    with pytest.raises(FileError, match="is a folder"):
        save(noise(), tmp_path / "folder.litematic")
    with pytest.raises(FileError, match=r"Did you mean '\.litematic'"):
        save(noise(), tmp_path / "a.lightmatic")
    assert [path.name for path in tmp_path.iterdir()] == ["folder.litematic"]


@pytest.mark.parametrize("change", [{"name": "x" * 70_000}, {"block_entities": {(0, 0, 0): {"id": None}}}])
def test_a_failed_save_keeps_the_old_file(tmp_path, change):
    (tmp_path / "a.litematic").write_bytes(b"old")
    with pytest.raises(FileError, match="Cannot write"):
        save(replace(noise(), **change), tmp_path / "a.litematic")
    assert (tmp_path / "a.litematic").read_bytes() == b"old"
