"""`reload` and `function`, for the datapacks in the world folder. Macros and function tags are left out."""

import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from hearthwright.sandbox.reader import Reader, RefusedError, UnreadableError
from hearthwright.sandbox.realm import Realm
from hearthwright.sandbox.sender import Action, Sender

ReadCommand = Callable[[Reader, Realm], Action]


def _files(pack: Path) -> Iterator[tuple[str, Callable[[], bytes]]]:
    if pack.is_dir():
        if (pack / "pack.mcmeta").is_file():
            yield from ((path.relative_to(pack).as_posix(), path.read_bytes) for path in pack.rglob("*"))
    elif pack.suffix == ".zip":
        with zipfile.ZipFile(pack) as archive:
            if "pack.mcmeta" in archive.namelist():
                yield from ((name, partial(archive.read, name)) for name in archive.namelist())


def load_functions(realm: Realm, read_command: ReadCommand) -> None:
    folder = "function" if realm.release.has("singular_folders") else "functions"
    naming = re.compile(rf"data/([a-z0-9_.-]+)/{folder}/([a-z0-9_./-]+)\.mcfunction")
    realm.functions.clear()
    for pack in sorted(realm.folder.glob("datapacks/*")) if realm.folder else ():
        with suppress(OSError, zipfile.BadZipFile):
            for path, read in _files(pack):
                if not (found := naming.fullmatch(path)):
                    continue
                lines = (line.strip() for line in re.split("[\r\n]", read().decode(errors="replace")))
                with suppress(UnreadableError):  # one bad line, and the whole function is not there
                    actions = [
                        read_command(Reader(line), realm) for line in lines if line[:1] not in ("", "#")
                    ]
                    realm.functions[f"{found[1]}:{found[2]}"] = partial(_run, actions)


def _run(actions: list[Action], sender: Sender) -> int:
    """Gives how many commands ran, those of inner functions included."""
    realm, outermost = sender.realm, not sender.in_function
    if outermost:
        realm.chain_length = 0
    quiet = sender.but(messages=[], keepers=(), in_function=True)
    for action in actions:
        if realm.chain_length >= realm.rules["maxCommandChainLength"]:
            break
        realm.chain_length += 1
        with suppress(RefusedError):
            action(quiet)
    return realm.chain_length


def reload(realm: Realm, read_command: ReadCommand) -> Action:
    def act(sender: Sender) -> int:
        realm.templates.clear()
        load_functions(realm, read_command)
        return sender.say("Reloading!", 0)

    return act


def function(reader: Reader, realm: Realm) -> Action:
    name = reader.next().identifier()

    def act(sender: Sender) -> int:
        if name not in realm.functions:
            raise RefusedError(f"Unknown function {name}")
        count = realm.functions[name](sender)
        if realm.release.has("quiet_functions"):
            return sender.say(f"Running function {name}", 0)
        return sender.say(f"Executed {count} command(s) from function '{name}'", count)

    return act
