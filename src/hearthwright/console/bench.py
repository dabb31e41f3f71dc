"""One browser's seeds, and the build that it is looking at. Only the event loop changes this."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import sha256

from nicegui import background_tasks

from hearthwright.console.conversation import Conversation, Exchange, outcome
from hearthwright.console.remedies import explained
from hearthwright.console.summary import Summary, summary_of
from hearthwright.console.widgets import counted
from hearthwright.model.errors import HearthwrightError
from hearthwright.workshop.sources import Source
from hearthwright.workshop.studio import Example, Piece, Studio

MOST_SEEDS = 48


@dataclass(frozen=True)
class Tile:
    seed: int
    piece: str | None = None
    """Its id, once it is made."""
    passed: bool = True
    error: str = ""

    @property
    def pending(self) -> bool:
        return not (self.piece or self.error)


@dataclass(eq=False)
class Order:
    """The builds that one request gave."""

    exchange: Exchange
    tiles: list[Tile] = field(default_factory=list)
    source: Source | None = None
    """If other seeds give other buildings."""
    picked: str | None = None
    stopping: bool = False

    @property
    def can_grow(self) -> bool:
        return bool(self.source) and self.exchange.state == "done" and len(self.tiles) < MOST_SEEDS


class Bench:
    def __init__(self, studio: Studio, conversation: Conversation, seeds: int) -> None:
        self._studio, self._conversation, self._seeds = studio, conversation, seeds
        self.order: Order | None = None
        self._shown: Order | None = None
        """The latest that had a build to show, to go back to if a request fails."""
        self.summary: Summary | None = None
        self.trouble: HearthwrightError | None = None
        self.level: int | None = None

    def ask(self, words: str) -> None:
        if words := " ".join(words.split()):
            self._start(("words", words), "chat", words, partial(self._studio.from_words, words))

    def open_example(self, example: Example) -> None:
        self._start(example, "auto_stories", example.title, partial(self._studio.from_example, example.name))

    def open_file(self, name: str, content: bytes) -> None:
        identity = name, sha256(content).digest()
        self._start(identity, "description", name, partial(self._studio.from_upload, name, content))

    def refuse_file(self, message: str, remedy: str) -> None:
        if exchange := self._conversation.begin(message, "description", "Open a file"):
            exchange.state = "failed"
            exchange.say(message, remedy)

    def revise(self, words: str) -> None:
        words, before = " ".join(words.split()), self.summary
        if words and before and (exchange := self._conversation.begin((before.id, words), "edit", words)):
            background_tasks.create(self._revise(Order(exchange), before.id, words))

    def more(self) -> None:
        if (order := self.order) and order.can_grow and (source := order.source):
            order.exchange.state, order.stopping = "busy", False
            background_tasks.create(self._fill(order, lambda: source))

    def pick(self, order: Order, piece: str | None) -> None:
        if self.order is not order or not self.summary or self.summary.id != piece:
            self.order, order.picked = order, piece
            self.summary = self.trouble = self.level = None
            if piece:
                self._shown = order
                background_tasks.create(self._summarise(piece))

    def slice_at(self, level: int | None) -> None:
        self.level = level

    def _start(self, identity: Hashable, symbol: str, asked: str, read: Callable[[], Source]) -> None:
        if exchange := self._conversation.begin(identity, symbol, asked):
            exchange.say("Reading it\u2026")
            self.pick(order := Order(exchange), None)
            background_tasks.create(self._fill(order, read))

    async def _fill(self, order: Order, read: Callable[[], Source]) -> None:
        exchange = order.exchange
        exchange.offers = {"Stop": partial(setattr, order, "stopping", True)}
        with exchange.answering():
            source = await outcome(self._studio.start(read))
            order.source = source if source.fits_ground else None
            first, many = len(order.tiles), order.source and not source.is_composition()  # those take longer
            order.tiles += map(Tile, range(first, first + (self._seeds if many else 1)))
            await self._make_seeds(order, source, first)
        order.tiles = [tile for tile in order.tiles if not tile.pending]
        self._offer_to_show(order)
        if self.order is order and not order.picked:
            self.order = None
            if self._shown:
                self.pick(self._shown, self._shown.picked)

    async def _make_seeds(self, order: Order, source: Source, first: int) -> None:
        """One at a time, so that other requests get their turns in between."""
        refusal = None
        for index, tile in list(enumerate(order.tiles))[first:]:
            if order.stopping:
                break
            order.exchange.say(f"Building {index + 1} of {len(order.tiles)}\u2026")
            try:
                piece = await outcome(self._studio.start(self._studio.make, source, tile.seed))
            except HearthwrightError as error:
                order.tiles[index], refusal = replace(tile, error=" ".join(explained(error))), error
            else:
                order.tiles[index] = self._receive(order, piece)
        if refusal and not order.picked:
            raise refusal
        made = [tile for tile in order.tiles if not tile.pending]
        order.exchange.say(_verdict(made, varied=bool(order.source)))

    def _receive(self, order: Order, piece: Piece) -> Tile:
        if not order.picked:
            order.picked = piece.id
            if self.order is order:
                self.pick(order, piece.id)
        return Tile(piece.seed, piece.id, piece.report.ok)

    async def _revise(self, order: Order, id: str, words: str) -> None:
        order.exchange.say("Revising\u2026")
        looking_at = self.order
        with order.exchange.answering():
            piece = await outcome(self._studio.start(self._studio.revise, id, words))
            order.tiles = [self._receive(order, piece)]
            changes = piece.revision.changes if piece.revision else ()
            order.exchange.say(f"Revised {piece.name}: {counted(len(changes), 'change')}.")
            if self.order is looking_at:
                self.pick(order, piece.id)
        self._offer_to_show(order)

    def _offer_to_show(self, order: Order) -> None:
        order.exchange.offers = {"Show": lambda: self.pick(order, order.picked)} if order.picked else {}

    async def _summarise(self, id: str) -> None:
        summary = trouble = None
        try:
            summary = await outcome(self._studio.start(summary_of, self._studio, id))
        except HearthwrightError as error:
            trouble = error
        if self.order and self.order.picked == id:
            self.summary, self.trouble = summary, trouble


def _verdict(tiles: list[Tile], *, varied: bool) -> str:
    passed = sum(tile.passed and not tile.error for tile in tiles)
    if not tiles:
        return "Stopped."
    if len(tiles) == 1:
        return f"{'Built' if varied else 'Opened'}. It {'passes' if passed else 'fails'} its checks."
    return f"Built {len(tiles)} seeds. {'All' if passed == len(tiles) else passed} passed the checks."
