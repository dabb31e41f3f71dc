"""Validate a house of every example after each of the seven turns and mirrors, and print any new finding.

python scripts/sweep_turns.py 0 1 2
"""

import argparse
from collections import Counter

from sweeping import EXAMPLES

from hearthwright import Build, validate
from hearthwright.cli.client import load_client


def findings(build: Build) -> Counter[tuple[str, str, str | None]]:
    return Counter((each.rule, each.severity, each.component) for each in validate(build).findings)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("seeds", type=int, nargs="+")
    seeds = parser.parse_args().seeds
    tried = failed = 0
    for path in sorted(EXAMPLES.glob("*.py")):
        for seed in seeds:
            house = load_client(path).build(seed)
            before = findings(house)
            for number in range(1, 8):
                mirror, degrees = number > 3, number % 4 * 90
                tried += 1
                if new := findings((house.mirrored("x") if mirror else house).rotated(degrees)) - before:
                    failed += 1
                    print(f"{path.stem} {seed=} {mirror=} {degrees=}: {dict(new)}")
    print(f"{failed} of {tried} turned houses have a new finding")
    raise SystemExit(bool(failed))
