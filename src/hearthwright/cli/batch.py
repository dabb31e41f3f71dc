"""The `batch` command."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Collection
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path

from hearthwright.cli.client import load_client
from hearthwright.cli.output import BAD_INPUT, DONE, FAILED_CHECKS, Answer, tell
from hearthwright.cli.words import path_in
from hearthwright.model.errors import DesignError, HearthwrightError
from hearthwright.model.finding import Report
from hearthwright.settlement.document import load_design
from hearthwright.workshop.batching.batches import make_many
from hearthwright.workshop.batching.cluster import cluster_at
from hearthwright.workshop.batching.manifest import Sample
from hearthwright.workshop.sources import DesignSource, Source
from hearthwright.workshop.words.accounts import reading_sentences
from hearthwright.workshop.words.projects import slug
from hearthwright.workshop.words.requests import Request

_SHOWN = 20


def run_batch(flags: Namespace) -> Answer:
    if flags.scheduler is not None and flags.jobs:
        raise HearthwrightError("A cluster has its own number of workers.", remedy="Leave out --jobs.")
    paths = {text: path_in([text]) for text in flags.sources}
    sources: dict[str, Source] = {**_named(list(filter(None, paths.values())))}
    sources |= _requested([text for text, path in paths.items() if not path], taken=sources)
    with nullcontext() if flags.scheduler is None else cluster_at(flags.scheduler) as executor:
        samples = make_many(
            sources, flags.seeds, flags.output, executor=executor, workers=flags.jobs, progress=_show_progress
        )
    counts, manifest = Counter(sample.outcome for sample in samples), flags.output / "manifest.json"
    unsaved = [sample for sample in samples if sample.outcome != "saved"]
    lines = [
        f"{each.name}, seed {each.seed}: {each.outcome}: {each.problems[0]}" for each in unsaved[:_SHOWN]
    ]
    lines.append(
        f"{counts['saved']} saved, {counts['failed']} failed their checks, {counts['refused']} refused."
    )
    data = {"ok": not unsaved, "manifest": str(manifest), "samples": list(map(asdict, samples))}
    code = BAD_INPUT if counts["refused"] else FAILED_CHECKS if counts["failed"] else DONE
    return Answer(code, [*lines, f"Wrote {manifest}"], Report().to_dict() | data)


def _named(paths: list[Path]) -> dict[str, DesignSource]:
    # PowerShell and cmd leave a wildcard to the program.
    found = [each for path in paths for each in _matches(path)]
    stems: dict[str, Path] = {}
    for path in dict.fromkeys(found):
        if (twin := stems.setdefault(path.stem.casefold(), path)) != path:
            raise HearthwrightError(f"{twin} and {path} would write the same files.", remedy="Rename one.")
    return {path.stem: _source(path) for path in stems.values()}


def _requested(texts: list[str], taken: Collection[str]) -> dict[str, Source]:
    if sum(len(text.split()) == 1 for text in texts) > 1:
        raise HearthwrightError(
            "Those words may be one request or several.",
            remedy='Put each in quotes, as in "stone tower" "a castle".',
        )
    sources: dict[str, Source] = {}
    for text in texts:
        if (name := slug(text)) in (*sources, *map(str.casefold, taken)):
            raise HearthwrightError(
                f"Two sources would write {name}.", remedy="Begin them with different words."
            )
        sources[name] = source = Request.of(text, model="none").source()
        tell("\n  ".join([f"{name}:", *reading_sentences(source.reading)]))
    return sources


def _source(path: Path) -> DesignSource:
    try:
        return load_client(path) if path.suffix.lower() == ".py" else DesignSource(load_design(path))
    except DesignError as error:
        raise DesignError(f"In {path}: {error.message}", fields=error.fields, remedy=error.remedy) from error


def _matches(path: Path) -> list[Path]:
    return (sorted(path.parent.glob(path.name)) if "*" in path.name else []) or [path]


def _show_progress(sample: Sample, done: int, total: int) -> None:
    """One line that is rewritten on a terminal, and a line for each twentieth in a log."""
    if sys.stderr.isatty():
        print(f"\r{done}/{total} built", end="\n" * (done == total), file=sys.stderr, flush=True)
    elif 20 * done // total > 20 * (done - 1) // total:
        print(f"{done}/{total} built", file=sys.stderr, flush=True)
