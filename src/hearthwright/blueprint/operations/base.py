"""What all operations share: the types of their parameters, and the cursor rule."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from typing import Annotated, Any, ClassVar, TypeAlias

from pydantic import (
    AfterValidator,
    AliasChoices,
    AliasGenerator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)
from pydantic.alias_generators import to_camel

from hearthwright.blocks.kinds import named
from hearthwright.blocks.registry import FULL_CUBE, all_blocks
from hearthwright.blocks.sides import Cell, Side
from hearthwright.blocks.state import BlockState
from hearthwright.blueprint.workpiece import LONGEST_SIDE, Workpiece
from hearthwright.model.boxes import box_between, moved
from hearthwright.model.layout import Box

IGNORED_KEYS = frozenset({"op", "fallback", "comment", "description", "note", "label", "name", "id", "phase"})
"""A step may carry these. They change nothing."""


def _exact(text: str) -> BlockState:
    state = BlockState.parse(text)
    if problems := all_blocks().problems(state):
        raise ValueError(problems[0])
    return state


def resolved(value: object, info: ValidationInfo) -> BlockState:
    """Through `context={"resolve": function}`. Without one, only exact block states are taken."""
    if isinstance(value, BlockState):
        return value
    if not isinstance(value, str):
        raise ValueError('a block is text, such as "oak_planks"')
    resolve: Callable[[str], BlockState] = (info.context or {}).get("resolve", _exact)
    return resolve(value)


def _number(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("it must be a number, not true or false")
    return value


def _coordinates(value: object) -> object:
    if isinstance(value, Mapping):
        given = {str(key).lower(): number for key, number in value.items()}
        for keys in ("x", "y", "z"), ("width", "height", "depth"):
            if len(value) == 3 and set(given) == set(keys):
                return [given[key] for key in keys]
    elif isinstance(value, list | tuple) and len(value) == 3:
        return value
    raise ValueError('a point is {"x": 1, "y": 2, "z": 3} or [1, 2, 3]')


def _word(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


Word = BeforeValidator(_word)
"""Lets a closed choice be typed in capitals."""
Whole: TypeAlias = Annotated[int, BeforeValidator(_number)]
Length: TypeAlias = Annotated[int, Field(ge=1, le=LONGEST_SIDE), BeforeValidator(_number)]
Radius: TypeAlias = Annotated[float, Field(ge=0, le=LONGEST_SIDE), BeforeValidator(_number)]
Facing: TypeAlias = Annotated[Side, Word]
Point: TypeAlias = Annotated[tuple[Whole, Whole, Whole], BeforeValidator(_coordinates)]
Block: TypeAlias = Annotated[
    BlockState, PlainValidator(resolved), PlainSerializer(str), WithJsonSchema({"type": "string"})
]


def of_kind(suffix: str) -> AfterValidator:
    """Holds a Block to names that end so."""

    def checked(state: BlockState) -> BlockState:
        if not named(state, f".*_{suffix}"):
            raise ValueError(f"{state.name} will not do here; use a block such as oak_{suffix}")
        return state

    return AfterValidator(checked)


def is_cube(state: BlockState | None) -> bool:
    return state is not None and all_blocks().shape(state) == FULL_CUBE


def stated(state: BlockState, **properties: str | bool | None) -> BlockState:
    """With those of the properties that are not None."""
    return state.having(**{key: value for key, value in properties.items() if value is not None})


def also(*names: str, **options: Any) -> Any:
    """A field that is written under any of these names. The schema shows the first."""
    return Field(validation_alias=AliasChoices(*names), **options)


class Operation(BaseModel):
    """One step. Every point in it is counted from the cursor."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        populate_by_name=True,
        defer_build=True,
        alias_generator=AliasGenerator(validation_alias=to_camel),
    )
    ignored: ClassVar[frozenset[str]] = IGNORED_KEYS

    @model_validator(mode="before")
    @classmethod
    def _without_remarks(cls, step: Any) -> Any:
        """B.O.B's schema asks for a `block` in every step, also in one that places none."""
        if not isinstance(step, Mapping):
            return step
        ignored = cls.ignored if "block" in cls.model_fields else cls.ignored | {"block"}
        return {key: value for key, value in step.items() if key not in ignored}

    @abstractmethod
    def apply(self, work: Workpiece) -> None: ...


class Spanning(Operation):
    start: Point = also("from")
    end: Point = also("to")

    def ends(self, work: Workpiece) -> Box:
        """As written. Refuses a span that is past the limits."""
        ends = moved(work.cursor, self.start), moved(work.cursor, self.end)
        work.check(ends)
        return ends

    def box(self, work: Workpiece) -> Box:
        return box_between(*self.ends(work))


class Placed(Operation):
    pos: Point = also("pos", "base", "position")

    def cell(self, work: Workpiece) -> Cell:
        return moved(work.cursor, self.pos)


class Based(Placed):
    pos: Point = also("base", "pos", "center", "position")
