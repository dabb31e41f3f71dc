"""Give our routes to the player of prismarine-physics: to every room and access place, and back.

python scripts/walk_routes.py examples/*.py --seeds 0:3

Needs the `test` extra, and what test/walker.py needs. Exits 1 if the player sticks anywhere.
"""

import argparse
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "test"))

from sweep import seed_range
from tours import tours
from walker import missing, walk

from hearthwright.cli.client import load_client


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("clients", nargs="+", type=Path)
    parser.add_argument("--seeds", type=seed_range, default=range(3), help="A:B for seeds A to B-1")
    options = parser.parse_args()
    if missing():
        parser.error(missing())
    tried = failed = 0
    for client, seed in ((client, seed) for client in options.clients for seed in options.seeds):
        build = load_client(client).build(seed)
        routes = tours(build)
        for name, place in zip(routes, walk(build, routes.values()), strict=True):
            tried, failed = tried + 1, failed + bool(place)
            if place:
                print(f"{client.stem} {seed}: stuck at {place} on the way {name}", flush=True)
    print(f"{tried - failed} of {tried} routes walked")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
