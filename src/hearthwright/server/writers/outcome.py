"""What a writer did, and what it could not do."""

from dataclasses import asdict, dataclass
from typing import Any, Self

from hearthwright.model.errors import HearthwrightError, ServerError
from hearthwright.model.layout import Box

FILL, WORLDEDIT, TEMPLATE, AUTO = "fill", "worldedit", "template", "auto"
METHODS = (AUTO, FILL, WORLDEDIT, TEMPLATE)


@dataclass(frozen=True, kw_only=True)
class Failure:
    """A box of the world that was not written."""

    box: Box
    message: str
    remedy: str = ""
    command: str = ""
    reply: str = ""

    @classmethod
    def of(cls, box: Box, error: HearthwrightError) -> Self:
        command, reply = (error.command, error.reply) if isinstance(error, ServerError) else ("", "")
        return cls(box=box, message=error.message, remedy=error.remedy, command=command, reply=reply)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True, kw_only=True)
class Written:
    """An account of commands. Only verifying tells what stands in the world."""

    method: str
    """`worldedit` or `template` if that did any of the work, and else `fill`."""
    commands: int
    failures: tuple[Failure, ...] = ()
    notes: tuple[str, ...] = ()
    """Why a path was left."""
    halted: bool = False
    """WorldEdit failed, and the settings forbid fills to take over. So no repair may follow."""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
