"""Make, check and preview. The checks, formats and renderer are imported only once there is a Build."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hearthwright.model.errors import FileError
from hearthwright.model.finding import Report
from hearthwright.workshop.sources import SchematicFile, Source

if TYPE_CHECKING:
    from hearthwright.model.build import Build


@dataclass(frozen=True)
class Picture:
    """A preview to draw."""

    path: Path
    view: str = "sheet"
    assets: str | None = None


@dataclass(frozen=True)
class Outcome:
    build: Build
    report: Report
    output: Path | None = None
    """The schematic, if one was written."""
    preview: Path | None = None

    def to_dict(self) -> dict[str, Any]:
        return self.report.to_dict() | {
            "name": self.build.name,
            "seed": self.build.layout.seed if self.build.layout else None,
            "size": list(self.build.size),
            "output": self.output and str(self.output),
            "preview": self.preview and str(self.preview),
        }


def make(source: Source, *, seed: int, output: Path, picture: Picture | None = None) -> Outcome:
    """A Build that fails its checks is drawn, so that its faults can be seen, but is not saved."""
    build = source.build(seed)

    from hearthwright.formats.files import save, writer_for

    writer_for(output)  # refuses a bad suffix before the slow steps
    if isinstance(source, SchematicFile) and output.resolve() == source.path.resolve():
        raise FileError(f"{output} is both the source and the output.", remedy="Choose another output.")
    report = _report(build)
    if picture:
        _draw(build, picture)
    if report.ok:
        save(build, output)
    return Outcome(build, report, output if report.ok else None, picture.path if picture else None)


def check(source: SchematicFile) -> Outcome:
    build = source.build()
    return Outcome(build, _report(build))


def preview(source: SchematicFile, picture: Picture) -> Path:
    _draw(source.build(), picture)
    return picture.path


def _report(build: Build) -> Report:
    from hearthwright.checks.validate import validate

    return validate(build)


def _draw(build: Build, picture: Picture) -> None:
    from hearthwright.preview.sheet import preview as draw

    draw(build, picture.path, view=picture.view, assets=picture.assets)
