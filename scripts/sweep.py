"""Build many seeds of each client, and report how many are valid and how varied they are.

python scripts/sweep.py examples/*.py --seeds 0:50 -o sweep/
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from signature import signature
from sweeping import parser_for, print_faults

from hearthwright import DesignError, save, validate
from hearthwright.cli.client import load_client


@dataclass(frozen=True)
class Result:
    faults: tuple[str, ...]
    replans: int = 0
    signature: str = ""


def attempt(client: Path, folder: Path | None, seed: int) -> Result:
    try:
        build = load_client(client).build(seed)
    except DesignError as error:
        return Result((f"refused: {error}",))
    if folder:
        save(build, folder / f"{client.stem}-{seed}.litematic")
    errors = (finding for finding in validate(build).findings if finding.severity == "error")
    faults = tuple(f"{error.rule} at {error.position}: {error.message}" for error in errors)
    return Result(faults, build.layout.replans, signature(build))


def main() -> int:
    parser = parser_for(__doc__, seeds=50)
    parser.add_argument("--jobs", type=int, help="default: one a core")
    parser.add_argument("-o", "--output", type=Path, help="a folder for the .litematic files")
    options = parser.parse_args()
    failed = False
    print("client\tvalid\tfirst time\tsignatures\tcommonest")
    with ProcessPoolExecutor(options.jobs) as pool:
        for client in options.clients:
            results = list(pool.map(partial(attempt, client, options.output), options.seeds))
            valid = [result for result in results if not result.faults]
            counts = Counter(result.signature for result in valid)
            first_time = sum(not result.replans for result in valid)
            commonest = max(counts.values(), default=0) / len(results)
            print(
                client.stem,
                f"{len(valid)}/{len(results)}",
                first_time,
                len(counts),
                f"{commonest:.0%}",
                sep="\t",
            )
            failed |= print_faults(options.seeds, (result.faults for result in results))
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
