"""The left of the page: the request, the examples and files, and the conversation."""

from functools import partial
from typing import NamedTuple

from nicegui import events, ui

from hearthwright.console.bench import Bench
from hearthwright.console.conversation import Conversation, Exchange
from hearthwright.console.widgets import Follower, button, form, icon, marked, spinner, submit, tag
from hearthwright.workshop.studio import MOST_BYTES, SUFFIXES, Example

LONGEST_REQUEST = 2000
_SEND_ON_ENTER = "(event) => event.isComposing || (event.preventDefault(), event.target.form.requestSubmit())"


class _Shown(NamedTuple):
    exchange: Exchange
    state: str
    reply: tuple[str, ...]
    offers: tuple[str, ...]


class TalkPanel:
    def __init__(self, bench: Bench, conversation: Conversation, examples: tuple[Example, ...]) -> None:
        self._bench, self._conversation = bench, conversation
        self._articles: dict[str, tuple[Follower[_Shown], ui.element]] = {}
        with tag("section", "talk", aria_label="Requests"):
            with form("composer stack", lambda fields: bench.ask(fields["words"]), empties=True):
                tag("label", "heading", "Describe a building", **{"for": "words"})
                tag(
                    "textarea",
                    id="words",
                    name="words",
                    rows=3,
                    maxlength=LONGEST_REQUEST,
                    placeholder="A stone cottage with a porch and a slate roof",
                    aria_label="Describe a building",
                    autofocus=True,
                ).on("keydown.enter.exact", js_handler=_SEND_ON_ENTER)
                with tag("div", "line actions"):
                    self._add_examples(examples)
                    self._add_upload()
                    submit("Build")
            self._log = tag("div", "log", role="log", aria_label="Conversation", tabindex=0)

    def _add_examples(self, examples: tuple[Example, ...]) -> None:
        with button("Examples", None, "quiet", aria_haspopup="menu"), ui.menu().classes("examples"):
            for example in examples:
                item = ui.menu_item(on_click=partial(self._bench.open_example, example))
                with item.props("role=menuitem"), tag("div"):
                    tag("p", "", example.title)
                    tag("p", "soft", example.summary, aria_hidden=True)

    def _add_upload(self) -> None:
        def refuse() -> None:
            self._bench.refuse_file(
                f"That file is too large. The limit is {MOST_BYTES >> 20} MiB.",
                "Use the command line for it.",
            )

        async def receive(event: events.UploadEventArguments) -> None:
            upload.reset()
            self._bench.open_file(event.file.name, await event.file.read())

        # It is hidden by style, since NiceGUI takes no file for an element that it has hidden.
        upload = ui.upload(auto_upload=True, max_file_size=MOST_BYTES, on_upload=receive, on_rejected=refuse)
        upload.style("display: none").on("failed", upload.reset, [])
        button("Open a file", None, "quiet", title=", ".join(SUFFIXES)).on(
            "click", js_handler=f"() => getHtmlElement({upload.id}).querySelector('input').click()"
        )

    def refresh(self) -> None:
        exchanges = {each.key: each for each in self._conversation.exchanges}
        for key in self._articles.keys() - exchanges.keys():
            self._articles.pop(key)[1].delete()
        current = self._bench.order and self._bench.order.exchange
        for key, exchange in exchanges.items():
            if key not in self._articles:
                with self._log:
                    article = tag("article", "exchange", data_key=key)
                article.move(target_index=0)
                self._articles[key] = Follower(article, partial(self._read, key), self._draw), article
            follower, box = self._articles[key]
            marked(box, data_state=exchange.state, aria_current=exchange is current)
            follower.refresh()

    def _read(self, key: str) -> _Shown:
        exchange = next(each for each in self._conversation.exchanges if each.key == key)
        return _Shown(exchange, exchange.state, exchange.reply, tuple(exchange.offers))

    def _draw(self, shown: _Shown) -> None:
        with tag("div", "line"):
            if shown.state == "busy":
                spinner()
            else:
                icon("error_outline" if shown.state == "failed" else shown.exchange.symbol)
            tag("p", "asked", shown.exchange.asked)
        with tag("div", "reply stack"):
            for line in shown.reply:
                tag("p", "", line)
            for text, act in shown.exchange.offers.items():
                button(text, act, f"small offer-{text.lower().split()[0]}")
