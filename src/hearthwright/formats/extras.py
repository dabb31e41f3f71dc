"""What a Build knows and schematic formats have no place for, under one tag that other tools ignore."""

import json
from dataclasses import is_dataclass, replace
from functools import cache
from typing import Any

import nbtlib
import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter, ValidationError

from hearthwright.formats.limits import MAX_LAYOUT_BYTES, check_count
from hearthwright.formats.nbt import Tags
from hearthwright.formats.palette import voids
from hearthwright.model.build import Build
from hearthwright.model.errors import FileError
from hearthwright.model.layout import LAYOUT_VERSION, Layout

TAG = "Hearthwright"
EXTRAS_VERSION = 1

_ONLY_WHEN_USED = {"stated", "composition", "buildings", "walks", "tracks"}


def untouched_of(build: Build) -> NDArray[np.bool_] | None:
    """A structure void in the palette means the same."""
    void = voids(build.palette)
    if not void.any():
        return build.untouched
    return void[build.grid] if build.untouched is None else void[build.grid] | build.untouched


def extras_of(build: Build) -> Tags:
    """Tags to add to a file's root."""
    tags: dict[str, Any] = {"format_version": EXTRAS_VERSION, "anchor": nbtlib.IntArray(build.anchor)}
    if (untouched := untouched_of(build)) is not None:
        tags["untouched"] = nbtlib.ByteArray(np.packbits(untouched).view(np.int8))
    if build.layout is not None:
        # Bytes, because a Layout outgrows NBT's longest string.
        text = json.dumps(build.layout, default=_plain, separators=(",", ":"))
        check_count(len(text), MAX_LAYOUT_BYTES, "bytes of Layout")
        tags["layout"] = nbtlib.ByteArray(np.frombuffer(text.encode(), np.int8))
    return {TAG: tags}


def with_extras(build: Build, root: Tags) -> Build:
    if TAG not in root:
        return build
    tags = root[TAG]
    _check_version("tag", int(tags["format_version"]), EXTRAS_VERSION)
    x, y, z = map(int, tags["anchor"])
    untouched = build.untouched
    if "untouched" in tags:
        bits = np.unpackbits(np.frombuffer(tags["untouched"].data, np.uint8)[: -(-build.grid.size // 8)])
        # A block that another tool has since put in such a cell is meant to be placed.
        untouched = bits[: build.grid.size].reshape(build.size).view(bool) & (build.grid == 0)
    layout = _layout(tags["layout"].data[: MAX_LAYOUT_BYTES + 1].tobytes()) if "layout" in tags else None
    return replace(build, anchor=(x, y, z), untouched=untouched, layout=layout)


def _layout(text: bytes) -> Layout:
    check_count(len(text), MAX_LAYOUT_BYTES, "bytes of Layout")
    document = json.loads(text)
    _check_version("Layout", document["format_version"], LAYOUT_VERSION)
    try:
        return _layout_adapter().validate_python(document)
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"Layout field {'/'.join(map(str, first['loc']))}: {first['msg']}") from error


@cache
def _layout_adapter() -> TypeAdapter[Layout]:
    return TypeAdapter(Layout)


def _check_version(what: str, found: int, known: int) -> None:
    if found > known:
        raise FileError(
            f"Its Hearthwright {what} has format_version {found}, and this version reads up to {known}.",
            remedy="Upgrade Hearthwright.",
        )


def _plain(value: Any) -> Any:
    if isinstance(value, Layout):
        return {key: each for key, each in vars(value).items() if each or key not in _ONLY_WHEN_USED}
    if is_dataclass(value):
        return vars(value)
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"a Layout cannot hold {value!r}")
