"""Whole files in and out, with the system's refusals turned into FileError."""

import os
import re
import sys
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from hearthwright.model.errors import FileError

_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)


def read_bytes(path: Path, *, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1) if path.stat().st_size <= limit else None
    except OSError as error:
        raise FileError(f"Cannot read {path}: {_reason(error, path)}.", remedy="Check the path.") from error
    if content is None or len(content) > limit:
        raise FileError(f"{path} is over the limit of {limit >> 20} MiB.", remedy="Give a smaller file.")
    return content


def decoded(content: bytes, errors: str = "strict") -> str:
    """UTF-8 with or without a mark, or the marked UTF-16 that `>` writes in Windows PowerShell."""
    return content.decode("utf-16" if content[:2] in (BOM_UTF16_LE, BOM_UTF16_BE) else "utf-8-sig", errors)


def is_device(name: str) -> bool:
    """Windows takes such a name for a device, in any folder and with any suffix."""
    return bool(_DEVICE.fullmatch(name))


def write_bytes(path: Path, content: bytes) -> None:
    """Creates missing folders. A reader sees the old file or the new one, never a part."""
    draft = path.parent / f".{uuid4().hex}.tmp"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content)
        draft.replace(path)
    except OSError as error:
        raise FileError(
            f"Cannot write {path}: {_reason(error, path)}.", remedy="Choose another path."
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def refuse_unwritable(path: Path) -> None:
    folder = next(filter(os.path.lexists, path.absolute().parents), path)
    try:
        faults = {
            "it is a folder": path.is_dir(),
            f"{folder} is not a folder": not folder.is_dir(),
            "permission denied": not os.access(folder, os.W_OK),
        }
    except OSError as error:
        faults = {str(error.strerror).lower(): True}
    if reason := next(filter(faults.get, faults), None):
        raise FileError(f"Cannot write {path}: {reason}.", remedy="Choose another path.")


def game_folder() -> Path:
    """Where the official launcher keeps Java Edition."""
    folders = {
        "win32": Path(os.environ.get("APPDATA", Path.home() / "AppData/Roaming")) / ".minecraft",
        "darwin": Path.home() / "Library/Application Support/minecraft",
    }
    return folders.get(sys.platform, Path.home() / ".minecraft")


def _reason(error: OSError, path: Path) -> str:
    # Windows reports a folder as "permission denied".
    with suppress(OSError):
        if path.is_dir():
            return "it is a folder"
    return (error.strerror or str(error)).lower()
