"""`hearthwright undo`."""

from argparse import Namespace

from hearthwright.cli import values
from hearthwright.cli.live import changes, shared
from hearthwright.cli.output import Answer


def add(commands: shared.Commands) -> None:
    parser = commands.add_parser("undo", help="put back what a place or a clear replaced")
    parser.add_argument(
        "id", metavar="ID", type=values.count, nargs="?", help="its number in builds (default: the latest)"
    )
    changes.add_consent_flags(parser)
    shared.add_connection_flags(parser, dimension=False)


def run(flags: Namespace) -> Answer:
    from hearthwright.workshop.live.undoing import undo

    options = {"move_players": flags.move_players, "dry_run": flags.dry_run}
    with shared.connected(flags) as world, shared.watching() as watcher:
        return changes.carried_out(
            lambda force: undo(world, flags.id, force=force, watcher=watcher, **options), flags
        )
