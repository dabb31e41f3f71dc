"""Python files with a DESIGN. Loading one runs it, so only the local command line may."""

import runpy
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from hearthwright.cli.mistakes import mistake_in
from hearthwright.model.disk import read_bytes
from hearthwright.model.errors import DesignError, FileError, HearthwrightError
from hearthwright.workshop.sources import DesignSource

_MODULE_NAME = "__hearthwright_client__"
_MAX_BYTES = 1 << 20


def load_client(path: Path) -> DesignSource:
    read_bytes(path, limit=_MAX_BYTES)  # a missing file is refused in the usual words
    sys.path.insert(0, str(path.resolve().parent))  # as `python client.py` does, for the modules beside it
    try:
        names = runpy.run_path(str(path), run_name=_MODULE_NAME)
    except Exception as error:
        raise mistake_in(path, error) from error
    if "DESIGN" not in names:
        raise FileError(f"{path} has no DESIGN.", remedy="Add DESIGN = Design(...) at its top level.")
    with blaming(path):
        return client_source(names["DESIGN"], names.get("COMPONENTS"))


def is_loading_client() -> bool:
    return _MODULE_NAME in sys.modules


def client_source(design: object, components: object) -> DesignSource:
    from hearthwright.design.parts import Design

    if not isinstance(design, Design):
        raise DesignError(
            f"DESIGN is a {type(design).__name__}, not a Design.",
            remedy="Write DESIGN = Design(...), with no comma after it.",
        )
    if not isinstance(components, Mapping | None):
        raise HearthwrightError(
            f"COMPONENTS is a {type(components).__name__}, not a mapping.",
            remedy="Map each kind, such as 'mine:dovecote', to its component.",
        )
    return DesignSource(design, components)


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
        if script and (isinstance(error, DesignError) or innermost == script):
            raise mistake_in(script, error, built=True) from error
        raise
