"""Gardens as users write them."""

from __future__ import annotations

from dataclasses import KW_ONLY
from typing import TYPE_CHECKING, Annotated, TypeAlias

from pydantic import Field

from hearthwright.design.checked import checked
from hearthwright.design.fields import Listed, OneOf
from hearthwright.design.vocabulary import SideName, Whole
from hearthwright.model.errors import DesignError
from hearthwright.settlement.composition import Composition
from hearthwright.settlement.terrain.spec import Terrain

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from hearthwright.model.build import Build
    from hearthwright.model.ground import Ground

KINDS = ("formal", "maze")
SHAPES = ("square", "round")
ELEMENTS = (
    *("parterre", "fountain", "pool", "plaza", "terrace", "topiary"),
    *("allee", "pergola", "gazebo", "bench", "maze"),
)
MAZE_CENTRES = ("fountain", "gazebo", "plaza", "pool")
STONES = ("sandstone", "marble", "stone", "brick")
FLOWER_COLOURS = ("red", "pink", "white", "blue", "purple", "yellow", "orange")
SMALLEST, LARGEST = 21, 128

Element: TypeAlias = Annotated[str, OneOf("a garden element", *ELEMENTS)]
Colour: TypeAlias = Annotated[str, OneOf("a flower colour", *FLOWER_COLOURS)]
Length: TypeAlias = Annotated[Whole, Field(ge=SMALLEST, le=LARGEST)]


def refused(message: str, remedy: str, *fields: str) -> DesignError:
    return DesignError(message, fields=[f"Garden/{field}" for field in fields], remedy=remedy)


@checked
class Garden(Composition):
    """A formal garden on an axis, or a hedge maze. The seed chooses what is left out."""

    kind: Annotated[str, OneOf("a kind of garden", *KINDS)] = "formal"
    _: KW_ONLY
    width: Length | None = None
    """Along x, over the boundary walls or the maze's outer hedges."""
    depth: Length | None = None
    elements: Listed[Element] = ()
    """What it must have. The seed may add more."""
    without: Listed[Element] = ()
    shape: Annotated[str, OneOf("a maze's shape", *SHAPES)] | None = None
    """Of the maze."""
    colours: Annotated[Listed[Colour], Field(max_length=3)] = ()
    """Of the flowers."""
    stone: Annotated[str, OneOf("a garden's stone", *STONES)] | None = None
    facing: SideName | None = None
    """The side with the gate. Otherwise south, or downhill on a slope."""
    terrain: Terrain | None = None

    def __post_init__(self) -> None:
        wanted = {*self.elements, *["maze"] * (self.kind == "maze")}
        for element in sorted(wanted & set(self.without)):
            raise refused(f"The {element} is both wanted and not.", "Leave one out.", "elements", "without")
        if self.shape and "maze" not in wanted:
            raise refused("Only a maze has a shape.", 'Use the kind "maze", or leave the shape out.', "shape")
        if self.kind == "maze":
            self._check_maze()

    def _check_maze(self) -> None:
        formal = 'Use the kind "formal", with "maze" among its elements.'
        for element in sorted(set(self.elements) - {*MAZE_CENTRES, "topiary", "bench", "maze"}):
            raise refused(f"A maze alone has no {element}.", formal, "elements")
        if len(centres := [centre for centre in MAZE_CENTRES if centre in self.elements]) > 1:
            raise refused(f"A maze's centre holds only one of: {', '.join(centres)}.", formal, "elements")
        if self.shape == "round" and self.width and self.depth and self.width != self.depth:
            raise refused("A round maze is as wide as it is deep.", "State only one.", "width", "depth")

    @property
    def title(self) -> str:
        return self.name or ("Hedge maze" if self.kind == "maze" else "Formal garden")

    def _compose(self, seed: int, *, ground: Ground | None, game: str, executor: Executor | None) -> Build:
        from hearthwright.settlement.garden.making import made

        return made(self, seed, ground, game)
