"""The parts of a design. A field that is left out is the library's to choose."""

from dataclasses import KW_ONLY
from typing import Annotated, TypeAlias

from pydantic import Field

from hearthwright.design import vocabulary as words
from hearthwright.design.checked import checked
from hearthwright.design.fields import Items, Listed, Ranged, Shorthand, Varied
from hearthwright.design.limits import Limits
from hearthwright.design.vocabulary import Whole


@checked
class Room:
    """A room with several purposes, or with blocks that it must hold."""

    purposes: Annotated[Listed[words.Purpose], Field(min_length=1, max_length=6)]
    _: KW_ONLY
    furnishings: Listed[words.BlockName] = ()


RoomOrPurpose: TypeAlias = Annotated[Room | str, Shorthand(Room, words.Purpose)]


@checked
class Level:
    """One floor of a volume. Levels are listed from the lowest up."""

    rooms: Varied[Items[RoomOrPurpose]] | None = None
    _: KW_ONLY
    kind: Varied[words.LevelKind] = "storey"
    layout: Varied[words.RoomLayout] | None = None
    height: Ranged[Annotated[Whole, Field(ge=0, le=9)]] | None = None
    """Floor to floor, at least 4; for a loft, the knee wall."""
    walls: Varied[words.Walls] | None = None
    overhang: Ranged[Annotated[Whole, Field(ge=-8, le=3)]] | None = None
    """How far the walls stand out from those below. Negative sets them back behind a terrace."""
    overhang_sides: Varied[Listed[words.SideName]] | None = None
    repeat: Ranged[Annotated[Whole, Field(ge=1, le=24)]] = 1


@checked
class Join:
    """Sets a volume against a side of its parent, sharing that wall."""

    parent: Varied[words.VolumeName]
    side: Varied[words.SideName] | None = None
    align: Varied[words.Align] | None = None
    _: KW_ONLY
    offset: Ranged[Annotated[Whole, Field(ge=-48, le=48)]] | None = None
    """A shift along the side: inwards from `front` and `back`, east or south from `center`."""
    sink: Ranged[Annotated[Whole, Field(ge=0, le=8)]] | None = None
    """How far the volume is pushed into its parent, which gives up that floor."""


@checked
class Roof:
    _: KW_ONLY
    kind: Varied[words.RoofKind] | None = None
    ridge: Varied[words.Axis] | None = None
    pitch: Ranged[words.Pitch] | None = None
    """Rise over run."""
    profile: Varied[words.Profile] | None = None
    overhang: Ranged[Annotated[Whole, Field(ge=1, le=3)]] | None = None
    dormers: Ranged[words.Count] | None = None
    cross_gables: Ranged[words.Count] | None = None
    cupola: Varied[words.Flag] | None = None


@checked
class Volume:
    """One mass under one roof. `width` runs along x and `depth` along z, wall to wall at the lowest level."""

    name: words.VolumeName
    _: KW_ONLY
    width: Ranged[words.Span] | None = None
    depth: Ranged[words.Span] | None = None
    shape: Varied[words.Shape] = "rectangle"
    join: Varied[Join] | None = None
    levels: Varied[Items[Level]] | None = None
    roof: Varied[Roof] | None = None
    walls: Varied[words.Walls] | None = None
    stair: Varied[words.Stair] | None = None
    chimney: Varied[words.Flag] | None = None
    elevation: Ranged[Annotated[Whole, Field(ge=-8, le=8)]] | None = None
    """The ground floor's height above its parent's; for the first volume, above the ground."""
    base: Varied[words.Base] | None = None
    envelope: Varied[words.Envelope] | None = None


@checked
class Entrance:
    _: KW_ONLY
    volume: Varied[words.VolumeName] | None = None
    side: Varied[words.SideName] | None = None
    align: Varied[words.Align] | None = None
    level: Ranged[words.LevelNumber] | None = None
    style: Varied[words.EntranceStyle] | None = None


@checked
class Attachment:
    """Something fixed to a volume. `width` runs along the wall and `depth` out from it."""

    kind: Varied[words.AttachmentKind]
    volume: Varied[words.VolumeName]
    _: KW_ONLY
    side: Varied[words.SideName] | None = None
    align: Varied[words.Align] | None = None
    level: Ranged[words.LevelNumber] | None = None
    width: Ranged[words.Extent] | None = None
    depth: Ranged[words.Extent] | None = None
    cover: Varied[words.Cover] | None = None


@checked
class Feature:
    """Something that stands free on the site, on the given side of the house."""

    kind: Varied[words.FeatureKind]
    _: KW_ONLY
    side: Varied[words.SideName] | None = None
    width: Ranged[words.SiteExtent] | None = None
    depth: Ranged[words.SiteExtent] | None = None
    crop: Varied[words.Crop] | None = None


FeatureOrKind: TypeAlias = Annotated[Feature | str, Shorthand(Feature, words.FeatureKind)]


@checked
class Site:
    _: KW_ONLY
    margin: Ranged[Annotated[Whole, Field(ge=1, le=24)]] | None = None
    """The least ground beyond everything that is built."""
    terrain: Varied[words.Terrain] | None = None
    downhill: Varied[words.SideName] | None = None
    """Where a slope falls, or a shore's water lies."""
    fall: Ranged[Annotated[Whole, Field(ge=1, le=12)]] | None = None
    """How far the ground falls across the house."""
    soil: Varied[words.Soil] | None = None
    planting: Varied[words.Planting] | None = None
    trees: Varied[words.Trees] | None = None
    tree_count: Ranged[Annotated[Whole, Field(ge=1, le=12)]] | None = None
    paving: Varied[words.Paving] | None = None
    boundary: Varied[words.Boundary] | None = None
    features: Varied[Items[FeatureOrKind]] | None = None


@checked
class Materials:
    """Materials by role. Roles that are left out come from the palette."""

    _: KW_ONLY
    palette: Varied[words.PaletteName] | None = None
    base: Varied[words.Material] | None = None
    frame: Varied[words.Material] | None = None
    wall: Varied[words.Material] | None = None
    roof: Varied[words.Material] | None = None
    trim: Varied[words.Material] | None = None
    joinery: Varied[words.Wood] | None = None
    floor: Varied[words.Material] | None = None
    accent: Varied[words.Colour] | None = None


@checked
class Design:
    """A building, or with choices a space of buildings. Each volume after the first joins an earlier one."""

    name: Annotated[str, Field(min_length=1, max_length=200)]
    _: KW_ONLY
    volumes: Varied[Annotated[Items[Volume], Field(min_length=1, max_length=24)]]
    materials: Varied[Materials] | None = None
    site: Varied[Site] | None = None
    attachments: Varied[Items[Attachment]] | None = None
    entrance: Varied[Entrance] | None = None
    limits: Limits | None = None
    rerolls: Annotated[Listed[Annotated[str, Field(max_length=200)]], Field(max_length=10_000)] = ()
    """Paths whose random streams are moved on, one entry a redraw. A frozen design records them."""
