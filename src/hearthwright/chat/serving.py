"""Putting a way to listen, a way to reply and a way to build together."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

from hearthwright.chat.bot import Bot
from hearthwright.chat.desk import Desk
from hearthwright.chat.log import Log
from hearthwright.chat.settings import BotSettings
from hearthwright.chat.voice import Speak, Voice
from hearthwright.workshop.live.connecting import ServerSettings
from hearthwright.workshop.live.links import Link, rcon_link
from hearthwright.workshop.studio import Studio
from hearthwright.workshop.studio.errands import Errands

_POLL_SECONDS = 0.1


def serve(
    way: Path | BotSettings,
    server: ServerSettings,
    *,
    allowed: frozenset[str],
    exports: Path,
    note: Callable[[str], None],
    is_over: Callable[[], bool],
) -> None:
    """Listens to that log, or through that bot, until it `is_over` or the bot is out of the game."""
    with ExitStack() as stack:
        studio = stack.enter_context(Studio(workspace=exports, shelf=1))
        link = stack.enter_context(rcon_link(server)) if server.minecraft_rcon_password else None
        ears: Log | Bot
        speak: Speak | None
        if isinstance(way, Path):
            ears, speak, how = Log(way), link.tell if link else None, f"in {way}"
            lack = "Without MINECRAFT_RCON_PASSWORD, replies appear only here, and nothing can be placed."
        else:
            ears = Bot(server.minecraft_host, way, timeout=server.minecraft_rcon_timeout)
            stack.enter_context(closing(ears)).join()
            speak, how = ears.tell, f"as {ears.name} on {ears.address}"
            link = link or Link(ears.channel, server)
            lack = f"Without RCON, nothing can be placed until you run: op {ears.name}"
        errands = Errands(studio, link, server.minecraft_version)
        voice = stack.enter_context(closing(Voice(speak, note)))
        desk = stack.enter_context(closing(Desk(errands, voice, allowed)))
        note(f"Listening {how} for !build from {', '.join(sorted(allowed))}. Ctrl-C stops it.")
        if not errands.can_place:
            note(lack)
        while not is_over():
            for player, text in ears.heard():
                desk.hear(player, text)
            time.sleep(_POLL_SECONDS)
