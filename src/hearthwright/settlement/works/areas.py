"""How a user marks out a part of the ground."""

from __future__ import annotations

from typing import Annotated, TypeAlias

from pydantic import Field

from hearthwright.design.vocabulary import Whole

_Coordinate: TypeAlias = Annotated[Whole, Field(ge=-4096, le=4096)]


Area: TypeAlias = Annotated[tuple[tuple[_Coordinate, _Coordinate], ...], Field(min_length=2, max_length=200)]
"""Columns (x, z) of the ground: two opposite corners of a rectangle, or the corners of a polygon in order."""
