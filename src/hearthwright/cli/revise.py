"""`hearthwright revise`."""

from argparse import Namespace
from pathlib import Path

from hearthwright.cli import asked, output
from hearthwright.cli.client import load_client
from hearthwright.cli.output import Answer
from hearthwright.model.errors import HearthwrightError
from hearthwright.workshop.sources import file_source
from hearthwright.workshop.words.projects import Project
from hearthwright.workshop.words.revising import revise_file, revise_project


def run_revise(flags: Namespace) -> Answer:
    in_project = flags.project is not None
    words, picture = " ".join(flags.source[0 if in_project else 1 :]), asked.optional_picture(flags)
    if not words.strip():
        raise HearthwrightError(
            "Give a house and the change to make.",
            remedy='As in: hearthwright revise house.litematic "slate roof"',
        )
    if in_project:
        if flags.seed is not None:
            raise HearthwrightError(
                "A project holds its own seed, which is kept.", remedy="Leave out --seed."
            )
        saved = revise_project(Project.named(flags.project), words, output=flags.output, picture=picture)
    else:
        path = Path(flags.source[0])
        source = load_client(path) if path.suffix.lower() == ".py" else file_source(path)
        saved = revise_file(source, path, words, seed=flags.seed, output=flags.output, picture=picture)
    answer, kept = output.made(saved.outcome), output.kept_lines(saved.kept) if saved.kept else []
    return Answer(answer.code, [*saved.revised.sentences(), *answer.lines, *kept], saved.to_dict())
