"""Fuzz the blueprint reader with atheris. A blueprint must build and be graded, or raise StepError.

pip install atheris
python scripts/fuzz_blueprints.py [--seconds 40]
"""

import argparse
import json
import sys
from pathlib import Path

from fuzz_files import places

SEED = (Path(__file__).resolve().parents[1] / "examples" / "blueprints" / "lodge.json").read_text("utf-8")
ODD_VALUES = (
    *(None, True, 0, -1, 1, 3, 40, 2.5, "3", 1e308, 10**400, float("nan"), float("inf")),
    *(
        "",
        "$",
        "$wall[",
        "${",
        "${width/0}",
        "${wood}",
        "${-width}",
        "air",
        "a:b",
        "oak_door",
        "\ud800",
        "east",
    ),
    *([], {}, [[]], [{}], ["#."], [["stone"]], [0, 0, 0], [9, -9, 9], {"#": "stone"}, {"default": []}),
)
SNIPPETS = (*'{}[]",:\\$-.9e(\n\0', "//", "/*", "\n```", "{0,0,0}", "Math.", "")


def changed(choices: bytes) -> str:
    """Every four bytes choose a place, a kind of change and its value."""
    from hearthwright.blueprint.operations import OPERATIONS

    keys = sorted({name for operation in OPERATIONS.values() for name in operation.model_fields})
    document, splices = json.loads(SEED), []
    for high, low, kind, value in zip(*[iter(choices)] * 4, strict=False):
        found = list(places(document))
        holder, key = found[(high << 8 | low) % len(found)]
        steps = [each for each, name in found if name == "op"] or [{}]
        odd = json.loads(json.dumps(ODD_VALUES[value % len(ODD_VALUES)]))
        match kind % 5:
            case 0:
                del holder[key]
            case 1:
                holder[key] = odd
            case 2:
                steps[low % len(steps)]["op"] = list(OPERATIONS)[value % len(OPERATIONS)]
            case 3:
                steps[low % len(steps)][keys[high % len(keys)]] = odd
            case 4:
                splices.append((high << 8 | low, SNIPPETS[value % len(SNIPPETS)]))
    text = json.dumps(document)
    for place, snippet in splices:
        text = text[: place % len(text)] + snippet + text[place % len(text) + 1 :]
    return text


def attempt(choices: bytes) -> bool:
    """Whether the changed blueprint built."""
    from hearthwright.blueprint.document import build_blueprint, design_plan_in
    from hearthwright.blueprint.quality import grade
    from hearthwright.blueprint.syntax import parse_document
    from hearthwright.model.errors import StepError

    try:
        document = parse_document(changed(choices))
        plan, build = design_plan_in(document), build_blueprint(document)
    except StepError:
        return False
    if plan and sum(choices) % 8 == 0:
        grade(build, plan)
    return True


def main() -> None:
    import atheris

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=40)
    seconds = parser.parse_args().seconds
    with atheris.instrument_imports(include=["hearthwright.blueprint"]):
        attempt(b"")
    options = f"-max_total_time={seconds}", "-max_len=12", "-len_control=0", "-timeout=10"
    atheris.Setup([sys.argv[0], *options], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
