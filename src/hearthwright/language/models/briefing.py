"""From a model's form to a Brief. What the reader is sure of wins over it."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Any, Self, TypeVar

from hearthwright.blueprint.names import resolve_block
from hearthwright.design.fields import tidied
from hearthwright.design.limits import blocks_called
from hearthwright.design.materials import check_material
from hearthwright.language.brief import Brief, Finish, Furniture, Part, Rooms, Tint, Wanted
from hearthwright.language.merging import KEYS, merged
from hearthwright.language.models.allowlist import is_barred
from hearthwright.language.models.form import ANY, FEATURES, PARTS, TINTS, Form
from hearthwright.language.reading.result import Kind, Reading
from hearthwright.model.errors import StepError
from hearthwright.model.purposes import PURPOSES

Item = TypeVar("Item")

_SIZES = ("size", "width", "depth", "height", "storeys")


@dataclass(frozen=True, kw_only=True)
class Interpretation:
    text: str
    kind: Kind
    brief: Brief | None = None
    """None unless the kind is `house`."""
    left_out: tuple[str, ...] = ()
    """Words of the request that, by the model's account, a Brief cannot hold."""
    sure: Brief = field(default_factory=Brief)
    """What no answer of the model may change."""
    open_ended: bool = True
    """Whether the request holds more than the reader understood."""
    form: Form | None = None

    def settled(self, brief: Brief) -> Self:
        """With a Brief that the user has confirmed. What differs from the model's becomes sure."""
        changed = {name: value for name, value in brief if value != getattr(self.brief, name, None)}
        return replace(self, brief=brief, sure=self.sure.model_copy(update=changed))

    def answered(self, form: Form) -> Self:
        brief = merged(_compatible(_proposed(form, self), self.sure), self.sure)
        # A model's free text is shown to the user, so only the user's own words are taken from it.
        quoted = (each.strip() for each in form.left_out if each.strip().lower() in self.text.lower())
        return replace(self, brief=brief, form=form, left_out=tuple(dict.fromkeys(filter(None, quoted))))


def interpreted(text: str, form: Form, reading: Reading | None, *, with_picture: bool) -> Interpretation:
    sure = reading.brief if reading else Brief()
    open_ended = with_picture or not reading or bool(reading.unused or reading.lacking)
    kind = form.kind if open_ended and "purpose" not in sure.model_fields_set else "house"
    start = Interpretation(text=text, kind=kind, sure=sure, open_ended=open_ended)
    return start.answered(form) if kind == "house" else start


def wishes(brief: Brief) -> set[str]:
    """Each thing in a Brief under a short name, to tell what a repair gave up."""
    single = {f"{name} {value}" for name, value in brief if isinstance(value, str | int)}
    materials = {f"{finish.material} for {finish.role}" for finish in brief.finishes}
    return single | materials | _things(dict(brief))


def _proposed(form: Form, asked: Interpretation) -> dict[str, Any]:
    """The form as fields of a Brief, without the sizes and exclusions that no word could have given."""
    fields: dict[str, Any] = {
        name: value for name, value in form if isinstance(value, str | int) and value not in (ANY, 0)
    }
    del fields["kind"]
    numbers = re.findall(r"\d+", asked.text)
    sized = not asked.sure.model_fields_set.isdisjoint(("size", "width", "depth"))
    for name in _SIZES:
        unstated = name in ("width", "depth", "height") and str(fields.get(name)) not in numbers
        if unstated or not asked.open_ended or (name == "size" and sized):
            fields.pop(name, None)
    materials = [(line.part, tidied(line.material)) for line in form.materials]
    unwanted = [tidied(word) for word in form.without if asked.open_ended]
    without = [word for word in unwanted if word in (*FEATURES, *PARTS, *PURPOSES)]
    return fields | {
        "styles": form.styles,
        "parts": [Part.model_validate(_said(dict(line))) for line in form.parts],
        "finishes": [Finish(role=role, material=word) for role, word in materials if _is_material(word)],
        "tints": [Tint(role=role, colour=word) for role, word in materials if word in TINTS],
        "rooms": [Rooms.model_validate(_said(dict(line))) for line in form.rooms],
        "furniture": [Furniture(block=block) for block in filter(None, map(_block, form.furniture))],
        "features": [Wanted.model_validate(_said(dict(line))) for line in form.features],
        "without": without,
        "avoid": [word for word in unwanted if word not in without and blocks_called(word)],
    }


def _compatible(proposed: dict[str, Any], sure: Brief) -> Brief:
    """What the model proposes, without repeats and without what the user's words rule out."""
    asked, materials = _things(dict(sure)), [finish.material for finish in sure.finishes]
    without = _once((word for word in proposed["without"] if word not in asked), str)
    avoid = _once((word for word in proposed["avoid"] if not any(word in each for each in materials)), str)
    fields = proposed | {"without": without, "avoid": avoid}
    fields["styles"] = () if sure.styles else _once(proposed["styles"], str)
    barred = {block for word in (*sure.avoid, *avoid) for block in (word, *blocks_called(word))}
    # A material that is bound to no part is for the walls, so the model may not cover it there.
    walls = {"main", "wall"}
    roles = {each.role for each in sure.finishes} | {each.role for each in sure.tints}
    covered = walls if walls & roles else set()
    if covered:
        fields.pop("walls", None)
    for name, key in KEYS.items():
        taken = {*sure.without, *without, *(covered if key == "role" else ())}
        kept = (
            each
            for each in proposed[name]
            if getattr(each, key) not in taken and barred.isdisjoint(dict(each).values())
        )
        fields[name] = _once(kept, attrgetter(key))
    return Brief.model_validate(fields)


def _things(fields: dict[str, Any]) -> set[str]:
    return {getattr(each, key) for name, key in KEYS.items() if key != "role" for each in fields[name]}


def _once(items: Iterable[Item], key: Callable[[Item], object]) -> tuple[Item, ...]:
    """Small models repeat themselves."""
    first: dict[object, Item] = {}
    for item in items:
        first.setdefault(key(item), item)
    return tuple(first.values())


def _said(line: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in line.items() if value not in (ANY, 0)}


def _is_material(word: str) -> bool:
    with suppress(ValueError):
        return not is_barred(check_material(word))
    return False


def _block(word: str) -> str | None:
    if tidied(word) == "bed":
        return "bed"
    with suppress(StepError):
        state = resolve_block(word)[0]
        if state.id.startswith("minecraft:") and not is_barred(state.name):
            return state.name
    return None
