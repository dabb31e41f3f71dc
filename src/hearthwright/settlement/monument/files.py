"""The files that monuments are made from."""

from pathlib import Path

from hearthwright.model.errors import FileError

MOST_BYTES = 64 * 2**20


def content_of(path: str, what: str) -> bytes:
    """`what` is the kind of file, as in "picture"."""
    try:
        file = Path(path).expanduser()
        if not file.is_file():
            raise FileError(f"There is no {what} at {path}.", remedy="Check the path.")
        if file.stat().st_size > MOST_BYTES:
            raise FileError(f"{file.name} is over {MOST_BYTES >> 20} MB.", remedy=f"Save a smaller {what}.")
        return file.read_bytes()
    except (OSError, RuntimeError) as error:
        raise FileError(f"The {what} {path} cannot be read: {error}", remedy="Check the path.") from None
