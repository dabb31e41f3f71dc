"""Give our routes to the player of prismarine-physics: to every room and access place, and back.

python scripts/walk_routes.py examples/*.py --seeds 0:3

Needs the `test` extra, and what test/walker.py needs. Exits 1 if the player sticks anywhere.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "test"))

from sweeping import houses, parser_for
from tours import tours
from walker import missing, walk


def main() -> int:
    parser = parser_for(__doc__, seeds=3)
    options = parser.parse_args()
    if missing():
        parser.error(missing())
    tried = failed = 0
    for house, build in houses(options):
        routes = tours(build)
        for name, place in zip(routes, walk(build, routes.values()), strict=True):
            tried, failed = tried + 1, failed + bool(place)
            if place:
                print(f"{house}: stuck at {place} on the way {name}", flush=True)
    print(f"{tried - failed} of {tried} routes walked")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
