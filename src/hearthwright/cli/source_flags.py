"""The flags that shape a Build, whether it is then saved or placed."""

from argparse import ArgumentParser
from pathlib import Path

from hearthwright.cli import values


def add_blueprint_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("for a blueprint").add_argument
    add(
        "--param",
        metavar="NAME=VALUE",
        type=values.parameter,
        action="append",
        default=[],
        help="set a template's parameter; may be repeated",
    )
    add(
        "--allow",
        metavar="BLOCK[,BLOCK]",
        type=values.names,
        action="extend",
        default=[],
        help="refuse other blocks",
    )
    add("--design-plan", metavar="JSON", type=Path, help="score it against these features and dimensions")
    add(
        "--min-quality",
        metavar="N",
        type=float,
        help="the least score that passes, also for words (default: 0.7)",
    )


def add_words_flags(parser: ArgumentParser, *, planner: bool = False) -> None:
    add = parser.add_argument_group("for words").add_argument
    if planner:
        add("--interview", action="store_true", help="ask what the words leave open, and confirm the plan")
        add(
            "--project",
            metavar="NAME",
            help="keep its requirements, design and plan in .minecraft-builder/NAME",
        )
    add(
        "--model", metavar="NAME", help="a language model to read them, or none (default: HEARTHWRIGHT_MODEL)"
    )
    add("--model-url", metavar="URL", help="the address of an OpenAI-compatible server")
    add(
        "--picture",
        metavar="FILE",
        type=Path,
        help="a picture for a mural, a 3D model for a statue, or a reference for the model",
    )
    add("--critique", action="store_true", help="have the model look at the result and score it")


def add_limit_flags(parser: ArgumentParser, *, freeze: bool = True) -> None:
    add = parser.add_argument
    add(
        "--plot",
        metavar="WxD",
        type=values.plot,
        help="keep every block within this width and depth, as in 15x17",
    )
    add(
        "--avoid",
        metavar="NAME[,NAME]",
        type=values.names,
        action="extend",
        default=[],
        help="use no block with this name, or this word in its name, as in copper,lantern",
    )
    add("--tier", metavar="TIER", help="early: only blocks from the overworld that iron tools can get")
    add("--no-site", dest="site", action="store_false", help="leave out soil, paths, planting and features")
    add(
        "--max-size",
        metavar="WxHxD",
        type=values.size,
        help="refuse a larger building (default: 128x256x128)",
    )
    add("--max-floor", metavar="N", type=values.count, help="refuse more floor, in blocks (default: 20000)")
    if freeze:
        add(
            "--freeze",
            metavar="PATH",
            type=Path,
            help="also write the design with every choice made (.json, .toml)",
        )
    add(
        "--reroll",
        metavar="PATH",
        action="append",
        default=[],
        help="draw one part again, as in hall/roof; may be repeated",
    )


def add_conversion_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--substitute", action="store_true", help="use and list stand-ins for blocks that the game lacks")
    add(
        "--replace",
        metavar="OLD=NEW",
        type=values.replacement,
        action="append",
        default=[],
        help="use another block for this one; may be repeated",
    )
    add("--rotate", metavar="DEGREES", type=values.degrees, default=0, help="90, 180 or 270, clockwise")
    add("--mirror", type=str.lower, choices=("x", "z"), help="x swaps east and west, z north and south")
