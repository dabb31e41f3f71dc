"""Every decision draws from its own stream, keyed by the seed and the decision's path."""

from __future__ import annotations

import dataclasses
import re
from collections import Counter
from collections.abc import Callable, Iterable
from random import Random
from typing import Any, TypeVar, cast

import numpy as np

from hearthwright.design.parts import Design, Volume
from hearthwright.design.values import Between, Choice, Maybe
from hearthwright.model.errors import DesignError

T = TypeVar("T")

_SEARCH = re.compile("^search/((rooms|stair|hatch|link|terrace)/(?=.*/))?")
"""What comes before the subject in the path of a search's stream."""


def within(path: str, prefix: str) -> bool:
    return path == prefix or path.startswith(prefix + "/")


def _domain(value: Any) -> list[tuple[Any, float]]:
    if isinstance(value, Choice):
        return list(zip(value.options, value.weights or [1] * len(value.options), strict=True))
    if isinstance(value, Between):
        if isinstance(value.low, int) and isinstance(value.high, int):
            return [(number, 1) for number in range(value.low, value.high + 1)]
        return [(half / 2, 1) for half in range(round(2 * value.low), round(2 * value.high) + 1)]
    return [(value, 1)]


@dataclasses.dataclass(frozen=True, kw_only=True)
class Resolution:
    """A design with its decisions made. Paths are the new design's."""

    design: Design
    given: dict[str, Any]
    """What each field held before."""
    open: dict[str, str]
    """The decisions that could have gone otherwise, with their streams."""
    stated: frozenset[str]
    paths: dict[str, str]
    """The new path for each old one."""


class Dice:
    """Makes decisions and remembers them. `redraws` counts how often each path was drawn again."""

    def __init__(self, seed: int, redraws: Counter[str]) -> None:
        self.seed = seed
        self._redraws = redraws
        self._taken: dict[str, Any] = {}
        self._stated: set[str] = set()
        self._open: dict[str, str] = {}  # decisions that could have gone otherwise -> their stream
        self._ties: dict[str, list[str]] = {}
        self._felt: set[str] = set()  # the redraws that have moved some stream on
        self.details: set[str] = set()
        """What each stream of details was about."""

    def stream(self, path: str) -> Random:
        """Random numbers for details that no design field names."""
        subject = _SEARCH.sub("", path)
        self.details.add(subject)
        return self._random(path, subject)

    def _random(self, *paths: str) -> Random:
        moved = [prefix for prefix in self._redraws if any(within(path, prefix) for path in paths)]
        self._felt.update(moved)
        return Random(f"{self.seed:x}/{paths[0]}/{sum(self._redraws[prefix] for prefix in moved)}")

    def generator(self, path: str) -> np.random.Generator:
        return np.random.default_rng(self.stream(path).getrandbits(64))

    @property
    def tries(self) -> int:
        """How many plans have failed. Streams under `search/` are new for each."""
        self._felt.add("search")
        return self._redraws["search"]

    def setbacks(self, path: str) -> int:
        """How many conflicts have named this path, for a decision that gives way step by step."""
        self._open[path] = path
        self._felt.add(path)
        return self._redraws[path]

    def tie(self, field: str, others: list[str]) -> None:
        """Has a conflict that names `field` draw the `others` again too."""
        self._ties[field] = others

    def pick(
        self,
        path: str,
        given: T | Choice | Between | None,
        default: T | Choice | Between,
        *,
        allowed: Callable[[Any], bool] | None = None,
    ) -> T:
        """The design's value for a field, or else the library's `default`.

        Options that are not `allowed` are passed over while another remains; the caller refuses the rest.
        """
        value: Any = default if given is None else given
        if given is not None:
            self._stated.add(path)
        depth = 0
        while isinstance(value, Choice | Between):
            link = value.link if isinstance(value, Choice) else None
            domain = _domain(value)
            if allowed and link is None:
                nested = Choice | Between
                domain = [
                    each for each in domain if isinstance(each[0], nested) or allowed(each[0])
                ] or domain
            key = path if link is None else f"link/{link}"
            if len(domain) > 1:
                self._open[path] = key
            options, weights = zip(*domain, strict=True)
            stream = f"{key}/{depth}" if link is None else key
            value = self._random(stream).choices(options, weights)[0] if len(options) > 1 else options[0]
            depth += 1
        self._taken[path] = value
        return cast(T, value)

    def items(self, path: str, given: Any, default: Any) -> list[tuple[str, Any]]:
        """The (path, item) pairs of a list field, with every Choice and Maybe decided."""
        present = []
        for index, item in enumerate(self.pick(path, given, default)):
            item_path = f"{path}/{index}"
            item, depth = self.pick(item_path, item, item), 0
            while isinstance(item, Maybe):
                depth += 1
                gate = Choice(True, False, weights=(item.chance, 1 - item.chance), link=item.link)
                there: bool = self.pick(f"{item_path}/maybe{depth}", None, gate)
                item = self.pick(f"{item_path}/option{depth}", item.value, None) if there else None
            self._taken[item_path] = item
            if given is None:
                self._stated.discard(item_path)
            if item is not None:
                present.append((item_path, item))
        return present

    def settle(self, path: str, value: Any) -> None:
        """Records a decision that planning made without a draw. None drops an item from its list."""
        self._taken[path] = value

    def stated(self, path: str) -> bool:
        """Whether the design gave this field, as a value or as a choice."""
        return path in self._stated

    def restate(self, paths: Iterable[str]) -> None:
        """For a plan made from a resolved design: the fields that its author gave."""
        self._stated = set(paths)

    def streams_behind(self, fields: Iterable[str]) -> list[str]:
        """The streams whose next draw could change these fields."""
        fields = [each for field in fields for each in (field, *self._ties.get(field, ()))]
        related = (
            k for path, k in self._open.items() if any(within(path, f) or within(f, path) for f in fields)
        )
        return sorted(set(related))

    def resolved(self, design: Design) -> Design:
        """The design with every decision written in, and the redraws that its details depend on."""
        return self.resolution(design).design

    def resolution(self, design: Design) -> Resolution:
        moves: dict[str, tuple[str, Any]] = {}
        rerolls = tuple(path for path in sorted(self._felt) for _ in range(self._redraws[path]))
        return Resolution(
            design=dataclasses.replace(self._written(design, "", "", moves), rerolls=rerolls),
            given=dict(moves.values()),
            open={moves[path][0]: key for path, key in self._open.items() if path in moves},
            stated=frozenset(moves[path][0] for path in self._stated if path in moves),
            paths={path: to for path, (to, _) in moves.items()},
        )

    def _written(self, value: Any, path: str, to: str, moves: dict[str, tuple[str, Any]]) -> Any:
        """`to` is the path in the result, where items that are absent leave no gap."""
        given, value = value, self._taken.get(path, value)
        if isinstance(value, Volume):
            given, path, to = value, value.name, value.name
        moves[path] = to, given
        if isinstance(value, tuple):
            items: list[Any] = []
            for index, item in enumerate(value):
                if self._taken.get(f"{path}/{index}", item) is not None:
                    items.append(self._written(item, f"{path}/{index}", f"{to}/{len(items)}", moves))
            return tuple(items)
        if isinstance(value, Choice | Between | Maybe) or not dataclasses.is_dataclass(value):
            return value
        fields = {
            f.name: self._written(
                getattr(value, f.name), f"{path}/{f.name}".lstrip("/"), f"{to}/{f.name}".lstrip("/"), moves
            )
            for f in dataclasses.fields(value)
            if f.name != "rerolls"
        }
        return cast(Any, type(value))(**fields)


def conflict(message: str, *fields: str, remedy: str) -> DesignError:
    """A refusal. Planning draws the named fields again, where they vary, before it gives up."""
    return DesignError(message, fields=dict.fromkeys(fields), remedy=remedy)
