"""The one protocol for porches, wells, windmills and a user's own parts."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic, TypeAlias, TypeVar

from hearthwright.architecture.plan import Plan
from hearthwright.architecture.scene import Scene
from hearthwright.design.parts import Attachment, Feature

Spec = TypeVar("Spec", Attachment, Feature)


class Component(ABC, Generic[Spec]):
    """One Attachment or Feature of a design. A new instance is made for every attempt at a plan."""

    def __init__(self, name: str, path: str, spec: Spec) -> None:
        self.name = name
        """Unique in the build, as in `porch` or `field-2`. Key random streams by it."""
        self.path = path
        """The design's path to `spec`. Pick its fields under it."""
        self.spec: Spec = spec

    @abstractmethod
    def plan(self, plan: Plan) -> None:
        """Asks for space and access. Raises DesignError, having changed nothing, if there is none."""

    @abstractmethod
    def build(self, scene: Scene) -> None:
        """Places blocks, and adds to the scene the records and requirements that the checks will test."""


Components: TypeAlias = Mapping[str, type[Component[Attachment]] | type[Component[Feature]]]
