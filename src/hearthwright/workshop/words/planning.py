"""Building in a project: its survey and research go in, and requirements, a design and a plan come out."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import toon_format

from hearthwright.blocks.sides import Cell
from hearthwright.language.describing import described
from hearthwright.language.interview import Interview, Question
from hearthwright.language.research import lines_of, researched
from hearthwright.model.disk import decoded, read_bytes
from hearthwright.model.errors import FileError
from hearthwright.workshop import use_cases
from hearthwright.workshop.amendments import UNAMENDED, Amendments
from hearthwright.workshop.files.conversion import UNCONVERTED, Conversion
from hearthwright.workshop.files.destinations import Destination
from hearthwright.workshop.sources import FileSource, Source
from hearthwright.workshop.use_cases import Outcome, Picture
from hearthwright.workshop.words.projects import UNSITED, Kept, Project, Record
from hearthwright.workshop.words.requests import WordsSource

_MOST_RESEARCH_BYTES = 1 << 20


@dataclass(frozen=True, kw_only=True)
class Planning:
    project: Project
    source: Source
    seed: int = 0
    amendments: Amendments = UNAMENDED
    conversion: Conversion = UNCONVERTED
    survey: Path | None = None
    at: Cell | None = None
    dimension: str | None = None
    answers: tuple[tuple[Question, str], ...] = ()

    def informed(self) -> Self:
        """By the project's research, and by its survey unless another place was given."""
        now, source = self, self.source
        if isinstance(source, WordsSource) and not source.is_composition():
            reading = source.reading
            for path in filter(None, map(self.project.file, ("research.toon", "research.md"))):
                reading = researched(reading, _research_lines(path), path.name)
            now = replace(now, source=replace(source, reading=reading))
        if survey := self.survey or (None if self.at else self.project.file("survey.toon")):
            from hearthwright.workshop.files.grounds import survey_in

            land = survey_in(survey)
            now = replace(now, survey=survey, dimension=land.dimension)
            if not (source.fits_ground or self.survey) and (site := land.flattest):
                now = replace(now, survey=None, at=(site.x, site.y + 1, site.z))
        return now

    def interview(self) -> Interview:
        assert isinstance(self.source, WordsSource)
        return Interview(
            self.source.reading,
            self.at,
            self.dimension,
            located=bool(self.survey),
            only_place=self.source.is_composition(),
        )

    def after(self, interview: Interview) -> Self:
        assert isinstance(self.source, WordsSource)
        said = (f"{each.text} {answer}" for each, answer in interview.answers if answer)
        request = replace(self.source.request, text="\n".join([self.source.request.text, *said]))
        source = replace(self.source, request=request, reading=interview.reading)
        return replace(
            self, source=source, at=interview.at, dimension=interview.dimension, answers=interview.answers
        )

    def in_words(self) -> list[str]:
        """What `make` will build. Nothing is written."""
        outcome = self._made(Destination())
        pairs = outcome.account.reading.understood if outcome.account else ()
        found = "; ".join(meaning for words, meaning in pairs if words.startswith("research."))
        return [
            *self._described(outcome),
            *[f"From the research: {found}."] * bool(found),
            *_shortfalls(outcome),
        ]

    def decline(self) -> None:
        """The answers are kept all the same."""
        self.project.note("Not built", [*self._asked(), "The plan was not confirmed."])

    def make(
        self, destination: Destination, picture: Picture | None = None, freeze: Path | None = None
    ) -> tuple[Outcome, Kept | None]:
        """What fails its checks leaves the project's design and plan as they were."""
        destination = replace(destination, at=None)
        outcome = self._made(
            destination if self.survey else destination.placed_at(self._at()), picture, freeze
        )
        told = [*self._asked(), *(outcome.account.sentences() if outcome.account else ())]
        if not outcome.report.ok:
            self.project.note("Not built", [*told, *_shortfalls(outcome)])
            return outcome, None
        before = self.project.record()
        record = Record(
            request=outcome.account.reading.text if outcome.account else before.request,
            brief=outcome.account.to_dict()["brief"] if outcome.account else before.brief,
            stated=() if outcome.account else before.stated,
            seed=self.seed,
            game=self.conversion.game,
            at=outcome.at or self.at or before.at,
            dimension=self.dimension or before.dimension,
        )
        prose = [*told, " ".join(self._described(outcome))]
        heading = f"{outcome.build.name}, seed {self.seed}"
        return outcome, self.project.keep(
            outcome.build,
            record,
            heading=heading,
            prose=prose,
            blueprint=outcome.blueprint,
            composition=self.source.last_composition(),
        )

    def _made(self, to: Destination, picture: Picture | None = None, freeze: Path | None = None) -> Outcome:
        return use_cases.make(
            self.source,
            seed=self.seed,
            destination=to,
            picture=picture,
            amendments=self.amendments,
            conversion=self.conversion,
            freeze=freeze,
            survey=self.survey,
        )

    def _at(self) -> Cell:
        return self.at or self.project.record().at or UNSITED

    def _described(self, outcome: Outcome) -> list[str]:
        dimension = self.dimension or self.project.record().dimension or "overworld"
        dimension = dimension.split(":")[-1].removeprefix("the_")
        where = f"{' '.join(map(str, outcome.at or self._at()))} in the {dimension}"
        ground = f", fitted to the ground of {self.survey.name}" if self.survey else ""
        return [*described(outcome.build), f"The plan puts it at {where}{ground}."]

    def _asked(self) -> list[str]:
        if isinstance(self.source, WordsSource):
            first = f"The request: {' '.join(self.source.reading.text.split())}"
        else:
            first = f"Built from {self.source.path if isinstance(self.source, FileSource) else 'a design'}."
        return [first, *(f"{each.text} {answer or 'Left to the planner.'}" for each, answer in self.answers)]


def _shortfalls(outcome: Outcome) -> list[str]:
    reading = outcome.account and outcome.account.reading
    left = (*reading.unused, *reading.lacking, *reading.unknown_blocks) if reading else ()
    errors = [
        f"It fails a check: {each.message}" for each in outcome.report.findings if each.severity == "error"
    ]
    return [f"It takes no account of: {', '.join(left)}."] * bool(left) + errors[:8]


def _research_lines(path: Path) -> list[str]:
    text = decoded(read_bytes(path, limit=_MOST_RESEARCH_BYTES), "replace")
    if path.suffix == ".md":
        return text.splitlines()
    try:
        return list(lines_of(toon_format.decode(text.replace("\r\n", "\n"))))
    except (toon_format.ToonDecodeError, RecursionError) as error:
        raise FileError(f"{path} is not valid TOON: {error}", remedy="Correct it, or move it away.") from None
