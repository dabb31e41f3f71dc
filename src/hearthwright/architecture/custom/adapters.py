"""Fits users' components to the protocol that the planner speaks."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from hearthwright.architecture import component as protocol
from hearthwright.architecture.custom.drawing import Component
from hearthwright.model.errors import DesignError


def _fitted(kind: str, part: object, adapter: type) -> Any:
    if isinstance(part, type) and issubclass(part, protocol.Component):
        return part
    if not (isinstance(part, type) and issubclass(part, Component)) or part.__abstractmethods__:
        raise DesignError(
            f"{part!r} is not a component class.",
            fields=[kind],
            remedy="Give a subclass of hearthwright.extension.Component that has a draw method.",
        )
    return type(part.__name__, (adapter,), {"kind": kind, "part": part})


def adapted(components: Mapping[str, object], adapter: type) -> protocol.Components:
    """`adapter` is Mounted or Standing."""
    return {kind: _fitted(kind, part, adapter) for kind, part in components.items()}
