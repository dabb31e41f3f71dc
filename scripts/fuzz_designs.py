"""Build designs sampled from the whole design space, and report those that are refused or faulty.

python scripts/fuzz_designs.py --count 1000

Needs the `test` extra. Exits 1 if any is faulty, or if fewer than 95% build.
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "test"))

from designs import designs, sampled, verdict

from hearthwright import save_design

LEAST_BUILT = 0.95


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0, help="for the sample; design N is built with seed N")
    parser.add_argument("--jobs", type=int, help="default: one a core")
    parser.add_argument("-o", "--output", type=Path, help="a folder for the designs that did not build")
    options = parser.parse_args()
    sample, tally = sampled(designs(), options.count, options.seed), Counter()
    with ProcessPoolExecutor(options.jobs) as pool:
        for number, (outcome, details) in enumerate(pool.map(verdict, sample, range(len(sample)))):
            tally[outcome] += 1
            if outcome != "built":
                print(f"{number} {outcome}: {details}", flush=True)
                if options.output:
                    save_design(sample[number], options.output / f"{number}.toml")
    print(", ".join(f"{tally[outcome]} {outcome}" for outcome in ("built", "refused", "faulty")))
    return int(tally["faulty"] > 0 or tally["built"] < LEAST_BUILT * len(sample))


if __name__ == "__main__":
    sys.exit(main())
