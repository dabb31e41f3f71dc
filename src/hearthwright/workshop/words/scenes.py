"""A request in words for a village, a garden or another composition, as a Source."""

from __future__ import annotations

from dataclasses import dataclass, field

from hearthwright.language.composing.finishes import remarks_of
from hearthwright.language.scenes.composing import composition_of, refusal_of
from hearthwright.language.scenes.evidence import graded
from hearthwright.language.scenes.scene import Scene
from hearthwright.model.errors import DesignError
from hearthwright.settlement.composition import Composition
from hearthwright.workshop.amendments import Amendments
from hearthwright.workshop.sources import DesignSource, Made, noted
from hearthwright.workshop.words.requests import WordsSource


@dataclass(eq=False)
class SceneSource(WordsSource):
    scene: Scene = field(kw_only=True)
    _composition: Composition | None = field(default=None, init=False)
    _on_ground: bool = field(default=False, init=False)

    fits_ground = True

    def last_composition(self) -> Composition | None:
        return self._composition

    def is_composition(self) -> bool:
        return True

    def _make(self, seed: int, amendments: Amendments) -> Made:
        amendments.refuse_for(self.scene.kind)
        self._composition, self._on_ground = composition_of(self.scene, seed), amendments.ground is not None
        try:
            build = DesignSource(self._composition).build(seed, amendments)
        except DesignError as error:
            if self._on_ground:  # whoever gave the ground reads the fields
                raise
            raise refusal_of(error) from error
        bar = self.request.bar
        marks = graded(
            self.scene.wishes,
            build,
            minimum=bar.min_quality_score,
            require_features=bar.require_feature_completion,
        )
        return Made(noted(build, marks.findings), grade=marks)

    def _remarks(self) -> tuple[str, ...]:
        scene = self.scene
        replaced = ["It stands on the ground that was given, in place of the land that the words describe."]
        return (
            *scene.remarks,
            *(remarks_of(scene.look) if scene.look else ()),
            *replaced * bool(self._on_ground and scene.fields.get("terrain")),
        )
