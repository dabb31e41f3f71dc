"""Changing a finished house by words. The earlier version is never written over."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hearthwright.blocks.games import DEFAULT_GAME, game_of
from hearthwright.model.errors import FileError, HearthwrightError, RequestError
from hearthwright.workshop import use_cases
from hearthwright.workshop.amendments import Amendments
from hearthwright.workshop.files.conversion import BEDROCK, Conversion
from hearthwright.workshop.files.destinations import Destination
from hearthwright.workshop.sources import DesignFile, DesignSource, Finished, SchematicFile, Source
from hearthwright.workshop.use_cases import Outcome, Picture
from hearthwright.workshop.words.projects import Kept, Project

if TYPE_CHECKING:
    from hearthwright.design.parts import Design
    from hearthwright.language.evidence import Request
    from hearthwright.language.revising.changes import Change
    from hearthwright.model.build import Build

_SAME_SUFFIX = ".litematic", ".schem", ".nbt"
_DIFFERS = (
    "The blocks given are not those of their design: they were edited, turned, fitted to a ground or made by "
    "another version. Only the design is carried over, with its own north."
)


@dataclass(frozen=True, kw_only=True)
class Revised:
    words: str
    build: Build
    """It has passed its checks, and can be revised in turn."""
    changes: tuple[Change, ...]
    requests: tuple[Request, ...]
    """What the words ask for, as looked for in the blocks."""
    unused: tuple[str, ...]
    remarks: tuple[str, ...] = ()

    def sentences(self) -> list[str]:
        groups = {
            "Changed:": [str(change) for change in self.changes if change.asked],
            "Gave way:": [str(change) for change in self.changes if not change.asked],
            "In the blocks:": [f"{each.name}: {each.outcome}" for each in self.requests],
        }
        lines = [[title, *(f"  {each}" for each in group)] for title, group in groups.items() if group]
        unused = [f"Not used: {', '.join(self.unused)}"] if self.unused else []
        return [*(line for group in lines for line in group), *unused, *self.remarks]

    def to_dict(self) -> dict[str, Any]:
        return {
            "words": self.words,
            "changes": [change.to_dict() for change in self.changes],
            "requests": [request.to_dict() for request in self.requests],
            "unused": list(self.unused),
            "remarks": list(self.remarks),
        }


@dataclass(frozen=True)
class SavedRevision:
    revised: Revised
    outcome: Outcome
    kept: Kept | None = None

    def to_dict(self) -> dict[str, Any]:
        project = self.kept and self.kept.to_dict()
        return self.outcome.to_dict() | {"revision": self.revised.to_dict(), "project": project}


def revise(build: Build, words: str, *, components: Mapping[str, Any] | None = None) -> Revised:
    """One of our houses, with the same seed and game. Writes nothing. Raises RequestError."""
    from hearthwright.language.revising.revision import same_blocks

    if build.layout and build.layout.composition:
        raise _not_one_house(build.name)
    if not (build.layout and build.layout.design and build.layout.seed is not None):
        raise RequestError(
            f"{build.name} records no design, so there is nothing to revise.",
            remedy="Give a house that Hearthwright built, or its design file.",
        )
    amendments = Amendments(game=game_of(build.data_version).name)
    again = DesignSource(_design_of(build), components).build(build.layout.seed, amendments)
    revised = _revised(_stating(again, build.layout.stated), words, components)
    return revised if same_blocks(build, again) else replace(revised, remarks=(*revised.remarks, _DIFFERS))


def revise_file(
    source: Source,
    path: Path,
    words: str,
    *,
    seed: int | None = None,
    output: Path | None = None,
    picture: Picture | None = None,
) -> SavedRevision:
    """Saves it beside `path` under the next free number. A design gets a revised design file too."""
    from hearthwright.design.parts import Design
    from hearthwright.language.revising.stated import stated_in_design

    _refuse_existing(output)
    if isinstance(source, SchematicFile):
        if seed is not None:
            raise HearthwrightError(
                "A schematic holds its own seed, which is kept.", remedy="Leave out --seed."
            )
        revised, frozen = revise(source.build(), words), None
        output = output or _next_name(
            path, path.suffix if path.suffix.lower() in _SAME_SUFFIX else ".litematic"
        )
    elif isinstance(source, DesignFile | DesignSource):
        given = source if isinstance(source, DesignSource) else source.read()
        if not isinstance(given.design, Design):
            raise _not_one_house(given.design.title)
        stated = () if use_cases.is_frozen(given.design) else stated_in_design(given.design)
        revised = _revised(_stating(given.build(seed or 0), stated), words, given.components)
        suffix = ".json" if path.suffix.lower() == ".json" else ".toml"
        output = output or _next_name(path, ".litematic", suffix)
        frozen = (
            _next_name(output, suffix) if output.with_suffix(suffix).exists() else output.with_suffix(suffix)
        )
    else:
        raise FileError(f"{path} is not a house made from a design.", remedy="Edit that file, and build it.")
    outcome = use_cases.make(
        Finished(revised.build), seed=0, destination=Destination(path=output), picture=picture, freeze=frozen
    )
    return SavedRevision(revised, outcome)


def revise_project(
    project: Project, words: str, *, output: Path | None = None, picture: Picture | None = None
) -> SavedRevision:
    """The former design moves to the project's `earlier` folder."""
    from pydantic import ValidationError

    from hearthwright.language.brief import Brief
    from hearthwright.language.revising.stated import stated_in_brief

    project.refuse_faults()
    _refuse_existing(output)
    record, source = project.record(), DesignSource(project.design())
    if composition := source.last_composition():
        raise _not_one_house(composition.title)
    game = DEFAULT_GAME if record.game == BEDROCK else record.game
    before = source.build(record.seed, Amendments(game=game))
    try:
        brief = Brief.model_validate(record.brief or {})
    except ValidationError as error:
        raise FileError(f"The brief in {project.folder} is malformed.", remedy="Set it to null.") from error
    assert before.layout
    assert before.layout.design
    stated = record.stated or stated_in_brief(brief, before.layout.design["volumes"][0]["name"])
    revised, survey = _revised(_stating(before, stated), words, None), project.file("survey.toon")
    outcome = use_cases.make(
        DesignSource(_design_of(revised.build)) if survey else Finished(revised.build),
        seed=record.seed,
        destination=Destination(path=output),
        picture=picture,
        conversion=Conversion(game=record.game),
        survey=survey,
    )
    if not outcome.report.ok:
        return SavedRevision(revised, outcome)
    assert revised.build.layout
    record = replace(record, at=outcome.at or record.at, stated=revised.build.layout.stated)
    prose = "\n".join(re.sub("^  ", "- ", line) for line in revised.sentences())
    kept = project.keep(outcome.build, record, heading=f"Revision: {' '.join(words.split())}", prose=[prose])
    return SavedRevision(revised, outcome, kept)


def _not_one_house(name: str) -> RequestError:
    return RequestError(
        f"{name} is not one house, and only a house can be revised in words.",
        remedy="Ask for it again with the change in the words, or edit its design and build that.",
    )


def _design_of(build: Build) -> Design:
    from hearthwright.design.document import design_from_dict

    assert build.layout
    return design_from_dict(build.layout.design or {})


def _stating(build: Build, stated: Iterable[str]) -> Build:
    assert build.layout
    return replace(build, layout=replace(build.layout, stated=tuple(sorted(stated))))


def _revised(before: Build, words: str, components: Mapping[str, Any] | None) -> Revised:
    from hearthwright.language.composing.finishes import remarks_of
    from hearthwright.language.evidence import audit
    from hearthwright.language.revising.revision import revise

    assert before.layout
    seed, amendments = before.layout.seed or 0, Amendments(game=game_of(before.data_version).name)
    done = revise(before, words, lambda design: DesignSource(design, components).build(seed, amendments))
    requests = (request for brief in done.wanted for request in audit(brief, done.build))
    return Revised(
        words=words,
        build=done.build,
        changes=done.changes,
        requests=tuple({each.name: each for each in requests if each.found is not None}.values()),
        unused=done.unused,
        remarks=tuple(remark for brief in done.wanted for remark in remarks_of(brief)),
    )


def _refuse_existing(output: Path | None) -> None:
    if output and output.exists():
        raise FileError(
            f"{output} exists, and a revision never replaces a file.", remedy="Choose another name, or none."
        )


def _next_name(path: Path, *suffixes: str) -> Path:
    """`house` is followed by `house-v2`, and that by `house-v3`. It is free with each of the suffixes."""
    found = re.fullmatch(r"(.*)-v(\d{1,6})", path.stem)
    stem, last = (found[1], int(found[2])) if found else (path.stem, 1)
    names = ([path.with_name(f"{stem}-v{n}{suffix}") for suffix in suffixes] for n in count(last + 1))
    return next(each[0] for each in names if not any(map(Path.exists, each)))
