"""Draft the contract of each house, and inspect its blocks without the Layout.

python scripts/inspect_examples.py examples/*.py --seeds 0:3

Exits 1 if a row fails.
"""

import sys
from collections import Counter
from dataclasses import replace
from time import process_time

from sweeping import houses, parser_for

from hearthwright.checks.contract.drafting import contract_of
from hearthwright.checks.contract.inspect import inspect

ORIGIN = (-120, 60, 340)


def main() -> int:
    parser = parser_for(__doc__, seeds=3)
    parser.add_argument("--infer", action="store_true", help="draft without the Layout too")
    options = parser.parse_args()
    tables, failed, seconds = Counter(), Counter(), []
    for house, build in houses(options):
        bare = replace(build, layout=None)
        rows = contract_of(bare if options.infer else build, ORIGIN)
        tables.update(row.table for row in rows)
        started = process_time()
        findings = inspect(bare, rows, ORIGIN).findings
        seconds.append(process_time() - started)
        for finding in findings:
            failed[finding.rule] += 1
            print(f"{house}: {finding.severity} {finding.rule}: {finding.message}", flush=True)
    for table, count in tables.items():
        print(f"{table}: {count} rows, {failed[f'contract/{table}']} findings")
    print(f"{len(seconds)} houses; seconds: mean {sum(seconds) / len(seconds):.2f}, most {max(seconds):.2f}")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
