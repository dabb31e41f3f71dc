"""A build as one `place template`, from a file in the world's folder."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

import numpy as np

from hearthwright.blocks.games import GAMES, Game
from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import BlockState
from hearthwright.commands.compiling import Pasting, compile_pasting
from hearthwright.commands.differences import may_hold_data
from hearthwright.commands.java import state_text
from hearthwright.commands.placement import Placement, Stage
from hearthwright.formats import structure
from hearthwright.formats.writing import Options
from hearthwright.geometry.masks import Mask
from hearthwright.model.boxes import in_grid
from hearthwright.model.build import Build
from hearthwright.model.disk import read_bytes, write_bytes
from hearthwright.model.errors import FileError, ServerError
from hearthwright.server.writers.fills import Filler

_NAMESPACE = "hearthwright"
_STAND_IN = BlockState("stone")
_LEVEL_NAME = re.compile(r"^level-name\s*=(.+)$", re.MULTILINE)


def pasting_for(filler: Filler, build: Build, existing: Build | None) -> Pasting:
    # A strict template would leave water standing that ought to flow.
    late = ("water", "lava") if filler.target.places_strictly else ()
    return compile_pasting(build, existing=existing, limit=filler.world.fill_limit, late=late)


def place_template(filler: Filler, build: Build, existing: Build | None, cells: Mask, folder: Path) -> None:
    """Raises ServerError, FileError or CommandError if the cells are still to be written."""
    world = filler.world
    for number in np.unique(build.grid[cells]):
        state_text(build.palette[number], world.game)  # the game would turn a block that it lacks into air
    data = {cell: tags for cell, tags in build.block_entities.items() if _among(cell, cells)}
    part = Build(
        grid=np.where(cells, build.grid, 0).astype(np.uint16),
        palette=build.palette,
        untouched=~cells,
        block_entities=data,
        data_version=build.data_version,
    )
    content = structure.write(part, Options()).content
    low, high = filler.box_of(Placement((0, 0, 0), build.size, _STAND_IN, Stage.SOLIDS))
    # The game wants the chunks loaded to one block past the far corner.
    with _stored(content, _world_folder(folder), world.game) as name, world.loaded((low, high)):
        for stand_in in _emptying(existing, cells):
            filler.put(stand_in)
        manner = " none none 1.0 0 strict" * filler.target.places_strictly
        command = f"place template {name} {' '.join(map(str, low))}{manner}"
        try:
            world.run(command)
        except ServerError as error:
            if "no template" not in error.reply:
                raise
            raise ServerError(
                f"The server does not see the files in {folder}.",
                remedy="Give the folder of this server's world, which holds level.dat.",
                command=command,
                reply=error.reply,
            ) from error


def _among(cell: Cell, cells: Mask) -> bool:
    return in_grid(cell, cells.shape) and bool(cells[cell])


def _emptying(existing: Build | None, cells: Mask) -> Iterator[Placement]:
    """A template spills the chests that it writes over, and a setblock does not."""
    if existing is not None:
        for x, y, z in np.argwhere(cells & existing.map(may_hold_data)).tolist():
            yield Placement((x, y, z), (x, y, z), _STAND_IN, Stage.REMOVE)


def _world_folder(folder: Path) -> Path:
    """The server's own folder will do, since it names its world."""
    if (properties := folder / "server.properties").is_file():
        named = _LEVEL_NAME.search(read_bytes(properties, limit=1 << 20).decode(errors="replace"))
        folder /= named[1].strip() if named else "world"
    if not folder.is_dir():
        raise FileError(f"{folder} is not a folder.", remedy="Give the folder that holds level.dat.")
    return folder


@contextmanager
def _stored(content: bytes, folder: Path, game: Game) -> Iterator[str]:
    """The file's id for as long as it is there."""
    # The game remembers each name, found or not, so neither other blocks nor another folder may share one.
    name = sha256(content + bytes(folder.resolve())).hexdigest()[:24]
    kind = "structure" if game.data_version >= GAMES["26.1"].data_version else "structures"
    path = folder / "generated" / _NAMESPACE / kind / f"{name}.nbt"
    made = [parent for parent in path.parents[:3] if not parent.exists()]
    try:
        write_bytes(path, content)
        yield f"{_NAMESPACE}:{name}"
    finally:
        with suppress(OSError):
            path.unlink(missing_ok=True)
            for parent in made:
                parent.rmdir()
