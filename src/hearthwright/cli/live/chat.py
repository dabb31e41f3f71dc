"""`hearthwright chat`."""

from argparse import Namespace
from pathlib import Path

from hearthwright.cli.live import shared
from hearthwright.cli.output import DONE, Answer, tell


def add(commands: shared.Commands) -> None:
    parser = commands.add_parser("chat", help="let players build by typing !build in the game")
    way = parser.add_mutually_exclusive_group(required=True).add_argument
    way("--log", metavar="FILE", type=Path, help="listen to the server's logs/latest.log, and reply by RCON")
    way("--bot", action="store_true", help="join as MINECRAFT_USERNAME on MINECRAFT_PORT (needs mineflayer)")
    add = parser.add_argument
    add(
        "--allow",
        metavar="NAMES",
        nargs="+",
        action="extend",
        help="the players who may build (default: HEARTHWRIGHT_PLAYERS)",
    )
    add(
        "--exports",
        metavar="DIR",
        type=Path,
        default=Path("exports"),
        help="where --export saves (default: %(default)s)",
    )
    shared.add_connection_flags(parser, dimension=False)


def run(flags: Namespace) -> Answer:
    from hearthwright.chat.settings import BotSettings, allowed_players

    allowed, server = allowed_players(flags.allow or ()), shared.settings(flags)
    way = BotSettings.read(minecraft_version=flags.game) if flags.bot else flags.log

    from hearthwright.chat.serving import serve

    with shared.watching() as watcher, shared.cancelling_on_terminate(watcher):
        serve(
            way, server, allowed=allowed, exports=flags.exports, note=tell, is_over=lambda: watcher.cancelled
        )
    return Answer(DONE, ["Stopped."], {"ok": True})
