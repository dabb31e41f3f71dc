"""Whose work, and who, a change would overwrite."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from hearthwright.blocks.state import AIR_NAMES
from hearthwright.geometry.masks import Mask
from hearthwright.model.boxes import meet, moved
from hearthwright.model.finding import Finding, Severity
from hearthwright.model.layout import Box
from hearthwright.server.edits import by_hand
from hearthwright.server.guarding import in_the_way
from hearthwright.server.occupants import occupants
from hearthwright.server.patches import Patch
from hearthwright.server.world import World
from hearthwright.translation.passage import bare
from hearthwright.workshop.live.telling import finding_of
from hearthwright.workshop.memory.backups import Backups
from hearthwright.workshop.memory.history import Record, Status
from hearthwright.workshop.memory.sessions import Consent

_LISTED = 20


def _severity(force: bool) -> Severity:
    return "warning" if force else "error"


def sharing(records: Iterable[Record], dimension: str, frame: Patch, mask: Mask) -> dict[int, Mask]:
    """By id, the cells of the mask that each standing record covers, if any."""
    shared = {}
    for record in records:
        box = record.low, record.high
        if record.dimension == dimension and record.status != Status.UNDONE and meet(box, frame.box):
            if record.undoable and Backups().path(record, "wanted").exists():
                covered = Backups().read(record, "wanted").framed(frame.box).known
            else:
                covered = Patch.whole(box, frame.build.data_version).framed(frame.box).known
            if (covered & mask).any():
                shared[record.id] = covered & mask
    return shared


def overlaps(
    records: list[Record], dimension: str, frame: Patch, mask: Mask, *, force: bool
) -> list[Finding]:
    shared = sharing(records, dimension, frame, mask)
    return [
        Finding(
            rule="overlap",
            severity=_severity(force),
            position=frame.cells(shared[record.id])[0],
            message=f"{int(shared[record.id].sum()):,} of its cells belong to build {record.title}.",
            remedy="" if force else f"First run hearthwright undo {record.id}, or add --force.",
        )
        for record in records
        if record.id in shared
    ]


def strays(now: Patch, before: Patch, wanted: Patch) -> Mask:
    """Where a change was cut short, the blocks that neither it nor the game can have put there."""
    filled = now.holding(lambda state: state.name not in AIR_NAMES)
    return filled & before.unlike(now, by_hand) & wanted.unlike(now, by_hand)


def refilled(now: Patch, before: Patch, wanted: Patch) -> Mask:
    """Where a change was cut short, the containers with an item from neither its backup nor its plan."""
    cells = (
        moved(cell, now.corner)
        for cell, data in now.build.block_entities.items()
        if _stacks(data)
        - _stacks(before.build.block_entities.get(cell))
        - _stacks(wanted.build.block_entities.get(cell))
    )
    return now.mask_of(cells)


def _stacks(data: Mapping[str, Any] | None) -> set[tuple[str, int]]:
    items = (data or {}).get("Items", ())
    return {(bare(item.get("id", "")), int(item.get("count", item.get("Count", 1)))) for item in items}


def edits(now: Patch, blocks: Mask, data: Mask, *, force: bool) -> Iterator[Finding]:
    data = data & ~blocks
    if not (blocks.any() or data.any()):
        return
    severity = _severity(force)
    yield Finding(
        rule="edited",
        severity=severity,
        message=f"Someone has since changed {int(blocks.sum()):,} blocks, "
        f"and the contents or text of {int(data.sum()):,}.",
        remedy="" if force else "Save what is worth keeping, and add --force.",
    )
    for mask, words in (data, "The contents or text of this {} changed."), (blocks, "It is now {}."):
        for cell in now.cells(mask)[:_LISTED]:
            yield Finding(
                rule="edited", severity=severity, position=cell, message=words.format(now[cell].name)
            )


def occupying(world: World, box: Box, ignoring: str | None, consent: Consent) -> Iterator[Finding]:
    force = consent.force
    for each in occupants(world, box, ignoring=ignoring):
        if each.kind == "player" and not consent.move_players:
            yield finding_of(in_the_way(each), "occupied")
        elif each.kind == "fixture":
            x, y, z = (int(at // 1) for at in each.position)
            yield Finding(
                rule="fixture",
                severity=_severity(force),
                position=(x, y, z),
                message=f"{each.name} could be knocked off or buried, and no backup holds it.",
                remedy="" if force else "Take it away, or add --force.",
            )
