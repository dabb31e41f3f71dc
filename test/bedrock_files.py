"""Bedrock files made and read with other people's code."""

import io
import shutil
import subprocess

import nbtlib
from prerequisites import require


def node(script, *arguments):
    require(shutil.which("node"), "Node is not installed")
    done = subprocess.run(["node", "-e", script, *map(str, arguments)], capture_output=True, encoding="utf-8")
    require("Cannot find module" not in done.stderr, "NODE_PATH lacks minecraft-data or prismarine-nbt")
    assert done.returncode == 0, done.stderr
    return done.stdout


def tags_of(content):
    return nbtlib.File.parse(io.BytesIO(content), "little")


def foreign(size, palette, first, second=None, data="", entities="", version=1):
    """A structure from SNBT, as if saved at 100, 60, -200."""
    layers = [first, second or [-1] * len(first)] if version == 1 else f"[[I;{str(first)[1:-1]}]]"
    root = nbtlib.parse_nbt(
        f"""{{format_version: {version}, size: {list(size)}, structure_world_origin: [100, 60, -200],
        structure: {{block_indices: {layers}, entities: [{entities}],
        palette: {{default: {{block_palette: [{palette}], block_position_data: {{{data}}}}}}}}}}}"""
    )
    stream = io.BytesIO()
    nbtlib.File(root).write(stream, "little")
    return stream.getvalue()
