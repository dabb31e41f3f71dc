"""The commands and their flags. All of them are public."""

import re
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NoReturn

from hearthwright.cli import live, values
from hearthwright.cli.source_flags import (
    add_blueprint_flags,
    add_conversion_flags,
    add_limit_flags,
    add_words_flags,
)
from hearthwright.model.errors import HearthwrightError
from hearthwright.version import __version__

_EXIT_CODES = (
    "Exit codes: 0 done, 1 checks failed or the server did not comply, 2 bad input, 3 no connection."
)
_SCHEMATIC = "a .litematic, .schem, .schematic, .nbt or .mcstructure, a blueprint or a plan"
_OUTPUTS = ".litematic, .schem, .nbt, .mcstructure, .mcpack, .glb, .toon plan, .mcfunction or .zip datapack"
_COORDINATES = re.compile(r"[-+~^]?[0-9][-+0-9., ]*|[~^]")
_POINT_FLAGS = "--at", "--from", "--to"
_POINT_SO_FAR = re.compile(r"--(?:at|from|to)=([^\s,]+[\s,]*)([\s,][^\s,]+[\s,]*)?")
_PASSWORD = re.compile(r"(?<!argument )(--[a-z-]*pas[a-z]*[ =])\S+")
_PLOT_SO_FAR = re.compile(r"[0-9]+ *[xX\u00d7] *[0-9]*")


class _Parser(ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today would break when a flag is added.
        super().__init__(allow_abbrev=False, epilog=_EXIT_CODES, **options)
        self.register("type", Path, values.path)

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        flags, rest = super().parse_known_args(args and _with_whole_values(args), namespace)
        # Words may go on after a flag, as in `build oak house --seed 3 with a porch`.
        if isinstance(getattr(flags, "source", None), list) and not any(word[:1] == "-" for word in rest):
            flags.source, rest = [*flags.source, *rest], []
        return flags, rest

    def error(self, message: str) -> NoReturn:
        message = _PASSWORD.sub(r"\1***", message)
        raise HearthwrightError(f"{message[0].upper()}{message[1:]}.", remedy=f"See {self.prog} --help.")


def _with_whole_values(words: Iterable[str]) -> list[str]:
    """The shell splits `--plot 15 x 17`, and `--at 1 2 3`, and argparse takes `-5:5` for a flag."""
    joined: list[str] = []
    for word in words:
        if joined[-2:-1] == ["--plot"] and _PLOT_SO_FAR.fullmatch(f"{joined[-1]} {word}"):
            joined[-1] += f" {word}"
        elif joined and joined[-1] in _POINT_FLAGS and _COORDINATES.fullmatch(word):
            joined[-1] += f"={word}"
        elif joined and _POINT_SO_FAR.fullmatch(joined[-1]) and _COORDINATES.fullmatch(word):
            joined[-1] += f" {word}"
        elif joined[-1:] == ["--seeds"] and ":" in word:
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def command_parser() -> ArgumentParser:
    parser = _Parser(
        prog="hearthwright", description="Furnished Minecraft houses from words or short designs."
    )
    parser.add_argument("--version", action="version", version=f"hearthwright {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    build = commands.add_parser(
        "build", help="make a building, a village, a garden or the like, check it and save it"
    )
    build.add_argument(
        "source",
        metavar="SOURCE",
        nargs="*",
        help='words, such as "stone cottage with a porch"; or a file: a .py with a DESIGN, '
        "a .json or .toml design, a .json blueprint, a .toon plan, a schematic, a picture or a 3D model",
    )
    _add_build_flags(build)
    add_blueprint_flags(build)
    add_words_flags(build, planner=True)

    check = commands.add_parser("check", help="check a schematic, score it and list its features")
    check.add_argument("file", metavar="FILE", type=Path, help=_SCHEMATIC)
    check.add_argument("--rules", metavar="PY", type=Path, help="also run the RULES of this Python file")
    check.add_argument("--preview", metavar="PNG", type=Path, help="write a picture with the findings marked")
    _add_picture_flags(check)
    _add_json_flag(check)

    preview = commands.add_parser("preview", help="draw a schematic")
    preview.add_argument("file", metavar="FILE", type=Path, help=_SCHEMATIC)
    preview.add_argument(
        "-o", "--output", metavar="PNG", type=Path, required=True, help="the picture to write"
    )
    _add_picture_flags(preview)
    _add_json_flag(preview)

    convert = commands.add_parser("convert", help="save a schematic for another tool or game, or turn it")
    convert.add_argument("file", metavar="IN", type=Path, help=_SCHEMATIC)
    convert.add_argument("output", metavar="OUT", type=Path, nargs="?", help=f"a {_OUTPUTS}")
    _add_export_flags(convert)
    convert.add_argument(
        "--assets", metavar="PATH", help="a game jar or resource pack to texture a .glb with"
    )
    _add_json_flag(convert)

    materials = commands.add_parser("materials", help="list what a survival player must gather")
    materials.add_argument("file", metavar="FILE", type=Path, help=_SCHEMATIC)
    materials.add_argument("--raw", action="store_true", help="reduce it to logs, stone, ore and the like")
    materials.add_argument("--csv", action="store_true", help="print CSV instead of a table")
    materials.add_argument("-o", "--output", metavar="CSV", type=Path, help="write the list to a .csv")
    _add_json_flag(materials)

    _add_revise_flags(commands.add_parser("revise", help="change a house by words, and keep the rest"))
    _add_batch_flags(commands.add_parser("batch", help="build many seeds of many designs"))
    for module in live.COMMANDS.values():
        module.add(commands)
    return parser


def _add_revise_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="SOURCE WORDS", nargs="*", help='a schematic or design, then such as "slate roof"')
    add("--project", metavar="NAME", help="revise this project, and give no SOURCE")
    add("--seed", metavar="N", type=int, help="for a design file: the seed that it was built with")
    add("-o", "--output", metavar="PATH", type=Path, help="a new file (default: SOURCE-v2, then -v3)")
    add("--preview", metavar="PNG", type=Path, help="also write a picture")
    _add_picture_flags(parser)
    _add_json_flag(parser)


def _add_batch_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "sources",
        metavar="SOURCE",
        nargs="+",
        help="a .py with a DESIGN, a .json or .toml design, or words in quotes",
    )
    add("--seeds", metavar="A:B", type=values.seeds, required=True, help="seeds A to B-1")
    add("-o", "--output", metavar="DIR", type=Path, required=True, help="the folder to fill, or to resume")
    add("--jobs", metavar="N", type=values.count, help="processes to use (default: one for each core)")
    add("--scheduler", metavar="ADDRESS", help="build on the workers of this Dask scheduler")
    _add_json_flag(parser)


def client_parser() -> ArgumentParser:
    parser = _Parser(description="Make this design's building, check it and save it.")
    _add_build_flags(parser)
    return parser


def _add_build_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", metavar="N", type=int, help="any integer (default: 0)")
    parser.add_argument(
        "-o",
        "--output",
        metavar="PATH",
        type=Path,
        help=f"a {_OUTPUTS} (default: output.litematic)",
    )
    parser.add_argument("--preview", metavar="PNG", type=Path, help="also write a picture")
    _add_picture_flags(parser)
    _add_json_flag(parser)
    parser.add_argument(
        "--ground", metavar="FILE", type=Path, help="fit it to the land of this survey or schematic"
    )
    add_limit_flags(parser)
    _add_export_flags(parser)


def _add_export_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--game", metavar="V", type=values.game, help="a Java version such as 1.20.1, or bedrock")
    add_conversion_flags(parser)
    add("--schem-version", type=int, choices=(2, 3), help="the Sponge version of a .schem (default: 2)")
    add("--at", metavar="X Y Z", type=values.point, help="where a plan or commands put it in the world")
    add("--install", action="store_true", help="save into the game's schematics folder")
    add("--game-dir", metavar="DIR", type=Path, help="the game's folder, if it is not the launcher's own")


def _add_picture_flags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--view",
        metavar="V",
        help="sheet (the default), exterior, a corner such as southeast, cutaway, plan or interior",
    )
    parser.add_argument(
        "--assets",
        metavar="PATH",
        help="a game jar or resource pack to draw with, or 'builtin' (default: the installed game, if any)",
    )


def _add_json_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
