import gzip
import io
import zlib

import fuzz_files
import nbtlib
import numpy as np
import pytest

from hearthwright.formats import nbt
from hearthwright.formats.limits import MAX_DEPTH
from hearthwright.model.errors import FileError

SAMPLE = '{a:1b, b:2s, c:3, d:4L, e:0.5f, f:0.25d, g:"é", h:[B;1b], i:[I;258], j:[L;9L], k:[[1],[]]}'


@pytest.mark.parametrize("order", ["big", "little"])
@pytest.mark.parametrize("name", ["", "Schematic"])
def test_both_byte_orders_agree_with_nbtlib(order, name):
    root = nbtlib.parse_nbt(SAMPLE)
    content = nbt.serialise(root, bedrock=order == "little", name=name)
    theirs = nbtlib.File.parse(io.BytesIO(gzip.decompress(content) if order == "big" else content), order)
    assert theirs.root_name == name
    assert nbtlib.Compound(theirs).snbt() == nbt.parse(content).snbt() == root.snbt()


def test_bedrock_text_is_plain_utf8():
    content = nbt.serialise({"a": "🔥\0"}, bedrock=True)
    assert "🔥\0".encode() in content
    assert nbt.parse(content) == {"a": "🔥\0"}


@pytest.mark.parametrize("bedrock", [False, True])
def test_lists_keep_their_types(bedrock):
    root = {"typed": nbtlib.List[nbtlib.Compound](), "bare": [], "long": np.arange(2000, dtype=np.int32)}
    content = nbt.serialise(root, bedrock=bedrock)
    again = nbt.parse(content)
    assert (again["typed"].subtype, again["bare"].subtype) == (nbtlib.Compound, nbtlib.End)
    assert np.array_equal(again["long"], root["long"])
    assert nbt.serialise(again, bedrock=bedrock) == content


def test_a_mixed_list_is_wrapped_once():
    content = nbt.serialise({"lines": ["plain", {"text": "bold"}]})
    assert nbt.parse(content) == {"lines": [{"": "plain"}, {"text": "bold"}]}
    assert nbt.serialise(nbt.parse(content)) == content


def test_nesting_is_read_and_written_up_to_the_limit():
    deepest = b"\x0a\0\0" * MAX_DEPTH + bytes(MAX_DEPTH)
    assert gzip.decompress(nbt.serialise(nbt.parse(deepest))) == deepest
    with pytest.raises(FileError, match="nesting"):
        nbt.parse(b"\x0a\0\0" + deepest + b"\0")
    with pytest.raises(FileError, match="nesting"):
        nbt.serialise({"a": nbt.parse(deepest)})


def test_zlib_is_limited_and_must_be_whole(monkeypatch):
    with pytest.raises(EOFError):
        nbt.parse(zlib.compress(b"\x0a\0\0\0")[:-2])
    monkeypatch.setattr(nbt, "MAX_BYTES", 1000)
    with pytest.raises(FileError, match="over the limit"):
        nbt.parse(zlib.compress(bytes(2000)))


def test_text_that_begins_with_a_new_line_is_not_nbt():
    assert nbt.parse(b"\n<!doctype html>") is None


@pytest.mark.parametrize("target", fuzz_files.TARGETS)
def test_a_changed_file_loads_or_is_refused(tmp_path, target):
    random = np.random.default_rng(0)
    outcomes = {fuzz_files.attempt(target, random.bytes(4), tmp_path) for _ in range(40)}
    assert outcomes == {True, False}
