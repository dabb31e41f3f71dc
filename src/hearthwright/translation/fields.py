"""Converting a compound key by key from a table, and reporting the keys that the table does not know."""

from collections.abc import Callable, Collection, Container, Mapping
from dataclasses import dataclass
from typing import Any

from nbtlib import Compound

from hearthwright.translation.passage import Data, Passage


@dataclass(frozen=True)
class Field:
    """One value, kept under the key `old` before the data version `since` and under `new` from then on."""

    convert: Callable[[Any, Passage], Any] = lambda value, _: value
    """Gives None to leave the value out."""
    old: str = ""
    new: str = ""
    since: int = 0


def renamed(
    old: str, new: str, since: int, convert: Callable[[Any, Passage], Any] | None = None
) -> dict[str, Field]:
    return dict.fromkeys((old, new), Field(convert or Field.convert, old, new, since))


def converted(
    data: Data, fields: Mapping[str, Field], steady: Container[str], owner: str, passage: Passage
) -> Any:
    """`steady` are the keys that mean the same in every version."""
    made, unknown = Compound(), []
    for key, value in data.items():
        if field := fields.get(key):
            result = field.convert(value, passage)
            if result is not None:
                made[(field.new if passage.reaches(field.since) else field.old) or key] = result
            continue
        made[key] = value
        if key not in steady and (len(value) if isinstance(value, Collection) else value):
            unknown.append(key)
    passage.keep(owner, unknown)
    return made
