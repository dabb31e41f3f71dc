"""Build random briefs, and list those that are refused, retried or lack something that they ask for.

python scripts/sweep_briefs.py 0 200 --plan-only
"""

import argparse
import time
from collections import Counter
from random import Random
from statistics import median
from typing import get_args

from hearthwright.language import brief as words
from hearthwright.language.brief import Brief, Furniture, Part, Rooms, Wanted
from hearthwright.language.composing.compose import compose
from hearthwright.language.composing.demands import refuse_contradictions
from hearthwright.language.composing.fitting import fit
from hearthwright.language.evidence.auditing import audit
from hearthwright.model.errors import RequestError
from hearthwright.model.purposes import PURPOSES

BLOCKS = ("bed", "chest", "furnace", "anvil", "bookshelf", "enchanting_table", "brewing_stand", "jukebox")
SLOW = 4
BANS = ("chimney", "porch", "loft", "wing", "tower", "dormers", "stairs", "kitchen", "overhang")


def random_brief(rng: Random) -> Brief:
    def some(chance: float, options: tuple) -> object:
        return rng.choice(options) if rng.random() < chance else None

    def few(counts: tuple[int, ...], options: tuple) -> list:
        return rng.sample(options, rng.choice(counts))

    width = some(0.25, (7, 8, 9, 10, 10, 12, 15, 16, 20, 24))
    return Brief(
        purpose=some(0.7, get_args(words.Purpose)) or "house",
        styles=few((0, 1, 1), get_args(words.Style)),
        size=None if width else some(0.3, get_args(words.Size)),
        width=width,
        depth=width and width + rng.choice((0, 0, 2, 5)),
        height=some(0.08, (12, 15, 20, 25, 30, 40)),
        storeys=some(0.3, (1, 1, 2, 2, 3, 4, 5)),
        plan=some(0.15, get_args(words.Plan)),
        parts=[
            Part(kind=kind, count=None if kind == "gatehouse" else some(0.5, (1, 2, 2, 3, 4)))
            for kind in few((0, 0, 0, 1), ("wing", "wing", "tower", "tower", "tower", "gatehouse"))
        ],
        walls=some(0.08, get_args(words.Walls)),
        roof=some(0.2, get_args(words.RoofKind)),
        pitch=some(0.06, ("shallow", "steep")),
        stair=some(0.2, get_args(words.Stair)),
        facing=some(0.15, get_args(words.Side)),
        rooms=[
            Rooms(purpose=purpose, count=rng.randint(1, 6) if purpose == "sleeping" else 1)
            for purpose in dict.fromkeys(few((0, 0, 1, 2, 3), (*PURPOSES, *["sleeping"] * 8)))
        ],
        furniture=[
            Furniture(block=name, count=rng.choice((1, 1, 2, 4))) for name in few((0, 0, 0, 1, 3), BLOCKS)
        ],
        features=[Wanted(name=name) for name in few((0, 1, 2, 3), get_args(words.FeatureName)[:26])],
        terrain=some(0.12, get_args(words.Terrain)),
        without=few((0, 0, 0, 0, 1), BANS),
    )


def outcome(brief: Brief, seed: int, plan_only: bool) -> tuple[str, str]:
    try:
        refuse_contradictions(brief)
    except RequestError:
        return "contradictory", ""
    try:
        if plan_only:
            compose(brief, seed)
            return "planned", ""
        fitted = fit(brief, seed)
    except RequestError as error:
        return "refused", error.message
    missing = [f"{each.name} ({each.detail})" for each in audit(brief, fitted.build) if each.found is False]
    if missing:
        return "lacking", "; ".join(missing)
    return "built", f"{fitted.tries} tries" * (fitted.tries > 2)


def main() -> None:
    parser = argparse.ArgumentParser(description="Build random briefs.")
    parser.add_argument("first", type=int)
    parser.add_argument("stop", type=int)
    parser.add_argument("--plan-only", action="store_true", help="place no blocks")
    options = parser.parse_args()
    tally, seconds = Counter(), []
    for seed in range(options.first, options.stop):
        brief, start = random_brief(Random(seed)), time.process_time()
        kind, detail = outcome(brief, seed, options.plan_only)
        tally[kind] += 1
        seconds.append(time.process_time() - start)
        if detail or seconds[-1] > SLOW:
            print(
                f"{seed} {kind} {seconds[-1]:.1f}s {detail}\n    {brief.model_dump(exclude_defaults=True)}",
                flush=True,
            )
    print(dict(tally), f"median {median(seconds):.2f}s, most {max(seconds):.1f}s")


if __name__ == "__main__":
    main()
