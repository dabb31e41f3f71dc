"""Finds the line of a client that an error is about."""

import ast
import linecache
import re
import sys
import traceback
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

from hearthwright.model.errors import DesignError, HearthwrightError, RuleError


class ClientError(HearthwrightError):
    """An error, with the place in the user's own code that caused it."""

    def __init__(self, error: BaseException, file: str, line: int | None) -> None:
        if isinstance(error, HearthwrightError):
            super().__init__(error.message, remedy=error.remedy)
        else:
            super().__init__(_python_message(error), remedy=_nearest_name(error))
        self.fields = error.fields if isinstance(error, DesignError) else ()
        self.file, self.line = file, line
        self.text = linecache.getline(file, line or 0).strip()


def mistake_in(script: Path, error: BaseException, *, built: bool = False) -> ClientError:
    """`built` says that the design was made without fault, and the error came from building it."""
    linecache.checkcache()
    if isinstance(error, RuleError):
        return mistake_in_rule(error)
    if isinstance(error, SyntaxError) and error.filename and Path(error.filename).is_file():
        return ClientError(error, error.filename, error.lineno)
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if _beside(frame.filename, script)]
    script, line = (Path(frames[-1].filename), frames[-1].lineno) if frames else (script, None)
    if isinstance(error, DesignError):
        steps = error.fields[0].split("/") if error.fields else []
        nodes = _nodes(script)
        if frames:
            start = (frames[-1].lineno, frames[-1].colno)
            calls = [n for n in nodes if isinstance(n, ast.Call) and (n.lineno, n.col_offset) == start]
            line = _follow(calls[0], steps[1:]) if calls else line
        elif built:
            # A volume may be made ahead of the DESIGN that holds it.
            starts = [n for n in nodes if steps and _is_volume(n, steps[0])] or list(
                filter(_is_design, nodes)
            )
            line = _follow(starts[0], steps) if starts else None
    return ClientError(error, str(script), line)


def mistake_in_rule(error: RuleError) -> ClientError:
    linecache.checkcache()
    return ClientError(error.__cause__ or error, error.file or "rules", error.line)


def mistake_at(script: Path, name: str, error: HearthwrightError) -> ClientError:
    """At the line that gives a name its value."""
    linecache.checkcache()
    assignments = (node for node in _nodes(script) if isinstance(node, ast.Assign))
    lines = (node.lineno for node in assignments if ast.unparse(node.targets[0]) == name)
    return ClientError(error, str(script), next(lines, None))


def _beside(file: str, script: Path) -> bool:
    """Whether this is the script or a module of the user's next to it."""
    return Path(file).is_file() and Path(file).resolve().parent == script.resolve().parent


def _nodes(script: Path) -> list[ast.AST]:
    try:
        return list(ast.walk(ast.parse(script.read_bytes())))
    except (OSError, SyntaxError, ValueError):
        return []


def _follow(node: ast.AST, steps: Iterable[str]) -> int | None:
    """The line that a field's path leads to, as far as the source spells that path out."""
    for step in steps:
        if isinstance(node, ast.Assign):
            node = node.value
        if isinstance(node, ast.Call):
            node = next((keyword.value for keyword in node.keywords if keyword.arg == step), node)
        elif isinstance(node, ast.Tuple | ast.List) and step.isdigit() and int(step) < len(node.elts):
            node = node.elts[int(step)]
    return getattr(node, "lineno", None)


def _is_volume(node: ast.AST, name: str) -> bool:
    match node:
        case ast.Call(ast.Name("Volume") | ast.Attribute(attr="Volume"), [ast.Constant(first), *_]):
            return first == name
    return False


def _is_design(node: ast.AST) -> bool:
    return isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "DESIGN"


def _python_message(error: BaseException) -> str:
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    # An ImportError ends with the path of the module, which is no help here.
    text = re.sub(r" \(.*\)$", "", text) if isinstance(error, ImportError) else text
    return f"{type(error).__name__}: {text}".rstrip(".: ") + ("" if text.endswith("?") else ".")


def _nearest_name(error: BaseException) -> str:
    public = sys.modules["hearthwright"].__all__
    if isinstance(error, NameError) and error.name and error.__traceback__:
        if error.name in public:
            return f"Add: from hearthwright import {error.name}"
        if error.name in ("Component", "Drawing", "Fault", "Inspection"):
            return f"Add: from hearthwright.extension import {error.name}"
        frame = list(traceback.walk_tb(error.__traceback__))[-1][0]
        word, known = error.name, [*frame.f_locals, *frame.f_globals, *public]
    elif isinstance(error, AttributeError) and error.name:
        word, known = error.name, dir(error.obj)
    elif isinstance(error, ImportError) and (found := re.match(r"cannot import name '(\w+)'", str(error))):
        word, known = found[1], dir(sys.modules.get(error.name or ""))
    else:
        return ""
    return "".join(f"Did you mean {name!r}?" for name in get_close_matches(word, known, n=1))
