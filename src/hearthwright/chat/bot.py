"""Hearing and answering the players as one of them, through the Node sidecar."""

import json
import os
import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any

from hearthwright.chat.log import NAME
from hearthwright.chat.replies import plain
from hearthwright.chat.settings import BotSettings
from hearthwright.model.errors import HearthwrightError, UnreachableError
from hearthwright.workshop.live.links import PlayerChannel

_SIDECAR = Path(__file__).with_name("sidecar.js")
_CHAT = re.compile(rf"<({NAME})> (.*)")
_JOIN_SECONDS = {"offline": 60, "microsoft": 900}  # someone may have to sign in
_LEAVE_SECONDS = 5
_CHECK = "Check MINECRAFT_HOST, MINECRAFT_PORT and MINECRAFT_VERSION, and that the server lets the bot in."


class Hearing:
    """Who said what, from the sidecar's events."""

    def __init__(self) -> None:
        self._names_senders = False

    def chat_in(self, event: dict[str, Any]) -> tuple[str, str] | None:
        if event["event"] == "chat":
            self._names_senders = True
            return (event["player"], event["text"]) if re.fullmatch(NAME, event["player"]) else None
        # Some servers send chat as bare text. It is believed only of those that have never done better.
        if event["event"] == "system" and not self._names_senders and event["key"] in ("", "chat.type.text"):
            found = _CHAT.fullmatch(event["text"])
            return (found[1], found[2]) if found else None
        return None


class Bot:
    """It starts to join at once. Close it to leave."""

    def __init__(self, host: str, settings: BotSettings, *, timeout: float) -> None:
        if not (node := shutil.which("node")):
            raise HearthwrightError(
                "--bot needs Node.js, which is not installed.",
                remedy="Install Node.js 20 or later, and then run: npm install mineflayer",
            )
        options = {
            "host": host,
            "port": settings.minecraft_port,
            "username": settings.minecraft_username,
            "version": settings.minecraft_version,
            "auth": settings.minecraft_auth,
        }
        # Node looks beside the script, and `npm install` puts it in the working folder.
        modules = [str(Path("node_modules").absolute()), *filter(None, [os.environ.get("NODE_PATH")])]
        self._process = subprocess.Popen(
            [node, str(_SIDECAR), json.dumps(options)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            env=os.environ | {"NODE_PATH": os.pathsep.join(modules)},
        )
        self.name, self.address = "", f"{host}:{settings.minecraft_port}"
        self.channel = PlayerChannel(self._type, timeout=timeout)
        self._patience = _JOIN_SECONDS[settings.minecraft_auth]
        self._chat: SimpleQueue[tuple[str, str]] = SimpleQueue()
        self._settled = Event()
        self._end: HearthwrightError | None = None
        self._reader = Thread(target=self._read, daemon=True)
        self._reader.start()

    def join(self) -> None:
        if not self._settled.wait(self._patience):
            raise UnreachableError(f"The bot could not join {self.address} in time.", remedy=_CHECK)
        if self._end:
            raise self._end

    def heard(self) -> list[tuple[str, str]]:
        """The chat since the last call. Raises once the bot is out of the game."""
        if self._end:
            raise self._end
        return [self._chat.get() for _ in range(self._chat.qsize())]

    def tell(self, player: str, text: str) -> None:
        self.channel.say(f"{player}: {text}")

    def close(self) -> None:
        assert self._process.stdin
        self.channel.close()
        with suppress(OSError):
            self._process.stdin.close()
        try:
            self._process.wait(_LEAVE_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._reader.join()

    def _type(self, line: str) -> None:
        with suppress(OSError, ValueError):  # it has gone, and the reader is about to say why
            print(json.dumps({"type": line}), file=self._process.stdin, flush=True)

    def _read(self) -> None:
        assert self._process.stdout
        hearing, cause, reason = Hearing(), "lost", "Node.js stopped"
        try:
            with self._process.stdout as lines:
                for event in map(json.loads, lines):
                    if (chat := hearing.chat_in(event)) and chat[0] != self.name:
                        self._chat.put(chat)
                    match event["event"]:
                        case "system":
                            self.channel.hears(event["text"], event["key"])
                        case "standing":
                            self.channel.stands(event["level"], event["dimension"])
                        case "joined":
                            self.name = event["name"]
                            self._settled.set()
                        case "end":
                            cause, reason = event["cause"], event["reason"]
        finally:
            self._end = self._ending(cause, plain(reason).rstrip("."))
            self.channel.close()
            self._settled.set()

    def _ending(self, cause: str, reason: str) -> HearthwrightError:
        if cause == "missing":
            return HearthwrightError(
                f"--bot needs mineflayer, which Node.js cannot load: {reason}.",
                remedy="In this folder, run: npm install mineflayer",
            )
        if not self.name:
            return UnreachableError(f"The bot could not join {self.address}: {reason}.", remedy=_CHECK)
        what = "was kicked from" if cause == "kicked" else "lost"
        return UnreachableError(
            f"The bot {what} {self.address}: {reason}.",
            remedy="Start it again. !build resume finishes a build that was cut short.",
        )
