"""The senders of one `execute` chain. Thousands of markers stay in arrays for as long as the chain allows."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from hearthwright.sandbox.entities import Entity, Found
from hearthwright.sandbox.reader import RefusedError
from hearthwright.sandbox.sender import Sender

_CROWD = 16
"""Fewer senders than this are quicker one by one."""


@dataclass(frozen=True)
class Crowd:
    """Senders that differ only in who they are and where they stand."""

    found: Found
    rows: NDArray[np.intp]
    """Which of those found are left."""
    positions: NDArray[np.float64]
    facing_own_way: bool = False


class Forks:
    __slots__ = ("_senders", "crowd")

    def __init__(self, *senders: Sender, crowd: Crowd | None = None) -> None:
        """With a crowd, the one sender holds what its members share."""
        self._senders, self.crowd = senders, crowd

    @staticmethod
    def as_each(sender: Sender, entities: list[Entity]) -> Forks:
        if len(entities) < _CROWD:
            return Forks(*(sender.but(entity=entity) for entity in entities))
        positions = np.broadcast_to(np.array(sender.position), (len(entities), 3))
        found = entities if isinstance(entities, Found) else Found(entities)
        return Forks(sender, crowd=Crowd(found, np.arange(len(found)), positions))

    def __len__(self) -> int:
        return len(self.crowd.rows if self.crowd else self._senders)

    @property
    def first(self) -> Sender:
        return self._senders[0]

    def senders(self) -> tuple[Sender, ...]:
        if self.crowd is None:
            return self._senders
        one, own = self.first, self.crowd.facing_own_way
        entities = map(self.crowd.found.__getitem__, self.crowd.rows.tolist())
        return tuple(
            Sender(
                one.realm,
                one.messages,
                one.dimension,
                (x, y, z),
                entity,
                entity.rotation if own else one.rotation,
                one.keepers,
                one.in_function,
            )
            for entity, (x, y, z) in zip(entities, self.crowd.positions.tolist(), strict=True)
        )

    def at_themselves(self) -> Forks | None:
        """None unless they are a crowd in one dimension."""
        if self.crowd is None or len(self.crowd.found.dimensions) > 1:
            return None
        found = self.crowd.found
        crowd = replace(self.crowd, positions=found.positions[self.crowd.rows], facing_own_way=True)
        return Forks(self.first.but(dimension=found[0].dimension), crowd=crowd)

    def moved(self, positions: NDArray[np.float64]) -> Forks:
        return Forks(self.first, crowd=self.crowd and replace(self.crowd, positions=positions))

    def only(self, rows: NDArray[np.intp]) -> Forks:
        assert self.crowd
        crowd = replace(self.crowd, rows=self.crowd.rows[rows], positions=self.crowd.positions[rows])
        kept = Forks(self.first, crowd=crowd)
        return kept if len(rows) >= _CROWD else Forks(*kept.senders())


Step: TypeAlias = Callable[[Forks, bool], Forks]
"""One clause of a chain. It is told whether the chain has forked, and so must fail silently."""


def each(spread: Callable[[Sender], list[Sender]]) -> Step:
    def step(forks: Forks, forked: bool) -> Forks:
        senders: list[Sender] = []
        for sender in forks.senders():
            try:
                senders += spread(sender)
            except RefusedError:
                if not forked:
                    raise
            if len(senders) >= sender.realm.fork_limit:
                break
        return Forks(*senders)

    return step
