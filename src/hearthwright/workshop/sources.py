"""What a Build can come from. Imports wait until they are needed, so that a bad design is refused at once."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from hearthwright.blocks.games import DEFAULT_GAME
from hearthwright.model.errors import FileError
from hearthwright.settlement.files import MODELS, PICTURES
from hearthwright.workshop.amendments import UNAMENDED, Amendments

if TYPE_CHECKING:
    from hearthwright.blueprint.plans.reading import Plan
    from hearthwright.blueprint.quality import Grade
    from hearthwright.design.parts import Design
    from hearthwright.model.build import Build
    from hearthwright.model.finding import Finding
    from hearthwright.settlement.composition import Composition
    from hearthwright.workshop.words.accounts import Account


@dataclass(frozen=True)
class Made:
    """A Build, held to what its source promised. The findings are among its notes, so they turn with it."""

    build: Build
    grade: Grade | None = None
    plan: Plan | None = None
    account: Account | None = None
    """If it was asked for in words."""
    blueprint: Mapping[str, Any] | None = None
    """The document that a model wrote for it."""


class Source(ABC):
    fits_ground: ClassVar[bool] = False
    """Whether it is generated for the ground, as a design is, and not just set on it."""

    @abstractmethod
    def build(self, seed: int = 0, amendments: Amendments = UNAMENDED) -> Build: ...

    def make(self, seed: int = 0, amendments: Amendments = UNAMENDED) -> Made:
        return Made(self.build(seed, amendments))

    def last_account(self) -> Account | None:
        """Of the Build that was made last, if it was asked for in words."""
        return None

    def last_composition(self) -> Composition | None:
        """Of the Build that was made last, if it is not one house. Its files have their whole paths."""
        return None

    def is_composition(self) -> bool:
        return self.last_composition() is not None


@dataclass(frozen=True)
class FileSource(Source):
    path: Path

    def _refuse_amendments(self, amendments: Amendments, kind: str) -> None:
        if replace(amendments, game=None) != UNAMENDED:
            raise FileError(
                f"{self.path} is a {kind}, and limits and rerolls apply to a design.",
                remedy="Build the design that it came from, which --freeze writes out.",
            )


@dataclass(frozen=True)
class DesignSource(Source):
    design: Design | Composition
    components: Mapping[str, Any] | None = None
    rules: Mapping[str, Any] | None = None

    fits_ground = True

    def build(self, seed: int = 0, amendments: Amendments = UNAMENDED) -> Build:
        from hearthwright.design.parts import Design
        from hearthwright.settlement.generate import generate

        design = self.design
        with ExitStack() as stack:
            executor = None
            if isinstance(design, Design):
                design = amendments.applied(design)
            else:
                from hearthwright.workshop.batching.pool import house_builders

                amendments.refuse_for(type(design).__name__.lower())
                executor = stack.enter_context(house_builders()) if amendments.parallel else None
            return generate(
                design,
                seed,
                ground=amendments.ground,
                components=self.components,
                reroll=amendments.reroll,
                game=amendments.game or DEFAULT_GAME,
                executor=executor,
            )

    def last_composition(self) -> Composition | None:
        from hearthwright.design.parts import Design

        return None if isinstance(self.design, Design) else self.design


@dataclass(frozen=True)
class DesignFile(FileSource):
    fits_ground = True

    def build(self, seed: int = 0, amendments: Amendments = UNAMENDED) -> Build:
        return self.read().build(seed, amendments)

    def last_composition(self) -> Composition | None:
        return self.read().last_composition()

    def read(self) -> DesignSource:
        from hearthwright.settlement.document import load_design

        return DesignSource(load_design(self.path))


@dataclass(frozen=True)
class MonumentFile(DesignFile):
    """A picture as a mural, or a 3D model as a statue."""

    def read(self) -> DesignSource:
        from hearthwright.settlement.monument.spec import Mural, Statue

        kind = Mural if self.path.suffix.lower() in PICTURES else Statue
        return DesignSource(kind(str(self.path), name=self.path.stem[:200]))


@dataclass(frozen=True)
class SchematicFile(FileSource):
    def build(self, seed: int = 0, amendments: Amendments = UNAMENDED) -> Build:
        from hearthwright.formats.files import load

        self._refuse_amendments(amendments, "schematic")
        return load(self.path)


@dataclass(frozen=True)
class BlueprintFile(FileSource):
    parameters: Mapping[str, str] = field(default_factory=dict)
    allow: tuple[str, ...] | None = None
    design_plan: Path | None = None
    """To grade it against, in place of any that it holds."""
    min_quality: float | None = None

    def build(self, seed: int = 0, amendments: Amendments = UNAMENDED) -> Build:
        from hearthwright.blueprint.document import load_blueprint

        self._refuse_amendments(amendments, "blueprint")
        game = amendments.game or DEFAULT_GAME
        return load_blueprint(self.path, parameters=self.parameters, game=game, allow=self.allow)

    def make(self, seed: int = 0, amendments: Amendments = UNAMENDED) -> Made:
        from hearthwright.blueprint.document import load_design_plan
        from hearthwright.blueprint.quality import grade
        from hearthwright.workshop.settings import QualitySettings

        build = self.build(seed, amendments)
        if self.design_plan:
            wanted = load_design_plan(self.design_plan)
        else:
            wanted = load_design_plan(self.path, parameters=self.parameters)
        if wanted is None and (self.design_plan or self.min_quality is not None):
            raise FileError(
                f"{self.design_plan or self.path} holds no design plan to score against.",
                remedy="Give one with --design-plan, with its features and dimensions.",
            )
        if wanted is None:
            return Made(build)
        bar = QualitySettings.read(min_quality_score=self.min_quality)
        marks = grade(
            build, wanted, minimum=bar.min_quality_score, require_features=bar.require_feature_completion
        )
        return Made(noted(build, marks.findings), grade=marks)


@dataclass(frozen=True)
class PlanFile(FileSource):
    def build(self, seed: int = 0, amendments: Amendments = UNAMENDED) -> Build:
        return self._plan(amendments).build

    def make(self, seed: int = 0, amendments: Amendments = UNAMENDED) -> Made:
        plan = self._plan(amendments)
        return Made(noted(plan.build, plan.inspect().findings), plan=plan)

    def _plan(self, amendments: Amendments) -> Plan:
        from hearthwright.blueprint.plans.reading import load_plan

        self._refuse_amendments(amendments, "plan")
        return load_plan(self.path, game=amendments.game or DEFAULT_GAME)


@dataclass(frozen=True)
class Finished(Source):
    """A Build that is at hand, and the plan that it came from, if any."""

    blocks: Build
    plan: Plan | None = None

    def build(self, seed: int = 0, amendments: Amendments = UNAMENDED) -> Build:
        return self.blocks

    def make(self, seed: int = 0, amendments: Amendments = UNAMENDED) -> Made:
        return Made(noted(self.blocks, self.plan.inspect().findings if self.plan else ()), plan=self.plan)


def file_source(path: Path) -> FileSource:
    """Any file but Python, which only the command line runs."""
    suffix = path.suffix.lower()
    if suffix == ".json":
        from hearthwright.blueprint.document import is_blueprint

        return BlueprintFile(path) if is_blueprint(path) else DesignFile(path)
    kinds: dict[str, type[FileSource]] = {".toml": DesignFile, ".toon": PlanFile}
    kinds |= dict.fromkeys((*PICTURES, *MODELS), MonumentFile)
    return kinds.get(suffix, SchematicFile)(path)


def noted(build: Build, findings: Iterable[Finding]) -> Build:
    return replace(build, notes=(*build.notes, *findings))
