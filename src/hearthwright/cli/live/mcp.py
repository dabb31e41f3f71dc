"""`hearthwright mcp`."""

from argparse import Namespace

from hearthwright.cli.live import shared
from hearthwright.cli.output import Answer
from hearthwright.model.errors import HearthwrightError


def add(commands: shared.Commands) -> None:
    parser = commands.add_parser("mcp", help="serve tools to an assistant over the Model Context Protocol")
    shared.add_connection_flags(parser, dimension=False)


def run(flags: Namespace) -> Answer:
    raise HearthwrightError("This command is not written yet.")
