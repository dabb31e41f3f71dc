"""Print the scores of hand-built houses, plain boxes and clients, and how well each feature is detected.

python scripts/measure_assessment.py examples/*.py --seeds 3000:3010 --houses FOLDER
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median

import numpy as np
from layout_features import Meant, meant_features
from plain_boxes import boxes, speckled, turned
from sweeping import seed_range

from hearthwright import Assessment, Build, DesignError, assess, load
from hearthwright.checks.assessment.results import FoundFeature
from hearthwright.cli.client import load_client
from hearthwright.model.layout import Box


def overlap(first: Box, second: Box) -> float:
    """Shared cells over those of the smaller box, with a little for likeness in size to settle ties."""
    shared = np.clip(np.minimum(first[1], second[1]) - np.maximum(first[0], second[0]) + 1, 0, None).prod()
    small, large = sorted((np.subtract(box[1], box[0]) + 1).prod() for box in (first, second))
    return shared / small + shared / large


def paired(
    meant: list[Meant], found: Iterable[FoundFeature]
) -> Iterator[tuple[Meant | None, FoundFeature | None]]:
    """One to one, best overlap first. One mound may cover many volumes, and one spiral climb many levels."""
    found = list(found)
    options = [
        (want.optional, -fit, i, k)
        for i, want in enumerate(meant)
        for k, got in enumerate(found)
        if want.kind == got.kind and (fit := overlap(want.box, got.box)) >= 0.3
    ]
    met, used = set(), set()
    for optional, _, i, k in sorted(options):
        shared = meant[i].detail == found[k].detail in ("earth", "spiral")
        if optional and meant[i].detail in (None, found[k].detail):
            used.add(k)
        elif not optional and i not in met and (k not in used or shared):
            met.add(i)
            used.add(k)
            yield meant[i], found[k]
    yield from ((want, None) for i, want in enumerate(meant) if i not in met and not want.optional)
    yield from ((None, got) for k, got in enumerate(found) if k not in used)


def tally(counts: dict[str, Counter], build: Build, assessment: Assessment) -> None:
    """By kind, and by kind and detail together."""
    seen = set()
    for want, got in paired(list(meant_features(build.layout)), assessment.features):
        kind = (want or got).kind
        detailed = kind in ("roof", "stair", "door", "tower")
        both = bool(want and got)
        alike = both and want.detail == got.detail
        if want:
            counts[kind].update(meant=1, recalled=int(both))
            if detailed:
                counts[f"{kind}: {want.detail}"].update(meant=1, recalled=int(alike))
        if got and got not in seen:
            seen.add(got)
            counts[kind].update(found=1, right=int(both))
            if detailed:
                counts[f"{kind}: {got.detail}"].update(found=1, right=int(alike))


def print_scores(label: str, scores: list[float]) -> None:
    print(f"{label}\t{len(scores)}\t{min(scores):.2f}\t{median(scores):.2f}\t{max(scores):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("clients", nargs="*", type=Path)
    parser.add_argument("--seeds", type=seed_range, default=range(3000, 3010), help="A:B for seeds A to B-1")
    parser.add_argument("--houses", type=Path, help="a folder of hand-built .nbt houses")
    options = parser.parse_args()

    print("builds\tcount\tleast\tmedian\tmost")
    plain = list(boxes().values())
    scores = [assess(build).score for build in plain]
    print_scores("plain boxes", scores)
    for share in 0.3, 1.0:
        gains = [assess(speckled(build, share)).score - was for build, was in zip(plain, scores, strict=True)]
        print_scores(f"gain from {share:.0%} speckle", gains)
    houses = (
        {path.stem: load(path) for path in sorted(options.houses.glob("*.nbt"))} if options.houses else {}
    )
    scored = {name: assess(build).score for name, build in houses.items()}
    for name, score in scored.items():
        print_scores(f"  {name}", [score])
    if scored:
        print_scores("hand-built houses", list(scored.values()))

    counts: dict[str, Counter] = defaultdict(Counter)
    turnable, generated = [*plain, *houses.values()], []
    for client in options.clients:
        own = []
        for seed in options.seeds:
            try:
                build = load_client(client).build(seed)
            except DesignError as error:
                print(f"  {client.stem} {seed} refused: {error}")
                continue
            assessment = assess(replace(build, layout=None))
            tally(counts, build, assessment)
            turnable += [build] * (not own)
            own.append(assessment.score)
        if own:
            print_scores(f"  {client.stem}", own)
        generated += own
    if generated:
        print_scores("generated houses", generated)
    print_scores(
        "change from a quarter turn", [abs(assess(turned(b, 1)).score - assess(b).score) for b in turnable]
    )

    print("\nfeature\tmeant\tfound\tprecision\trecall")
    for name, count in sorted(counts.items()):
        ratios = ("right", "found"), ("recalled", "meant")
        shares = (f"{count[part] / count[whole]:.2f}" if count[whole] else "-" for part, whole in ratios)
        print(name, count["meant"], count["found"], *shares, sep="\t")


if __name__ == "__main__":
    main()
