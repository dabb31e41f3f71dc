"""`hearthwright sandbox`."""

import sys
from argparse import ArgumentTypeError, Namespace
from pathlib import Path

from hearthwright.blocks.games import DEFAULT_GAME
from hearthwright.cli import values
from hearthwright.cli.live.shared import Commands, cancelling_on_terminate, watching
from hearthwright.cli.output import DONE, Answer

_LONGEST_DELAY = 600_000


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _milliseconds(text: str) -> float:
    digits = text.strip().removesuffix("ms").strip()
    if not digits.replace(".", "", 1).isdecimal() or float(digits) > _LONGEST_DELAY:
        raise ArgumentTypeError(f"{text!r} is not a number of milliseconds from 0 to {_LONGEST_DELAY}")
    return float(digits)


def _player(text: str) -> tuple[str, tuple[int, int, int] | None]:
    name, equals, place = text.partition("=")
    return name.strip(), values.point(place) if equals else None


def add(commands: Commands) -> None:
    summary = "run a stand-in server on this machine, to try things without a real one"
    parser = commands.add_parser("sandbox", help=summary, description=summary)
    flag = parser.add_argument
    flag(
        "--port",
        type=port_number,
        default=25575,
        help="its RCON port on 127.0.0.1 (default: 25575; 0 for any)",
    )
    flag("--password", help="its RCON password (default: MINECRAFT_RCON_PASSWORD)")
    flag("--game", metavar="V", default=DEFAULT_GAME, help=f"its Java version (default: {DEFAULT_GAME})")
    flag("--terrain", default="flat", help="flat (the default, with grass at y 63), forest or void")
    flag("--seed", type=int, default=0, help="for the forest and the faults")
    flag("--worldedit", nargs="?", const="paper", choices=("paper", "fabric"), help="answer WorldEdit too")
    flag("--world-folder", metavar="DIR", type=Path, help="where it looks for templates and datapacks")
    flag(
        "--player",
        metavar="NAME[=X,Y,Z]",
        type=_player,
        action="append",
        default=[],
        help="a player who stands there, or at the spawn; may be repeated",
    )
    flag(
        "-o", "--output", metavar="FILE", type=Path, help="on stopping, save what has changed as a schematic"
    )
    flag("--json", action="store_true", help="print one JSON object on stopping")
    fault = parser.add_argument_group("faults").add_argument
    fault("--delay", metavar="MS", type=_milliseconds, default=0, help="wait so long before each reply")
    for name, what in (
        ("drop", "skip one command in N, and reply with nothing"),
        ("disconnect", "hang up after one command in N"),
        ("silence", "never answer one command in N"),
    ):
        fault(f"--{name}", metavar="N", type=values.count, default=0, help=what)
    fault("--deaf", action="store_true", help="report success and change no block")


def run(flags: Namespace) -> Answer:
    from hearthwright.workshop.live.rehearsing import Faults, Sandbox, rehearse

    faults = Faults(
        delay=flags.delay / 1000,
        drop=flags.drop,
        disconnect=flags.disconnect,
        silence=flags.silence,
        deaf=flags.deaf,
        seed=flags.seed,
    )
    sandbox = Sandbox(
        flags.game,
        terrain=flags.terrain,
        worldedit=flags.worldedit or False,
        folder=flags.world_folder,
        seed=flags.seed,
        faults=faults,
    )

    def ready(host: str, port: int) -> None:
        line = f"Sandbox ready on {host}:{port} as Java {sandbox.release.name}. Ctrl-C stops it."
        print(line, file=sys.stderr if flags.json else sys.stdout, flush=True)

    with watching() as watcher, cancelling_on_terminate(watcher):
        saved = rehearse(
            sandbox,
            port=flags.port,
            password=flags.password,
            players=dict(flags.player),
            output=flags.output,
            ready=ready,
            watcher=watcher,
        )
    lines = [
        f"Saved {each.path}: {'x'.join(map(str, each.size))} from {' '.join(map(str, each.corner))} "
        f"in {each.dimension}."
        for each in saved
    ]
    nothing = "Stopped. No block had changed, so nothing was saved." if flags.output else "Stopped."
    return Answer(DONE, lines or [nothing], {"ok": True, "saved": [each.to_dict() for each in saved]})
