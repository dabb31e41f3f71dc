"""Where the front door goes."""

from __future__ import annotations

from hearthwright.architecture.dice import conflict
from hearthwright.architecture.plan import Doorway, Mass, Plan, Storey
from hearthwright.architecture.planning.bays import bay_offset
from hearthwright.blocks.sides import Side
from hearthwright.design.parts import Design, Entrance
from hearthwright.design.values import Choice
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import Mask
from hearthwright.geometry.rect import column_at
from hearthwright.model.errors import suggest

_ROOM_AHEAD = 4


def _obstacles(plan: Plan, storey: Storey) -> Mask:
    """Columns where another part of the building is in the way of someone leaving this storey."""
    blocked = storey.footprint.copy()
    for other in plan.storeys:
        if other.mass is not storey.mass and other.floor <= storey.floor + 2 and other.kind != "cellar":
            blocked |= other.footprint
    return blocked


def _eaves_in_the_way(plan: Plan, storey: Storey) -> Mask:
    """Columns where a roof passes through the room that a landing at this storey needs."""
    eaves = storey.footprint & False
    for shell in plan.shells:
        eaves |= shell.mask & (shell.soffit <= storey.floor + 2) & (shell.cap_y >= storey.floor)
    return eaves


def _frames(plan: Plan, storey: Storey, side: Side) -> dict[int, Frame]:
    """The places along a wall where a door would open from a room on to open ground."""
    standing, blocked = storey.standing(), _obstacles(plan, storey)
    low, high = storey.rect.along(side)
    frames = {}
    for at in range(low + 1, high):
        x, z = column_at(side, at, storey.rect.edge(side))
        frame = Frame((x, storey.floor, z), side)
        walled = all(
            storey.footprint[c] and not storey.interior[c] for c in (frame.column(u, 0) for u in (-1, 0, 1))
        )
        ahead = (frame.column(u, w) for u in (-1, 0, 1) for w in range(1, _ROOM_AHEAD + 1))
        if walled and frame.column(0, -1) in standing and not any(blocked[column] for column in ahead):
            frames[at] = frame
    return frames


def _can_recess(storey: Storey, frame: Frame) -> bool:
    within = {frame.column(u, w) for u in (-1, 0, 1) for w in (-1, -2)}
    jambs = all(storey.footprint[frame.column(u, 0)] for u in (-2, 2))
    return jambs and within <= storey.standing() and all(storey.headroom[column] >= 3 for column in within)


def _pick_mass(plan: Plan, entrance: Entrance, side: Side) -> Mass:
    named = {mass.name: mass for mass in plan.masses}
    fronting = (mass.name for mass in plan.masses if _frames(plan, mass.ground_storey, side))
    usual = next(fronting, plan.masses[0].name) if entrance.level is None else plan.masses[0].name
    name = plan.dice.pick("entrance/volume", entrance.volume, usual, allowed=named.__contains__)
    if name not in named:
        raise conflict(
            f"There is no volume named {name!r}.", "entrance/volume", "volumes", remedy=suggest(name, named)
        )
    return named[name]


def plan_entrance(design: Design, plan: Plan) -> None:
    dice = plan.dice
    entrance = dice.pick("entrance", design.entrance, Entrance())
    side: Side = dice.pick("entrance/side", entrance.side, "south")
    mass = _pick_mass(plan, entrance, side)
    level = dice.pick("entrance/level", entrance.level, mass.ground_storey.level)
    if level >= len(mass.storeys):
        raise conflict(
            f"{mass.name} has no level {level}; they count from 0.",
            *("entrance/level", f"{mass.name}/levels"),
            remedy=f"Use a level from 0 to {len(mass.storeys) - 1}.",
        )
    storey = mass.storeys[level]
    frames = _frames(plan, storey, side)
    deep = {at: frame for at, frame in frames.items() if _can_recess(storey, frame)}
    spacious = deep and len(storey.standing()) >= 45 and not dice.tries and design.attachments is None
    style = dice.pick(
        "entrance/style",
        entrance.style,
        Choice("hooded", "recessed", weights=(3, 1)) if spacious else "hooded",
    )
    frames = deep if style == "recessed" else frames
    if not frames:
        raise conflict(
            f"The {side} wall of {mass.name} has no room for a {style} entrance.",
            *("entrance", *(f"{other.name}/join" for other in plan.masses[1:]), f"{mass.name}/width"),
            remedy="Give the Entrance another side or volume, or leave 3 blocks of that wall free.",
        )
    first, last, rng = min(frames), max(frames), dice.stream("search/entrance")
    if entrance.align is None:
        ideal, pull = (first + last) / 2, 0.12
    else:
        align = dice.pick("entrance/align", entrance.align, "center")
        ideal, pull = {"front": first + 1, "center": (first + last) / 2, "back": last - 1}[align], 2.0
    wander = 0.5 + (0.2 * dice.tries if entrance.align is None else 0)

    eaves = _eaves_in_the_way(plan, storey)

    def cost(at: int) -> float:
        cornered = sum(at + step not in frames for step in (-1, 1)) * 0.4
        cornered += 10 * any(eaves[frames[at].column(u, w)] for u in (-1, 0, 1) for w in (1, 2))
        return pull * abs(at - ideal) + bay_offset(mass, side, at) + cornered + wander * rng.random()

    frame, recessed = frames[min(frames, key=cost)], style == "recessed"
    if recessed:
        storey.solid |= {frame.column(u, -1) for u in (-1, 0, 1)}
    storey.keep.add(frame.column(0, -1 - recessed))
    plan.entrance = Doorway(
        component=mass.name,
        column=frame.column(0, -recessed),
        y=storey.floor + 1,
        facing=side,
        kind="entrance",
        storey=storey,
        recessed=recessed,
    )
    plan.doorways.append(plan.entrance)
