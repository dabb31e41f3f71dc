"""A file that someone hands over as bytes. It is data, and is never run."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from os import sep
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from hearthwright.design.document import read_document
from hearthwright.model.disk import decoded, write_bytes
from hearthwright.model.errors import FileError, HearthwrightError
from hearthwright.settlement.document import from_document
from hearthwright.settlement.files import MODELS, PICTURES
from hearthwright.workshop.amendments import UNAMENDED, Amendments
from hearthwright.workshop.sources import (
    BlueprintFile,
    DesignFile,
    DesignSource,
    FileSource,
    Made,
    Source,
    file_source,
)
from hearthwright.workshop.studio.workspace import Workspace

if TYPE_CHECKING:
    from hearthwright.model.build import Build

MOST_BYTES = 16 << 20
SCHEMATICS = ".litematic", ".schem", ".schematic", ".nbt", ".mcstructure", ".mcpack"
SUFFIXES = ".json", ".toml", ".toon", *SCHEMATICS, *PICTURES, *MODELS


@dataclass(frozen=True)
class Upload(Source):
    """It is read alone in an empty folder, so it can name no file but its `companions`."""

    name: str
    content: bytes = field(repr=False)
    parameters: Mapping[str, str] = field(default_factory=dict)
    companions: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    is_blueprint: bool = False
    """Known, and so not to be told from its keys."""

    @property
    def is_schematic(self) -> bool:
        return self.name.lower().endswith(SCHEMATICS)

    def build(self, seed: int = 0, amendments: Amendments = UNAMENDED) -> Build:
        return self.make(seed, amendments).build

    def make(self, seed: int = 0, amendments: Amendments = UNAMENDED) -> Made:
        with self.on_disk() as path:
            found = BlueprintFile(path, self.parameters) if self.is_blueprint else file_source(path)
            return found.make(seed, amendments)

    @contextmanager
    def on_disk(self) -> Iterator[Path]:
        with TemporaryDirectory(prefix="hearthwright-") as folder:
            try:
                for name, content in {**self.companions, self.name: self.content}.items():
                    write_bytes(Path(folder, name), content)
                yield Path(folder, self.name)
            except HearthwrightError as error:
                error.message = error.message.replace(folder + sep, "")
                error.remedy = error.remedy.replace(folder + sep, "")
                raise


def refuse_suffix(name: str) -> None:
    if name.lower().endswith(".py"):
        raise FileError(
            f"{name:.80} is Python, which only the command line runs.",
            remedy="Give its design instead: hearthwright build FILE.py --freeze design.json",
        )
    if not name.lower().endswith(SUFFIXES):
        raise FileError(f"Cannot tell what {name!r:.80} holds.", remedy=f"Give a {', '.join(SUFFIXES)}.")


def uploaded(
    name: str,
    content: bytes,
    parameters: Mapping[str, str] | None = None,
    *,
    kind: type[FileSource] | None = None,
    workspace: Workspace | None = None,
) -> Source:
    """Without a `kind`, its name and content tell. A design can name files of the `workspace` alone."""
    folder = name.strip().replace("\\", "/").rpartition("/")[0]
    name = re.sub(r"[^\w .()-]", "_", re.split(r"[/\\]", name.strip())[-1])[-60:]
    refuse_suffix(name)
    if len(content) > MOST_BYTES:
        raise FileError(
            f"{name} is over the limit of {MOST_BYTES >> 20} MiB.", remedy="Use the command line for it."
        )
    upload = Upload(name, content, parameters or {})
    with upload.on_disk() as path:
        found = kind(path) if kind else file_source(path)
        if parameters and not isinstance(found, BlueprintFile):
            raise FileError(f"{name} is not a blueprint, and has no parameters.", remedy="Leave them out.")
        if type(found) is DesignFile:
            return DesignSource(from_document(read_document(path), partial(_named_file, workspace, folder)))
    return replace(upload, is_blueprint=isinstance(found, BlueprintFile))


def _named_file(workspace: Workspace | None, folder: str, name: str) -> str:
    if workspace is None:
        raise FileError(
            f"The design names the file {name!r:.80}, and an upload can name none.",
            remedy="Give that picture or model itself, or build the design on the command line.",
        )
    workspace.path(name)  # before the folder hides that it is absolute
    workspace.read(name := f"{folder}/{name}" if folder else name, limit=MOST_BYTES)
    return str(workspace.path(name))


def from_workspace(workspace: Workspace, name: str, parameters: Mapping[str, str] | None) -> Source:
    refuse_suffix((path := workspace.path(name)).name)
    source = uploaded(name, workspace.read(name, limit=MOST_BYTES), parameters, workspace=workspace)
    if isinstance(source, Upload) and path.suffix.lower() == ".toon":
        return replace(source, companions=structures(workspace, path.parent, source.content))
    return source


def structures(workspace: Workspace, folder: Path, plan: bytes) -> dict[str, bytes]:
    """The files that a plan in this folder may mean, read by the workspace's rules."""
    text, room = decoded(plan, "replace").lower(), MOST_BYTES
    found: dict[str, bytes] = {}
    if not re.search("place[-_ ]structure", text):
        return found
    for pattern in ("*", "structures/*", "structures/*/*"):
        for path in folder.glob(pattern):
            # A name in the plan may leave out the namespace that its file begins with.
            if path.suffix.lower() in SCHEMATICS and path.stem.lower().split("_", 1)[-1] in text:
                content = workspace.read(str(path.relative_to(workspace.folder)), limit=MOST_BYTES)
                found[path.relative_to(folder).as_posix()], room = content, room - len(content)
            if room < 0:
                raise FileError(
                    f"The plan's structures are over the limit of {MOST_BYTES >> 20} MiB.",
                    remedy="Use the command line for it.",
                )
    return found
