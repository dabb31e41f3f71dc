"""Teaches pydantic that a field may hold a Choice, a Between or a Maybe of its type.

In a document they are `{"choice": [...]}`, `{"between": [low, high]}` and `{"maybe": ...}`.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import partial, reduce
from typing import Annotated, Any, TypeAlias, TypeVar, get_args, get_origin

from pydantic import BeforeValidator, GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema, PydanticCustomError, core_schema

from hearthwright.design.values import Between, Choice, Maybe
from hearthwright.model.errors import DesignError, suggest

T = TypeVar("T")

WORD_FORM, PART_FORM = "<word>", "<part>"  # pydantic puts these in an error's path
_KEYS = {
    "choice": {"choice", "weights", "link"},
    "between": {"between"},
    "maybe": {"maybe", "chance", "link"},
}


def refusal(message: str, remedy: str) -> PydanticCustomError:
    """For a validator to raise. `design_error` turns it into a DesignError with the field's path."""
    return PydanticCustomError("design", "{message}", {"message": message, "remedy": remedy})


def _from_document(value: Any) -> Any:
    tag = next((key for key in _KEYS if key in value), None) if isinstance(value, dict) else None
    if tag is None:
        return value
    for key in sorted(value.keys() - _KEYS[tag]):
        raise refusal(f"A {tag} has no {key!r}.", suggest(key, _KEYS[tag]))
    body, rest = value[tag], {key: each for key, each in value.items() if key != tag}
    if tag != "maybe" and (not isinstance(body, list) or (tag == "between" and len(body) != 2)):
        raise refusal(f"{body!r} does not suit a {tag}.", f'Write it as {{"{tag}": [7, 9]}}.')
    try:
        return (
            Maybe(body, **rest)
            if tag == "maybe"
            else {"choice": Choice, "between": Between}[tag](*body, **rest)
        )
    except DesignError as error:
        raise refusal(error.message, error.remedy) from None


def _checked(kinds: tuple[type, ...], value: Any, check: Callable[[Any], Any]) -> Any:
    """`tuple` among the `kinds` marks a list, of which a lone Maybe is the one item."""
    value = _from_document(value)
    if isinstance(value, Maybe) and tuple in kinds:
        return check((value,))
    if isinstance(value, Between | Maybe) and not isinstance(value, kinds):
        raise refusal(f"A {type(value).__name__} does not suit this field.", "Use a value or a Choice.")
    if isinstance(value, Choice):
        options = (_checked(kinds, option, check) for option in value.options)
        return Choice(*options, weights=value.weights, link=value.link)
    if isinstance(value, Maybe):
        return Maybe(_checked(kinds, value.value, check), chance=value.chance, link=value.link)
    if isinstance(value, Between):
        return Between(check(value.low), check(value.high))
    return check(value)


def _to_document(value: Any, write: Callable[[Any], Any]) -> Any:
    document: dict[str, Any]
    if isinstance(value, Choice):
        options = [_to_document(option, write) for option in value.options]
        document = {"choice": options, "weights": value.weights and list(value.weights), "link": value.link}
    elif isinstance(value, Maybe):
        document = {"maybe": _to_document(value.value, write), "chance": value.chance, "link": value.link}
    elif isinstance(value, Between):
        document = {"between": [value.low, value.high]}
    else:
        return write(value)
    return {key: each for key, each in document.items() if each is not None}


class _Varies:
    """Marks a union of one plain type with Choice and perhaps Between or Maybe."""

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        kinds = tuple(kind for kind in get_args(source) if kind in (Choice, Between, Maybe))
        rest = reduce(operator.or_, (t for t in get_args(source) if t not in kinds))
        plain = handler.generate_schema(rest)
        is_list = any(get_origin(each) is tuple for each in get_args(rest))
        return core_schema.no_info_wrap_validator_function(
            partial(_checked, kinds + (tuple,) * is_list),
            plain,
            serialization=core_schema.wrap_serializer_function_ser_schema(_to_document, schema=plain),
            metadata={"kinds": [kind.__name__.lower() for kind in kinds]},
        )

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        plain, number, link = handler(schema), {"type": "number"}, {"type": "string"}
        nested = {"anyOf": [plain, {"type": "object", "anyOf": [{"required": [tag]} for tag in _KEYS]}]}
        forms = {
            "choice": {
                "choice": {"type": "array", "items": nested, "minItems": 1},
                "weights": {"type": "array", "items": number},
                "link": link,
            },
            "between": {"between": {"type": "array", "items": plain, "minItems": 2, "maxItems": 2}},
            "maybe": {"maybe": nested, "chance": number, "link": link},
        }
        tagged = [
            {"type": "object", "properties": forms[tag], "required": [tag], "additionalProperties": False}
            for tag in schema["metadata"]["kinds"]
        ]
        return {"anyOf": [plain, *tagged]}


def _listed(value: Any) -> Any:
    # `("living")` without its comma is the commonest slip in a design.
    if isinstance(value, set | frozenset):
        raise refusal("A set has no order.", "Use a tuple or a list.")
    return value if isinstance(value, tuple | list) else (value,)


def tidied(word: str) -> str:
    """Forgives capitals, spaces and hyphens."""
    return word.strip().lower().replace(" ", "_").replace("-", "_").removeprefix("minecraft:")


class OneOf:
    """Marks a `str` field with a closed vocabulary; `what` names one member, as in "a roof kind"."""

    def __init__(self, what: str, *words: str) -> None:
        self.what, self.words = what, words

    def check(self, word: str) -> str:
        if tidied(word) not in self.words:
            raise refusal(f"{word!r} is not {self.what}.", suggest(word, self.words))
        return tidied(word)

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_after_validator_function(self.check, core_schema.str_schema())

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        return {"type": "string", "enum": list(self.words)}


class Shorthand:
    """Marks a field that holds a part, or just the word that the part starts with."""

    def __init__(self, part: type, word: Any) -> None:
        self.part, self.word = part, word

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        forms = {WORD_FORM: handler.generate_schema(self.word), PART_FORM: handler.generate_schema(self.part)}
        return core_schema.tagged_union_schema(
            forms, lambda value: WORD_FORM if isinstance(value, str) else PART_FORM
        )


Varied: TypeAlias = Annotated[T | Choice, _Varies()]
Ranged: TypeAlias = Annotated[T | Choice | Between, _Varies()]
Items: TypeAlias = Annotated[tuple[Annotated[T | Choice | Maybe, _Varies()], ...], BeforeValidator(_listed)]
Listed: TypeAlias = Annotated[tuple[T, ...], BeforeValidator(_listed)]
