"""A building's structure with sizes, materials, plants, rotation and mirroring left out."""

import hashlib
from itertools import product

import numpy as np

from hearthwright import Build
from hearthwright.design.vocabulary import ATTACHMENTS

SYMMETRIES = [
    np.array(axes) * signs
    for axes in ([[1, 0], [0, 1]], [[0, 1], [1, 0]])
    for signs in product((1, -1), repeat=2)
]


def _plan(box) -> np.ndarray:
    """The lowest and highest (x, z)."""
    return np.array(box)[:, ::2]


def _bearing(box, within, turn) -> tuple[int, ...]:
    """Whether a box lies towards either end of another or in its middle third, along each axis."""
    inner, outer = _plan(box), _plan(within)
    offset = (inner.mean(axis=0) - outer.mean(axis=0)) / (np.ptp(outer, axis=0) + 1)
    return tuple((turn @ (np.sign(offset) * (np.abs(offset) > 1 / 6))).astype(int).tolist())


def _volume(build: Build, volume: dict, boxes: dict, turn) -> tuple:
    name, roof = volume["name"], volume.get("roof", {})
    rooms = [room for room in build.layout.rooms if room.volume == name]
    ridge = np.abs(turn @ {"x": (1, 0), "z": (0, 1), None: (0, 0)}[roof.get("ridge")]).tolist()
    levels = [
        (level.get("kind", "storey"), int(np.sign(level.get("overhang", 0)))) for level in volume["levels"]
    ]
    extras = [bool(roof.get(extra)) for extra in ("dormers", "cross_gables", "cupola")]
    return (
        _bearing(boxes[name], next(iter(boxes.values())), turn),
        (volume.get("shape", "rectangle"), volume["base"], volume["envelope"], levels),
        (roof["kind"], roof.get("profile", ""), ridge, extras),
        sorted((room.level, room.purposes, _bearing(room.box, boxes[name], turn)) for room in rooms),
    )


def signature(build: Build) -> str:
    """Equal for buildings with the same arrangement of volumes, roofs, attachments and rooms."""
    parts = build.layout.components
    boxes = {part.name: part.box for part in parts if part.kind == "volume"}
    root = next(iter(boxes.values()))

    def seen(turn) -> str:
        volumes = sorted(repr(_volume(build, each, boxes, turn)) for each in build.layout.design["volumes"])
        fixed = sorted(
            (part.kind, _bearing(part.box, root, turn)) for part in parts if part.kind in ATTACHMENTS
        )
        return repr((volumes, fixed))

    return hashlib.sha256(min(map(seen, SYMMETRIES)).encode()).hexdigest()[:12]
