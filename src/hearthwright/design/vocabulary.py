"""The closed sets of words and the ranges of numbers that design fields accept."""

import re
from typing import Annotated, TypeAlias

from pydantic import AfterValidator, BeforeValidator, Field, Strict

from hearthwright.blocks.families import COLOURS, WOODS
from hearthwright.blocks.registry import registry
from hearthwright.blocks.sides import SIDES, Side
from hearthwright.design.fields import OneOf, refusal, tidied
from hearthwright.design.materials import PALETTES, check_material
from hearthwright.model.errors import suggest
from hearthwright.model.purposes import PURPOSES

ATTACHMENTS = ("porch", "deck", "terrace", "balcony", "loggia", "pergola", "bay", "lean_to")
FEATURES = (
    *("garden", "field", "orchard", "well", "windmill", "pool", "stall", "jetty"),
    *("pond", "pen", "woodpile", "cart", "moat", "curtain_wall"),
)
FLAT_ROOFS = ("flat", "terrace", "battlement")
_RESERVED_NAMES = ("materials", "site", "entrance", "attachments", "volumes", "limits", "rerolls")


def _check_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w -]{0,39}", name) or name in _RESERVED_NAMES:
        raise refusal(
            f"{name!r} cannot name a volume.",
            f"Use up to 40 letters, digits, spaces and hyphens, and none of: {', '.join(_RESERVED_NAMES)}.",
        )
    return name


def _check_block(word: str) -> str:
    if tidied(word) not in registry():
        raise refusal(f"{word!r} is not a block.", suggest(tidied(word), registry().names))
    return tidied(word)


class _ComponentKind(OneOf):
    """Ours by name, or a user's own, which has a namespace as in `mine:dovecote`."""

    def check(self, word: str) -> str:
        return word if re.fullmatch(r"\w+:\w+", word) else super().check(word)

    def __get_pydantic_json_schema__(self, schema: object, handler: object) -> dict[str, object]:
        return {"anyOf": [{"enum": list(self.words)}, {"type": "string", "pattern": r"^\w+:\w+$"}]}


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise refusal(f"{value!r} is not a number.", "Give a whole number.")
    return value


Whole: TypeAlias = Annotated[int, BeforeValidator(_not_a_flag)]
Flag: TypeAlias = Annotated[bool, Strict()]

VolumeName: TypeAlias = Annotated[str, AfterValidator(_check_name)]
BlockName: TypeAlias = Annotated[str, AfterValidator(_check_block)]
Material: TypeAlias = Annotated[str, AfterValidator(check_material)]
AttachmentKind: TypeAlias = Annotated[str, _ComponentKind("an attachment", *ATTACHMENTS)]
FeatureKind: TypeAlias = Annotated[str, _ComponentKind("a site feature", *FEATURES)]

SideName: TypeAlias = Annotated[Side, OneOf("a side", *SIDES)]
Align: TypeAlias = Annotated[str, OneOf("an alignment", "front", "center", "back")]
Axis: TypeAlias = Annotated[str, OneOf("an axis", "x", "z")]
Purpose: TypeAlias = Annotated[str, OneOf("a room purpose", *PURPOSES)]
RoomLayout: TypeAlias = Annotated[str, OneOf("a layout", "row", "cross", "open")]
LevelKind: TypeAlias = Annotated[str, OneOf("a kind of level", "storey", "loft", "cellar")]
Shape: TypeAlias = Annotated[str, OneOf("a shape", "rectangle", "octagon", "round")]
Walls: TypeAlias = Annotated[
    str, OneOf("a wall style", "framed", "half_timber", "masonry", "arcade", "plaster", "log", "glass")
]
Stair: TypeAlias = Annotated[str, OneOf("a kind of stair", "straight", "l", "u", "spiral", "ladder")]
Base: TypeAlias = Annotated[str, OneOf("a base", "plinth", "stilts")]
Envelope: TypeAlias = Annotated[str, OneOf("an envelope", "none", "earth", "roots")]
RoofKind: TypeAlias = Annotated[
    str,
    OneOf(
        "a roof kind", "gable", "hip", "half_hip", "shed", "flat", "terrace", "battlement", "spire", "dome"
    ),
]
Profile: TypeAlias = Annotated[str, OneOf("a roof profile", "straight", "bellcast", "gambrel")]
EntranceStyle: TypeAlias = Annotated[str, OneOf("an entrance style", "hooded", "recessed")]
Cover: TypeAlias = Annotated[str, OneOf("a cover", "none", "roof", "pergola")]
PaletteName: TypeAlias = Annotated[str, OneOf("a palette", *PALETTES)]
Wood: TypeAlias = Annotated[str, OneOf("a wood", *WOODS)]
Colour: TypeAlias = Annotated[str, OneOf("a colour", *COLOURS)]
Terrain: TypeAlias = Annotated[str, OneOf("a terrain", "level", "slope", "hill", "shore", "water")]
Soil: TypeAlias = Annotated[str, OneOf("a soil", "grass", "sand")]
Planting: TypeAlias = Annotated[str, OneOf("a planting", "none", "sparse", "garden", "lush")]
Paving: TypeAlias = Annotated[str, OneOf("a paving", "path", "gravel", "stone", "yard")]
Boundary: TypeAlias = Annotated[str, OneOf("a boundary", "none", "fence", "hedge", "wall")]
Trees: TypeAlias = Annotated[
    str,
    OneOf(
        "a kind of tree", "none", "oak", "birch", "spruce", "cherry", "azalea", "cypress", "willow", "palm"
    ),
]
Crop: TypeAlias = Annotated[str, OneOf("a crop", "wheat", "carrots", "potatoes", "beetroots", "pumpkins")]

Span: TypeAlias = Annotated[Whole, Field(ge=5, le=48)]
Extent: TypeAlias = Annotated[Whole, Field(ge=1, le=48)]
SiteExtent: TypeAlias = Annotated[Whole, Field(ge=1, le=512)]
"""Enough for a curtain wall round many volumes. Each kind of feature has its own limits."""
Pitch: TypeAlias = Annotated[float, BeforeValidator(_not_a_flag), Field(ge=0.5, le=3, multiple_of=0.5)]
Count: TypeAlias = Annotated[Whole, Field(ge=0, le=12)]
LevelNumber: TypeAlias = Annotated[Whole, Field(ge=0, le=31)]
