"""What every composition is: a checked value that, with a seed, gives a Build."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from dataclasses import KW_ONLY
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

from pydantic import BeforeValidator, Field, PlainSerializer, SerializationInfo, ValidationInfo

from hearthwright.design.checked import checked

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from hearthwright.model.build import Build
    from hearthwright.model.ground import Ground


def _located(value: Any, info: ValidationInfo) -> Any:
    """Whoever reads a document gives `locate`, which says what file a path in it means, or refuses it."""
    path = os.fspath(value) if isinstance(value, os.PathLike) else value
    return info.context["locate"](path) if info.context and isinstance(path, str) else path


def _written(path: str, info: SerializationInfo) -> str:
    return str(info.context["locate"](path)) if info.context else path


LocalFile: TypeAlias = Annotated[
    str, Field(min_length=1, max_length=4096), BeforeValidator(_located), PlainSerializer(_written)
]
"""The type of every field that names a file. It takes a `Path` too."""


@checked
class Composition(ABC):
    """A subclass is decorated with `@checked`, and is then frozen and raises DesignError as it is made."""

    _: KW_ONLY
    name: Annotated[str, Field(min_length=1, max_length=200)] | None = None

    @property
    def title(self) -> str:
        """The name of the Build."""
        return self.name or type(self).__name__

    @abstractmethod
    def _compose(self, seed: int, *, ground: Ground | None, game: str, executor: Executor | None) -> Build:
        """The same seed gives the same blocks, with any executor or none."""
