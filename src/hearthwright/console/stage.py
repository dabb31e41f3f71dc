"""The middle of the page: the build in 3D, its levels, the seeds, and the box for a revision."""

from functools import partial

from nicegui import ui

from hearthwright.console.bench import Bench, Order, Tile
from hearthwright.console.download import DownloadDialog
from hearthwright.console.summary import Summary
from hearthwright.console.talk_panel import LONGEST_REQUEST
from hearthwright.console.widgets import (
    Follower,
    Viewer,
    button,
    clicking,
    form,
    icon,
    marked,
    note,
    spinner,
    submit,
    tag,
)
from hearthwright.model.errors import HearthwrightError
from hearthwright.workshop.studio import Studio

IDEAS = {
    "cottage": "Stone cottage with a porch",
    "sports_bar": "Tudor inn with a well",
    "castle": "Round wizard tower",
    "villa": "Modern oak house with a balcony",
}


class Stage:
    def __init__(self, bench: Bench, studio: Studio) -> None:
        self._bench = bench
        self._viewer: Viewer | None = None
        self._tiles: list[Follower[Tile]] = []
        self._levels: dict[int | None, ui.element] = {}
        self._welcome = self._add_welcome()
        download = DownloadDialog(studio)
        with tag("main", "stage") as self._stage:
            with tag("div", "line"):
                title = Follower(
                    tag("div", "title grow"), lambda: (bench.summary, bench.order), self._draw_title
                )
                self._download = button(
                    "Download", lambda: download.open(bench.summary), "primary", "download"
                )
            with tag("div", "scene"):
                self._screen = tag("div")
                waiting = Follower(
                    tag("div", "waiting"), lambda: (bench.summary, bench.trouble), _draw_waiting
                )
                levels = tag("div", "levels", role="group", aria_label="Level")
                self._hint = tag(
                    "p", "hint", "Drag to orbit \u00b7 scroll to zoom \u00b7 arrow keys work too"
                )
            with form("line", lambda fields: bench.revise(fields["words"]), empties=True) as self._revision:
                tag(
                    "input",
                    name="words",
                    maxlength=LONGEST_REQUEST,
                    aria_label="Describe a change",
                    placeholder="A change, such as: slate roof",
                )
                submit("Revise", "", "edit")
            with tag("div", "stack") as self._gallery:
                with tag("div", "line"):
                    tag("h3", "heading grow", "Seeds")
                    self._more = button("More seeds", bench.more, "quiet small", "add")
                self._seeds = tag("div", "seeds", role="group", aria_label="Seeds")
        self._level_bar = Follower(levels, lambda: bench.summary, self._draw_levels)
        self._parts = title, waiting, self._level_bar
        self._tiled: Order | None = None

    def _add_welcome(self) -> ui.element:
        with tag("main", "welcome") as welcome:
            tag("img", src="/static/icon.svg", alt="")
            tag("h2", "", "What shall we build?")
            tag(
                "p",
                "",
                "Describe a house, and choose among several: each furnished, and checked block by block.",
            )
            with tag("div", "ideas"):
                for symbol, words in IDEAS.items():
                    button(words, partial(self._bench.ask, words), "", symbol)
        return welcome

    def refresh(self) -> None:
        bench, order, summary = self._bench, self._bench.order, self._bench.summary
        marked(self._welcome, hidden=bool(order))
        marked(self._stage, hidden=not order)
        marked(self._download, aria_disabled=not summary)
        marked(self._revision, hidden=bool(summary and not summary.revisable), inert=not summary)
        marked(self._gallery, hidden=not (order and order.source))
        marked(self._more, aria_disabled=not (order and order.can_grow))
        marked(self._screen, hidden=not summary)
        marked(self._hint, hidden=not summary)
        for part in self._parts:
            part.refresh()
        for level, choice in self._levels.items():
            marked(choice, aria_pressed=level == bench.level)
        if order:
            self._refresh_tiles(order)
        if summary:
            with self._screen:
                self._viewer = self._viewer or Viewer()
            address = f"/pieces/{summary.id}/model.glb" + f"?level={bench.level}" * (bench.level is not None)
            rooms = None if bench.level is None else summary.room_bounds.get(bench.level, [])
            self._viewer.show(address, f"3D model of {summary.name}", rooms=rooms)

    def _draw_title(self, shown: tuple[Summary | None, Order | None]) -> None:
        summary, order = shown
        tag("h2", "", summary.name if summary else order.exchange.asked if order else "")
        with tag("div", "line"):
            if summary:
                tag("span", "soft", summary.facts)
                with tag("span", "chip passed" if summary.report.ok else "chip error"):
                    icon("check" if summary.report.ok else "close")
                    tag("span", "", "Checks passed" if summary.report.ok else "Checks failed")

    def _draw_levels(self, summary: Summary | None) -> None:
        titles = [(None, "Whole"), *summary.levels.items()] if summary else []
        self._levels = {
            level: button(title, partial(self._bench.slice_at, level), "quiet small")
            for level, title in titles
        }

    def _refresh_tiles(self, order: Order) -> None:
        """Each tile keeps its button, so that focus stays put while the others fill in."""
        if order is not self._tiled or len(order.tiles) < len(self._tiles):
            self._tiled, self._tiles = order, []
            self._seeds.clear()
        for index in range(len(self._tiles), len(order.tiles) if order.source else 0):
            with self._seeds:
                box = tag("button", "seed", type="button", aria_label=f"Seed {order.tiles[index].seed}")
            clicking(box, partial(self._pick, order, index))
            self._tiles.append(Follower(box, partial(lambda at: order.tiles[at], index), _draw_tile))
        for follower, tile in zip(self._tiles, order.tiles, strict=False):
            picked = bool(tile.piece) and tile.piece == order.picked
            marked(follower.box, disabled=not tile.piece, aria_pressed=picked, title=tile.error)
            follower.refresh()

    def _pick(self, order: Order, index: int) -> None:
        if piece := order.tiles[index].piece:
            self._bench.pick(order, piece)


def _draw_waiting(shown: tuple[Summary | None, HearthwrightError | None]) -> None:
    summary, trouble = shown
    if trouble:
        note("error", trouble.message, trouble.remedy)
    elif not summary:
        spinner()
        tag("span", "", "Raising the walls")


def _draw_tile(tile: Tile) -> None:
    if tile.piece:
        picture = tag("img", src=f"/pieces/{tile.piece}/picture.png", alt="")
        for ending in ("load", "error"):
            picture.on(ending, js_handler="(event) => (event.target.dataset.loaded = true)")
    elif tile.error:
        icon("error_outline")
    else:
        spinner()
    tag("span", "number" if tile.passed else "number error", str(tile.seed) + " fails" * (not tile.passed))
