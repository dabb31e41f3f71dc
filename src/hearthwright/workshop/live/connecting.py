"""From settings to a World."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from typing import Self

from pydantic import Field, SecretStr, field_validator

from hearthwright.blocks.games import GAMES, game_named
from hearthwright.commands.java import RCON_LONGEST
from hearthwright.model.errors import UnreachableError
from hearthwright.server.channel import Channel
from hearthwright.server.exchange import BACKOFF, Audit
from hearthwright.server.rcon import RconChannel
from hearthwright.server.world import OVERWORLD, World, dimension_named
from hearthwright.workshop.memory.audit import audit_trail
from hearthwright.workshop.settings import Settings

_TIMEOUT = 10


class ServerSettings(Settings):
    minecraft_host: str = Field(
        "localhost",
        pattern=r"^[A-Za-z0-9_.-]{1,253}$",
        description="a host name or an IPv4 address, without a port, such as 192.168.1.20",
    )
    minecraft_rcon_port: int = Field(25575, ge=1, le=65535, description="a port from 1 to 65535")
    minecraft_rcon_password: SecretStr | None = Field(
        None, max_length=RCON_LONGEST, description="the rcon.password of server.properties"
    )
    minecraft_rcon_timeout: float = Field(_TIMEOUT, gt=0, le=600, description="seconds, up to 600")
    minecraft_rcon_longest: int = Field(
        RCON_LONGEST, ge=1000, le=RCON_LONGEST, description=f"bytes, from 1000 to {RCON_LONGEST}"
    )
    minecraft_version: str | None = Field(None, description=f"one of {', '.join(GAMES)}")

    @field_validator("minecraft_version")
    @classmethod
    def _supported(cls, text: str | None) -> str | None:
        return text and game_named(text).name

    @classmethod
    def given(
        cls,
        *,
        host: str | None = None,
        port: int | str | None = None,
        password: str | None = None,
        game: str | None = None,
    ) -> Self:
        """What is left out comes from the environment or `.env`."""
        return cls.read(
            minecraft_host=host and host.strip(),
            minecraft_rcon_port=port,
            minecraft_rcon_password=password,
            minecraft_version=game,
        )

    @property
    def address(self) -> str:
        return f"{self.minecraft_host.lower()}:{self.minecraft_rcon_port}"


@contextmanager
def connect(
    settings: ServerSettings | None = None, *, dimension: str = OVERWORLD, audit: Audit | None = None
) -> Iterator[World]:
    """Logs in at once, so that a wrong password or a closed port is the first thing said.

    Each command goes to `audit`, or else to the audit trail in HEARTHWRIGHT_HOME.
    """
    settings = settings or ServerSettings.read()
    dimension = dimension_named(dimension)  # a mistake in it is told before any in the connection
    with rcon(settings) as channel, world_over(channel, settings, dimension=dimension, audit=audit) as world:
        yield world


@contextmanager
def rcon(settings: ServerSettings) -> Iterator[Channel]:
    if not settings.minecraft_rcon_password:
        raise UnreachableError(
            "MINECRAFT_RCON_PASSWORD is not set.",
            remedy="Set it, in the environment or in .env, to the rcon.password of the server's "
            "server.properties. To try without a server, run `hearthwright sandbox`.",
        )
    channel = RconChannel(
        settings.minecraft_host,
        settings.minecraft_rcon_port,
        settings.minecraft_rcon_password,
        timeout=settings.minecraft_rcon_timeout,
    )
    channel.longest = settings.minecraft_rcon_longest
    with closing(channel):
        channel.open()
        yield channel


@contextmanager
def world_over(
    channel: Channel, settings: ServerSettings, *, dimension: str = OVERWORLD, audit: Audit | None = None
) -> Iterator[World]:
    world = World(
        channel,
        dimension=dimension,
        game=GAMES.get(settings.minecraft_version or ""),
        backoff=BACKOFF * min(1, settings.minecraft_rcon_timeout / _TIMEOUT),
        address=settings.address,
    )
    with nullcontext(audit) if audit else audit_trail(settings.address) as world.audit:
        yield world
