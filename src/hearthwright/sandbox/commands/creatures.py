"""Commands about entities: summon, kill, teleport, tag and gamemode."""

from collections.abc import Sequence

from nbtlib import Compound, Int

from hearthwright.blocks.registry import registry
from hearthwright.sandbox.coordinates import Coordinates, read_point, read_rotation
from hearthwright.sandbox.entities import Entity, Point
from hearthwright.sandbox.nbt_reading import read_compound
from hearthwright.sandbox.reader import Reader, RefusedError, UnreadableError
from hearthwright.sandbox.realm import Realm
from hearthwright.sandbox.selectors import MODES, Selector, read_selector
from hearthwright.sandbox.sender import Action, Sender

HERE = Coordinates((0, 0, 0), (True, True, True))


def named(entities: Sequence[Entity], plural: str = "entities") -> str:
    return entities[0].name if len(entities) == 1 else f"{len(entities)} {plural}"


def _check_bounds(point: Point, verb: str) -> None:
    x, y, z = point
    if not (-3e7 <= x < 3e7 and -3e7 <= z < 3e7 and -2e7 <= y < 2e7):
        raise RefusedError(f"Invalid position for {verb}")


def read_kind(reader: Reader, realm: Realm) -> str:
    name = reader.identifier()
    kind = name.removeprefix("minecraft:")
    if kind not in registry(realm.release.game).entity_names:
        raise reader.error(f"Can't find element '{name}' of type 'minecraft:entity_type'")
    if kind in ("player", "fishing_bobber"):
        raise reader.error(f"Can't summon entity of type {name}")
    return kind


def summon(reader: Reader, realm: Realm) -> Action:
    kind = read_kind(reader.next(), realm)
    where = read_point(reader) if reader.more() else HERE
    tags = read_compound(reader, realm.modern) if reader.more() else Compound()

    def act(sender: Sender) -> int:
        point = where.point(sender.position, sender.rotation)
        _check_bounds(point, "summon")
        return sender.say(f"Summoned new {realm.summon(kind, sender.dimension, point, tags).name}")

    return act


def _own(sender: Sender, selector: Selector | None) -> list[Entity]:
    if selector:
        return selector.some(sender)
    if sender.entity is None:
        raise RefusedError("An entity is required to run this command here")
    return [sender.entity]


def kill(reader: Reader, realm: Realm) -> Action:
    selector = read_selector(reader, realm.release) if reader.more() else None

    def act(sender: Sender) -> int:
        victims = _own(sender, selector)
        realm.kill(victims)
        return sender.say(f"Killed {named(victims)}", len(victims))

    return act


def teleport(reader: Reader, realm: Realm) -> Action:
    start = reader.next().at
    selector = target = where = turn = None
    try:
        where = read_point(reader)
        reader.end()
    except UnreadableError:
        reader.at, where = start, None
        selector = read_selector(reader, realm.release)
        if not reader.more():
            reader.at, selector = start, None
        if selector is None or reader.text.count(" ", reader.at) == 0 or reader.peek() == "@":
            target = read_selector(reader, realm.release, one=True)
        else:
            where = read_point(reader)
            if reader.more():
                turn = None if _skip_facing(reader, realm) else read_rotation(reader)

    def act(sender: Sender) -> int:
        movers = _own(sender, selector)
        if target:
            other = target.some(sender)[0]
            dimension, point, goal = other.dimension, other.position, other.name
        else:
            dimension, point = sender.dimension, (where or HERE).point(sender.position, sender.rotation)
            goal = "{:f}, {:f}, {:f}".format(*point)
        _check_bounds(point, "teleport")
        for entity in movers:
            realm.move(entity, dimension, point)
            if turn:
                entity.rotation = turn.point((*sender.rotation, 0))[:2]
        return sender.say(f"Teleported {named(movers)} to {goal}", len(movers))

    return act


def _skip_facing(reader: Reader, realm: Realm) -> bool:
    if not reader.maybe(("facing",)):
        return False
    if reader.next().maybe(("entity",)):
        read_selector(reader.next(), realm.release, one=True)
        reader.option(("eyes", "feet"))
    else:
        read_point(reader)
    return True


def tag(reader: Reader, realm: Realm) -> Action:
    selector = read_selector(reader.next(), realm.release)
    verb = reader.next().literal(("add", "list", "remove"))
    word = reader.next().unquoted() if verb != "list" else ""

    def act(sender: Sender) -> int:
        found = selector.some(sender)
        if verb == "list":
            words = sorted(set[str]().union(*(entity.tags for entity in found)))
            one, listing = len(found) == 1, ", ".join(words)
            if not words:
                none = f"{named(found)} has no tags" if one else f"There are no tags on the {named(found)}"
                return sender.say(none, 0)
            has = f"{named(found)} has {len(words)}" if one else f"The {named(found)} have {len(words)} total"
            return sender.say(f"{has} tags: {listing}", len(words))
        changing = [entity for entity in found if (word in entity.tags) != (verb == "add")]
        if not changing:
            raise RefusedError(
                "Target either already has the tag or has too many tags"
                if verb == "add"
                else "Target does not have this tag"
            )
        for entity in changing:
            entity.tags ^= {word}
        realm.selected.clear()
        done = f"Added tag '{word}' to" if verb == "add" else f"Removed tag '{word}' from"
        return sender.say(f"{done} {named(found)}", len(changing))

    return act


def gamemode(reader: Reader, realm: Realm) -> Action:
    mode = reader.next().unquoted()
    if mode not in MODES:
        raise reader.error(f"Unknown game mode: {mode}")
    selector = read_selector(reader, realm.release, players=True) if reader.more() else None

    def act(sender: Sender) -> int:
        if selector is None:
            raise RefusedError("A player is required to run this command here")
        count = 0
        for player in selector.some(sender, "player"):
            if player.data.get("playerGameType") != MODES.index(mode):
                player.data["playerGameType"] = Int(MODES.index(mode))
                count += sender.say(f"Set {player.name}'s game mode to {mode.title()} Mode")
        realm.selected.clear()
        return count

    return act
