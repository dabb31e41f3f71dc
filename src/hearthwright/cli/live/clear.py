"""`hearthwright clear`."""

from __future__ import annotations

import re
import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from hearthwright.cli import values
from hearthwright.cli.live import shared
from hearthwright.cli.output import DONE, FAILED_CHECKS, Answer, tell
from hearthwright.model.errors import HearthwrightError

if TYPE_CHECKING:
    from hearthwright.server.writers import Failure
    from hearthwright.workshop.live.clearing import Cleared
    from hearthwright.workshop.live.restoring import Restored

_SHOWN = 12
_NEED_A_REGION = ("blocks", "repair_terrain", "repair_only", "layers")


def add(commands: shared.Commands) -> None:
    parser = commands.add_parser(
        "clear",
        help="take back what was placed, or clear a region",
        description="Without a region, undoes all that was placed, newest first. With --from and --to, "
        "removes everything there, or only --blocks. A region is backed up first, and `undo` brings it back.",
    )
    add = parser.add_argument
    add("--from", dest="one", type=values.point, metavar="X Y Z", help="a corner of the region")
    add("--to", dest="other", type=values.point, metavar="X Y Z", help="the opposite corner")
    add(
        "--blocks",
        type=_listed,
        action="extend",
        metavar="A,B",
        help="remove only these: wellbores, rigs, markers, signs, all (those four), block names or #tags",
    )
    add("--repair-terrain", action="store_true", help="afterwards fill the air with layers of ground")
    add("--repair-only", action="store_true", help="fill the air with layers of ground, and remove nothing")
    add(
        "--layers",
        type=_listed,
        action="extend",
        metavar="B=Y..Y",
        help="the layers (default: stone=0..49,dirt=50..60,grass_block=61..70)",
    )
    add("--move-players", action="store_true", help="move players out of the way, in place of refusing")
    add("--dry-run", action="store_true", help="show what it would touch, and change nothing")
    add("-y", "--yes", action="store_true", help="do not ask first")
    shared.add_connection_flags(parser)


def run(flags: Namespace) -> Answer:
    if (flags.one is None) != (flags.other is None):
        raise HearthwrightError("A region has two corners.", remedy="Give both --from and --to.")
    if flags.one is not None:
        return _clear_region(flags)
    if given := next((name for name in _NEED_A_REGION if getattr(flags, name)), None):
        raise HearthwrightError(
            f"--{given.replace('_', '-')} needs a region.", remedy="Add --from X Y Z --to X Y Z."
        )
    return _restore(flags)


def _listed(text: str) -> list[str]:
    """A comma between brackets belongs to a block state."""
    if not (words := [word.strip() for word in re.findall(r"(?:[^,\[]|\[[^\]]*\]?)+", text) if word.strip()]):
        raise ArgumentTypeError("expected a list with commas between")
    return words


def _at_a_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty()


def _clear_region(flags: Namespace) -> Answer:
    from hearthwright.workshop.live.clearing import clear_region, region_between

    repair = flags.repair_terrain or flags.repair_only
    if flags.layers and not repair:
        raise HearthwrightError("--layers is for a repair.", remedy="Add --repair-terrain or --repair-only.")
    if flags.repair_only and flags.blocks:
        raise HearthwrightError(
            "--repair-only removes no blocks.", remedy="Use --repair-terrain with --blocks."
        )
    box, ask = region_between(flags.one, flags.other), not (flags.yes or flags.dry_run)
    with shared.connected(flags) as world, shared.watching() as watcher:

        def clear(*, dry_run: bool) -> Cleared:
            return clear_region(
                world,
                *box,
                blocks=() if flags.repair_only else flags.blocks,
                repair_terrain=repair,
                layers=flags.layers,
                move_players=flags.move_players,
                dry_run=dry_run,
                watcher=watcher,
            )

        cleared = clear(dry_run=ask or flags.dry_run)
        if ask and not cleared.changes_nothing:
            if not _at_a_terminal():
                tell("\n".join(_region_lines(cleared)))
                raise HearthwrightError(
                    "Nothing was changed: there is no terminal to ask at.", remedy="Add --yes."
                )
            shared.confirm(_region_lines(cleared), yes=False)
            cleared = clear(dry_run=False)
    return Answer(DONE if cleared.ok else FAILED_CHECKS, _region_lines(cleared), cleared.to_dict())


def _region_lines(cleared: Cleared) -> list[str]:
    lines = [f"From {_place(cleared.low)} to {_place(cleared.high)} in {cleared.dimension}.", *cleared.notes]
    lines += _count_lines("Would remove" if cleared.dry_run else "Removed", cleared.removed)
    lines += _count_lines("Could not remove", cleared.remaining)
    if cleared.remaining:
        lines.append(f"  The first is at {_place(cleared.remaining_at[0])}.")
        lines.append("  Check that nothing flows or falls in and no plugin guards it, and run it again.")
    lines += _failure_lines(cleared.failures)
    for layer in cleared.layers:
        done = f"would fill {layer.air:,}" if cleared.dry_run else f"filled {layer.filled:,} of {layer.air:,}"
        lines.append(
            f"{layer.block}, y={layer.bottom} to {layer.top}: {done if layer.air else 'full, skipped'}"
        )
        lines += _failure_lines(layer.failures)
    if cleared.changes_nothing:
        return [*lines, "There is nothing to change."]
    return lines + [f"To take it back: hearthwright undo {cleared.id}"] * (cleared.id is not None)


def _count_lines(verb: str, counts: Mapping[str, int]) -> list[str]:
    """Every kind is named, for the rare one may be a player's chest."""
    total = sum(counts.values())
    heading = [f"{verb} {total:,} block{'s' * (total > 1)}:"] * bool(counts)
    return heading + [f"{count:>11,} {name}" for name, count in counts.items()]


def _failure_lines(failures: Sequence[Failure]) -> list[str]:
    lines = [f"  {each.message} {each.remedy}".rstrip() for each in failures[:_SHOWN]]
    return lines + [f"  and {len(failures) - _SHOWN} more; --json lists them all"] * (len(failures) > _SHOWN)


def _restore(flags: Namespace) -> Answer:
    from hearthwright.workshop.live.restoring import restore_all

    with shared.connected(flags) as world, shared.watching() as watcher:
        if _at_a_terminal() and not (flags.yes or flags.dry_run):
            foreseen = restore_all(world, dry_run=True, watcher=watcher)
            shared.confirm(_restored_lines(foreseen), yes=not foreseen.builds)
        restored = restore_all(world, move_players=flags.move_players, dry_run=flags.dry_run, watcher=watcher)
    return Answer(DONE if restored.ok else FAILED_CHECKS, _restored_lines(restored), restored.to_dict())


def _restored_lines(restored: Restored) -> list[str]:
    lines = []
    for each in restored.builds:
        verb = "Would undo" if restored.dry_run else "Undone" if each.undone else "Not undone"
        lines.append(f"{verb}: {each.id} ({each.name}), from {_place(each.low)} to {_place(each.high)}")
        lines += (f"  {problem}" for problem in each.problems[:_SHOWN])
        if not (restored.dry_run or each.undone):
            lines.append(f"  To take it back alone: hearthwright undo {each.id}")
    return lines or ["Nothing that was placed stands here. To clear a region, give --from and --to."]


def _place(cell: Sequence[int]) -> str:
    return " ".join(map(str, cell))
