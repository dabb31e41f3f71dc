"""Lines of text as masks, in the built-in font or a user's own."""

import unicodedata
from collections.abc import Iterable
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from typing import TypeAlias

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from hearthwright.blocks.sides import Column
from hearthwright.geometry.masks import columns_of
from hearthwright.geometry.solids import line_cells
from hearthwright.model.errors import DesignError, FileError
from hearthwright.settlement.monument.alphabet import GLYPHS, HOOKS, MARKS, PLAIN, SQUAT
from hearthwright.settlement.monument.files import content_of
from hearthwright.settlement.monument.spec import LONGEST_SIDE

Ink: TypeAlias = set[Column]
"""Cells (x, y), with y = 0 just above the baseline."""

SMALLEST_LOWER_CASE = 7


def lines_of(text: str) -> list[str]:
    """Without what cannot be seen: byte order marks, variation selectors and blank lines at either end."""
    seen = "".join(c for c in text if c not in "\ufeff\u200b\u00ad\ufe0e\ufe0f")
    return [" ".join(line.split()) for line in unicodedata.normalize("NFC", seen).strip().splitlines()]


def stroke_width(height: int) -> int:
    return (height + 1) // 6


def refuse_past_limit(extent: float, way: str) -> None:
    if extent > LONGEST_SIDE:
        raise DesignError(
            f"The text would be over {LONGEST_SIDE} blocks {way}.",
            fields=["Lettering/text", "Lettering/height"],
            remedy="Shorten it, break its lines differently, or lower the height.",
        )


def _lacking(font: str, character: str) -> DesignError:
    message = f"{font} has no {character!r} (U+{ord(character):04X})."
    return DesignError(message, fields=["Lettering/text"], remedy="Give a font file that has it, as `font`.")


def _moved(ink: Iterable[Column], right: int, up: int) -> Ink:
    return {(x + right, y + up) for x, y in ink}


def _drawn(strokes: str, across: float, up: float, pen: int) -> Ink:
    """`across` and `up` are the blocks to one step of the grid."""
    middle = max(int(column) for stroke in strokes.split() for column in stroke[::2]) / 2
    span = round(middle * across) * 2 if middle.is_integer() else int(2 * middle * across)

    def point(column: str, row: str) -> tuple[int, int, int]:
        # Counted from the nearer side, so that a symmetrical letter stays so.
        x, level = int(column), "ba0123456".index(row) - 2
        at = round(x * across) if x <= middle else span - round((2 * middle - x) * across)
        return at, round(level * up) if level <= 3 else round(6 * up) - round((6 - level) * up), 0

    spine: Ink = set()
    for stroke in strokes.split():
        points = list(map(point, stroke[::2], stroke[1::2]))
        spine.update(cell[:2] for a, b in pairwise([points[0], *points]) for cell in line_cells(a, b))
    return {cell for right in range(pen) for above in range(pen) for cell in _moved(spine, right, above)}


def _glyph(character: str, height: int) -> Ink:
    pen = stroke_width(height)
    step = (height - pen) / 6
    across = max(0.92 * step, (pen + 1) / 2)
    letter, *accents = list(character if character in GLYPHS else unicodedata.normalize("NFD", character))
    if letter not in GLYPHS or not all(accent in MARKS | HOOKS for accent in accents):
        raise _lacking("The built-in font", character)
    glyphs = GLYPHS if height >= SMALLEST_LOWER_CASE else GLYPHS | SQUAT
    ink = _drawn(glyphs["\u0131" if letter == "i" and MARKS.keys() & accents else letter], across, step, pen)
    centring = (max(x for x, _ in ink) + 1 - pen) // 2 - round(2 * across)
    for accent in accents:
        rise = max(y for _, y in ink) + 1 + pen if accent in MARKS else 0
        mark = _drawn((MARKS | HOOKS)[accent], across, max(step, 1), pen)
        ink |= _moved(mark, centring, rise)
    return _moved(ink, -min(x for x, _ in ink), 0)


def set_in_own_font(line: str, height: int) -> Ink:
    ink: Ink = set()
    x, gap = 0, stroke_width(height)
    for character in (line if height >= SMALLEST_LOWER_CASE else line.upper()).translate(PLAIN):
        if character == " ":
            x += height // 2
            continue
        ink |= _moved(glyph := _glyph(character, height), x, 0)
        x += max(across for across, _ in glyph) + 1 + gap
        refuse_past_limit(x - gap, "long")
    return ink


def open_font(path: str, height: int) -> ImageFont.FreeTypeFont:
    """At the size whose capitals come nearest to the height."""
    content = content_of(path, "font")
    try:
        large = ImageFont.truetype(BytesIO(content), 200)
        guess = 200 * height / min(max(-large.getbbox("H", anchor="ls")[1], 60), 200)
        sizes = (large.font_variant(size=guess + change) for change in (0, 0.5, -0.5, 1, -1, 1.5, -1.5))
        return min(sizes, key=lambda font: abs(font.getbbox("H", "1", anchor="ls")[1] + height))
    except OSError:
        message = f"{Path(path).name} is not a font that can be read."
        raise FileError(message, remedy="Give a TrueType or OpenType file with outlines.") from None


def _printed(words: str, font: ImageFont.FreeTypeFont) -> Ink:
    left, top, right, bottom = map(int, font.getbbox(words, "1", anchor="ls"))
    refuse_past_limit(right - left, "long")
    refuse_past_limit(bottom - top, "high")
    page = Image.new("1", (right - left + 1, bottom - top + 1))
    ImageDraw.Draw(page).text((-left, -top), words, 1, font, "ls")
    return {(x, -1 - top - row) for x, row in columns_of(np.asarray(page).T)}


def set_in_font(line: str, font: ImageFont.FreeTypeFont) -> Ink:
    # A font draws the same box, or nothing, for every character that it lacks.
    large = font.font_variant(size=32)
    absent = _printed("\U0010ffff", large)
    for character in dict.fromkeys(line.replace(" ", "")):
        if unicodedata.category(character) != "Cf" and _printed(character, large) == absent:
            raise _lacking(f"The font {font.getname()[0]}", character)
    ink = _printed(line, font)
    return _moved(ink, -min((x for x, _ in ink), default=0), 0)
