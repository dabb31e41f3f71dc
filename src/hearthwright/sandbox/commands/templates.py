"""`place template`, from the world folder."""

from dataclasses import replace

import numpy as np

from hearthwright.blocks.sides import Cell
from hearthwright.formats import nbt, structure
from hearthwright.formats.limits import MAX_BYTES
from hearthwright.model.build import Build
from hearthwright.model.disk import read_bytes
from hearthwright.model.errors import HearthwrightError
from hearthwright.sandbox.commands.creatures import HERE
from hearthwright.sandbox.coordinates import read_cell
from hearthwright.sandbox.reader import Reader, RefusedError
from hearthwright.sandbox.realm import Realm
from hearthwright.sandbox.sender import Action, Sender
from hearthwright.translation.java import translate

_ROTATIONS = {"none": 0, "clockwise_90": 90, "180": 180, "counterclockwise_90": 270}
_MIRRORS = {"none": "", "left_right": "z", "front_back": "x"}
_GZIP = b"\x1f\x8b"


def _load(realm: Realm, name: str) -> Build | None:
    space, path = name.split(":")
    if realm.folder is None or {"", ".", ".."} & {space, *path.split("/")}:
        return None
    folder = "structure" if realm.release.has("clocks") else "structures"
    try:
        content = read_bytes(realm.folder / "generated" / space / folder / f"{path}.nbt", limit=MAX_BYTES)
        root = nbt.parse(content) if content.startswith(_GZIP) else None
        if root is None:
            return None
        build = replace(structure.read(root, path), anchor=(0, 0, 0), layout=None)
        # The game brings an older file up to date, and takes a newer one as it stands.
        older = build.data_version < realm.release.game.data_version
        return translate(build, realm.release.game.name) if older else build
    except (HearthwrightError, EOFError, LookupError, OSError, TypeError, ValueError):
        return None


def _read_word(reader: Reader, words: dict[str, int] | dict[str, str]) -> str:
    word = reader.unquoted() if reader.more() else "none"
    if word not in words:
        raise reader.error(f'Invalid value "{word}"')
    return word


def place(reader: Reader, realm: Realm) -> Action:
    reader.next().literal(("template",))
    name = reader.next().identifier()
    where = read_cell(reader) if reader.more() else HERE
    degrees, axis = _ROTATIONS[_read_word(reader, _ROTATIONS)], _MIRRORS[_read_word(reader, _MIRRORS)]
    start = reader.at + 1
    integrity = reader.double("float") if reader.more() else 1.0
    if not 0 <= integrity <= 1:
        bound = "less than 0.0" if integrity < 0 else "more than 1.0"
        raise reader.error(f"Float must not be {bound}, found {integrity}", start)
    seed = reader.integer() if reader.more() else 0
    strict = bool(reader.option(("strict",) if realm.release.has("strict") else ()))

    def act(sender: Sender) -> int:
        x, y, z = cell = sender.loaded(where)
        if name not in realm.templates:
            realm.templates[name] = _load(realm, name)
        build = realm.templates[name]
        if build is None:
            raise RefusedError(f'There is no template with id "{name}"')
        sender.check_loaded(cell, (x + build.size[0], y, z + build.size[2]))
        build = build.mirrored(axis) if axis else build
        build = build.rotated(degrees) if degrees else build
        if integrity < 1:
            rotted = np.random.default_rng(abs(seed)).random(build.size) > integrity
            build = replace(build, untouched=rotted if build.untouched is None else rotted | build.untouched)
        corner = (x - build.anchor[0], y, z - build.anchor[2])
        if not realm.faults.deaf:
            if not sender.world.place_template(build, corner, strict=strict):
                raise RefusedError("Failed to place template")
            add_entities(realm, sender.dimension, build, corner)
        return sender.say(f'Loaded template "{name}" at {x}, {y}, {z}')

    return act


def add_entities(realm: Realm, dimension: str, build: Build, corner: Cell) -> None:
    for tags in build.entities:
        x, y, z = (float(at) + shift for at, shift in zip(tags["Pos"], corner, strict=True))
        kind = str.__str__(tags["id"]).removeprefix("minecraft:")
        realm.summon(kind, dimension, (x, y, z), {key: tag for key, tag in tags.items() if key != "UUID"})
