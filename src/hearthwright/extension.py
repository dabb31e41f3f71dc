"""Bring a part or a rule of your own. docs/extending.md shows how."""

from hearthwright.architecture.custom.drawing import Component, Drawing
from hearthwright.checks.own_rules import Fault, Inspection

__all__ = ["Component", "Drawing", "Fault", "Inspection"]
