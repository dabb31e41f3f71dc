"""One house of each example, built once for the tests that share it."""

from functools import cache
from pathlib import Path

from hearthwright.cli.client import load_client

FOLDER = Path(__file__).resolve().parents[1] / "examples"
EXAMPLES = sorted(path.stem for path in FOLDER.glob("*.py"))


@cache
def example(name, seed=0):
    return load_client(FOLDER / f"{name}.py").build(seed)
