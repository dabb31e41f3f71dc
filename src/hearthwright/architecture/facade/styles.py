"""The wall styles. `frame` runs before the windows are cut and `trim` after, so trim gives way to them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from hearthwright.architecture.facade.manner import Manner
from hearthwright.architecture.facade.smooth import glass_frame, glass_trim, plaster_frame, plaster_trim
from hearthwright.architecture.facade.stone import arcade_frame, arcade_trim, masonry_frame, masonry_trim
from hearthwright.architecture.facade.timber import (
    framed_frame,
    framed_trim,
    half_timber_frame,
    half_timber_trim,
    log_frame,
    log_trim,
)
from hearthwright.architecture.facade.wall import Wall

Pass = Callable[[Wall, Manner], None]


@dataclass(frozen=True)
class Style:
    frame: Pass
    trim: Pass
    proud: bool = False
    """Its posts stand in front of the wall."""
    timbered: bool = False
    """Its gables are framed."""


STYLES = {
    "half_timber": Style(half_timber_frame, half_timber_trim, timbered=True),
    "framed": Style(framed_frame, framed_trim, proud=True, timbered=True),
    "masonry": Style(masonry_frame, masonry_trim),
    "arcade": Style(arcade_frame, arcade_trim, proud=True),
    "plaster": Style(plaster_frame, plaster_trim),
    "log": Style(log_frame, log_trim, timbered=True),
    "glass": Style(glass_frame, glass_trim),
}
