"""One browser's changes to the world. Place and undo answer in the conversation, and the rest by alert."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeVar

from nicegui import background_tasks

from hearthwright.blocks.sides import Cell
from hearthwright.console.conversation import Conversation, Exchange
from hearthwright.console.link import Link
from hearthwright.console.remedies import explained, in_our_terms
from hearthwright.console.summary import Summary
from hearthwright.console.widgets import counted
from hearthwright.model.errors import HearthwrightError
from hearthwright.workshop.live.builds import Listed
from hearthwright.workshop.live.changed import Changed
from hearthwright.workshop.live.coordinates import cell_in
from hearthwright.workshop.live.restoring import Restored, restore_all
from hearthwright.workshop.studio import Job

T = TypeVar("T")

ALERT_SECONDS = 5
UNLOCKED = "unlocked"
_MOST_FINDINGS = 4
_MOST_NAMED = 5


@dataclass(frozen=True, eq=False)
class Alert:
    kind: Literal["success", "warning", "error"]
    title: str
    detail: str = ""
    action: tuple[str, Callable[[], None]] | None = None
    """A button's text and its work. An alert that has one stays."""


class Changes:
    def __init__(self, link: Link, conversation: Conversation) -> None:
        self._link, self._studio, self._conversation = link, link.studio, conversation
        self.alert: Alert | None = None
        self.clearing = False

    def place(self, build: Summary, where: str, spot: str, player: str) -> None:
        player, spot = player.strip(), " ".join(spot.split())
        told = player and f"near {player}" if where == "near" else spot and f"at {spot}"

        def start(**consent: Any) -> Job[Changed]:
            if build.has_place and not (player if where == "near" else spot):
                return self._studio.place(build.id, **consent)
            if where != "near":
                at = typed_cell(spot, on_ground=where == "ground")
                return self._studio.place(build.id, at=at, on_ground=where == "ground", **consent)
            if not player:
                raise HearthwrightError("Near whom?", remedy="Give the name of a player who is online.")
            return self._studio.place(build.id, near=player, on_ground=True, **consent)

        self._converse((build.id, where, told), "place", f"Place {build.name} {told}", start)

    def undo(self, listed: Listed) -> None:
        asked = f"Undo build {listed.id}, {listed.name}"
        self._converse(listed.id, "undo", asked, partial(self._studio.undo, listed.id))

    def clear(self, agreed: frozenset[int] = frozenset()) -> None:
        """One click takes back what this console placed. Before anything older or another's, it asks."""

        def restoring() -> Job[Restored]:
            sure = agreed | self._link.placed
            return self._studio.on_server(
                "clear", lambda world, watcher: restore_all(world, agreed=sure, watcher=watcher)
            )

        def tell(restored: Restored) -> Alert:
            if not restored.dry_run:
                return Alert("success", _cleared(restored))
            ids = frozenset(each.id for each in restored.builds)
            others = [
                f"{each.id} ({each.name})" for each in restored.builds if each.id not in self._link.placed
            ]
            listed = ", ".join(others[:_MOST_NAMED]) + " and more" * (len(others) > _MOST_NAMED)
            detail = f"Not placed since this console started: {listed}. Taking back cannot be undone."
            title = f"Take back {counted(len(ids), 'build')}?"
            return Alert("warning", title, detail, ("Take back all", partial(self.clear, ids)))

        async def work() -> None:
            await self._alert_of(restoring, tell, "The world was not cleared", partial(self.clear, agreed))
            self.clearing = False

        if not self.clearing:
            self.clearing, self.alert = True, None
            background_tasks.create(work())

    def lock_time(self, time: str) -> None:
        told = Alert("success", "Time runs again." if time == UNLOCKED else f"Time is locked at {time}.")
        start = partial(self._studio.lock_time, None if time == UNLOCKED else time)
        self.alert = None
        background_tasks.create(
            self._alert_of(start, lambda _: told, "The time was not changed", partial(self.lock_time, time))
        )

    def dismiss(self, alert: Alert) -> None:
        if self.alert is alert:
            self.alert = None

    async def _alert_of(
        self, start: Callable[[], Job[T]], tell: Callable[[T], Alert], failure: str, retry: Callable[[], None]
    ) -> None:
        try:
            self.alert = tell(await self._done(start))
        except HearthwrightError as error:
            self.alert = Alert("error", failure, " ".join(explained(error)), ("Retry", retry))
        if not self.alert.action:
            asyncio.get_running_loop().call_later(ALERT_SECONDS, self.dismiss, self.alert)

    def _done(self, start: Callable[[], Job[T]]) -> Awaitable[T]:
        return self._link.ended(self._link.change(start))

    def _converse(self, what: Hashable, symbol: str, asked: str, start: Callable[..., Job[Changed]]) -> None:
        if exchange := self._conversation.begin((what, self._link.changes), symbol, asked):
            self._attempt(exchange, partial(start))

    def _attempt(self, exchange: Exchange, start: partial[Job[Changed]]) -> None:
        exchange.state, exchange.offers = "busy", {}
        exchange.say("Working\u2026")
        background_tasks.create(self._carry_out(exchange, start))

    async def _carry_out(self, exchange: Exchange, start: partial[Job[Changed]]) -> None:
        def again(**consent: bool) -> None:
            if exchange.state == "failed":
                self._attempt(exchange, partial(start, **consent))

        with exchange.answering():
            changed = await self._done(start)
            if changed.id is not None and exchange.symbol == "place" and changed.status != "unchanged":
                self._link.placed.add(changed.id)
            errors = [each for each in changed.findings if each.severity == "error"]
            if changed.ok:
                warnings = [each.message for each in changed.findings if each.severity == "warning"]
                exchange.say(_verdict(changed), *warnings[:_MOST_FINDINGS])
                return
            if any(each.rule == "occupied" for each in errors):
                exchange.offers = {"Move them aside": partial(again, move_players=True)}
            elif changed.needs_force:
                exchange.offers = {"Overwrite it": partial(again, force=True)}
            # Where there is a button, it is the remedy.
            told = (
                f"{each.message} {'' if exchange.offers else each.remedy}" for each in errors[:_MOST_FINDINGS]
            )
            raise HearthwrightError(_verdict(changed), remedy=" ".join(told))


def typed_cell(text: str, *, on_ground: bool = False) -> Cell:
    if not (cell := cell_in(text, height=0 if on_ground else None)):
        wanted = "x and z, such as 120 -340" if on_ground else "x, y and z, such as 120 64 -340"
        raise HearthwrightError(
            f"{text!r:.60} is not a place." if text else "Where?", remedy=f"Give {wanted}."
        )
    return cell


def _cleared(restored: Restored) -> str:
    if left := [each for each in restored.builds if not each.undone]:
        told = (f"Build {each.id} ({each.name}) stays: {' '.join(each.problems[:2])}" for each in left)
        raise HearthwrightError(
            in_our_terms(" ".join(told)), remedy="Undo, in the history, offers a way round."
        )
    if not restored.builds:
        return "Nothing to clear: no build of ours is standing."
    return f"Cleared {counted(len(restored.builds), 'build')}, and restored what was there."


def _verdict(changed: Changed) -> str:
    low, high = (" ".join(map(str, cell)) for cell in (changed.low, changed.high))
    blocks = counted(changed.cells, "block")
    return {
        "placed": f"Placed as build {changed.id}: {blocks}, from {low} to {high}.",
        "undone": f"Undone: {blocks} restored.",
        "unchanged": "It is so already. Nothing was changed.",
        "partial": f"Build {changed.id} is only partly changed. Its backup is kept.",
    }.get(changed.status, "Nothing was changed.")
