"""From a building and words to the same building, changed as they say."""

from __future__ import annotations

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, replace

import numpy as np

from hearthwright.checks.validate import validate
from hearthwright.design.document import design_from_dict
from hearthwright.design.parts import Design
from hearthwright.language.brief import Brief
from hearthwright.language.revising.changes import Change, changes_between
from hearthwright.language.revising.clauses import EXAMPLES, Clauses
from hearthwright.language.revising.draft import Draft, Table, cannot, items_of
from hearthwright.language.revising.giving_way import settled
from hearthwright.model.build import Build
from hearthwright.model.errors import DesignError

LONGEST = 500


@dataclass(frozen=True)
class Revision:
    build: Build
    changes: tuple[Change, ...]
    unused: tuple[str, ...]
    wanted: tuple[Brief, ...]
    """What each clause asked for that can be looked for in the blocks."""


def same_blocks(a: Build, b: Build) -> bool:
    if a.size != b.size:
        return False
    numbers = {state: number for number, state in enumerate(b.palette)}
    return bool(np.array_equal(np.array([numbers.get(state, -1) for state in a.palette])[a.grid], b.grid))


def _checked(build: Build, document: Table) -> Build:
    """A failed check is a conflict in the part where it lies."""
    fault = next((each for each in validate(build).findings if each.severity == "error"), None)
    if fault is None:
        return build
    part = (fault.component or "").partition("/")[0]
    items = [path for path, name, _ in items_of(document) if name.endswith(f"/{part}")]
    fields = items or [part, "entrance", "attachments"]
    raise DesignError(
        f"It would fail the check {fault.rule}: {fault.message}", fields=fields, remedy=EXAMPLES
    )


def revise(before: Build, text: str, make: Callable[[Design], Build]) -> Revision:
    """`make` builds a design as `before` was built, with its seed. Raises RequestError."""
    layout = before.layout
    assert layout
    assert layout.design
    if len(text) > LONGEST:
        raise cannot(f"A revision has at most {LONGEST} characters.", "Make the changes a few at a time.")
    draft = Draft(deepcopy(layout.design), layout.seed or 0, frozenset(layout.stated))
    clauses = Clauses(draft)
    clauses.follow(text)
    if not clauses.understood:
        raise cannot(f"No change was understood in {text.strip()!r}.", EXAMPLES)
    if not changes_between(layout.design, draft.document, ()) and "rerolls" not in draft.meant:
        raise cannot(f"{text.strip()!r} changes nothing: the house is like that already.")
    build = settled(draft, lambda document: _checked(make(design_from_dict(document)), document))
    if same_blocks(before, build):
        unseen = "A roof that is flat or under earth shows no roof material. " * (
            "materials/roof" in draft.asked
        )
        raise cannot(f"{text.strip()!r} changes no block of this house.", f"{unseen}Ask for another change.")
    assert build.layout
    assert build.layout.design
    changes = changes_between(layout.design, build.layout.design, draft.meant)
    # What these words changed or took away is no longer what was stated before.
    stale = [change.path for change in changes]
    kept = {path for path in draft.kept if not any(f"{path}/".startswith(f"{each}/") for each in stale)}
    build = replace(build, layout=replace(build.layout, stated=tuple(sorted(kept | draft.asked))))
    return Revision(build, changes, tuple(dict.fromkeys(clauses.unused)), tuple(clauses.wanted))
