"""Dressed stone, and the courses that plinths and walls are laid in."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from hearthwright.blocks.families import family
from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import BlockState, block
from hearthwright.blocks.tones import lightness, tones
from hearthwright.geometry.canvas import Canvas
from hearthwright.model.build import Build


@dataclass(frozen=True)
class Stonework:
    face: str
    trim: str
    foot: str
    carving: str
    paving: tuple[str, ...]
    post: str


STONEWORKS = (
    Stonework("stone_bricks", "polished_andesite", "polished_deepslate", "chiseled_stone_bricks",
              ("andesite", "stone", "cobblestone"), "stone_brick_wall"),
    Stonework("cut_sandstone", "smooth_sandstone", "mud_bricks", "chiseled_sandstone",
              ("polished_andesite", "andesite", "stone"), "sandstone_wall"),
    Stonework("deepslate_tiles", "polished_andesite", "polished_deepslate", "chiseled_deepslate",
              ("stone_bricks", "andesite", "stone"), "polished_deepslate_wall"),
    Stonework("quartz_bricks", "smooth_quartz", "stone_bricks", "chiseled_quartz_block",
              ("polished_diorite", "diorite", "calcite"), "diorite_wall"),
)  # fmt: skip


def stonework_against(name: str, contrast: float, rng: np.random.Generator) -> Stonework:
    """One whose face is so much lighter or darker than a block."""
    gaps = [abs(lightness(tones()[stone.face]) - lightness(tones()[name])) for stone in STONEWORKS]
    fit = [stone for stone, gap in zip(STONEWORKS, gaps, strict=True) if gap >= min(contrast, max(gaps))]
    return fit[rng.integers(len(fit))]


def stairs(name: str, facing: str, half: str = "bottom") -> BlockState:
    return block(family(name).stairs or name, facing=facing, half=half)


def slab(name: str) -> BlockState:
    return block(family(name).slab or name, type="bottom")


def rims_of(box: tuple[slice, ...]) -> dict[str, tuple[slice | int, ...]]:
    """The four sides of a box, by the way inwards."""
    xs, ys, zs = box
    return {
        "east": (xs.start, ys, zs),
        "west": (xs.stop - 1, ys, zs),
        "south": (xs, ys, zs.start),
        "north": (xs, ys, zs.stop - 1),
    }


def course(canvas: Canvas, low: Cell, high: Cell, name: str, edge: str | None = None) -> None:
    """Fills a box. With `edge`, "bottom" or "top", its rim is a moulding of stairs that way up."""
    box = tuple(slice(first, last + 1) for first, last in zip(low, high, strict=True))
    canvas.fill(box, block(name))
    if edge:
        for inwards, rim in rims_of(box).items():
            canvas.fill(rim, stairs(name, inwards, edge))


def trimmed(canvas: Canvas) -> Canvas:
    """Without the air round it."""
    grid = canvas.grid[ndimage.find_objects((canvas.grid > 0).view(np.uint8))[0]]
    tight = Canvas(grid.shape)
    tight.grid[:] = np.array([tight.number(state) for state in canvas.palette])[grid]
    return tight


def stamp(canvas: Canvas, piece: Canvas | Build, corner: Cell) -> None:
    """Copies a piece's blocks, and not its air."""
    numbers = np.array([canvas.number(state) for state in piece.palette], np.uint16)
    box = tuple(slice(at, at + side) for at, side in zip(corner, piece.size, strict=True))
    np.copyto(canvas.grid[box], numbers[piece.grid], where=piece.grid > 0)
    canvas.tags[box][piece.grid > 0] = 0
