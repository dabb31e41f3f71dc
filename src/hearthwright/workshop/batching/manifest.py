"""The record that a batch keeps in its folder, and by which it resumes."""

from __future__ import annotations

from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from hearthwright.model.disk import read_bytes, write_bytes
from hearthwright.model.errors import FileError

FORMAT_VERSION = 1
_MAX_BYTES = 1 << 30


@dataclass(frozen=True, kw_only=True)
class Sample:
    """One seed of one design. It has a file only if its `outcome` is `saved`."""

    name: str
    seed: int
    outcome: Literal["saved", "failed", "refused"]
    recipe: str
    """A digest of the design, its components and the library's version."""
    file: str | None = None
    sha256: str | None = None
    size: tuple[int, int, int] | None = None
    replans: int = 0
    problems: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class _Document:
    format_version: Literal[1]
    samples: tuple[Sample, ...]


_ADAPTER = TypeAdapter(_Document)


class Manifest:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "manifest.json"
        self._samples = {(sample.name, sample.seed): sample for sample in self._read()}

    def _read(self) -> tuple[Sample, ...]:
        if not self.path.exists():
            return ()
        try:
            return _ADAPTER.validate_json(read_bytes(self.path, limit=_MAX_BYTES)).samples
        except ValidationError as error:
            raise FileError(
                f"{self.path} is not the manifest of a batch in format {FORMAT_VERSION}.",
                remedy="Choose another folder, or move that file away.",
            ) from error

    def finished(self, name: str, seed: int, recipe: str) -> Sample | None:
        """The sample, if it was saved from this recipe and its file is still as it was."""
        sample = self._samples.get((name, seed))
        return sample if sample and sample.recipe == recipe and self._intact(sample) else None

    def _intact(self, sample: Sample) -> Path | None:
        if sample.file:
            path = self.path.with_name(Path(sample.file).name)
            if path.is_file() and sha256(read_bytes(path, limit=_MAX_BYTES)).hexdigest() == sample.sha256:
                return path
        return None

    def add(self, sample: Sample) -> None:
        """An earlier file would pass for this run's, so a seed that has none now moves it to `earlier/`."""
        earlier = self._samples.get((sample.name, sample.seed))
        if not sample.file and earlier and (path := self._intact(earlier)):
            write_bytes(path.parent / "earlier" / path.name, read_bytes(path, limit=_MAX_BYTES))
            path.unlink()
        self._samples[sample.name, sample.seed] = sample

    def write(self) -> None:
        samples = tuple(self._samples[key] for key in sorted(self._samples))
        write_bytes(self.path, _ADAPTER.dump_json(_Document(format_version=1, samples=samples), indent=1))
