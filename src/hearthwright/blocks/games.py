"""The Java versions that a Build can be made for, and the versions at which the game changed its data."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Game:
    name: str
    """The Java release, such as `1.21.4`."""
    data_version: int
    pack_format: tuple[int, int]
    """The datapack format, major and minor."""
    also: tuple[str, ...] = ()
    """Other releases with the same blocks, for which this game's files will do."""


GAMES = {
    game.name: game
    for game in (
        Game("1.20.1", 3465, (15, 0), ("1.20", "1.20.2")),
        Game("1.20.4", 3700, (26, 0), ("1.20.3",)),
        Game("1.21.1", 3955, (48, 0), ("1.21", "1.21.2", "1.21.3")),
        Game("1.21.4", 4189, (61, 0)),
        Game("1.21.8", 4440, (81, 0), ("1.21.6", "1.21.7")),
        Game("1.21.11", 4671, (94, 1), ("1.21.9", "1.21.10")),
        Game("26.1", 4786, (101, 1), ("26.1.1", "26.1.2")),
    )
}
"""By name, oldest first."""

DEFAULT_GAME = "1.21.1"
NEWEST_GAME = list(GAMES)[-1]

PATCH_RELEASES = 5
"""Data versions no further apart than this differ only in bug fixes, as 1.21 and 1.21.1 do."""

# The first data version of each change that more than one layer has to know.
ITEM_COMPONENTS = 3818
"""1.20.5: an item has `count` and `components` in place of `Count` and `tag`."""
NBT_TEXT = 4290
"""1.21.5: text is stored as NBT in place of JSON strings."""

_BY_RELEASE = {release: game for game in GAMES.values() for release in (game.name, *game.also)}
_TRIMMINGS = re.compile(r"^(minecraft|mc)?[\s_-]*(java|je)?[\s_:-]*(edition)?\s*v?|\.0$")


def game_named(text: str) -> Game:
    """The game for `1.21.4`, `java-1.21.4` or plain `java`. Raises ValueError for any other."""
    typed = str(text).strip().lower()
    release = DEFAULT_GAME if typed == "java" else _TRIMMINGS.sub("", typed)
    if release not in _BY_RELEASE:
        raise ValueError(f"{text!r} is not a supported Java version. The versions are {', '.join(GAMES)}.")
    return _BY_RELEASE[release]


def game_of(data_version: int) -> Game:
    """The oldest game that has every block of a file of this version, or else the newest."""
    return next((game for game in GAMES.values() if game.data_version >= data_version), GAMES[NEWEST_GAME])
