"""Draft the contract of each house, and inspect its blocks without the Layout.

python scripts/inspect_examples.py examples/*.py --seeds 0:3

Exits 1 if a row fails.
"""

import argparse
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from time import process_time

from sweep import seed_range

from hearthwright.checks.contract.drafting import contract_of
from hearthwright.checks.contract.inspect import inspect
from hearthwright.cli.client import load_client

ORIGIN = (-120, 60, 340)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("clients", nargs="+", type=Path)
    parser.add_argument("--seeds", type=seed_range, default=range(3), help="A:B for seeds A to B-1")
    parser.add_argument("--infer", action="store_true", help="draft without the Layout too")
    options = parser.parse_args()
    tables, failed, seconds = Counter(), Counter(), []
    for client, seed in ((client, seed) for client in options.clients for seed in options.seeds):
        build = load_client(client).build(seed)
        bare = replace(build, layout=None)
        rows = contract_of(bare if options.infer else build, ORIGIN)
        tables.update(row.table for row in rows)
        started = process_time()
        findings = inspect(bare, rows, ORIGIN).findings
        seconds.append(process_time() - started)
        for finding in findings:
            failed[finding.rule] += 1
            print(f"{client.stem} {seed}: {finding.severity} {finding.rule}: {finding.message}", flush=True)
    for table, count in tables.items():
        print(f"{table}: {count} rows, {failed[f'contract/{table}']} findings")
    print(f"{len(seconds)} houses; seconds: mean {sum(seconds) / len(seconds):.2f}, most {max(seconds):.2f}")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
