"""A request in words as a Source: read it, and hand it to the specialist for its kind."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from hearthwright.blocks.games import DEFAULT_GAME
from hearthwright.language.reading import Reading, UnknownSubjectError, read
from hearthwright.model.errors import RequestError, UnreachableError
from hearthwright.workshop.amendments import UNAMENDED, Amendments
from hearthwright.workshop.settings import QualitySettings
from hearthwright.workshop.sources import Made, Source, noted
from hearthwright.workshop.words.accounts import Account
from hearthwright.workshop.words.model_choice import advisor_for

if TYPE_CHECKING:
    from hearthwright.design.parts import Design
    from hearthwright.language.brief import Brief
    from hearthwright.language.models.advisor import Advisor, Critique
    from hearthwright.language.models.briefing import Interpretation
    from hearthwright.language.scenes.scene import Scene
    from hearthwright.model.build import Build

_GIVE_A_MODEL = (
    "Set ANTHROPIC_API_KEY, GEMINI_API_KEY or OPENAI_API_KEY, or give a local server with --model-url."
)


@dataclass(frozen=True)
class Request:
    text: str
    bar: QualitySettings = field(default_factory=QualitySettings)
    advisor: Advisor | None = None
    picture: bytes | None = None
    critique: bool = False
    file: Path | None = None
    """The picture or the 3D model of a mural or a statue, which no language model sees."""

    @classmethod
    def of(
        cls,
        text: str,
        *,
        model: str | None = None,
        model_url: str | None = None,
        picture: Path | None = None,
        critique: bool = False,
        min_quality: float | None = None,
    ) -> Self:
        """What is left out comes from the environment or `.env`. No model is asked yet."""
        bar, advisor = QualitySettings.read(min_quality_score=min_quality), advisor_for(model, model_url)
        found = _read_scene(text, picture) if picture else None
        if found and picture in found[1].fields.values() and (advisor or not critique):
            return cls(text, bar, advisor, critique=critique, file=picture)
        if not advisor and (picture or critique):
            raise RequestError(
                f"{'A picture' if picture else 'A critique'} needs a model.", remedy=_GIVE_A_MODEL
            )
        if not picture:
            return cls(text, bar, advisor, critique=critique)

        from hearthwright.language.models.pictures import load_picture

        return cls(text, bar, advisor, load_picture(picture), critique)

    def source(self) -> WordsSource:
        """Raises RequestError for what cannot be built."""
        if found := _read_scene(self.text, self.file):
            from hearthwright.workshop.words.scenes import SceneSource

            return SceneSource(self, found[0], scene=found[1])
        reading, interpretation = self._interpreted() if self.advisor else (read(self.text), None)
        if reading.kind == "house":
            return ComposedSource(self, reading, interpretation)
        # A settlement that only the model could read is too much for a blueprint.
        if self.advisor and not (reading.kind in ("village", "city") and not reading.understood):
            return DraftedSource(self, reading, interpretation)

        from hearthwright.language.scenes.reading import what_is_lacking

        refusal = what_is_lacking(self.text)
        if self.advisor:
            raise RequestError(
                "A settlement is read from English words.", remedy='Say "a village of 6 houses".'
            )
        remedy = f"{refusal.remedy} " if refusal else ""
        raise RequestError(
            (refusal or reading.refusal()).message,
            remedy=f"{remedy}A model can try it as a blueprint. {_GIVE_A_MODEL}",
        )

    def _interpreted(self) -> tuple[Reading, Interpretation]:
        from hearthwright.language.brief import Brief

        assert self.advisor
        try:
            reading = read(self.text)
        except UnknownSubjectError:
            reading = None
        said = self.advisor.interpret(self.text, reading=reading, picture=self.picture)
        reading = reading or Reading(self.text, said.kind, Brief(), subject=self.text)
        if reading.unused:
            self.advisor.notes.append(f"Left to the model: {', '.join(reading.unused)}")
        return replace(reading, kind=said.kind, brief=said.brief or reading.brief, unused=said.left_out), said


@dataclass(eq=False)
class WordsSource(Source):
    """For one thread at a time. However often it is made, a model is consulted only the first time."""

    request: Request
    reading: Reading
    interpretation: Interpretation | None = None
    latest: Account | None = field(default=None, init=False)
    """Of the Build that was made last."""

    def build(self, seed: int = 0, amendments: Amendments = UNAMENDED) -> Build:
        return self.make(seed, amendments).build

    def make(self, seed: int = 0, amendments: Amendments = UNAMENDED) -> Made:
        made, advisor = self._make(seed, amendments), self.request.advisor
        assert made.grade
        critique = self.latest.critique if self.latest else self._critique(made.build)
        self.latest = Account(
            reading=self.reading,
            grade=made.grade,
            remarks=(*self._remarks(), *(advisor.notes if advisor else ())),
            unchecked=self._unchecked(),
            critique=critique,
            usage=advisor.usage if advisor else None,
        )
        return replace(made, account=self.latest)

    def last_account(self) -> Account | None:
        return self.latest

    @abstractmethod
    def _make(self, seed: int, amendments: Amendments) -> Made: ...

    def _remarks(self) -> tuple[str, ...]:
        return ()

    def _unchecked(self) -> str | None:
        return None

    def _critique(self, build: Build) -> Critique | None:
        request = self.request
        if not (request.advisor and request.critique):
            return None
        try:
            return request.advisor.critique(request.text, build, picture=request.picture)
        except (RequestError, UnreachableError) as error:  # the building is worth more than the opinion
            request.advisor.notes.append(f"There is no critique. {error}")
            return None


class ComposedSource(WordsSource):
    """A building, composed from the library's own parts."""

    fits_ground = True

    def _make(self, seed: int, amendments: Amendments) -> Made:
        def make(brief: Brief) -> Made:
            return self._composed(brief, seed, amendments)

        if self.latest or not (self.request.advisor and self.interpretation):
            return make(self.reading.brief)
        brief, made = self.request.advisor.mended(
            self.interpretation.settled(self.reading.brief), make, _faults
        )
        self.reading = replace(self.reading, brief=brief)
        return made

    def _composed(self, brief: Brief, seed: int, amendments: Amendments) -> Made:
        from hearthwright.language.composing.fitting import fit
        from hearthwright.language.evidence import grade

        # The composer must know what is avoided, or it may choose that material itself.
        build = fit(
            brief.model_copy(update={"avoid": (*brief.avoid, *amendments.avoid)}),
            seed,
            game=amendments.game or DEFAULT_GAME,
            ground=amendments.ground,
            amend=lambda design: _within_limits(amendments.applied(design), brief),
            reroll=amendments.reroll,
        ).build
        bar = self.request.bar
        marks = grade(
            brief, build, minimum=bar.min_quality_score, require_features=bar.require_feature_completion
        )
        return Made(noted(build, marks.findings), grade=marks)

    def _remarks(self) -> tuple[str, ...]:
        from hearthwright.language.composing.finishes import remarks_of

        return remarks_of(self.reading.brief)


class DraftedSource(WordsSource):
    """What the library has no parts for, as a model's blueprint."""

    _drafted: Made | None = None

    def _make(self, seed: int, amendments: Amendments) -> Made:
        request = self.request
        assert request.advisor
        if replace(amendments, game=None) != UNAMENDED:
            raise RequestError(
                "This is built as a blueprint, and limits and rerolls apply to a design.",
                remedy="Leave them out, and say the size and the materials in the words.",
            )
        if not self._drafted:
            drafted = request.advisor.blueprint(
                request.text,
                game=amendments.game or DEFAULT_GAME,
                picture=request.picture,
                minimum=request.bar.min_quality_score,
                require_features=request.bar.require_feature_completion,
            )
            self._drafted = Made(drafted.build, grade=drafted.grade, blueprint=drafted.document)
        return self._drafted

    def _unchecked(self) -> str:
        if self.reading.kind == "machine":
            return "A model wrote this machine, and its function is unchecked: try it in the game first."
        return "A model wrote this, and its likeness to what was asked for is unchecked: see a preview."


def _read_scene(text: str, file: Path | None) -> tuple[Reading, Scene] | None:
    from hearthwright.language.scenes.reading import read_scene

    return read_scene(text, file)


def _within_limits(design: Design, brief: Brief) -> Design:
    """A material that the composer chose and a tier rules out is left to the library."""
    from hearthwright.architecture.limits.materials import allows
    from hearthwright.design.materials import ROLES
    from hearthwright.design.parts import Materials

    materials, limits = design.materials, design.limits
    if not (limits and limits.tier and isinstance(materials, Materials)):
        return design
    asked = {each.material for each in brief.finishes}
    ours = {role: word for role in ROLES if isinstance(word := getattr(materials, role), str)}
    barred = [role for role, word in ours.items() if word not in asked and not allows(limits, role, word)]
    opened: dict[str, Any] = dict.fromkeys(barred)
    return replace(design, materials=replace(materials, **opened))


def _faults(made: Made) -> list[str]:
    from hearthwright.checks.validate import validate

    return [each.message for each in validate(made.build).findings if each.severity == "error"]
