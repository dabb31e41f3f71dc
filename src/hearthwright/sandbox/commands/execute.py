"""`execute`. Once a chain has forked, by `as`, `at`, `if` or `unless`, it fails silently."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from nbtlib import Byte, Double, Int, Long, Short

from hearthwright.sandbox.commands.conditions import BlockSieve, BlockTest, Test, read_test
from hearthwright.sandbox.commands.creatures import read_kind
from hearthwright.sandbox.commands.data import HOLDERS, read_holder
from hearthwright.sandbox.commands.editing import known_dimension, read_dimension
from hearthwright.sandbox.commands.forks import Forks, Step, each
from hearthwright.sandbox.commands.scores import read_scores
from hearthwright.sandbox.coordinates import Coordinates, read_point, read_rotation
from hearthwright.sandbox.entities import Entity
from hearthwright.sandbox.nbt_paths import read_path
from hearthwright.sandbox.nbt_reading import single
from hearthwright.sandbox.reader import Reader, RefusedError
from hearthwright.sandbox.realm import Realm
from hearthwright.sandbox.selectors import Selector, read_selector
from hearthwright.sandbox.sender import NOT_LOADED, Action, Sender
from hearthwright.sandbox.tickets import chunk_of
from hearthwright.sandbox.world import HEIGHTMAPS, NETHER

_WHOLE_TYPES = {"byte": (Byte, 8), "short": (Short, 16), "int": (Int, 32), "long": (Long, 64)}
_NETHER_SCALE = 8
_WORDS = frozenset(
    ("align", "anchored", "as", "at", "if", "in", "positioned", "rotated", "run", "store", "summon", "unless")
)


@dataclass
class _Chain:
    steps: list[tuple[Step, bool]] = field(default_factory=list)
    """Each with whether it forks."""

    def sift(self, test: Test, wanted: bool) -> None:
        last = self.steps[-1][0] if self.steps else None
        if not isinstance(test, BlockTest) or test.where.local or test.wanted.data:
            self.steps.append((each(lambda one: [one] if (test(one) is not None) == wanted else []), True))
        elif isinstance(last, BlockSieve):
            last.add(test, wanted)
        else:
            self.steps.append((BlockSieve().add(test, wanted), True))

    def run(self, action: Action, sender: Sender) -> int:
        forks, forked = Forks(sender), False
        for step, forking in self.steps:
            forked |= forking
            forks = step(forks, forked)
            if not 0 < len(forks) < sender.realm.fork_limit:
                return 0
        total = 0
        for one in forks.senders():
            try:
                result = action(one)
            except RefusedError:
                _store(one, None)
                if not forked:
                    raise
            else:
                total += result
                _store(one, result)
        return total


def _store(sender: Sender, result: int | None) -> None:
    for keep in sender.keepers:
        with suppress(RefusedError):
            keep(result)


def execute(reader: Reader, realm: Realm, read_command: Callable[[Reader, Realm], Action]) -> Action:
    chain = _Chain()
    reader.next()
    while True:
        word = reader.literal(_WORDS)
        if word == "run":
            if not reader.next().maybe(("execute",)):
                return partial(chain.run, read_command(reader, realm))
        elif word in ("if", "unless"):
            test = read_test(reader, realm)
            if not reader.peek():
                return partial(chain.run, partial(_report, test, word == "if"))
            chain.sift(test, word == "if")
        else:
            chain.steps.append(_read_step(reader, realm, word))
        reader.next()


def _report(test: Test, wanted: bool, sender: Sender) -> int:
    count = test(sender)
    counted = "" if count is None or count is True else f", count: {count}"
    if (count is not None) != wanted:
        raise RefusedError(f"Test failed{counted}")
    return sender.say(f"Test passed{counted}", 1 if count is None else int(count))


def _read_step(reader: Reader, realm: Realm, word: str) -> tuple[Step, bool]:
    if word in ("as", "at"):
        selector = read_selector(reader.next(), realm.release)
        return (_as(selector) if word == "as" else _at(selector)), True
    if word in ("positioned", "rotated") and reader.next().maybe(("as",)):
        selector = read_selector(reader.next(), realm.release)
        key = "position" if word == "positioned" else "rotation"
        return each(lambda s: [s.but(**{key: getattr(e, key)}) for e in selector.find(s)]), True
    if word == "positioned" and not reader.maybe(("over",)):
        return _positioned(read_point(reader)), False
    change = _CHANGES[word](reader, realm)
    return each(lambda sender: [change(sender)]), False


def _as(selector: Selector) -> Step:
    singly = each(lambda sender: [sender.but(entity=entity) for entity in selector.find(sender)])
    return lambda forks, forked: (
        Forks.as_each(forks.senders()[0], selector.find(forks.senders()[0]))
        if len(forks) == 1
        else singly(forks, forked)
    )


def _at(selector: Selector) -> Step:
    def moved(sender: Sender, to: Entity) -> Sender:
        return sender.but(dimension=to.dimension, position=to.position, rotation=to.rotation)

    singly = each(lambda sender: [moved(sender, entity) for entity in selector.find(sender)])
    return lambda forks, forked: (selector.text == "@s" and forks.at_themselves()) or singly(forks, forked)


def _positioned(where: Coordinates) -> Step:
    singly = each(lambda sender: [sender.but(position=where.point(sender.position, sender.rotation))])
    return lambda forks, forked: (
        singly(forks, forked)
        if forks.crowd is None or where.local
        else forks.moved(where.points(forks.crowd.positions))
    )


Change = Callable[[Sender], Sender]


def _in(reader: Reader, realm: Realm) -> Change:
    name = read_dimension(reader)

    def change(sender: Sender) -> Sender:
        scale = _NETHER_SCALE ** ((sender.dimension == NETHER) - (name == NETHER))
        x, y, z = sender.position
        return sender.but(dimension=known_dimension(realm, name), position=(x * scale, y, z * scale))

    return change


def _over(reader: Reader, realm: Realm) -> Change:
    heightmap = reader.next().unquoted()
    if heightmap not in HEIGHTMAPS:
        raise reader.error(f'Invalid value "{heightmap}"')

    def change(sender: Sender) -> Sender:
        x, _, z = sender.position
        if chunk_of(x, z) not in sender.tickets.loaded:
            raise RefusedError(NOT_LOADED)
        return sender.but(
            position=(x, float(sender.world.height(math.floor(x), math.floor(z), heightmap)), z)
        )

    return change


def _align(reader: Reader, realm: Realm) -> Change:
    axes = reader.next().token()
    if not axes or len(set(axes) & set("xyz")) != len(axes):
        raise reader.error("Invalid swizzle, expected combination of 'x', 'y' and 'z'")
    return lambda sender: sender.but(
        position=tuple(
            at // 1 if axis in axes else at for axis, at in zip("xyz", sender.position, strict=True)
        )
    )


def _anchored(reader: Reader, realm: Realm) -> Change:
    reader.next().literal(("eyes", "feet"))
    return lambda sender: sender


def _rotated(reader: Reader, realm: Realm) -> Change:
    turn = read_rotation(reader)
    return lambda sender: sender.but(rotation=turn.point((*sender.rotation, 0))[:2])


def _summon(reader: Reader, realm: Realm) -> Change:
    kind = read_kind(reader.next(), realm)
    return lambda sender: sender.but(entity=realm.summon(kind, sender.dimension, sender.position, {}))


def _read_store(reader: Reader, realm: Realm) -> Change:
    success = reader.next().literal(("result", "success")) == "success"
    kind = reader.next().literal((*HOLDERS, "score"))
    writer_for = _score_writer(reader, realm) if kind == "score" else _data_writer(reader, realm, kind)

    def change(sender: Sender) -> Sender:
        write = writer_for(sender)
        return sender.but(
            keepers=(
                *sender.keepers,
                lambda result: write(int(result is not None) if success else result or 0),
            )
        )

    return change


def _score_writer(reader: Reader, realm: Realm) -> Callable[[Sender], Callable[[int], None]]:
    scores = read_scores(reader, realm)

    def writer(sender: Sender) -> Callable[[int], None]:
        holders, table, _ = scores(sender)
        return lambda value: table.update(dict.fromkeys(holders, value))

    return writer


def _data_writer(reader: Reader, realm: Realm, kind: str) -> Callable[[Sender], Callable[[int], None]]:
    holder_for = read_holder(reader, realm, kind)
    path = read_path(reader.next(), realm.modern)
    form = reader.next().literal((*_WHOLE_TYPES, "double", "float"))
    scale = reader.next().double()

    def write(sender: Sender, value: int) -> None:
        if form in _WHOLE_TYPES:
            whole, bits = _WHOLE_TYPES[form]
            tag = whole((int(value * scale) + 2 ** (bits - 1)) % 2**bits - 2 ** (bits - 1))
        else:
            tag = (Double if form == "double" else single)(value * scale)
        holder = holder_for(sender)
        holder.write(path.set(holder.tags, tag)[0])

    def writer(sender: Sender) -> Callable[[int], None]:
        holder_for(sender)  # a holder that is not there stops the command before it runs
        return partial(write, sender)

    return writer


_CHANGES: dict[str, Callable[[Reader, Realm], Change]] = {
    "align": _align,
    "anchored": _anchored,
    "in": _in,
    "positioned": _over,
    "rotated": _rotated,
    "store": _read_store,
    "summon": _summon,
}
