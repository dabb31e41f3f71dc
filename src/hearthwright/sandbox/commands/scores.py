"""`scoreboard`, as far as clients use it to hold numbers."""

import operator
from collections.abc import Callable

from hearthwright.sandbox.commands.talk import read_component
from hearthwright.sandbox.reader import Reader, RefusedError
from hearthwright.sandbox.realm import Realm
from hearthwright.sandbox.selectors import read_range, read_selector
from hearthwright.sandbox.sender import Action, Sender

_COMPARISONS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">": operator.gt, ">=": operator.ge}

Scores = Callable[[Sender], tuple[list[str], dict[str, int], str]]
"""The holders, their objective's scores, and its name."""


def _objective(realm: Realm, name: str) -> dict[str, int]:
    if name not in realm.scores:
        raise RefusedError(f"Unknown scoreboard objective '{name}'")
    return realm.scores[name]


def read_scores(reader: Reader, realm: Realm, *, one: bool = False) -> Scores:
    selector = read_selector(reader, realm.release, one=one) if reader.next().peek() == "@" else None
    typed = "" if selector else reader.token()
    name = reader.next().unquoted()

    def scores(sender: Sender) -> tuple[list[str], dict[str, int], str]:
        found = selector.some(sender) if selector else []
        holders = [each.name if each.kind == "player" else str(each.uuid) for each in found]
        return holders or [typed], _objective(realm, name), name

    return scores


def _value(scores: Scores, sender: Sender) -> int | None:
    holders, table, _ = scores(sender)
    return table.get(holders[0])


def read_score_test(reader: Reader, realm: Realm) -> Callable[[Sender], int | None]:
    scores = read_scores(reader, realm, one=True)
    how = reader.next().literal((*_COMPARISONS, "matches"))
    others = read_scores(reader, realm, one=True) if how != "matches" else None
    low, high = (0.0, 0.0) if others else read_range(reader.next())

    def test(sender: Sender) -> int | None:
        value = _value(scores, sender)
        if others is None:
            return (value is not None and low <= value <= high) or None
        other = _value(others, sender)
        return (value is not None and other is not None and _COMPARISONS[how](value, other)) or None

    return test


def scoreboard(reader: Reader, realm: Realm) -> Action:
    if reader.next().literal(("objectives", "players")) == "objectives":
        return _objectives(reader, realm)
    verb = reader.next().literal(("add", "get", "remove", "set"))
    scores = read_scores(reader, realm, one=verb == "get")
    amount = 0 if verb == "get" else reader.next().integer() if verb == "set" else reader.next().integer(0)

    def act(sender: Sender) -> int:
        holders, table, name = scores(sender)
        who = holders[0] if len(holders) == 1 else f"{len(holders)} entities"
        if verb == "get":
            if who not in table:
                raise RefusedError(f"Can't get value of {name} for {who}; none is set")
            return sender.say(f"{who} has {table[who]} [{name}]", table[who])
        for holder in holders:
            table[holder] = table.get(holder, 0) * (verb != "set") + (-amount if verb == "remove" else amount)
        total = sum(table[holder] for holder in holders)
        if verb == "set":
            return sender.say(f"Set [{name}] for {who} to {amount}", total)
        done = f"Added {amount} to" if verb == "add" else f"Removed {amount} from"
        return sender.say(f"{done} [{name}] for {who}" + f" (now {total})" * (len(holders) == 1), total)

    return act


def _objectives(reader: Reader, realm: Realm) -> Action:
    verb = reader.next().literal(("add", "remove"))
    name = title = reader.next().unquoted()
    if verb == "add":
        reader.next().literal(("dummy", "trigger"))
        title = read_component(reader, realm) if reader.more() else name

    def act(sender: Sender) -> int:
        if verb == "remove":
            _objective(realm, name)
            del realm.scores[name]
            return sender.say(f"Removed objective [{name}]", len(realm.scores))
        if name in realm.scores:
            raise RefusedError("An objective already exists by that name")
        realm.scores[name] = {}
        return sender.say(f"Created new objective [{title}]", len(realm.scores))

    return act
