"""A picture in blocks, upright or flat."""

import numpy as np

from hearthwright.blocks.state import block
from hearthwright.geometry.canvas import Canvas
from hearthwright.model.errors import FileError
from hearthwright.settlement.monument.carving import prop_up
from hearthwright.settlement.monument.masonry import STONEWORKS, course, stamp, trimmed
from hearthwright.settlement.monument.matching import dithered, matched
from hearthwright.settlement.monument.pictures import pixels_of, read_picture
from hearthwright.settlement.monument.spec import Mural
from hearthwright.settlement.monument.stuff import USUAL_SETS, blocks_in
from hearthwright.settlement.monument.subject import Subject
from hearthwright.settlement.monument.walling import on_wall


def mural_subject(mural: Mural, rng: np.random.Generator) -> Subject:
    pixels = pixels_of(read_picture(mural.picture), mural.width, mural.height)
    shown = pixels[..., 3] >= 128
    if not shown.any():
        raise FileError(
            f"{mural.picture} is transparent all over.", remedy="Give a picture that shows something."
        )
    names, chosen = blocks_in(mural.blocks or USUAL_SETS), np.zeros(shown.shape, np.intp)
    if mural.dither:
        chosen = dithered(pixels[..., :3], shown, names)
    else:
        chosen[shown] = matched(pixels[shown][:, :3], names)
    framed = shown.all() if mural.frame is None else mural.frame
    rows = np.where(shown, chosen + 1, 0)
    grid = rows.T[:, None] if mural.flat else rows.T[:, ::-1, None]
    face = Canvas(grid.shape)
    face.grid[:] = np.array([0, *(face.number(block(name)) for name in names)])[grid]
    stone = STONEWORKS[rng.integers(len(STONEWORKS))]
    if framed and mural.flat:
        width, _, depth = face.size
        floor = Canvas((width + 2, 1, depth + 2))
        course(floor, (0, 0, 0), (width + 1, 0, depth + 1), stone.trim)
        course(floor, (1, 0, 1), (width, 0, depth), stone.face)
        stamp(floor, face, (1, 0, 1))
        return Subject(floor, stone, "base")
    if framed:
        return Subject(on_wall(face, stone), stone, "base")
    face = trimmed(face)
    loose = prop_up(face)
    return Subject(face, stone, "base", ("Glass holds up parts that would float.",) * loose)
