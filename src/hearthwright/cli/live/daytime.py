"""`hearthwright time lock|unlock`."""

from argparse import Namespace

from hearthwright.cli.live import shared
from hearthwright.cli.output import DONE, Answer
from hearthwright.model.errors import HearthwrightError


def add(commands: shared.Commands) -> None:
    parser = commands.add_parser("time", help="stop a server's clock at a time of day, or start it again")
    parser.add_argument(
        "action", metavar="ACTION", type=str.lower, choices=("lock", "unlock"), help="lock or unlock"
    )
    parser.add_argument(
        "time",
        metavar="TIME",
        nargs="?",
        help="day (the default), morning, noon, afternoon, sunset, night, midnight, sunrise or ticks",
    )
    shared.add_connection_flags(parser, dimension=False)


def run(flags: Namespace) -> Answer:
    from hearthwright.workshop.live import timekeeping

    if flags.action == "unlock" and flags.time:
        raise HearthwrightError("Unlocking takes no time.", remedy="Use: hearthwright time unlock")
    ticks = timekeeping.ticks_of(flags.time or "day")
    with shared.connected(flags) as world:
        change = (
            timekeeping.lock_time(world, ticks) if flags.action == "lock" else timekeeping.unlock_time(world)
        )
    lines = [
        f"{when}: time {clock.time}, {'locked' if clock.locked else 'running'} "
        f"({clock.rule} is {str(not clock.locked).lower()})"
        for when, clock in (("Before", change.before), ("After", change.after))
    ]
    return Answer(
        DONE, [*lines, f"The time is {flags.action}ed, as read back from the server."], change.to_dict()
    )
