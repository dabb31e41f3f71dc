"""The features that a generated house is meant to have, from its Layout and resolved Design."""

from collections.abc import Iterator
from dataclasses import dataclass

from hearthwright import Layout
from hearthwright.model.boxes import box_around
from hearthwright.model.layout import Box


@dataclass(frozen=True)
class Meant:
    kind: str
    box: Box
    detail: str | None = None
    optional: bool = False
    """The Layout does not settle it, so it counts neither when found nor when missed."""


def _of_volume(layout: Layout, volume: dict, box: Box) -> Iterator[Meant]:
    (x0, _, z0), (x1, top, z1) = box
    levels = [level for level in volume["levels"] for _ in range(level.get("repeat", 1))]
    floor = max(room.y for room in layout.rooms if room.volume == volume["name"])
    covered = volume.get("envelope", "none") != "none"
    kind = "earth" if covered else volume["roof"]["kind"]
    yield Meant("roof", ((x0, floor, z0), (x1, top + 8 * covered, z1)), kind)
    if any(level.get("overhang", 0) < 0 for level in levels):
        yield Meant("roof", box, "terrace", optional=True)
    storeys = sum(level.get("kind", "storey") == "storey" for level in levels)
    narrow, wide = sorted((volume["width"], volume["depth"]))
    if storeys >= 3 and wide <= 9 and wide - narrow <= 1 and not covered:
        yield Meant("tower", box, "square" if volume.get("shape", "rectangle") == "rectangle" else "round")


def meant_features(layout: Layout) -> Iterator[Meant]:
    for door in layout.doors:
        if door.kind != "opening":
            yield Meant(
                "door", (door.position, door.position), "inside" if door.kind == "inside" else "outside"
            )
    for window in layout.windows:
        yield Meant("window", box_around(window.cells))
    for stair in layout.stairs:
        yield Meant("stair", box_around(stair.route[1:-1]), stair.kind)
    volumes = {volume["name"]: volume for volume in layout.design["volumes"]}
    for part in layout.components:
        if part.kind == "volume":
            yield from _of_volume(layout, volumes[part.name], part.box)
        elif part.kind in ("balcony", "porch", "chimney", "moat", "pool", "pond", "field"):
            yield Meant(part.kind, part.box)
        elif part.kind == "loggia":
            yield Meant("porch", part.box)
            yield Meant("balcony", part.box, optional=True)
        elif part.kind == "curtain_wall":
            yield Meant("tower", part.box, optional=True)
