"""What a user's component is, and what it draws on."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from itertools import product
from random import Random
from typing import ClassVar, TypeAlias

from hearthwright.architecture.palette import Material, Palette
from hearthwright.blocks.registry import registry
from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import BlockState, block
from hearthwright.model.errors import DesignError, suggest

Span: TypeAlias = int | Iterable[int]

HIGHEST = 24


def _cells(x: Span, y: Span, z: Span) -> list[Cell]:
    xs, ys, zs = ([span] if isinstance(span, int) else list(span) for span in (x, y, z))
    return list(product(xs, ys, zs))


def _shapes(material: Material) -> dict[str, BlockState]:
    stairs = BlockState(material.stairs("north").name)
    return {"block": material.cube, "stairs": stairs, "slab": material.slab(), "wall": material.wall}


def _roles(palette: Palette) -> dict[str, dict[str, BlockState]]:
    roles = {role: _shapes(getattr(palette, role)) for role in ("base", "wall", "roof", "trim", "floor")}
    for role, material, wood in (
        ("frame", palette.frame, palette.timber),
        ("joinery", palette.joinery, palette.joinery),
    ):
        roles[role] = _shapes(material) | {
            kind: wood.part(kind) for kind in ("fence", "fence_gate", "trapdoor")
        }
    roles["frame"]["block"] = palette.post()
    wool, carpet = (block(f"{palette.accent}_{kind}") for kind in ("wool", "carpet"))
    return roles | {"accent": {"block": wool, "carpet": carpet}}


class Drawing:
    """A box with its front to the south: x from 0 to `width - 1`, z from 0 at the back to `depth - 1`.

    y 0 is the ground's top block, or for an attachment the level's floor. The library turns it into place.
    """

    def __init__(self, name: str, palette: Palette, random: Random, width: int, depth: int) -> None:
        self.width, self.depth, self.random = width, depth, random
        self._name, self._roles = name, _roles(palette)
        self._blocks: dict[Cell, BlockState] = {}
        self._clear: list[Cell] = []
        self._access: list[Cell] = []

    def material(self, role: str, shape: str = "block", **properties: str | int | bool) -> BlockState:
        """A block of the building's palette, as in `material("roof", "stairs", facing="north")`."""
        if role not in self._roles:
            raise DesignError(
                f"{role!r} is not a role.", fields=[self._name], remedy=suggest(role, self._roles)
            )
        if shape not in (shapes := self._roles[role]):
            raise DesignError(
                f"The {role} has no {shape!r}.", fields=[self._name], remedy=suggest(shape, shapes)
            )
        return shapes[shape].having(**properties)

    def place(self, x: Span, y: Span, z: Span, state: BlockState | str) -> None:
        """Each coordinate is a number or several. A later block replaces an earlier one."""
        try:
            state = BlockState.parse(state) if isinstance(state, str) else state
        except ValueError as error:
            raise DesignError(f"{error}.", fields=[self._name]) from None
        for problem in registry().problems(state):
            remedy = "" if state.name in registry() else suggest(state.name, registry().names)
            raise DesignError(f"{problem}.", fields=[self._name], remedy=remedy)
        self._blocks |= dict.fromkeys(self._inside(x, y, z), state)

    def keep_clear(self, x: Span, y: Span, z: Span) -> None:
        """No other pass builds in these cells, and `validate` reports anything that is in them."""
        self._clear += self._inside(x, y, z)

    def need_access(self, x: int, y: int, z: int) -> None:
        """`validate` proves that a player can walk to this place. A path leads to one in the front row."""
        self._access += self._inside(x, y, z)

    def _inside(self, x: Span, y: Span, z: Span) -> list[Cell]:
        cells = _cells(x, y, z)
        for cell in cells:
            if not (0 <= cell[0] < self.width and -3 <= cell[1] <= HIGHEST and 0 <= cell[2] < self.depth):
                raise DesignError(
                    f"{cell} is outside its {self.width}x{self.depth} drawing.",
                    fields=[self._name],
                    remedy=f"Keep x and z within the component's size, and y from -3 to {HIGHEST}.",
                )
        return cells


class Component(ABC):
    """A part of your own. As a Feature it stands free on the site; as an Attachment its back is to a wall."""

    width: ClassVar[int] = 3
    depth: ClassVar[int] = 3
    """The size that it gets unless the design states another."""

    @abstractmethod
    def draw(self, drawing: Drawing) -> None:
        """Places the blocks. It may be called more than once, so take chances only from `drawing.random`."""


def drawn(
    part: type[Component], name: str, palette: Palette, random: Random, width: int, depth: int
) -> tuple[dict[Cell, BlockState], list[Cell], list[Cell]]:
    """A component's blocks, the cells that it keeps clear, and the places that it needs access to."""
    drawing = Drawing(name, palette, random, width, depth)
    part().draw(drawing)
    if not drawing._blocks:
        raise DesignError("It draws nothing.", fields=[name], remedy="Call drawing.place in its draw method.")
    return drawing._blocks, drawing._clear, drawing._access
