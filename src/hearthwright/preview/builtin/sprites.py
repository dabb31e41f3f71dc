"""Cut-out pictures of plants and flames. Each function is a step that textures.toml can name."""

from __future__ import annotations

import numpy as np

from hearthwright.preview.builtin.canvas import Canvas, Colour, X, Y, colour, disc, stroke

_STALK = colour("#4f8a36")


def blades(canvas: Canvas, paint: Colour, height: float = 11, count: float = 8) -> None:
    for root in np.linspace(2, 13, int(count)):
        tip = 16 - height * canvas.random.uniform(0.5, 1)
        lean = (root - 7.5) * 0.3 + canvas.random.uniform(-1.5, 1.5)
        blade = stroke(root, 15, root + lean / 4, (15 + tip) / 2)
        blade |= stroke(root + lean / 4, (15 + tip) / 2, root + lean, tip)
        canvas.paint(blade, paint, canvas.random.uniform(-0.1, 0.1) + 0.025 * (10 - Y))


def fronds(canvas: Canvas, paint: Colour) -> None:
    for x, y in (1, 7), (14, 6), (4, 2), (11, 2):
        rib = stroke(7.5, 15, x, y)
        canvas.paint((np.roll(rib, 1, 1) | np.roll(rib, -1, 1)) & (Y % 2 == 0), paint, 0.14)
        canvas.paint(rib, paint, -0.12)


def _stalks(canvas: Canvas, heads: list[tuple[int, int]]) -> None:
    canvas.paint(stroke(7, 14, 3, 11) | stroke(8, 14, 12, 12), _STALK, 0.15)
    for x, y in heads:
        canvas.paint(stroke(7.4, 15, x, y), _STALK, -0.05)


def flower(canvas: Canvas, petal: Colour, heart: Colour, radius: float = 2.3) -> None:
    heads = [(6, 5), (11, 8)] if radius > 2 else [(3, 8), (7, 5), (12, 7), (9, 10)]
    _stalks(canvas, heads)
    for number, (x, y) in enumerate(heads):
        canvas.paint(
            disc(x + 0.5, y + 0.5, radius - 0.8 * (number > 0 and radius > 2)), petal, 0.06 * (y - Y)
        )
        canvas.paint((x == X) & (y == Y), heart)


def tulip(canvas: Canvas, petal: Colour) -> None:
    _stalks(canvas, [(7, 6)])
    canvas.paint(stroke(6, 14, 4, 8) | stroke(9, 14, 11, 8), _STALK, 0.1)
    cup = disc(7.5, 4.5, 2.4, 0.75) & ~((Y < 3) & (X % 2 == 0))
    canvas.paint(cup, petal, 0.06 * (7 - X))


def bush(canvas: Canvas, leaf: Colour, y: float = 8, radius: float = 7.5) -> None:
    canvas.paint(stroke(7, 15, 7, y) | stroke(8, 15, 8, y), colour("#5d452b"))
    clumps = canvas.noise(0.5, 0.5)
    crown = np.hypot(X - 7.5, Y - y) < radius - 0.8 + 0.9 * clumps
    canvas.paint(crown & (clumps > -1.2), leaf, 0.1 * clumps + 0.02 * (y - Y))


def blossom(canvas: Canvas, petal: Colour, count: float = 7, radius: float = 1.5, lowest: float = 12) -> None:
    """Dots over what is painted already."""
    places = np.argwhere((canvas.pixels[..., 3] > 0) & (lowest >= Y))
    for y, x in places[np.linspace(2, len(places) - 3, int(count)).astype(int)]:
        canvas.paint(disc(x + 0.5, y + 0.5, radius), petal, 0.08 * (y - Y) + 0.04 * canvas.noise())


def ears(canvas: Canvas, paint: Colour) -> None:
    for x in range(1, 16, 3):
        top = canvas.random.randint(1, 5)
        canvas.paint((x == X) & (top <= Y), paint, -0.15)
        canvas.paint((np.abs(X - x) == Y % 2) & (top <= Y) & (top + 6 > Y), paint, 0.12)


def creeper(canvas: Canvas, leaf: Colour, strands: float = 3) -> None:
    for root in (np.arange(strands) + 0.5) * 16 / strands:
        path = root + 1.3 * np.sin(Y * np.pi / 8 + root)
        canvas.paint(np.abs(X - path) < 0.6, leaf, -0.2)
        for y in range(int(root) % 3, 16, 3):
            canvas.paint(disc(path[y, 0] + (y % 2 * 3 - 1), y + 0.5, 1.3), leaf, 0.1 * canvas.noise())


def mushroom(canvas: Canvas, cap: Colour) -> None:
    canvas.paint((np.abs(X - 7.5) < 1) & (Y > 10), colour("#ddd0b4"))
    canvas.paint(disc(8, 12, 4.2) & (Y < 12), cap, 0.06 * (10 - Y))


def flame(canvas: Canvas, outer: Colour, inner: Colour) -> None:
    tongues = np.array([0, 3, 6, 9, 7, 10, 13, 15, 12, 10, 12, 9, 6, 7, 3, 0])[X]
    canvas.paint(tongues > 15 - Y, outer)
    canvas.paint(tongues * 0.7 - 2 > 15 - Y, inner)


def web(canvas: Canvas, paint: Colour) -> None:
    spokes = (X == Y) | (X + Y == 15) | (X == 8) | (Y == 8)
    canvas.paint(spokes | (np.hypot(X - 7.5, Y - 7.5).round() % 4 == 3), paint)


STEPS = (blades, fronds, flower, tulip, bush, blossom, ears, creeper, mushroom, flame, web)
