"""From arguments to a use case, and from its outcome to an exit code."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hearthwright.cli import output
from hearthwright.cli.arguments import client_parser, command_parser
from hearthwright.cli.client import (
    blaming,
    client_source,
    is_loading_client,
    load_client,
    load_rules,
    main_script,
    rules_in,
)
from hearthwright.cli.mistakes import mistake_in_rule
from hearthwright.cli.output import Answer
from hearthwright.model.errors import DesignError, FileError, HearthwrightError, RuleError
from hearthwright.workshop import use_cases
from hearthwright.workshop.amendments import Amendments
from hearthwright.workshop.conversion import BEDROCK, Conversion
from hearthwright.workshop.destinations import Destination
from hearthwright.workshop.sources import DesignFile, SchematicFile, Source

if TYPE_CHECKING:
    from hearthwright.design.parts import Design

_INTERRUPTED = 130
_DESIGN_SUFFIXES = ".json", ".toml"


def main(arguments: Sequence[str] | None = None) -> int:
    """The `hearthwright` command. Returns its exit code."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    return _answer(words, command_parser().parse_args, lambda flags: _COMMANDS[flags.command](flags))


def run(
    design: Design, *, components: Mapping[str, Any] | None = None, rules: Mapping[str, Any] | None = None
) -> None:
    """Give a script the flags of `hearthwright build`. Exits with that command's code unless it is 0."""
    if is_loading_client():
        return  # the script has no `__main__` guard, and `hearthwright build` is about to build it

    def build(flags: Namespace) -> Answer:
        with blaming(main_script()):
            return _make(client_source(design, components, rules_in(main_script(), rules)), flags)

    if code := _answer(sys.argv[1:], client_parser().parse_args, build):
        raise SystemExit(code)


def _answer(
    words: list[str], parse: Callable[[list[str]], Namespace], act: Callable[[Namespace], Answer]
) -> int:
    as_json = "--json" in words  # known even when the other flags are wrong
    try:
        flags = parse(words)
        # What a client prints must not spoil the one object.
        with redirect_stdout(sys.stderr if as_json else sys.stdout):
            answer = act(flags)
    except RuleError as error:
        answer = output.refusal(mistake_in_rule(error))
    except HearthwrightError as error:
        answer = output.refusal(error)
    except KeyboardInterrupt:
        return _INTERRUPTED
    return answer.show(as_json=as_json)


def _build(flags: Namespace) -> Answer:
    path, suffix = flags.source, flags.source.suffix.lower()
    if suffix == ".py":
        source = load_client(path)
        with blaming(path):
            return _make(source, flags)
    if suffix in _DESIGN_SUFFIXES:
        return _make(DesignFile(path), flags)
    try:
        return _make(SchematicFile(path), flags)
    except FileError as error:
        if suffix not in (".txt", ".yaml", ".yml"):
            raise
        raise FileError(error.message, remedy="A design's name must end in .py, .json or .toml.") from error


def _schematic(path: Path) -> SchematicFile:
    if path.suffix.lower() in (".py", *_DESIGN_SUFFIXES):
        raise FileError(f"{path} is a design, not a schematic.", remedy=f"Use: hearthwright build {path}")
    return SchematicFile(path)


def _amendments(flags: Namespace) -> Amendments:
    """Checked here, so that a slip in a flag is not shown as one in the design."""
    amendments = Amendments(
        plot=flags.plot,
        avoid=tuple(flags.avoid),
        tier=flags.tier,
        site=flags.site,
        max_size=flags.max_size,
        max_floor=flags.max_floor,
        reroll=tuple(flags.reroll),
    )
    try:
        amendments.limits()
    except DesignError as error:
        flag = "--" + error.fields[0].split("/")[1].replace("_", "-")
        raise HearthwrightError(f"{flag}: {error.message}", remedy=error.remedy) from error
    return amendments


def _make(source: Source, flags: Namespace) -> Answer:
    only_recovering = isinstance(source, SchematicFile) and flags.freeze
    usual = Path("output.mcpack" if flags.game == BEDROCK else "output.litematic")
    destination = _destination(flags, flags.output or (None if only_recovering or flags.install else usual))
    picture, amendments = _optional_picture(flags, model=destination.suffix == ".glb"), _amendments(flags)
    return output.made(
        use_cases.make(
            source,
            seed=flags.seed,
            destination=destination,
            picture=picture,
            amendments=amendments,
            conversion=_conversion(flags),
            freeze=flags.freeze,
        )
    )


def _conversion(flags: Namespace) -> Conversion:
    if flags.substitute and not flags.game:
        raise HearthwrightError("--substitute is for another game.", remedy="Add one, as in --game 1.20.1.")
    return Conversion(
        game=flags.game,
        substitute=flags.substitute,
        replace=dict(flags.replace),
        rotate=flags.rotate,
        mirror=flags.mirror,
    )


def _destination(flags: Namespace, path: Path | None) -> Destination:
    if flags.game_dir and not flags.install:
        raise HearthwrightError("--game-dir says where to install.", remedy="Add --install.")
    return Destination(
        path=path,
        install=flags.install,
        game_folder=flags.game_dir,
        schem_version=flags.schem_version,
        assets=flags.assets,
    )


def _convert(flags: Namespace) -> Answer:
    if not (flags.output or flags.install):
        raise HearthwrightError("There is nowhere to save it.", remedy="Give OUT, such as house.schem.")
    destination = _destination(flags, flags.output)
    if flags.assets and destination.suffix != ".glb":
        raise HearthwrightError("--assets textures a 3D model.", remedy="End the output's name in .glb.")
    return output.converted(use_cases.convert(_schematic(flags.file), destination, _conversion(flags)))


def _materials(flags: Namespace) -> Answer:
    listed = use_cases.gather(_schematic(flags.file), raw=flags.raw, csv=flags.output)
    return output.gathered(listed, as_csv=flags.csv, written=flags.output)


def _batch(flags: Namespace) -> Answer:
    from hearthwright.cli.batch import run_batch

    return run_batch(flags)


def _check(flags: Namespace) -> Answer:
    picture, rules = _optional_picture(flags), load_rules(flags.rules) if flags.rules else None
    return output.checked(use_cases.check(_schematic(flags.file), rules=rules, picture=picture))


def _preview(flags: Namespace) -> Answer:
    return output.drawn(use_cases.preview(_schematic(flags.file), _picture(flags.output, flags)))


def _optional_picture(flags: Namespace, *, model: bool = False) -> use_cases.Picture | None:
    if not flags.preview and (flags.view or (flags.assets and not model)):
        raise HearthwrightError("--view and --assets describe a picture.", remedy="Add --preview house.png.")
    return _picture(flags.preview, flags) if flags.preview else None


def _picture(path: Path, flags: Namespace) -> use_cases.Picture:
    return use_cases.Picture(path, flags.view or use_cases.Picture.view, flags.assets)


_COMMANDS = {
    "build": _build,
    "batch": _batch,
    "check": _check,
    "convert": _convert,
    "materials": _materials,
    "preview": _preview,
}
