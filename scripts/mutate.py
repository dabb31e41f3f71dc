"""Damage generated houses at random places, and report how well the checks find it.

python scripts/mutate.py examples/*.py --seeds 0:2

Exits 1 if a damage is missed or reported too far away, or if a harmless edit is reported.
"""

import sys
from collections import defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "test"))

from damages import DAMAGES
from harmless import HARMLESS
from mutations import attempt, miss_distance
from sweeping import houses, parser_for

from hearthwright import validate


def main() -> int:
    parser = parser_for(__doc__, seeds=2)
    parser.add_argument("--only", nargs="+", metavar="KIND", help="default: every kind")
    options = parser.parse_args()
    kinds = {kind.__name__: kind for kind in (*DAMAGES, *HARMLESS)}
    if unknown := sorted(set(options.only or ()) - set(kinds)):
        parser.error(f"no such kind: {', '.join(unknown)}. The kinds are {', '.join(kinds)}.")
    distances, alarms, failures = defaultdict(list), defaultdict(list), 0
    for house, build in houses(options):
        if validate(build).findings:
            print(f"{house} has findings before any edit", file=sys.stderr)
            failures += 1
            continue
        for kind in map(kinds.get, options.only or kinds):
            if not (result := attempt(build, kind, house)):
                continue
            edit, findings = result
            if kind in DAMAGES:
                rule, within = DAMAGES[kind]
                distances[kind].append(distance := miss_distance(edit, findings, rule))
                failed = distance is None or distance > within
            else:
                alarms[kind].append(failed := bool(findings))
            if failed:
                failures += 1
                said = [(each.rule, each.position) for each in findings]
                print(f"{house}: {kind.__name__} at {next(iter(edit.changes))} gave {said}", file=sys.stderr)
    _print_tables(distances, alarms)
    return int(failures > 0)


def _print_tables(distances, alarms):
    print("damage\trule\ttrials\tdetected\tin place\tallowed\tfarthest")
    totals = [0, 0, 0]
    for kind, (rule, within) in DAMAGES.items():
        found = [distance for distance in distances[kind] if distance is not None]
        counts = len(distances[kind]), len(found), sum(distance <= within for distance in found)
        totals = [total + count for total, count in zip(totals, counts, strict=True)]
        if distances[kind]:
            print(kind.__name__, rule, *counts, within, max(found, default="-"), sep="\t")
    print("all", "", *totals, sep="\t")
    print("\nharmless edit\ttrials\tfalse alarms")
    for kind, raised in alarms.items():
        print(kind.__name__, len(raised), sum(raised), sep="\t")
    print("all", sum(map(len, alarms.values())), sum(map(sum, alarms.values())), sep="\t")


if __name__ == "__main__":
    sys.exit(main())
