"""Running the stand-in server for a user, and saving what was built in it."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from secrets import token_hex
from typing import Any

from pydantic import SecretStr

from hearthwright.blocks.sides import Cell
from hearthwright.formats.limits import MAX_CELLS
from hearthwright.model.boxes import joined_boxes, size_of, volume
from hearthwright.model.disk import refuse_unwritable
from hearthwright.model.errors import FileError, HearthwrightError
from hearthwright.model.layout import Box
from hearthwright.sandbox.faults import Faults as Faults
from hearthwright.sandbox.game import Sandbox as Sandbox
from hearthwright.sandbox.rcon import HOST, serve
from hearthwright.server.watching import Watcher
from hearthwright.workshop.files.saving import save, writer_for
from hearthwright.workshop.live.connecting import ServerSettings
from hearthwright.workshop.settings import Settings

_NAME = re.compile(r"[!-~]{1,16}")
_TILE = 256
"""A square of this side, at the world's full height, fits in one file."""
_GLANCE_SECONDS = 0.1


class _Login(Settings):
    minecraft_rcon_password: SecretStr | None = None


@dataclass(frozen=True)
class SavedRegion:
    path: Path
    dimension: str
    corner: Cell
    size: Cell

    def to_dict(self) -> dict[str, Any]:
        return {"path": str(self.path), "dimension": self.dimension, "corner": self.corner, "size": self.size}


def rehearse(
    sandbox: Sandbox,
    *,
    port: int,
    password: str | None,
    players: Mapping[str, Cell | None],
    output: Path | None,
    ready: Callable[[str, int], None],
    watcher: Watcher,
) -> tuple[SavedRegion, ...]:
    """Serve until the watcher is cancelled or a client says `stop`. `ready` is told the host and the port."""
    secret = _Login.read(minecraft_rcon_password=password).minecraft_rcon_password
    if secret is None:
        raise HearthwrightError(
            "The sandbox needs a password.", remedy="Give --password, or set MINECRAFT_RCON_PASSWORD."
        )
    if (folder := sandbox.realm.folder) and not folder.is_dir():
        raise FileError(f"{folder} is not a folder.", remedy="Make it first; an empty one will do.")
    if output:
        writer_for(output)
        refuse_unwritable(output)
    for name, cell in players.items():
        if not _NAME.fullmatch(name):
            raise HearthwrightError(
                f"{name!r} is not a player's name.", remedy="Use 1 to 16 letters or digits."
            )
        sandbox.join(name, cell and (cell[0] + 0.5, cell[1], cell[2] + 0.5))
    with serve(sandbox, port=port, password=secret.get_secret_value()) as port:
        ready(HOST, port)
        while not (sandbox.realm.stopped.wait(_GLANCE_SECONDS) or watcher.cancelled):
            sandbox.log.clear()  # nobody reads it here, and it would grow for ever
    return save_changes(sandbox, output) if output else ()


@contextmanager
def stand_in(player: str) -> Iterator[ServerSettings]:
    """A flat world on a free port, for as long as a face runs. The player stands well off the origin."""
    sandbox, password = Sandbox(), token_hex(16)
    sandbox.join(player, (0.5, 64, 100.5))
    sandbox.log = deque(maxlen=0)  # nobody reads it here, and it would grow for ever
    with serve(sandbox, password=password) as port:
        yield ServerSettings.given(host=HOST, port=port, password=password, game=sandbox.release.name)


def save_changes(sandbox: Sandbox, path: Path) -> tuple[SavedRegion, ...]:
    """The box round every changed block. Further dimensions, or boxes too far apart, get numbered files."""
    saved: list[SavedRegion] = []
    for dimension, world in sandbox.realm.dimensions.items():
        for box in _regions(world.level.edited()):
            place = path.with_stem(f"{path.stem}-{len(saved) + 1}") if saved else path
            save(sandbox.snapshot(box, dimension=dimension), place)
            saved.append(SavedRegion(place, dimension, box[0], size_of(box)))
    return tuple(saved)


def _regions(boxes: list[Box]) -> Iterator[Box]:
    whole = not boxes or volume(joined_boxes(*boxes)) <= MAX_CELLS
    tiles = defaultdict(list)
    for box in boxes:
        tiles[() if whole else (box[0][0] // _TILE, box[0][2] // _TILE)].append(box)
    return (joined_boxes(*boxes) for boxes in tiles.values())
