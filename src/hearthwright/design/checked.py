"""Design classes are checked as they are made, and report faults as DesignErrors."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, TypeVar, dataclass_transform

import pydantic
from pydantic import ConfigDict, ValidationError

from hearthwright.design.fields import PART_FORM, WORD_FORM
from hearthwright.model.errors import DesignError, suggest

T = TypeVar("T")


def design_error(error: ValidationError, *, root: str = "", keywords: Iterable[str] = ()) -> DesignError:
    """The first fault that pydantic found, in our words. `keywords` are those that could have been meant."""
    faults = error.errors()
    # A misspelt keyword also shows as a missing one; the misspelling is the cause.
    fault = next((each for each in faults if each["type"] == "unexpected_keyword_argument"), faults[0])
    path = "/".join(str(step) for step in (root, *fault["loc"]) if step not in ("", WORD_FORM, PART_FORM))
    if fault["type"] == "design":
        message, remedy = fault["ctx"]["message"], fault["ctx"]["remedy"]
    elif fault["type"] == "unexpected_keyword_argument":
        message, remedy = "There is no such field.", suggest(fault["loc"][-1], keywords)
    elif fault["type"] == "unexpected_positional_argument":
        path, message = root, f"{fault['input']!r} is given without a name."
        remedy = f"Name it, with one of: {', '.join(keywords)}."
    elif fault["type"].startswith("missing"):
        message, remedy = "This field is required.", "Give it a value."
    else:
        wanted = (
            fault["msg"].replace("Input should", "It should").replace("a dictionary or an instance of", "a")
        )
        message, remedy = f"{repr(fault['input'])[:80]} does not suit this field.", f"{wanted}."
    return DesignError(message, fields=[path], remedy=remedy)


@dataclass_transform(frozen_default=True)
def checked(cls: type[T]) -> type[T]:
    """Makes a frozen pydantic dataclass whose constructor raises DesignError."""
    config = ConfigDict(extra="forbid")
    made: Any = pydantic.dataclasses.dataclass(cls, frozen=True, config=config)
    construct: Callable[..., None] = made.__init__
    keywords = [field.name for field in sorted(dataclasses.fields(made), key=lambda each: bool(each.kw_only))]

    @wraps(construct)
    def init(self: T, *arguments: Any, **named: Any) -> None:
        try:
            construct(self, *arguments, **named)
        except ValidationError as error:
            fault = design_error(error, root=cls.__name__, keywords=keywords)
            steps = fault.fields[0].split("/")
            if len(steps) > 1 and steps[1].isdigit():  # pydantic numbers positional arguments
                steps[1] = keywords[int(steps[1])]
            raise DesignError(fault.message, fields=["/".join(steps)], remedy=fault.remedy) from None

    made.__init__ = init
    return cls if made is cls else made
