"""The server's corner of the page: its state, placing, the history, the time, Clear, and the alert."""

from functools import partial
from typing import Any

from nicegui.events import GenericEventArguments

from hearthwright.console.bench import Bench
from hearthwright.console.changes import UNLOCKED, Alert, Changes
from hearthwright.console.link import Link
from hearthwright.console.widgets import (
    Follower,
    button,
    choice,
    counted,
    form,
    icon,
    marked,
    note,
    spinner,
    submit,
    tag,
    text_field,
)
from hearthwright.workshop.live.builds import Listed
from hearthwright.workshop.live.timekeeping import TIMES

SANDBOX_PLAYER = "Alex"

_WHERE = {"ground": "On the ground", "at": "Exactly at", "near": "Near a player"}
_GONE = "undone", "released"
_ELSE = "locked"


class WorldPanel:
    def __init__(self, link: Link, bench: Bench, changes: Changes) -> None:
        self._link, self._bench, self._changes = link, bench, changes
        with tag("section", "world stack", aria_label="World"):
            with tag("div", "line"):
                tag("h3", "heading grow", "World")
                status = tag("div", role="status", aria_label="Connection")
            self._parts: list[Follower[Any]] = [Follower(status, self._connection, _draw_connection)]
            if link.studio.has_server:
                self._add_controls()
            else:
                tag(
                    "p",
                    "soft",
                    "Downloads need no server. To place builds, set MINECRAFT_RCON_PASSWORD, or try:",
                )
                tag("code", "", "hearthwright console --sandbox")
        self._parts.append(Follower(tag("div", "alerts"), lambda: changes.alert, self._draw_alert))

    def _add_controls(self) -> None:
        link = self._link
        trouble = Follower(
            tag("div", "trouble"), lambda: link.trouble and str(link.trouble), self._draw_trouble
        )
        with form("", self._place), tag("div", "line"):
            choice("Where", "where", _WHERE, "where")
            text_field("Coordinates", "spot", "x y z", "grow for-spot")
            text_field("Player", "player", SANDBOX_PLAYER if link.sandbox else "Name", "grow for-player")
            self._placing = submit("Place")
        with tag("div", "line") as self._working:
            with tag("div", "grow"):
                self._stage = tag("p", "soft stage-name")
                self._bar = tag("progress", aria_label="Progress", max=1)
            button("Cancel", link.cancel, "small")
        history = Follower(
            tag("ul", "history", aria_label="History"), lambda: link.history, self._draw_history
        )
        with tag("div", "line controls"):
            times = {
                UNLOCKED: "Runs freely",
                **{name: f"Locked at {name}" for name in TIMES},
                _ELSE: "Locked",
            }
            self._time = choice("Time", "time", times, "grow")
            marked(list(self._time)[-1], hidden=True)
            self._time.on("change", self._choose_time, js_handler="(event) => emit(event.target.value)")
            self._clear = button("Clear", self._clear_world, "", "cleaning_services")
            marked(self._clear, title="Take back every build in the history, and restore what was there")
            with self._clear:
                busy = Follower(
                    tag("span", "busy"), lambda: self._changes.clearing, lambda is_busy: is_busy and spinner()
                )
        self._chosen_time: str | None = None
        self._parts += [trouble, history, busy]

    def refresh(self) -> None:
        link = self._link
        for part in self._parts:
            part.refresh()
        if not link.studio.has_server:
            return
        link.keep_fresh()
        job, clearing = link.job, self._changes.clearing
        marked(self._placing, aria_disabled=bool(job or not self._bench.summary))
        marked(self._clear, aria_disabled=bool(job), aria_busy=clearing)
        marked(self._working, hidden=not job or job.kind == "lock_time")
        if job:
            stage, done, total = job.progress or ("starting", 0, 1)
            self._stage.text = "cancelling" if job.watcher.cancelled else stage
            marked(self._bar, value=round(done / max(total, 1), 2))
        else:
            marked(self._time, value=self._time_now())

    def _time_now(self) -> str:
        if not (status := self._link.status) or not status.clock.locked:
            return UNLOCKED
        names = [name for name, ticks in TIMES.items() if ticks == status.clock.time] or [_ELSE]
        return self._chosen_time if self._chosen_time in names else names[0]

    def _choose_time(self, event: GenericEventArguments) -> None:
        self._chosen_time = str(event.args)
        marked(self._time, value=self._chosen_time)
        self._changes.lock_time(self._chosen_time)

    def _place(self, fields: dict[str, str]) -> None:
        if self._bench.summary and not self._link.job:
            self._changes.place(self._bench.summary, fields["where"], fields["spot"], fields["player"])

    def _clear_world(self) -> None:
        if not self._link.job:
            self._changes.clear()

    def _connection(self) -> tuple[str, str, str]:
        link = self._link
        if not link.studio.has_server:
            return "", "No server", ""
        if status := link.status:
            told = f"{status.address}, {counted(status.players, 'player')}"
            return "passed", f"Connected \u00b7 {'sandbox' if link.sandbox else 'Java'} {status.game}", told
        return ("error", "Unreachable", "") if link.trouble and not link.looking else ("", "Connecting", "")

    def _draw_trouble(self, _: object) -> None:
        if trouble := self._link.trouble:
            with note("error", trouble.message):
                with tag("details"):
                    tag("summary", "soft", "What to check")
                    tag("p", "", trouble.remedy)
                button("Reconnect", self._link.look, "small")

    def _draw_history(self, history: tuple[Listed, ...]) -> None:
        for listed in history:
            with tag("li", "line", data_status=listed.status):
                with tag("div", "grow"):
                    tag("p", "", f"{listed.id}. {listed.name}")
                    state = "standing" if listed.status == "done" else listed.status
                    tag("p", "soft", f"{state} \u00b7 {' '.join(map(str, listed.low or ()))}")
                if listed.status not in _GONE:
                    name = f"Undo build {listed.id}"
                    button("Undo", partial(self._changes.undo, listed), "small", "undo", aria_label=name)

    def _draw_alert(self, alert: Alert | None) -> None:
        if not alert:
            return
        with tag("div", f"alert stack {alert.kind}", role="alert", data_kind=alert.kind):
            with tag("div", "line"):
                icon("check_circle" if alert.kind == "success" else "error_outline")
                tag("strong", "", alert.title)
            if alert.action:
                tag("p", "", alert.detail)
                with tag("div", "line actions"):
                    button("Dismiss", partial(self._changes.dismiss, alert), "quiet small")
                    button(*alert.action, "small")


def _draw_connection(shown: tuple[str, str, str]) -> None:
    tone, text, detail = shown
    tag("span", f"chip dotted {tone}", text, title=detail)
