"""Java's NBT as nbtlib's tags, with what nbtlib leaves out: limits, truncation and modified UTF-8."""

import gzip
import io
import re
from collections.abc import Mapping
from typing import Any, TypeAlias

import nbtlib
import numpy as np

from hearthwright.formats.limits import MAX_BYTES, MAX_ITEMS, MAX_TAGS, SPLIT
from hearthwright.model.errors import FileError

Tags: TypeAlias = Mapping[str, Any]

_GZIP = b"\x1f\x8b"
_COMPOUND = b"\x0a"
_MAX_STRING = 65_535
_UNLIKE_UTF8 = re.compile("[\0\ud800-\udfff\U00010000-\U0010ffff]")
_PLAIN_TAGS = ((bool, nbtlib.Byte), (int, nbtlib.Int), (float, nbtlib.Double))


def parse(content: bytes) -> Tags | None:
    """The root compound, compressed or not; None if this is not NBT at all."""
    if content.startswith(_GZIP):
        content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise FileError(f"It unpacks to over the limit of {MAX_BYTES >> 20} MiB.", remedy=SPLIT)
    return _Reader(content).root() if content.startswith(_COMPOUND) else None


def serialise(root: Tags) -> bytes:
    """Gzipped, with no name or time in the header. Plain Python values become the obvious tags."""
    plain, packed = io.BytesIO(), io.BytesIO()
    nbtlib.File(_tagged(root)).write(plain)
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0) as stream:
        stream.write(plain.getvalue())
    return packed.getvalue()


def _tagged(value: Any) -> Any:
    if isinstance(value, str):
        return _JavaText(value)
    if isinstance(value, Mapping):
        return nbtlib.Compound({_JavaText(key): _tagged(item) for key, item in value.items()})
    if isinstance(value, list | tuple):
        return nbtlib.List([_tagged(item) for item in value])
    if isinstance(value, nbtlib.Base):
        return value
    plain = value.item() if isinstance(value, np.generic) else value
    for kind, tag in _PLAIN_TAGS:
        if isinstance(plain, kind):
            return tag(plain)
    raise TypeError(f"NBT has no tag for {value!r}")


class _JavaText(nbtlib.String):  # type: ignore[misc]
    """Java writes an emoji as two surrogates and NUL as two bytes, and refuses plain UTF-8's forms."""

    def encode(self, *_: str) -> bytes:
        text = str.__str__(self)
        halves = _UNLIKE_UTF8.sub(lambda found: _surrogates(found[0]), text)
        encoded = halves.encode("utf-8", "surrogatepass").replace(b"\0", b"\xc0\x80")
        if len(encoded) > _MAX_STRING:
            raise FileError(
                f"The text {text[:20]!r}... is over NBT's limit of {_MAX_STRING:,} bytes.",
                remedy="Shorten it.",
            )
        return encoded


def _surrogates(character: str) -> str:
    beyond = ord(character) - 0x10000
    return character if beyond < 0 else chr(0xD800 + (beyond >> 10)) + chr(0xDC00 + (beyond & 0x3FF))


class _Reader:
    """nbtlib's own parser takes the end of a file for zeros, and spends minutes on a false length."""

    def __init__(self, content: bytes) -> None:
        self._stream = io.BytesIO(content)
        self._allowance = MAX_TAGS

    def root(self) -> Any:
        kind = self._kind()
        self._text()
        return self._tag(kind)

    def _tag(self, kind: Any) -> Any:
        if issubclass(kind, nbtlib.Numeric):
            number = kind.fmt["big"]
            return kind(number.unpack(self._take(number.size))[0])
        if kind is nbtlib.Compound:
            compound = nbtlib.Compound()
            while (inner := self._kind()) is not nbtlib.End:
                self._spend(1)
                name = self._text()
                compound[name] = self._tag(inner)
            return compound
        if kind is nbtlib.String:
            return kind(self._text())
        if kind is nbtlib.List:
            inner, length = self._kind(), int.from_bytes(self._take(4))
            if length > MAX_ITEMS:
                raise FileError(f"It has a list over the limit of {MAX_ITEMS:,} items.", remedy=SPLIT)
            self._spend(length)
            return nbtlib.List[inner]([self._tag(inner) for _ in range(length)])
        if kind is nbtlib.End:
            raise ValueError("a list has items of no type")
        item = kind.item_type["big"]
        return kind(np.frombuffer(self._take(int.from_bytes(self._take(4)) * item.itemsize), item))

    def _kind(self) -> Any:
        return nbtlib.Base.get_tag(self._take(1)[0])

    def _text(self) -> str:
        encoded = self._take(int.from_bytes(self._take(2)))
        if encoded.isascii():
            return encoded.decode()
        halves = encoded.replace(b"\xc0\x80", b"\0").decode("utf-8", "surrogatepass")
        return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def _take(self, count: int) -> bytes:
        chunk = self._stream.read(count)
        if len(chunk) != count:
            raise EOFError("it ends too early")
        return chunk

    def _spend(self, tags: int) -> None:
        self._allowance -= tags
        if self._allowance < 0:
            raise FileError(f"It is over the limit of {MAX_TAGS:,} NBT tags.", remedy=SPLIT)
