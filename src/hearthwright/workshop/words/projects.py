"""A project's folder: what was asked for, the design with its seed, and the plan.

Nothing of the user's is lost there. The requirements are only added to, and a file that is not as we last
wrote it moves to `earlier/` before it is replaced.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hearthwright.blocks.sides import Cell
from hearthwright.model.disk import is_device, read_bytes, refuse_unwritable, write_bytes
from hearthwright.model.errors import FileError, HearthwrightError

if TYPE_CHECKING:
    from hearthwright.design.parts import Design
    from hearthwright.model.build import Build
    from hearthwright.settlement.composition import Composition

PROJECT_VERSION = 1
ROOT = Path(".minecraft-builder")
UNSITED = 0, 64, 0
"""A plan's anchor where nothing says where it goes."""

_REQUIREMENTS, _DESIGN, _PLAN, _RECORD = "requirements.md", "design.json", "plan.toon", "project.json"
_BLUEPRINT = "blueprint.json"
_NAME = re.compile(r"\w(?:[\w .'-]{0,62}\w)?")
_MAX_BYTES = 64 << 20


@dataclass(frozen=True, kw_only=True)
class Record:
    """What project.json holds."""

    format_version: int = PROJECT_VERSION
    request: str = ""
    seed: int = 0
    game: str | None = None
    at: Cell | None = None
    dimension: str | None = None
    brief: Mapping[str, Any] | None = None
    stated: tuple[str, ...] = ()
    """After a revision: the design's fields that the brief and the revisions have stated."""
    written: Mapping[str, str] = field(default_factory=dict)
    """A digest of each file as we wrote it."""


@dataclass(frozen=True)
class Kept:
    folder: Path
    written: tuple[Path, ...]
    moved: tuple[Path, ...]
    """Where the files that had been edited are now."""
    at: Cell

    def to_dict(self) -> dict[str, Any]:
        paths = {"written": list(map(str, self.written)), "moved": list(map(str, self.moved))}
        return {"folder": str(self.folder), "at": list(self.at), **paths}


def slug(text: str) -> str:
    """A project's name for a request."""
    name = "-".join(re.findall(r"[^\W_]+", text.lower().replace("'", ""))[:8])[:48].rstrip("-")
    return name if name and not is_device(name) else "project"


@dataclass(frozen=True)
class Project:
    folder: Path

    @classmethod
    def named(cls, name: str, root: Path = ROOT) -> Project:
        """It need not exist yet."""
        if not _NAME.fullmatch(name) or is_device(name):
            raise HearthwrightError(
                f"{name[:80]!r} cannot name a project.",
                remedy="Use up to 64 letters, digits and hyphens, as in lakeside-inn.",
            )
        return cls(root / name)

    @property
    def design_path(self) -> Path:
        return self.folder / _DESIGN

    def file(self, name: str) -> Path | None:
        """Such as survey.toon, if it is there."""
        return path if (path := self.folder / name).is_file() else None

    def design(self) -> Design | Composition:
        """With the user's edits."""
        from hearthwright.settlement.document import load_design

        if not self.design_path.is_file():
            others = sorted(path.parent.name for path in self.folder.parent.glob(f"*/{_DESIGN}"))
            raise FileError(
                f"The project {self.folder.name} has no design yet.",
                remedy=f'Start it with: hearthwright build "oak cottage" --project {self.folder.name}'
                + f"\n  These have one: {', '.join(others[:20])}." * bool(others),
            )
        return load_design(self.design_path)

    def record(self) -> Record:
        from pydantic import TypeAdapter

        if not (path := self.file(_RECORD)):
            return Record()
        try:
            found = json.loads(read_bytes(path, limit=_MAX_BYTES))
            if found["format_version"] > PROJECT_VERSION:
                raise FileError(f"{path} is from a newer Hearthwright.", remedy="Update Hearthwright.")
            return TypeAdapter(Record).validate_python(found)
        except (KeyError, RecursionError, TypeError, ValueError) as error:
            raise FileError(
                f"{path} is not the record of a project.", remedy="Move it away, or choose another project."
            ) from error

    def refuse_faults(self) -> None:
        """Before any question is asked or any work is done."""
        for name in (_REQUIREMENTS, _DESIGN, _PLAN, _RECORD):
            refuse_unwritable(self.folder / name)
        self.record()

    def keep(
        self,
        build: Build,
        record: Record,
        *,
        heading: str,
        prose: Iterable[str],
        blueprint: Mapping[str, Any] | None = None,
        composition: Composition | None = None,
    ) -> Kept:
        """Saves the Build's design and plan, and adds a section to the requirements."""
        from hearthwright.formats.writing import Options
        from hearthwright.settlement.document import document_in
        from hearthwright.workshop.files.saving import encode

        at = record.at or UNSITED
        options = Options(
            at=at,
            project=self.folder.name,
            bedrock=record.game == "bedrock",
            dimension=record.dimension or "overworld",
        )
        plan = encode(build, self.folder / _PLAN, options)
        files = {**plan.companions, _PLAN: plan.content}
        design = build.layout and (build.layout.design or build.layout.composition)
        if design := document_in(self.folder, composition) if composition else design:
            files[_DESIGN] = f"{json.dumps(design, indent=2)}\n".encode()
        if blueprint:
            files[_BLUEPRINT] = f"{json.dumps(blueprint, indent=2)}\n".encode()
        moved = self._clear_for(files)
        for name, content in files.items():
            write_bytes(self.folder / name, content)
        digests = {name: sha256(content).hexdigest() for name, content in files.items()}
        write_bytes(
            self.folder / _RECORD, json.dumps(vars(replace(record, written=digests)), indent=1).encode()
        )
        self.note(heading, prose)
        ours = (self.folder / name for name in (_REQUIREMENTS, _DESIGN, _BLUEPRINT, _PLAN))
        return Kept(self.folder, tuple(filter(Path.is_file, ours)), moved, at)

    def note(self, heading: str, prose: Iterable[str]) -> None:
        """Adds a section to the requirements. Each item of `prose` is a paragraph."""
        path = self.folder / _REQUIREMENTS
        before = read_bytes(path, limit=_MAX_BYTES) if path.exists() else f"# {self.folder.name}\n".encode()
        section = "\n\n".join([f"\n## {heading}", *filter(None, prose)]) + "\n"
        # Notepad may have saved it as UTF-16.
        encoding = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}.get(before[:2], "utf-8")
        if not before.endswith(added := section.encode(encoding, "replace")):
            write_bytes(path, before + added)

    def _clear_for(self, files: Mapping[str, bytes]) -> tuple[Path, ...]:
        """Every earlier design is kept too. Only plans and structures that are wholly ours are dropped."""
        written, edited = self.record().written, []
        for name in sorted({*files, *(Path(name).name for name in written)}):
            if not (path := self.file(name)) or (old := read_bytes(path, limit=_MAX_BYTES)) == files.get(
                name
            ):
                continue
            is_ours = written.get(name) == sha256(old).hexdigest()
            if name in (_DESIGN, _BLUEPRINT) or (name in files and not is_ours):
                places = (self.folder / "earlier" / f"{path.stem}-{n}{path.suffix}" for n in count(1))
                write_bytes(place := next(each for each in places if not each.exists()), old)
                edited += [place] * (not is_ours)
            if is_ours and name not in files:
                path.unlink()
        return tuple(edited)
