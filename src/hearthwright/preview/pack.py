"""Finding and reading a game jar or resource pack."""

from __future__ import annotations

import json
import os
import re
import zlib
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np
from PIL import Image

from hearthwright.blocks.registry import DEFAULT_GAME
from hearthwright.model.disk import game_folder
from hearthwright.model.errors import FileError
from hearthwright.preview.mesh import Texture

LARGEST_FILE = 16 << 20
LARGEST_TEXTURE = 64

_WANTED = re.compile(r"assets/[^/]+/(blockstates|models|textures)/.*\.(json|png)")
_REMEDY = "Give a game jar, a resource pack (zip or folder) or 'builtin'."


class UnusableAssetError(Exception):
    """One file of a pack is absent or malformed, so the block that needs it is drawn another way."""


class Pack:
    """The files of one jar, zip or folder. Each is read when first asked for."""

    def __init__(self, path: Path) -> None:
        self._read: Callable[[str], bytes]
        try:
            if path.is_dir():
                found = (file for file in path.glob("assets/**/*") if file.is_file())
                sizes = {file.relative_to(path).as_posix(): file.stat().st_size for file in found}
                self._read = lambda name: (path / name).read_bytes()
            else:
                # Held in memory so that no file stays open, or locked, for the life of a renderer.
                archive = ZipFile(BytesIO(path.read_bytes()))
                sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
                self._read = archive.read
        except (OSError, BadZipFile) as error:
            reason = getattr(error, "strerror", None) or error
            raise FileError(f"Cannot read assets from {path}: {reason}.", remedy=_REMEDY) from error
        self._names = {name for name, size in sizes.items() if size <= LARGEST_FILE and _WANTED.match(name)}
        if not self._names:
            raise FileError(f"{path} holds no models or textures under assets/.", remedy=_REMEDY)

    def get(self, name: str) -> bytes | None:
        return self._read(name) if name in self._names else None


class Assets:
    """Packs laid over one another, the first on top."""

    def __init__(self, *packs: Pack) -> None:
        self._packs = packs
        self._documents: dict[tuple[str, str], Any] = {}
        self._textures: dict[str, Texture] = {}

    def document(self, folder: str, reference: str) -> Any:
        if (folder, reference) not in self._documents:
            try:
                self._documents[folder, reference] = json.loads(self._bytes(folder, reference, "json"))
            except (ValueError, RecursionError) as error:
                raise UnusableAssetError(reference) from error
        return self._documents[folder, reference]

    def texture(self, reference: str) -> Texture:
        if reference not in self._textures:
            try:
                image = Image.open(BytesIO(self._bytes("textures", reference, "png"))).convert("RGBA")
            except (OSError, ValueError, Image.DecompressionBombError) as error:
                raise UnusableAssetError(reference) from error
            # An animation is a column of square frames.
            image = image.crop((0, 0, image.width, min(image.size)))
            image.thumbnail((LARGEST_TEXTURE, LARGEST_TEXTURE), Image.Resampling.NEAREST)
            self._textures[reference] = Texture(np.asarray(image))
        return self._textures[reference]

    def _bytes(self, folder: str, reference: str, suffix: str) -> bytes:
        namespace, _, name = reference.rpartition(":")
        try:
            for pack in self._packs:
                if data := pack.get(f"assets/{namespace or 'minecraft'}/{folder}/{name}.{suffix}"):
                    return data
        except (OSError, BadZipFile, zlib.error, RuntimeError) as error:
            raise UnusableAssetError(reference) from error
        raise UnusableAssetError(reference)


def open_assets(assets: str | os.PathLike[str] | None) -> Assets:
    """A pack is laid over the installed game, as in the game. "builtin" reads nothing."""
    if assets == "builtin":
        return Assets()
    if not isinstance(assets, str | os.PathLike | None):
        raise FileError(f"{assets!r} is not a path to assets.", remedy=_REMEDY)
    packs = [] if assets is None else [Pack(Path(assets).expanduser())]
    for jar in installed_jars():
        try:
            return Assets(*packs, Pack(jar))
        except FileError:
            continue  # an interrupted download should not stop a preview
    return Assets(*packs)


def installed_jars() -> list[Path]:
    """Release jars, best first: the newest of the series that we build for, then later ones, then earlier."""
    versions = game_folder() / "versions"
    series = tuple(map(int, DEFAULT_GAME.split(".")))[:2]
    found = []
    for jar in versions.glob("*/*.jar"):
        if re.fullmatch(r"\d+(\.\d+)+", jar.stem):
            number = tuple(map(int, jar.stem.split(".")))
            if number >= (1, 13):  # earlier versions name their blocks differently
                found.append((number[:2] == series, number, jar))
    return [jar for *_, jar in sorted(found, reverse=True)]
