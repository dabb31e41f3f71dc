"""Shuffle our houses with someone else's for a blind review, and score the reviewer's ranking.

python scripts/blind_ranking.py draw examples/*.py --seeds 1001:1009 --others DIR -o sheets/ --key key.json
python scripts/blind_ranking.py score marks.csv --key key.json

Each row of a sheet is one house: outside, in cutaway, and its largest room at eye level.
The reviewer sees only the sheets, and writes a CSV with a `house` column and a column of whole-number
marks for each thing judged. Higher is better.
"""

import argparse
import csv
import json
import random
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from statistics import mean

from contact_sheet import schematics
from PIL import Image
from scipy.stats import mannwhitneyu
from sweeping import seed_range

from hearthwright import load
from hearthwright.cli.client import load_client
from hearthwright.preview.levels import levels_of
from hearthwright.preview.renderer import Renderer
from hearthwright.preview.sheet import arrange, write_png

PANEL = (500, 375)
HOUSES_A_SHEET = 3

renderer_for = cache(Renderer)


def views(assets: str | None, house: tuple[Path, int | None]) -> list[Image.Image]:
    path, seed = house
    build, renderer = load(path) if seed is None else load_client(path).build(seed), renderer_for(assets)
    level, room = max(
        ((level, room) for level in levels_of(build) for room in level.rooms),
        key=lambda pair: pair[1].floor.sum(),
    )
    return [
        renderer.exterior(build, size=PANEL),
        renderer.cutaway(build, level.number, size=PANEL),
        renderer.interior(build, room, size=PANEL),
    ]


def draw(options: argparse.Namespace) -> None:
    houses = [(client, seed) for client in options.clients for seed in options.seeds]
    houses += [(path, None) for path in schematics([options.others])]
    random.Random(options.seeds.start).shuffle(houses)
    key = {str(number): [path.stem, seed] for number, (path, seed) in enumerate(houses, 1)}
    options.key.write_text(json.dumps(key, indent=1), encoding="utf-8")
    options.output.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor() as pool:
        rows = list(enumerate(pool.map(partial(views, options.assets), houses), 1))
    for first in range(0, len(rows), HOUSES_A_SHEET):
        shown = rows[first : first + HOUSES_A_SHEET]
        sheet = arrange([(f"House {number}", view) for number, row in shown for view in row], 3)
        write_png(sheet, options.output / f"{first // HOUSES_A_SHEET + 1:02}.png")


def score(options: argparse.Namespace) -> None:
    key = json.loads(options.key.read_text(encoding="utf-8"))
    with options.marks.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    for column in (name for name, mark in rows[0].items() if name != "house" and mark.isdigit()):
        marks = defaultdict(list)
        for row in rows:
            name, seed = key[row["house"]]
            marks[None if seed is None else name].append(int(row[column]))
        theirs = marks.pop(None)
        ours = [mark for some in marks.values() for mark in some]
        share = mannwhitneyu(ours, theirs).statistic / (len(ours) * len(theirs))
        print(
            f"{column}: ours {mean(ours):.1f}, theirs {mean(theirs):.1f}; ours ahead in {share:.0%} of pairs"
        )
        print(
            "  "
            + ", ".join(
                f"{name} {mean(marks[name]):.0f}"
                for name in sorted(marks, key=lambda name: mean(marks[name]))
            )
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(required=True)
    drawing, scoring = commands.add_parser("draw"), commands.add_parser("score")
    drawing.add_argument("clients", nargs="+", type=Path)
    drawing.add_argument("--seeds", type=seed_range, required=True, help="A:B for seeds A to B-1")
    drawing.add_argument("--others", type=Path, required=True, help="a folder of schematics")
    drawing.add_argument("--assets", help="a game jar, a resource pack or 'builtin'")
    drawing.add_argument("-o", "--output", type=Path, required=True)
    scoring.add_argument("marks", type=Path)
    for command, action in (drawing, draw), (scoring, score):
        command.add_argument("--key", type=Path, required=True, help="which house is whose")
        command.set_defaults(action=action)
    options = parser.parse_args()
    options.action(options)


if __name__ == "__main__":
    main()
