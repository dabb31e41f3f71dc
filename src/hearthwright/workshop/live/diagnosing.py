"""What `doctor` finds out about a server. It changes nothing."""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from hearthwright.model.errors import ServerError
from hearthwright.model.finding import Finding, Report, Severity
from hearthwright.server import chunks, clock, probing
from hearthwright.server.clock import Clock
from hearthwright.server.world import OVERWORLD, World
from hearthwright.server.writers.worldedit_session import detect

_TICK, _TICKS_AWAITED = 0.05, 5
_USUAL_FILL_LIMIT = 32_768
_SLOW = 0.05


@dataclass(frozen=True, kw_only=True)
class Diagnosis:
    address: str
    round_trip_ms: float
    game: str
    """The version whose blocks and commands will be used."""
    detected_game: str
    worldedit: str | None
    worldedit_usable: bool
    dimension: str
    heights: tuple[int, int]
    fill_limit: int
    longest_command: int
    forced_chunks: int
    players: int
    paused: bool
    clock: Clock

    @property
    def report(self) -> Report:
        return Report(
            tuple(
                Finding(rule=rule, severity=severity, message=message, remedy=remedy)
                for rule, severity, message, remedy in self._concerns()
            )
        )

    def to_dict(self) -> dict[str, Any]:
        return self.report.to_dict() | asdict(self)

    def _concerns(self) -> Iterator[tuple[str, Severity, str, str]]:
        if self.game != self.detected_game:
            said = (
                f"The version is set to {self.game}, but the server has the blocks of {self.detected_game}."
            )
            yield "version", "warning", said, "Unset MINECRAFT_VERSION, and leave out --game."
        if self.worldedit is not None and not self.worldedit_usable:
            said = "FastAsyncWorldEdit does not say when an edit is done, so vanilla commands will be used."
            yield "worldedit", "note", said, ""
        if self.paused:
            said = "The world is not ticking, so sand and water will move only after a build was checked."
            yield "paused", "warning", said, "Join the game, or set pause-when-empty-seconds=0."
        if self.fill_limit < _USUAL_FILL_LIMIT:
            said = f"The fill limit is below the usual {_USUAL_FILL_LIMIT:,}, so large work is slower."
            yield "limits", "warning", said, "Raise the game rule that limits block changes."
        if self.round_trip_ms > 1000 * _SLOW:
            yield "latency", "warning", "Round trips are slow.", "Run Hearthwright on the server's machine."
        yield (
            "encryption",
            "note",
            "RCON is unencrypted: anyone on the way can read the password.",
            "Keep its port off the internet, and reach a remote server through `ssh -L`.",
        )


def diagnose(world: World) -> Diagnosis:
    start = clock.game_time(world.within(OVERWORLD))
    for _ in range(_TICKS_AWAITED):
        time.sleep(_TICK)
        if not (paused := clock.game_time(world.within(OVERWORLD)) == start):
            break
    worldedit = detect(world)
    return Diagnosis(
        address=world.address,
        game=world.game.name,
        detected_game=_detected(world),
        worldedit=worldedit.version,
        worldedit_usable=worldedit.usable,
        dimension=world.dimension,
        forced_chunks=len(chunks.marked(world)),
        heights=world.heights,
        fill_limit=world.fill_limit,
        longest_command=world.exchange.channel.longest,
        players=world.within(OVERWORLD).run("execute if entity @a").count or 0,
        paused=paused,
        clock=clock.read_clock(world.within(OVERWORLD)),
        round_trip_ms=round(1000 * world.latency, 1),
    )


def _detected(world: World) -> str:
    try:
        return probing.game(world.within(OVERWORLD)).name
    except ServerError:  # `world.game` did not raise this, so a setting overrides it
        return "an unsupported version"
