"""Surfaces: wood, masonry, cloth and glass. Each function is a step that textures.toml can name."""

from __future__ import annotations

import numpy as np

from hearthwright.preview.builtin.canvas import RING, Canvas, Colour, X, Y, area, colour, disc, relief, stroke

_SPINES = ("#a33b32", "#35598f", "#4d7a3f", "#c9a24a", "#6d4278", "#d8cdb0", "#2f6f70", "#7c4a2a")


def plain(canvas: Canvas, paint: Colour, rough: float = 0.02) -> None:
    canvas.paint(True, paint, rough * (0.7 * canvas.noise(1, 1) + 0.6 * canvas.noise()))


def stone(canvas: Canvas, paint: Colour, rough: float = 0.055) -> None:
    canvas.paint(True, paint, rough * (canvas.noise(1.5, 0.45) + 0.3 * canvas.noise()))


def grain(canvas: Canvas, paint: Colour, rough: float = 0.045) -> None:
    canvas.paint(True, paint, rough * (canvas.noise(0.2, 3.5) + 0.25 * canvas.noise()))


def bark(canvas: Canvas, paint: Colour) -> None:
    ridges = canvas.noise(0.35, 2.2)
    furrows = ridges < -0.9
    canvas.paint(True, paint, 0.06 * ridges - 0.14 * furrows + 0.1 * np.roll(furrows, 1, 1) * ~furrows)
    canvas.tone(0.03 * canvas.noise())


def rings(canvas: Canvas, wood: Colour, rim: Colour) -> None:
    radius = np.round((np.abs(X - 7.5) ** 4 + np.abs(Y - 7.5) ** 4) ** 0.25 - 0.2)
    canvas.paint(True, wood, 0.04 - 0.14 * (radius % 2) + 0.02 * canvas.noise())
    canvas.paint(RING == 0, rim, 0.06 * canvas.noise())


def planks(canvas: Canvas, paint: Colour) -> None:
    board = Y // 4
    joints = np.array([11, 3, 14, 6])[board] == X
    tone = np.array([0.03, -0.03, 0.05, -0.01])[board] + 0.04 * canvas.noise(2.5, 0)
    canvas.paint(True, paint, tone + np.array([0.06, 0.01, 0, -0.22])[Y % 4] - 0.14 * (joints & (Y % 4 < 3)))


def bricks(
    canvas: Canvas, paint: Colour, mortar: Colour, width: float = 8, height: float = 4, bond: float = 0.5
) -> None:
    course = (Y // height).astype(int)
    along = (X + course % 2 * int(width * bond) + 3 * (bond > 0)) % 16
    own = canvas.random.uniform(-0.08, 0.08, (16, 16))[course, (along // width).astype(int)]
    edges = 0.1 * (Y % height == 0) + 0.04 * (along % width == 0) - 0.06 * (Y % height == height - 2)
    canvas.paint(True, paint, own + edges + 0.03 * canvas.noise(0.8, 0.4))
    canvas.paint((Y % height == height - 1) | (along % width == width - 1), mortar, 0.03 * canvas.noise())


def cobble(canvas: Canvas, paint: Colour, depth: float = 0.3) -> None:
    """Rounded stones, each the pixels nearest to one of some scattered points."""
    grid = [(column * 16 / 3 + row % 2 * 2.6, row * 4.0) for row in range(4) for column in range(3)]
    centres = np.array(grid) + canvas.random.uniform(-1.3, 1.3, (12, 2))
    dx, dy = ((axis - at[:, None, None] + 8) % 16 - 8 for axis, at in zip((X, Y), centres.T, strict=True))
    distance = np.hypot(dx, dy * 1.15)
    nearest, ranked = distance.argmin(axis=0), np.sort(distance, axis=0)
    slope = np.take_along_axis(0.5 * dx + dy, nearest[None], 0)[0]
    tone = canvas.random.uniform(-0.25, 0.55, 12)[nearest] - 0.13 * slope
    canvas.paint(True, paint, depth * np.where(ranked[1] - ranked[0] < 0.75, -0.9, tone))
    canvas.tone(0.025 * canvas.noise())


def wool(canvas: Canvas, paint: Colour) -> None:
    canvas.paint(True, paint, 0.035 * ((X + 2 * (Y // 2)) % 4 // 2 * 2 - 1) + 0.025 * canvas.noise(0.7, 0.3))


def glazed(canvas: Canvas, paint: Colour) -> None:
    """A quarter of a rosette, so that four make a whole."""
    radius = np.hypot(X + 0.5, Y + 0.5)
    canvas.paint(True, paint, 0.18 * (radius // 3 % 2) - 0.08)
    canvas.paint((np.abs(radius - 11) < 1.1) | (radius < 3) | (X + Y > 26), colour("#efe8d6"))
    canvas.paint((np.abs(radius - 6.5) < 0.8) | ((X == Y) & (radius > 12)), colour("#d9a441"))


def glass(canvas: Canvas, tint: Colour, rim: Colour) -> None:
    canvas.paint(True, tint)
    glints = stroke(2, 6, 6, 2) | stroke(3, 8, 5, 6) | stroke(11, 13, 13, 11)
    canvas.paint(glints, np.array([245, 250, 255, max(tint[3], 130)]))
    canvas.paint(RING == 0, rim, 0.05 * relief(RING >= 0))


def leaves(canvas: Canvas, paint: Colour) -> None:
    clumps = canvas.noise(0.7, 0.6)
    lit = clumps - np.roll(clumps, 1, axis=0)
    canvas.paint(clumps + 0.5 * canvas.noise() > -1.0, paint, 0.11 * clumps + 0.07 * lit)


def books(canvas: Canvas) -> None:
    for shelf in (1, 9):
        canvas.paint(area(1, shelf, 14, 6), colour("#2c2015"))
        x = 1
        while x < 15:
            width, short = min(canvas.random.randint(1, 3), 15 - x), canvas.random.randint(0, 3)
            spine = colour(_SPINES[(x * 3 + shelf + canvas.random.randint(2)) % len(_SPINES)])
            tone = 0.3 * (shelf + short + 1 == Y) - 0.15 * (x < X)
            canvas.paint(area(x, shelf + short, width, 6 - short), spine, tone)
            x += width


def fringe(canvas: Canvas, paint: Colour, depth: float = 3) -> None:
    """Turf hanging over the top edge."""
    ends = depth + canvas.random.randint(0, 3, 16)[X]
    canvas.tone(-0.22 * (ends == Y))
    canvas.paint(ends > Y, paint, 0.05 * canvas.noise() - 0.025 * Y)


def flecks(canvas: Canvas, paint: Colour, share: float = 0.15, wide: float = 0.4, tall: float = 0.4) -> None:
    field = canvas.noise(wide, tall) + 0.1 * canvas.random.normal(size=(16, 16))
    canvas.paint(field > np.quantile(field, 1 - share), paint, 0.06 * canvas.noise())


def cracks(canvas: Canvas) -> None:
    canvas.tone(
        -0.3 * (stroke(3, 0, 6, 5) | stroke(6, 5, 4, 9) | stroke(6, 5, 10, 6) | stroke(13, 9, 10, 15))
    )


def bevel(canvas: Canvas, depth: float = 0.14) -> None:
    canvas.tone(depth * (relief(RING >= 0) - 0.4 * (RING == 0)))


def carve(canvas: Canvas) -> None:
    diamond = np.abs(X - 7.5) + np.abs(Y - 7.5)
    canvas.tone(0.12 * relief(RING >= 0) - 0.22 * ((RING == 2) | (diamond == 4)) + 0.12 * (diamond < 3))


def stripes(canvas: Canvas, period: float = 4, depth: float = 0.15) -> None:
    canvas.tone(-depth * (X % period == period - 1))


def lattice(canvas: Canvas, x: float, y: float, width: float, height: float, hole: float = 2) -> None:
    holes = ((X - x) % (hole + 1) < hole) & ((Y - y) % (hole + 1) < hole)
    canvas.paint(area(x, y, width, height) & holes, np.zeros(4))


def panel(canvas: Canvas, x: float, y: float, width: float, height: float) -> None:
    sunk = area(x, y, width, height)
    canvas.tone(-0.1 * sunk - 0.2 * relief(sunk))


def rect(canvas: Canvas, paint: Colour, x: float, y: float, width: float, height: float) -> None:
    canvas.paint(area(x, y, width, height), paint, 0.025 * canvas.noise())


def frame(canvas: Canvas, paint: Colour, width: float = 1) -> None:
    canvas.paint(width > RING, paint, 0.035 * canvas.noise())


def spot(canvas: Canvas, paint: Colour, x: float, y: float, radius: float, squash: float = 1) -> None:
    shape = disc(x, y, radius, squash)
    canvas.paint(shape, paint, 0.1 * relief(shape))


def line(canvas: Canvas, paint: Colour, x0: float, y0: float, x1: float, y1: float) -> None:
    canvas.paint(stroke(x0, y0, x1, y1), paint)


def shade(canvas: Canvas, tone: float) -> None:
    canvas.tone(tone)


def upright(canvas: Canvas) -> None:
    canvas.pixels = canvas.pixels.transpose(1, 0, 2)


STEPS = (
    *(plain, stone, grain, bark, rings, planks, bricks, cobble, wool, glazed, glass, leaves, books, fringe),
    *(flecks, cracks, bevel, carve, stripes, lattice, panel, rect, frame, spot, line, shade, upright),
)
