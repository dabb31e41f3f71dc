"""What `console`, `mcp` and `chat` have in common."""

from __future__ import annotations

from argparse import Namespace
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING

from hearthwright.cli.live import shared
from hearthwright.model.errors import HearthwrightError

if TYPE_CHECKING:
    from hearthwright.workshop.studio.server_work import Connect


def require_extra(extra: str, module: str) -> None:
    if not find_spec(module):
        raise HearthwrightError(
            f"hearthwright {extra} needs {module}, which is not installed.",
            remedy=f'Install it: pip install "hearthwright[{extra}]"',
        )


def connector(flags: Namespace) -> Connect | None:
    """None if no password is set, and so no server is meant."""
    from hearthwright.workshop.live.connecting import connect

    settings, dimension = shared.settings(flags), getattr(flags, "dimension", None) or "overworld"
    return partial(connect, settings, dimension=dimension) if settings.minecraft_rcon_password else None
