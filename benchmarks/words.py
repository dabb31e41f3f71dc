"""Builds requests in words with no model, and holds each result against what its label expects.

    python benchmarks/words.py [FILE ...] [--seeds A:B] [--only WORDS] [--sheet PNG]

Each file is reported apart; requests.toml describes the format. The exit code is 1 if a target is missed.
"""

import argparse
import sys
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean

from hearthwright import Build, HearthwrightError, assess, validate
from hearthwright.language.brief import Brief
from hearthwright.language.evidence import Request, grade
from hearthwright.language.evidence.massing import heights_of
from hearthwright.language.evidence.sight import Sight
from hearthwright.model.errors import RequestError
from hearthwright.preview.renderer import Renderer
from hearthwright.preview.sheet import arrange, write_png
from hearthwright.workshop.words.requests import Request as Asked

VALID, PRESENT, QUALITY = 0.98, 0.95, 0.85
PICTURE, ACROSS, ON_A_SHEET = (480, 360), 4, 20


@dataclass
class Trial:
    text: str
    seed: int
    build: Build | None = None
    valid: bool = False
    expected: int = 0
    present: int = 0
    grade: float = 0
    craft: float = 0
    misses: list[str] = field(default_factory=list)


def expected_brief(label: dict) -> Brief:
    """A label's short forms, spelt out."""
    fields = {key: value for key, value in label.items() if key not in ("text", "higher_than")}
    for key, first in ("features", "name"), ("parts", "kind"):
        fields[key] = [{first: each} if isinstance(each, str) else each for each in fields.get(key, ())]
    for table, key, columns in (
        ("materials", "finishes", ("role", "material")),
        ("colours", "tints", ("role", "colour")),
        ("rooms", "rooms", ("purpose", "count")),
        ("furniture", "furniture", ("block", "count")),
    ):
        fields[key] = [dict(zip(columns, row, strict=True)) for row in fields.pop(table, {}).items()]
    return Brief(**fields)


def labelled_count(label: dict) -> int:
    return sum(len(value) if isinstance(value, list | dict) else 1 for value in label.values()) - 1


def built(text: str, seed: int) -> tuple[Brief, Build]:
    source = Asked.of(text, model="none").source()
    return source.reading.brief, source.build(seed)


def faults_of_composition(label: dict, seed: int) -> list[str]:
    try:
        build = built(label["text"], seed)[1]
    except HearthwrightError as error:
        return [f"not built: {error}"]
    found = {"buildings": len(build.layout.buildings), **(build.layout.composition or {})}
    faults = [
        f"{key} is {found.get(key)!r}, not {label[key]!r}"
        for key in label.keys() - {"text"}
        if found.get(key) != label[key]
    ]
    return faults + [
        f"invalid: {each.message}" for each in validate(build).findings if each.severity == "error"
    ]


def attempt(label: dict, seed: int) -> Trial:
    """A request that gives no house has none of its features, and scores 0."""
    trial, expected = Trial(label["text"], seed, expected=labelled_count(label)), expected_brief(label)
    try:
        asked, build = built(trial.text, seed)
    except HearthwrightError as error:
        trial.misses.append(f"not built: {error}")
        return trial
    report, graded = validate(build), grade(expected, build)
    requests = list(graded.requests)
    if least := label.get("higher_than"):
        sight = Sight(build)
        height = max(heights_of(sight, sight.main)) if sight.main else 0
        requests.append(Request(f"over {least} high", height > least, detail=f"it is {height}"))
    trial.build, trial.valid, trial.grade, trial.craft = build, report.ok, graded.score, assess(build).score
    trial.present = sum(request.found is True for request in requests)
    trial.misses += [f"invalid: {each.message}" for each in report.findings if each.severity == "error"]
    trial.misses += [f"{each.outcome}: {each.name} ({each.detail})" for each in requests if not each.found]
    # What the reader adds to the label is held against the house too, when a user builds it.
    listed = {request.name for request in requests}
    own = (each for each in grade(asked, build).requests if each.found is False and each.name not in listed)
    trial.misses += [f"read, and missing: {each.name} ({each.detail})" for each in own]
    return trial


def is_refused(text: str) -> bool:
    try:
        built(text, 0)
    except RequestError:
        return True
    return False


def summarise(trials: list[Trial]) -> bool:
    present, expected = sum(trial.present for trial in trials), sum(trial.expected for trial in trials)
    valid = sum(trial.valid for trial in trials)
    rows = (
        (f"valid builds ({valid} of {len(trials)})", valid / len(trials), VALID),
        (f"features present ({present} of {expected})", present / expected if expected else 1, PRESENT),
        ("mean grade", fmean(trial.grade for trial in trials), QUALITY),
        ("mean craft score", fmean(trial.craft for trial in trials), QUALITY),
    )
    for name, value, target in rows:
        print(f"  {name:<34}{value:.3f}  target {target}{'' if value >= target else '  MISSED'}")
    return all(value >= target for _, value, target in rows)


def draw(trials: list[Trial], target: Path, title: str, assets: str) -> None:
    renderer, houses = Renderer(assets), [trial for trial in trials if trial.build]
    for number, start in enumerate(range(0, len(houses), ON_A_SHEET), 1):
        pictures = [
            (f"{trial.craft:.2f}  {trial.text}", renderer.exterior(trial.build, "southeast", size=PICTURE))
            for trial in houses[start : start + ON_A_SHEET]
        ]
        path = target.with_stem(f"{target.stem}-{title}-{number}")
        write_png(arrange(pictures, ACROSS, title=title), path)
        print(f"  wrote {path}")


def run(path: Path, flags: argparse.Namespace) -> bool:
    labels = tomllib.loads(path.read_text(encoding="utf-8"))["request"]
    labels = [label for label in labels if any(words in label["text"] for words in flags.only or [""])]
    print(path.name)
    trials = []
    for label in (label for label in labels if not label.keys() & {"refused", "composition"}):
        for seed in flags.seeds:
            trials.append(trial := attempt(label, seed))
            for miss in trial.misses:
                print(f"  {trial.text!r}, seed {seed}: {miss}", flush=True)
    unfit = [label["text"] for label in labels if label.get("refused")]
    accepted = [text for text in unfit if not is_refused(text)]
    for text in accepted:
        print(f"  {text!r}: built, and should be refused")
    scenes = [(label, seed) for label in labels if "composition" in label for seed in flags.seeds]
    wrong = 0
    for label, seed in scenes:
        wrong += bool(faults := faults_of_composition(label, seed))
        for fault in faults:
            print(f"  {label['text']!r}, seed {seed}: {fault}", flush=True)
    met = (not trials or summarise(trials)) and not wrong
    print(f"  compositions valid and as labelled: {len(scenes) - wrong} of {len(scenes)}")
    print(f"  refused as they should be: {len(unfit) - len(accepted)} of {len(unfit)}")
    if flags.sheet:
        draw(trials, flags.sheet, path.stem, flags.assets)
    return met and not accepted


def seeds(text: str) -> range:
    first, beyond = map(int, text.split(":"))
    if first >= beyond:
        raise ValueError(text)
    return range(first, beyond)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("files", nargs="*", type=Path, help="default: every requests*.toml beside this")
    parser.add_argument("--seeds", type=seeds, default=range(1), metavar="A:B", help="seeds A to B-1")
    parser.add_argument("--only", action="append", metavar="WORDS", help="requests that hold these words")
    parser.add_argument("--sheet", type=Path, metavar="PNG", help="write contact sheets, numbered after this")
    parser.add_argument("--assets", default="builtin", help="a game jar or resource pack for the sheets")
    flags = parser.parse_args()
    files = flags.files or sorted(Path(__file__).parent.glob("requests*.toml"))
    met = [run(path, flags) for path in files]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
