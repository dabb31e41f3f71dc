"""A studio's work on a server. Two readings at once would disturb each other, so there is one queue."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any, Literal, TypeAlias, TypeVar

from hearthwright.blocks.sides import Cell
from hearthwright.model.errors import HearthwrightError, UnreachableError
from hearthwright.server.clock import read_clock
from hearthwright.server.watching import Watcher
from hearthwright.server.world import World
from hearthwright.workshop.amendments import Amendments
from hearthwright.workshop.files.conversion import Conversion
from hearthwright.workshop.live import builds, clearing, diagnosing, placing, surveying, timekeeping, undoing
from hearthwright.workshop.live.changed import Changed
from hearthwright.workshop.studio.jobs import Job, Lane
from hearthwright.workshop.studio.pieces import Shelf
from hearthwright.workshop.studio.tokens import Tokens

T = TypeVar("T")
Connect: TypeAlias = Callable[[], AbstractContextManager[World]]


class ServerWork:
    """Each method returns at once. It raises only for what is wrong whatever the server says."""

    def __init__(self, connect: Connect | None, shelf: Shelf, *, require_tokens: bool) -> None:
        self._connect, self._shelf, self._require_tokens = connect, shelf, require_tokens
        self._server, self._tokens = Lane("server", 1), Tokens()

    @property
    def has_server(self) -> bool:
        """Whether one was named. `status` says whether it answers."""
        return self._connect is not None

    def on_server(self, kind: str, work: Callable[[World, Watcher], T]) -> Job[T]:
        return self._queued(kind, lambda world, job: work(world, job.watcher))

    def status(self) -> Job[diagnosing.Diagnosis]:
        return self.on_server("status", lambda world, _: diagnosing.diagnose(world))

    def history(self) -> Job[builds.Builds]:
        return self.on_server("history", lambda world, _: builds.builds(world))

    def survey(
        self,
        *,
        centre: tuple[int, int] | None = None,
        near: str | None = None,
        size: tuple[int, int] = (48, 48),
        dimension: str | None = None,
    ) -> Job[surveying.Surveyed]:
        _one_place(centre, near, "the x and z of its middle")

        def work(world: World, watcher: Watcher) -> surveying.Surveyed:
            world = _within(world, dimension)
            world, (x, z) = (world, centre) if centre else surveying.round_player(world, near or "")
            return surveying.survey(world, x=x, z=z, size=size, watcher=watcher)

        return self.on_server("survey", work)

    def place(
        self,
        id: str,
        *,
        at: Cell | None = None,
        near: str | None = None,
        on_ground: bool = False,
        dimension: str | None = None,
        rotate: int = 0,
        mirror: Literal["x", "z"] | None = None,
        substitute: bool = False,
        force: bool = False,
        move_players: bool = False,
        dry_run: bool = False,
        token: str | None = None,
    ) -> Job[Changed]:
        """Nothing is trusted: command blocks and a plan's own commands are refused."""
        piece = self._shelf.get(id)
        if not piece.made.plan:
            _one_place(at, near, "x, y and z")
        turn: dict[str, Any] = {"rotate": rotate, "mirror": mirror, "substitute": substitute}
        how: dict[str, Any] = {
            "at": at and tuple(at),
            "near": near,
            "on_ground": on_ground,
            "dimension": dimension,
            "force": force,
            "move_players": move_players,
        }

        def work(world: World, watcher: Watcher) -> Changed:
            source, conversion = piece.source_for(world.game.name, on_ground=on_ground), Conversion(**turn)
            return placing.place(
                world,
                source,
                seed=piece.seed,
                amendments=Amendments(parallel=True),
                conversion=conversion,
                dry_run=dry_run,
                watcher=watcher,
                **how,
            )

        return self._change("place", {"build": id} | turn | how, work, dry_run, token, guarded=True)

    def resume(
        self,
        *,
        force: bool = False,
        move_players: bool = False,
        dry_run: bool = False,
        token: str | None = None,
    ) -> Job[Changed]:
        how: dict[str, Any] = {"force": force, "move_players": move_players}

        def work(world: World, watcher: Watcher) -> Changed:
            return placing.resume(world, dry_run=dry_run, watcher=watcher, **how)

        return self._change("resume", how, work, dry_run, token)

    def undo(
        self,
        number: int | None = None,
        *,
        force: bool = False,
        move_players: bool = False,
        dry_run: bool = False,
        token: str | None = None,
    ) -> Job[Changed]:
        how: dict[str, Any] = {"number": number, "force": force, "move_players": move_players}

        def work(world: World, watcher: Watcher) -> Changed:
            return undoing.undo(world, dry_run=dry_run, watcher=watcher, **how)

        return self._change("undo", how, work, dry_run, token)

    def clear(
        self,
        one: Cell,
        other: Cell,
        *,
        blocks: Sequence[str] | None = None,
        repair_terrain: bool = False,
        layers: Sequence[str] | None = None,
        dimension: str | None = None,
        move_players: bool = False,
        dry_run: bool = False,
        token: str | None = None,
    ) -> Job[clearing.Cleared]:
        region = clearing.region_between(one, other)
        if layers and not repair_terrain:
            raise HearthwrightError(
                "Layers are for repairing terrain.", remedy="Ask for that, or leave them out."
            )
        how: dict[str, Any] = {
            "blocks": None if blocks is None else tuple(blocks),
            "repair_terrain": repair_terrain,
            "layers": None if layers is None else tuple(layers),
            "move_players": move_players,
        }

        def work(world: World, watcher: Watcher) -> clearing.Cleared:
            world = _within(world, dimension)
            return clearing.clear_region(world, *region, dry_run=dry_run, watcher=watcher, **how)

        arguments = {"region": region, "dimension": dimension} | how
        return self._change("clear", arguments, work, dry_run, token, guarded=True)

    def lock_time(
        self, time: str | int | None = "day", *, dry_run: bool = False, token: str | None = None
    ) -> Job[timekeeping.TimeChange]:
        """With None, the clock runs again."""
        ticks = None if time is None else timekeeping.ticks_of(time)

        def work(world: World, _: Watcher) -> timekeeping.TimeChange:
            if not dry_run:
                return (
                    timekeeping.unlock_time(world) if ticks is None else timekeeping.lock_time(world, ticks)
                )
            now = read_clock(world)
            then = replace(now, locked=False) if ticks is None else replace(now, locked=True, time=ticks)
            return timekeeping.TimeChange(now, then)

        return self._change("lock_time", {"time": ticks}, work, dry_run, token)

    def _change(
        self,
        kind: str,
        arguments: Mapping[str, object],
        work: Callable[[World, Watcher], T],
        dry_run: bool,
        token: str | None,
        *,
        guarded: bool = False,
    ) -> Job[T]:
        arguments = {"change": kind, **arguments}
        if not dry_run and (token or (guarded and self._require_tokens)):
            self._tokens.redeem(token, arguments)

        def vouching(world: World, job: Job[T]) -> T:
            result = work(world, job.watcher)
            if dry_run and getattr(result, "ok", True):
                job.token = self._tokens.issue(arguments)
            return result

        return self._queued(kind, vouching)

    def _queued(self, kind: str, work: Callable[[World, Job[T]], T]) -> Job[T]:
        def connected(job: Job[T]) -> T:
            if not self._connect:
                raise UnreachableError(
                    "No server is set.",
                    remedy="Start again with MINECRAFT_RCON_PASSWORD set, and MINECRAFT_HOST if it is not "
                    "on this computer. To try without one, run `hearthwright sandbox`.",
                )
            with self._connect() as world:
                return work(world, job)

        return self._server.start(kind, connected)


def _within(world: World, dimension: str | None) -> World:
    return world.within(dimension) if dimension else world


def _one_place(point: object, near: str | None, what: str) -> None:
    if (point is None) == (near is None):
        raise HearthwrightError("It needs exactly one place.", remedy=f"Give either {what}, or a player.")
