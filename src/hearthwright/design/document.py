"""Designs as JSON and TOML documents."""

import json
import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast, get_args, get_type_hints

import tomli_w
from pydantic import TypeAdapter, ValidationError
from pydantic.json_schema import GenerateJsonSchema

from hearthwright.design.checked import design_error
from hearthwright.design.parts import Design
from hearthwright.design.values import Between, Choice, Maybe
from hearthwright.model.disk import decoded, read_bytes, write_bytes
from hearthwright.model.errors import DesignError, FileError, suggest

T = TypeVar("T")

DESIGN_VERSION = 1
MAX_BYTES = 1 << 20

_FORMS = ("choice", "between", "maybe")
_BOUNDS = {"ge": "minimum", "le": "maximum", "multiple_of": "multipleOf"}
_HEADER = {
    "$schema": {"type": "string"},
    "format_version": {"type": "integer", "minimum": 1, "maximum": DESIGN_VERSION, "default": 1},
}


def design_to_dict(design: Design) -> dict[str, Any]:
    """Plain JSON data. Fields at their defaults are left out."""
    if not isinstance(design, Design):
        raise DesignError(f"A {type(design).__name__} is not a Design.", remedy="Give a Design(...).")
    return {"format_version": DESIGN_VERSION, **fields_of(design)}


def fields_of(value: object, context: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """Of any checked value."""
    body = _adapter(type(value)).dump_python(value, mode="json", exclude_defaults=True, context=context)
    return dict(body)


def design_from_dict(document: Mapping[str, Any]) -> Design:
    """Raises DesignError with the path of the first field at fault."""
    if not isinstance(document, Mapping):
        raise DesignError(
            f"A design is a table of fields, not {repr(document)[:40]}.",
            remedy='Write it like {"name": "Cottage", "volumes": [{"name": "hall"}]}.',
        )
    return parsed(Design, document)


def parsed(kind: type[T], document: Mapping[str, Any], context: Mapping[str, Any] | None = None) -> T:
    """A checked value of that class."""
    check_version(document.get("format_version", 1))
    body = {key: each for key, each in document.items() if key not in _HEADER}
    try:
        return cast(T, _adapter(kind).validate_python(body, context=context))
    except ValidationError as error:
        raise _explained(kind, error) from None
    except RecursionError:
        raise DesignError("The design is nested too deeply.", remedy="Flatten its choices.") from None


def read_document(path: Path) -> Any:
    """The data of a .json or .toml file."""
    syntax = _syntax(path)
    try:
        return syntax.read(read_bytes(path, limit=MAX_BYTES))
    except UnicodeDecodeError as error:
        raise FileError(f"{path} is not UTF-8 text.", remedy="Save it as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise FileError(
            f"{path} is not valid {syntax.name}: {error}.", remedy="Correct that part."
        ) from error


def write_document(document: dict[str, Any], path: Path) -> None:
    write_bytes(path, _syntax(path).write(document).encode())


def design_schema(kind: type = Design) -> dict[str, Any]:
    """The JSON Schema of a document."""
    schema = _with_standard_bounds(_adapter(kind).json_schema(schema_generator=_Untitled))
    return {"$schema": _Untitled.schema_dialect, **schema, "properties": _HEADER | schema["properties"]}


def _with_standard_bounds(schema: Any) -> Any:
    """pydantic keeps its own names for bounds that follow a validator, and editors would ignore them."""
    if isinstance(schema, dict):
        return {_BOUNDS.get(key, key): _with_standard_bounds(each) for key, each in schema.items()}
    return list(map(_with_standard_bounds, schema)) if isinstance(schema, list) else schema


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise DesignError(
            f"{version!r} is not a version.", fields=["format_version"], remedy=f"Use {DESIGN_VERSION}."
        )
    if version > DESIGN_VERSION:
        raise DesignError(
            f"The design has version {version}, and this Hearthwright reads up to {DESIGN_VERSION}.",
            fields=["format_version"],
            remedy="Upgrade Hearthwright.",
        )


def _explained(kind: type, error: ValidationError) -> DesignError:
    faults = error.errors()
    for fault in faults:
        if fault["type"] == "unexpected_keyword_argument":
            return design_error(error, keywords=_keywords(kind, fault["loc"][:-1]))
    explained, given = design_error(error), faults[0]["input"]
    # A table where a plain value belongs is most likely a misspelt choice.
    if faults[0]["type"].endswith("_type") and isinstance(given, dict) and given:
        remedy = f"{explained.remedy} {suggest(next(iter(given)), _FORMS)}"
        return DesignError(explained.message, fields=explained.fields, remedy=remedy)
    return explained


def _keywords(root: type, path: Iterable[object]) -> list[str]:
    """The field names of the part that a path leads to."""
    part: Any = root
    for step in path:
        part = _part_in(get_type_hints(part).get(str(step))) or part
    return [field.name for field in fields(part)] + (list(_HEADER) if part is root else ["choice"])


def _part_in(hint: Any) -> Any:
    if is_dataclass(hint) and hint not in (Choice, Between, Maybe):
        return hint
    return next(filter(None, map(_part_in, get_args(hint))), None)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # JSON would keep the last one and say nothing.
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise ValueError(f"{key!r} is given twice in one object")
    return dict(pairs)


class _Syntax(NamedTuple):
    name: str
    read: Callable[[bytes], Any]
    write: Callable[[dict[str, Any]], str]


_SYNTAXES = {
    ".json": _Syntax(
        "JSON",
        lambda content: json.loads(content, object_pairs_hook=_without_repeats),
        lambda document: json.dumps(document, indent=2, ensure_ascii=False) + "\n",
    ),
    ".toml": _Syntax("TOML", lambda content: tomllib.loads(decoded(content)), tomli_w.dumps),
}


def _syntax(path: Path) -> _Syntax:
    if path.suffix.lower() not in _SYNTAXES:
        raise FileError(f"{path} is not named as a design file.", remedy=suggest(path.suffix, _SYNTAXES))
    return _SYNTAXES[path.suffix.lower()]
