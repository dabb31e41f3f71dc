"""Making a Build by hand, and asking about one."""

from itertools import product

import numpy as np

from hearthwright import BlockState, Build, validate
from hearthwright.blocks.state import AIR


def built(size, blocks, **fields):
    return Build(grid=np.zeros(size, np.uint16), palette=(AIR,), **fields).edited(blocks)


def fill(low, high, state):
    return dict.fromkeys(product(*(range(a, b + 1) for a, b in zip(low, high, strict=True))), state)


def has(state, text):
    """Whether it is that block, with at least those properties."""
    wanted = BlockState.parse(text)
    return state.name == wanted.name and set(wanted.properties) <= set(state.properties)


def errors(build):
    return [finding for finding in validate(build).findings if finding.severity == "error"]


def component(build, name):
    return next(each for each in build.layout.components if each.name == name)


def part(build, kind):
    return next(each for each in build.layout.components if each.kind == kind)
