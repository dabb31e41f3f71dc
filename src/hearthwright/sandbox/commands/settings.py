"""Game rules, time and weather."""

import math

from hearthwright.sandbox.reader import INT_MAX, Reader, RefusedError
from hearthwright.sandbox.realm import Realm
from hearthwright.sandbox.sender import Action, Sender
from hearthwright.sandbox.world import OVERWORLD

DAY = 24000
_MOMENTS = {"day": 1000, "noon": 6000, "night": 13000, "midnight": 18000}
_UNITS = {"": 1, "t": 1, "s": 20, "d": DAY}
_WEATHERS = {"clear": "clear", "rain": "rain", "thunder": "rain & thunder"}
_DIFFICULTIES = ("peaceful", "easy", "normal", "hard")


def gamerule(reader: Reader, realm: Realm) -> Action:
    typed = reader.next().literal(realm.release.rules)
    key, name = realm.release.rules[typed], typed.removeprefix("minecraft:")
    if not reader.more():
        return lambda sender: sender.say(
            f"Gamerule {name} is currently set to: {str(realm.rules[key]).lower()}", int(realm.rules[key])
        )
    least = (
        int(key == "commandModificationBlockLimit") if realm.release.has("renamed_rules") else -INT_MAX - 1
    )
    value = reader.boolean() if isinstance(realm.rules[key], bool) else reader.integer(least)

    def act(sender: Sender) -> int:
        if realm.rules[key] == value and realm.release.has("same_value_fails"):
            raise RefusedError(f"Game rule {name} is already set to {str(value).lower()}")
        realm.set_rule(key, value)
        return sender.say(f"Gamerule {name} is now set to: {str(value).lower()}", int(value))

    return act


def _read_ticks(reader: Reader, least: int = 0) -> int:
    amount, unit = reader.double("float"), reader.unquoted()
    if unit not in _UNITS:
        raise reader.error("Invalid unit")
    ticks = min(INT_MAX, math.floor(amount * _UNITS[unit] + 0.5))
    if ticks < least:
        raise reader.error(f"The tick count must not be less than {least}, found {ticks}")
    return ticks


def time(reader: Reader, realm: Realm) -> Action:
    if realm.release.has("clocks"):
        return _clock(reader, realm)
    verb = reader.next().literal(("add", "query", "set"))
    if verb == "query":
        what = reader.next().literal(("day", "daytime", "gametime"))

        def query(sender: Sender) -> int:
            day, daytime = divmod(realm.day_time, DAY)
            value = {"day": day, "daytime": daytime, "gametime": realm.game_time}[what]
            return sender.say(f"The time is {value}", value)

        return query
    moment = reader.next().maybe(_MOMENTS if verb == "set" else ())
    ticks = _MOMENTS[moment] if moment else _read_ticks(reader)

    def act(sender: Sender) -> int:
        realm.day_time = ticks + realm.day_time * (verb == "add")
        shown = realm.day_time % DAY if verb == "add" else ticks
        return sender.say(f"Set the time to {shown}", realm.day_time % DAY)

    return act


def _clock(reader: Reader, realm: Realm) -> Action:
    """From 26.1. Only the overworld's clock is kept."""
    verbs = ("add", "pause", "query", "rate", "resume", "set")
    verb = reader.next().literal((*verbs, "of"))
    chosen = verb == "of"
    if chosen:
        if (clock := reader.next().identifier()) != OVERWORLD:
            raise reader.error(f"Can't find element '{clock}' of type 'minecraft:world_clock'")
        verb = reader.next().literal(verbs)
    if verb == "query" and not chosen and reader.text[reader.at :] == " gametime":
        reader.rest()
        return lambda sender: sender.say(f"The game time is {realm.game_time} tick(s)", realm.game_time)
    action = {"add": _set_clock, "set": _set_clock, "query": _query_clock}.get(verb, _pace_clock)
    act = action(reader, realm, verb)

    def on_its_clock(sender: Sender) -> int:
        if not chosen and sender.dimension != OVERWORLD:
            raise RefusedError(f"There is no default clock in dimension {sender.dimension}")
        return act(sender)

    return on_its_clock


def _query_clock(reader: Reader, realm: Realm, verb: str) -> Action:
    if reader.next().maybe(("time",)):
        return lambda sender: sender.say(f"Clock {OVERWORLD} is at {realm.day_time} tick(s)", realm.day_time)
    if (timeline := reader.identifier()) != "minecraft:day":
        raise reader.error(f"Can't find element '{timeline}' of type 'minecraft:timeline'")
    return lambda sender: sender.say(
        f"Timeline {timeline} is at {realm.day_time % DAY} tick(s)", realm.day_time % DAY
    )


def _set_clock(reader: Reader, realm: Realm, verb: str) -> Action:
    marker = reader.identifier() if reader.next().peek().isalpha() and verb == "set" else ""
    ticks = 0 if marker else _read_ticks(reader, 0 if verb == "set" else -INT_MAX)
    fussy = realm.release.has("same_value_fails") and verb == "set"

    def act(sender: Sender) -> int:
        if not marker:
            if fussy and realm.day_time == ticks:
                raise RefusedError(f"Clock {OVERWORLD} is already set to {ticks} tick(s)")
            realm.day_time = max(0, ticks + realm.day_time * (verb == "add"))
            return sender.say(f"Set {OVERWORLD} to {realm.day_time} tick(s)", realm.day_time)
        moment = _MOMENTS.get(marker.removeprefix("minecraft:"))
        if moment is None:
            raise RefusedError(f"Time marker {marker} does not exist for clock {OVERWORLD}")
        if fussy and realm.day_time % DAY == moment:
            raise RefusedError(f"Clock {OVERWORLD} is already at time marker {marker}")
        realm.day_time += (moment - realm.day_time) % DAY or DAY
        return sender.say(f"Set {OVERWORLD} to time marker {marker}", realm.day_time)

    return act


def _pace_clock(reader: Reader, realm: Realm, verb: str) -> Action:
    rate = reader.next().double("float") if verb == "rate" else 1.0

    def act(sender: Sender) -> int:
        if verb == "rate":
            realm.clock_rate = rate
            return sender.say(f"Clock {OVERWORLD} will now advance at {rate}x normal rate")
        realm.clock_paused = verb == "pause"
        return sender.say(f"{verb.title()}d clock {OVERWORLD}")

    return act


def weather(reader: Reader, realm: Realm) -> Action:
    """Accepted, though it never rains here."""
    kind = reader.next().literal(_WEATHERS)
    if reader.more():
        _read_ticks(reader, 1)
    return lambda sender: sender.say(f"Set the weather to {_WEATHERS[kind]}")


def difficulty(reader: Reader, realm: Realm) -> Action:
    wanted = reader.option(_DIFFICULTIES).title()

    def act(sender: Sender) -> int:
        if not wanted:
            return sender.say(f"The difficulty is {realm.difficulty}")
        if wanted == realm.difficulty:
            raise RefusedError(f"The difficulty did not change; it is already set to {wanted}")
        realm.difficulty = wanted
        return sender.say(f"The difficulty has been set to {wanted}")

    return act
