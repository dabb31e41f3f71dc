"""`hearthwright place`."""

from argparse import Namespace
from pathlib import Path

from hearthwright.cli import asked, values
from hearthwright.cli.live import changes, shared
from hearthwright.cli.output import Answer, with_account
from hearthwright.cli.source_flags import (
    add_blueprint_flags,
    add_conversion_flags,
    add_limit_flags,
    add_words_flags,
)
from hearthwright.model.errors import HearthwrightError
from hearthwright.workshop.files.conversion import Conversion


def add(commands: shared.Commands) -> None:
    parser = commands.add_parser("place", help="build on a live server, verified and undoable")
    add = parser.add_argument
    add("source", metavar="SOURCE", nargs="*", help="words, or any file that build takes")
    add("--at", metavar="X Y Z", type=_spot, help="where its anchor goes; X Z will do with --on-ground")
    add("--near", metavar="PLAYER", help="in front of this player")
    add("--on-ground", action="store_true", help="fit it to the ground there, and fell the trees in its way")
    add("--resume", action="store_true", help="with no SOURCE: finish the build that was cut short")
    add("--method", type=str.lower, default="auto", help="auto (the default), fill, worldedit or template")
    add("--world-folder", metavar="DIR", type=Path, help="the server's world, to place by template")
    add("--trust", action="store_true", help="allow command blocks, spawners and a plan's run steps")
    changes.add_consent_flags(parser)
    add("--seed", metavar="N", type=int, default=0, help="any integer (default: %(default)s)")
    add_conversion_flags(parser)
    add_limit_flags(parser, freeze=False)
    add_blueprint_flags(parser)
    add_words_flags(parser)
    shared.add_connection_flags(parser)
    parser.set_defaults(dimension=None)  # a plan and a player each have their own


def _spot(text: str) -> tuple[int, ...]:
    return values.column(text) if len(text.replace(",", " ").split()) == 2 else values.point(text)


def run(flags: Namespace) -> Answer:
    from hearthwright.workshop.live import placing

    options = {
        "method": flags.method,
        "folder": flags.world_folder,
        "move_players": flags.move_players,
        "dry_run": flags.dry_run,
    }
    if not flags.source:
        if not flags.resume:
            raise HearthwrightError("What should be placed?", remedy="Give a SOURCE, or --resume.")
        with shared.connected(flags) as world, shared.watching() as watcher:
            return changes.carried_out(
                lambda force: placing.resume(world, force=force, watcher=watcher, **options), flags
            )
    if flags.at and len(flags.at) == 2 and not flags.on_ground:
        raise HearthwrightError("--at lacks a height.", remedy="Give X Y Z, or add --on-ground.")
    options |= {
        "at": (flags.at[0], 0, flags.at[1]) if flags.at and len(flags.at) == 2 else flags.at,
        "near": flags.near,
        "on_ground": flags.on_ground,
        "dimension": flags.dimension,
        "seed": flags.seed,
        "amendments": asked.amendments(flags),
        "conversion": Conversion(
            substitute=flags.substitute, replace=dict(flags.replace), rotate=flags.rotate, mirror=flags.mirror
        ),
        "trust": flags.trust,
    }
    with asked.source(flags) as source:
        placing.refuse_faults(source, flags.at, flags.near, flags.method, flags.world_folder)
        with shared.connected(flags) as world, shared.watching() as watcher:
            answer = changes.carried_out(
                lambda force: placing.place(world, source, force=force, watcher=watcher, **options), flags
            )
        return with_account(answer, source.last_account())
