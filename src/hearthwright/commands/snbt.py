"""NBT as the text that commands take. nbtlib's own writer knows neither old games nor line-based files."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import nbtlib
import numpy as np

from hearthwright.blocks.games import NBT_TEXT, Game
from hearthwright.model.errors import CommandError

_DEEPEST = 100
_BARE_KEY = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_SUFFIXES = {nbtlib.Byte: "b", nbtlib.Short: "s", nbtlib.Long: "L", bool: "b"}
_ARRAYS = {1: ("B", "b"), 4: ("I", ""), 8: ("L", "L")}
# Older Paper servers collapse runs of spaces; a section sign or control character gets a player kicked.
_NEEDS_ESCAPE = re.compile("[\x00-\x1f\x7f-\x9f§\u2028\u2029\ud800-\udfff]|(?<= ) ")
_LINE_BREAK = re.compile("\r\n|[\r\n]")
_UNSENDABLE = re.compile("[\x00\ud800-\udfff]")
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"')
_JSON_KEYS = ("messages", "CustomName", "Name", "Lore", "minecraft:custom_name", "minecraft:lore")


@dataclass(frozen=True)
class Snbt:
    game: Game
    line_breaks: bool = False
    """Before 1.21.5 a line break has no escape. RCON can carry one as it is, and a file cannot."""

    def of(self, tag: Any, key: str = "", depth: int = 0) -> str:
        """`key` is what the tag is stored under. Raises CommandError for what the game could not read."""
        if depth > _DEEPEST:
            raise CommandError(f"Its data is nested over {_DEEPEST} deep.", remedy="Remove that data.")
        if isinstance(tag, str):
            return self._string(str(tag), key)
        if isinstance(tag, Mapping):
            pairs = (f"{self.key(name)}:{self.of(value, name, depth + 1)}" for name, value in tag.items())
            return f"{{{','.join(pairs)}}}"
        if isinstance(tag, np.ndarray):
            kind, suffix = _ARRAYS[tag.itemsize]
            return f"[{kind};{','.join(f'{number}{suffix}' for number in tag.tolist())}]"
        if isinstance(tag, list | tuple):
            return f"[{','.join(self.of(each, key, depth + 1) for each in self.members(tag))}]"
        if isinstance(tag, int):
            return f"{int(tag)}{_SUFFIXES.get(type(tag), '')}"
        if isinstance(tag, float) and math.isfinite(tag):
            return f"{np.float32(tag)!s}f" if isinstance(tag, nbtlib.Float) else f"{float(tag)!r}d"
        raise CommandError(f"Its data holds {tag!r:.60}, which no command can.", remedy="Remove that value.")

    def members(self, tags: Any) -> list[Any]:
        """A list's members. Files wrap those of a mixed list under an empty key, and commands do not."""
        if isinstance(tags, np.ndarray):
            kind = {1: nbtlib.Byte, 4: nbtlib.Int, 8: nbtlib.Long}[tags.itemsize]
            return [kind(number) for number in tags.tolist()]
        mixed = self.game.data_version >= NBT_TEXT
        return [
            each[""] if mixed and isinstance(each, Mapping) and list(each) == [""] else each for each in tags
        ]

    def key(self, name: str) -> str:
        if not name:
            raise CommandError("Its data has an empty key, which no command can.", remedy="Remove that key.")
        return str(name) if _BARE_KEY.fullmatch(name) else self._string(name, "")

    def _string(self, text: str, key: str) -> str:
        modern = self.game.data_version >= NBT_TEXT
        if not modern:
            if _UNSENDABLE.search(text) or (_LINE_BREAK.search(text) and not self.line_breaks):
                raise CommandError(
                    f"The text {text[:40]!r} has a line break or a character that Java {self.game.name} "
                    "cannot take in a command.",
                    remedy="Remove it, or build for Java 1.21.8 or later.",
                )
            if key in _JSON_KEYS and text.startswith(('"', "{", "[")):
                text = _JSON_STRING.sub(lambda found: re.sub("(?<= ) ", r"\\u0020", found[0]), text)
        quote = "'" if text.count('"') > text.count("'") else '"'
        text = text.replace("\\", "\\\\").replace(quote, "\\" + quote)
        if modern:
            text = _NEEDS_ESCAPE.sub(
                lambda found: "\\n" if found[0] == "\n" else f"\\u{ord(found[0]):04x}", text
            )
        return quote + text + quote


def on_one_line(tag: Any) -> Any:
    """With a space for each line break and each character that an old game's function file cannot hold."""
    if isinstance(tag, str):
        return _UNSENDABLE.sub(" ", _LINE_BREAK.sub(" ", tag))
    if isinstance(tag, Mapping):
        return {key: on_one_line(value) for key, value in tag.items()}
    return [on_one_line(each) for each in tag] if isinstance(tag, list | tuple) else tag
