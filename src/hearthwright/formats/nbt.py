"""NBT of both editions: Java's big-endian with modified UTF-8, and Bedrock's little-endian with plain UTF-8.

Tags are nbtlib's, with two exceptions. A list of 1,024 numbers or more is read as a plain numpy array, and
any plain numpy array is written as a list. A Java root's list `blocks` is a `BlockList`.
"""

import gzip
import io
import re
import zlib
from collections.abc import Mapping
from typing import Any, TypeAlias

import nbtlib
import numpy as np

from hearthwright.formats.limits import MAX_BYTES, MAX_DEPTH, SPLIT, check_count
from hearthwright.formats.nbt_blocks import BlockList, run_bytes
from hearthwright.formats.nbt_reader import COMPOUND, END, KINDS, LIST, STRING, Order, Reader
from hearthwright.model.errors import FileError

Tags: TypeAlias = Mapping[str, Any]

_GZIP = b"\x1f\x8b"
_ZLIB = (b"\x78\x01", b"\x78\x5e", b"\x78\x9c", b"\x78\xda")
_MAX_STRING = 65_535
_BEYOND_16_BITS = re.compile("[\U00010000-\U0010ffff]")
_NUMBER_KINDS = {"b1": 1, "i1": 1, "i2": 2, "i4": 3, "i8": 4, "f4": 5, "f8": 6}
_PLAIN_KINDS: tuple[tuple[Any, int], ...] = (
    (str, STRING),
    (bool | np.bool_, nbtlib.Byte.tag_id),
    (int | np.integer, nbtlib.Int.tag_id),
    (float | np.floating, nbtlib.Double.tag_id),
    (Mapping, COMPOUND),
    (list | tuple | np.ndarray | BlockList, LIST),
)


def parse(content: bytes) -> Tags | None:
    """The root compound of either edition, gzipped, deflated or plain; None if this is not NBT at all."""
    if content.startswith(_GZIP):
        content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES + 1)
    elif content.startswith(_ZLIB):
        content = _inflated(content)
    _check_bytes(content)
    order = _order(content)
    root: Tags | None = Reader(content, order).root() if order else None
    return root


def serialise(root: Tags, *, bedrock: bool = False, name: str = "") -> bytes:
    """Java's is gzipped, with no name or time in the header. Plain Python values become the obvious tags.

    What `parse` would refuse is refused here.
    """
    writer = _Writer("little" if bedrock else "big")
    writer.named(name, root, 1)
    plain = b"".join(writer.parts)
    writer.parts.clear()
    _check_bytes(plain)
    Reader(plain, writer.order).check()
    if bedrock:
        return plain
    packed = io.BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=4, mtime=0) as stream:
        stream.write(plain)
    return packed.getvalue()


def _inflated(content: bytes) -> bytes:
    stream = zlib.decompressobj()
    plain = stream.decompress(content, MAX_BYTES + 1)
    if not stream.eof and len(plain) <= MAX_BYTES:
        raise EOFError("it ends too early")
    return plain


def _check_bytes(plain: bytes) -> None:
    if len(plain) > MAX_BYTES:
        raise FileError(f"It unpacks to over the limit of {MAX_BYTES >> 20} MiB.", remedy=SPLIT)


def _order(content: bytes) -> Order | None:
    """A schematic's first name is under 256 bytes long, so the zero byte of that length gives the order."""
    if not content.startswith(bytes([COMPOUND])):
        return None
    length = content[4:6] if content[1:3] == b"\0\0" else content[1:3]
    if len(length) < 2 or length[0] == 0:
        return "big"
    return "little" if length[1] == 0 else None


class _Writer:
    def __init__(self, order: Order) -> None:
        self.order = order
        self.parts: list[bytes] = []

    def named(self, name: str, value: Any, depth: int) -> None:
        kind = _kind(value)
        self.parts += bytes([kind]), self._text(name)
        self._tag(kind, value, depth)

    def _tag(self, kind: int, value: Any, depth: int) -> None:
        tag = KINDS[kind]
        if kind == STRING:
            self.parts.append(self._text(value))
        elif kind < nbtlib.ByteArray.tag_id:
            self.parts.append(tag.fmt[self.order].pack(tag(value)))
        elif kind == COMPOUND:
            check_count(depth, MAX_DEPTH, "levels of nesting")
            for name, item in value.items():
                self.named(name, item, depth + 1)
            self.parts.append(bytes([END]))
        elif kind == LIST:
            check_count(depth, MAX_DEPTH, "levels of nesting")
            self._list(value, depth)
        else:
            numbers = np.asarray(value).astype(tag.item_type[self.order], copy=False)
            self.parts += numbers.size.to_bytes(4, self.order), numbers.tobytes()

    def _list(self, items: Any, depth: int) -> None:
        if isinstance(items, np.ndarray):
            inner = _NUMBER_KINDS[items.dtype.str[1:]]
            self._head(inner, items.size)
            self.parts.append(items.astype(KINDS[inner].fmt[self.order].format).tobytes())
            return
        if isinstance(items, BlockList):
            self._head(COMPOUND, len(items.rows) + len(items.others))
            self.parts.append(run_bytes(items.rows))
            inner, items = COMPOUND, items.others
        else:
            inner, items = self._of_one_kind(items)
            self._head(inner, len(items))
        for item in items:
            self._tag(inner, item, depth + 1)

    def _of_one_kind(self, items: Any) -> tuple[int, Any]:
        kinds = set(map(_kind, items)) or {getattr(items, "subtype", nbtlib.End).tag_id}
        if len(kinds) == 1:
            return kinds.pop(), items
        if all(type(item) in (int, float) for item in items):
            return nbtlib.Double.tag_id, items
        if self.order == "little":
            raise TypeError("a Bedrock list cannot mix types")
        # Java's form of a mixed list, from 1.21.5 on. It is read as written.
        return COMPOUND, [item if isinstance(item, Mapping) else {"": item} for item in items]

    def _head(self, inner: int, length: int) -> None:
        self.parts += bytes([inner]), length.to_bytes(4, self.order)

    def _text(self, text: str) -> bytes:
        if self.order == "little":
            encoded = text.encode()
        else:
            # Java writes an emoji as two surrogates and NUL as two bytes, and refuses plain UTF-8's forms.
            halves = text if text.isascii() else _BEYOND_16_BITS.sub(_surrogates, text)
            encoded = halves.encode("utf-8", "surrogatepass").replace(b"\0", b"\xc0\x80")
        if len(encoded) > _MAX_STRING:
            raise FileError(
                f"The text {text[:20]!r}... is over NBT's limit of {_MAX_STRING:,} bytes.",
                remedy="Shorten it.",
            )
        return len(encoded).to_bytes(2, self.order) + encoded


def _kind(value: Any) -> int:
    if isinstance(value, nbtlib.Base):
        return int(value.tag_id)
    for plain, kind in _PLAIN_KINDS:
        if isinstance(value, plain):
            return kind
    raise TypeError(f"NBT has no tag for {value!r}")


def _surrogates(found: re.Match[str]) -> str:
    beyond = ord(found[0]) - 0x10000
    return chr(0xD800 + (beyond >> 10)) + chr(0xDC00 + (beyond & 0x3FF))
