"""`hearthwright doctor`."""

from argparse import Namespace

from hearthwright.cli.live import shared
from hearthwright.cli.output import DONE, Answer


def add(commands: shared.Commands) -> None:
    parser = commands.add_parser("doctor", help="check the connection to a server, its version and limits")
    shared.add_connection_flags(parser)


def run(flags: Namespace) -> Answer:
    from hearthwright.workshop.live.diagnosing import diagnose

    with shared.connected(flags) as world:
        found = diagnose(world)
    lines = [
        f"Connection: {found.address}, {found.round_trip_ms:g} ms a round trip",
        f"Version: treated as Java {found.game}",
        f"WorldEdit: {found.worldedit or 'not found; vanilla commands will be used'}",
        f"Limits: {found.fill_limit:,} blocks a fill, {found.longest_command:,} bytes a command, "
        f"y={found.heights[0]} to {found.heights[1]} in {found.dimension}",
        f"World: {'paused' if found.paused else 'ticking'}, {found.players} online, "
        f"{found.forced_chunks} chunks force-loaded",
        f"Time: {found.clock.time}, {'locked' if found.clock.locked else 'running'}",
        *(f"{each.severity} [{each.rule}]: {each.message} {each.remedy}" for each in found.report.findings),
    ]
    return Answer(DONE, lines, found.to_dict())
