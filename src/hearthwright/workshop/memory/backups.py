"""A change's files: the site before it, what was wanted, and the site after it. Each is a schematic."""

import os
import shutil
from dataclasses import replace
from pathlib import Path
from typing import Literal

import numpy as np

from hearthwright.blocks.games import Game
from hearthwright.blocks.registry import registry
from hearthwright.formats.files import load
from hearthwright.model.boxes import moved
from hearthwright.model.errors import FileError
from hearthwright.server.patches import Patch
from hearthwright.translation.java import translate
from hearthwright.workshop.files.saving import save
from hearthwright.workshop.memory.database import HomeSettings, home
from hearthwright.workshop.memory.history import Record

Moment = Literal["before", "wanted", "after"]

_MEGABYTE = 1 << 20


class Backups:
    def __init__(self) -> None:
        self.folder = home() / "backups"
        self.quota = round(HomeSettings.read().hearthwright_backup_quota_mb * _MEGABYTE)

    def path(self, record: Record, moment: Moment) -> Path:
        return self.folder / record.key / f"{moment}.schem"

    def write(self, record: Record, moment: Moment, patch: Patch) -> None:
        """Reads it back. The anchor is the record's lowest cell. Raises FileError."""
        path, anchor = self.path(record, moment), moved(record.low, (-at for at in patch.corner))
        save(replace(patch.build, anchor=anchor, layout=None, name=moment), path)
        with path.open("rb+") as file:
            os.fsync(file.fileno())
        again = self.read(record, moment)
        if not np.array_equal(again.known, patch.known) or again.unlike(patch).any():
            raise FileError(f"{path} does not hold what was written to it.", remedy="Check the disk.")

    def read(self, record: Record, moment: Moment, game: Game | None = None) -> Patch:
        """For that game, if the server has been upgraded since."""
        try:
            build = load(self.path(record, moment))
        except FileError as error:
            remedy = f"Put the file back, or give the backup up: hearthwright builds --release {record.id}"
            raise FileError(error.message, remedy=remedy) from error
        if game and game.data_version != build.data_version:
            build = translate(build, game.name)
            build = replace(build, palette=tuple(map(registry(game).complete, build.palette)))
        return Patch(build, moved(record.low, (-at for at in build.anchor)))

    def size(self, record: Record | None = None) -> int:
        """In bytes, of one change or of all."""
        return sum(
            path.stat().st_size for path in self.folder.glob(f"{record.key if record else '*'}/*.schem")
        )

    def refuse_excess(self) -> None:
        if (used := self.size()) > self.quota:
            raise FileError(
                f"The backups would take {used:,} bytes, and their quota is {self.quota:,}.",
                remedy="Give up old ones with hearthwright builds --release ID, "
                "or raise HEARTHWRIGHT_BACKUP_QUOTA_MB.",
            )

    def remove(self, record: Record) -> None:
        shutil.rmtree(self.folder / record.key, ignore_errors=True)
