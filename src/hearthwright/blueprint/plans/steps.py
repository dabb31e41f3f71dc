"""The rows of `steps`, in the order in which they are carried out."""

import re
from collections.abc import Sequence

from hearthwright.blueprint.plans.document import fault, shown
from hearthwright.model.contract import Row

COLUMNS = ("phase", "seq", "op", "a", "b", "block", "note")
MAX_STEPS = 100_000

_NUMBER = re.compile(r"[+-]?[0-9]{1,9}(\.[0-9]{1,9})?")


def in_order(steps: Sequence[Row], phases: Sequence[Row]) -> list[Row]:
    """By phase, then seq, then line. Phases that are not all numbers go by the `phases` table."""
    numbered = all(_NUMBER.fullmatch(step.cells.get("phase", "0")) for step in steps)
    ranks = {
        phase.cells[column].lower(): rank
        for column in ("name", "id")
        for rank, phase in enumerate(phases)
        if phase.cells.get(column)
    }

    def place(step: Row) -> tuple[float, float]:
        phase, seq = step.cells.get("phase", "0"), step.cells.get("seq", "0")
        if not numbered and not _NUMBER.fullmatch(phase) and phase.lower() not in ranks:
            remedy = "Give a number, or a name from the phases table."
            raise fault(step.line, f"There is no phase {shown(phase)}.", remedy)
        if not _NUMBER.fullmatch(seq):
            raise fault(step.line, f"seq is {shown(seq)}, which is not a number.", "Number the steps from 1.")
        return float(phase) if numbered else ranks.get(phase.lower(), -1), float(seq)

    places = list(map(place, steps))
    for step, (rank, _) in zip(steps, places, strict=True):
        if rank == -1 and not numbered:
            raise fault(step.line, f"There is no phase {step.cells['phase']}.", "Add it to the phases table.")
    return [steps[index] for index in sorted(range(len(steps)), key=places.__getitem__)]
