"""The schematic formats, and loading any of them. A new format is one module and one row of FORMATS."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from gzip import BadGzipFile
from os import PathLike
from pathlib import Path

from hearthwright.formats import litematic, mcedit, mcpack, mcstructure, nbt, sponge, structure
from hearthwright.formats.limits import MAX_BYTES
from hearthwright.formats.writing import Options, Written
from hearthwright.model.build import Build
from hearthwright.model.disk import read_bytes
from hearthwright.model.errors import FileError


@dataclass(frozen=True)
class Format:
    suffix: str
    recognises: Callable[[nbt.Tags], bool]
    read: Callable[[nbt.Tags, str], Build]
    """Takes the root tag, and a name for a Build whose file gives none."""
    write: Callable[[Build, Options], Written] | None = None


FORMATS = (
    Format(".litematic", litematic.recognises, litematic.read, litematic.write),
    Format(".schem", sponge.recognises, sponge.read, sponge.write),
    Format(".nbt", structure.recognises, structure.read, structure.write),
    Format(".schematic", mcedit.recognises, mcedit.read),
    Format(".mcstructure", mcstructure.recognises, mcstructure.read, mcstructure.write),
    # A pack is a zip, which `_decode` tells before it looks for NBT.
    Format(".mcpack", lambda root: False, mcstructure.read, mcpack.write),
)

# Readers take tags at their word, so a wrong or missing one surfaces as one of these.
_DAMAGE = (
    AttributeError,
    BadGzipFile,
    EOFError,
    LookupError,
    OverflowError,
    RecursionError,
    TypeError,
    ValueError,
    zlib.error,
)


def load(path: str | PathLike[str]) -> Build:
    """Read a schematic. Its format is told from its content. Raises FileError."""
    path = Path(path)
    content = read_bytes(path, limit=MAX_BYTES)
    try:
        return _decode(content, path.stem)
    except FileError as error:
        raise FileError(f"Cannot read {path}. {error.message}", remedy=error.remedy) from error
    except _DAMAGE as error:
        reason = f"{error} is missing or unknown" if isinstance(error, KeyError) else error
        raise FileError(
            f"Cannot read {path}. It is damaged ({reason}).", remedy="Save or download it again."
        ) from error


def _decode(content: bytes, name: str) -> Build:
    if not content:
        raise FileError("It is empty.", remedy="Save or download it again.")
    if content.startswith(mcpack.ZIP):
        return mcpack.read(content, name)
    root = nbt.parse(content)
    for known in FORMATS:
        if root is not None and known.recognises(root):
            return known.read(root, name)
    raise FileError(
        "It is not in a format that can be read.",
        remedy=f"Give one of: {', '.join(known.suffix for known in FORMATS)}.",
    )
