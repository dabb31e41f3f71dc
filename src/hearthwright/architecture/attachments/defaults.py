"""The attachments that suit a building whose design lists none."""

from __future__ import annotations

from hearthwright.architecture.attachments.floors import SMOOTH
from hearthwright.architecture.plan import Mass, Plan
from hearthwright.design.parts import Attachment

_COTTAGE, _HOUSE = 90, 200  # floor areas, walls included, up to which it gets one and two or so
_PATIENCE = 4


def _suits(plan: Plan, mass: Mass) -> dict[str, float]:
    """How well each kind suits the sides and the back of a volume."""
    walls, rect = mass.ground_storey.walls, mass.rect
    smooth, stilted, dry = walls in SMOOTH, mass.base == "stilts", plan.setting.terrain != "water"
    upper = len(mass.storeys) > mass.ground_storey.level + 1
    long, straight = max(rect.width, rect.depth) >= 11, mass.shape == "rectangle"
    footed = dry and straight and not stilted
    return {
        "lean_to": 4 * (footed and not smooth),
        "bay": 3 * (straight and max(rect.width, rect.depth) >= 9),
        "balcony": (4 if straight else 2) * upper,
        "pergola": (4 if smooth else 1) * (footed and (long or smooth)),
        "terrace": 2 * (footed and long and walls in (*SMOOTH, "masonry")),
        "loggia": 3 * (footed and long and walls in ("plaster", "arcade")),
        "deck": 1 * (straight and long and walls in ("log", "framed", "glass")),
    }


def _way_in(plan: Plan, area: int) -> dict[str, float]:
    """What might take the entrance in; the empty name is a plain landing."""
    storey = plan.entrance.storey
    mass = storey.mass
    if mass.envelope != "none" or mass.shape != "rectangle":
        return {"": 1}
    if storey.level > mass.ground_storey.level:
        return {"terrace": 2, "": 1}
    if mass.base == "stilts":
        return {"deck": 1}
    arcaded = storey.walls == "plaster" and area > _HOUSE
    return {"porch": 3, "loggia": 3 * arcaded, "": 3 if area <= _COTTAGE else 1.5}


def suitable_attachments(plan: Plan) -> tuple[Attachment, ...]:
    random = plan.dice.stream("search/attachments")
    area = sum(int(storey.footprint.sum()) for storey in plan.storeys if storey.kind == "storey")
    ways = _way_in(plan, area)
    (way,) = random.choices(list(ways), list(ways.values()))
    chosen = [Attachment(way, plan.entrance.storey.mass.name)] if way else []
    most = 1 + bool(way) if area <= _COTTAGE else random.choice((2, 3)) if area <= _HOUSE else 3
    if plan.dice.tries >= _PATIENCE:  # their doors may be what keeps the rooms from fitting
        most = 0
    options = {
        (kind, mass.name): weight * mass.rect.width * mass.rect.depth
        for mass in plan.masses
        if mass.envelope == "none"
        for kind, weight in _suits(plan, mass).items()
        if weight and kind != way
    }
    while options and len(chosen) < most:
        ((kind, volume),) = random.choices(list(options), list(options.values()))
        chosen.append(Attachment(kind, volume))
        options = {key: weight for key, weight in options.items() if key[0] != kind}
    return tuple(chosen)
