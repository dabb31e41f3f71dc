"""Draws one part of a building again. All else is held at the values that it had."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Protocol

import numpy as np

from hearthwright.architecture.dice import within
from hearthwright.design.parts import Design, Volume
from hearthwright.model.build import Build
from hearthwright.model.errors import DesignError, suggest

MOST_REROLLS = 64
_MOST_REPEATS = 3
_NOT_PARTS = ("limits", "rerolls", "name", "volumes")

_DEPENDENTS = ("attachments", "entrance", "site/features")
# Each stage: its draws, whether values must be new, whether doors and rooms may move, and the dependents too.
_STAGES = (
    (24, True, False, False),
    (4, False, False, False),
    (4, False, True, False),
    (4, False, True, True),
)


@dataclass(frozen=True, kw_only=True)
class Roll:
    """A build, with what is needed to draw a part of it again. Paths are those of the resolved design."""

    build: Build
    design: Design
    """Resolved."""
    given: dict[str, Any]
    """What each field held before it was decided."""
    open: dict[str, str]
    """The decisions that could have gone otherwise, with their streams."""
    details: frozenset[str]
    """The streams of details that no field names."""
    parts: dict[str, str]
    """The stream of each attachment and feature, by its path."""
    stated: frozenset[str]


class Roller(Protocol):
    def __call__(
        self, design: Design, *, stated: frozenset[str], searching: bool, wanted: Callable[[Design], bool]
    ) -> Roll | None:
        """None if the values are not `wanted`, or the build fails its checks and is not `searching`."""


def _reopened(value: Any, path: str, given: dict[str, Any]) -> Any:
    """The resolved value with the fields in `given` put back."""
    path = value.name if isinstance(value, Volume) else path
    if path in given:
        return given[path]
    if isinstance(value, tuple):
        return tuple(_reopened(item, f"{path}/{index}", given) for index, item in enumerate(value))
    if not dataclasses.is_dataclass(value) or isinstance(value, type):
        return value
    prefix = f"{path}/" if path else ""
    names = (field.name for field in dataclasses.fields(value))
    return replace(value, **{name: _reopened(getattr(value, name), prefix + name, given) for name in names})


def _known(roll: Roll) -> set[str]:
    """The design's paths, and each room's furniture. Other streams of details are not public."""
    paths = {*roll.given, *(each for each in roll.details if each.endswith("/furniture"))}
    steps = (path.split("/") for path in paths if not path.endswith("/name"))
    steps = (each for each in steps if each[0] not in _NOT_PARTS)
    return {"/".join(each[:count]) for each in steps for count in range(1, len(each) + 1)} - {""}


def _alike(a: Build, b: Build) -> bool:
    return a.palette == b.palette and np.array_equal(a.grid, b.grid)


def _is_new(old: Sequence[Design], design: Design) -> bool:
    return replace(design, rerolls=()) not in old


def _draws(roll: Roll, path: str, seen: Sequence[Roll], roller: Roller) -> Iterator[Roll]:
    links = {key for at, key in roll.open.items() if within(at, path) and key.startswith("link/")}
    fields = [path, *(at for at, key in roll.open.items() if key in links)]
    streams = (path, *sorted(links), *(name for at, name in roll.parts.items() if within(at, path)))
    values_vary = any(within(at, path) for at in roll.open)
    if not values_vary and not any(within(detail, stream) for detail in roll.details for stream in streams):
        return
    old = [replace(each.design, rerolls=()) for each in seen]
    count = 0
    for draws, fresh, searching, loose in _STAGES:
        given = {at: roll.given[at] for at in (*fields, *_DEPENDENTS * loose) if at in roll.given}
        design = _reopened(roll.design, "", given)
        for _ in range(draws if values_vary or (given and not fresh) or not (fresh or searching) else 0):
            count += 1
            try:
                drawn = roller(
                    replace(design, rerolls=(*design.rerolls, *streams * count)),
                    stated=roll.stated,
                    searching=searching,
                    wanted=partial(_is_new, old if fresh else []),
                )
            except DesignError:  # these values do not go with those that are held
                continue
            if drawn:
                yield _merged(roll, drawn, list(given))


def _merged(old: Roll, new: Roll, reopened: list[str]) -> Roll:
    """The new roll knows only what was reopened for it. The rest is as open as it was."""

    def inside(path: str) -> bool:
        return any(within(path, each) for each in reopened)

    return replace(
        new,
        given={at: each for at, each in old.given.items() if not inside(at)}
        | {at: each for at, each in new.given.items() if inside(at)},
        open={at: key for at, key in old.open.items() if not inside(at)} | new.open,
        details=old.details | new.details,
    )


def checked_paths(paths: Sequence[str]) -> Sequence[str]:
    paths = (paths,) if isinstance(paths, str) else paths
    if not isinstance(paths, tuple | list) or not all(isinstance(path, str) for path in paths):
        raise DesignError(
            f"{paths!r} is not a list of paths.", fields=["reroll"], remedy="Use ('hall/roof',)."
        )
    if len(paths) > MOST_REROLLS:
        raise DesignError(
            f"{len(paths)} rerolls are more than {MOST_REROLLS}.",
            fields=["reroll"],
            remedy="Try another seed.",
        )
    return paths


def _path_of(roll: Roll, word: str) -> str:
    """An attachment or a feature may be given by its name."""
    path, known = word.strip().strip("/"), _known(roll)
    path = next((at for at, name in roll.parts.items() if name == path), path)
    if path in known:
        return path
    above = max((each for each in known if within(path, each)), key=len, default="")
    alike = [each for each in known if each.rpartition("/")[2] == path.rpartition("/")[2]]
    near = alike or [each for each in known if each.rpartition("/")[0] == above]
    raise DesignError(
        f"Nothing in this building has the path {word!r}.", fields=["reroll"], remedy=suggest(path, near)
    )


def _another(path: str, seen: Sequence[Roll], roller: Roller) -> Roll:
    """A result that was seen before the last is taken only when no new one turns up."""
    repeat = None
    for count, drawn in enumerate(_draws(seen[-1], path, seen, roller), 1):
        if not any(_alike(drawn.build, each.build) for each in seen):
            return drawn
        repeat = repeat or (None if _alike(drawn.build, seen[-1].build) else drawn)
        if repeat and count >= _MOST_REPEATS:
            break
    if repeat:
        return repeat
    whole = path.rpartition("/")[0]
    wider = f", or reroll all of {whole!r}" if whole else ""
    raise DesignError(
        "No other draw of this was found: the design states it, or it follows from the rest of the building.",
        fields=[path],
        remedy=f"Give it a Choice or another value in the design{wider}.",
    )


def rerolled(roll: Roll, paths: Sequence[str], roller: Roller) -> Roll:
    """Each path in turn."""
    seen = [roll]
    for word in paths:
        seen.append(_another(_path_of(seen[-1], word), seen, roller))
    return seen[-1]
