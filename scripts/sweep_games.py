"""Build every example for every game, and check the result.

python scripts/sweep_games.py [SEEDS]
"""

import sys

from sweeping import EXAMPLES

from hearthwright.architecture.generate import generate
from hearthwright.blocks.games import GAMES
from hearthwright.blocks.registry import registry
from hearthwright.checks.validate import validate
from hearthwright.cli.client import load_client


def main(seeds: int = 1) -> int:
    passed = tried = 0
    for path in sorted(EXAMPLES.glob("*.py")):
        source = load_client(path)
        for seed in range(seeds):
            for game in GAMES.values():
                build = generate(source.design, seed, components=source.components, game=game.name)
                faults = [found.message for found in validate(build, rules=source.rules).findings]
                faults += [problem for state in build.palette for problem in registry(game).problems(state)]
                tried, passed = tried + 1, passed + (not faults and build.data_version == game.data_version)
                for fault in faults:
                    print(f"{path.stem}, seed {seed}, Java {game.name}: {fault}")
    print(f"{passed} of {tried} builds have no finding.")
    return int(passed < tried)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
