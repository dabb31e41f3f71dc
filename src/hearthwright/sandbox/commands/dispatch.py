"""From a line of text to the game's reply."""

import re
from collections.abc import Callable

from hearthwright.sandbox.commands import (
    creatures,
    data,
    datapacks,
    editing,
    items,
    loading,
    scores,
    settings,
    talk,
    templates,
)
from hearthwright.sandbox.commands.execute import execute
from hearthwright.sandbox.reader import UNKNOWN_COMMAND, Reader, RefusedError, UnreadableError
from hearthwright.sandbox.realm import Realm
from hearthwright.sandbox.sender import Action, Sender
from hearthwright.sandbox.world import OVERWORLD

_UNEXPECTED = "An unexpected error occurred trying to execute that command"

_NOT_MODELLED = re.findall(
    r"\S+",
    """advancement attribute ban ban-ip banlist bossbar clear damage datapack debug defaultgamemode deop
    effect enchant experience fillbiome give help kick locate loot me msg op pardon pardon-ip
    particle playsound recipe return ride save-off save-on schedule setidletimeout setworldspawn
    spawnpoint spectate spreadplayers stopsound team teammsg tell tick title trigger w whitelist
    worldborder xp""",
)

_COMMANDS: dict[str, Callable[[Reader, Realm], Action]] = {
    "clone": editing.clone,
    "data": data.data,
    "difficulty": settings.difficulty,
    "execute": lambda reader, realm: execute(reader, realm, read_command),
    "fill": editing.fill,
    "forceload": loading.forceload,
    "function": datapacks.function,
    "gamemode": creatures.gamemode,
    "gamerule": settings.gamerule,
    "item": items.item,
    "kill": creatures.kill,
    "list": talk.list_players,
    "place": templates.place,
    "reload": lambda reader, realm: datapacks.reload(realm, read_command),
    "save-all": talk.save_all,
    "say": talk.say,
    "scoreboard": scores.scoreboard,
    "seed": talk.seed,
    "setblock": editing.setblock,
    "stop": talk.stop,
    "summon": creatures.summon,
    "tag": creatures.tag,
    "teleport": creatures.teleport,
    "tellraw": talk.tellraw,
    "time": settings.time,
    "tp": creatures.teleport,
    "version": talk.version,
    "weather": settings.weather,
}


def read_command(reader: Reader, realm: Realm) -> Action:
    start = reader.at
    if name := reader.maybe(_NOT_MODELLED):
        raise reader.error(f"The game has the command '{name}', but the sandbox does not", start)
    name = reader.maybe(_COMMANDS)
    if not name or (name == "version" and not realm.release.has("version_command")):
        raise reader.error("Incorrect argument for command" if start else UNKNOWN_COMMAND, start)
    action = _COMMANDS[name](reader, realm)
    reader.end()
    return action


def reply_to(command: str, realm: Realm) -> str:
    """All its messages, with nothing between them."""
    messages: list[str] = []
    worded = realm.release.worded
    try:
        read_command(Reader(command.removeprefix("/")), realm)(
            Sender(realm, messages, OVERWORLD, realm.spawn)
        )
    except UnreadableError as error:
        return worded(error.message) + error.context
    except RefusedError as error:
        messages.append(str(error))
    except (ArithmeticError, RecursionError, ValueError):  # such as a coordinate too large for a double
        messages.append(_UNEXPECTED)
    realm.scatter_drops()
    return "".join(map(worded, messages))
