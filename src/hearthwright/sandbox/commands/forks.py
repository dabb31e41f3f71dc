"""The senders of one `execute` chain. Thousands of markers stay in arrays for as long as the chain allows."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hearthwright.sandbox.entities import Entity
from hearthwright.sandbox.reader import RefusedError
from hearthwright.sandbox.sender import Sender

_CROWD = 16
"""Fewer senders than this are quicker one by one."""


@dataclass(frozen=True)
class Crowd:
    """Senders that differ only in who they are and where they stand."""

    entities: NDArray[Any]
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
        return Forks(sender, crowd=Crowd(np.fromiter(entities, object, len(entities)), positions))

    def __len__(self) -> int:
        return len(self.crowd.entities if self.crowd else self._senders)

    @property
    def first(self) -> Sender:
        return self._senders[0]

    def senders(self) -> tuple[Sender, ...]:
        if self.crowd is None:
            return self._senders
        one, own = self.first, self.crowd.facing_own_way
        return tuple(
            Sender(
                one.realm,
                one.messages,
                one.dimension,
                (x, y, z),
                entity,
                entity.rotation if own else one.rotation,
                one.keepers,
            )
            for entity, (x, y, z) in zip(self.crowd.entities, self.crowd.positions.tolist(), strict=True)
        )

    def at_themselves(self) -> Forks | None:
        """None unless they are a crowd in one dimension."""
        if self.crowd is None:
            return None
        entities = self.crowd.entities.tolist()
        dimension, *others = {entity.dimension for entity in entities}
        if others:
            return None
        numbers = np.fromiter((at for entity in entities for at in entity.position), float, 3 * len(entities))
        crowd = Crowd(self.crowd.entities, numbers.reshape(-1, 3), facing_own_way=True)
        return Forks(self.first.but(dimension=dimension), crowd=crowd)

    def moved(self, positions: NDArray[np.float64]) -> Forks:
        return Forks(self.first, crowd=self.crowd and replace(self.crowd, positions=positions))

    def only(self, rows: NDArray[np.intp]) -> Forks:
        assert self.crowd
        crowd = replace(self.crowd, entities=self.crowd.entities[rows], positions=self.crowd.positions[rows])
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
        return Forks(*senders)

    return step
