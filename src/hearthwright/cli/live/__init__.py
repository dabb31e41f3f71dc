"""The commands that talk to a server: a module each, with `add(commands)` and `run(flags)`.

They are imported for `--help` too, so they import the workshop inside `run`.
"""

from importlib import import_module
from types import ModuleType

# The command, and its module here. In the order of `--help`.
_MODULES: dict[str, str] = {
    "place": "place",
    "undo": "undo",
    "builds": "builds",
    "clear": "clear",
    "survey": "survey",
    "time": "daytime",
    "doctor": "doctor",
    "sandbox": "sandbox",
    "console": "console",
    "mcp": "mcp",
    "chat": "chat",
}

COMMANDS: dict[str, ModuleType] = {
    command: import_module(f"{__name__}.{module}") for command, module in _MODULES.items()
}
