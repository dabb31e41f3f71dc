"""The form that a model fills in for a request.

It is shallow and closed, every field is required, and none is a union: that is what Gemini, Claude and OpenAI
all accept. So `any` and 0 stand for what was not asked.
"""

from typing import Annotated, Any, TypeAlias, get_args

from pydantic import BaseModel, ConfigDict, Field, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from hearthwright.blocks.families import COLOURS
from hearthwright.design.materials import MATERIALS
from hearthwright.language import brief
from hearthwright.language.reading.result import Kind
from hearthwright.model.purposes import PURPOSES

ANY = "any"
PARTS = ("wing", "tower", "gatehouse")
TINTS = (*COLOURS, "dark", "light")
FEATURES = get_args(brief.FeatureName)


class Choice:
    """Marks a `str` as one of these words, or of the words of these Literals."""

    def __init__(self, *words: object) -> None:
        self.words = list(dict.fromkeys(each for word in words for each in get_args(word) or [word]))

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.literal_schema(self.words)


class Closed(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


Phrase: TypeAlias = Annotated[str, Field(max_length=60)]
_Count: TypeAlias = Annotated[int, Field(ge=0, le=24)]
_Blocks: TypeAlias = Annotated[int, Field(ge=0, le=999)]


class PartLine(Closed):
    kind: Annotated[str, Choice(*PARTS)]
    count: Annotated[int, Field(ge=0, le=8)]
    shape: Annotated[str, Choice(ANY, "square", "round", "octagon")]


class MaterialLine(Closed):
    part: brief.Role
    material: Phrase


class RoomLine(Closed):
    purpose: Annotated[str, Choice(*PURPOSES)]
    count: _Count


class FeatureLine(Closed):
    name: brief.FeatureName
    count: Annotated[int, Field(ge=0, le=12)]
    side: Annotated[str, Choice(ANY, brief.Side)]


class Form(Closed):
    kind: Kind
    purpose: brief.Purpose
    styles: list[brief.Style] = Field(max_length=3)
    size: Annotated[str, Choice(ANY, brief.Size)]
    width: _Blocks
    depth: _Blocks
    height: _Blocks
    storeys: _Blocks
    plan: Annotated[str, Choice(ANY, brief.Plan)]
    walls: Annotated[str, Choice(ANY, brief.Walls)]
    roof: Annotated[str, Choice(ANY, brief.RoofKind)]
    stair: Annotated[str, Choice(ANY, brief.Stair)]
    terrain: Annotated[str, Choice(ANY, brief.Terrain)]
    parts: list[PartLine] = Field(max_length=3)
    materials: list[MaterialLine] = Field(max_length=5)
    rooms: list[RoomLine] = Field(max_length=8)
    features: list[FeatureLine] = Field(max_length=8)
    furniture: list[Phrase] = Field(max_length=6)
    without: list[Phrase] = Field(max_length=4)
    left_out: list[Phrase] = Field(max_length=4)


def _listed(*words: object) -> str:
    return " ".join(map(str, Choice(*words).words))


BLANK = Form.model_validate(
    dict.fromkeys(("size", "plan", "walls", "roof", "stair", "terrain"), ANY)
    | dict.fromkeys(("width", "depth", "height", "storeys"), 0)
    | {key: [] for key in ("parts", "materials", "rooms", "features", "furniture", "without", "left_out")}
    | {"kind": "house", "purpose": "house", "styles": []}
)

# A local server holds its model to the schema without showing it, so the words are listed here too.
INSTRUCTIONS = f"""\
You fill in a JSON form from a Minecraft player's request, and from the picture if there is one. Code then \
builds it. Write what the request says or clearly implies. For the rest write "any", 0 or [].
kind: house (any one building with rooms), landmark (a named real or fictional structure), monument (a \
statue, ship, vehicle or other object), machine, village, city, garden, transit, terrain
purpose: {_listed(brief.Purpose)}
styles: {_listed(brief.Style)}
size: {_listed(brief.Size)}
width, depth, height: in blocks, only if stated. storeys: above the ground
plan: {_listed(brief.Plan)}
walls: {_listed(brief.Walls)}
roof: {_listed(brief.RoofKind)}
stair: {_listed(brief.Stair)}
terrain: {_listed(brief.Terrain)}
parts, beside the main volume: {_listed(*PARTS)}
materials: a part ({_listed(brief.Role)}), with a dye colour, a full block's id or one of: \
{_listed(*MATERIALS)}
rooms: {_listed(*PURPOSES)}
features: {_listed(*FEATURES)}
furniture: block ids, such as anvil
without: features, parts, rooms and materials that the player does not want
left_out: the player's own words for any wish that this form cannot hold
For "a house": {BLANK.model_dump_json()}"""
