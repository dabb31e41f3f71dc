"""Checked builds, and the shelf that keeps the latest."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass, field
from secrets import token_hex
from threading import Lock
from typing import TYPE_CHECKING, Any

from hearthwright.model.errors import HearthwrightError
from hearthwright.workshop.sources import DesignSource, Finished, Made, Source

if TYPE_CHECKING:
    from hearthwright.blueprint.quality import Grade
    from hearthwright.model.build import Build
    from hearthwright.model.finding import Report
    from hearthwright.workshop.words.accounts import Account
    from hearthwright.workshop.words.revising import Revised

_MOST_CELLS = 1 << 26


@dataclass(frozen=True, kw_only=True, eq=False)
class Piece:
    id: str = field(default_factory=lambda: f"build-{token_hex(4)}")
    made: Made
    report: Report
    seed: int
    source: Source
    revision: Revised | None = None

    @property
    def build(self) -> Build:
        return self.made.build

    @property
    def name(self) -> str:
        return self.build.name

    @property
    def account(self) -> Account | None:
        """How the words were read, if it was asked for in words."""
        return self.made.account

    @property
    def grade(self) -> Grade | None:
        """What was asked for, as looked for in the blocks."""
        return self.made.grade

    @property
    def design(self) -> Mapping[str, Any] | None:
        """The document that, with the seed, gives it again. A house's has every choice made."""
        return (layout.design or layout.composition) if (layout := self.build.layout) else None

    @property
    def revisable(self) -> bool:
        return bool(self.build.layout and self.build.layout.design)

    @property
    def components(self) -> Mapping[str, Any] | None:
        return self.source.components if isinstance(self.source, DesignSource) else None

    def source_for(self, game: str, *, on_ground: bool = False) -> Source:
        """The very blocks, unless a design has to be generated for real ground or another game."""
        from hearthwright.blocks.games import game_of

        if self.source.fits_ground and (on_ground or game_of(self.build.data_version).name != game):
            return self.source
        plan = self.made.plan
        return Finished(plan.build, plan) if plan else Finished(self.build)

    def sentences(self) -> list[str]:
        """What was understood, left out or changed."""
        told = self.revision or self.account
        return told.sentences() if told else []


class Shelf:
    """The piece that was used longest ago makes room."""

    def __init__(self, most: int) -> None:
        self._most, self._lock = most, Lock()
        self._pieces: OrderedDict[str, Piece] = OrderedDict()

    def put(self, piece: Piece) -> Piece:
        with self._lock:
            pieces = self._pieces
            pieces[piece.id] = piece
            while len(pieces) > 1 and (
                len(pieces) > self._most
                or sum(each.build.grid.size for each in pieces.values()) > _MOST_CELLS
            ):
                pieces.popitem(last=False)
        return piece

    def get(self, id: str) -> Piece:
        with self._lock:
            if id not in self._pieces:
                raise HearthwrightError(
                    f"There is no build {id!r:.40}. Only the latest {self._most} of this run are kept.",
                    remedy="Build it again: the same source and seed give the same blocks.",
                )
            self._pieces.move_to_end(id)
            return self._pieces[id]
