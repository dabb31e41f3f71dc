"""WorldEdit 7.3 as the console meets it. The console and every RCON client share this one session."""

import re
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from math import prod

import numpy as np

from hearthwright.blocks.sides import Cell
from hearthwright.geometry.masks import Mask
from hearthwright.model.boxes import box_between, moved, size_of
from hearthwright.model.errors import HearthwrightError, suggest
from hearthwright.model.layout import Box
from hearthwright.sandbox import worldedit_shapes as shapes
from hearthwright.sandbox.world import END, NETHER, OVERWORLD, Dimension
from hearthwright.sandbox.worldedit_edits import Edit, RefusedError, mask, pattern

VERSION = "7.3.8"
PLATFORMS = ("paper", "fabric")

_PAPER_STRIPS_A_SLASH = 4435
"""1.21.6. WorldEdit's names begin with a slash of their own, so before this the console sends `/set`."""
_BUKKIT_SUFFIXES = {OVERWORLD: "", NETHER: "_nether", END: "_the_end"}
_ALSO_WITHOUT_SLASH = ("undo", "redo", "placement", "toggleplace", "clearhistory")
_HISTORY = 15
_MOST_CELLS = 1 << 25
"""The sandbox's own bound on one edit, which keeps its memory small."""
_NUMBER = re.compile(r"-?\d{1,9}(\.\d+)?")


@dataclass
class WorldEditFaults:
    """Ways to make it go wrong in the middle of a build."""

    fail_after: int | None = None
    """Once this many edits are done, every command is refused for want of permission."""
    throttle_every: int = 0
    """Of so many edits, the last is refused as too fast, as by an anti-spam plugin. 1 refuses them all."""
    silent: bool = False
    """Commands work but answer nothing, as FastAsyncWorldEdit's may."""
    deaf: bool = False
    """Edits report success and change nothing. The sandbox sets this from its own fault."""


class WorldEdit:
    """`limit` is the most blocks that one edit may touch, or -1. The level's name is `level-name`."""

    def __init__(
        self,
        dimensions: Mapping[str, Dimension],
        *,
        platform: str = "paper",
        level: str = "world",
        limit: int = -1,
    ) -> None:
        if platform not in PLATFORMS:
            raise HearthwrightError(
                f"WorldEdit has no platform {platform!r}.", remedy=suggest(platform, PLATFORMS)
            )
        self.dimensions, self.platform, self.level = dimensions, platform, level
        self.limit = self._default_limit = limit
        self.faults = WorldEditFaults()
        self.edits = 0
        self._tries = 0
        self._override: Dimension | None = None
        self._selected: Dimension | None = None
        self._corners: list[Cell | None] = [None, None]
        self._at_first_corner = False
        self._done: deque[Edit] = deque(maxlen=_HISTORY)
        self._undone: deque[Edit] = deque()
        self._dice = np.random.default_rng(0)
        # Each with the least and the most arguments that it takes.
        self._commands: dict[str, tuple[Callable[..., str], int, int]] = {
            "world": (self._choose_world, 0, 1),
            "pos1": (partial(self._position, 0), 0, 1),
            "pos2": (partial(self._position, 1), 0, 1),
            **dict.fromkeys(("sel", "desel", "deselect"), (self._select, 0, 1)),
            "set": (self._set, 1, 1),
            "replace": (self._replace, 1, 2),
            "walls": (self._walls, 1, 1),
            "count": (self._count, 1, 1),
            "placement": (self._placement, 1, 1),
            "toggleplace": (lambda: self._placement("player" if self._at_first_corner else "pos1"), 0, 0),
            **{h + "cyl": (partial(self._cylinder, bool(h)), 2, 3) for h in ("", "h")},
            **{h + "sphere": (partial(self._sphere, bool(h)), 2, 3) for h in ("", "h")},
            **{h + "pyramid": (partial(self._pyramid, bool(h)), 2, 2) for h in ("", "h")},
            "undo": (partial(self._step, self._done, self._undone, "un"), 0, 1),
            "redo": (partial(self._step, self._undone, self._done, "re"), 0, 1),
            "clearhistory": (self._clear_history, 0, 0),
            "limit": (self._set_limit, 0, 1),
        }

    def run(self, command: str) -> str | None:
        """The reply to a command just as the server got it; None if it is not one of WorldEdit's."""
        paper = self.platform == "paper"
        if not paper or next(iter(self.dimensions.values())).version >= _PAPER_STRIPS_A_SLASH:
            command = command.removeprefix("/")
        name, *arguments = command.split() or [""]
        verb = name.removeprefix("/")
        if name in ("worldedit", "we"):
            known = arguments in (["version"], ["ver"])
            reply = f"WorldEdit version {VERSION}" if known else "Invalid sub-command. Options: version"
        elif verb in self._commands and (verb != name or verb in _ALSO_WITHOUT_SLASH):
            reply = self._answer(verb, arguments)
        else:
            return None
        return "" if self.faults.silent else reply + "\n" * paper

    def _answer(self, verb: str, arguments: list[str]) -> str:
        if self.faults.fail_after is not None and self.edits >= self.faults.fail_after:
            return "You are not permitted to do that. Are you in the right mode?"
        handler, least, most = self._commands[verb]
        if not least <= len(arguments) <= most:
            return "Too many arguments." if len(arguments) > most else "Not enough arguments."
        try:
            return handler(*arguments)
        except RefusedError as refusal:
            return str(refusal)

    @property
    def _world(self) -> Dimension:
        if self._override is None:
            raise RefusedError("You need to provide a world (Try //world)")
        if self._selected is not self._override:
            self._selected, self._corners = self._override, [None, None]
        return self._override

    def _selection(self) -> tuple[Dimension, Box]:
        world, (first, second) = self._world, self._corners
        if first is None or second is None:
            raise RefusedError("Make a region selection first.")
        box = box_between(first, second)
        _bound(*size_of(box))
        return world, box

    def _choose_world(self, name: str | None = None) -> str:
        if name is None:
            self._override = None
            return "Removed world override."
        for world in self.dimensions.values():
            bukkit = self.level.lower().replace(" ", "_") + _BUKKIT_SUFFIXES.get(world.name, "?")
            if name == (bukkit if self.platform == "paper" else f"{self.level}_{world.name}"):
                self._override = world
                return f"Set the world override to {name}. (Use //world to go back to default)"
        return f"Invalid value for [world] (Not a valid world: {name}), acceptable values are any world"

    def _position(self, which: int, text: str | None = None) -> str:
        _, corners = self._world, self._corners
        if text is None:
            return "You must provide coordinates as console."
        x, y, z = (int(number) for number in _numbers(text, 3, whole=True))
        if corners[which] == (x, y, z):
            return "Position already set."
        corners[which] = x, y, z
        first, second = corners
        volume = f" ({prod(size_of(box_between(first, second)))})" if first and second else ""
        return f"{('First', 'Second')[which]} position set to ({x}, {y}, {z}){volume}."

    def _select(self, kind: str | None = None) -> str:
        _, corners = self._world, self._corners
        if kind is None:
            corners[:] = None, None
            return "Selection cleared."
        if kind != "cuboid":
            return f"Invalid value for [selector] ({kind}), acceptable values are cuboid"
        return "Cuboid: left click for point 1, right click for point 2"

    def _set(self, blocks: str) -> str:
        _, box = self._selection()
        count = self._edit(box[0], np.ones(size_of(box), bool), blocks)
        return f"Operation completed ({count} blocks affected)."

    def _replace(self, *arguments: str) -> str:
        world, box = self._selection()
        old, new = ("#existing", *arguments)[-2:]
        return f"{self._edit(box[0], mask(old, world, box), new)} blocks have been replaced."

    def _walls(self, blocks: str) -> str:
        _, box = self._selection()
        where = np.ones(size_of(box), bool)
        where[1:-1, :, 1:-1] = False
        return f"{self._edit(box[0], where, blocks)} blocks have been changed."

    def _count(self, wanted: str) -> str:
        return f"Counted: {np.count_nonzero(mask(wanted, *self._selection()))}"

    def _placement(self, kind: str) -> str:
        if kind != "pos1":
            return "Cannot toggle placing in this context."
        self._at_first_corner = True
        return "Now placing at pos #1."

    def _cylinder(self, hollow: bool, blocks: str, radii: str, height: str = "1") -> str:
        (x, z), (layers,) = _numbers(radii, 2), _numbers(height, 1, whole=True)
        _bound(2 * x + 1, abs(layers), 2 * z + 1)
        return self._create(shapes.cylinder((x, z), int(layers), hollow=hollow), blocks)

    def _sphere(self, hollow: bool, *arguments: str) -> str:
        plain = [argument for argument in arguments if argument != "-r"]
        if len(plain) != 2:
            return "Too many arguments." if len(plain) > 2 else "Not enough arguments."
        x, y, z = _numbers(plain[1], 3)
        _bound(2 * x + 1, 2 * y + 1, 2 * z + 1)
        return self._create(shapes.sphere((x, y, z), hollow=hollow, raised="-r" in arguments), plain[0])

    def _pyramid(self, hollow: bool, blocks: str, text: str) -> str:
        (size,) = _numbers(text, 1, whole=True)
        _bound(2 * size, size, 2 * size)
        return self._create(shapes.pyramid(int(size), hollow=hollow), blocks)

    def _create(self, shape: shapes.Shape, blocks: str) -> str:
        _, centre = self._world, self._corners[0]
        if not self._at_first_corner or centre is None:
            return "Make a region selection first."
        return f"{self._edit(moved(centre, shape[0]), shape[1], blocks)} blocks have been created."

    def _edit(self, corner: Cell, where: Mask, blocks: str) -> int:
        """Counts the cells written, changed or not. An edit past the limit is left half done."""
        world = self._world
        numbers = pattern(blocks, world, where.shape, self._dice)
        self._tries += 1
        if self.faults.throttle_every and self._tries % self.faults.throttle_every == 0:
            raise RefusedError("You are sending commands too fast. Slow down.")
        over = 0 <= self.limit < np.count_nonzero(where)
        if over:
            where = where & (self.limit >= np.cumsum(where.T).reshape(where.T.shape).T)
        y = corner[1] + np.arange(where.shape[1])
        where = where & ((y >= world.heights[0]) & (y <= world.heights[1]))[None, :, None]
        self.edits += 1
        if where.any() and not self.faults.deaf:
            self._done.append(Edit(world, corner, numbers, where, {}).apply())
            self._undone.clear()
        if over:
            raise RefusedError(f"Max blocks changed in an operation reached ({self.limit}).")
        return int(np.count_nonzero(where))

    def _step(self, source: deque[Edit], target: deque[Edit], prefix: str, text: str = "1") -> str:
        times = min(len(source), max(1, int(_numbers(text, 1, whole=True)[0])))
        for _ in range(times):
            target.append(source.pop().apply())
        return f"{prefix.title()}did {times} available edits." if times else f"Nothing left to {prefix}do."

    def _clear_history(self) -> str:
        self._done.clear()
        self._undone.clear()
        return "History cleared."

    def _set_limit(self, text: str | None = None) -> str:
        self.limit = max(-1, int(_numbers(text, 1, whole=True)[0])) if text else self._default_limit
        way_back = " (Use //limit to go back to the default.)" * (self.limit != self._default_limit)
        return f"Block change limit set to {self.limit}.{way_back}"


def _numbers(text: str, count: int, *, whole: bool = False) -> list[float]:
    """One number stands for all of them."""
    parts = text.split(",")
    if len(parts) not in (1, count) or not all(map(_NUMBER.fullmatch, parts)) or (whole and "." in text):
        raise RefusedError(f'Number expected; string "{text}" given.')
    return [float(part) for part in parts] * (count // len(parts))


def _bound(x: float, y: float, z: float) -> None:
    """Even a thin edit costs whole chunks."""
    if max(16, x) * max(128, y) * max(16, z) > _MOST_CELLS:
        raise RefusedError(f"Max blocks changed in an operation reached ({_MOST_CELLS}).")
