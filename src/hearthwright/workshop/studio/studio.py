"""Making, showing and saving builds, for faces that serve many requests at once."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from copy import copy
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import TYPE_CHECKING, Any, ParamSpec, Self, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import AIR
from hearthwright.checks.assessment.assess import assess
from hearthwright.checks.validate import MOST_CELLS, validate
from hearthwright.design.document import design_from_dict, design_schema
from hearthwright.gathering.materials import materials
from hearthwright.model.errors import FileError, HearthwrightError
from hearthwright.model.finding import Report
from hearthwright.preview.glb import glb_of
from hearthwright.preview.levels import levels_of
from hearthwright.preview.sheet import VIEWS as VIEWS
from hearthwright.settlement.document import composition_schema, to_document
from hearthwright.workshop import use_cases
from hearthwright.workshop.amendments import UNAMENDED, Amendments
from hearthwright.workshop.sources import BlueprintFile, DesignFile, DesignSource, Made, Source
from hearthwright.workshop.studio import examples, exporting, uploads
from hearthwright.workshop.studio.jobs import Job, Lane
from hearthwright.workshop.studio.pieces import Piece, Shelf
from hearthwright.workshop.studio.server_work import Connect, ServerWork
from hearthwright.workshop.studio.workspace import Workspace
from hearthwright.workshop.words import revising
from hearthwright.workshop.words.requests import Request, WordsSource

if TYPE_CHECKING:
    from hearthwright.checks.assessment.results import Assessment
    from hearthwright.formats.writing import Written
    from hearthwright.gathering.listing import MaterialList

P = ParamSpec("P")
T = TypeVar("T")

_MAKERS = 2
"""More would only share one interpreter, and starve the face's own thread."""
_SLICE_HEIGHT = 2


class Studio(ServerWork):
    """The methods here block: an event loop runs them through `start`. Those for the server give Jobs."""

    def __init__(
        self,
        connect: Connect | None = None,
        workspace: Path | None = None,
        *,
        require_tokens: bool = False,
        assets: str | None = None,
        shelf: int = 120,
    ) -> None:
        super().__init__(connect, Shelf(shelf), require_tokens=require_tokens)
        self._workspace, self._assets = Workspace(workspace) if workspace else None, assets
        self._making = Lane("making", _MAKERS)
        self._turns: WeakKeyDictionary[Source, Lock] = WeakKeyDictionary()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Cancels all work, and waits until it has stopped at a safe step."""
        self._server.close()
        self._making.close()

    def start(self, work: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> Job[T]:
        """Off the caller's thread, and beside the server's queue. If cancelled, its result is dropped."""

        def run(job: Job[T]) -> T:
            result = work(*arguments, **options)
            job.watcher.step(job.kind, 1, 1)
            return result

        return self._making.start(getattr(work, "__name__", "work"), run)

    def jobs(self) -> list[Job[Any]]:
        return [*self._server.jobs(), *self._making.jobs()]

    def job(self, id: str) -> Job[Any]:
        if found := next((each for each in self.jobs() if each.id == id), None):
            return found
        raise HearthwrightError(f"There is no job {id!r:.40}.", remedy="Use the id of a recent job.")

    @property
    def workspace(self) -> Workspace:
        if not self._workspace:
            raise FileError("There is no folder for files.", remedy="Start again with --workspace DIR.")
        return self._workspace

    def schema(self) -> dict[str, Any]:
        return design_schema()

    def composition_schema(self) -> dict[str, Any]:
        return composition_schema()

    def examples(self) -> tuple[examples.Example, ...]:
        return examples.examples()

    def example_document(self, name: str) -> Any:
        """As JSON data, with its choices open."""
        source = examples.source_of(found := examples.example_named(name))
        if isinstance(source, DesignSource):
            return to_document(source.design, lambda name: Path(name).name)
        return json.loads(found.path.read_bytes())

    def guide(self, topic: str) -> str:
        """A page of the manual, as Markdown."""
        return examples.guide(topic)

    def from_example(self, name: str, *, parameters: Mapping[str, str] | None = None) -> Source:
        source = examples.source_of(examples.example_named(name))
        if isinstance(source, BlueprintFile):
            return replace(source, parameters=parameters or {})
        if parameters:
            raise HearthwrightError("Only a blueprint has parameters.", remedy="Leave them out.")
        return source

    def from_words(self, text: str, *, model: str | None = None, model_url: str | None = None) -> Source:
        """It may ask a model, as the command line would. One source serves any number of seeds."""
        return Request.of(text, model=model, model_url=model_url).source()

    def from_upload(
        self, name: str, content: bytes, *, parameters: Mapping[str, str] | None = None
    ) -> Source:
        return uploads.uploaded(name, content, parameters)

    def from_design(self, document: Mapping[str, Any]) -> Source:
        """A picture or a model that it names is looked for in the workspace."""
        content = json.dumps(document).encode()
        return uploads.uploaded("design.json", content, kind=DesignFile, workspace=self._workspace)

    def from_blueprint(
        self, document: Mapping[str, Any], *, parameters: Mapping[str, str] | None = None
    ) -> Source:
        return uploads.uploaded(
            "blueprint.json", json.dumps(document).encode(), parameters, kind=BlueprintFile
        )

    def from_plan(self, text: str) -> Source:
        """Its structures are looked for in the workspace."""
        source = uploads.uploaded("plan.toon", text.encode(errors="replace"))
        if not (self._workspace and isinstance(source, uploads.Upload)):
            return source
        return replace(
            source, companions=uploads.structures(self._workspace, self._workspace.folder, source.content)
        )

    def from_file(self, name: str, *, parameters: Mapping[str, str] | None = None) -> Source:
        """In the workspace."""
        return uploads.from_workspace(self.workspace, name, parameters)

    def make(self, source: Source, seed: int = 0, amendments: Amendments = UNAMENDED) -> Piece:
        """One that fails its checks is kept too, so that its faults can be seen."""
        with self._turn(source):
            made, source = source.make(seed, replace(amendments, parallel=True)), copy(source)
        layout = made.build.layout
        report = validate(made.build, rules=source.rules if isinstance(source, DesignSource) else None)
        seed = layout.seed if layout and layout.seed is not None and not source.fits_ground else seed
        return self._shelf.put(Piece(made=made, report=report, seed=seed, source=source))

    def piece(self, id: str) -> Piece:
        return self._shelf.get(id)

    def revise(self, id: str, words: str) -> Piece:
        """A new piece. The earlier one stays."""
        before = self.piece(id)
        revised = revising.revise(before.build, words, components=before.components)
        build = revised.build
        assert build.layout
        source = DesignSource(design_from_dict(build.layout.design or {}), before.components)
        return self._shelf.put(
            Piece(made=Made(build), report=validate(build), seed=before.seed, source=source, revision=revised)
        )

    def assessment(self, id: str) -> Assessment | None:
        """None for what is too large to assess."""
        build = self.piece(id).build
        return assess(build) if build.grid.size <= MOST_CELLS else None

    def materials(self, id: str, *, raw: bool = False) -> MaterialList:
        return materials(self.piece(id).build, raw=raw)

    def levels(self, id: str) -> dict[int, str]:
        """Their titles, lowest first."""
        return {level.number: level.title for level in levels_of(self.piece(id).build)}

    def picture(
        self, id: str, *, view: str = "southeast", size: tuple[int, int] | None = None, marks: bool = False
    ) -> bytes:
        """A PNG. `size` is of each picture in the view, and `marks` numbers the findings on it."""
        piece = self.piece(id)
        with TemporaryDirectory(prefix="hearthwright-") as folder:
            picture = use_cases.Picture(Path(folder, "picture.png"), view, self._assets, size)
            use_cases.draw(piece.build, picture, piece.report if marks else Report())
            return picture.path.read_bytes()

    def model(self, id: str, *, level: int | None = None) -> bytes:
        """A GLB, without what is over head height on that level. Slices keep the whole one's coordinates."""
        build = self.piece(id).build
        if level is None:
            return glb_of(build)
        levels = {each.number: each for each in levels_of(build)}
        if level not in levels:
            raise HearthwrightError(f"There is no level {level}.", remedy=f"Use one of {list(levels)}.")
        kept = np.arange(build.size[1])[None, :, None] < levels[level].heights()[:, None] + _SLICE_HEIGHT
        grid = np.where(kept, build.grid, np.uint16(len(build.palette)))
        return glb_of(replace(build, grid=grid, palette=(*build.palette, AIR)))

    def export(
        self,
        id: str,
        format: str,
        *,
        game: str | None = None,
        at: Cell | None = None,
        substitute: bool = False,
    ) -> tuple[str, bytes]:
        """A file's name and its content."""
        name = exporting.file_name(piece := self.piece(id), format)
        return exporting.as_one_file(
            name, exporting.written(piece, name, game=game, at=at, substitute=substitute)
        )

    def save(
        self,
        id: str,
        name: str | None = None,
        *,
        game: str | None = None,
        at: Cell | None = None,
        substitute: bool = False,
        overwrite: bool = False,
    ) -> tuple[Path, Written]:
        """Into the workspace, as what the suffix names."""
        piece = self.piece(id)
        path = self.workspace.path(name or exporting.file_name(piece, "litematic"))
        exporting.file_name(piece, path.suffix)
        file = exporting.written(piece, path.name, game=game, at=at, substitute=substitute)
        folder = path.parent.relative_to(self.workspace.folder)
        files = {**file.companions, path.name: file.content}
        self.workspace.write({str(folder / each): files[each] for each in files}, overwrite=overwrite)
        return path, file

    def _turn(self, source: Source) -> AbstractContextManager[object]:
        """Words remember what a model said, so their seeds are made one at a time."""
        return self._turns.setdefault(source, Lock()) if isinstance(source, WordsSource) else nullcontext()
