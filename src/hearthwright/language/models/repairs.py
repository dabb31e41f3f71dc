"""Faults go back to the model, at most three times, and the best attempt is kept."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from pydantic import BaseModel

from hearthwright.model.errors import DesignError, HearthwrightError, RequestError, StepError

MOST_REPAIRS = 3
REFUSALS = (DesignError, RequestError, StepError)
"""Errors that another answer might avoid."""

_MOST_FAULTS = 8

Answer = TypeVar("Answer")
Made = TypeVar("Made")


def repaired(
    answer: Answer,
    *,
    make: Callable[[Answer], Made],
    faults: Callable[[Made], Sequence[str]],
    ask: Callable[[Answer, Sequence[str]], Answer | None],
    notes: list[str],
) -> tuple[Answer, Made]:
    """`ask` gives None for an answer that changes nothing. Raises the last refusal if nothing was made."""
    attempts: list[tuple[int, Answer, Made]] = []
    for repairs_left in range(MOST_REPAIRS, -1, -1):
        try:
            made = make(answer)
        except REFUSALS as error:
            refusal, found = error, [str(error)]
        else:
            found = list(faults(made))
            attempts.append((len(found), answer, made))
        if not found or not repairs_left:
            break
        try:
            better = ask(answer, found)
        except HearthwrightError as error:
            if not attempts:
                raise
            notes.append(f"The repairs stopped early. {error.message}")
            break
        if better is None:
            break
        answer = better
    if not attempts:
        raise refusal
    return min(attempts, key=lambda attempt: attempt[0])[1:]


def repair_question(question: str, answer: BaseModel, faults: Sequence[str]) -> str:
    """It stands alone, so that the context does not grow from one repair to the next."""
    listed = "\n".join(f"- {fault[:400]}" for fault in faults[:_MOST_FAULTS])
    return (
        f"{question}\n\nYour last answer:\n{answer.model_dump_json()}\n\nBuilding it gave these faults:\n"
        f"{listed}\n\nAnswer again in full. Mend the faults, and keep all that the player asked for."
    )
