"""What users do with files. The checks, formats and renderer are imported only once there is a Build."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hearthwright.model.disk import refuse_unwritable, write_bytes
from hearthwright.model.errors import FileError, HearthwrightError
from hearthwright.model.finding import Finding, Report
from hearthwright.workshop.amendments import UNAMENDED, Amendments
from hearthwright.workshop.files.conversion import UNCONVERTED, Conversion
from hearthwright.workshop.files.destinations import Delivery, Destination
from hearthwright.workshop.listing import numbered
from hearthwright.workshop.sources import DesignFile, DesignSource, FileSource, Made, PlanFile, Source

if TYPE_CHECKING:
    from hearthwright.blocks.sides import Cell
    from hearthwright.blueprint.quality import Grade
    from hearthwright.checks.assessment.results import Assessment
    from hearthwright.design.parts import Design
    from hearthwright.gathering.listing import MaterialList
    from hearthwright.model.build import Build
    from hearthwright.settlement.composition import Composition
    from hearthwright.workshop.words.accounts import Account


@dataclass(frozen=True)
class Picture:
    """A preview to draw."""

    path: Path
    view: str = "sheet"
    assets: str | None = None
    size: tuple[int, int] | None = None


@dataclass(frozen=True)
class Outcome:
    build: Build
    report: Report
    delivery: Delivery = field(default_factory=Delivery)
    preview: Path | None = None
    frozen: Path | None = None
    """The resolved design, if it was written."""
    assessment: Assessment | None = None
    grade: Grade | None = None
    """Against what was asked for."""
    at: Cell | None = None
    """Where the anchor belongs in the world, if it was built on a survey."""
    account: Account | None = None
    blueprint: Mapping[str, Any] | None = None

    @property
    def whole_report(self) -> Report:
        """With what the format could not hold."""
        return Report((*self.report.findings, *self.delivery.notes))

    @property
    def marks(self) -> dict[Finding, int]:
        """The number that each finding has in the preview."""
        return numbered(self.report) if self.preview else {}

    def to_dict(self) -> dict[str, Any]:
        report, marks, delivery = self.whole_report.to_dict(), self.marks, self.delivery
        for finding, entry in zip(self.whole_report.findings, report["findings"], strict=True):
            if finding in marks:
                entry["mark"] = marks[finding]
        return report | {
            "name": self.build.name,
            "seed": self.build.layout.seed if self.build.layout else None,
            "size": list(self.build.size),
            "anchor": list(self.build.anchor),
            "at": self.at and list(self.at),
            "data_version": self.build.data_version,
            "output": delivery.path and str(delivery.path),
            "installed": delivery.installed and str(delivery.installed),
            "commands": list(delivery.commands),
            "companions": list(map(str, delivery.companions)),
            "quality": self.grade and self.grade.to_dict(),
            "request": self.account and self.account.to_dict(),
            "preview": self.preview and str(self.preview),
            "frozen": self.frozen and str(self.frozen),
        }


def make(
    source: Source,
    *,
    seed: int,
    destination: Destination,
    picture: Picture | None = None,
    amendments: Amendments = UNAMENDED,
    conversion: Conversion = UNCONVERTED,
    freeze: Path | None = None,
    survey: Path | None = None,
) -> Outcome:
    """A Build that fails its checks is drawn, so that its faults can be seen, but is not saved or frozen."""
    if freeze:
        _refuse_freeze(source, freeze)
    for path in filter(None, (freeze, picture.path if picture else None)):
        refuse_unwritable(path)  # now, so that one file is not replaced and the next refused
    destination.refuse_faults(conversion.game, placed=isinstance(source, PlanFile) or bool(survey))
    amendments, at = replace(amendments, game=conversion.design_game), None
    if survey:
        made, at = _on_survey(survey, source, seed, amendments, conversion, destination)
        destination, conversion = destination.placed_at(at), Conversion(game=conversion.game)
    else:
        made = source.make(seed, amendments)
    build = made.build
    _refuse_output(source, destination.path)
    frozen = _to_freeze(source, build, freeze) if freeze else None
    build = conversion.applied(build)
    report = _report(build, source.rules if isinstance(source, DesignSource) else None)
    if picture:
        draw(build, picture, report)
    drawn = picture.path if picture else None
    outcome = Outcome(
        build, report, preview=drawn, grade=made.grade, account=made.account, blueprint=made.blueprint
    )
    if not report.ok:
        return outcome
    delivery = destination.deliver(build, conversion.game, made.plan)
    if freeze and frozen:
        from hearthwright.settlement.document import save_design

        save_design(frozen, freeze)
    return replace(outcome, delivery=delivery, frozen=freeze, at=at)


def convert(source: FileSource, destination: Destination, conversion: Conversion = UNCONVERTED) -> Outcome:
    """No rule is run: the report holds only what could not be carried over as it was."""
    destination.refuse_faults(conversion.game)
    _refuse_output(source, destination.path)
    build = conversion.applied(source.build(0, Amendments(game=conversion.design_game)))
    return Outcome(build, Report(build.notes), destination.deliver(build, conversion.game))


def gather(source: FileSource, *, raw: bool = False, csv: Path | None = None) -> MaterialList:
    if csv and csv.suffix.lower() != ".csv":
        raise FileError(f"Cannot write the list to {csv}.", remedy="End its name in .csv.")
    if csv:
        _refuse_overwriting(source, csv)
    build = source.build()

    from hearthwright.gathering.materials import materials

    listed = materials(build, raw=raw)
    if csv:
        write_bytes(csv, listed.to_csv().encode())
    return listed


def check(
    source: FileSource, *, rules: Mapping[str, Any] | None = None, picture: Picture | None = None
) -> Outcome:
    """A Build that is too large to assess is still checked."""
    if picture:
        refuse_unwritable(picture.path)
    made = source.make()
    build = made.build
    report = _report(build, rules)
    if picture:
        draw(build, picture, report)

    from hearthwright.checks.assessment.assess import assess
    from hearthwright.checks.validate import MOST_CELLS

    assessment = assess(build) if build.grid.size <= MOST_CELLS else None
    return Outcome(
        build, report, preview=picture.path if picture else None, assessment=assessment, grade=made.grade
    )


def accepted_rules(rules: object) -> Mapping[str, Any]:
    """Refuses what is not a mapping from names to rules."""
    from hearthwright.checks.own_rules import checked_rules

    return checked_rules(rules)


def preview(source: FileSource, picture: Picture) -> Path:
    draw(source.build(), picture, Report())
    return picture.path


def _on_survey(
    path: Path, source: Source, seed: int, amendments: Amendments, conversion: Conversion, to: Destination
) -> tuple[Made, Cell]:
    from hearthwright.model.boxes import moved
    from hearthwright.workshop.files.grounds import survey_in
    from hearthwright.workshop.live.grounding import on_survey

    if to.at:
        raise HearthwrightError("The survey says where it stands.", remedy="Leave out --at.")
    if to.path and to.path.resolve() == path.resolve():
        raise FileError(f"{path} is both the survey and the output.", remedy="Choose another output.")
    ours = on_survey(survey_in(path), source, seed, amendments, conversion)
    account = source.last_account()
    made = Made(ours.build, account.grade if account else None, account=account)
    return made, moved(ours.corner, ours.build.anchor)


def _refuse_output(source: Source, output: Path | None) -> None:
    if output:
        from hearthwright.workshop.files.saving import writer_for

        writer_for(output)  # refuses a bad suffix before the slow steps
        _refuse_overwriting(source, output)


def _refuse_overwriting(source: Source, output: Path) -> None:
    if isinstance(source, FileSource) and output.resolve() == source.path.resolve():
        raise FileError(f"{output} is both the source and the output.", remedy="Choose another output.")


def _refuse_freeze(source: Source, path: Path) -> None:
    if path.suffix.lower() not in (".json", ".toml"):
        raise FileError(f"Cannot freeze to {path}.", remedy="End its name in .json or .toml.")
    if isinstance(source, DesignFile) and path.resolve() == source.path.resolve():
        raise FileError(f"Freezing to {path} would lose its open choices.", remedy="Choose another name.")
    if path.is_file() and _replaceable(path) is None:
        raise FileError(f"{path} is not a frozen design, and would be lost.", remedy="Choose another name.")


def _replaceable(path: Path) -> Design | Composition | None:
    """What the file holds, if freezing may have written it."""
    from hearthwright.design.parts import Design
    from hearthwright.settlement.document import load_design

    try:
        found = load_design(path)
    except HearthwrightError:
        return None
    return None if isinstance(found, Design) and not is_frozen(found) else found


def is_frozen(design: Design) -> bool:
    """Only a resolved design states every material and the place of its door."""
    from hearthwright.design.materials import ROLES

    stated = [getattr(design.materials, role, None) for role in ("palette", *ROLES)]
    return all(isinstance(word, str) for word in (*stated, getattr(design.entrance, "style", None)))


def _to_freeze(source: Source, build: Build, path: Path) -> Design | Composition:
    from hearthwright.settlement.composition import Composition
    from hearthwright.settlement.document import document_in, from_document

    if not (document := build.layout and (build.layout.design or build.layout.composition)):
        raise FileError(f"{build.name} records no design to freeze.", remedy="Build it from a design.")
    frozen = source.last_composition() or from_document(document, lambda name: str(path.parent / name))
    # A composition that was frozen cannot be told from one that was written by hand.
    there = _replaceable(path) if path.is_file() else None
    if isinstance(there, Composition) and document_in(path.parent, there) != document_in(path.parent, frozen):
        raise FileError(
            f"{path} holds another composition, and would be lost.", remedy="Choose another name."
        )
    return frozen


def _report(build: Build, rules: Mapping[str, Any] | None) -> Report:
    from hearthwright.checks.validate import validate

    return validate(build, rules=rules)


def draw(build: Build, picture: Picture, report: Report) -> None:
    from hearthwright.preview.marks import Mark
    from hearthwright.preview.sheet import write_preview

    marks = [
        Mark(number, finding.position, f"[{finding.rule}] {finding.message}", finding.severity == "error")
        for finding, number in numbered(report).items()
        if finding.position
    ]
    write_preview(
        build, picture.path, view=picture.view, assets=picture.assets, size=picture.size, marks=marks
    )
