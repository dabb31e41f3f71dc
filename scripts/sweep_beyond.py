"""Build many seeds of each composition, save and load each, and report how many pass their checks.

python scripts/sweep_beyond.py examples/beyond/*.py "a hedge maze" --seeds 0:20 -o sweep/
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from sweeping import parser_for, print_faults

from hearthwright import HearthwrightError, load, save, validate
from hearthwright.cli.client import load_client
from hearthwright.workshop.amendments import Amendments
from hearthwright.workshop.sources import Source, file_source
from hearthwright.workshop.words.projects import slug
from hearthwright.workshop.words.requests import Request


@dataclass(frozen=True)
class Result:
    faults: tuple[str, ...]
    seconds: float = 0
    blocks: str = ""


def source_of(text: str) -> tuple[str, Source]:
    if not (path := Path(text)).is_file():
        return slug(text), Request.of(text, model="none").source()
    return path.stem, load_client(path) if path.suffix == ".py" else file_source(path)


def attempt(text: str, game: str | None, folder: Path, seed: int) -> Result:
    began = time.process_time()
    try:
        name, source = source_of(text)
        build = source.build(seed, Amendments(game=game))
    except HearthwrightError as error:
        return Result((f"refused: {error}",))
    seconds = time.process_time() - began
    save(build, path := folder / f"{name}-{seed}.litematic")
    findings = (*build.notes, *validate(load(path)).findings)
    faults = (
        f"{each.rule} at {each.position}: {each.message}" for each in findings if each.severity == "error"
    )
    return Result(tuple(faults), seconds, sha256(build.grid.tobytes()).hexdigest())


def main() -> int:
    parser = parser_for(__doc__, seeds=20, clients=False)
    parser.add_argument("sources", nargs="+", help="clients, documents or words in quotes")
    parser.add_argument("--game", help="a Java version such as 1.20.1")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("-o", "--output", type=Path, help="a folder for the .litematic files")
    options = parser.parse_args()
    failed = False
    print("source\tvalid\tdistinct\tmedian s\tslowest s")
    with ProcessPoolExecutor(options.jobs) as pool, TemporaryDirectory() as scratch:
        for text in options.sources:
            one = partial(attempt, text, options.game, options.output or Path(scratch))
            results = list(pool.map(one, options.seeds))
            valid, seconds = [each for each in results if not each.faults], [each.seconds for each in results]
            counts = f"{len(valid)}/{len(results)}\t{len({each.blocks for each in valid})}"
            print(f"{text}\t{counts}\t{median(seconds):.1f}\t{max(seconds):.1f}")
            failed |= print_faults(options.seeds, (result.faults[:5] for result in results))
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
