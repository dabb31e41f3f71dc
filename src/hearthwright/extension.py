"""Bring a part of your own. docs/extending.md shows how."""

from hearthwright.architecture.custom.drawing import Component, Drawing

__all__ = ["Component", "Drawing"]
