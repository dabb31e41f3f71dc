"""Python files with a DESIGN or RULES. Loading one runs it, so only the local command line may."""

import runpy
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hearthwright.cli.mistakes import mistake_at, mistake_in
from hearthwright.model.disk import read_bytes
from hearthwright.model.errors import DesignError, FileError, HearthwrightError
from hearthwright.workshop.sources import DesignSource
from hearthwright.workshop.use_cases import accepted_rules

_MODULE_NAME = "__hearthwright_client__"
_MAX_BYTES = 1 << 20


def load_client(path: Path) -> DesignSource:
    names = _run(path)
    if "DESIGN" not in names:
        raise FileError(f"{path} has no DESIGN.", remedy="Add DESIGN = Design(...) at its top level.")
    with blaming(path):
        return client_source(names["DESIGN"], names.get("COMPONENTS"), rules_in(path, names.get("RULES")))


def load_rules(path: Path) -> Mapping[str, Any] | None:
    if path.suffix.lower() != ".py":
        raise FileError(f"{path} is not a Python file.", remedy="Give a .py file that has RULES.")
    if (rules := _run(path).get("RULES")) is None:
        raise FileError(f"{path} has no RULES.", remedy="Add RULES = {'mine:name': rule} at its top level.")
    return rules_in(path, rules)


def rules_in(script: Path | None, rules: object) -> Mapping[str, Any] | None:
    try:
        return None if rules is None else accepted_rules(rules)
    except HearthwrightError as error:
        if script is None:
            raise
        raise mistake_at(script, "RULES", error) from error


def _run(path: Path) -> dict[str, Any]:
    read_bytes(path, limit=_MAX_BYTES)  # a missing file is refused in the usual words
    sys.path.insert(0, str(path.resolve().parent))  # as `python client.py` does, for the modules beside it
    try:
        return runpy.run_path(str(path), run_name=_MODULE_NAME)
    except Exception as error:
        raise mistake_in(path, error) from error


def is_loading_client() -> bool:
    return _MODULE_NAME in sys.modules


def client_source(design: object, components: object, rules: Mapping[str, Any] | None) -> DesignSource:
    from hearthwright.design.parts import Design
    from hearthwright.settlement.composition import Composition

    if not isinstance(design, Design | Composition):
        raise DesignError(
            f"DESIGN is a {type(design).__name__}, not a Design.",
            remedy="Write DESIGN = Design(...), with no comma after it.",
        )
    if not isinstance(components, Mapping | None):
        raise HearthwrightError(
            f"COMPONENTS is a {type(components).__name__}, not a mapping.",
            remedy="Map each kind, such as 'mine:dovecote', to its component.",
        )
    return DesignSource(design, components, rules)


def main_script() -> Path | None:
    file = getattr(sys.modules.get("__main__"), "__file__", None)
    return Path(file) if file else None


@contextmanager
def blaming(script: Path | None) -> Iterator[None]:
    """Shows a contradiction in the script's design, or an error in its own components, at its line."""
    try:
        yield
    except Exception as error:
        innermost = Path(traceback.extract_tb(error.__traceback__)[-1].filename)
        in_design = isinstance(error, DesignError) and error.fields != ("reroll",)
        if script and (in_design or innermost == script):
            raise mistake_in(script, error, built=True) from error
        raise
