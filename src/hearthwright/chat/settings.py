"""Who may ask, and who the bot is."""

import re
from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from hearthwright.chat.log import NAME
from hearthwright.model.errors import HearthwrightError
from hearthwright.workshop.settings import Settings


class ChatSettings(Settings):
    hearthwright_players: str = ""


class BotSettings(Settings):
    minecraft_port: int = Field(25565, ge=1, le=65535, description="the game's port, from 1 to 65535")
    minecraft_username: str = Field(
        "Hearthwright",
        pattern=r"^[A-Za-z0-9_.@+-]{1,254}$",
        description="a player's name, or an account's address",
    )
    minecraft_version: str | None = None
    minecraft_auth: Literal["offline", "microsoft"] = Field("offline", description="offline or microsoft")


def allowed_players(given: Iterable[str]) -> frozenset[str]:
    """In lower case. The setting counts only if none is given."""
    listed = " ".join(given) or ChatSettings.read().hearthwright_players
    if not (names := listed.replace(",", " ").split()):
        raise HearthwrightError(
            "No player is allowed to build.", remedy="Add --allow NAME,NAME or set HEARTHWRIGHT_PLAYERS."
        )
    for name in names:
        if not re.fullmatch(NAME, name):
            raise HearthwrightError(
                f"{name[:40]!r} is not a player's name.",
                remedy="List each player by a name of up to 16 letters, digits and underscores.",
            )
    return frozenset(name.lower() for name in names)
