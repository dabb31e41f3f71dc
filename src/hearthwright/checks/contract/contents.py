"""`acceptance`, `block_mix_ratios` and `block_entity_nbt`: what the cells hold."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from hearthwright.blocks.sides import Cell
from hearthwright.blocks.state import AIR_NAMES
from hearthwright.checks.cells import within
from hearthwright.checks.contract.fields import Fields
from hearthwright.checks.contract.spelling import Wanted
from hearthwright.checks.contract.survey import Survey
from hearthwright.checks.scene import Fault
from hearthwright.model.boxes import as_cell
from hearthwright.model.layout import Box
from hearthwright.translation.text import read_text


def acceptance(survey: Survey, row: Fields) -> Iterator[Fault]:
    at = survey.own(row.point("at"))
    column = "block" if row.has("block") and not row.has("expect") else "expect"
    wanted = Wanted.read(row.text(column), survey.bedrock)
    survey.require(at)
    found = survey.blocks[at]
    if not wanted.matches(found):
        shown = str(found).removeprefix("minecraft:") if wanted.written.properties else found.name
        message = f"Expected {wanted} at {survey.world(at)}, but the finished plan has {shown} there."
        yield Fault(at, message, "Correct the last step that sets this cell, or the row.")


def tally(survey: Survey, box: Box) -> Counter[str]:
    """How many of each block the plan sets in a box."""
    counts = np.bincount(survey.blocks.grid[within(box)][survey.known[within(box)]])
    total: Counter[str] = Counter()
    for number in np.flatnonzero(counts):
        total[survey.blocks.states[number].name] += int(counts[number])
    return total


def block_mix_ratios(survey: Survey, row: Fields) -> Iterator[Fault]:
    names = re.split(r"[,|](?![^\[]*\])", row.text("palette"))
    palette = [Wanted.read(name.strip(), survey.bedrock) for name in names if name.strip()]
    most = row.ratio("max_single_ratio")
    box = survey.region(row.box("region"))
    if len(unset := np.argwhere(~survey.known[within(box)])):
        what = f"the first of {len(unset):,} such cells in the region"
        raise survey.unknown(as_cell(unset[0] + box[0]), what)
    states = [survey.blocks.states[number] for number in np.unique(survey.blocks.grid[within(box)])]
    counts = tally(survey, box)
    if not any(wanted.written.name in AIR_NAMES for wanted in palette):
        # Or the air of a hollow building would pass for variety in its walls.
        counts = Counter({name: count for name, count in counts.items() if name not in AIR_NAMES})
    faults = []
    for name, count in counts.most_common(1):
        if count / counts.total() > most:
            share = f"{count / counts.total():.1%} of the blocks ({count:,} of {counts.total():,})"
            faults.append(f"{name} is {share}, over the limit of {100 * most:g}%")
    if missing := [str(wanted) for wanted in palette if not any(map(wanted.matches, states))]:
        faults.append(f"there is no {' or '.join(missing)} at all")
    if faults:
        message = f"In the region {survey.span(box)}, {', and '.join(faults)}."
        yield Fault(box[0], message, "Add steps that scatter the palette's other blocks through it.")


def block_entity_nbt(survey: Survey, row: Fields) -> Iterator[Fault]:
    at, path = survey.own(row.point("at")), row.text("field_path")
    expected = row.text("expected_value", empty=True)
    survey.require(at)
    value: Any = survey.build.block_entities.get(at)
    if value is None:
        yield _unmet(survey, at, "holds no data")
        return
    for key in re.findall(r"[^.\[\]]+", path):
        if isinstance(value, Mapping) and key in value:
            value = value[key]
        elif isinstance(value, list | np.ndarray) and key in map(str, range(len(value))):
            value = value[int(key)]
        else:
            has = f" (it has {', '.join(value)})" if isinstance(value, Mapping) and value else ""
            yield _unmet(survey, at, f"has no `{path}`: there is no `{key}`{has}")
            return
    spellings = _spellings(value, survey.build.data_version)
    if _loosely(expected) not in map(_loosely, spellings) and not _same_tag(value, expected):
        yield _unmet(survey, at, f"has {spellings[0][:200]!r} in `{path}`, not {expected[:200]!r}")


def _unmet(survey: Survey, at: Cell, how: str) -> Fault:
    remedy = "Set it with a `block-nbt` or `set-slot` step, or correct the row."
    return Fault(at, f"The {survey.block_at(at)} {how}.", remedy)


def _loosely(text: str) -> str:
    return text.removeprefix("minecraft:")


def _spellings(value: Any, data_version: int) -> list[str]:
    """The ways to write a value, the plainest first. A sign's line may be given as its words alone."""
    if isinstance(value, int | float):
        return [str(int(value) if isinstance(value, int) else float(value))]
    text = read_text(value, data_version) if isinstance(value, str | Mapping) else None
    words = text.get("text") if isinstance(text, dict) and "extra" not in text else text
    stored = str(value) if isinstance(value, str) or not hasattr(value, "snbt") else value.snbt()
    return [words, stored] if isinstance(words, str) else [stored]


def _same_tag(value: Any, snbt: str) -> bool:
    from nbtlib import parse_nbt

    try:
        return bool(np.array_equal(value, parse_nbt(snbt)))
    except (ValueError, TypeError, RecursionError):
        return False
