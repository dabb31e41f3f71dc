"""`hearthwright survey`."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from hearthwright.cli import values
from hearthwright.cli.live import shared
from hearthwright.cli.output import DONE, Answer


def add(commands: shared.Commands) -> None:
    parser = commands.add_parser("survey", help="read a server's ground, and find where to build")
    where = parser.add_mutually_exclusive_group(required=True)
    where.add_argument("--at", metavar="X Z", type=values.column, help="the middle of the area")
    where.add_argument("--near", metavar="PLAYER", help="round this player")
    add = parser.add_argument
    add("--size", metavar="WxD", type=values.area, default=(48, 48), help="at most 128x128 (default: 48x48)")
    add(
        "-o",
        "--output",
        metavar="TOON",
        type=Path,
        default=Path("survey.toon"),
        help="(default: survey.toon)",
    )
    shared.add_connection_flags(parser)


def run(flags: Namespace) -> Answer:
    from hearthwright.workshop.live import surveying

    with shared.connected(flags) as world, shared.watching() as watcher:
        within, (x, z) = surveying.round_player(world, flags.near) if flags.near else (world, flags.at)
        data = surveying.survey(
            within, x=x, z=z, size=flags.size, output=flags.output, watcher=watcher
        ).to_dict()
    return Answer(DONE, _lines(data), data)


def _lines(data: dict[str, Any]) -> list[str]:
    flattest = "{side}x{side} columns round {x} {y} {z}, rising {rise}"
    return [
        "Surveyed {width}x{depth} columns from x={x}, z={z}.".format_map(data["area"]),
        "Ground: y={lowest} to {highest}, mostly {usual}.".format_map(data["ground_level"]),
        "Columns: {open:,} open, {trees:,} under trees, {water:,} water, {built:,} built on.".format_map(
            data["columns"]
        ),
        f"Flattest buildable area: {flattest.format_map(data['flattest']) if data['flattest'] else 'none'}.",
        f"Wrote {data['output']}",
    ]
