"""A piece as the bytes of a file."""

from __future__ import annotations

import json
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from hearthwright.blocks.sides import Cell
from hearthwright.model.errors import FileError, suggest
from hearthwright.workshop.files.conversion import BEDROCK, Conversion
from hearthwright.workshop.files.destinations import Destination, stem_of
from hearthwright.workshop.studio.pieces import Piece
from hearthwright.workshop.studio.uploads import Upload

if TYPE_CHECKING:
    from hearthwright.formats.writing import Written

FORMATS = {
    "litematic": "Litematica",
    "schem": "WorldEdit",
    "nbt": "Structure block",
    "mcpack": "Bedrock pack",
    "mcstructure": "Bedrock structure",
    "zip": "Datapack",
    "mcfunction": "Commands",
    "toon": "Plan",
    "glb": "3D model",
    "json": "Design",
}
"""By suffix."""


def file_name(piece: Piece, format: str) -> str:
    if (suffix := format.strip().lower().removeprefix(".")) not in FORMATS:
        raise FileError(f"There is no format {format!r:.40}.", remedy=suggest(suffix[:40], FORMATS))
    return f"{stem_of(piece.build)}.{suffix}"


def written(piece: Piece, name: str, *, game: str | None, at: Cell | None, substitute: bool) -> Written:
    """As on the command line, what fails its checks is not saved, but a schematic can be converted."""
    from hearthwright.formats.writing import Options, Written
    from hearthwright.workshop.files.saving import encode

    path, plan = Path(name), piece.made.plan
    if path.suffix.lower() == ".json":
        if not piece.design:
            raise FileError(f"{piece.name} records no design.", remedy="Choose another format.")
        return Written(f"{json.dumps(piece.design, indent=2)}\n".encode())
    if not (piece.report.ok or (isinstance(piece.source, Upload) and piece.source.is_schematic)):
        first = next(each for each in piece.report.findings if each.severity == "error")
        raise FileError(
            f"{piece.name} fails its checks, and is not saved. {first.message}",
            remedy=first.remedy or "Mend it, or try another seed.",
        )
    game = game and game.strip().lower()
    Destination(path=path, at=at).refuse_mismatch(game, placed=bool(plan))
    build = Conversion(game=game, substitute=substitute).applied(piece.build)
    return encode(build, path, Options(at=at or (plan.at if plan else None), bedrock=game == BEDROCK))


def as_one_file(name: str, file: Written) -> tuple[str, bytes]:
    """A file that needs others beside it is zipped with them."""
    if not file.companions:
        return name, file.content
    with ZipFile(packed := BytesIO(), "w") as archive:
        for member, content in {name: file.content, **file.companions}.items():
            archive.writestr(ZipInfo(member), content, ZIP_DEFLATED)
    return f"{name}.zip", packed.getvalue()
