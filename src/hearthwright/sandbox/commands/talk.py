"""Commands that tell something: to the players, or about the server."""

import json
from typing import Any

from hearthwright.sandbox.entities import plain_text
from hearthwright.sandbox.nbt_reading import read_tag
from hearthwright.sandbox.reader import Reader
from hearthwright.sandbox.realm import Realm
from hearthwright.sandbox.selectors import read_selector
from hearthwright.sandbox.sender import Action, Sender

_MOST_PLAYERS = 20
_LONGEST_MESSAGE = 256
_CONTENTS = ("text", "translate", "score", "selector", "keybind", "nbt")


def _is_component(value: Any) -> bool:
    if isinstance(value, dict):
        return any(key in value for key in (*_CONTENTS, "")) and _is_component(value.get("extra", ""))
    return (
        bool(value) and all(map(_is_component, value)) if isinstance(value, list) else isinstance(value, str)
    )


def read_component(reader: Reader, realm: Realm) -> str:
    start = reader.at
    try:
        if realm.modern:
            component = read_tag(reader, True)
        else:
            component, reader.at = json.JSONDecoder(strict=False).raw_decode(reader.text, start)
    except ValueError as error:
        raise reader.error(f"Invalid chat component: {error}", start) from None
    if not _is_component(component):
        raise reader.error("Invalid chat component: Not a text, a list or an object with content", start)
    return plain_text(component)


def say(reader: Reader, realm: Realm) -> Action:
    message = reader.next().rest()
    if len(message) > _LONGEST_MESSAGE and realm.release.has("components"):
        raise reader.error(
            f"Chat message was too long ({len(message)} > maximum {_LONGEST_MESSAGE} characters)"
        )

    def act(sender: Sender) -> int:
        realm.chat.append(f"[{sender.entity.name if sender.entity else 'Rcon'}] {message}")
        return 1

    return act


def tellraw(reader: Reader, realm: Realm) -> Action:
    selector = read_selector(reader.next(), realm.release, players=True)
    message = read_component(reader.next(), realm)

    def act(sender: Sender) -> int:
        listeners = selector.some(sender, "player")
        realm.chat.append(message)
        return len(listeners)

    return act


def list_players(reader: Reader, realm: Realm) -> Action:
    with_uuids = reader.option(("uuids",))

    def act(sender: Sender) -> int:
        names = [f"{each.name} ({each.uuid})" if with_uuids else each.name for each in realm.players]
        return sender.say(
            f"There are {len(names)} of a max of {_MOST_PLAYERS} players online: {', '.join(names)}",
            len(names),
        )

    return act


def seed(reader: Reader, realm: Realm) -> Action:
    return lambda sender: sender.say(f"Seed: [{realm.seed}]", realm.seed)


def save_all(reader: Reader, realm: Realm) -> Action:
    reader.option(("flush",))
    return lambda sender: (
        sender.say("Saving the game (this may take a moment!)") and sender.say("Saved the game")
    )


def version(reader: Reader, realm: Realm) -> Action:
    release = realm.release
    lines = (
        "Server version info:",
        f"id = {release.name}",
        f"name = {release.name}",
        f"data = {release.data_version}",
        "series = main",
        "stable = yes",
    )
    return lambda sender: min(map(sender.say, lines))


def stop(reader: Reader, realm: Realm) -> Action:
    def act(sender: Sender) -> int:
        realm.stopped.set()
        return sender.say("Stopping the server")

    return act
