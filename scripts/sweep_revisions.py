"""Revises each example in a dozen ways, and counts what was done, shown in the blocks, or refused."""

import argparse
from collections import Counter
from functools import partial
from pathlib import Path

from hearthwright.architecture.generate import generate
from hearthwright.cli.client import load_client
from hearthwright.language.evidence import audit
from hearthwright.language.revising.revision import revise
from hearthwright.model.errors import RequestError

REVISIONS = (
    "make it bigger",
    "smaller",
    "add another floor",
    "slate roof",
    "flat roof",
    "add a balcony on the east",
    "add a tower",
    "one more bedroom",
    "add a cellar",
    "door on the north",
    "add a pond",
    "make it more modern",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("examples", nargs="*", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--words", action="append", help="in place of the dozen; may be repeated")
    flags, counts = parser.parse_args(), Counter[str]()
    for path in flags.examples or sorted((Path(__file__).parents[1] / "examples").glob("*.py")):
        source = load_client(path)
        build = source.build(flags.seed)
        for words in flags.words or REVISIONS:
            try:
                revised = revise(
                    build, words, partial(generate, seed=flags.seed, components=source.components)
                )
            except RequestError as error:
                outcome, detail = "refused", error.message
            else:
                requests = [each for brief in revised.wanted for each in audit(brief, revised.build)]
                missed = [f"{each.name} ({each.detail})" for each in requests if each.found is False]
                yielded = [str(change) for change in revised.changes if not change.asked]
                outcome = "not found" if missed else "gave way" if yielded else "clean"
                detail = "; ".join(missed + yielded)
            counts[outcome] += 1
            print(f"{path.stem} | {words} | {outcome} | {detail}", flush=True)
    print(dict(counts))


if __name__ == "__main__":
    main()
