"""`forceload`."""

from itertools import product

from hearthwright.sandbox.coordinates import Coordinates, read_column
from hearthwright.sandbox.reader import Reader, RefusedError
from hearthwright.sandbox.realm import Realm
from hearthwright.sandbox.sender import OUT_OF_WORLD, WORLD_EDGE, Action, Sender
from hearthwright.sandbox.tickets import Chunk, chunk_of

_MOST_CHUNKS = 256


def forceload(reader: Reader, realm: Realm) -> Action:
    verb = reader.next().literal(("add", "query", "remove"))
    if verb == "query":
        column = read_column(reader) if reader.more() else None
        return (lambda sender: _query(sender, column)) if column else _list
    if reader.next().maybe(("all",) if verb == "remove" else ()):
        return _release_all
    first = read_column(reader)
    second = read_column(reader) if reader.more() else first
    return lambda sender: _change(sender, first, second, verb == "add")


def _shown(chunk: Chunk) -> str:
    return f"[{chunk[0]}, {chunk[1]}]"


def _chunk(sender: Sender, column: Coordinates) -> Chunk:
    x, _, z = column.cell(sender.position)
    if not (-WORLD_EDGE <= x < WORLD_EDGE and -WORLD_EDGE <= z < WORLD_EDGE):
        raise RefusedError(OUT_OF_WORLD)
    return chunk_of(x, z)


def _query(sender: Sender, column: Coordinates) -> int:
    chunk = _chunk(sender, column)
    if chunk not in sender.tickets.forced:
        raise RefusedError(f"Chunk at {_shown(chunk)} in {sender.dimension} is not marked for force loading")
    return sender.say(f"Chunk at {_shown(chunk)} in {sender.dimension} is marked for force loading")


def _list(sender: Sender) -> int:
    forced = sorted(sender.tickets.forced, key=lambda chunk: chunk[::-1])
    if not forced:
        return sender.say(f"No force loaded chunks were found in {sender.dimension}", 0)
    found = "A force loaded chunk was" if len(forced) == 1 else f"{len(forced)} force loaded chunks were"
    return sender.say(
        f"{found} found in {sender.dimension} at: {', '.join(map(_shown, forced))}", len(forced)
    )


def _release_all(sender: Sender) -> int:
    sender.realm.force(sender.dimension, set())
    return sender.say(f"Unmarked all force loaded chunks in {sender.dimension}", 0)


def _change(sender: Sender, first: Coordinates, second: Coordinates, adding: bool) -> int:
    (x0, x1), (z0, z1) = map(sorted, zip(_chunk(sender, first), _chunk(sender, second), strict=True))
    area = (x1 - x0 + 1) * (z1 - z0 + 1)
    if area > _MOST_CHUNKS:
        raise RefusedError(
            f"Too many chunks in the specified area (maximum {_MOST_CHUNKS}, specified {area})"
        )
    forced = sender.tickets.forced
    changing = {
        chunk for chunk in product(range(x0, x1 + 1), range(z0, z1 + 1)) if (chunk in forced) != adding
    }
    if not changing:
        raise RefusedError(f"No chunks were {'marked for' if adding else 'removed from'} force loading")
    sender.realm.force(sender.dimension, forced ^ changing)
    if len(changing) == 1:
        which = f"chunk {_shown(min(changing))} in {sender.dimension}"
    else:
        which = f"{len(changing)} chunks in {sender.dimension} from {_shown((x0, z0))} to {_shown((x1, z1))}"
    done = f"Marked {which} to be force loaded" if adding else f"Unmarked {which} for force loading"
    return sender.say(done, len(changing))
