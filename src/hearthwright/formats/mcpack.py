"""A Bedrock behaviour pack that holds a Build as structures, and a function that loads them."""

import hashlib
import io
import json
import re
import unicodedata
import uuid
from collections.abc import Mapping
from itertools import pairwise, product
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import numpy as np

from hearthwright.blocks.pairs import partner
from hearthwright.blocks.sides import AXIS
from hearthwright.blocks.state import BlockState
from hearthwright.formats import mcstructure, nbt
from hearthwright.formats.extras import extras_of
from hearthwright.formats.limits import MAX_BYTES, check_count
from hearthwright.formats.writing import Options, Written
from hearthwright.model.build import Build
from hearthwright.model.errors import FileError
from hearthwright.model.finding import Finding
from hearthwright.translation.bedrock import structure_of

ZIP = b"PK\x03\x04"
"""How a pack starts."""

_NAMESPACE = "hearthwright"
_OLDEST_ENGINE = [1, 21, 80]
_MOST_ENTRIES = 65_535
_UNPACK = "Unzip it, and open one of the schematics in it."


def write(build: Build, options: Options) -> Written:
    structure, name = structure_of(build), safe_name(options.stem)
    cuts = [_cuts(build, axis) for axis in range(3)]
    # Lowest first, so that what falls has its support.
    tiles = list(product(*(pairwise(cuts[axis][0]) for axis in (1, 0, 2))))
    files, loads = {}, []
    for (y, top), (x, east), (z, south) in tiles:
        part, extras = (name, extras_of(build)) if len(tiles) == 1 else (f"{name}_{x}_{y}_{z}", {})
        content = mcstructure.encoded(structure, (x, y, z), (east, top, south), extras)
        files[f"structures/{_NAMESPACE}/{part}.mcstructure"] = content
        offsets = (f"~{at - anchor or ''}" for at, anchor in zip((x, y, z), build.anchor, strict=True))
        loads.append(f"structure load {_NAMESPACE}:{part} {' '.join(offsets)}")
    files[f"functions/{_NAMESPACE}/{name}.mcfunction"] = "".join(f"{line}\n" for line in loads).encode()

    notes = list(structure.notes)
    if not all(clean for _, clean in cuts):
        message = "A door, bed or double chest lies across two tiles wherever they are cut."
        remedy = "Look at the seams after loading."
        notes.append(Finding(rule="bedrock", severity="warning", message=message, remedy=remedy))
    if len(loads) > 1:
        message = f"It is cut into {len(loads)} tiles, which must all be loaded from the same spot."
        remedy = f"/function {_NAMESPACE}/{name} loads them all."
        notes.append(Finding(rule="bedrock", severity="note", message=message, remedy=remedy))
    archive = zipped({"manifest.json": _manifest(name, files)} | files)
    return Written(archive, tuple(notes), tuple(f"/{line}" for line in loads))


def read(content: bytes, name: str) -> Build:
    """The one structure in a pack, or in any other zip."""
    check_count(content.count(b"PK\x01\x02"), _MOST_ENTRIES, "files in a zip")
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            found = [
                entry
                for entry in archive.infolist()
                if entry.filename.lower().endswith(".mcstructure")
                and not entry.filename.startswith("__MACOSX")
            ]
            if len(found) != 1:
                raise FileError(
                    f"It is a zip with {len(found)} Bedrock structures, and only a pack of one can be read.",
                    remedy=_UNPACK,
                )
            (entry,) = found
            # Only these two methods unpack within a bound.
            if entry.flag_bits & 1 or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise FileError("It is a zip with a password or an unusual compression.", remedy=_UNPACK)
            check_count(entry.file_size, MAX_BYTES, "unpacked bytes")
            with archive.open(entry) as stream:
                root = nbt.parse(stream.read(MAX_BYTES))
    except (BadZipFile, NotImplementedError) as error:
        raise ValueError(f"its zip cannot be opened: {error}") from error
    if root is None or not mcstructure.recognises(root):
        raise ValueError(f"{entry.filename!r} in it is not a structure")
    return mcstructure.read(root, name)


def _cuts(build: Build, axis: int) -> tuple[list[int], bool]:
    """Where tiles start and end along an axis, and whether that leaves every pair of halves together."""

    def reaches_back(state: BlockState) -> bool:
        mate = partner(state)
        return (
            mate is not None
            and mate.direction in ("west", "down", "north")
            and AXIS[mate.direction] == "xyz"[axis]
        )

    extent, most = build.size[axis], mcstructure.LARGEST[axis]
    splits = np.moveaxis(build.map(reaches_back), axis, 0).sum(axis=(1, 2))
    cuts = [0]
    while extent - cuts[-1] > most:
        last = cuts[-1] + most
        cuts.append(last - int(splits[last : last - most // 2 : -1].argmin()))
    return [*cuts, extent], not splits[cuts[1:]].any()


def safe_name(stem: str) -> str:
    """Fit for an identifier, a path and a command. A name that loses letters gains a hash of itself."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", stem.lower()) if not unicodedata.combining(c))
    name = re.sub(r"[^a-z0-9]+", "_", letters).strip("_")
    if letters.isascii() and 0 < len(name) <= 24:
        return name
    return f"{name[:17] or 'build'}_{hashlib.sha256(stem.encode(errors='replace')).hexdigest()[:6]}"


def _manifest(name: str, files: Mapping[str, bytes]) -> bytes:
    """The game refuses a second pack with the same UUID, so a changed build gets new ones."""
    digest = hashlib.sha256()
    for path, content in files.items():
        digest.update(path.encode() + content)
    pack, module = (str(uuid.uuid5(uuid.NAMESPACE_OID, digest.hexdigest() + part)) for part in "pm")
    header = {
        "name": name,
        "description": f"Place it with /function {_NAMESPACE}/{name}",
        "uuid": pack,
        "version": [1, 0, 0],
        "min_engine_version": _OLDEST_ENGINE,
    }
    modules = [{"type": "data", "uuid": module, "version": [1, 0, 0]}]
    return json.dumps({"format_version": 2, "header": header, "modules": modules}, indent=2).encode()


def zipped(files: Mapping[str, bytes]) -> bytes:
    stream = io.BytesIO()
    with ZipFile(stream, "w") as archive:
        for path, content in files.items():
            entry = ZipInfo(path)  # dated 1980
            entry.create_system, entry.external_attr = 3, 0o644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return stream.getvalue()
