"""What the sweeps share."""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from hearthwright import Build
from hearthwright.cli.client import load_client

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"


def seed_range(text: str) -> range:
    first, _, beyond = text.partition(":")
    return range(int(first), int(beyond))


def parser_for(description: str, *, seeds: int, clients: bool = True) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    if clients:
        parser.add_argument("clients", nargs="+", type=Path)
    parser.add_argument("--seeds", type=seed_range, default=range(seeds), help="A:B for seeds A to B-1")
    return parser


def houses(options: argparse.Namespace) -> Iterator[tuple[str, Build]]:
    """Each client at each seed, with a name to print."""
    for client in options.clients:
        for seed in options.seeds:
            yield f"{client.stem} {seed}", load_client(client).build(seed)


def print_faults(seeds: range, faults: Iterable[Sequence[str]]) -> bool:
    """Whether there were any."""
    lines = [f"  seed {seed}: {fault}" for seed, found in zip(seeds, faults, strict=True) for fault in found]
    print(*lines, sep="\n", end="\n" * bool(lines), flush=True)
    return bool(lines)
