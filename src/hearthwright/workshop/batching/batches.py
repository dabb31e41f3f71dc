"""Many seeds of many designs, on any executor. Workers send bytes back, so they need not share a disk."""

from __future__ import annotations

import inspect
import json
import operator
import os
import pickle
import time
import traceback
from collections.abc import Callable, Generator, Iterable, Mapping
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias
from uuid import uuid4

import cloudpickle

from hearthwright.design.parts import Design
from hearthwright.model.disk import write_bytes
from hearthwright.model.errors import DesignError, HearthwrightError, RequestError, RuleError
from hearthwright.settlement.composition import Composition
from hearthwright.settlement.document import to_document
from hearthwright.version import __version__
from hearthwright.workshop.batching.manifest import Manifest, Sample
from hearthwright.workshop.batching.pool import house_builders
from hearthwright.workshop.sources import DesignSource, Source
from hearthwright.workshop.words.requests import WordsSource

MOST_SAMPLES = 1_000_000
_IN_FLIGHT = 1024
_SECONDS_BETWEEN_RECORDS = 2

Progress: TypeAlias = Callable[[Sample, int, int], object]
_Made: TypeAlias = tuple[Sample, bytes | None]


@dataclass(frozen=True)
class _Job:
    name: str
    recipe: str
    source: bytes
    """Pickled by value, as a worker cannot import a client's own classes."""
    version: str = __version__


def batch(
    designs: Mapping[str, Design | Composition],
    seeds: Iterable[int],
    folder: str | os.PathLike[str],
    *,
    executor: Executor | None = None,
    components: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
) -> list[Sample]:
    """Saves `NAME-SEED.litematic` for each design and seed, with a manifest. What is there already is kept.

    `executor` is left open; the default is a process for each core. `progress(sample, done, total)` is called
    as each one ends.
    """
    if not isinstance(designs, Mapping) or not all(
        isinstance(each, Design | Composition) for each in designs.values()
    ):
        raise DesignError("A batch takes Designs by name.", remedy="Pass {'cottage': DESIGN}.")
    sources = {name: DesignSource(design, components) for name, design in designs.items()}
    return make_many(sources, seeds, Path(folder), executor=executor, progress=progress)


def make_many(
    sources: Mapping[str, Source],
    seeds: Iterable[int],
    folder: Path,
    *,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> list[Sample]:
    jobs = [_job(name, source) for name, source in sources.items()]
    numbers, manifest = _listed(seeds, len(jobs)), Manifest(folder)
    wanted = [(job, seed) for job in jobs for seed in numbers]
    manifest.write()  # an unwritable folder is refused before any work
    kept = (manifest.finished(job.name, seed, job.recipe) for job, seed in wanted)
    done = {(sample.name, sample.seed): sample for sample in kept if sample}
    todo = [(job, seed) for job, seed in wanted if (job.name, seed) not in done]
    with ExitStack() as stack:
        pool = executor or stack.enter_context(house_builders(workers, start=None))
        stack.callback(manifest.write)
        recorded = time.monotonic()
        for sample, content in stack.enter_context(closing(_results(pool, todo))):
            if sample.file and content:
                write_bytes(folder / sample.file, content)
            manifest.add(sample)
            done[sample.name, sample.seed] = sample
            if time.monotonic() - recorded > _SECONDS_BETWEEN_RECORDS * (1 + len(done) / 10_000):
                manifest.write()
                recorded = time.monotonic()
            if progress:
                progress(sample, len(done), len(wanted))
    return [done[job.name, seed] for job, seed in wanted]


def _listed(seeds: Iterable[int], designs: int) -> list[int]:
    try:
        numbers = [operator.index(seed) for seed in islice(seeds, MOST_SAMPLES + 1)]
    except TypeError as error:
        raise HearthwrightError("The seeds are not whole numbers.", remedy="Pass range(50).") from error
    if len(numbers) * designs > MOST_SAMPLES:
        raise HearthwrightError(
            f"A batch makes at most {MOST_SAMPLES:,} buildings.", remedy="Split the seeds between batches."
        )
    return list(dict.fromkeys(numbers))


def _job(name: str, source: Source) -> _Job:
    if not isinstance(name, str) or not name or set(name) & set('/\\:*?"<>|\0'):
        raise HearthwrightError(f"{name!r} cannot begin a file's name.", remedy="Use a plain word.")
    recipe = json.dumps([__version__, *_recipe(source)], sort_keys=True)
    return _Job(name, sha256(recipe.encode()).hexdigest()[:16], cloudpickle.dumps(source))


def _recipe(source: Source) -> list[object]:
    if isinstance(source, WordsSource):
        reading = source.reading
        said = reading.to_dict()["brief"] if reading.kind == "house" else reading.text
        return [said, source.request.bar.model_dump()]
    assert isinstance(source, DesignSource)
    code = {kind: _code_of(getattr(part, "draw", None)) for kind, part in (source.components or {}).items()}
    code |= {f"rule {kind}": _code_of(rule) for kind, rule in (source.rules or {}).items()}
    return [to_document(source.design, _digest), code]


def _code_of(function: object) -> str:
    """A digest of the file that holds it. One that has no file is never taken for unchanged."""
    return _digest(inspect.getfile(function) if inspect.isfunction(function) else "")


def _digest(name: str) -> str:
    return sha256(path.read_bytes()).hexdigest() if (path := Path(name)).is_file() else uuid4().hex


def _results(pool: Executor, todo: Iterable[tuple[_Job, int]]) -> Generator[_Made, None, None]:
    waiting, running = iter(todo), set[Future[_Made]]()
    try:
        while running := running | {
            pool.submit(_make, *each) for each in islice(waiting, _IN_FLIGHT - len(running))
        }:
            ended, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in ended)
    finally:
        for future in running:
            future.cancel()


def _make(job: _Job, seed: int) -> _Made:
    from hearthwright.checks.validate import validate
    from hearthwright.formats.writing import Options
    from hearthwright.workshop.files.saving import encode

    if job.version != __version__:
        raise HearthwrightError(
            f"A worker has Hearthwright {__version__}, not {job.version}, and would build other houses.",
            remedy="Install the same version on every worker.",
        )
    sample = Sample(name=job.name, seed=seed, outcome="refused", recipe=job.recipe)
    source = pickle.loads(job.source)
    try:
        build = source.build(seed)
    except (DesignError, RequestError) as error:
        return replace(sample, problems=(str(error),)), None
    except Exception as error:
        if not getattr(source, "components", None):
            raise
        place = traceback.extract_tb(error.__traceback__)[-1]
        return replace(sample, problems=(f"{place.filename}, line {place.lineno}: {error!r}",)), None
    sample = replace(sample, size=build.size, replans=build.layout.replans)
    try:
        report = validate(build, rules=getattr(source, "rules", None))
    except RuleError as error:
        return replace(sample, problems=(f"{error.file}, line {error.line}: {error}",)), None
    errors = (finding for finding in report.findings if finding.severity == "error")
    if problems := tuple(f"{error.rule} at {error.position}: {error.message}" for error in errors):
        return replace(sample, outcome="failed", problems=problems), None
    file = f"{job.name}-{seed}.litematic"
    content = encode(build, Path(file), Options()).content
    return replace(sample, outcome="saved", file=file, sha256=sha256(content).hexdigest()), content
