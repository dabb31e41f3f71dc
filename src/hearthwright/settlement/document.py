"""Designs and compositions as JSON and TOML documents. A composition's has the key `composition`."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any, TypeAlias

from hearthwright.design import document as designs
from hearthwright.design.fields import tidied
from hearthwright.design.parts import Design
from hearthwright.model.errors import DesignError, suggest
from hearthwright.settlement.composition import Composition

Locate: TypeAlias = Callable[[str], str]
"""Turns each path in a document into the file that it means, or back."""

KINDS = {
    "terrain": "terrain",
    "village": "village",
    "district": "district",
    "route": "transit",
    "garden": "garden",
    "mural": "monument",
    "lettering": "monument",
    "statue": "monument",
}
"""Each with its package."""
_TAG = "composition"


def class_of(kind: object) -> type[Composition]:
    if not isinstance(kind, str) or (word := tidied(kind)) not in KINDS:
        raise DesignError(f"{kind!r:.60} is not a composition.", fields=[_TAG], remedy=suggest(kind, KINDS))
    found: type[Composition] = getattr(import_module(f"{__package__}.{KINDS[word]}.spec"), word.title())
    return found


def to_document(value: Design | Composition, locate: Locate = str) -> dict[str, Any]:
    """Plain JSON data. Fields at their defaults are left out."""
    if not isinstance(value, Composition):
        return designs.design_to_dict(value)
    header = {"format_version": designs.DESIGN_VERSION, _TAG: type(value).__name__.lower()}
    return header | designs.fields_of(value, {"locate": locate})


def from_document(document: Any, locate: Locate = str) -> Design | Composition:
    """Raises DesignError with the path of the first field at fault."""
    if not (isinstance(document, Mapping) and _TAG in document):
        return designs.design_from_dict(document)
    designs.check_version(document.get("format_version", 1))  # a newer version may have more kinds
    body = {key: each for key, each in document.items() if key != _TAG}
    return designs.parsed(class_of(document[_TAG]), body, {"locate": locate})


def load_design(path: str | os.PathLike[str]) -> Design | Composition:
    """Read a .json or .toml file. Raises FileError for the file and DesignError for what it says.

    A picture or a model that it names is looked for beside it.
    """
    folder = Path(path).absolute().parent
    return from_document(designs.read_document(Path(path)), lambda name: _from_folder(folder, name))


def save_design(design: Design | Composition, path: str | os.PathLike[str]) -> None:
    """Write a .json or .toml file that `load_design` reads back as the same design or composition."""
    designs.write_document(document_in(Path(path).parent, design), Path(path))


def document_in(folder: Path, value: Design | Composition) -> dict[str, Any]:
    """With the files that it names as they are seen from that folder."""
    return to_document(value, lambda name: _seen_from(folder.absolute(), name))


def composition_schema() -> dict[str, Any]:
    """The JSON Schema of a composition's document."""
    parts: dict[str, Any] = {}
    for kind in KINDS:
        schema = designs.design_schema(class_of(kind))
        dialect = schema.pop("$schema")
        parts |= schema.pop("$defs", {})
        schema["properties"] = {_TAG: {"const": kind}} | schema["properties"]
        parts[kind] = schema | {"required": [_TAG, *schema.get("required", ())]}
    return {"$schema": dialect, "oneOf": [{"$ref": f"#/$defs/{kind}"} for kind in KINDS], "$defs": parts}


def _from_folder(folder: Path, name: str) -> str:
    return name and os.path.normpath(folder / os.path.expanduser(name.replace("\\", "/")))  # noqa: PTH111


def _seen_from(folder: Path, name: str) -> str:
    file = Path(name).absolute()
    # Another drive has no relative path.
    return Path(os.path.relpath(file, folder) if file.anchor == folder.anchor else file).as_posix()
