"""`hearthwright chat`."""

from argparse import Namespace

from hearthwright.cli.live import shared
from hearthwright.cli.output import Answer
from hearthwright.model.errors import HearthwrightError


def add(commands: shared.Commands) -> None:
    parser = commands.add_parser("chat", help="let players build by typing !build in the game")
    shared.add_connection_flags(parser, dimension=False)


def run(flags: Namespace) -> Answer:
    raise HearthwrightError("This command is not written yet.")
