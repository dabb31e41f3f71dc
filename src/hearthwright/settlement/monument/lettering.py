"""Words in blocks, standing free or set on a wall."""

import numpy as np
from numpy.typing import NDArray

from hearthwright.geometry.canvas import Canvas
from hearthwright.geometry.masks import Mask, neighbour
from hearthwright.model.errors import DesignError
from hearthwright.settlement.monument import typesetting
from hearthwright.settlement.monument.carving import CUBE, CUTS, carved, has_stairs, prop_up, ramp_of
from hearthwright.settlement.monument.masonry import Stonework, course, stamp, stonework_against
from hearthwright.settlement.monument.spec import Lettering
from hearthwright.settlement.monument.subject import Subject
from hearthwright.settlement.monument.typesetting import Ink
from hearthwright.settlement.monument.walling import on_wall

_USUAL_MATERIALS = ("gold_block", "smooth_quartz", "waxed_oxidized_cut_copper")
_FINE_HEIGHT, _BOLD_HEIGHT, _SHORT = 7, 12, 10


def lettering_subject(lettering: Lettering, rng: np.random.Generator) -> Subject:
    lines, notes = typesetting.lines_of(lettering.text), []
    short = len(lines) == 1 and len(lines[0]) <= _SHORT
    height = lettering.height or (_BOLD_HEIGHT if lettering.font or short else _FINE_HEIGHT)
    fine = typesetting.stroke_width(height) == 1
    typesetting.refuse_past_limit(len(lines) * height, "high")
    if lettering.font:
        font = typesetting.open_font(lettering.font, height)
        inks = [typesetting.set_in_font(line, font) for line in lines]
    else:
        inks = [typesetting.set_in_own_font(line, height) for line in lines]
        if height < typesetting.SMALLEST_LOWER_CASE and lettering.text != lettering.text.upper():
            notes.append(f"At a height of {height}, only capitals can be read, so the text is set in them.")
    if not any(inks):
        raise DesignError("The text draws nothing.", fields=["Lettering/text"], remedy="Give some words.")
    page, baselines = _page(inks, height)
    material = lettering.material or _USUAL_MATERIALS[rng.integers(len(_USUAL_MATERIALS))]
    bevelled = has_stairs(material) and not fine
    cuts = (_bevelled(page) if bevelled else page * CUBE)[:, :, None]
    walled = (len(lines) > 1 or (fine and lettering.plinth)) if lettering.wall is None else lettering.wall
    stone = stonework_against(ramp_of(material)[-1], 90 if walled else 50, rng)
    if walled:
        # Fine strokes are lost in their own shadows, so they are inlaid.
        canvas = on_wall(carved(cuts, material, rng), stone, margin=2 + height // 12, inlaid=fine)
    else:
        canvas = _standing(carved(cuts.repeat(1 + height // 16, axis=2), material, rng), baselines, stone)
    return Subject(canvas, stone, "base", tuple(notes))


def _page(inks: list[Ink], height: int) -> tuple[Mask, list[int]]:
    """The centred lines as one mask [x, y], and the row that each stands on."""
    width = max(x for ink in inks for x, _ in ink) + 1
    cells: list[tuple[int, int]] = []
    baselines, floor = [], 0
    for ink in reversed(inks):
        if not ink:
            floor += height // 2
            continue
        xs, ys = zip(*ink, strict=True)
        baselines.append(baseline := floor - min(*ys, 0))
        cells += [(x + (width - max(xs) - 1) // 2, y + baseline) for x, y in ink]
        top = baseline + max(ys) + 1
        floor = top + max(2, height // 4)
    typesetting.refuse_past_limit(top, "high")
    page = np.zeros((width, top), bool)
    page[tuple(np.transpose(cells))] = True
    return page, baselines


def _bevelled(page: Mask) -> NDArray[np.intp]:
    """Indices into CUTS, with stairs for the steps of each slanting edge."""
    ink, cuts = page[:, :, None], page[:, :, None] * CUBE
    for outwards, inwards in ("west", "east"), ("east", "west"):
        for away, towards, half in ("up", "down", "bottom"), ("down", "up", "top"):
            beside, beyond = neighbour(ink, outwards), neighbour(ink, away)
            corner = ink & ~beside & ~beyond & neighbour(ink, inwards) & neighbour(ink, towards)
            slanting = neighbour(beside, towards) | neighbour(beyond, inwards)
            cuts[corner & slanting] = CUTS.index({"half": half, "facing": inwards})
    return cuts[:, :, 0]


def _standing(letters: Canvas, baselines: list[int], stone: Stonework) -> Canvas:
    """Each line stands on a ledge, which tails hang in front of. Piers carry the ledges of upper lines."""
    width, height, depth = letters.size
    if baselines == [0]:
        prop_up(letters)
        return letters
    end = 2 if len(baselines) > 1 else 0
    canvas = Canvas((width + 2 * end, height, depth + 1))
    east = canvas.size[0] - 1
    course(canvas, (0, 0, 0), (east, baselines[0] - 1, depth), stone.face)
    for baseline in baselines[1:]:
        course(canvas, (0, baseline - 1, 0), (east, baseline - 1, depth), stone.trim)
    for x in (0, east) if end else ():
        course(canvas, (x, 0, 0), (x, baselines[-1] - 1, depth), stone.trim)
    stamp(canvas, letters, (end, 0, 1))
    prop_up(canvas)
    return canvas
