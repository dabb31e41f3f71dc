"""`build` with --project or --interview."""

from argparse import Namespace
from dataclasses import replace

from hearthwright.cli import asked, output, words
from hearthwright.cli.output import Answer
from hearthwright.model.errors import HearthwrightError
from hearthwright.workshop.sources import DesignFile, Source
from hearthwright.workshop.words.planning import Planning
from hearthwright.workshop.words.projects import Project, slug


def build_in_project(flags: Namespace) -> Answer:
    project = Project.named(slug(" ".join(flags.source)) if flags.project is None else flags.project)
    project.refuse_faults()
    if flags.source:
        with asked.source(flags) as source:
            return _planned(project, source, flags)
    project.design()  # says how to start a project that has none
    words.refuse_flags(flags, project.design_path)
    record = project.record()
    flags.seed, flags.game = record.seed if flags.seed is None else flags.seed, flags.game or record.game
    return _planned(project, DesignFile(project.design_path), flags)


def _planned(project: Project, source: Source, flags: Namespace) -> Answer:
    destination = asked.destination(flags, asked.output_path(flags))
    picture = asked.optional_picture(flags, model=destination.suffix == ".glb")
    replace(destination, at=None).refuse_faults(flags.game, placed=True)  # before any question
    if flags.at and flags.ground:
        raise HearthwrightError("The survey says where it stands.", remedy="Leave out --at.")
    planning = Planning(
        project=project,
        source=source,
        seed=flags.seed or 0,
        amendments=asked.amendments(flags),
        conversion=asked.conversion(flags),
        survey=flags.ground,
        at=flags.at,
    ).informed()
    if flags.interview:
        planning = planning.after(words.interviewed(planning.interview()))
        if not words.agreed(planning.in_words()):
            planning.decline()
            raise HearthwrightError(
                "Nothing was built.",
                remedy=f"Your answers are kept in {project.folder}. Another --seed gives another plan.",
            )
    outcome, kept = planning.make(destination, picture, flags.freeze)
    answer = output.made(outcome)
    lines = [*answer.lines, *(output.kept_lines(kept) if kept else ())]
    return replace(answer, lines=lines, data=answer.data | {"project": kept and kept.to_dict()})
