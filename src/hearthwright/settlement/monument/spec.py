"""Monuments as users write them."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import KW_ONLY
from functools import partial
from typing import TYPE_CHECKING, Annotated, TypeAlias

from pydantic import AfterValidator, Field

from hearthwright.blocks.registry import registry
from hearthwright.design.checked import checked
from hearthwright.design.fields import Listed, OneOf, refusal, tidied
from hearthwright.design.vocabulary import Flag, SideName, Whole
from hearthwright.model.errors import DesignError, suggest
from hearthwright.settlement.composition import Composition, LocalFile
from hearthwright.settlement.monument.stuff import BLOCK_SETS, MATERIALS, flaw_of
from hearthwright.settlement.terrain.spec import Terrain

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from hearthwright.model.build import Build
    from hearthwright.model.ground import Ground

FORMS = ("figure", "angel", "obelisk", "column")
LONGEST_SIDE = 256
"""Of a picture or a text, in blocks."""
LARGEST_STATUE = 128


def _word_or_block(words: Collection[str], what: str, given: str) -> str:
    word = tidied(given)
    if word not in words and word not in registry():
        raise refusal(f"{given!r} is neither {what} nor a block.", suggest(word, [*words, *registry().names]))
    if word not in words and (flaw := flaw_of(word)):
        raise refusal(f"The block {word} {flaw}.", f"Name another block, or one of: {', '.join(words)}.")
    return word


Stuff: TypeAlias = Annotated[str, AfterValidator(partial(_word_or_block, MATERIALS, "a material"))]
BlockSet: TypeAlias = Annotated[str, AfterValidator(partial(_word_or_block, BLOCK_SETS, "a set of blocks"))]
BlockSets: TypeAlias = Annotated[Listed[BlockSet], Field(min_length=1, max_length=200)]
Length: TypeAlias = Annotated[Whole, Field(ge=1, le=LONGEST_SIDE)]


@checked
class Monument(Composition):
    _: KW_ONLY
    plinth: Flag = True
    inscription: Annotated[str, Field(min_length=1, max_length=180)] | None = None
    """Words for signs on the front of the plinth."""
    facing: SideName = "south"
    terrain: Terrain | None = None
    """Land to stand on. Left out, the monument comes alone."""

    def __post_init__(self) -> None:
        if self.inscription and not self.plinth:
            raise self._conflict("An inscription needs a plinth.", "inscription", "plinth")

    def _conflict(self, message: str, *fields: str) -> DesignError:
        paths = [f"{type(self).__name__}/{field}" for field in fields]
        return DesignError(message, fields=paths, remedy="Leave one of them out.")

    def _compose(self, seed: int, *, ground: Ground | None, game: str, executor: Executor | None) -> Build:
        from hearthwright.settlement.monument.raising import raised

        return raised(self, seed, ground, game)


@checked
class Mural(Monument):
    """A picture in blocks."""

    picture: LocalFile
    _: KW_ONLY
    width: Length | None = None
    height: Length | None = None
    """Of the picture without its frame. Give one of the two to keep its proportions."""
    flat: Flag = False
    """Lying on the ground, to be seen from above."""
    blocks: BlockSets | None = None
    """Sets, such as `wool`, and single blocks."""
    dither: Flag = False
    frame: Flag | None = None
    """Left out, a picture has a frame unless it is partly transparent."""


@checked
class Lettering(Monument):
    """Words in blocks."""

    text: Annotated[str, Field(min_length=1, max_length=400)]
    _: KW_ONLY
    height: Annotated[Whole, Field(ge=5, le=64)] | None = None
    """Of a capital."""
    font: LocalFile | None = None
    material: Stuff | None = None
    wall: Flag | None = None
    """Left out, one bold line stands free, and other text is set on a wall."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.text.isspace():
            raise DesignError("The text is blank.", fields=["Lettering/text"], remedy="Give some words.")


@checked
class Statue(Monument):
    """A 3D model in blocks, or one of the built-in forms."""

    model: LocalFile | None = None
    _: KW_ONLY
    form: Annotated[str, OneOf("a form", *FORMS)] | None = None
    height: Annotated[Whole, Field(ge=4, le=LARGEST_STATUE)] | None = None
    """Without the plinth."""
    up: Annotated[str, OneOf("an axis", "x", "y", "z")] | None = None
    """The model's upward axis. Left out, it is z in an STL file and y in any other."""
    material: Stuff | None = None
    """Left out, a model that has colours keeps them."""
    blocks: BlockSets | None = None
    """What the model's colours are matched to."""
    smooth: Flag = True
    """Whether stairs and slabs round a material off."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.model in FORMS:
            remedy = f'Write form="{self.model}".'
            raise DesignError("This is a form, and not a file.", fields=["Statue/model"], remedy=remedy)
        if self.model and self.form:
            raise self._conflict("A statue is made from a model or a form, not both.", "model", "form")
        if self.material and self.blocks:
            raise self._conflict("A statue of one material has no colours to match.", "material", "blocks")
        for field in ("up", "blocks"):
            if getattr(self, field) and not self.model:
                remedy = "Give a model file, or leave this out."
                raise DesignError("This is for a model.", fields=[f"Statue/{field}"], remedy=remedy)
        least = 10 if self.form in ("obelisk", "column") else 16
        if not self.model and (self.height or least) < least:
            message = f"The built-in {self.form or 'figure'} is at least {least} blocks high."
            raise DesignError(message, fields=["Statue/height"], remedy="Make it higher.")
