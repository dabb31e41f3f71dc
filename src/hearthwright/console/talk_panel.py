"""The left of the page: the request, the examples and files, and the conversation."""

from collections.abc import Callable
from functools import partial

from nicegui import events, ui

from hearthwright.console.bench import Bench
from hearthwright.console.conversation import Conversation, Exchange
from hearthwright.console.widgets import Follower, button, form, icon, marked, spinner, submit, tag
from hearthwright.workshop.studio import MOST_BYTES, SUFFIXES, Example

LONGEST_REQUEST = 2000
_SEND_ON_ENTER = "(event) => event.isComposing || (event.preventDefault(), event.target.form.requestSubmit())"


class TalkPanel:
    def __init__(self, bench: Bench, conversation: Conversation, examples: tuple[Example, ...]) -> None:
        self._bench, self._conversation = bench, conversation
        self._articles: dict[str, _Article] = {}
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

        def lose() -> None:
            self._bench.refuse_file("The file did not arrive.", "Open it again.")

        async def receive(event: events.UploadEventArguments) -> None:
            self._bench.open_file(event.file.name, await event.file.read())

        # It is hidden by style, since NiceGUI takes no file for an element that it has hidden.
        upload = ui.upload(auto_upload=True, max_file_size=MOST_BYTES, on_upload=receive, on_rejected=refuse)
        upload.style("display: none").on("failed", lose, [])
        # Only the browser knows when its request has ended. Emptied any sooner, the upload counts as failed.
        upload.on("finish", js_handler=f"() => runMethod({upload.id}, 'reset', [])")
        button("Open a file", None, "quiet", title=", ".join(SUFFIXES)).on(
            "click", js_handler=f"() => getHtmlElement({upload.id}).querySelector('input').click()"
        )

    def refresh(self) -> None:
        exchanges = {each.key: each for each in self._conversation.exchanges}
        for key in self._articles.keys() - exchanges.keys():
            self._articles.pop(key).box.delete()
        for key, exchange in exchanges.items():
            if key not in self._articles:
                with self._log:
                    self._articles[key] = _Article(exchange)
                self._articles[key].box.move(target_index=0)
            order = self._bench.order
            self._articles[key].show(exchange, is_current=bool(order and order.exchange is exchange))


class _Article:
    """Its parts change separately, so that a button keeps the focus while the reply goes on."""

    def __init__(self, exchange: Exchange) -> None:
        self._exchange = exchange
        with tag("article", "exchange", data_key=exchange.key, data_symbol=exchange.symbol) as self.box:
            self._parts = (
                Follower(tag("div", "line"), lambda: self._exchange.state, self._draw_request),
                Follower(tag("div", "reply stack"), lambda: self._exchange.reply, _draw_reply),
                Follower(tag("div", "offers line"), lambda: dict(self._exchange.offers), _draw_offers),
            )

    def show(self, exchange: Exchange, *, is_current: bool) -> None:
        self._exchange = exchange
        marked(self.box, data_state=exchange.state, aria_current=is_current)
        for part in self._parts:
            part.refresh()

    def _draw_request(self, state: str) -> None:
        if state == "busy":
            spinner()
        else:
            icon("error_outline" if state == "failed" else self._exchange.symbol)
        tag("p", "asked", self._exchange.asked)


def _draw_reply(lines: tuple[str, ...]) -> None:
    for line in lines:
        tag("p", "", line)


def _draw_offers(offers: dict[str, Callable[[], object]]) -> None:
    for text, act in offers.items():
        button(text, act, "small")
