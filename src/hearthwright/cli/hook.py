"""Under `python client.py`, a mistake in DESIGN is raised before `run` is called. This catches it."""

import sys
import traceback
from pathlib import Path
from types import TracebackType

from hearthwright.cli import output
from hearthwright.cli.client import main_script
from hearthwright.cli.mistakes import mistake_in
from hearthwright.model.errors import HearthwrightError


def explain_script_mistakes() -> None:
    """Takes our own errors and those of the main script's top level. The previous hook gets the rest."""
    previous = sys.excepthook
    script = main_script()  # now, since Python 3.13 forgets it before calling the hook

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        interactive = sys.flags.inspect or hasattr(sys, "ps1")
        if (
            not script
            or interactive
            or not (isinstance(error, HearthwrightError) or _top_level(error, script))
        ):
            previous(kind, error, trace)
            return
        raise SystemExit(output.refusal(mistake_in(script, error)).show(as_json="--json" in sys.argv[1:]))

    sys.excepthook = hook


def _top_level(error: BaseException, script: Path) -> bool:
    # Comprehensions have frames of their own, named like `<module>`. `python -m` adds runpy's.
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename != "<frozen runpy>"]
    own = [Path(frame.filename) == script and frame.name.startswith("<") for frame in frames]
    return isinstance(error, Exception) and bool(own) and all(own)
