"""Write every example as a plan for both editions, read it back, and hold it to its contract.

Usage: python scripts/sweep_plans.py [EXAMPLE...]
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import toon_format
from sweeping import EXAMPLES

from hearthwright.blocks.state import BlockState
from hearthwright.blueprint.plans.cells import point_of
from hearthwright.blueprint.plans.reading import load_plan
from hearthwright.blueprint.plans.writing import write_plan
from hearthwright.cli.client import load_client
from hearthwright.commands.differences import comparable, contents
from hearthwright.formats import mcstructure, nbt
from hearthwright.formats.writing import Options
from hearthwright.model.boxes import between, moved

AT = (120, 64, -340)


def saved(build, folder, bedrock=False):
    written = write_plan(build, Options(stem="plan", at=AT, bedrock=bedrock))
    for name, content in {"plan.toon": written.content, **written.companions}.items():
        (folder / name).write_bytes(content)
    return folder / "plan.toon"


def as_bedrock_holds_it(build):
    """Bedrock has no place for a few of Java's states, such as the distance of leaves."""
    return mcstructure.read(nbt.parse(mcstructure.write(build, Options()).content), build.name)


def differences(build, other):
    if build.size != other.size:
        return Counter(size=1)
    ours, theirs = build.map(str, object), other.map(str, object)
    found = Counter(zip(ours[ours != theirs], theirs[ours != theirs], strict=True))
    masks = [
        np.zeros(each.size, bool) if each.untouched is None else each.untouched for each in (build, other)
    ]
    found["untouched"] = int((masks[0] != masks[1]).sum())
    for cell in {*build.block_entities, *other.block_entities}:
        ours, theirs = (comparable(contents(each.block_entities.get(cell))) for each in (build, other))
        found["block entities"] += ours != theirs
    found["entities"] = abs(len(build.entities) - len(other.entities))
    return +found


def with_doors_blocked(plan):
    doors = [point_of(row.cells["at"], "at") for row in plan.contract if row.table == "doors"]
    cells = [between(plan.origin, moved(door, (0, up, 0))) for door in doors for up in (0, 1)]
    return plan.build.edited(dict.fromkeys(cells, BlockState("stone")))


def main(names):
    failures = 0
    for name in names or sorted(path.stem for path in EXAMPLES.glob("*.py")):
        build = load_client(EXAMPLES / f"{name}.py").build(0)
        for bedrock in (False, True):
            with tempfile.TemporaryDirectory() as folder:
                path = saved(build, Path(folder), bedrock)
                plan, document = load_plan(path), toon_format.decode(path.read_text("utf-8"))
            wrong = differences(as_bedrock_holds_it(build) if bedrock else build, plan.build)
            errors = [finding.message for finding in plan.inspect().findings if finding.severity == "error"]
            blocked = plan.inspect(with_doors_blocked(plan)).findings
            caught = any("walkability" in each.rule and each.severity == "error" for each in blocked)
            failures += bool(wrong or errors or not caught)
            print(
                f"{name} {'bedrock' if bedrock else 'java'}: {len(document['steps'])} steps, "
                f"{len(document.get('blueprints', ()))} structures, {len(plan.contract)} rows, "
                f"{(build.map(str, object) != plan.build.map(str, object)).sum()} states unlike Java's, "
                f"differences {wrong.most_common(3)}, errors {errors[:2]}, blocked route caught {caught}",
                flush=True,
            )
    print(f"{failures} failed")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
