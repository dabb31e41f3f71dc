"""`hearthwright mcp`."""

from argparse import Namespace
from pathlib import Path
from typing import NoReturn

from hearthwright.cli.live import faces, shared
from hearthwright.cli.output import DONE


def add(commands: shared.Commands) -> None:
    parser = commands.add_parser("mcp", help="serve tools to an assistant over the Model Context Protocol")
    parser.add_argument(
        "--workspace", metavar="DIR", type=Path, help="the only folder that tools may read and write"
    )
    shared.add_connection_flags(parser, dimension=False, json=False)


def run(flags: Namespace) -> NoReturn:
    faces.require_extra("mcp", "mcp")

    from hearthwright.mcp.serving import server_for
    from hearthwright.workshop.studio import Studio

    with Studio(faces.connector(flags), flags.workspace, require_tokens=True) as studio:
        server_for(studio).run("stdio")
    raise SystemExit(DONE)  # an Answer would be printed, and standard output is the protocol's
