"""Walks routes with the player of prismarine-physics, as a second opinion on our own movement rules."""

import json
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from hearthwright.blocks.kinds import named
from hearthwright.blocks.registry import registry

HERE = Path(__file__).resolve().parent
SCRIPT = HERE.parent.parent / "shared" / "tools" / "walk.mjs"
PACKAGES = ["minecraft-data", "prismarine-physics", "prismarine-block", "vec3"]


@cache
def missing():
    if not SCRIPT.is_file():
        return "no shared folder beside the checkout"
    if not shutil.which("node"):
        return "Node is not installed"
    probe = subprocess.run(
        ["node", "-e", f"{PACKAGES}.map(name => require.resolve(name))"], capture_output=True
    )
    return f"NODE_PATH lacks one of {', '.join(PACKAGES)}" if probe.returncode else None


def _with_hatches_open(build):
    """The physics player climbs no trapdoor in 1.21, so one in line with its ladder is made a rung."""
    changes = {}
    for x, y, z in np.argwhere(build.map(lambda state: state.name == "ladder")).tolist():
        ladder, above = (registry().complete(build[x, at, z]) for at in (y, y + 1))
        if named(above, "(?!iron).*_trapdoor"):
            changes[x, y + 1, z] = (
                ladder if above.get("facing") == ladder.get("facing") else above.having(open=True)
            )
    return build.edited(changes)


def _point(x, y, z):
    """The script counts from the middle of a cell. Whole numbers are cells; floats are waypoints."""
    return [x - 0.5, y, z - 0.5] if isinstance(x, float) else [int(x), int(y), int(z)]


def walk(build, routes):
    """For each route, None if the player got to its end, or else the position where they stuck.

    A route is a sequence of adjacent places, or the waypoints from `hearthwright.checks.routes.route`.
    Doors, gates and hatches are open and the player never jumps. Skips the test if the script cannot run.
    """
    if missing():
        pytest.skip(missing())
    build = _with_hatches_open(build)
    world = {
        "size": build.size,
        "palette": [str(state) for state in build.palette],
        "blocks": build.grid.transpose(1, 2, 0).ravel().tolist(),
        "routes": [{"points": [_point(*at) for at in route], "openDoors": True} for route in routes],
    }
    with tempfile.TemporaryDirectory(prefix=".tmp", dir=HERE) as folder:
        path = Path(folder, "world.json")
        path.write_text(json.dumps(world), "utf-8")
        done = subprocess.run(["node", SCRIPT, path], capture_output=True, text=True, timeout=120)
    results = [json.loads(line) for line in done.stdout.splitlines()]
    assert len(results) == len(world["routes"]), done.stderr
    return [None if result["ok"] else tuple(result["stuck"]) for result in results]
