"""`setblock`, `fill` and `clone`."""

import math

from hearthwright.blocks.sides import Cell
from hearthwright.formats.limits import MAX_CELLS
from hearthwright.model.boxes import size_of
from hearthwright.model.layout import Box
from hearthwright.sandbox.block_arguments import read_block, read_filter
from hearthwright.sandbox.chunks import box_at
from hearthwright.sandbox.coordinates import Coordinates, read_cell
from hearthwright.sandbox.reader import Reader, RefusedError
from hearthwright.sandbox.realm import Realm
from hearthwright.sandbox.sender import Action, Sender


def loaded_box(sender: Sender, first: Coordinates, second: Coordinates) -> Box:
    """Only the two corners have to be loaded."""
    (x0, x1), (y0, y1), (z0, z1) = map(sorted, zip(sender.loaded(first), sender.loaded(second), strict=True))
    return (x0, y0, z0), (x1, y1, z1)


def limited_volume(box: Box, limit: int) -> int:
    volume = math.prod(size_of(box))
    if volume > limit:
        raise RefusedError(f"Too many blocks in the specified area (maximum {limit}, specified {volume})")
    if volume > MAX_CELLS:
        raise RefusedError(f"The game would allow {volume} blocks, but the sandbox stops at {MAX_CELLS}")
    return volume


def read_dimension(reader: Reader) -> str:
    return reader.next().identifier()


def known_dimension(realm: Realm, name: str) -> str:
    if name not in realm.dimensions:
        raise RefusedError(f"Unknown dimension '{name}'")
    return name


def _strict(realm: Realm) -> tuple[str, ...]:
    return ("strict",) if realm.release.has("strict") else ()


def setblock(reader: Reader, realm: Realm) -> Action:
    where = read_cell(reader.next())
    state, tags = read_block(reader.next(), realm.release)
    mode = reader.option(("destroy", "keep", "replace", *_strict(realm)), "replace")
    strict = mode == "strict"

    def act(sender: Sender) -> int:
        x, y, z = cell = sender.loaded(where)
        if not (
            realm.faults.deaf
            or sender.world.set(cell, state, tags, mode="replace" if strict else mode, strict=strict)
        ):
            raise RefusedError("Could not set the block")
        return sender.say(f"Changed the block at {x}, {y}, {z}")

    return act


def fill(reader: Reader, realm: Realm) -> Action:
    first, second = read_cell(reader.next()), read_cell(reader.next())
    state, tags = read_block(reader.next(), realm.release)
    manners = ("destroy", "hollow", "outline", *_strict(realm))
    mode = reader.option((*manners, "keep", "replace"), "replace")
    only = read_filter(reader, realm.release) if mode == "replace" and reader.more() else None
    if only and realm.release.has("strict"):
        mode = reader.option(manners, "replace")
    strict = mode == "strict"

    def act(sender: Sender) -> int:
        box = loaded_box(sender, first, second)
        count = limited_volume(box, realm.rules["commandModificationBlockLimit"])
        if not realm.faults.deaf:
            count = sender.world.fill(
                box, state, tags, mode="replace" if strict else mode, only=only, strict=strict
            )
        if not count:
            raise RefusedError("No blocks were filled")
        return sender.say(f"Successfully filled {count} block(s)", count)

    return act


def _overlap(box: Box, corner: Cell) -> bool:
    return all(abs(a - b) < size for a, b, size in zip(box[0], corner, size_of(box), strict=True))


def clone(reader: Reader, realm: Realm) -> Action:
    origin = reader.next().maybe(("from",)) and read_dimension(reader)
    first, second = read_cell(reader.next() if origin else reader), read_cell(reader.next())
    goal = reader.next().maybe(("to",)) and read_dimension(reader)
    third = read_cell(reader.next() if goal else reader)
    masks = ("filtered", "masked", "replace")
    mask = reader.option((*masks, *_strict(realm)))
    strict = mask == "strict"
    mask = reader.option(masks) if strict else mask
    only = read_filter(reader.next(), realm.release) if mask == "filtered" else None
    mode = reader.option(("force", "move", "normal"), "normal")

    def act(sender: Sender) -> int:
        source = sender.but(dimension=known_dimension(realm, origin or sender.dimension))
        target = sender.but(dimension=known_dimension(realm, goal or sender.dimension))
        box, corner = loaded_box(source, first, second), target.loaded(third)
        if mode == "normal" and source.dimension == target.dimension and _overlap(box, corner):
            raise RefusedError("The source and destination areas cannot overlap")
        count = limited_volume(box, realm.rules["commandModificationBlockLimit"])
        source.check_loaded(*box)
        target.check_loaded(*box_at(corner, size_of(box)))
        if not realm.faults.deaf:
            count = source.world.clone(
                box,
                corner,
                to=target.world,
                only=only,
                masked=mask == "masked",
                move=mode == "move",
                strict=strict,
            )
        if not count:
            raise RefusedError("No blocks were cloned")
        return sender.say(f"Successfully cloned {count} block(s)", count)

    return act
