"""The page, which only ever shows the state that the server keeps for its browser."""

from collections import OrderedDict

from nicegui import ui

from hearthwright.console.bench import Bench
from hearthwright.console.changes import Changes
from hearthwright.console.conversation import Conversation
from hearthwright.console.details_panel import DetailsPanel
from hearthwright.console.link import Link
from hearthwright.console.stage import Stage
from hearthwright.console.talk_panel import TalkPanel
from hearthwright.console.widgets import tag
from hearthwright.console.world_panel import WorldPanel
from hearthwright.version import __version__

_MOST_BROWSERS = 50
_REFRESH_SECONDS = 0.1


class Pages:
    def __init__(self, link: Link, *, seeds: int) -> None:
        self._link, self._seeds, self._examples = link, seeds, link.studio.examples()
        self._visits: OrderedDict[str, tuple[Conversation, Bench, Changes]] = OrderedDict()

    def show(self, browser: str) -> None:
        conversation, bench, changes = self._visit(browser)
        for sheet in ("console", "layout"):
            ui.add_head_html(f'<link rel="stylesheet" href="/static/{sheet}.css?{__version__}">')
        ui.colors(primary="#b5471f")
        with tag("div", "console"):
            with tag("header", "top line"):
                tag("img", src="/static/icon.svg", alt="")
                tag("h1", "", "Hearthwright")
                tag("p", "", "Furnished Minecraft houses, from words")
            talk, stage = TalkPanel(bench, conversation, self._examples), Stage(bench, self._link.studio)
            with tag("aside", "side"):
                panels = talk, stage, DetailsPanel(bench), WorldPanel(self._link, bench, changes)

        def refresh() -> None:
            for panel in panels:
                panel.refresh()

        refresh()
        ui.timer(_REFRESH_SECONDS, refresh)
        ui.context.client.on_connect(lambda: ui.query("body").props("data-ready"))

    def _visit(self, browser: str) -> tuple[Conversation, Bench, Changes]:
        if browser not in self._visits:
            conversation = Conversation()
            bench = Bench(self._link.studio, conversation, self._seeds)
            self._visits[browser] = conversation, bench, Changes(self._link, conversation)
        self._visits.move_to_end(browser)
        if len(self._visits) > _MOST_BROWSERS:
            self._visits.popitem(last=False)
        return self._visits[browser]
