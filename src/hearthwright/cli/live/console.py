"""`hearthwright console`."""

from argparse import Namespace

from hearthwright.cli.live import shared
from hearthwright.cli.output import Answer
from hearthwright.model.errors import HearthwrightError


def add(commands: shared.Commands) -> None:
    parser = commands.add_parser("console", help="design, look at and place buildings in a web page")
    parser.add_argument("--port", dest="web_port", metavar="N", type=int, help="the port of the page")
    shared.add_connection_flags(parser, port="--rcon-port")


def run(flags: Namespace) -> Answer:
    raise HearthwrightError("This command is not written yet.")
