"""The one folder whose files a face may read and write."""

import os
from collections.abc import Mapping
from pathlib import Path, PurePosixPath, PureWindowsPath
from threading import Lock

from hearthwright.model.disk import is_device, read_bytes, refuse_unwritable, write_bytes
from hearthwright.model.errors import FileError, HearthwrightError

_LONGEST_NAME = 200


class Workspace:
    def __init__(self, folder: Path) -> None:
        self.folder, self._lock = folder.expanduser().resolve(), Lock()
        refuse_unwritable(self.folder / "any")

    def path(self, name: str) -> Path:
        parts = PurePosixPath(name.strip().replace("\\", "/")).parts
        places = [self.folder.joinpath(*parts[: end + 1]) for end in range(len(parts))]
        if not parts or len(name) > _LONGEST_NAME or not name.strip().isprintable():
            fault = "is not a file's name"
        elif PureWindowsPath(name.strip()).anchor or ":" in name or parts[0] == "~" or ".." in parts:
            fault = "is not a path within the workspace"
        elif any(part.startswith(".") for part in parts):
            fault = "is hidden"
        elif any(map(is_device, parts)):
            fault = "is a device's name on Windows"
        elif any(Path(os.path.realpath(place)) != place or place.is_symlink() for place in places):
            fault = "goes through a link"
        else:
            return places[-1]
        raise FileError(
            f"{name!r:.80} {fault}.",
            remedy=f"Name a plain file relative to {self.folder}, such as houses/inn.litematic.",
        )

    def read(self, name: str, *, limit: int) -> bytes:
        if not os.path.isfile(path := self.path(name)):  # noqa: PTH113 (it raises nothing)
            raise FileError(
                f"There is no file {name!r} in the workspace.", remedy=f"Put it in {self.folder}."
            )
        return read_bytes(path, limit=limit)

    def write(self, files: Mapping[str, bytes], *, overwrite: bool = False) -> list[Path]:
        """Nothing is written unless all may be."""
        places = {self.path(name): content for name, content in files.items()}
        with self._lock:
            for place, content in places.items():
                refuse_unwritable(place)
                if place.exists() and not (overwrite or _holds(place, content)):
                    raise FileError(
                        f"{place.relative_to(self.folder)} exists already, and differs.",
                        remedy="Choose another name, or ask to overwrite it.",
                    )
            for place, content in places.items():
                write_bytes(place, content)
        return list(places)


def _holds(path: Path, content: bytes) -> bool:
    try:
        return path.is_file() and read_bytes(path, limit=len(content)) == content
    except HearthwrightError:
        return False
