"""What a request asks for, in closed words. A reader or a model writes it, and code composes the Design.

What was not said is None or empty, so that it is never held against the result.
"""

from typing import Literal, TypeAlias, get_args

from pydantic import BaseModel, ConfigDict, Field

from hearthwright.blocks.sides import Side

Purpose: TypeAlias = Literal[
    "house", "hut", "cottage", "cabin", "lodge", "townhouse", "villa", "manor", "palace", "farmhouse",
    "barn", "stable", "mill", "boathouse", "warehouse", "inn", "shop", "smithy", "workshop", "library",
    "school", "town_hall", "chapel", "barracks", "tower", "watchtower", "wizard_tower", "lighthouse",
    "keep", "castle", "apartments", "skyscraper", "burrow", "treehouse",
]  # fmt: skip
Style: TypeAlias = Literal[
    "medieval", "tudor", "rustic", "nordic", "alpine", "gothic", "victorian", "fantasy", "cosy", "grand",
    "modern", "industrial", "mediterranean", "desert", "japanese", "tropical", "coastal", "swamp", "dark",
]  # fmt: skip
Size: TypeAlias = Literal["tiny", "small", "medium", "large", "huge"]
SIZES: tuple[Size, ...] = get_args(Size)
Plan: TypeAlias = Literal["square", "long", "round", "octagon", "l", "t", "u", "h", "courtyard"]
Walls: TypeAlias = Literal["framed", "half_timber", "masonry", "arcade", "plaster", "log", "glass"]
RoofKind: TypeAlias = Literal[
    "gable", "hip", "half_hip", "gambrel", "shed", "flat", "terrace", "battlement", "spire", "dome"
]
Stair: TypeAlias = Literal["straight", "l", "u", "spiral", "ladder"]
Role: TypeAlias = Literal["main", "base", "frame", "wall", "roof", "trim", "joinery", "floor", "accent"]
FeatureName: TypeAlias = Literal[
    "door", "windows", "stairs", "chimney", "fireplace", "cellar", "loft", "stilts", "overhang",
    "dormers", "cross_gables", "cupola", "battlements",
    "porch", "deck", "terrace", "balcony", "loggia", "pergola", "bay", "lean_to",
    "garden", "field", "orchard", "well", "windmill", "pool", "stall", "jetty", "pond", "pen", "woodpile",
    "cart", "moat", "curtain_wall", "fence", "hedge", "garden_wall", "trees", "flowers", "path",
]  # fmt: skip
Terrain: TypeAlias = Literal["level", "slope", "hill", "shore", "water"]


class _Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Part(_Value):
    """Volumes beside the main one."""

    kind: Literal["wing", "tower", "gatehouse"]
    count: int | None = Field(None, ge=1, le=8)
    several: bool = False
    """A plural with no number: two or more."""
    shape: Literal["square", "round", "octagon"] | None = None
    side: Side | None = None
    roof: RoofKind | None = None


class Finish(_Value):
    role: Role
    """`main` is a material bound to no part, as in "stone tower"."""
    material: str
    """A material of the library or a full block. For a colour, see `colour`."""


class Tint(_Value):
    role: Role
    colour: str
    """A dye colour, or `dark` or `light`. The composer finds a material of it that suits the part."""


class Rooms(_Value):
    purpose: str
    """One of `model.purposes.PURPOSES`."""
    count: int = Field(1, ge=1, le=24)


class Furniture(_Value):
    block: str
    """A block's name, or `bed`, for one of any colour."""
    count: int = Field(1, ge=1, le=24)
    room: str | None = None


class Wanted(_Value):
    name: FeatureName
    count: int | None = Field(None, ge=1, le=12)
    side: Side | None = None
    kind: str | None = None
    """A field's crop, or the species of `trees`."""


class Brief(_Value):
    purpose: Purpose = "house"
    styles: tuple[Style, ...] = ()
    size: Size | None = None
    width: int | None = None
    depth: int | None = None
    """Of the main volume, wall to wall."""
    height: int | None = None
    storeys: int | None = None
    """Above the ground, without a loft."""
    plan: Plan | None = None
    parts: tuple[Part, ...] = ()
    walls: Walls | None = None
    roof: RoofKind | None = None
    pitch: Literal["shallow", "steep"] | None = None
    stair: Stair | None = None
    facing: Side | None = None
    finishes: tuple[Finish, ...] = ()
    tints: tuple[Tint, ...] = ()
    rooms: tuple[Rooms, ...] = ()
    room_count: int | None = None
    """Without those of a cellar."""
    rooms_a_floor: int | None = None
    """On each storey, across the wings too."""
    furniture: tuple[Furniture, ...] = ()
    features: tuple[Wanted, ...] = ()
    terrain: Terrain | None = None
    soil: Literal["grass", "sand"] | None = None
    without: tuple[str, ...] = ()
    """Features, kinds of part and room purposes that it must not have."""
    avoid: tuple[str, ...] = ()
    """Words that no block's name may hold, as for `Limits.avoid`."""
