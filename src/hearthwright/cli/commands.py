"""From arguments to a use case, and from its outcome to an exit code."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from typing import TYPE_CHECKING, Any

from hearthwright.cli import asked, live, output
from hearthwright.cli.arguments import client_parser, command_parser
from hearthwright.cli.client import (
    blaming,
    client_source,
    is_loading_client,
    load_rules,
    main_script,
    rules_in,
)
from hearthwright.cli.mistakes import mistake_in_rule
from hearthwright.cli.output import Answer
from hearthwright.model.errors import HearthwrightError, RuleError
from hearthwright.workshop import use_cases
from hearthwright.workshop.sources import SchematicFile, Source

if TYPE_CHECKING:
    from hearthwright.design.parts import Design
    from hearthwright.settlement.composition import Composition


def main(arguments: Sequence[str] | None = None) -> int:
    """The `hearthwright` command. Returns its exit code."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    return _answer(words, command_parser().parse_args, lambda flags: _COMMANDS[flags.command](flags))


def run(
    design: Design | Composition,
    *,
    components: Mapping[str, Any] | None = None,
    rules: Mapping[str, Any] | None = None,
) -> None:
    """Give a script the flags of `hearthwright build`. Exits with that command's code unless it is 0."""
    if is_loading_client():
        return  # the script has no `__main__` guard, and `hearthwright build` is about to build it
    if sys._getframe(1).f_globals.get("__name__") == "__mp_main__":
        return  # it has no guard, and a worker is importing it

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
        return output.INTERRUPTED
    return answer.show(as_json=as_json)


def _build(flags: Namespace) -> Answer:
    if not flags.source and flags.project is None:
        raise HearthwrightError(
            "What should be built?",
            remedy='Give a SOURCE: a file, or words such as "stone cottage with a porch".',
        )
    if flags.interview or flags.project is not None:
        from hearthwright.cli.planner import build_in_project

        return build_in_project(flags)
    with asked.source(flags) as source:
        return _make(source, flags)


def _make(source: Source, flags: Namespace) -> Answer:
    only_recovering = isinstance(source, SchematicFile) and flags.freeze
    destination = asked.destination(flags, flags.output if only_recovering else asked.output_path(flags))
    picture, amendments = (
        asked.optional_picture(flags, model=destination.suffix == ".glb"),
        asked.amendments(flags),
    )
    return output.made(
        use_cases.make(
            source,
            seed=flags.seed or 0,
            destination=destination,
            picture=picture,
            amendments=amendments,
            conversion=asked.conversion(flags),
            freeze=flags.freeze,
            survey=flags.ground,
        )
    )


def _convert(flags: Namespace) -> Answer:
    if not (flags.output or flags.install):
        raise HearthwrightError("There is nowhere to save it.", remedy="Give OUT, such as house.schem.")
    destination = asked.destination(flags, flags.output)
    if flags.assets and destination.suffix != ".glb":
        raise HearthwrightError("--assets textures a 3D model.", remedy="End the output's name in .glb.")
    return output.converted(
        use_cases.convert(asked.finished_file(flags.file), destination, asked.conversion(flags))
    )


def _materials(flags: Namespace) -> Answer:
    listed = use_cases.gather(asked.finished_file(flags.file), raw=flags.raw, csv=flags.output)
    return output.gathered(listed, as_csv=flags.csv, written=flags.output)


def _batch(flags: Namespace) -> Answer:
    from hearthwright.cli.batch import run_batch

    return run_batch(flags)


def _revise(flags: Namespace) -> Answer:
    from hearthwright.cli.revise import run_revise

    return run_revise(flags)


def _check(flags: Namespace) -> Answer:
    picture, rules = asked.optional_picture(flags), load_rules(flags.rules) if flags.rules else None
    return output.checked(use_cases.check(asked.finished_file(flags.file), rules=rules, picture=picture))


def _preview(flags: Namespace) -> Answer:
    return output.drawn(
        use_cases.preview(asked.finished_file(flags.file), asked.picture(flags.output, flags))
    )


_COMMANDS = {
    "build": _build,
    "batch": _batch,
    "check": _check,
    "convert": _convert,
    "materials": _materials,
    "preview": _preview,
    "revise": _revise,
    **{name: module.run for name, module in live.COMMANDS.items()},
}
