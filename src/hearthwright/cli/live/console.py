"""`hearthwright console`."""

import signal
import webbrowser
from argparse import ArgumentTypeError, Namespace
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from hearthwright.cli import values
from hearthwright.cli.live import faces, shared
from hearthwright.cli.live.sandbox import port_number
from hearthwright.cli.output import DONE, Answer
from hearthwright.model.errors import FileError, HearthwrightError

_MOST_AT_ONCE = 24


def add(commands: shared.Commands) -> None:
    summary = "design, look at, download and place buildings in a web page"
    parser = commands.add_parser("console", help=summary, description=summary)
    flag = parser.add_argument
    flag(
        "--port",
        dest="web_port",
        metavar="N",
        type=port_number,
        default=8765,
        help="the page's port (default: %(default)s; 0 for any)",
    )
    flag("--open", action="store_true", help="open the page in the browser")
    flag("--lan", action="store_true", help="let other devices in, by an address with a token")
    flag("--sandbox", action="store_true", help="place into a stand-in server that lasts until Ctrl-C")
    flag("--seeds", metavar="N", type=_seeds, default=6, help="how many to make at a time (default: 6)")
    flag("--assets", metavar="PATH", help="a game jar or resource pack to draw the seeds with, or 'builtin'")
    shared.add_connection_flags(parser, dimension=False, port="--rcon-port")


def _seeds(text: str) -> int:
    if (count := values.count(text)) > _MOST_AT_ONCE:
        raise ArgumentTypeError(f"{count} is more than {_MOST_AT_ONCE}")
    return count


def run(flags: Namespace) -> Answer:
    faces.require_extra("console", "nicegui")
    if flags.sandbox and (flags.host or flags.port or flags.password or flags.game):
        raise HearthwrightError(
            "--sandbox brings its own server.", remedy="Leave out --host, --rcon-port, --password and --game."
        )
    if flags.assets not in (None, "builtin") and not Path(flags.assets).expanduser().exists():
        raise FileError(
            f"There is no {flags.assets}.", remedy="Give a game jar, a resource pack, or builtin."
        )
    from hearthwright.console.serving import serve
    from hearthwright.console.world_panel import SANDBOX_PLAYER
    from hearthwright.workshop.live.connecting import connect
    from hearthwright.workshop.live.rehearsing import stand_in
    from hearthwright.workshop.studio import Studio

    def ready(addresses: list[str]) -> None:
        here, *others = addresses
        lines = [f"Console ready on {here}", *(f"From another device: {each}" for each in others)]
        print(*lines, "Ctrl-C stops it.", sep="\n", flush=True)
        if flags.open:
            webbrowser.open(here)

    with ExitStack() as stack:
        # Being told to end must also let a placing stop at a safe step.
        stack.callback(
            signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, signal.default_int_handler)
        )
        if flags.sandbox:
            settings = stack.enter_context(stand_in(SANDBOX_PLAYER))
        connector = partial(connect, settings) if flags.sandbox else faces.connector(flags)
        studio = stack.enter_context(Studio(connector, assets=flags.assets))
        serve(
            studio, port=flags.web_port, lan=flags.lan, seeds=flags.seeds, sandbox=flags.sandbox, ready=ready
        )
    return Answer(DONE, ["Stopped."], {"ok": True})
